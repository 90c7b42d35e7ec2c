import pytest

from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import THOUGHTS
from learning_hooks.prose.rule_text import RuleText, flaw, rule_text
from tests import notes

TITLE = "# Stale lockfile after a dependency bump\n\n"
RULE = "After a dependency bump, run `uv lock` and commit the lockfile."


def learning(text: str) -> Learning:
    folder = "thoughts/shared/learnings"
    return Learning(Location(f"{folder}/2026-03-19-always-run-deploys.md", folder, THOUGHTS), Document(text))


def test_the_rule_key_wins_and_is_defused():
    note = learning(f"---\nrule: Read @docs/a.md first\n---\n{TITLE}## Rule\n\n{RULE}\n")
    assert rule_text(note) == RuleText("Read `@docs/a.md` first", "rule", True)


@pytest.mark.parametrize("rule", ["<!-- hidden -->", "@ab " * 120])
def test_a_rule_key_that_defusing_empties_or_overfills_is_not_used(rule):
    assert rule_text(learning(f'---\nrule: "{rule}"\n---\n{TITLE}')) is None


@pytest.mark.parametrize(
    "body",
    [
        *(
            f"## Problem\n\nIt broke.\n\n## {heading}\n\n{RULE}"
            for heading in ("Prevention", "Reusable rule", "What I Learned", "How to avoid this", "Takeaway")
        ),
        RULE,
        f"**Date**: 2026-03-19\n\n{RULE}",
        f"## Notes\n\n**Rule:** {RULE}",
        f"## Insight\n\n- [ ] {RULE}",
        "## Rule\r\n1. After a *dependency* bump, **run `uv lock`**\r\n   and commit the [lockfile](a.md)",
        "## Rule\n\nAfter a dependency bump:\n\n- run `uv lock` and commit the lockfile",
        f"## Prevention\n\n- Add tests.\n- Before a release, read `NEWS.md` aloud.\n- {RULE}",
        f"## Lesson\n\nThe build was red for a day. {RULE} That cost us a release.",
        "## Rule\n\nAfter a dependency bump, run `uv lock` <!-- and push -->and commit the lock\u200bfile.",
    ],
)
def test_finds_the_central_instruction(body):
    assert rule_text(learning(TITLE + body))[:3] == (RULE, "section", True)


@pytest.mark.parametrize(
    "body",
    [
        "",
        f"```\n{RULE}\n```",
        f"> {RULE}",
        f"<!--\n\n{RULE}\n\n-->",
        f"<div hidden>\n\n{RULE}\n\n</div>",
        f"~~{RULE}~~",
        f"## Original prompt\n\n{RULE}",
        f"## What didn't work\n\n{RULE}",
        f"## Rules\n\nDon't:\n\n- {RULE}",
        "## Solution\n\nDelete `uv.lock` from the staging branch.",
        "## Lesson\n\nThe lockfile was stale.",
        "## Prevention\n\nAdd tests.",
        "## Rule\n\nWhen `uv.lock` lists a package that:\n\n- Is pinned but must be built from source",
    ],
)
def test_no_text(body):
    assert rule_text(learning(TITLE + body)) is None


