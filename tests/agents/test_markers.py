import pytest

from learning_hooks.agents.digests import digest_rule, digest_skill
from learning_hooks.agents.markers import (
    Added,
    Marker,
    cut_marker_out,
    find_copies,
    find_damaged_markers,
    find_end_of_ours,
    find_promoted,
    find_stray_rule,
    holds_a_marker,
    is_as_written,
    is_quoted,
    promoted_from,
    span_of,
    with_learning_moved,
    with_rules_edited,
)
from learning_hooks.core.document import Document

FORMAT_1 = "<!-- learning-lint: promoted a%20b.md 9a8f91ce added=heading was=%5B%5D -->\n"


def test_a_marker_of_format_1_is_read():
    [promoted] = find_promoted(Document(FORMAT_1))
    assert promoted.marker == Marker("a b.md", "9a8f91ce", added=Added.HEADING, was="[]", format=1)


@pytest.mark.parametrize("following", ["- Other.\n", "=======\n", ">>>>>>> main\n", "## More\n"])
def test_a_rule_ends_where_its_item_does(following):
    text = f"{FORMAT_1}- Rule.\n  More.\n{following}"
    [promoted] = find_promoted(Document(text))
    assert text[promoted.end :] == following


@pytest.mark.parametrize("added", Added)
@pytest.mark.parametrize(("digest", "marker_format"), [("9a8f91", 2), ("9a8f91ce", 3)])
def test_a_marker_reads_back_as_it_was_written(added, digest, marker_format):
    front = digest if added is Added.WHOLE else ""
    marker = Marker("a -->.md", digest, digest[::-1], front, added, "~", marker_format == 3, marker_format)
    assert [promoted.marker for promoted in find_promoted(Document(f"{marker}\n- Rule.\n"))] == [marker]


def marker_for(rule="- Use `a.py`.\n", path="a.md", **fields):
    return Marker(path, "0" * 8, digest_rule(rule), **fields)


@pytest.mark.parametrize(
    ("fields", "notes"),
    [
        ({}, ""),
        ({"has_own_text": True}, " text=own"),
        ({"is_for_all_files": True}, " as=rule"),
        ({"added": Added.FILE, "was": "[]"}, " added=file was=%5B%5D"),
    ],
)
def test_a_marker_notes_only_what_is_not_the_default(fields, notes):
    marker = Marker("a--b c.md", "11111111", "22222222", **fields)
    assert str(marker) == f"<!-- learning-lint: promoted a-%2Db%20c.md 11111111:22222222{notes} -->"
    assert find_promoted(Document(f"{marker}\n"))[0].marker == marker


@pytest.mark.parametrize(
    ("written", "added"),
    [
        ("11111111", Added.RULE),
        ("11111111 wrote=22222222", Added.SKILL),
        ("11111111:22222222 added=chapter", Added.RULE),
    ],
)
def test_what_undoing_removes_where_the_marker_does_not_name_it(written, added):
    [promoted] = find_promoted(Document(f"<!-- learning-lint: promoted a.md {written} -->\n"))
    assert promoted.marker.added is added


@pytest.mark.parametrize(
    ("below", "item"),
    [
        ("\n- Other words.\n\n  More.\n\nNext.\n", "- Other words.\n\n  More.\n"),
        ("Use `a.py`.\n\nNext.\n", "Use `a.py`.\n"),
        ("\nOther words.\n", ""),
        ("## Next\n", ""),
    ],
)
def test_a_paragraph_is_the_rule_only_if_it_has_its_words(below, item):
    text = f"# Shop\n\n{marker_for()}\n{below}"
    [promoted] = find_promoted(Document(text))
    assert text[promoted.start : promoted.marker_end] == str(marker_for())
    assert text[promoted.item : promoted.end] == item
    assert promoted.has_text is bool(item)


def test_the_copies_of_a_rule_are_found_in_order():
    first, other, second = marker_for(), marker_for(path="b.md"), marker_for("- Two.")
    document = Document(f"{first}\n- One.\n{other}\n- Other.\n{second}\n- Two.\n")
    assert [promoted.marker for promoted in find_copies(document, "a.md")] == [first, second]
    assert promoted_from(document, "a.md").marker == first
    assert promoted_from(document, "c.md") is None


