import pytest

from learning_hooks.secrets.hints import Hint, find_hints
from learning_hooks.secrets.text import Text


@pytest.mark.parametrize(
    ("raw", "kind", "spans"),
    [
        ("Token and TOKENS", Hint.ENGLISH_CUE, [(0, 5), (10, 15)]),
        ("a pass: b", Hint.ENGLISH_CUE, [(2, 7)]),
        ("passing a pattern to the author", Hint.ENGLISH_CUE, []),
        ("Das Kennwort", Hint.FOREIGN_CUE, [(4, 12)]),
        ("C:\\Users\\ana", Hint.HOME, [(2, 9)]),
        ("a://b c://d", Hint.LINK, [(1, 4), (7, 10)]),
        ("730218846591", Hint.LONG_NUMBER, [(0, 12)]),
        ("73021884659", Hint.LONG_NUMBER, []),
    ],
)
def test_a_hint_stands_where_its_word_does(raw, kind, spans):
    assert find_hints(Text(raw))[kind] == spans


def test_plain_prose_sends_no_reader_anywhere():
    assert find_hints(Text("Cap retries at three.")) == {}


def test_a_text_is_searched_only_once():
    text = Text("token")
    assert find_hints(text) is find_hints(text)
