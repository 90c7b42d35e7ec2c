import pytest

from learning_hooks.cli.group import run
from learning_hooks.core.errors import UserError
from learning_hooks.main import VERBS
from tests.repository import Result


@pytest.fixture
def repo(repo, monkeypatch, capsys):
    """Its commands run in this process: there are hundreds, and tests/cli covers the installed command."""

    def lint(*arguments):
        try:
            return Result(run(list(arguments), VERBS), *capsys.readouterr())
        except UserError as error:
            return Result(error.exit_code, capsys.readouterr().out, str(error))

    monkeypatch.chdir(repo.root)
    repo.lint = lint
    return repo
