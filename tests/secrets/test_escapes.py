import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import PASSWORDS, TOKEN, found

HEAD, TAIL = TOKEN[:14], TOKEN[14:]


def percent(character):
    return f"%{ord(character):02X}"


@pytest.mark.parametrize(
    "disguised",
    [
        *(TOKEN.replace("_", mark) for mark in ("&lowbar;", "&#x5F;", "&#95;", "\\x5f", "%255F")),
        *(HEAD + mark + TAIL for mark in ("&shy;", "&#8203;", "~~", "' . '")),
        *(TOKEN[:24] + mark + TOKEN[24:] for mark in ("<wbr>", "<b>")),
        percent(TOKEN[0]) + percent(TOKEN[1]) + TOKEN[2:],
        TOKEN[:-1] + percent(TOKEN[-1]),
        TOKEN[0] + percent(TOKEN[1]) + TOKEN[2:-2] + percent(TOKEN[-2]) + TOKEN[-1],
    ],
    ids=range(14),
)
def test_a_finding_covers_the_whole_disguise_and_keeps_its_kind(disguised):
    assert Scan(f"Café\nUse {disguised} now").secrets == [(9, 9 + len(disguised), "GitHub token")]


@pytest.mark.parametrize("gap", ["%0A", "%20", "&quot;", "\\n"])
def test_an_escaped_gap_sets_a_token_off_and_is_no_part_of_it(gap):
    assert found(f"first{gap}{TOKEN}{gap}next") == [TOKEN]


def test_an_escaped_line_end_stands_for_a_real_one():
    assert found(f'"walnut47heron52orchard\\npw: {PASSWORDS[0]}\\nnext"') == [PASSWORDS[0]]


def test_disguises_on_several_lines_are_each_mapped_back():
    first, second = TOKEN.replace("_", "\\_"), TOKEN.replace("_", "%5F")
    assert found(f"{first}\n\nplain\n\n{second} {first}\n") == [first, second, first]


def test_a_line_with_nothing_to_undo_hides_no_later_disguise():
    disguised = TOKEN.replace("_", "%5F")
    assert found(f"section12#paragraph34andmore\n\n{disguised}") == [disguised]


def test_distant_lines_are_not_joined_into_one_token():
    assert found(f"walnut47heron52 ghp\\_{TOKEN[4:24]}\n\nplain\n\n{TOKEN[24:]}%20orchard47") == []


def test_an_invisible_character_does_not_hide_a_label():
    assert found(f"é pass\u200bword: {PASSWORDS[0]}") == [PASSWORDS[0]]


def test_a_visible_foreign_letter_is_not_taken_out():
    assert found(f"a\u200bb {HEAD}é{TAIL}") == []


def test_an_escaped_query_is_read():
    assert found(f"next=login%3Fpassword%3D{PASSWORDS[1]}%26user%3Dops") == [PASSWORDS[1]]
