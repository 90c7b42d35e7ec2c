import pytest

from learning_hooks.agents.markers import Added, Marker, find_promoted
from learning_hooks.core.document import Document
from learning_hooks.promote.copies import Copy, EditedByHand, refuse_a_damaged_marker, show_lines
from learning_hooks.promote.rule_edits import Rendering, make_own_file, with_digests

MARKER = Marker("a.md", "0" * 8)
NEW_MARKER = Marker("a.md", "1" * 8)
ITEM = "- Cap retries.\n"
NEW = Rendering("- Cap all retries.\n")
SCOPE = '---\npaths:\n  - "src/**"\n---\n\n'
SKILL = Rendering("# Release\n\n1. Tag.\n", "---\nname: release\n---\n\n")
HEADING = "## Learned rules\n\n"


def rule(item=ITEM, marker=MARKER, gap="", **notes):
    return f"{with_digests(marker._replace(**notes), Rendering(item))}\n{gap}{item}"


def own_file(rendering, added, marker=MARKER):
    return make_own_file(marker._replace(added=added), rendering).source


def copy_in(text, force=False):
    document = Document(text)
    promoted = next(promoted for promoted in find_promoted(document) if promoted.marker.path == "a.md")
    return Copy("A.md", document, promoted, list, force)


OTHER = rule("- Sign tags.\n", path="b.md")
SKILL_FILE = own_file(SKILL, Added.SKILL)
RULE_FILE = own_file(Rendering(ITEM, SCOPE), Added.WHOLE)


@pytest.mark.parametrize(
    ("text", "kind", "wording"),
    [
        (rule(), "rule", "Cap retries.\n"),
        (rule("- For `make`: cap retries.\n"), "rule", "For `make`: cap retries.\n"),
        (rule("- For `src/**`, `*.py`: Cap retries.\n"), "scoped-rule", "Cap retries.\n"),
        (rule("- For all files except `*.md`: Cap retries.\n"), "scoped-rule", "Cap retries.\n"),
        (RULE_FILE, "scoped-rule", "Cap retries.\n"),
    ],
)
def test_a_copy_shows_its_kind_and_its_words_without_the_scope(text, kind, wording):
    copy = copy_in(text)
    assert (copy.kind, copy.wording) == (kind, wording)


@pytest.mark.parametrize(
    ("text", "body", "has_added_lines", "lines"),
    [
        (rule() + "- Mine.\n", ITEM, False, "    2 | - Cap retries."),
        (rule() + "  Mine.\n", ITEM, True, "    2 | - Cap retries.\n    3 |   Mine."),
        (rule().replace("Cap", "Limit"), "- Limit retries.\n", False, "    2 | - Limit retries."),
        (
            SKILL_FILE,
            f"{SKILL.frontmatter}\n\n{SKILL.body}",
            False,
            "    6 |\n    7 | # Release\n    8 |\n    9 | 1. Tag.",
        ),
    ],
)
def test_a_copy_tells_its_own_text_from_added_lines(text, body, has_added_lines, lines):
    copy = copy_in(text)
    assert copy.read_body() == body
    assert copy.has_added_lines() is has_added_lines
    assert copy.show_lines() == lines


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"# A\n\n{HEADING}{rule()}\n## B\n", "# A\n\n## B\n"),
        (f"# A\n\n{HEADING}{rule(added=Added.RULE)}", f"# A\n\n{HEADING}"),
        (f"{HEADING}{rule()}- Mine.\n", f"{HEADING}- Mine.\n"),
        (f"{HEADING}- Mine.\n{rule()}", f"{HEADING}- Mine.\n"),
        (f"{HEADING}{rule()}Mine.\n", f"{HEADING}Mine.\n"),
        (f"{HEADING}{rule()}{OTHER}", HEADING + OTHER),
        (f"{rule()}\n{HEADING}", f"\n{HEADING}"),
        (f"{OTHER}{rule()}\n## B\n", f"{OTHER}\n## B\n"),
        (OTHER + "\n" + rule(gap="\n"), OTHER),
        (OTHER + "\n" + rule(gap="\n") + "\n## B\n", f"{OTHER}\n## B\n"),
        ("# A\n\n" + rule(gap="\n") + "- Mine.\n", "# A\n\n- Mine.\n"),
        (f"@AGENTS.md\n\n{HEADING}{rule(added=Added.FILE)}", None),
        (f"# A\n\n{HEADING}{rule(added=Added.FILE)}", "# A\n"),
        (RULE_FILE, None),
        (RULE_FILE + "- Mine.\n", f"{SCOPE}- Mine.\n"),
        (SKILL_FILE, None),
        (SKILL_FILE.replace("<!--", SKILL_FILE.split("\n")[4] + "\n<!--"), SKILL_FILE),
    ],
)
def test_removing_takes_only_what_promotions_made(before, after):
    removed = copy_in(before).remove()
    assert (removed and removed.source) == after


