"""The two questions that commands ask: what one change makes stale, and what is stale by now."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import quote

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.instructions import is_instruction_file, top_files
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PLAIN
from learning_hooks.core.word_search import WordSearch
from learning_hooks.repo.git_changes import Commit, FileChange, log
from learning_hooks.repo.removals import Removals
from learning_hooks.repo.repository import Repository
from learning_hooks.staleness.losses import Located, Loss
from learning_hooks.staleness.lost_scripts import list_dropped_script_names
from learning_hooks.staleness.scripts import find_runner

# The finders are a dozen modules, which a change that only adds learnings does not need.
if TYPE_CHECKING:
    from learning_hooks.staleness.finder import LossFinder

_FEW_LEARNINGS = 20  # git is asked about so many by name, and about more by their folders


class ChangeLosses:
    """What one change takes away. `repository` reads `head`, the commit that the change ends in."""

    def __init__(self, repository: Repository, head: str, changes: list[FileChange]) -> None:
        self._repository = repository
        self._head = head
        self._changes = changes
        self._dropped_scripts: set[str] | None = None

    @cached_property
    def _removals(self) -> Removals:
        change = Commit("", "", "", "", self._changes)
        return Removals(self._repository.git, self._head, [change], self._repository.config.locate)

    def list_dropped_scripts(self) -> set[str]:
        """Return the names of the scripts that the change takes out of some file."""
        if self._dropped_scripts is None:
            self._dropped_scripts = set()
            if any(find_runner(change.old_path) for change in self._changes):
                self._dropped_scripts = list_dropped_script_names(self._removals)
        return self._dropped_scripts

    def find_in_learnings(self, records: Iterable[Located]) -> dict[str, list[Loss]]:
        """Return the losses of each learning that the change makes stale."""
        if not any(change.old_blobs for change in self._changes):
            return {}
        learnings = _read_learnings(self._repository, records)
        if not learnings:
            return {}
        return _make_finder(self._repository, self._removals).find_in_learnings(learnings)

    def find_in_instructions(self) -> dict[str, list[Loss]]:
        """Return the files and scripts that the change takes from each instruction file's own text."""
        if not any(change.status in "DR" or find_runner(change.old_path) for change in self._changes):
            return {}
        # A repository may have hundreds of skills, so only those are parsed that spell something which went.
        names = self._removals.list_gone_names() | self.list_dropped_scripts()
        if not names:
            return {}
        search = WordSearch(names | {quote(name, errors="replace") for name in names})
        tree, config = self._repository.tree, self._repository.config
        paths = [path for path in self._removals.files if is_instruction_file(path, config)]
        paths = sorted(path for path in {*paths, *top_files(tree, config)} if not tree.is_link(path))
        tree.preload(paths)
        files = []
        for path in paths:
            document = readable_instructions(tree, path)
            if not document or config.locate(path) or config.excludes(path):
                continue
            if search.find_all(document.text):
                files.append(Learning(Location(path, path.rpartition("/")[0], PLAIN), document))
        if not files:
            return {}
        return _make_finder(self._repository, self._removals).find_in_instructions(files)


class CodeHistory:
    """What git knows of the code that learnings cite. Without git or commits it knows nothing."""

    def __init__(self, repository: Repository, head: str = "HEAD", deadline: float = math.inf) -> None:
        self.is_late = False  # whether the deadline kept it from reading the source
        self._repository = repository
        self._head = head
        self._deadline = deadline
        self._lacks_blobs = False
        self._losses: dict[str, list[Loss]] = {}

    @cached_property
    def available(self) -> bool:
        return self._head != "HEAD" or self._repository.git.has_commits()

    @cached_property
    def _is_shallow(self) -> bool:
        return self.available and bool(self._repository.git.shallow_boundary())

    @property
    def gap(self) -> str | None:
        """Why a stale learning could have gone unnoticed so far, and the remedy."""
        lack = "clone has too little history to tell which learnings are stale"
        if self._is_shallow:
            return f"this shallow {lack}; run `git fetch --unshallow`"
        if self._lacks_blobs:
            return f"this partial {lack}; run `git fetch --refetch --no-filter`"
        return None

    def stale(self, records: Iterable[Located]) -> dict[str, list[Loss]]:
        """Return the losses of each learning that has any. Ask for many at once: each call reads history."""
        by_path = {record.location.path: record for record in records}
        unknown = [record for path, record in by_path.items() if path not in self._losses]
        if unknown and self.available:
            self._find_losses(unknown)
        return {path: self._losses[path] for path in by_path if self._losses.get(path)}

    def losses(self, record: Located) -> list[Loss]:
        return self.stale([record]).get(record.location.path, [])

    def _find_losses(self, records: list[Located]) -> None:
        for record in records:
            self._losses[record.location.path] = []
        learnings = _read_learnings(self._repository, records)
        commits = self._list_commits_since(learnings)
        if not commits:
            return
        git, config = self._repository.git, self._repository.config
        removals = Removals(git, self._head, commits, config.locate, self._deadline)
        self._losses.update(_make_finder(self._repository, removals).find_in_learnings(learnings))
        self._lacks_blobs = self._lacks_blobs or removals.lacks_blobs
        self.is_late = self.is_late or removals.is_late

    def _list_commits_since(self, learnings: list[Learning]) -> list[Commit]:
        """List the commits since the oldest learning was written, by its date or by its first commit."""
        if not learnings:
            return []
        git = self._repository.git
        places = {learning.path for learning in learnings}
        if len(places) > _FEW_LEARNINGS:
            places = {learning.location.folder or "." for learning in learnings}
        added = git.run("log", "--format=%cs", "--diff-filter=A", "--no-renames", self._head, "--", *places)
        days = added.split() + [str(learning.date) for learning in learnings if learning.date]
        if not days:
            return []
        # Git cannot read a day before 1971, and a day starts first in the time zone furthest east.
        since = f"--since={max(min(days), '1971-01-01')}T00:00:00+1400"
        return log(git, "--no-renames", "--date-order", since, self._head, "--")


def _make_finder(repository: Repository, removals: Removals) -> "LossFinder":
    from learning_hooks.staleness.finder import LossFinder

    return LossFinder(repository, removals)


def _read_learnings(repository: Repository, records: Iterable[Located]) -> list[Learning]:
    locations = [record.location for record in records]
    repository.preload(locations)
    learnings = []
    for location in locations:
        try:
            learnings.append(Learning(location, Document.decode(repository.read(location.path))))
        except Unreadable:
            continue  # `check` reports it
    return learnings
