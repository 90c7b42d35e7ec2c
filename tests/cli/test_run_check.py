import pytest

from tests.notes import PATH, note

UNDER_PRE_COMMIT = {"PRE_COMMIT": "1"}


@pytest.mark.parametrize("paths", [[PATH], [PATH, "CLAUDE.md"], ["CLAUDE.md"]])
def test_under_pre_commit_a_clean_check_prints_nothing(repo, paths):
    repo.write(PATH, note())
    repo.write("CLAUDE.md", "# Shop\n")
    assert repo.lint(*paths, env=UNDER_PRE_COMMIT) == (0, "", "")


@pytest.mark.parametrize(
    ("path", "text", "flags", "said"),
    [
        (PATH, note("[a](gone.md)"), [], "warning[broken-link]"),
        (PATH, note(topic="a: b"), ["--fix"], "Fixed 1."),
        (PATH, note(), ["--format", "json"], '"checked": 1'),
        ("thoughts/shared/learning/a.md", note(), [], "Not checked"),
    ],
    ids=["warning", "fix", "json", "gap"],
)
def test_anything_else_is_still_printed(repo, path, text, flags, said):
    assert said in repo.lint(*flags, repo.write(path, text), env=UNDER_PRE_COMMIT).out
