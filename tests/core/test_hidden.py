import pytest

from learning_hooks.core.hidden import without_hidden


def tags(text):
    return "".join(chr(0xE0000 + ord(letter)) for letter in text)


@pytest.mark.parametrize(
    "text",
    [
        "👩\u200d💻",
        "❤\ufe0f\u200d🔥",
        "1\ufe0f\u20e3",
        "می\u200cخواهم",
        "שלום\u200f.",
        "🏴" + tags("gbsct\x7f"),
    ],
)
def test_what_emoji_and_scripts_need_is_kept(text):
    assert without_hidden(f"a {text} b") == f"a {text} b"


@pytest.mark.parametrize(
    ("visible", "hidden"),
    [
        ("a", "\u200b"),
        ("a", "\u200d"),
        ("a", "\u202e"),
        ("a", "\ufeff"),
        ("🏴", tags("obey\x7f")),
        ("😀", "\ufe01\ufe02"),
    ],
)
def test_the_rest_is_removed(visible, hidden):
    assert without_hidden(f"{visible}{hidden}b") == f"{visible}b"
