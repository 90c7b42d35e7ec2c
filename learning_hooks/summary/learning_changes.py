"""The shared learnings that a change adds, edits or removes, with their excerpts and promotion states."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from learning_hooks.core.locations import Location
from learning_hooks.prose.changed_passages import quote_changes
from learning_hooks.prose.excerpt import quote_learning
from learning_hooks.repo.git_changes import FileChange
from learning_hooks.repo.git_tree import Blobs
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.summary.comparison import make_reader
from learning_hooks.summary.contents import Entry

if TYPE_CHECKING:
    from learning_hooks.promote.choosing import Proposer

_MOST_SIMILAR = 2


class _Version(NamedTuple):
    location: Location
    blob: str


class _Edit(NamedTuple):
    old: _Version
    new: Location


class LearningChanges:
    def __init__(self, collection: Collection, changes: list[FileChange]) -> None:
        self._collection = collection
        self._repository = collection.repository
        self._old_blobs = Blobs(self._repository.git)
        self.added: list[Location] = []
        self._edited: list[_Edit] = []
        self._gone: list[_Version | Location] = []  # deleted, or archived
        self.personal = 0
        for change in changes:
            self._sort(change)

    def list_written(self) -> list[Location]:
        return [*self.added, *(edit.new for edit in self._edited)]

    def describe_added(self, proposer: "Proposer") -> list[Entry]:
        return self._collection.map_with_facts(partial(self._describe_new, proposer), self.added, "Reading")

    def _describe_new(self, proposer: "Proposer", location: Location) -> Entry:
        record = self._read_new(location)
        return Entry.of(
            record,
            similar=self._find_similar(location.path),
            excerpt=quote_learning(record.shown),
            promotion=proposer.decide_promotion(record),
            is_newly_promotable=True,
        )

    def describe_changed(self, proposer: "Proposer") -> list[Entry]:
        self._old_blobs.load(edit.old.blob for edit in self._edited)
        return self._collection.map_with_facts(
            partial(self._describe_edit, proposer), self._edited, "Reading"
        )

    def _describe_edit(self, proposer: "Proposer", edit: _Edit) -> Entry:
        old = self._read_old(edit.old)
        new = self._read_new(edit.new)
        is_restored = edit.old.location.archived and not edit.new.archived
        if is_restored:
            note = "restored"
        elif old.path != new.path:
            note = "renamed"
        else:
            note = "changed"
        return Entry.of(
            new,
            note=note,
            excerpt=quote_changes(old.shown, new.shown),
            promotion=proposer.decide_promotion(new),
            # Mending a typo in a learning is no reason to offer it again.
            is_newly_promotable=is_restored or _case_for_promotion(old) != _case_for_promotion(new),
        )

    def describe_removed(self) -> list[Entry]:
        self._old_blobs.load(gone.blob for gone in self._gone if isinstance(gone, _Version))
        entries = []
        for gone in self._gone:
            if isinstance(gone, _Version):
                entries.append(Entry.of(self._read_old(gone), note="deleted"))
            else:
                record = self._collection.make_record(gone, self._repository.read)
                entries.append(Entry.of(record, note="archived"))
        return entries

    def prepare(self, proposer: "Proposer") -> None:
        """Find the similar and the stale learnings at once. Call it first: describing may not index."""
        self._collection.index_facts("gist")
        records = self._collection.records(location.path for location in self.list_written())
        self._collection.compare_all(records)
        proposer.find_stale(records)

    def _sort(self, change: FileChange) -> None:
        old = self._locate(change.old_path) if change.old_blobs else None
        new = self._locate(change.path) if change.blob else None
        if new and new.personal:
            if not new.archived:
                self.personal += 1
            new = None
        if old and old.personal:
            old = None
        if new is None:
            if old:
                self._gone.append(_Version(old, change.old_blobs[0]))
        elif new.archived and not (old and old.archived):
            self._gone.append(new)
        elif old is None:
            self.added.append(new)
        else:
            self._edited.append(_Edit(_Version(old, change.old_blobs[0]), new))

    def _locate(self, path: str) -> Location | None:
        for location in self._repository.config.locations([path]):
            if location.is_learning:
                return location
        return None

    def _read_new(self, location: Location) -> Record:
        # The collection's own record would keep every parsed text in memory.
        return self._collection.record(location.path).copy()

    def _read_old(self, version: _Version) -> Record:
        return self._collection.make_record(version.location, make_reader(self._old_blobs, version.blob))

    def _find_similar(self, path: str) -> tuple[Entry, ...]:
        others = [other for other, _ in self._collection.find_similar(self._collection.record(path))]
        shared = [other for other in others if not other.location.personal]
        return tuple(Entry(other.copy().shown.path, other.topic) for other in shared[:_MOST_SIMILAR])


def _case_for_promotion(record: Record) -> tuple[object, ...]:
    text = record.rule_text and record.rule_text.text
    return text, record.procedure, record.confirmations, record.category, record.dismissed, record.promoted_to
