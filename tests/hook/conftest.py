import pytest

from learning_hooks.hook.answer import answer
from learning_hooks.hook.memory import last_fault
from tests.repository import Repository, Result


class Project(Repository):
    """A folder outside git, whose events are answered in this process."""

    def lint(self, command, stdin):
        assert command == "hook"
        result = Result(*answer(stdin.encode()))
        assert last_fault(str(self.root)) is None
        return result


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "project")
    project.write(".learning-lint.yaml", "")
    return project
