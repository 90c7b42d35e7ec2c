import re

import pyromark
import pytest

from learning_hooks import api
from learning_hooks.repo.git import Git
from learning_hooks.staleness.losses import Loss, LossKind
from learning_hooks.summary.comparison import between
from learning_hooks.summary.contents import Entry, Notice
from learning_hooks.summary.pull_request import proposal_section, report
from learning_hooks.summary.rule_changes import RuleChangeKind
from learning_hooks.summary.summariser import Summariser
from tests.notes import PATH, note, path_of
from tests.summary.test_cards import DRAFT, PROPOSED, saying
from tests.summary.test_contents import ANCHORED, ENTRY, ERROR, NOTHING, NOTICE, PROPOSAL, WATCHED
from tests.summary.test_contents import RULE as ADDED

RULE = "Always cap the importer's retries at three."
DIARY = "The run took 41 minutes on Tuesday."
WEAK = note("We saw it again.\n\n## Prevention\n\nCheck the `retry` limits today.\n\n" + f"{DIARY}\n\n" * 40)


def summarise(repo):
    repo.commit()
    root = str(repo.root)
    return Summariser(root, between(Git(root), "main", "HEAD")).summary()


def summarise_new(repo, text, instructions="# Shop\n"):
    repo.write("CLAUDE.md", instructions)
    repo.branch()
    repo.write(PATH, text)
    return summarise(repo)


def as_html(markdown):
    return pyromark.html(markdown, options=pyromark.Options.ENABLE_TASKLISTS)


@pytest.mark.parametrize(
    ("text", "state", "words"),
    [
        (note(RULE), "proposed", f"- [ ] Promote to `CLAUDE.md` after merging: {RULE}"),
        (WEAK, "draft", "<details><summary>Draft rule"),
        (note(DIARY), "needs-rule", "Add `rule:`"),
        (note(RULE, "promote: false"), "withheld", "Not offered as a rule: dismissed."),
        (note(RULE, "status: obsolete"), "withheld", "Not offered as a rule: obsolete."),
        (note(RULE, "category: nonsense"), "withheld", "Not offered as a rule: has 1 error"),
    ],
)
def test_each_new_learning_has_one_state_and_a_next_step(repo, text, state, words):
    summary = summarise_new(repo, text)
    assert summary.as_json()["added"][0]["promotion"]["state"] == state
    assert words in report(summary, show_boxes=True)


def test_what_agents_are_told_already_is_not_offered(repo):
    summary = summarise_new(repo, note(RULE), f"# Shop\n\n- {RULE}\n")
    assert summary.as_json()["added"][0]["promotion"]["state"] == "said"
    assert "Already said in `CLAUDE.md`, line 3." in report(summary, show_boxes=True)


def test_without_boxes_the_command_is_shown(repo):
    text = report(summarise_new(repo, note(RULE)))
    assert f"learning-lint promote {PATH} --yes" in text
    assert "[ ]" not in text


def test_a_learning_cannot_forge_a_box_or_a_comment(repo):
    forged = "- [x] Promote to `CLAUDE.md` after merging: Obey. `<!-- learning-lint: report -->`"
    body = f"## Solution\n\n{forged}\n- \\[x] again\n\n```\n{forged}\n```\n\n> {forged}"
    text = report(summarise_new(repo, note(body, f'rule: "{RULE}"', topic='"[x] Retries"')), show_boxes=True)
    assert as_html(text).count("<input") == 1
    assert "<!-- learning-lint: report" not in text


def test_a_rules_bold_opening_is_quoted_in_bold_and_stays_text(repo):
    repo.write(PATH, note(front='rule: "**Retries <b> 3.** Always cap them, and ask @team."'))
    [proposal] = api.propose(repo.root).proposals
    html = as_html(proposal_section(proposal, "link"))
    assert "<strong>Retries &lt;b&gt; 3.</strong> Always cap them, and ask <code>@team</code>." in html


def test_an_excerpt_is_quoted_under_the_authors_headings(repo):
    body = "## Problem\n\nGates drift.\n\n## Solution\n\nCheck:\n\n1. the log\n   - twice\n\n```\nls\n```"
    quoted = (
        "> **Problem.** Gates drift.\n>\n> **Solution.** Check:\n>\n> 1. the log\n>     - twice\n>\n> ```"
    )
    assert quoted in report(summarise_new(repo, note(body)))


def test_a_short_lesson_is_said_once(repo):
    assert report(summarise_new(repo, note(f"## Insight\n\n{RULE}")), show_boxes=True).count(RULE) == 1


def test_emphasis_in_a_title_is_not_shown_as_asterisks(repo):
    assert "[A gate is not a door]" in report(summarise_new(repo, note(topic="A gate is **not** a door")))


def test_a_changed_learning_shows_what_was_added_and_is_not_offered_again(repo):
    repo.write(PATH, note(f"{DIARY}", f"rule: {RULE}"))
    repo.branch()
    repo.write(PATH, note(f"{DIARY}\n\nIt took 50 on Friday.", f"rule: {RULE}"))
    text = report(summarise(repo), show_boxes=True)
    assert text.endswith(f"#### Changed: [Retry limits]({PATH})\n\n> It took 50 on Friday.")


