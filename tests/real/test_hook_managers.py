"""From `init` to a blocked commit under the real hook managers, and `status` held against what they do."""

import os
import re
import shutil

import pytest

from tests.notes import PATH, note, token
from tests.real.conftest import INSTALLED
from tests.repository import COMMAND, published_copy

pytestmark = pytest.mark.usefixtures("loopback_only")
NOTE = "docs/learnings/2026-03-19-cache.md"
CHECK = "learning-lint check --staged"
PUSH_ONLY = """\
# Ours.
default_install_hook_types = ["pre-push"]
default_stages = ["pre-push"]

[[repos]]
repo = "local"
hooks = [{ id = "build", name = "build", language = "system", entry = "false" }]
"""


@pytest.fixture(autouse=True)
def offline(repo, monkeypatch):
    monkeypatch.setenv("UV_NO_INDEX", "1")
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_FIND_LINKS", str(INSTALLED / "wheels"))
    repo.write(".gitignore", "node_modules\n")
    (repo.root / "node_modules").symlink_to(INSTALLED / "node_modules")


def commit(repo, path, text):
    repo.write(path, text)
    repo.git("add", "--all")
    return repo.run("git", "commit", "--message", "Learn")


def is_wired(repo):
    return repo.json("status")["wiring"]["hook"]["wired"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("prek.toml", PUSH_ONLY),
        (".husky/pre-commit", "# Ours.\nexit 0\n"),
        ("lefthook.yml", "# Ours.\n"),
        (".config/lefthook.yml", "# Ours.\npre-commit:\n  parallel: true\n  jobs:\n  - run: 'true'\n"),
        ("lefthook.toml", '# Ours.\n[pre-commit.commands.build]\nrun = "true"\n'),
    ],
)
def test_following_what_init_prints_blocks_a_secret(repo, tmp_path, path, text):
    repo.write(path, text)
    repo.write(NOTE, "---\nwatch_for: flush_all(\n---\n# Flushing the cache logs everyone out\n")
    repo.commit()
    init = ("init", "--yes", "--url", str(published_copy(tmp_path / "published").root))
    printed = repo.lint(*init).out
    assert "# Ours." in repo.read(path)
    assert not repo.exists(".pre-commit-config.yaml")
    assert not is_wired(repo)
    install = re.search(r"(?m)^  (.*)  # check at every commit$", printed)[1]
    assert repo.run("sh", "-c", install).code == 0
    assert is_wired(repo)
    assert "Nothing to change" in repo.lint(*init).out

    allowed = commit(repo, "cache.py", "flush_all()\n")
    assert allowed.code == 0, allowed.text
    assert "logs everyone out" in allowed.text, allowed.text
    for each in (NOTE, "thoughts/shared/learning/near-miss.md"):
        blocked = commit(repo, each, f"# Cache\n\n{token()}\n")
        assert blocked.code == 1, blocked.text
        assert "error[credential]" in blocked.text, blocked.text
        repo.git("reset", "--hard")


def prek(top="", hook=""):
    entry = f'id = "a", name = "a", language = "system", entry = "{CHECK}", pass_filenames = false'
    return f'{top}\nrepos = [{{ repo = "local", hooks = [{{ {entry}{hook} }}] }}]\n'


def lefthook(settings=""):
    return f"pre-commit: {{commands: {{a: {{run: {CHECK}, {settings}}}}}}}"


IGNORED_YAML = f"repos: [{{repo: local, hooks: [{{id: a, name: a, language: system, entry: {CHECK}}}]}}]"


@pytest.mark.parametrize(
    ("install", "files", "blocks"),
    [
        ("prek install", {"prek.toml": prek()}, True),
        ("prek install", {"prek.toml": "repos = []", ".pre-commit-config.yaml": IGNORED_YAML}, False),
        ("prek install", {"prek.toml": prek('exclude = { glob = "thoughts/**" }')}, False),
        ("prek install", {"prek.toml": prek(hook=', files = { glob = ["**/*.md"] }')}, True),
        ("prek install", {"prek.toml": prek('default_stages = ["pre-push"]')}, False),
        ("prek install", {"pyproject.toml": prek("[tool.prek]")}, True),
        ("lefthook install", {"lefthook.yml": lefthook("glob: '*.{md,txt}'")}, True),
        ("lefthook install", {"lefthook.yml": lefthook("glob: '*.py'")}, False),
        ("lefthook install", {"lefthook.yml": lefthook().replace("pre-commit", "pre-push")}, False),
        (
            "lefthook install",
            {"lefthook.yml": lefthook(), "lefthook-local.yml": "pre-commit: {commands: {a: {skip: true}}}"},
            False,
        ),
        ("husky", {".husky/pre-commit": f"{CHECK}\necho done\n"}, True),
        ("husky", {".husky/pre-commit": "prek run\n", "prek.toml": prek()}, True),
        ("husky", {".husky/pre-commit": "prek run || true\n", "prek.toml": prek()}, False),
        ("prek install && husky", {".husky/pre-commit": "true\n", "prek.toml": prek()}, False),
    ],
)
def test_status_says_yes_exactly_if_a_commit_is_blocked(repo, install, files, blocks):
    for path, text in files.items():
        repo.write(path, text)
    repo.commit()
    assert repo.run("sh", "-c", install).code == 0
    said = is_wired(repo)
    result = commit(repo, PATH, note(token()))
    assert (said, result.code == 1 and "error[credential]" in result.text) == (blocks, blocks)


def test_a_hook_of_a_lefthook_that_is_gone_checks_nothing(repo, program, tmp_path, monkeypatch):
    repo.write("lefthook.yml", lefthook())
    assert repo.run(shutil.copy(program("lefthook"), tmp_path), "install").code == 0
    monkeypatch.setenv("PATH", f"{os.path.dirname(COMMAND)}:{os.defpath}")
    assert is_wired(repo)
    (tmp_path / "lefthook").unlink()
    assert not is_wired(repo)
