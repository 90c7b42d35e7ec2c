from learning_hooks.secrets.mask import Masker
from learning_hooks.secrets.shown import Shown
from tests.notes import learning

from .made_up import PASSWORDS, TOKEN

FOLDER = "thoughts/shared/learnings"


def test_a_secret_in_the_text_is_hidden_in_the_path_too():
    value = PASSWORDS[1]
    shown = Shown(learning(f"password: {value}", f"{FOLDER}/{value.lower()}.md"))
    hidden = "•" * len(value)
    assert (shown.path, shown.document.text) == (f"{FOLDER}/{hidden}.md", f"password: {hidden}")


def test_the_secrets_of_other_learnings_are_hidden_in_one_that_was_scanned():
    value = PASSWORDS[1]
    shown = Shown(learning(f"Try {value}", f"{FOLDER}/{value}.md"), Masker([value]), is_scanned=True)
    hidden = "•" * len(value)
    assert (shown.path, shown.document.text) == (f"{FOLDER}/{hidden}.md", f"Try {hidden}")


def test_a_learning_that_was_scanned_is_neither_scanned_nor_parsed_again():
    original = learning(TOKEN)
    assert Shown(original, is_scanned=True).document is original.document
