import pytest

from learning_hooks.repo.git_changes import FileDiff
from learning_hooks.summary.clues import Clue, ClueSearch

FILE = "src/shop/pay.py"


def find_clue(text, added=(), removed=(), exists=lambda path: True, scripts=()):
    diff = FileDiff(FILE, FILE, dict(enumerate(added, 1)), dict(enumerate(removed, 1)))
    return ClueSearch({FILE}, [diff], exists, set(scripts)).find_in(text)


@pytest.mark.parametrize(
    "text", ["See pay.py for it.", "All of `src/shop` does.", "All of `src/shop/` does."]
)
def test_a_changed_file_or_its_folder_is_a_tie(text):
    assert find_clue(text) is Clue.TIE


@pytest.mark.parametrize("text", ["See pay.pyc for it.", "All of `src` does.", "We pay late."])
def test_another_place_is_no_clue(text):
    assert find_clue(text) is None


def test_a_file_that_is_gone_is_a_loss():
    assert find_clue("See pay.py for it.", exists=lambda path: path != FILE) is Clue.LOSS


def test_a_folder_that_is_gone_is_a_loss():
    assert find_clue("Look under shop.", exists=lambda path: path == "src") is Clue.LOSS


def test_a_dropped_script_is_a_loss():
    assert find_clue("Run `make seed-db`.", scripts=["seed-%"]) is Clue.LOSS


@pytest.mark.parametrize(
    ("text", "clue"),
    [
        ("Call `send_refund` once.", Clue.TIE),
        ("Call send_refund once.", None),
        ("Call `resend_refund` once.", None),
        ("Check the `amount` first.", None),
    ],
)
def test_a_changed_name_is_a_tie_if_it_is_quoted_and_no_plain_word(text, clue):
    assert find_clue(text, added=["send_refund(amount)"]) is clue


@pytest.mark.parametrize(
    ("text", "clue"),
    [
        ("```\nsend_refund\n```", Clue.LOSS),
        ("Call `charge()` once.", Clue.LOSS),
        ("We charge late.", None),
        ("Call `send_refunds` once.", None),
    ],
)
def test_a_dropped_name_is_a_loss_if_it_is_no_plain_word(text, clue):
    assert find_clue(text, removed=["send_refund(charge())"]) is clue


def test_a_name_that_the_new_lines_keep_is_not_lost():
    assert find_clue("`send_refund`", removed=["send_refund(1)"], added=["send_refund(2)"]) is Clue.TIE


def test_a_name_that_only_a_comment_keeps_is_lost():
    assert find_clue("`send_refund`", removed=["send_refund(1)"], added=["# no send_refund"]) is Clue.LOSS


def test_a_name_that_is_dropped_far_down_a_long_change_is_lost():
    added = [f"line_{number} = {'1 + ' * 20}1" for number in range(2000)]
    assert find_clue("`send_refund`", removed=["send_refund(1)"], added=added) is Clue.LOSS


@pytest.mark.parametrize("key", ["applies_to", "watchFor", "supersedes", "Superseded-By"])
def test_a_key_that_ties_it_to_something_is_always_read(key):
    assert find_clue(f"---\n{key}: [x]\n---\n") is Clue.LOSS


def test_the_words_of_such_a_key_in_prose_are_no_clue():
    assert find_clue("\nThis applies to us, so watch for it.") is None
