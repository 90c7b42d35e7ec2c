import json

import pytest

from learning_hooks.core.errors import Refused
from learning_hooks.setup.hook_manager import GitHook
from learning_hooks.setup.script_hooks import Husky, PlainHook, make_executable
from learning_hooks.setup.wiring import Offer
from tests.repository import posix_only
from tests.setup.plain_folder import PlainFolder, texts

CHECK = "learning-lint check --staged"
ONLY_HOOK = ("init", "--yes", "--skip=pointer", "--skip=workflow", "--skip=config")


def link(repo, path, target):
    (repo.root / path).parent.mkdir(exist_ok=True)
    (repo.root / path).symlink_to(target)


@posix_only
@pytest.mark.parametrize(
    ("hook", "root"),
    [(".husky/pre-commit", ".."), (".githooks/pre-commit", ".."), (".git/hooks/pre-commit", "../..")],
)
def test_a_linked_hook_stays_a_link(repo, hook, root):
    repo.write("scripts/hook.sh", "#!/bin/sh\nnpm test\n")
    link(repo, hook, f"{root}/scripts/hook.sh")
    printed = repo.lint(*ONLY_HOOK).out
    assert (repo.root / hook).is_symlink()
    assert CHECK in repo.read("scripts/hook.sh")
    assert "git add scripts/hook.sh" in printed


@posix_only
def test_a_script_that_other_hooks_share_is_left(repo):
    repo.write("scripts/hook.sh", "#!/bin/sh\n")
    link(repo, ".githooks/pre-commit", "../scripts/hook.sh")
    link(repo, ".githooks/pre-push", "../scripts/hook.sh")
    assert "the same script as .githooks/pre-push" in repo.lint(*ONLY_HOOK).out
    assert repo.read("scripts/hook.sh") == "#!/bin/sh\n"


@pytest.mark.parametrize(
    "text",
    [
        "#!/usr/bin/env fish\n",
        "#!/usr/bin/env node --require hook.sh\n",
        '#!/bin/sh\n"exec" "python3" "$0" "$@"\nprint()\n',
    ],
)
def test_a_script_in_another_language_is_left(repo, text):
    repo.write(".githooks/pre-commit", text)
    assert "is not a shell script" in repo.lint(*ONLY_HOOK).out
    assert repo.read(".githooks/pre-commit") == text


@pytest.mark.parametrize(
    ("above", "below", "newline"),
    [
        ("", "npm test", "\r\n"),
        ("#!/usr/bin/env -S bash -e\n# shellcheck disable=SC2086\n", "# BEGIN other tool\nx\n", "\n"),
        ('#!/bin/sh\n. "$(dirname "$0")/_/husky.sh"\n', "npm test\n", "\n"),
    ],
)
def test_our_lines_go_below_the_opening_and_nothing_else_changes(repo, above, below, newline):
    repo.write(".husky/pre-commit", f"{above}{below}{newline}")
    repo.lint(*ONLY_HOOK)
    ours = f"{CHECK} || exit 1{newline}learning-lint remind --staged{newline}"
    assert repo.read(".husky/pre-commit") == f"{above}{ours}{below}{newline}"


@pytest.mark.parametrize(
    ("manifest", "prepare", "command"),
    [
        ("apps/web/package.json", "cd ../.. && husky apps/web/.husky", "npx husky apps/web/.husky"),
        ("package.json", "husky install ./apps/web/.husky", "npx husky install apps/web/.husky"),
        ("apps/web/package.json", "cd ../.. && node install-hooks.js", "npx husky apps/web/.husky"),
    ],
)
def test_husky_in_a_subfolder(repo, manifest, prepare, command):
    repo.write(manifest, json.dumps({"scripts": {"prepare": prepare}}))
    repo.write("apps/web/.husky/pre-commit", "npm test\n")
    assert f"  {command}  #" in repo.lint(*ONLY_HOOK).out
    assert CHECK in repo.read("apps/web/.husky/pre-commit")


def test_the_husky_of_a_copied_project_is_not_the_teams(repo):
    repo.write("samples/app/package.json", json.dumps({"scripts": {"prepare": "husky"}}))
    repo.write("samples/app/.husky/pre-commit", "npm test\n")
    assert "husky" not in repo.lint(*ONLY_HOOK).out


def test_without_node_git_itself_is_told_to_run_the_husky_folder(repo):
    repo.write(".husky/pre-commit", "go vet ./...\n")
    printed = repo.lint(*ONLY_HOOK).out
    assert "npx" not in printed
    assert "git config core.hooksPath .husky" in printed


