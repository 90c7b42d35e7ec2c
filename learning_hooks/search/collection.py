"""A repository's learnings, for questions that span them. It means the same on disk and in a git tree.

All indexing happens in `Collection._index_paths`. Making a collection only lists the learnings, and reading
an attribute, of the collection or of a record, never indexes. A method that gives records first indexes the
frontmatter of every learning that has changed. That may fork, and with `patience` it may raise StillIndexing.

Other facts are indexed only on request. Call `index_facts` before you read one of many records, or each
record will parse its own file.
"""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PLAIN
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import cache_folder
from learning_hooks.repo.scan_cache import StillIndexing
from learning_hooks.repo.workers import Job, Result, is_worth_forking, map_on_all_cores
from learning_hooks.search.index import Entry, Index, make_entry
from learning_hooks.search.record import GROUP_OF, Group, Record

# Most agent events need neither of these, so they are imported where they are used.
if TYPE_CHECKING:
    from learning_hooks.core.references import LearningNames
    from learning_hooks.search.similarity import Gist, Neighbours

__all__ = ["Collection", "StillIndexing", "make_outside_record"]

_SINGLE_READS = 12  # From git each costs a process, so after these all learnings are fetched at once.
_BATCH = 1500  # learnings held in memory at once
_HURRIED_BATCH = 250  # when there is a deadline


class _Job(NamedTuple):
    path: str
    groups: list[Group]  # those that the index lacks for it