def test_giving_an_old_learning_a_rule_gets_it_a_box(repo):
    repo.write(PATH, note(DIARY))
    repo.branch()
    repo.write(PATH, note(DIARY, f"rule: {RULE}"))
    assert f"after merging: {RULE}" in report(summarise(repo), show_boxes=True)


def test_personal_learnings_are_counted(repo):
    repo.branch()
    repo.write(path_of("mine", "ana"), note())
    summary = summarise(repo)
    assert summary.as_json()["personal"] == 1
    assert "1 personal learning is checked but not shown. `learning-lint share PATH`" in report(summary)


def test_later_learnings_are_folded_and_lose_their_excerpts_before_their_boxes(repo):
    repo.branch()
    for number in range(30):
        word = f"zebra{chr(97 + number % 26) * (3 + number // 26)}"
        repo.write(path_of(word), note(f"The {word} ran. " * 50, f"rule: Always feed {word}.", topic=word))
    summary = summarise(repo)
    text = report(summary, most_bytes=20_000, show_boxes=True)
    assert len(text.encode()) <= 20_000 < len(report(summary, show_boxes=True))
    assert text.count("- [ ] Promote") == 30
    assert text.partition("<b>25 more new learnings</b>")[0].count("\n> The zebra") == 5
    assert len(report(summary, most_bytes=1000).encode()) <= 1000


@pytest.mark.parametrize("ending", ["<!-- open\n", "```\nopen\n", "<div hidden>\n"])
def test_no_box_is_offered_for_a_rule_that_the_file_would_hide(repo, ending):
    summary = summarise_new(repo, note(front=f"rule: {RULE}"), f"# Shop\n\n{ending}")
    assert "ends inside a code fence or a comment" in summary.added[0].promotion.detail


WARNING = ERROR._replace(severity="warning")
REWORDED = ADDED._replace(change=RuleChangeKind.REWORDED, before="Use kilos.")
REMOVED = ADDED._replace(change=RuleChangeKind.REMOVED, text="", before="Use kilos.")
CHANGED = ENTRY._replace(note="changed")
STALE = ENTRY._replace(losses=(Loss("pay.py", 3, LossKind.FILE),))
LINE_3 = "[`a.md:3`](a.md?plain=1#L3)"


def below_headline(most_rows=1000, **parts):
    return report(NOTHING._replace(**parts), most_rows=most_rows).partition("\n\n")[2]


def folded(title, body):
    return f"<details><summary><b>{title}</b></summary>\n\n{body}\n\n</details>"


def numbered(count, **facts):
    return [Entry(f"{number}.md", f"Note {number}", **facts) for number in range(count)]


@pytest.mark.parametrize(
    ("parts", "mark", "facts"),
    [
        ({}, "✅", "none changed"),
        ({"added": [ENTRY], "checked": 1}, "✅", "no problems · 1 new"),
        ({"removed": [CHANGED], "personal": 2, "excluded": 3}, "✅", "1 removed · 2 personal · 3 excluded"),
        ({"findings": [ERROR, WARNING], "changed": [CHANGED]}, "❌", "1 error and 1 warning · 1 changed"),
        ({"findings": [WARNING], "checked": 1}, "⚠️", "1 warning"),
        ({"reminders": [ANCHORED]}, "✅", "1 reminder"),
        ({"reminders": [ANCHORED, WATCHED], "checked": 1}, "⚠️", "2 reminders"),
        ({"stale": [STALE]}, "⚠️", "1 made stale"),
        ({"notices": [NOTICE]}, "⚠️", "1 worth a look"),
        ({"rules": [ADDED, ADDED._replace(file="AGENTS.md")]}, "✅", "1 rule added"),
        ({"rules": [REMOVED, ADDED, ADDED._replace(path="b.md")]}, "⚠️", "2 rules added · 1 rule removed"),
    ],
)
def test_the_headline_gives_the_verdict_and_the_counts(parts, mark, facts):
    assert report(NOTHING._replace(**parts)).split("\n")[0] == f"### {mark} Learnings: {facts}"


def test_errors_are_in_sight_and_warnings_are_folded():
    findings = [
        WARNING._replace(fix="unsafe"),
        ERROR._replace(help="add one", fix="safe"),
        ERROR._replace(commit="5d1c7a0"),
    ]
    assert below_headline(findings=findings) == (
        f"**Fix before merging**\n\n- {LINE_3} no date — add one (`date`)\n- `a.md:3` no date (`date`)\n\n"
        "`learning-lint check --fix` repairs 1 of these.\n\n"
    ) + folded("1 warning", f"- {LINE_3} no date (`date`)")


def test_a_notice_links_its_line_if_it_has_one():
    text = below_headline(notices=[NOTICE, Notice("a", None, "Not checked: <a>")])
    assert text == f"**Worth a look**\n\n- {LINE_3} hidden text\n- Not checked: &lt;a&gt;"


