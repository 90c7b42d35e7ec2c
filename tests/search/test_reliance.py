import pytest

from learning_hooks.core.references import cited_lines
from learning_hooks.search.reliance import Holder, Mentions
from tests.notes import learning, note

FILE = "src/sync/ledger.py"
STORY = "The nightly import stalled, and nobody saw it until the morning. " * 20


def relies(text, cited=FILE, has_moved=False):
    found = learning(text)
    return Mentions(found).rely_on_file(cited, cited_lines(found)[cited], f"deploy/{cited}", has_moved)


@pytest.mark.parametrize(
    "mention",
    [
        f"## Files changed\n\n- `{FILE}`",
        f"## Problem\n\n### On Monday\n\n`{FILE}` stalled.",
        f"## Solution\n\n```\ngit add {FILE}\n```",
        f"| File | Fix |\n|---|---|\n| `{FILE}` | sorted |",
    ],
)
def test_the_record_of_one_fix_counts_only_in_a_brief_learning(mention):
    assert relies(note(mention)) and not relies(note(f"{STORY}\n\n{mention}"))


@pytest.mark.parametrize(
    "mention",
    [
        f"## Problem\n\nIt stalled.\n\n## Solution\n\n`{FILE}` sorts the rows.",
        f"## Problem\n\n`{FILE}` stalled.\n\n## Prevention\n\n```\npython {FILE} --check\n```",
        f"## Problem\n\n[The ledger]({FILE}) stalled.",
        f"## References\n\n| File | Holds |\n|---|---|\n| `{FILE}` | rows |",
    ],
)
def test_advice_links_and_further_reading_count(mention):
    assert relies(note(f"{STORY}\n\n{mention}"))


@pytest.mark.parametrize(("key", "counts"), [("applies_to", True), ("rule", True), ("files", False)])
def test_of_the_frontmatter_only_what_instructs_counts(key, counts):
    assert relies(note(STORY, f"{key}:\n  {FILE}")) == counts


def test_a_bare_name_may_mean_any_such_file_unless_it_moved_or_is_the_subject():
    text = f"{STORY}\n\nEach skill has a `SKILL.md`."
    assert not relies(note(text), "SKILL.md") and relies(note(text), "SKILL.md", has_moved=True)
    assert relies(note(text, topic="The deploy SKILL.md needs a name"), "SKILL.md")
    assert not relies(note(text, topic="A vendor's SKILL.md needs a name"), "SKILL.md")


@pytest.mark.parametrize(
    ("more", "holder", "counts"),
    [("", "src/a.py", True), ("", "out/scan.json", False), ("See scan.json.", "out/scan.json", True)],
)
def test_a_name_that_left_a_data_file_counts_only_if_the_file_is_named(more, holder, counts):
    mentions = Mentions(learning(note(f"{STORY} Set `BATCH_SIZE`. {more}")))
    assert mentions.rely_on_name("BATCH_SIZE", Holder(holder, set), cites_files=False) == counts
