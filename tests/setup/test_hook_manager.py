import pytest

from learning_hooks.setup.hook_manager import GitHook, unless_switched_off
from learning_hooks.setup.wiring import Wire
from tests.setup.plain_folder import PlainFolder

WORKING, BROKEN = Wire.working("through husky"), Wire.broken("it ends early")
SWITCHED_OFF = Wire.broken("HUSKY is set to turn hooks off", "unset HUSKY")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("value", "state", "result"),
    [
        ("0", WORKING, SWITCHED_OFF),
        ("false", WORKING, SWITCHED_OFF),
        ("1", WORKING, WORKING),
        ("0", BROKEN, BROKEN),
        ("0", None, None),
    ],
)
def test_the_environment_can_switch_off_a_manager_that_would_work(monkeypatch, value, state, result):
    monkeypatch.setenv("HUSKY", value)
    assert unless_switched_off("HUSKY", state) == result


def test_a_hook_that_is_missing_or_compiled_reads_as_empty(folder):
    hook = GitHook(
        folder.open({"compiled": b"\x7fELF\xff\x00", "script": "#!/bin/sh\n  # why\nmake # all\n"})
    )
    read = [hook.read_without_comments(path) for path in ("missing", "compiled", "script")]
    assert read == ["", "", "#!/bin/sh\n\nmake # all\n"]