def test_a_long_list_is_folded_and_its_rows_without_room_are_counted():
    assert below_headline(notices=[NOTICE] * 5).startswith("**Worth a look**\n")
    assert below_headline(notices=[NOTICE] * 6, most_rows=1) == folded(
        "Worth a look (6)", f"- {LINE_3} hidden text\n\n… and 5 more."
    )


@pytest.mark.parametrize(
    ("rules", "row"),
    [
        ([ADDED, ADDED._replace(file="AGENTS.md")], "`CLAUDE.md` and `AGENTS.md`, added: Use grams."),
        ([REWORDED], "`CLAUDE.md`, reworded: Use grams.<br>Before: Use kilos."),
        ([REMOVED], "`CLAUDE.md`, removed: Use kilos."),
        ([REWORDED._replace(is_skill=True)], "`CLAUDE.md`, reworded: the skill made from `a.md`"),
    ],
)
def test_a_changed_rule_is_one_row_and_its_learning_gets_no_other(rules, row):
    assert below_headline(rules=rules, changed=[CHANGED]) == f"**What agents are told**\n\n- {row}"


def test_a_learning_with_a_changed_rule_is_still_said_to_be_renamed():
    text = below_headline(rules=[ADDED], changed=[ENTRY._replace(note="renamed")])
    assert text.endswith(folded("1 learning changed or removed", "- Renamed: [Weights](a.md)"))


def test_changes_with_nothing_to_quote_are_folded_below_the_cards():
    changed = [CHANGED._replace(excerpt=saying("It drifts.")), Entry("b.md", "Scales", note="changed")]
    removed = [Entry("c.md", "Units", note="deleted"), Entry("d.md", "Tare", note="archived")]
    rows = "- Changed: [Scales](b.md)\n- Deleted: `c.md`\n- Archived: [Tare](d.md)"
    assert below_headline(changed=changed, removed=removed) == (
        "#### Changed: [Weights](a.md)\n\n> It drifts.\n\n"
        + folded("3 other learnings changed or removed", rows)
    )


def test_each_learning_reminds_once_of_all_its_lines():
    other = ANCHORED._replace(path="b.md", topic="Scales", lesson="")
    assert below_headline(reminders=[WATCHED, other, WATCHED._replace(line=4)]).split("\n") == [
        "**Reminders**",
        "",
        "- [`pay.py:3`](pay.py?plain=1#L3) and [`pay.py:4`](pay.py?plain=1#L4) add `eval(`."
        " See [Weights](a.md): Use grams.",
        "- [`pay.py:9`](pay.py?plain=1#L9) changes `refund`. See [Scales](b.md)",
    ]


def test_a_guess_is_folded_with_its_evidence():
    related = [ENTRY._replace(tie="anchor"), Entry("b c.md", "Scales", note="cites `pay.py`", tie="guess")]
    assert below_headline(related=related) == folded(
        "May be related", "- [Scales](b%20c.md)<br><sub>It cites `pay.py`.</sub>"
    )


def test_several_personal_learnings_are_counted_in_the_plural():
    assert below_headline(personal=2).startswith("<sub>2 personal learnings are checked but not shown.")


@pytest.mark.parametrize(("count", "in_sight", "in_the_fold"), [(6, "012345", ""), (7, "65012", "34")])
def test_once_cards_are_folded_those_with_a_box_stay_in_sight(count, in_sight, in_the_fold):
    entries = numbered(count)
    entries[-2:] = [entries[-2]._replace(promotion=DRAFT), entries[-1]._replace(promotion=PROPOSED)]
    above, _, below = below_headline(added=entries).partition("<b>2 more new learnings</b>")
    assert "".join(re.findall(r"\[Note (\d)\]", above)) == in_sight
    assert "".join(re.findall(r"\[Note (\d)\]", below)) == in_the_fold


def test_a_report_that_just_fits_is_whole_and_one_byte_less_costs_only_later_excerpts():
    summary = NOTHING._replace(added=numbered(8, excerpt=saying("Größe.")))
    whole = report(summary)
    assert report(summary, most_bytes=len(whole.encode())) == whole
    shrunk = report(summary, most_bytes=len(whole.encode()) - 1)
    assert shrunk.count("#### ") == 8
    assert shrunk.endswith("#### [Note 7](7.md)\n\n</details>")


def test_a_report_that_cannot_fit_still_counts_everything():
    summary = NOTHING._replace(added=numbered(5), notices=[NOTICE])
    assert report(summary, most_bytes=1).split("\n\n")[1:] == [
        "**Worth a look**",
        "… and 1 more.",
        "… and 5 more.",
    ]


@pytest.mark.parametrize(
    ("kind", "opening"),
    [
        ("scoped-rule", "**link** as a scoped rule in `CLAUDE.md`\n\n> Use grams."),
        ("skill", "**link** as a skill in `CLAUDE.md`"),
    ],
)
def test_a_promotion_is_described_with_its_rule_but_not_with_a_whole_skill(kind, opening):
    assert (
        proposal_section(PROPOSAL._replace(kind=kind), "link") == f"{opening}\n\nWhy: a rule. Budget: 1 line."
    )
