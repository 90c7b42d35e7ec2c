import json
import tomllib

import pytest
import yaml

from learning_hooks.setup.hook_manager import GitHook
from learning_hooks.setup.lefthook import Lefthook
from learning_hooks.setup.wiring import Offer
from tests.repository import posix_only
from tests.setup.plain_folder import PlainFolder, texts

CHECK = "learning-lint check --staged"


def test_a_teams_command_of_the_same_name_is_kept(repo):
    repo.write("lefthook.toml", '[pre-commit.commands.learning-lint]\nrun = "npm run lint"\n')
    repo.lint("init", "--yes")
    commands = tomllib.loads(repo.read("lefthook.toml"))["pre-commit"]["commands"]
    assert commands["learning-lint"] == {"run": "npm run lint"}
    assert commands["learning-lint-2"] == {"run": CHECK}


def test_a_name_in_the_local_file_is_taken_too_and_a_reminder_is_not_doubled(repo):
    repo.write("lefthook.yml", "pre-commit:\n  jobs:\n    - run: learning-lint remind --staged\n")
    repo.write("lefthook-local.yml", "pre-commit:\n  jobs:\n    - {name: learning-lint, run: mine}\n")
    repo.lint("init", "--yes")
    jobs = yaml.safe_load(repo.read("lefthook.yml"))["pre-commit"]["jobs"]
    assert jobs[1:] == [{"name": "learning-lint-2", "run": CHECK}]


REMIND = "learning-lint remind --staged"
OURS = {"run": CHECK}
WORKS = (True, "through lefthook", None)
SKIPPED = (False, "lefthook is told to `skip` it", None)
LEFT_OUT = (False, "lefthook's `glob`, `exclude` or `root` leaves out thoughts/shared/learnings", None)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


def lefthook(folder, files):
    return Lefthook(GitHook(folder.open(files)))


def settings(section):
    return json.dumps({"pre-commit": section})


@pytest.mark.parametrize(
    ("section", "state"),
    [
        ({"commands": {"a": OURS}}, WORKS),
        ({"commands": {"a": {"run": "make"}}}, None),
        ({"jobs": [{"group": {"jobs": [OURS]}}]}, WORKS),
        ({"jobs": [OURS | {"skip": True}]}, SKIPPED),
        ({"jobs": [OURS | {"skip": ["merge"]}]}, WORKS),
        ({"jobs": [OURS], "skip": True}, SKIPPED),
        ({"jobs": [{"skip": True, "group": {"jobs": [OURS]}}]}, SKIPPED),
        ({"jobs": [OURS | {"skip": True}, OURS]}, WORKS),
        ({"commands": {"a": OURS, "b": {"run": "make", "skip": True}}}, WORKS),
        ({"jobs": [OURS | {"glob": "*.{md,txt}"}]}, WORKS),
        ({"jobs": [OURS | {"glob": ["*.py", "*.js"]}]}, LEFT_OUT),
        ({"jobs": [OURS | {"exclude": ["thoughts/*"]}]}, LEFT_OUT),
        ({"jobs": [OURS | {"exclude": ["src/*"]}]}, WORKS),
        ({"jobs": [OURS | {"root": "./thoughts/"}]}, WORKS),
        ({"jobs": [OURS | {"root": "src/"}]}, LEFT_OUT),
        (
            {"jobs": [{"run": f"{CHECK} || true"}]},
            (False, "lefthook ends before learning-lint runs, or carries on when it fails", None),
        ),
    ],
)
def test_a_job_counts_only_if_it_would_stop_a_bad_learning(folder, section, state):
    assert lefthook(folder, {"lefthook.json": settings(section)}).state() == state


def test_the_local_file_can_skip_the_teams_job(folder):
    files = {
        "lefthook.yml": settings({"commands": {"a": OURS}}),
        "lefthook-local.yml": settings({"commands": {"a": {"skip": True}}}),
    }
    assert lefthook(folder, files).state() == SKIPPED


def test_the_environment_can_switch_lefthook_off(folder, monkeypatch):
    monkeypatch.setenv("LEFTHOOK", "0")
    assert lefthook(folder, {"lefthook.yml": settings({"jobs": [OURS]})}).state().fix == "unset LEFTHOOK"


@posix_only
@pytest.mark.parametrize("program", ["tools/lefthook", "node_modules/.bin/lefthook", "named", "bin/lefthook"])
def test_its_git_hook_is_of_no_use_until_it_finds_the_program(repo, opened, monkeypatch, program):
    monkeypatch.setattr("shutil.which", lambda name: name == "learning-lint" or repo.exists(f"bin/{name}"))
    monkeypatch.setenv("LEFTHOOK_BIN", "named")
    repo.write("lefthook.yml", settings({"jobs": [OURS]}))
    (repo.root / repo.write(".git/hooks/pre-commit", "elif tools/lefthook -h >/dev/null\n")).chmod(0o755)
    manager = Lefthook(GitHook(opened()))
    assert manager.state() == (
        False,
        "lefthook is not installed, and its git hook then lets every commit pass",
        None,
    )
    (repo.root / repo.write(program, "")).chmod(0o755)
    assert manager.state() == WORKS


@pytest.mark.parametrize(
    ("programs", "files", "command"),
    [
        ([], {}, "lefthook install"),
        ([], {"package.json": "{}"}, "npx lefthook install"),
        (["lefthook"], {"package.json": "{}"}, "lefthook install"),
    ],
)
def test_npx_runs_a_lefthook_that_is_not_on_path(folder, programs, files, command):
    folder.install(*programs)
    assert lefthook(folder, files).install_command() == command


def test_a_new_file_gets_the_check_and_the_reminders_once(folder):
    offer = lefthook(folder, {}).offer(None)
    commands = {"learning-lint": OURS, "learning-remind": {"run": REMIND}}
    assert yaml.safe_load(texts(offer.changes)["lefthook.yml"]) == {"pre-commit": {"commands": commands}}
    assert offer.remark == "Everyone who commits here needs `learning-lint` on PATH."
    assert lefthook(folder, texts(offer.changes)).offer(None) == Offer()


@pytest.mark.parametrize("path", [".lefthook.yaml", ".config/lefthook.json"])
def test_the_teams_file_is_found_under_its_other_names(folder, path):
    assert list(texts(lefthook(folder, {path: "{}"}).offer(None).changes)) == [path]
