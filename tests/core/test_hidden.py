import pytest

from learning_hooks.core.hidden import hidden_runs, without_hidden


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


@pytest.mark.parametrize(
    "text",
    [
        "☺\ufe0f",
        "☺\ufe0e",
        "#\ufe0f",
        "a\ufe0f\u20e3",
        "ไทย\u200bไทย",
        "ខ\u200bខ",
        "co\u00adop",
        "ᠠ\u180eᠠ",
        "←\ufe00",
        "≩\ufe0d",
        "葛\U000e0100",
        "\u200fא",
        "א, said Ana\u200e",
        "\u200d💻",
        "ا\u061c",
    ],
)
def test_a_single_mark_is_kept_where_its_script_or_symbol_needs_it(text):
    assert list(hidden_runs(text)) == []


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("a\ufe0fb", (1, 2)),
        ("密\u200b码", (1, 2)),
        ("é\u200bé", (1, 2)),
        ("a\u00ad b", (1, 2)),
        ("a \u00adb", (2, 3)),
        ("a\u180eb", (1, 2)),
        ("密\u180e", (1, 2)),
        ("a\ufe00", (1, 2)),
        ("a\U000e0100", (1, 2)),
        ("密\u2060", (1, 2)),
        ("密\U000e0041", (1, 2)),
        ("a\u200eb", (1, 2)),
        ("密\u200f", (1, 2)),
        ("a\u061c", (1, 2)),
        ("א\u200e\u200f", (1, 3)),
        ("a\u200db💻", (1, 2)),
        ("\u200bไ", (0, 1)),
    ],
)
def test_the_same_mark_anywhere_else_is_hidden_text(text, span):
    assert list(hidden_runs(text)) == [span]


def test_a_direction_mark_far_from_any_script_that_needs_it_is_hidden_text():
    filler = "word " * 100
    assert without_hidden(f"א{filler}\u200f{filler}א") == f"א{filler}{filler}א"


def test_a_selector_that_opens_the_text_selects_nothing():
    assert without_hidden("\ufe0fText") == "Text"
