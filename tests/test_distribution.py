"""The product as installed: from a wheel, from a git URL, through pre-commit, and as the README shows it."""

import json
import os
import re
import sys
import tomllib
import venv

import pytest
import yaml

from learning_hooks import __version__
from tests.notes import PATH, note, token
from tests.repository import PROJECT, Repository, posix_only, published_copy

README = (PROJECT / "README.md").read_text(encoding="utf-8")


@pytest.fixture
def published(tmp_path):
    return published_copy(tmp_path / "published")


def install(repo, folder, requirement):
    venv.create(folder)
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    result = repo.run(sys.executable, "-m", "pip", "--python", str(folder), "install", "--quiet", requirement)
    assert result.code == 0, result.text
    return str(scripts / "learning-lint")


def test_a_wheel_works_and_init_makes_up_no_url(repo, published, tmp_path):
    assert (
        repo.run(
            sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", str(tmp_path), str(published.root)
        ).code
        == 0
    )
    command = install(repo, tmp_path / "env", str(next(tmp_path.glob("*.whl"))))
    repo.write(PATH, note(front="topic: a: b"))
    assert repo.run(command, PATH).code == 1
    assert "No workflow is offered" in repo.run(command, "init", "--yes").out
    assert yaml.safe_load(repo.read(".pre-commit-config.yaml"))["repos"][0]["repo"] == "local"


@posix_only
def test_the_readme_works_when_installed_from_a_git_url(repo, published, tmp_path):
    command = install(repo, tmp_path / "env", f"git+{published.root.as_uri()}")
    tour = README.partition("## Five minutes")[2].partition("\n## ")[0]
    script = "".join(re.findall(r"(?s)```sh\n(.*?)```", tour))
    script = re.sub(r"(?m)^(.*) # blocked$", r"if \1; then exit 9; fi", script).replace(" && ", "\n")
    result = repo.run("bash", "-ec", f"PATH={command.rpartition('/')[0]}:$PATH\n{script}")
    assert result.code == 0, result.text
    assert "error[invalid-yaml]" in result.text
    assert "no problems · 1 new" in result.out
    assert "Promote to `CLAUDE.md`: Bump" in result.out
    assert "- Bump `CACHE_VERSION` whenever" in repo.read("CLAUDE.md")
    assert yaml.safe_load(repo.read(".pre-commit-config.yaml"))["repos"][0]["rev"] == published.git(
        "rev-parse", "HEAD"
    )


def test_every_hook_under_the_real_pre_commit(repo, published):
    def use(*ids):
        entry = {
            "repo": str(published.root),
            "rev": published.git("rev-parse", "HEAD"),
            "hooks": [{"id": each} for each in ids],
        }
        repo.write(".pre-commit-config.yaml", json.dumps({"repos": [entry]}))
        repo.git("add", "--all")

    def commit():
        return repo.run("git", "commit", "--message", "Learn")

    repo.write(".learning-lint.yaml", "exclude: ['**/drafts/**']")
    repo.write("thoughts/ana/learnings/drafts/x.md", "no frontmatter")
    repo.write(PATH, note(f"The key is {token()}."))
    use("learning-lint")
    repo.run("pre-commit", "install")
    repo.write(PATH, note("See [the limits](gone.md)."))
    assert "error[credential]" in (staged_only := commit()).text
    assert staged_only.code == 1

    repo.git("add", "--all")
    assert "warning[broken-link]" in (allowed := commit()).text
    assert allowed.code == 0

    repo.write("app/thoughts/ana/learnings/Notes.MD", note(token(), front="topic: a: b"))
    use("learning-filename", "learning-frontmatter", "learning-secrets")
    sections = commit().text.split("- hook id: ")[1:]
    found = [set(re.findall(r"error\[([\w-]+)\]", section)) for section in sections]
    assert found == [{"invalid-name", "wrong-extension"}, {"invalid-yaml"}, {"credential"}]

    repo.git("rm", "-rf", "app")
    repo.write(PATH, note(front="topic: a: b"))
    use("learning-lint-fix")
    assert commit().code == 1
    assert 'topic: "a: b"' in repo.read(PATH)

    repo.write(PATH, note(front="watch_for: retry(9"))
    repo.write("src/a.py", "retry(9)\n")
    use("learning-remind")
    assert "src/a.py:1: reminder" in (reminded := commit()).text
    assert reminded.code == 0


@posix_only
def test_the_readme_shows_what_the_demo_prints(repo):
    result = repo.run(sys.executable, str(PROJECT / "examples/demo.py"))
    assert result.code == 0, result.text
    assert re.search(r"(?s)```text\n(.*?)```", README)[1] in result.text
    shown = README.partition("<!-- report -->\n")[2].partition("<!-- /report -->")[0]
    printed = result.out.partition("summary --base main\n")[2]
    printed = re.sub(r"\]\((?:thoughts/shared/learnings|src)/", "](examples/", printed)
    # Outside a comment, a box is a sentence and a command.
    in_a_comment = re.sub(r"(?m)^(Promote to `CLAUDE.md`)", r"- [ ] \1 after merging", printed)
    assert in_a_comment.startswith(re.sub(r"(?m)^> ?", "", shown).rstrip())


def test_the_rules_page_is_current(repo):
    assert repo.lint("explain", "--format", "markdown").out == (PROJECT / "docs/rules.md").read_text(
        encoding="utf-8"
    ), "run `make docs`"


def test_the_documented_configuration_is_valid(repo):
    page = (PROJECT / "docs/configuration.md").read_text(encoding="utf-8")
    repo.write(".learning-lint.yaml", re.search(r"(?s)```yaml\n(.*?)```", page)[1])
    assert repo.lint().code == 0


@pytest.mark.parametrize(
    "command",
    [
        "check-jsonschema --builtin-schema vendor.github-actions action.yml",
        "check-jsonschema --builtin-schema vendor.github-workflows .github/workflows/test.yml",
        "zizmor --offline action.yml .github/workflows/test.yml",
        "pre-commit validate-manifest .pre-commit-hooks.yaml",
    ],
)
def test_manifests_are_valid(command):
    result = Repository(PROJECT).run(*command.split())
    assert result.code == 0, result.text


def test_the_plugin_has_the_packages_version():
    assert json.loads((PROJECT / "plugin/.claude-plugin/plugin.json").read_text())["version"] == __version__


@posix_only
def test_the_plugin_says_once_that_the_command_is_missing_and_never_blocks(repo, tmp_path):
    events = json.loads((PROJECT / "plugin/hooks/hooks.json").read_text())["hooks"]
    commands = [
        (event, hook["command"])
        for event, groups in events.items()
        for group in groups
        for hook in group["hooks"]
    ]
    results = [
        (event, repo.run("/bin/sh", "-c", command, env={"PATH": str(tmp_path)}))
        for event, command in commands
    ]
    assert {result.code for _, result in results} == {0}
    assert [event for event, result in results if result.text] == ["SessionStart"]


def test_the_action_pins_every_dependency():
    def names(requirements):
        return {re.match(r"[\w-]+", each)[0].lower().replace("_", "-") for each in requirements}

    needed = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert names(needed) <= names((PROJECT / "action/requirements.txt").read_text().split())