class Collection:
    def __init__(
        self,
        repository: Repository,
        locations: Sequence[Location] | None = None,
        *,
        everyone: bool = False,
        patience: float | None = None,
    ) -> None:
        """`locations` spares the search for learnings, and may be only some of them.

        Other people's personal learnings are `left_out` unless `everyone` is asked for. With `patience`,
        a method raises StillIndexing once indexing has run that many seconds past this call.
        """
        self.repository = repository
        self._everyone = everyone
        self._deadline = None if patience is None else time.monotonic() + patience
        self._is_complete = locations is None
        if locations is None:
            locations = repository.learning_locations()
        # Those that are left out are indexed too, so that one index serves every user.
        self._all_locations = {location.path: location for location in locations}
        self._is_somebody_else: dict[str | None, bool] = {}  # by user
        self.locations: dict[str, Location] = {}
        self.left_out: list[Location] = []
        for path, location in self._all_locations.items():
            if self.leaves_out(location):
                self.left_out.append(location)
            else:
                self.locations[path] = location

        # Each of these is filled by the first method that needs it.
        self._index: Index | None = None
        self._indexed_groups: set[Group] = set()
        self._records: dict[str, Record] = {}
        self._newer_by_older: dict[str, str] | None = None
        self._neighbours: Neighbours | None = None
        self._similar: dict[str, list[tuple[str, float]]] = {}
        self._files_with_secrets: set[str] | None = None
        self._reads = 0

    def leaves_out(self, location: Location) -> bool:
        if self._everyone or not location.personal:
            return False
        if location.user not in self._is_somebody_else:
            self._is_somebody_else[location.user] = self.repository.is_somebody_elses(location)
        return self._is_somebody_else[location.user]

    # Records

    def record(self, path: str) -> Record:
        if path not in self._records:
            self._records[path] = Record(
                self.locations[path],
                self._read,
                self.repository.secrets,
                index=self._index_groups([Group.FRONT]),
                newer=self.find_superseded().get(path),
                # A file on disk could gain a secret between its scan and its reading.
                is_clean=bool(self.repository.tree.commit) and path not in self._list_files_with_secrets(),
            )
        return self._records[path]

    def records(self, paths: Iterable[str] | None = None) -> list[Record]:
        """Return every record, or those of `paths` that are in the collection."""
        wanted = list(self.locations) if paths is None else sorted(paths)
        return [self.record(path) for path in wanted if path in self.locations]

    def current_records(self) -> list[Record]:
        return [record for record in self.records() if not record.retired]

    def find_with(self, fact: str, *needles: str) -> list[Record]:
        """Return the records whose `fact`, written as JSON, holds one of `needles`, or else any text."""
        index = self._index_groups([Group.FRONT, GROUP_OF[fact]])
        return self.records(index.find_paths_with(fact, needles))

    def map_with_facts(self, work: Callable[[Job], Result], jobs: Sequence[Job], label: str) -> list[Result]:
        """Spread jobs over the cores, with every fact that is indexed so far. They must index no more."""
        if is_worth_forking(len(jobs)):
            self._index_groups([Group.FRONT]).load_facts()  # A worker must not touch the database.
        return map_on_all_cores(work, jobs, label)

    def find_unreadable(self) -> list[Record]:
        return self.find_with("readable", "false")

    def make_record(self, location: Location, read: Callable[[str], bytes]) -> Record:
        """Return a record of text that is not in the collection, such as a deleted learning.

        It is masked like the others. Nothing is indexed for it, so it does not know what supersedes it.
        """
        self.repository.secrets.holders(self._deadline)  # Scan now, and not when an attribute is read.
        return Record(location, read, self.repository.secrets)

    def _read(self, path: str) -> bytes:
        self._reads += 1
        if self._reads == _SINGLE_READS:
            paths = list(self.locations)
            for start in range(0, len(paths), _BATCH):
                self.repository.tree.preload(paths[start : start + _BATCH])
        return self.repository.read(path)

    # Links between learnings

    def find_superseded(self) -> dict[str, str]:
        """Return the newer learning for each older one, whichever of the two says so."""
        if self._newer_by_older is None:
            newer_by_older = {}
            for location, references in self._list_references("superseded_by"):
                for reference in references:
                    newer = self.resolve(location, reference)
                    if newer:
                        newer_by_older[location.path] = newer
            claims = self._list_references("supersedes")
            if claims:
                newer_by_older.update(self._names.superseded_by(claims))
            self._newer_by_older = newer_by_older
        return self._newer_by_older

    def _list_references(self, key: str) -> list[tuple[Location, list[str]]]:
        """Return each learning that has this key, with the key's entries."""
        index = self._index_groups([Group.FRONT])
        paths = sorted(index.find_paths_with(key) & self.locations.keys())
        return [(self.locations[path], index.read_fact(key, path)) for path in paths]

    def resolve(self, location: Location, reference: str) -> str | None:
        """Return the path of the learning that `reference` means when it is written at `location`."""
        return self._names.resolve(location, reference)

    def list_linked_from(self, record: Record) -> set[str]:
        """Return the other learnings that `record` names."""
        references = [path for path in record.cited if path.endswith(".md")] + record.wikilinks
        paths = [self.resolve(record.location, reference) for reference in references]
        return {path for path in paths if path}

    @cached_property
    def _names(self) -> "LearningNames":
        from learning_hooks.core.references import LearningNames

        return LearningNames(self.locations)

    # Similar learnings

    def find_similar(self, wanted: "Record | Gist") -> list[tuple[Record, float]]:
        """Return the current learnings that say nearly the same, with their scores, best first."""
        if not isinstance(wanted, Record):
            scores = self._load_neighbours().find_near(wanted)
        elif self._is_own(wanted):
            self.compare_all([wanted])
            scores = self._similar[wanted.path]
        else:
            scores = self._compare(wanted)
        return [(self.record(path), score) for path, score in scores]

    def compare_all(self, records: Sequence[Record]) -> None:
        """Work out `find_similar` for all of these at once, so that the cores can share the work."""
        waiting = [record for record in records if record.path not in self._similar]
        if not waiting:
            return
        neighbours = self._load_neighbours()
        for record in waiting:
            if record.path not in neighbours:
                _ = record.gist  # Read it before the fork, since a worker must not touch the index.
        results = map_on_all_cores(self._compare, waiting, "Comparing")
        for record, scores in zip(waiting, results, strict=True):
            self._similar[record.path] = scores

    def _compare(self, record: Record) -> list[tuple[str, float]]:
        from learning_hooks.search.similarity import Gist

        neighbours = self._load_neighbours()
        if self._is_own(record) and record.path in neighbours:
            scores = neighbours.find_near(record.path)
        else:
            scores = neighbours.find_near(Gist(*record.gist))
        return [(path, score) for path, score in scores if path != record.path]

    def _is_own(self, record: Record) -> bool:
        """Tell whether it is the collection's record, and not a copy that may have other text."""
        return record is self._records.get(record.path)

    def _load_neighbours(self) -> "Neighbours":
        if self._neighbours is None:
            from learning_hooks.search.similarity import Gist, Neighbours

            index = self._index_groups([Group.FRONT, Group.GISTS])
            paths = [record.path for record in self.current_records()]
            # Straight from the index and one at a time, or every record would keep its gist in memory.
            self._neighbours = Neighbours((path, Gist(*index.read_fact("gist", path))) for path in paths)
        return self._neighbours

    # Indexing

    def index_facts(self, *facts: str) -> None:
        """Index the frontmatter and these facts of all learnings, parsing each file once."""
        self._index_groups([Group.FRONT, *(GROUP_OF[fact] for fact in facts)])

    def index_fact_of(self, records: Sequence[Record], fact: str) -> None:
        """Index a costly fact for these learnings alone."""
        self._index_paths([record.path for record in records], [GROUP_OF[fact]])

    def index_words(self) -> Index:
        """Index the terms of all learnings, and return the index for a search by terms."""
        return self._index_groups([Group.FRONT, Group.WORDS])

    def _index_groups(self, groups: list[Group]) -> Index:
        missing = [group for group in dict.fromkeys(groups) if group not in self._indexed_groups]
        if missing:
            self._index_paths(self._all_locations, missing)
            self._indexed_groups.update(missing)
        return self._open_index()

    def _index_paths(self, paths: Iterable[str], groups: list[Group]) -> None:
        """Work out what the index lacks of these groups, from masked text, and store it for later runs."""
        index = self._open_index()
        jobs = []
        for path in paths:
            lacking = [group for group in groups if not index.has(group, path)]
            if lacking:
                jobs.append(_Job(path, lacking))
        if not jobs:
            return
        secrets = self.repository.secrets
        secrets.masker()  # Build it once, and not in each worker.
        files_with_secrets = self._list_files_with_secrets()

        def do_job(job: _Job) -> Entry | None:
            if self._deadline is not None and time.monotonic() > self._deadline:
                return None
            is_clean = job.path not in files_with_secrets
            record = Record(self._all_locations[job.path], self.repository.read, secrets, is_clean=is_clean)
            return make_entry(record, job.groups)

        size = _BATCH if self._deadline is None else _HURRIED_BATCH
        for start in range(0, len(jobs), size):
            batch = jobs[start : start + size]
            self.repository.tree.preload(job.path for job in batch)
            entries = map_on_all_cores(do_job, batch, "Indexing")
            for job, entry in zip(batch, entries, strict=True):
                if entry is not None:
                    index.add(job.path, entry)
            if None in entries:
                index.publish()  # The next run goes on from here.
                raise StillIndexing("the learnings are still being indexed")
        index.publish()

    def _list_files_with_secrets(self) -> set[str]:
        if self._files_with_secrets is None:
            holders = self.repository.secrets.holders(self._deadline)
            self._files_with_secrets = {holder.path for holder in holders}
        return self._files_with_secrets

    def _open_index(self) -> Index:
        if self._index is not None:
            return self._index
        repository = self.repository
        repository.secrets.holders(self._deadline)  # Every fact depends on them, and they may take too long.
        keys = {}
        for path, location in self._all_locations.items():
            keys[path] = _make_key(location, repository.tree.signature(path))
        folder = cache_folder(repository.root)
        name = "disk.sqlite" if repository.tree is repository.disk else "git.sqlite"
        file = os.path.join(folder, name) if folder else None
        self._index = Index(file, keys, self._is_complete)
        self._index.forget_if_masked_otherwise(repository.secrets.version())
        self._index.publish()
        return self._index


def _make_key(location: Location, signature: str) -> bytes:
    """Return a key that changes whenever the learning's facts may."""
    if not signature:  # The file was only just written, so it could change again unnoticed.
        return os.urandom(12)
    identity = f"{location.preset.name} {location.folder!a} {location.path!a} {signature}"
    return blake2b(identity.encode(), digest_size=12).digest()


def make_outside_record(repository: Repository, path: str) -> Record:
    """Return a record of a file that is not one of this repository's learnings."""
    return Record(Location(path, path.rpartition("/")[0], PLAIN), repository.read)