def test_a_new_hook_is_committed_executable_where_git_ignores_file_modes(repo):
    repo.git("config", "core.fileMode", "false")
    repo.git("config", "core.hooksPath", ".githooks")
    repo.lint(*ONLY_HOOK)
    assert repo.git("diff", "--cached", "--name-only") == ""
    repo.commit()
    assert repo.git("ls-tree", "HEAD", ".githooks/pre-commit").startswith("100755")


@posix_only
def test_the_script_of_an_installed_package_is_left(repo):
    link(repo, ".git/hooks/pre-commit", "../../" + repo.write("node_modules/hooks/run", "#!/bin/sh\n"))
    assert "another project's file" in repo.lint(*ONLY_HOOK).out
    assert repo.read("node_modules/hooks/run") == "#!/bin/sh\n"


OUR_LINES = f"{CHECK} || exit 1\nlearning-lint remind --staged\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


def test_a_new_husky_script_holds_only_our_lines(folder):
    offer = Husky(GitHook(folder.open())).offer(None)
    assert texts(offer.changes) == {".husky/pre-commit": OUR_LINES}
    assert offer.remark == "Everyone who commits here needs `learning-lint` on PATH."
    assert offer.executable


def test_a_hook_in_gits_own_folder_is_said_not_to_be_shared(repo, opened):
    manager = PlainHook(GitHook(opened()))
    offer = manager.offer(None)
    assert not manager.is_configured()
    assert texts(offer.changes) == {".git/hooks/pre-commit": f"#!/bin/sh\n{OUR_LINES}"}
    assert offer.remark.startswith("Git does not share this hook.")


def test_only_husky_stops_at_a_check_that_is_not_the_last_line(folder):
    text = f"{CHECK}\nnpm test\n"
    hook = GitHook(folder.open({".husky/pre-commit": text, ".githooks/pre-commit": text}))
    assert Husky(hook).state() == (True, "through .husky/pre-commit", None)
    assert Husky(hook).offer(None) == Offer()
    offer = PlainHook(hook).offer(None)
    assert texts(offer.changes) == {".githooks/pre-commit": OUR_LINES + text}
    assert not offer.executable


def test_the_lines_are_not_added_again_where_husky_is_switched_off(folder, monkeypatch):
    monkeypatch.setenv("HUSKY", "0")
    husky = Husky(GitHook(folder.open({".husky/pre-commit": OUR_LINES})))
    assert husky.state().fix == "unset HUSKY"
    assert husky.offer(None) == Offer()


def test_lines_that_the_script_would_never_reach_are_not_added(folder):
    husky = Husky(GitHook(folder.open({".husky/pre-commit": "exit 0\n. ./_/husky.sh\n"})))
    with pytest.raises(Refused, match=f"cannot be edited safely; make it run `{CHECK}`"):
        husky.offer(None)


@pytest.mark.parametrize(
    ("path", "command"),
    [(".husky/task-runner.json", "dotnet husky install"), ("node_modules/husky/index.js", "npx husky")],
)
def test_husky_is_installed_by_the_tool_that_brought_it(folder, path, command):
    assert Husky(GitHook(folder.open({path: ""}))).install_command() == command


def test_the_nearest_manifest_that_leads_to_a_real_folder_says_where_husky_is(repo, opened):
    for path, prepare in {
        "package.json": "husky gone/.husky",
        "api/package.json": "cd .. && make",
        "vendor/package.json": "husky vendor/.husky",
        "apps/old/package.json": "husky apps/old/.husky",
        "web/package.json": "husky web/.husky",
    }.items():
        repo.write(path, json.dumps({"scripts": {"prepare": prepare}}))
    husky = Husky(GitHook(opened()))
    assert husky.path == "web/.husky/pre-commit"
    assert husky.is_configured()


def test_of_two_folders_of_hooks_the_usual_one_is_taken(folder):
    repository = folder.open({".hooks/pre-commit": "", ".githooks/pre-commit": "", ".githooks/pre-push": ""})
    assert list(texts(PlainHook(GitHook(repository)).offer(None).changes)) == [".githooks/pre-commit"]


def test_a_script_that_git_would_not_commit_is_not_staged_for_its_mode(repo, opened):
    repo.git("config", "core.fileMode", "false")
    repo.write(".gitignore", "ignored\n")
    for path in (".git/hooks/pre-commit", "ignored/pre-commit", "shared/pre-commit"):
        make_executable(opened(), repo.write(path, ""))
    assert repo.git("ls-files") == "shared/pre-commit"