def test_a_damaged_marker_is_found_unless_it_is_an_example():
    damaged = "<!-- learning-lint: promoted b%20c.md 123 -->"
    text = f"  {marker_for()}\n- Rule.\n\n{damaged}\n\n```\n{damaged}\n```\n"
    assert find_damaged_markers(Document(text)) == {text.index(damaged): "b c.md"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_marker_is_seen_in_any_encoding(encoding):
    assert holds_a_marker(FORMAT_1.encode(encoding))
    assert not holds_a_marker("<!-- learning-lint: ignore -->".encode(encoding))


@pytest.mark.parametrize("added", Added)
def test_only_a_file_of_its_own_stands_for_the_learning_as_a_whole(added):
    rule = f"{marker_for(added=added)}\n- Use `a.py`.\n"
    document = Document(f"# Shop\n\n{rule}\n## Next\n")
    start, end = span_of(document, *find_promoted(document))
    assert document.text[start:end] == (document.text if added in (Added.WHOLE, Added.SKILL) else rule)


def test_what_we_wrote_ends_before_what_a_person_added():
    document = Document(f"{marker_for()}\n- Use\n  `a.py`.\n\n  Or ask Ana.\n")
    assert document.text[find_end_of_ours(document, *find_promoted(document)) :] == "\n  Or ask Ana.\n"


def test_a_rule_of_format_1_runs_as_far_as_the_learning_has_its_words():
    document = Document(f"{FORMAT_1}- Cap retries\n  at three.\n\n  Or ask Ana.\n")
    [promoted] = find_promoted(document)
    end = find_end_of_ours(document, promoted, ["Always cap retries at three."])
    assert document.text[end:] == "\n  Or ask Ana.\n"
    assert find_end_of_ours(document, promoted, ["Other words."]) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- At *three*: cap [retries](a.md).", True),
        ("Cap retries, then wait.", False),
        ("Cap retries at thr", False),
    ],
)
def test_a_quote_has_every_clause_from_one_source(text, expected):
    assert is_quoted(text, ["Then wait.", "Cap retries at three."]) is expected


def test_a_rule_that_was_parted_from_its_marker_is_found_unless_another_marker_has_it():
    rule = "- Use `a.py`.\n"
    above = f"{marker_for(path='b.md')}\n{rule}{marker_for()}\n- Put between.\n- Likewise.\n"
    parted, deleted = Document(f"{above}{rule}  More.\n"), Document(above)
    assert find_stray_rule(parted, promoted_from(parted, "a.md")) == (len(above), len(above + rule))
    assert find_stray_rule(deleted, promoted_from(deleted, "a.md")) is None


def test_a_move_changes_only_that_learnings_markers_and_no_example():
    rest = f"\n- See a.md.\n{marker_for(path='b.md')}\n- Other.\n\n```\n{marker_for()}\n```\n"
    moved = with_learning_moved(Document(f"{marker_for()}{rest}"), "a.md", "new/a b.md")
    assert moved.text == f"{marker_for(path='new/a b.md')}{rest}"


def rename(text):
    return text.replace("a.py", "longer.py")


def test_an_edit_reaches_only_rules_and_ours_stay_known_as_ours():
    def write(name):
        ours = f"- Use `{name}`.\n"
        return (
            f"See `a.py`.\n\n{marker_for(ours)}\n{ours}  Ana says `{name}` too.\n"
            f"{marker_for(ours, 'b.md')}\n{ours}"
            f"{marker_for(path='c.md')}\n- Reworded for `{name}`.\n"
            f"{FORMAT_1}- Old, for `{name}`.\n\nSee `a.py`.\n"
        )

    assert with_rules_edited(Document(write("a.py")), rename).text == write("longer.py")


def test_an_edited_skill_stays_known_as_ours():
    above, below = "---\ndescription: Run a.py\n---\n", "\n\n1. Run `a.py`.\n"
    marker = Marker("a.md", "0" * 8, digest_skill(above + below), added=Added.SKILL)
    edited = with_rules_edited(Document(f"{above}{marker}{below}"), rename)
    [promoted] = find_promoted(edited)
    assert cut_marker_out(edited, promoted) == rename(above + below)
    assert is_as_written(edited, promoted)
    assert not is_as_written(Document(f"{edited.text}2. Wait.\n"), promoted)
