import pyromark
import pytest

from learning_hooks import api
from learning_hooks.repo.git import Git
from learning_hooks.summary.comparison import between
from learning_hooks.summary.pull_request import proposal_section, report
from learning_hooks.summary.summariser import Summariser
from tests.notes import PATH, note, path_of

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