@pytest.mark.parametrize(
    ("text", "problem", "numbers", "forced"),
    [
        (rule() + "  - Mine.\n", "lines were added to the rule", [2, 3], "- Mine.\n"),
        (
            rule().replace("Cap", "Limit") + "  wrapped\n  - Mine.\n",
            "the text below the marker may be a person's",
            [1, 2, 3, 4],
            "- Mine.\n",
        ),
        (rule(gap="- Mine.\n"), "the rule no longer stands below its marker", [3], f"- Mine.\n{ITEM}"),
        (RULE_FILE.replace("src", "lib"), "the frontmatter was edited by hand", [1, 2, 3, 4], None),
        (SKILL_FILE.replace("Tag", "Push"), "the skill was edited by hand", list(range(1, 10)), None),
    ],
)
def test_removing_a_persons_text_shows_its_lines_and_takes_force(text, problem, numbers, forced):
    with pytest.raises(EditedByHand) as refusal:
        copy_in(text).remove()
    assert refusal.value.problem == problem
    assert [int(line.split()[0]) for line in refusal.value.lines.split("\n")] == numbers
    removed = copy_in(text, force=True).remove()
    assert (removed and removed.source) == forced


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (rule() + OTHER, rule(NEW.body, NEW_MARKER) + OTHER),
        (rule() + "  Mine.\n", rule(NEW.body, NEW_MARKER) + "  Mine.\n"),
        (rule(gap="\n") + "\n# B\n", rule(NEW.body, NEW_MARKER, "\n") + "\n# B\n"),
        (rule(added=Added.FILE, was="absent"), rule(NEW.body, NEW_MARKER, added=Added.FILE, was="absent")),
        (
            rule().replace(ITEM, "* Cap all\n  retries.\n"),
            rule(NEW.body, NEW_MARKER).replace(NEW.body, "* Cap all\n  retries.\n"),
        ),
    ],
)
def test_rewriting_keeps_the_layout_the_notes_and_added_lines(before, after, newline):
    copy = copy_in(before.replace("\n", newline))
    expected = after.replace("\n", newline)
    assert copy.rewrite(NEW_MARKER, NEW).source == expected
    assert copy.document.apply_edits([copy.plan_rewrite(NEW_MARKER, NEW)]).source == expected


def test_a_skill_is_rewritten_in_its_own_line_ends_unless_a_person_edited_it():
    new = SKILL._replace(body="# Release\n\n1. Push.\n")
    rewritten = copy_in(SKILL_FILE.replace("\n", "\r\n")).rewrite(NEW_MARKER, new)
    assert rewritten.source == own_file(new, Added.SKILL, NEW_MARKER).replace("\n", "\r\n")
    with pytest.raises(EditedByHand, match="the skill was edited by hand"):
        copy_in(SKILL_FILE + "2. Mine.\n").rewrite(NEW_MARKER, new)


@pytest.mark.parametrize(
    ("by_hand", "wanted", "result"), [("src", "lib", "lib"), ("app", "src", "app"), ("lib", "lib", "lib")]
)
def test_a_rule_files_frontmatter_is_replaced_only_for_a_new_scope(by_hand, wanted, result):
    rendering = Rendering(NEW.body, SCOPE.replace("src", wanted))
    rewritten = copy_in(RULE_FILE.replace("src", by_hand)).rewrite(NEW_MARKER, rendering)
    assert rewritten.source == own_file(rendering, Added.WHOLE, NEW_MARKER).replace(wanted, result)


def test_a_new_scope_does_not_overwrite_a_persons():
    with pytest.raises(EditedByHand, match="the frontmatter was edited by hand"):
        copy_in(RULE_FILE.replace("src", "app")).rewrite(
            NEW_MARKER, Rendering(ITEM, SCOPE.replace("src", "lib"))
        )


def test_a_marker_remembers_what_was_written_whatever_stands_below_it():
    copy = copy_in(rule().replace(ITEM, NEW.body))
    assert [copy.was_written_as(Rendering(ITEM)), copy.was_written_as(NEW)] == [True, False]
    assert [copy.says(Rendering(ITEM)), copy.says(NEW)] == [False, True]


def test_only_the_damaged_marker_is_shown_and_not_a_sound_one_or_an_example():
    damaged = "<!-- learning-lint: promoted a.md -->"
    with pytest.raises(EditedByHand) as refusal:
        refuse_a_damaged_marker("A.md", Document(f"`{damaged}`\n\n{rule()}{damaged}\n{rule()}"), "a.md")
    assert str(refusal.value) == (
        f"in A.md, a marker cannot be read:\n    5 | {damaged}\n"
        "Nothing was changed. Give the marker a line of its own above the rule, or delete it."
    )


def test_a_long_span_is_shown_by_its_first_lines_and_only_then_said_to_go_on():
    def show(count):
        return show_lines(Document("text\n" * count), 0, 5 * count).split("\n")

    *first_lines, last = show(100)
    assert last == "      | …"
    assert first_lines == [f"{number:>5} | text" for number in range(1, len(first_lines) + 1)]
    assert show(len(first_lines)) == first_lines
