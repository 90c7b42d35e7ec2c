import pyromark
import pytest

from learning_hooks import api
from learning_hooks.repo.git import Git
from learning_hooks.summary.comparison import between
from learning_hooks.summary.pull_request import proposal_section, report
from learning_hooks.summary.summariser import Summariser
from tests.notes import PATH, note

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
