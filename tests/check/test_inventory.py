"""Each file of a learnings folder ends as checked, as excluded or as not checked."""

import os
import random
import shutil
from collections import Counter

import pytest

from learning_hooks import api
from tests.check.test_selection import CONFIG, LEAK, gaps
from tests.notes import PATH, SHARED, note, path_of, token
from tests.repository import Repository, posix_only

FOLDERS = [SHARED, f"{SHARED}/ops", "thoughts/bob/learnings", "apps/web/thoughts/shared/learnings", "notes"]
# The search of the disk does not enter these, so only git can tell of their files.
UNSEARCHED_FOLDERS = [f"{SHARED}/node_modules", "cache/thoughts/shared/learnings"]
KINDS = ["learning", "attachment", "utf-16", "draft"] + ([] if os.name == "nt" else ["link"])
STATES = ["untracked", "tracked", "assumed unchanged", "deleted", "sparse"]
FAILURES = ["none", "damaged index", "other owner", "no git", "no repository"]


def plant_file(repo, folder, kind, number):
    """Write a file that holds a token of its own, so that a finding shows that it was read."""
    names = {"learning": "2026-03-19-ana-n{}.md", "draft": "2026-03-19-ana-n{}-draft.md"}
    path = f"{folder}/" + names.get(kind, "file-{}.log").format(number)
    text = note(f"The token is {token(number)}")
    if kind == "link":
        (repo.root / folder).mkdir(parents=True, exist_ok=True)
        (repo.root / path).symlink_to(repo.root / "elsewhere")
        return path
    return repo.write(path, text.encode("utf-16" if kind == "utf-16" else "utf-8"))


def put_in_state(repo, path, state):
    if state != "untracked":
        repo.git("add", path)
    if state == "assumed unchanged":
        repo.git("update-index", "--assume-unchanged", path)
    if state == "sparse":
        repo.git("update-index", "--skip-worktree", path)
    if state in ("deleted", "sparse"):
        (repo.root / path).unlink()


def break_git(repo, failure, monkeypatch):
    if failure == "damaged index":
        repo.write(".git/index", "damaged")
    elif failure == "other owner":
        monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    elif failure == "no git":
        monkeypatch.setenv("PATH", str(repo.root / "elsewhere"))
    elif failure == "no repository":
        shutil.move(repo.root / ".git", repo.root.parent / "former-git")


def expected_end(folder, kind, state, git_works):
    is_on_disk = state not in ("deleted", "sparse")
    if not git_works and (folder in UNSEARCHED_FOLDERS or not is_on_disk):
        return "unknown"
    if kind == "draft":
        return "excluded"
    if not is_on_disk or kind in ("link", "utf-16"):
        return "not_checked"
    return "checked" if kind == "learning" else "attachments"


@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize("seed", range(4))
def test_every_tracked_or_present_file_is_counted_exactly_once(repo, monkeypatch, seed, failure):
    choose = random.Random(f"{seed} {failure}").choice
    repo.write(CONFIG, "{folders: {notes: plain}, exclude: ['*-draft.md']}")
    repo.write("cache/CACHEDIR.TAG", "")
    repo.write("elsewhere/a.md", LEAK)
    ends = {}
    for number in range(25):
        folder, kind, state = choose(FOLDERS + UNSEARCHED_FOLDERS), choose(KINDS), choose(STATES)
        path = plant_file(repo, folder, kind, number)
        put_in_state(repo, path, state)
        ends[path] = expected_end(folder, kind, state, git_works=failure == "none")
    break_git(repo, failure, monkeypatch)

    report = api.check(repo.root)

    counts = Counter(ends.values())
    for end in ("checked", "attachments", "excluded", "not_checked"):
        assert getattr(report, end) == counts[end], end
    read = [finding.path for finding in report.findings if finding.rule == "credential"]
    assert sorted(read) == sorted(path for path, end in ends.items() if end in ("checked", "attachments"))
    named = [gap.path for gap in report.not_covered] + [finding.path for finding in report.findings]
    for path in (path for path, end in ends.items() if end == "not_checked"):
        assert any(f"{path}/".startswith(f"{name}/") for name in named), path
    assert (".git" in named) == (failure not in ("none", "no repository"))


@pytest.fixture
def sparse(repo):
    repo.write(path_of("mine", "ana"), note())
    repo.write(PATH, LEAK)
    repo.write("api/AGENTS.md", "# API")
    repo.branch()
    changed = repo.write(path_of("changed"), note(topic="a: b"))
    repo.commit()
    repo.git("sparse-checkout", "set", "thoughts/ana")
    return changed


def test_what_a_sparse_checkout_lacks_is_named(repo, sparse):
    assert gaps(repo) == [SHARED, "api/AGENTS.md"]
    assert "No problems in 1 learning (2 not checked)." in repo.lint().out


