import json
import re
import tomllib

import pytest
import yaml

from learning_hooks.core.errors import Refused
from learning_hooks.core.locations import HOOK_PATTERN
from learning_hooks.setup.hook_manager import GitHook
from learning_hooks.setup.origin import Origin
from learning_hooks.setup.pre_commit import PreCommit, Prek
from learning_hooks.setup.wiring import Offer
from tests.repository import posix_only
from tests.setup.plain_folder import PlainFolder, texts

FILE = ".pre-commit-config.yaml"
ORIGIN = Origin("https://example.com/acme/learning-lint", "v1")
PUBLISHED = {"id": "learning-lint"}
LOCAL = {"id": "ours", "entry": "learning-lint check"}
WORKS = (True, "through pre-commit", None)
LEAVES_OUT = f"`files`, `exclude` or `types` in {FILE} leaves out thoughts/shared/learnings"
LEFT_OUT, TOO_NARROW = (False, LEAVES_OUT, None), (False, LEAVES_OUT, "learning-lint init")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


def configured(folder, *hooks, **top):
    text = json.dumps(top | {"repos": [{"repo": "r", "hooks": hooks}]})
    return PreCommit(GitHook(folder.open({FILE: text})))


def written(offer):
    return yaml.safe_load(texts(offer.changes)[FILE])


@pytest.mark.parametrize(
    ("hooks", "state"),
    [
        ([{"id": "black"}], None),
        ([{"id": "learning-remind"}], None),
        ([PUBLISHED | {"entry": "make lint"}], None),
        ([{"id": "learning-lint-fix"}], WORKS),
        ([LOCAL], WORKS),
        ([LOCAL | {"stages": ["commit"]}], WORKS),
        ([LOCAL | {"stages": ["pre-push", "pre-commit"]}], WORKS),
        ([LOCAL | {"stages": ["manual"]}], None),
        ([{"id": "learning-secrets"}], (True, "through pre-commit (only learning-secrets)", None)),
        ([{"id": "learning-secrets"}, {"id": "learning-filename"}, {"id": "learning-frontmatter"}], WORKS),
        ([PUBLISHED | {"types": ["file", "text", "markdown", "non-executable"]}], WORKS),
        ([PUBLISHED | {"types": ["text", "python"]}], LEFT_OUT),
        ([PUBLISHED | {"types_or": ["python", "yaml"]}], LEFT_OUT),
        ([PUBLISHED | {"exclude_types": ["markdown"]}], LEFT_OUT),
        ([PUBLISHED | {"exclude_types": ["python"]}], WORKS),
        ([PUBLISHED | {"files": "^src/"}], TOO_NARROW),
        ([PUBLISHED | {"files": "^src/"}, LOCAL], WORKS),
        ([PUBLISHED | {"files": "(?x)\n^src/\n"}], LEFT_OUT),
        ([PUBLISHED | {"files": {"glob": "{docs,thoughts}/**/*.md"}}], WORKS),
        ([PUBLISHED | {"files": {"glob": ["thoughts/*.md"]}}], LEFT_OUT),
        ([LOCAL | {"exclude": ".", "always_run": True, "pass_filenames": False}], WORKS),
        ([LOCAL | {"exclude": ".", "always_run": True}], LEFT_OUT),
        ([LOCAL | {"exclude": ".", "pass_filenames": False}], LEFT_OUT),
    ],
)
def test_a_hook_counts_only_if_it_is_given_every_learning_at_commit_time(folder, hooks, state):
    assert configured(folder, *hooks).state() == state


def test_a_local_hooks_own_stages_overrule_the_files(folder):
    assert (
        configured(folder, LOCAL | {"stages": ["pre-commit"]}, default_stages=["pre-push"]).state() == WORKS
    )


def test_only_the_published_hook_is_limited_to_the_usual_folders(folder):
    folder.write(".learning-lint.yaml", "folders: {notes: plain}")
    assert configured(folder, LOCAL).state() == WORKS
    assert configured(folder, PUBLISHED).state().detail.endswith(" leaves out notes")


@pytest.mark.parametrize(
    ("skipped", "state"),
    [("black,ours,learning-lint", (False, "SKIP names it", "unset SKIP")), ("ours", WORKS)],
)
def test_skip_must_name_all_of_our_hooks_to_switch_the_check_off(folder, monkeypatch, skipped, state):
    monkeypatch.setenv("SKIP", skipped)
    assert configured(folder, PUBLISHED, LOCAL).state() == state


def test_only_a_local_hook_needs_the_command_on_path(folder):
    folder.uninstall("learning-lint")
    assert configured(folder, LOCAL, PUBLISHED).state() == WORKS
    assert configured(folder, LOCAL).state()[:2] == (False, "`learning-lint` is not on PATH")


def test_a_pattern_that_cannot_be_read_is_named(folder):
    with pytest.raises(Refused, match=f"{FILE} has a pattern that cannot be read: missing"):
        configured(folder, PUBLISHED | {"files": "(a"}).state()


