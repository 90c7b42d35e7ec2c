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
