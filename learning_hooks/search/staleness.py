"""The search for stale learnings is in `staleness/`."""

from collections import Counter
from functools import cached_property

from learning_hooks.repo.git import log
from learning_hooks.staleness import history


class CodeHistory(history.CodeHistory):
    @cached_property
    def changes_by_file(self) -> Counter[str]:
        git = self._repository.git
        recent = log(git, "--no-renames", "-300", self._head, "--") if self.available else []
        return Counter(change.path for commit in recent for change in commit.changes if change.status == "M")