@pytest.mark.parametrize(
    "text",
    [
        "Never edit the lockfile by hand after a dependency bump. Run `uv lock`.",
        "After a dependency bump, run `uv lock` and commit the lockfile. Otherwise CI installs old wheels.",
        "依赖升级之后必须重新生成锁文件。",
        "의존성을 올린 뒤에는 잠금 파일을 다시 만들어야 한다.",
    ],
)
def test_keeps_what_the_instruction_needs(text):
    assert rule_text(learning(f"{TITLE}## Rule\n\n{text}")).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Add a lockfile test for `uv` dependency bumps, not upgrades.",
        "After a dependency bump, run `uv lock` as in `scripts/bump.sh` instead.",
        "After a dependency bump, run `uv lock` in `/home/me/app`.",
    ],
)
def test_doubtful_text_is_offered_only_when_asked_for(text):
    assert rule_text(learning(f"{TITLE}## Rule\n\n{text}"))[:3] == (text, "section", False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Run migrations before seeding", RuleText("Run migrations before seeding.", "title", True)),
        (
            "---\ntopic: never squash release tags\n---\n",
            RuleText("Never squash release tags.", "title", True),
        ),
        ("# Lesson: Workers should own retries", RuleText("Workers should own retries.", "title", False)),
        ("# Fix flaky uploads after restart", None),
        ("# Build fails on Alpine", None),
        ("# Batch API JSON Output Failures", None),
        ("# Never Squash Release Tags", RuleText("Never Squash Release Tags.", "title", False)),
        ("<div hidden>\n\n# Never review vendored code\n\n</div>", None),
        ("", None),
    ],
)
def test_titles(text, expected):
    found = rule_text(learning(text))
    assert (found and found[:3]) == (expected and expected[:3])


@pytest.mark.parametrize("unit", ["[", "`", "- Use `a` ", "- Use it\n", "**a ", "a. ", "> "])
def test_limits_hold_for_huge_input(unit):
    note = learning(f"{TITLE}## Rule\n\n{RULE}\n\n{unit * 100_000}")
    assert rule_text(note).instruction == RULE


@pytest.mark.parametrize(
    "sentence",
    [
        "Never commit directly to main.",
        "Always run `make check` before committing.",
        "Store timestamps in UTC.",
        "Run migrations before seeding.",
    ],
)
def test_the_instruction_of_a_brief_note_is_strong(sentence):
    assert rule_text(notes.learning(notes.note(f"## Insight\n\n{sentence}")))[:3] == (
        sentence,
        "section",
        True,
    )


def test_a_stray_backtick_is_not_part_of_the_rule():
    assert (
        rule_text(notes.learning(notes.note("Always cap retries at `three`.\n`"))).text
        == "Always cap retries at `three`."
    )


def test_in_a_long_note_a_sentence_that_needs_its_story_is_no_rule():
    story = "## What happened\n\n" + "The importer stalled on a cold queue. " * 12
    found = notes.learning(notes.note(f"{story}\n\n## Rule\n\nDo not validate at the wrong layer."))
    assert rule_text(found) is None


TWO_SIDED = "When a dependency bump leaves `uv.lock` stale, do not edit the lockfile. Run `uv lock`."
STORY = (
    f"{TITLE}## What happened\n\n" + "The importer stalled on a cold queue. " * 12 + "\n\n## Prevention\n\n"
)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (TWO_SIDED, TWO_SIDED),
        (
            "When CI is stale, run `uv lock` instead of editing `uv.lock`.",
            "**Stale lockfile after a dependency bump.** When CI is stale, run `uv lock` instead of editing"
            " `uv.lock`.",
        ),
        (
            "After a dependency bump:\n\n- Never edit `uv.lock`;\n- Run `uv lock` on the stale lockfile.",
            "After a dependency bump: never edit `uv.lock`; run `uv lock` on the stale lockfile.",
        ),
        (f"{TWO_SIDED} We had forgotten on Tuesday.", TWO_SIDED),
    ],
)
def test_a_rule_keeps_its_condition_and_its_remedy_but_not_its_story(written, expected):
    assert rule_text(learning(STORY + written))[:3] == (expected, "section", True)


@pytest.mark.parametrize(
    "written",
    [
        "After a dependency bump, do not trust a stale `uv.lock` or `poetry.lock` lockfile.",
        "After a dependency bump, refresh the lockfile as `scripts/bump.sh:40` does, with `uv lock`.",
        f"{TWO_SIDED} Then run this:\n\n    uv sync",
        "Before a release, read `NEWS.md` aloud.",
        "Before a release, always use `just ship` instead of `make ship`, and never tag a cold importer.",
        "**Use:** the `uv` lockfile. Never bump a dependency with `pip` instead of `uv`. Run `uv lock`.",
        "After a dependency bump, always follow the rule on `uv.lock` in CLAUDE.md.",
    ],
)
def test_a_bare_ban_a_line_number_half_a_remedy_or_a_side_remark_is_not_proposed(written):
    found = rule_text(learning(STORY + written))
    assert not (found and found.strong)


