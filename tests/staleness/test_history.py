import pytest

from learning_hooks.repo.git_changes import changes_between
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.staleness.history import ChangeLosses, CodeHistory
from tests.notes import PATH, note, path_of
from tests.repository import posix_only
from tests.staleness.losses import (
    BODY,
    GONE,
    JOBS,
    after,
    by_last_commit,
    commit_files,
    over_history,
    said_over_history,
)


def test_a_removed_identifier_comes_with_its_evidence(repo):
    assert after(repo, note(BODY), {"src/jobs.ts": "// listActiveJobsV2\n", "README.md": JOBS}) == [GONE]
    [loss] = over_history(repo)
    assert (loss.line, loss.commit) == (8, repo.git("rev-parse", "HEAD"))


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (note(BODY), {"src/queue.ts": JOBS}),
        (note("Call `neverDefined()` and listActiveJobs in `src/never.ts`."), {}),
        (note(BODY, "watch_for: listActiveJobs("), {}),
        (note(BODY), {PATH: note(BODY + " We removed `listActiveJobs`.")}),
        (note(BODY), {PATH: note(BODY, "confirmed: [{date: 2026-04-01, author: bo}]")}),
        (note(BODY), {PATH: note(BODY.replace("sweep.", "sweep.\nThat function is gone."))}),
        (note("```\nlet listActiveJobs = queue.listActiveJobs()\n```"), {}),
        (note("Sweep often."), {PATH: note(BODY)}),
        (note("<!-- learning-lint: ignore[stale] history -->\n" + BODY), {}),
        (note(BODY + "\n\n<!-- learning-lint: ignore[stale] history -->"), {}),
    ],
)
def test_what_is_not_stale(repo, text, changes):
    assert after(repo, text, {"src/jobs.ts": ""} | changes) == []
    assert repo.rules() == []


def test_a_suppression_covers_its_own_passage(repo):
    body = f"Use `stopJob`. <!-- learning-lint: ignore[stale] history -->\n\n{BODY}"
    assert after(repo, note(body), {"src/jobs.ts": ""}) == [GONE]


@pytest.mark.parametrize(
    "edited", [BODY.replace("slow", "quick"), BODY.replace(" once", "\n*once*"), BODY.replace("\n", "\r\n")]
)
def test_other_edits_and_earlier_confirmations_close_nothing(repo, edited):
    front = "confirmed: [{date: 2099-01-01, author: bo}]"
    assert after(repo, note(BODY, front), {"src/jobs.ts": "", PATH: note(edited, front)}) == [GONE]


def test_a_renamed_learning_keeps_its_age(repo):
    after(repo, note(BODY), {"src/jobs.ts": ""})
    repo.git("mv", PATH, path_of("other"))
    repo.commit()
    assert said_over_history(repo) == [GONE]


@pytest.mark.parametrize(("day", "said"), [("2026-03-19", [GONE]), ("2999-01-01", [])])
def test_dates_decide_for_a_learning_that_git_ignores(repo, day, said):
    repo.write(".gitignore", "thoughts\n")
    repo.write(PATH, note(BODY, f"date: {day}"))
    for content in (JOBS, ""):
        repo.write("src/jobs.ts", content)
        repo.commit()
    assert said_over_history(repo) == said


@posix_only
def test_a_linked_folder_is_dated_by_its_own_repository(repo, tmp_path, monkeypatch):
    def commit(where, path, text, day):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2026-05-0{day}T12:00:00Z")
        where.write(path, text)
        where.commit()
        return said_over_history(repo)

    notes, inner = type(repo).create(tmp_path / "notes"), PATH.removeprefix("thoughts/")
    (repo.root / "thoughts").symlink_to(notes.root)
    commit(repo, "src/jobs.ts", JOBS, 1)
    commit(notes, inner, note(BODY), 2)
    assert commit(repo, "src/jobs.ts", "", 3) == commit(notes, inner, note(f"{BODY} Very."), 4) == [GONE]
    assert commit(notes, inner, note("We removed `listActiveJobs`."), 5) == []


@pytest.mark.parametrize(
    ("cited", "changes", "said"),
    [
        ("lib/a/run.py", {"lib": None}, ["lib/a/run.py was deleted"]),
        ("a/run.py", {"lib": None, "app/go.py": "run"}, ["lib/a/run.py moved to app/go.py"]),
        ("lib/a/", {"lib": None, "app/b/run.py": "run"}, ["lib/a moved to app/b"]),
        ("lib/a", {"lib": None, "main.go": 'import "lib/a"'}, ["lib/a was deleted"]),
        ("lib/a/my data.csv", {"lib": None}, ["lib/a/my data.csv was deleted"]),
        ("run.py", {"lib": None, "app/run.py": "run"}, []),
        ("lib/a/run.py", {"lib": None, ".gitignore": "lib/\n"}, []),
    ],
)
def test_files_and_folders(repo, cited, changes, said):
    files = {"lib/a/run.py": "run"} | ({cited: "1,2"} if " " in cited else {})
    assert after(repo, note(f"See `{cited}`."), changes, files) == said


def test_a_promoted_rule_that_relies_on_it_is_named(repo):
    repo.write(PATH, note(BODY, "rule: Always call `listActiveJobs()` once per sweep."))
    assert repo.lint("promote", PATH, "--yes").code == 0
    after(repo, repo.read(PATH), {"src/jobs.ts": ""})
    [(file, line)] = by_last_commit(repo)[0].rules
    assert "listActiveJobs" in repo.read(file).split("\n")[line - 1]


