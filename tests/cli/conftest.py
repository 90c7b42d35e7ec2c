import io
from contextlib import redirect_stderr, redirect_stdout
from contextvars import Context

import pytest

from learning_hooks.cli import group
from learning_hooks.core.errors import UserError
from learning_hooks.main import VERBS
from tests.repository import Result


class Stream(io.TextIOWrapper):
    def __init__(self, is_terminal, content=b""):
        super().__init__(io.BytesIO(content), encoding="utf-8", newline="\n", write_through=True)
        self.is_terminal = is_terminal

    def isatty(self):
        return self.is_terminal

    def getvalue(self):
        return self.buffer.getvalue().decode()


@pytest.fixture
def run(repo, monkeypatch):
    """Run a command in `repo` without starting a process. With `answers`, its streams are a terminal."""
    monkeypatch.chdir(repo.root)
    monkeypatch.setenv("TERM", "dumb")

    def run(*arguments, stdin=b"", answers=None):
        is_terminal = answers is not None
        typed = "".join(f"{answer}\n" for answer in answers).encode() if is_terminal else stdin
        out, err = Stream(is_terminal), Stream(is_terminal)
        with monkeypatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            patch.setattr("sys.stdin", Stream(is_terminal, typed))
            try:
                code = Context().run(group.run, list(arguments), VERBS)
            except UserError as error:
                code = error.exit_code
                err.write(f"error: {error}\n")
        return Result(code, out.getvalue(), err.getvalue())

    return run
