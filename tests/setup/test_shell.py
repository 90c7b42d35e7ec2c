import pytest

from learning_hooks.setup.shell import decides_result, find_calls, is_shell_script, script_state
from tests.setup.plain_folder import PlainFolder

CHECK = "learning-lint check"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("line", "is_a_check"),
    [
        ("learning-lint", True),
        ("learning-lint-fix # all", True),
        ("learning-lint --staged", True),
        ("learning-lint summary", True),
        ('"$root/bin/learning-lint" check', True),
        (f"uv run --frozen {CHECK}", True),
        ("learning-lint -h", False),
        ("learning-lint checkout", False),
        ("pip install learning-lint", False),
        (f"make # && {CHECK}", False),
    ],
)
def test_which_lines_run_our_check(line, is_a_check):
    assert bool(find_calls(f"make\r\n{line}\r\n")) is is_a_check


@pytest.mark.parametrize(
    ("script", "decides"),
    [
        (f"{CHECK} || failed=1\nmake", True),
        (f"{CHECK}; status=$?\nmake", True),
        (f"{CHECK} || exit 0\nmake", False),
        (f"{CHECK}\nexit $?\n", True),
        (f"if true; then\n  {CHECK}\nfi\n", True),
        (f"if ! {CHECK}; then\n  echo no\n  exit 1\nfi\nmake", True),
        (f"if {CHECK}; then echo fine; else failed=1; fi\nmake", True),
        (f"set -e\nif ! {CHECK}; then echo no; fi\nmake || exit 1", False),
        (f"if true; then {CHECK}; fi", True),
        (f"if true; then {CHECK}; fi\nmake", False),
        (f"{CHECK} && echo fine", True),
        (f"{CHECK} &", False),
        (f"#!/bin/sh -e\n{CHECK}\nmake", True),
        (f"set -o errexit\n{CHECK}\nmake", True),
        (f"set -e\n{CHECK} && echo fine\nmake", False),
        (f"{CHECK}\nset -e", False),
        (f"exec make\n{CHECK}", False),
    ],
)
def test_whether_a_script_fails_with_the_check(script, decides):
    [call] = find_calls(script)
    assert decides_result(call) is decides


def test_one_call_that_decides_is_enough(folder):
    assert script_state(f"{CHECK} || true\n{CHECK}\n", "it") == (True, "through it", None)


def test_a_launcher_needs_no_command_on_path(folder):
    folder.uninstall("learning-lint")
    assert script_state(f"uvx {CHECK}", "it") == (True, "through it", None)


@pytest.mark.parametrize(
    ("text", "is_shell"),
    [
        ("make\n", True),
        ("#! /bin/zsh\n", True),
        ('#!/bin/sh\nexec "$(dirname "$0")/run"\n', True),
        ("#!/bin/tcsh\n", False),
        ('exec ruby -x "$0"\n', False),
    ],
)
def test_which_scripts_take_lines_of_shell(text, is_shell):
    assert is_shell_script(text) is is_shell