@pytest.mark.parametrize(
    ("types", "option", "after"),
    [
        (["pre-push"], " --hook-type pre-commit", ["pre-push", "pre-commit"]),
        (["pre-commit"], "", ["pre-commit"]),
    ],
)
def test_the_git_hook_is_installed_for_commits_whatever_the_teams_default(folder, types, option, after):
    folder.install("pre-commit")
    manager = configured(folder, default_install_hook_types=types)
    assert manager.install_command() == f"pre-commit install{option}"
    assert written(manager.offer(ORIGIN))["default_install_hook_types"] == after


def test_with_a_url_the_published_hooks_are_pinned(folder):
    offer = PreCommit(GitHook(folder.open())).offer(ORIGIN)
    assert written(offer) == {
        "repos": [{"repo": ORIGIN.url, "rev": "v1", "hooks": [PUBLISHED, {"id": "learning-remind"}]}]
    }
    assert offer.remark == ""


def test_a_clone_on_this_machine_is_not_for_sharing(folder, tmp_path):
    offer = PreCommit(GitHook(folder.open())).offer(Origin(str(tmp_path), "v1"))
    assert offer.remark == "Its `repo` is a folder of this machine. Before you share it, put a URL there."


def test_with_no_url_the_hooks_run_the_command_on_path(folder):
    offer = PreCommit(GitHook(folder.open())).offer(None)
    both = {"language": "system", "verbose": True, "stages": ["pre-commit"]}
    check = {
        "id": "learning-lint",
        "name": "learning-lint",
        "entry": "learning-lint check",
        "require_serial": True,
        "files": HOOK_PATTERN,
    }
    remind = {
        "id": "learning-remind",
        "name": "learning-remind",
        "entry": "learning-lint remind --staged",
        "pass_filenames": False,
    }
    assert written(offer) == {"repos": [{"repo": "local", "hooks": [check | both, remind | both]}]}
    assert offer.remark == "Everyone who commits here needs `learning-lint` on PATH."
    assert re.search(r"\n( +)# Learnings folders.*\n\1files: ", texts(offer.changes)[FILE])


@pytest.mark.parametrize(
    ("folders", "pattern"),
    [("{my-notes/c++: plain, .ai: plain}", r"^src/|^\.ai/|^my-notes/c\+\+/"), ("{.: plain}", "^src/|^")],
)
def test_our_pattern_is_widened_by_the_folders_that_it_misses(folder, folders, pattern):
    folder.write(".learning-lint.yaml", f"folders: {folders}")
    theirs = {"id": "black", "files": "^src/"}
    offer = configured(folder, theirs, PUBLISHED | {"files": "^src/"}).offer(None)
    assert written(offer)["repos"] == [{"repo": "r", "hooks": [theirs, PUBLISHED | {"files": pattern}]}]


def test_a_hook_that_covers_everything_is_left_as_it_is(folder):
    assert configured(folder, PUBLISHED).offer(ORIGIN) == Offer([])


@pytest.mark.parametrize(
    ("path", "table"),
    [
        ("pyproject.toml", "tool.prek"),
        ("Cargo.toml", "package.metadata.prek"),
        ("Cargo.toml", "workspace.metadata.prek"),
    ],
)
def test_preks_settings_may_be_a_table_of_the_projects_manifest(folder, path, table):
    manager = Prek(GitHook(folder.open({path: f"[{table}]\nfail_fast = true\n"})))
    assert manager.is_configured()
    files = texts(manager.offer(ORIGIN).changes)
    settings = tomllib.loads(files[path])
    for key in table.split("."):
        settings = settings[key]
    assert list(settings) == ["fail_fast", "repos"]
    assert Prek(GitHook(folder.open(files))).state() == (True, "through prek", None)


@pytest.mark.parametrize(
    ("files", "is_used"),
    [
        ({FILE: ""}, False),
        ({".pre-commit-config.yml": ""}, True),
        ({"pyproject.toml": "# [tool.prek]\n"}, False),
        ({FILE: "", "pyproject.toml": "[tool.prek]\n"}, False),
    ],
)
def test_only_a_file_that_pre_commit_would_not_read_shows_that_prek_is_used(folder, files, is_used):
    assert Prek(GitHook(folder.open(files))).is_configured() is is_used


@posix_only
@pytest.mark.parametrize(
    ("named", "changed"), [("tools/hooks.yaml", "tools/hooks.yaml"), (FILE, "prek.toml")]
)
def test_prek_reads_the_file_that_it_was_installed_with(repo, opened, named, changed):
    repo.write("prek.toml", "")
    (repo.root / repo.write(".git/hooks/pre-commit", f'exec prek hook-impl --config="{named}"\n')).chmod(
        0o755
    )
    assert list(texts(Prek(GitHook(opened())).offer(ORIGIN).changes)) == [changed]