@pytest.mark.parametrize("option", ["--depth=1", "--filter=blob:none"])
def test_a_clone_without_enough_history_says_so(repo, tmp_path, option):
    after(repo, note(BODY), {"src/jobs.ts": ""})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", option, repo.root.as_uri(), str(tmp_path / "clone"))
    clone = Repository(str(tmp_path / "clone"))
    history = CodeHistory(clone)
    assert history.stale(Collection(clone).records()) == {}
    assert "history" in history.gap
    assert CodeHistory(Repository(str(repo.root))).gap is None


@pytest.mark.parametrize(
    ("new", "kept", "said"),
    [
        ("conf/base.yml", 19, "moved to conf/base.yml"),
        ("conf/base.yml", 12, "was deleted"),
        ("conf/linux.yml", 12, "moved to conf/linux.yml"),
    ],
)
def test_part_of_a_file_under_another_name_is_no_move(repo, new, kept, said):
    lines = [f"setting_{number:02}: a value of some length\n" for number in range(20)]
    changes = {"etc/linux.yml": None, new: "".join(lines[:kept])}
    found = after(repo, note("See `etc/linux.yml`."), changes, {"etc/linux.yml": "".join(lines)})
    assert found == [f"etc/linux.yml {said}"]


def test_a_learning_that_is_renamed_and_much_extended_keeps_its_age(repo):
    after(repo, note(BODY), {"src/jobs.ts": ""})
    repo.git("mv", PATH, path_of("sweeps"))
    repo.write(
        path_of("sweeps"),
        note(f"{BODY}\n\nThe queue is drained each night,\nby a job that another team owns."),
    )
    repo.commit()
    assert "R06" in repo.git("show", "--name-status")
    assert said_over_history(repo) == [GONE]


def last_change(repo):
    disk = Repository(str(repo.root))
    repository = disk.with_tree(GitTree(disk.git, "HEAD"))
    return ChangeLosses(repository, "HEAD", changes_between(disk.git, "HEAD~", "HEAD"))


def test_a_change_is_held_against_each_instruction_file_that_is_neither_excluded_nor_a_learning(repo):
    text = "# Shop\n\nIt was in `docs/db.md`.\n"
    files = {
        ".learning-lint.yaml": "exclude: [api/**]\n",
        "docs/db.md": "Tables.",
        "docs/größe.md": "Sizes.",
        "AGENTS.md": b"\xff" + text.encode(),
        "CLAUDE.md": "Read [it](docs/gr%C3%B6%C3%9Fe.md).\n",
        "GEMINI.md": "Nothing here.\n",
        "README.md": text,
        "api/AGENTS.md": text,
        "thoughts/shared/learnings/CLAUDE.md": text,
        "web/AGENTS.md": text + "\nThe sweep runs nightly, and nobody sees it until the morning.\n" * 40,
    }
    commit_files(repo, files)
    commit_files(repo, {"docs": None})
    found = last_change(repo).find_in_instructions()
    assert {path: [(loss.name, loss.line) for loss in losses] for path, losses in found.items()} == {
        "CLAUDE.md": [("docs/größe.md", 1)],
        "web/AGENTS.md": [("docs/db.md", 3)],
    }


def test_the_dropped_scripts_are_those_that_any_file_lost(repo):
    files = {"Makefile": "seed:\nload:\n", "package.json": "{", "justfile": "warm:\n", "a.txt": "note:\n"}
    commit_files(repo, files)
    changes = {
        "Makefile": "load:\nnew:\n",
        "package.json": "[",
        "justfile": None,
        "b.mk": "seed:\n",
        "a.txt": "",
    }
    commit_files(repo, changes)
    assert last_change(repo).list_dropped_scripts() == {"seed", "warm"}


@pytest.mark.parametrize("others", [0, 40])
def test_history_reaches_back_to_a_learnings_first_commit_whatever_its_date_says(repo, monkeypatch, others):
    files = {path_of(f"n{number}"): note(front="date: 2026-09-01") for number in range(others)}
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-05-01T12:00:00Z")
    commit_files(repo, files | {PATH: note("Run `db/a.py`.", "date: 2026-09-01"), "db/a.py": "a"})
    commit_files(repo, {"db": None})
    assert said_over_history(repo) == ["db/a.py was deleted"]


def test_learnings_without_a_date_or_that_cannot_be_read_do_not_stop_the_search(repo):
    undated = "thoughts/shared/learnings/undated.md"
    commit_files(repo, {PATH: b"Run `db/a.py`.\xff", undated: "Run `db/a.py`.\n", "db/a.py": "a"})
    commit_files(repo, {"db": None})
    draft = repo.write("thoughts/shared/learnings/draft.md", "Run `db/a.py`.\n")
    repository = Repository(str(repo.root))
    collection, history = Collection(repository), CodeHistory(repository)
    assert history.losses(collection.record(draft)) == []
    assert list(history.stale(collection.records([PATH, undated]))) == [undated]
    assert CodeHistory(repository).losses(collection.record(PATH)) == []
    assert history.stale(collection.records([draft])) == {}
    assert history.is_late is False
    assert history.gap is None