def test_so_is_a_changed_file_that_it_lacks(repo, sparse):
    assert gaps(repo, "--since", "main") == [sparse]


@pytest.mark.parametrize("named", ["thoughts", SHARED])
def test_so_is_a_named_folder_that_it_lacks(repo, sparse, named):
    assert gaps(repo, named) == [SHARED]


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_that_git_was_told_to_overlook_counts_as_a_change(repo, flag):
    repo.write(PATH, note())
    repo.branch()
    repo.git("update-index", flag, PATH)
    repo.write(PATH, LEAK)
    assert repo.rules("--since", "main") == ["credential"]


def test_a_deletion_is_a_change_and_no_gap(repo):
    repo.write(PATH, note())
    repo.branch()
    (repo.root / PATH).unlink()
    assert gaps(repo, "--since", "main") == []


@posix_only
def test_a_linked_subfolder_is_named_by_every_kind_of_run(repo):
    repo.write(PATH, note())
    repo.write("notes/2026-03-19-ana-x.md", LEAK)
    repo.branch()
    link = f"{SHARED}/team"
    (repo.root / link).symlink_to("../../../notes")
    assert gaps(repo) == [link]
    assert gaps(repo, "--since", "main") == [link]
    repo.git("add", "--all")
    assert gaps(repo, "--staged") == [link]
    repo.commit()
    assert f"Not checked: {link}" in repo.lint("summary", "--base", "main").out


@posix_only
def test_a_link_to_a_file_that_is_checked_anyway_is_no_gap(repo):
    repo.write(f"{SHARED}/AGENTS.md", "Notes live here.")
    (repo.root / SHARED / "CLAUDE.md").symlink_to("AGENTS.md")
    assert gaps(repo) == []


@posix_only
def test_the_name_of_a_link_is_still_scanned(repo):
    repo.write(PATH, note())
    (repo.root / SHARED / token()).symlink_to("/nowhere")
    assert repo.rules() == ["credential"]


@pytest.mark.parametrize("path", [f"{SHARED}/team", "docs/solutions", "docs"])
def test_a_submodule_of_learnings_is_named_when_it_changes_or_is_not_checked_out(repo, tmp_path, path):
    source = Repository.create(tmp_path / "notes")
    source.write("solutions/2026-03-19-ana-a.md", LEAK)
    source.commit()
    repo.write(CONFIG, "folders: {docs/solutions: plain}")
    repo.branch()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", str(source.root), path)
    repo.git("config", "diff.ignoreSubmodules", "all")
    assert repo.rules() == ["credential"]
    assert gaps(repo, "--staged") == [path]
    repo.commit()
    assert f"Not checked: {path}" in repo.lint("summary", "--base", "main").out
    repo.git("submodule", "deinit", path)
    assert any(gap.startswith(path) for gap in gaps(repo))


def test_another_repository_that_a_branch_has_not_added_is_named(repo):
    repo.branch()
    Repository.create(repo.root / "thoughts").write("shared/learnings/2026-03-19-ana-a.md", LEAK)
    assert gaps(repo, "--since", "main") == ["thoughts"]


def test_a_staged_run_names_a_file_whose_conflict_is_open(repo):
    repo.branch()
    repo.write(PATH, note("Retry twice."))
    repo.commit()
    repo.git("switch", "main")
    repo.write(PATH, note("Never retry."))
    repo.commit()
    repo.run("git", "merge", "change")
    assert gaps(repo, "--staged") == [PATH]


def test_an_ignored_attachment_counts_as_excluded_and_is_not_redacted(repo):
    repo.write(".gitignore", "*.log")
    log = repo.write(f"{SHARED}/deploy.log", token())
    assert repo.json("check", "--fix", "--unsafe-fixes")["excluded"] == 1
    assert repo.read(log) == token()


@pytest.mark.parametrize("command", [("check", "--staged"), ("check", "--since", "main"), ("remind",)])
def test_a_run_about_a_change_stops_when_git_fails(repo, command):
    repo.write(PATH, LEAK)
    repo.commit()
    repo.write(".git/index", "damaged")
    assert repo.lint(*command).code == 2


def test_the_report_counts_a_changed_file_that_is_excluded(repo):
    repo.write(CONFIG, "exclude: ['*-draft.md']")
    repo.branch()
    repo.write(path_of("draft"), LEAK)
    repo.commit()
    assert "Learnings: 1 excluded" in repo.lint("summary", "--base", "main").out


def test_recall_still_answers_when_git_fails_and_says_what_it_lacks(repo):
    repo.write(PATH, note("Cap the retries in `src/importer.py`."))
    result = repo.lint("recall", "retries", env={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"})
    assert PATH in result.out
    assert "dubious ownership" in result.err
