"""Which learnings a change to the code brings up: by a watch, by an anchor, or by a guess."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial

from learning_hooks.core.errors import Unreadable
from learning_hooks.core.tree import read_source
from learning_hooks.repo.git_changes import FileChange, FileDiff, diffs_between, log, touched_paths
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.summary.clues import Clue, ClueSearch
from learning_hooks.summary.comparison import Comparison
from learning_hooks.triggers.changed_anchors import ChangedAnchor, find_changed_anchors
from learning_hooks.triggers.related_guess import Guess, WholeChange, guess_related
from learning_hooks.triggers.watched_text import WatchedLine, find_watched_lines

_LATEST_CHANGES = 50
_BUSY = 5  # of those
_MOST_NAMED_FILES = 50  # More would make the command line too long for Windows.
_PURPOSE = 1500  # characters of commit messages


class CodeChange:
    """The part of a change that is outside the learnings folders."""

    def __init__(
        self,
        collection: Collection,
        comparison: Comparison,
        changes: list[FileChange],
        dropped_scripts: Callable[[], set[str]],
    ) -> None:
        """`dropped_scripts` lists the scripts, targets and recipes that the change takes out."""
        self._dropped_scripts = dropped_scripts
        self._collection = collection
        self._repository = collection.repository
        self._comparison = comparison
        self._changes = changes
        self._touched = touched_paths(changes)
        self.files: set[str] = set()  # none for a run over the whole repository, which has no change
        if comparison.has_base and collection.locations:
            self.files = {path for path in self._touched if not self._repository.config.locate(path)}

    def list_maybe_stale_records(self) -> list[Record]:
        """Return the team's current learnings that may rely on something which the change takes away."""
        paths = [path for path, clue in self._clues.items() if clue is Clue.LOSS]
        return [record for record in self._concerned.records(paths) if _is_shown(record)]

    def find_watched_lines(self) -> list[WatchedLine]:
        return find_watched_lines(self._list_having("watch_for"), self._diffs, self._repository.config)

    def find_changed_anchors(self) -> list[ChangedAnchor]:
        """A learning that the same change writes or edits is in the report already."""
        records = [record for record in self._list_having("applies_to") if record.path not in self._touched]
        return find_changed_anchors(records, self._diffs, partial(read_source, self._repository.tree))

    def guess_related(self) -> list[Guess]:
        only_moved = [change for change in self._changes if change.old_blobs == (change.blob,)]
        files = self.files - touched_paths(only_moved)
        if not files or not self._concerned.locations:
            return []
        whole = WholeChange(self._read_messages(), self._measure_churn, list(self._collection.locations))
        guesses = guess_related(self._concerned, sorted(files), self._diffs, change=whole)
        return [
            guess for guess in guesses if guess.record.path not in self._touched and _is_shown(guess.record)
        ]

    def _list_having(self, fact: str) -> list[Record]:
        if not self._diffs:
            return []
        return [record for record in self._concerned.find_with(fact) if _is_shown(record)]

    @cached_property
    def _diffs(self) -> list[FileDiff]:
        if not self.files:
            return []
        locations = self._repository.config.locations(
            [change.path for change in self._changes if change.blob]
        )
        folders = {location.folder for location in locations if location.folder}
        base, head = self._comparison.base, self._comparison.head
        diffs = diffs_between(self._repository.git, base, head, outside=folders)
        return [diff for diff in diffs if diff.path in self.files]

    @cached_property
    def _clues(self) -> dict[str, Clue]:
        """The few learnings that the code could bear on. CI has no index, so parsing all would be slow."""
        if not self.files:
            return {}
        repository = self._repository
        repository.tree.preload(self._collection.locations)
        search = ClueSearch(self.files, self._diffs, repository.tree.exists, self._dropped_scripts())
        clues = {}
        for path in self._collection.locations:
            try:
                clue = search.find_in(repository.read(path).decode(errors="replace"))
            except Unreadable:
                continue
            if clue:
                clues[path] = clue
        return clues

    @cached_property
    def _concerned(self) -> Collection:
        locations = [self._collection.locations[path] for path in self._clues]
        # Most changes bring up nothing, so the other learnings are scanned for secrets only once the
        # report has text to mask. That takes a repository whose known secrets are not the report's.
        narrowed = self._repository.with_tree(self._repository.tree)
        narrowed.secrets.start_from(locations)
        return Collection(narrowed, locations, everyone=True)

    def _read_messages(self) -> str:
        """Return the subjects of its latest commits and then their bodies, which may not fit."""
        options = (f"-{_LATEST_CHANGES}", "--format=%B", *self._comparison.revisions, "--")
        subjects = []
        bodies = []
        for message in self._repository.git.records("log", *options):
            subject, _, body = message.partition("\n")
            subjects.append(subject)
            bodies.append(body)
        return "\n".join([*subjects, *bodies])[:_PURPOSE]

    def _measure_churn(self, files: set[str]) -> dict[str, float]:
        """Return, for each of `files` that is busy, the share of the latest changes that touched it."""
        if not files:
            return {}
        # With these options, naming files narrows what is listed of each commit, but leaves no commit out.
        options = ("--first-parent", "-m", "--no-renames", "--full-history", "--sparse")
        named = sorted(files) if len(files) <= _MOST_NAMED_FILES else []
        git, base = self._repository.git, self._comparison.base
        latest = log(git, *options, f"-{_LATEST_CHANGES}", base, "--", *named)
        counts: Counter[str] = Counter()
        for commit in latest:
            counts.update(change.path for change in commit.changes if change.status == "M")
        return {path: count / len(latest) for path, count in counts.items() if count >= _BUSY}


def _is_shown(record: Record) -> bool:
    return not record.location.personal and not record.retired
