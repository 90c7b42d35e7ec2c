import pytest

from learning_hooks.hook.symptoms import quoting
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from tests.notes import PATH, note


def matches(repo, output, body="Nothing.", **fields):
    repo.write(PATH, note(body, **fields))
    return bool(quoting(Collection(Repository(str(repo.root))), "pnpm run build", output))


@pytest.mark.parametrize(
    ("symptom", "output", "expected"),
    [
        ("database is locked", "x\n" * 90_000 + "\x1b[31mDatabase is\n  locked\x1b[0m", True),
        ("EADDRINUSE", "listen EADDRINUSE: address in use", True),
        ("数据库已锁定", "错误：数据库已锁定。", True),
        ("exit code 137", "exit code 1", False),
        ("locked", "the door is unlocked", False),
        ("Compile error: not enough return values", "a.go:6:2: not enough return values", True),
    ],
    ids=range(6),
)
def test_symptoms(repo, symptom, output, expected):
    assert matches(repo, output, front=f'symptoms: "{symptom}"') == expected


@pytest.mark.parametrize(
    ("body", "output"),
    [
        ("Use `x`: it says `Expected drag drop context`.", "Invariant Violation: Expected drag drop context"),
        ('It says "failed to fill whole buffer".', "error: agent: failed to fill whole buffer"),
        (
            "```\nMemoryError: Unable to allocate 8.5 GiB for array\n```",
            "MemoryError: Unable to allocate 1 GiB for array",
        ),
        ("```js\nrun()\n// TypeError: the editor has no root\n```", "TypeError: the editor has no root"),
        ("It raises `KeyError: 'tenant'`.", "E       KeyError: 'tenant'"),
        (
            "`ENOTDIR: not a directory, mkdir '.a\\skills\\b'`",
            "ENOTDIR: not a directory, mkdir 'C:\\skills\\c'",
        ),
    ],
)
def test_an_error_that_the_body_quotes(repo, body, output):
    assert matches(repo, output, body)


def test_an_error_code_in_the_title(repo):
    assert matches(repo, "a.py:8:1: BLE001 Do not catch blind exception", topic="BLE001 wants a type")


@pytest.mark.parametrize(
    ("body", "output"),
    [
        ("The database is locked at night, as everyone knows.", "Error: the database is locked at night"),
        (
            "`Cannot find module 'a-b' or its type declarations`",
            "Error: Cannot find module 'c' or its type declarations",
        ),
        ("It says `Cannot find module`.", "Error: Cannot find module 'leftpad'"),
        ("`Request failed with status code 401`", "Error: Request failed with status code 500"),
        ("`React is not defined`", "ReferenceError: foo is not defined"),
        ("`Command failed with exit code 1`", "ERROR Command failed with exit code 1."),
        ("`No such file or directory`", "Error: a.txt: No such file or directory"),
        ("Run `pnpm run build`.", "ERROR: pnpm run build exited"),
        ("Run `tsc build and watch all`.", "> tsc build and watch all\nError: no"),
        ("Write `from a import b as c`.", '  File "a.py", line 1\n    from a import b as c\nImportError: no'),
    ],
)
def test_another_error_or_no_error_at_all(repo, body, output):
    assert not matches(repo, output, body)
