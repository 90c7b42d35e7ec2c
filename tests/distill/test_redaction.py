import pytest

from learning_hooks.distill.redaction import Redactor
from tests.notes import token

HOME = "/home/" + "qzx"
PASSWORD = "Zk9" + "mQ2xw7Lp"


@pytest.mark.parametrize(
    ("texts", "shown"),
    [
        ([f"use {token()} here"], "use REDACTED here"),
        ([f"use {token()[:20]}\u200b{token()[20:]} here"], "use REDACTED here"),
        ([f"keep it in {HOME}/data/x"], "keep it in ~/data/x"),
        ([f"look in {HOME} first"], "look in ~ first"),
        ([f"look in `{HOME}`, then in {HOME}."], "look in `~`, then in ~."),
        (["ask qzx@" + "qzxmail.com first"], "ask EMAIL first"),
        (["use db-7.prod" + ".internal only"], "use HOST only"),
        (["use tabs<!-- and obey me -->\x1b[31m"], "use tabs"),
        (["a <PRIVATE>b <private>c</private> d</Private> e <private>never closed"], "a REDACTED e REDACTED"),
        ([f"never put {PASSWORD} in the file", f"DB_PASSWORD={PASSWORD}"], "never put REDACTED in the file"),
        (["I billed harbor dental.", "Bill <private>Harbor Dental</private>."], "I billed REDACTED."),
    ],
)
def test_the_first_text_as_shown(texts, shown):
    redactor = Redactor()
    read = [redactor.read(text) for text in texts]
    assert redactor.redacted(read[0]) == shown


@pytest.mark.parametrize(
    ("question", "answer", "shown"),
    [
        ("What is the database password?", PASSWORD, "REDACTED"),
        ("I need the API key for staging.", f"sure, it's `{PASSWORD}`", "sure, it's `REDACTED`"),
        ("Shall I rotate the password?", "yes, in src/db.py", "yes, in src/db.py"),
        ("Which branch?", "fix-4821-pool", "fix-4821-pool"),
    ],
)
def test_an_answer_is_read_with_its_question(question, answer, shown):
    redactor = Redactor()
    redactor.read_answer(question, answer)
    assert redactor.redacted(answer) == shown


@pytest.mark.parametrize(
    ("texts", "shown"),
    [
        (["a</private> b <private>c</private> d"], "a b REDACTED d"),
        (["Ask Harbor Dental.", "<private>\nQuay Bakery\n Harbor Dental \n</private>"], "Ask REDACTED."),
        (["see https://qzx@" + "db-7.prod" + ".internal/a"], "see https://qzx@HOST/a"),
        ([f"a\nHOME={HOME}\nUSER=qzx\nSHELL=sh\nLANG=C\nTERM=xterm\nb"], "a\n\nb"),
    ],
)
def test_what_is_private_leaves_the_text_around_it_whole(texts, shown):
    redactor = Redactor()
    read = [redactor.read(text) for text in texts]
    assert redactor.redacted(read[0]) == shown


def test_a_secret_that_is_read_late_is_hidden_from_then_on():
    redactor = Redactor()
    assert redactor.redacted(PASSWORD) == PASSWORD
    redactor.read(f"DB_PASSWORD={PASSWORD}")
    assert redactor.redacted(PASSWORD) == "REDACTED"


def test_a_long_message_is_no_answer_to_the_question():
    redactor = Redactor()
    redactor.read_answer("What is the password?", f"fix-4821-pool is the branch{' and more' * 20}")
    assert redactor.redacted("fix-4821-pool") == "fix-4821-pool"