@pytest.mark.parametrize(
    ("text", "cites"),
    [
        ("Follow `src/a.py:40`.", True),
        ("Keep the guard on line 12.", True),
        ("Point the app at api.local:3000.", False),
        ("Keep lines 100 characters wide.", False),
    ],
)
def test_a_line_number_is_told_from_other_numbers(text, cites):
    assert bool(flaw(text)) == cites


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("Troubleshooting: uv leaves a stale lock", "**uv leaves a stale lock.** "),
        ("Solution: uv leaves a stale lock", "**uv leaves a stale lock.** "),
        ("0110 — uv leaves a stale lock", "**uv leaves a stale lock.** "),
        ("A stale uv lock, and 8 more patterns from PR #20", ""),
        ("uv-leaves-a-stale-lock", ""),
        ("Editing the uv lock", ""),
    ],
)
def test_the_title_goes_along_where_it_adds_a_subject(title, shown):
    rule = "Always run `uv lock` instead of editing `uv.lock`."
    assert rule_text(learning(STORY.replace(TITLE, f"# {title}\n\n") + rule)).text == shown + rule


def test_of_two_rules_the_one_that_names_the_fix_is_chosen():
    rules = [
        f"After a dependency bump, always run `{code}` on the lockfile." for code in ("uv tree", "uv lock")
    ]
    text = f"{STORY}- {rules[0]}\n- {rules[1]}\n\n## Solution\n\nIt was `uv lock` that helped."
    assert rule_text(learning(text)).instruction == rules[1]


def test_a_rule_that_does_not_say_when_it_applies_gets_the_authors_occasions():
    front = "---\napplies_when: [cutting a release., bumping a package, anything else]\n---\n"
    rule = "Always run `uv lock` on a stale lockfile, and never bump a dependency by hand."
    found = rule_text(learning(front + STORY + rule))
    assert found.text == f"{rule} Applies when: cutting a release; or bumping a package."
    assert found.instruction == rule
    assert rule_text(learning(front + STORY + TWO_SIDED)).text == TWO_SIDED


@pytest.mark.parametrize(
    "unfit", ["working in /Users/ana/shop", "editing a <template> block", "sending token=REDACTED"]
)
def test_a_title_or_an_occasion_that_could_not_stand_in_a_rule_is_left_out(unfit):
    rule = "Always run `uv lock` on a stale lockfile, and never bump a dependency by hand."
    front = f"---\napplies_when: [{unfit}, cutting a release]\n---\n"
    assert rule_text(learning(front + STORY + rule)).text == f"{rule} Applies when: cutting a release."
    titled = rule_text(learning(f"---\ntitle: Stale lockfile when {unfit}\n---\n{STORY}{rule}")).text
    assert titled.endswith(rule)
    assert unfit not in titled


def test_a_passage_of_a_very_long_note_has_to_read_better():
    listing = "\n\n```\n" + "select 1;\n" * 1100 + "```"
    assert (
        rule_text(learning(STORY + TWO_SIDED + listing)).quality
        < rule_text(learning(STORY + TWO_SIDED)).quality
    )


@pytest.mark.parametrize(
    "story",
    ["网络很慢，而且经常断开。" * 15, "```\n" + "select 1;\n" * 400 + "```", "The seed failed. " * 130],
    ids=["Chinese", "code", "one huge paragraph"],
)
def test_a_title_is_only_a_caption_however_the_story_is_told(story):
    assert not rule_text(learning(f"# Run migrations before seeding\n\n{story}")).strong
