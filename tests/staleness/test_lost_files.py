import pytest

from tests.notes import PATH, SHARED, note
from tests.staleness.losses import STORY, after, commit_files, said_over_history

FILE = "lib/sync/ledger.py"
DELETED = [f"{FILE} was deleted"]


def after_deleting(repo, text, others=None):
    return after(repo, text, {FILE: None}, {FILE: "ledger"} | (others or {}))


@pytest.mark.parametrize(
    "mention",
    [
        f"## Files changed\n\n- `{FILE}`",
        f"## Problem\n\n### On Monday\n\n`{FILE}` stalls.",
        f"Sort the rows. The loop was in `{FILE}`.",
        f"- Added a test to `{FILE}`",
        f"## Solution\n\n```\ngit add {FILE}\n```",
        "Each folder has a `ledger.py`.",
    ],
)
@pytest.mark.parametrize(("story", "said"), [("", DELETED), (STORY, [])])
def test_a_mention_in_passing_counts_only_in_a_short_learning(repo, mention, story, said):
    assert after_deleting(repo, note(story + mention)) == said


@pytest.mark.parametrize(
    "mention",
    [
        f"## Problem\n\n`{FILE}` stalls.\n\n## Solution\n\nIt was slow. `{FILE}` sorts the rows.",
        f"## Prevention\n\n```\npython {FILE} --check\n```",
        f"| File | Holds |\n|---|---|\n| `a.py` | was empty |\n| `{FILE}` | rows |",
    ],
)
def test_what_a_long_learning_relies_on(repo, mention):
    assert after_deleting(repo, note(STORY + mention)) == DELETED


@pytest.mark.parametrize("front", ["applies_to: ledger.py", "rule: Keep `ledger.py` as it was."])
def test_a_long_learning_relies_on_its_rule_and_its_scope(repo, front):
    assert after_deleting(repo, note(STORY, front)) == DELETED


def test_a_path_that_a_package_still_has_may_mean_that_one(repo):
    assert after_deleting(repo, note(f"{STORY}See `{FILE}`."), {f"apps/web/{FILE}": "web"}) == []


def test_a_path_that_moved_into_a_package_has_moved(repo):
    said = after(repo, note(f"{STORY}See `{FILE}`."), {FILE: None, f"web/{FILE}": "ledger"}, {FILE: "ledger"})
    assert said == [f"{FILE} moved to web/{FILE}"]


@pytest.mark.parametrize(
    "text", [note(f"Run `git checkout v1.2 -- {FILE}`."), note(front=f"watch_for: {FILE}")]
)
def test_a_path_of_an_old_commit_or_an_unwanted_one_is_not_relied_on(repo, text):
    assert after_deleting(repo, text) == []


@pytest.mark.parametrize(
    ("source", "said"),
    [("open('var/state.json', 'w')", []), ("# var/state.json", ["var/state.json was deleted"])],
)
def test_a_file_that_the_code_still_writes_is_not_gone(repo, source, said):
    files = {"var/state.json": "{}", "src/save.py": source}
    assert after(repo, note("See `var/state.json`."), {"var": None}, files) == said


def test_a_clone_that_lacks_one_large_blob_still_sees_moves(repo):
    after(repo, note(f"See `{FILE}`."), {}, {FILE: "ledger", "video.bin": "old\n" * 99})
    blob = repo.git("rev-parse", "HEAD:video.bin")
    commit_files(repo, {FILE: None, "ledger.py": "ledger", "video.bin": None, "clip.bin": "new\n" * 99})
    stored = repo.root / ".git/objects" / blob[:2] / blob[2:]
    stored.chmod(0o600)
    stored.unlink()
    assert said_over_history(repo) == [f"{FILE} moved to ledger.py"]


def test_a_citation_that_still_leads_to_a_file_is_no_loss(repo):
    files = {
        "db/a.py": "a",
        "db/b.py": "b",
        "old/db/c.py": "c",
        "db/d.py": "d",
        "build/x": "x",
        "Dockerfile": "y",
    }
    text = note("See `build/`, `Dockerfile`, `db/a.py`, `b.py`, `db/c.py` and `db/d.py`.")
    commit_files(repo, files | {PATH: text})
    commit_files(repo, {"db": None, "old": None, "build": None, "Dockerfile": None})
    for untracked in ("db/b.py", "db/c.py", f"{SHARED}/db/a.py"):
        repo.write(untracked, "back")
    assert said_over_history(repo) == ["Dockerfile was deleted", "db/d.py was deleted"]


def test_a_bare_name_in_a_long_learning_means_a_file_of_the_top_folder(repo):
    text = note(f"{STORY}See `ledger.py`.\n\nSee `setup.py`.")
    said = after(repo, text, {FILE: None, "setup.py": None}, {FILE: "ledger", "setup.py": "setup"})
    assert said == ["setup.py was deleted"]
