"""The base branch moves on, so GitHub's trial merge has other line numbers than the pull request's head."""

import pytest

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
