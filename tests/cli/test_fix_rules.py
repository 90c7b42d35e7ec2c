import pytest

from tests.notes import PATH, note, path_of


@pytest.fixture
def renamed(repo, run):
    """The file that holds a promoted rule has a new name."""
    repo.write(PATH, note(front="rule: Cap retries at three."))
    run("promote", PATH, "--yes")
    (repo.root / "CLAUDE.md").rename(repo.root / "AGENTS.md")
    return repo


def test_a_diff_shows_the_new_record_beside_other_fixes_and_writes_nothing(renamed, run):
    renamed.write(path_of("broken"), note(front="topic: a: b"))
    before = renamed.files()
    result = run("check", "--diff")
    changed = [line for line in result.out.splitlines() if line.startswith("+") and ": " in line]
    assert changed == ['+topic: "a: b"', "+promoted_to: AGENTS.md"]
    assert result.err.startswith("Would fix 2. ")
    assert renamed.files() == before


def test_a_fix_is_told_and_what_it_cannot_mend_is_still_reported(renamed, run):
    lost = renamed.write(path_of("lost"), note("Warm the cache.", "promoted_to: GEMINI.md", "Caches"))
    lines = run("check", "--fix", "--format", "concise").out.splitlines()
    assert [line.partition(":")[0] for line in lines if "[missing-target]" in line] == [lost]
    assert f"Fix applied to {PATH}: update `promoted_to`." in lines
    assert lines[-1].startswith("Fixed 1. 1 warning in 2 learnings.")


def test_a_review_points_to_the_fix(renamed, run):
    [item] = run("review", "--format", "json").json["items"]
    assert (item["path"], item["kind"], item["other"]) == (PATH, "drifted", "AGENTS.md")
