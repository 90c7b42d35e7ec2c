import pytest

from learning_hooks.check.diagnostics import concise, full
from learning_hooks.core.config import Config
from tests.notes import findings, fixed, note, rules


def test_a_home_path_into_the_repository_becomes_relative(repo):
    repo.write("src/a.py", "")
    text = note("See [it](/Users/ana/code/shop/src/a.py#L3) and /home/bo/shop/src/a.py.")
    assert fixed(text, root=repo.root) == note("See [it](../../../src/a.py#L3) and src/a.py.")


def test_a_path_into_another_project_is_only_a_guess(repo):
    repo.write("src/a.py", "")
    text = note("See /Users/ana/code/other/src/a.py now.")
    assert fixed(text, root=repo.root) == text
    assert fixed(text, unsafe=True, root=repo.root) == note("See src/a.py now.")


@pytest.mark.parametrize(
    "body", ["Run `§`.", "```\n0 3 * * * §\n```", "    docker run -v §:/a", "<code>§</code>"]
)
def test_a_home_path_in_code_is_changed_only_on_request(repo, body):
    repo.write("src/a.py", "")
    text = note(body.replace("§", "/home/ana/shop/src/a.py"))
    assert fixed(text, root=repo.root) == text
    assert fixed(text, unsafe=True, root=repo.root) == note(body.replace("§", "src/a.py"))


@pytest.mark.parametrize(
    ("body", "front"),
    [
        ("$ cat §", ""),
        ("docker run -v §:/a img", ""),
        ("Set CONF=§ first.", ""),
        ("Cron needs §, not src/a.py.", ""),
        ("Text.", 'rule: "Run `§` from cron."'),
        ("Text.", "watch_for: [§]"),
        ("Text.", "symptoms:\n  - ENOENT §"),
    ],
)
def test_nor_where_it_is_meant_literally_without_being_marked_as_code(repo, body, front):
    repo.write("src/a.py", "")
    text = note(body, front).replace("§", "/home/ana/shop/src/a.py")
    assert fixed(text, root=repo.root) == text != fixed(text, unsafe=True, root=repo.root)


def test_private_host_is_off_until_it_is_named():
    text = note("Try http://db-2.tidepool.internal or 10.4.7.19.")
    assert rules(text) == rules(text, config=Config(rules=(("privacy", "error"),))) == []
    assert rules(text, config=Config(rules=(("private-host", "warning"),))) == ["private-host"] * 2


@pytest.mark.parametrize("form", [full, concise])
def test_repeats_of_a_privacy_rule_are_shown_once(form):
    reported = findings(note("\n".join(f"- ana{n}@tidepool.dev in /home/ana/{n}" for n in range(30))))
    assert len(reported) == 60
    assert form(reported).count("warning[") == form(reported).count("(and 29 more in this file)") == 2
