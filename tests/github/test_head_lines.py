"""The base branch moves on, so GitHub's trial merge has other line numbers than the pull request's head."""

import pytest

from learning_hooks.check.finding import Finding
from learning_hooks.github.head_lines import HeadLines
from learning_hooks.promote.proposal import Promotion, PromotionState
from learning_hooks.repo.git import Git
from learning_hooks.staleness.losses import Loss, LossKind
from learning_hooks.summary.comparison import Comparison
from learning_hooks.summary.contents import Entry, Notice, Summary
from learning_hooks.triggers.reminders import Reminder
from tests.notes import PATH, note, path_of

CODE = [f"step_{number}()\n" for number in range(1, 21)]


def on_main(repo, change):
    repo.commit()
    repo.git("switch", "main")
    change()
    repo.commit()
    repo.git("switch", "change")


@pytest.mark.parametrize(
    "main_has",
    [["# more\n"] * 30 + CODE, CODE[5:], [*CODE[:2], "one()\n", *CODE[6:], "last()\n"], [*CODE, "last()\n"]],
    ids=["added above", "removed above", "both", "added below"],
)
def test_a_reminder_names_its_line_in_the_head(repo, workflow, github, main_has):
    repo.write(PATH, note(front="watch_for: retry(9"))
    repo.write("src/a.py", "".join(CODE))
    repo.branch()
    repo.write("src/a.py", "".join([*CODE[:14], "retry(9)\n", *CODE[14:]]))
    on_main(repo, lambda: repo.write("src/a.py", "".join(main_has)))
    assert "::notice file=src/a.py,line=15," in workflow.pull_request().out
    assert f"/blob/{repo.git('rev-parse', 'HEAD')}/src/a.py?plain=1#L15)" in github.comments[0]["body"]


def test_a_finding_names_its_file_and_line_in_the_head(repo, workflow, github):
    paragraphs = "".join(f"Paragraph {number} says more.\n\n" for number in range(20))
    repo.write(PATH, note(f"{paragraphs}The end."))
    repo.branch()
    repo.write(PATH, note(f"{paragraphs}The [end](gone.md)."))

    def rename_and_lengthen():
        repo.git("mv", PATH, path_of("limits"))
        repo.write(path_of("limits"), note(f"{paragraphs}The end.", "tags: [a]"))

    on_main(repo, rename_and_lengthen)
    assert f"::warning file={PATH},line=48,endLine=48," in workflow.pull_request().out
    assert f"/blob/{repo.git('rev-parse', 'HEAD')}/{PATH}?plain=1#L48)" in github.comments[0]["body"]


NOTHING = Summary(*[[]] * 11, personal=0, checked=0, touches_learnings=False)


def head_lines(repo, in_head, in_merge, touched):
    """The files are given by their paths, with one letter for each line."""
    commits = []
    for files in (in_head, in_merge):
        for path, letters in files.items():
            repo.write(path, "".join(f"{letter}\n" for letter in letters))
        commits.append(repo.commit())
    head, merge = commits
    return HeadLines(Git(str(repo.root)), Comparison(head, merge, [head]), set(touched))


def test_each_line_of_the_merge_has_its_place_in_the_head(repo):
    places = {
        "XYabcde": [1, 1, 1, 2, 3, 4, 5],
        "abXYcde": [1, 2, 2, 2, 3, 4, 5],
        "abcdeX": [1, 2, 3, 4, 5, 5],
        "ade": [1, 4, 5],
        "aXcde": [1, 2, 3, 4, 5],
        "aXYZde": [1, 2, 2, 2, 4, 5],
        "bcXYe": [2, 3, 4, 4, 5],
    }
    # Each file is named after what it holds in the merge.
    lines = head_lines(repo, dict.fromkeys(places, "abcde"), {text: text for text in places}, places)
    found = {}
    for text in places:
        notices = [Notice(text, line, "") for line in range(1, len(text) + 1)]
        found[text] = [notice.line for notice in lines.renumber(NOTHING._replace(notices=notices)).notices]
    assert found == places


def test_every_line_of_a_report_is_renumbered_by_its_own_file(repo):
    def report(note, code):
        loss = Loss("gone.py", note, LossKind.FILE, rules=(("code", code), ("untouched", 5)))
        said = Promotion(PromotionState.SAID, "", files=("code", "note"), line=code)
        entry = Entry("note", "", losses=(loss,), promotion=said)
        finding = Finding("note", note, 1, note + 1, 1, "", "", "error", "")
        return NOTHING._replace(
            added=[entry, Entry("note", "", promotion=Promotion(PromotionState.WITHHELD, ""))],
            changed=[entry],
            stale=[entry],
            findings=[finding, finding._replace(line=5, end_line=5, commit="earlier")],
            notices=[Notice("note", note, ""), Notice("note", None, ""), Notice("new", 2, "")],
            reminders=[Reminder("note", "code", code, "", "", "")],
            related=[Entry("note", "", file="code", line=code), Entry("note", "", file="code")],
        )

    in_head = dict.fromkeys(["note", "code", "untouched"], "abcde")
    in_merge = {"note": "Xabcde", "code": "XYabcde", "untouched": "Xabcde", "new": "12"}
    lines = head_lines(repo, in_head, in_merge, ["note", "code", "new"])
    assert lines.renumber(report(note=5, code=5)) == report(note=4, code=3)
