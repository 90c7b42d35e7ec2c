"""A repository's learnings, for questions that span them. It means the same on disk and in a git tree.

Every fact is worked out from a learning's masked text. The index only remembers the answers, and a group of
facts is worked out for all learnings only once a question needs it.
"""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PLAIN
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import cache_folder
from learning_hooks.repo.scan_cache import StillIndexing
from learning_hooks.repo.workers import map_on_all_cores
from learning_hooks.search.index import Entry, Index
from learning_hooks.search.record import FRONT, GROUP_OF, GROUPS, WORDS, Record

if TYPE_CHECKING:
    from learning_hooks.core.references import LearningNames
    from learning_hooks.search.similarity import Gist, Neighbours
    from learning_hooks.secrets.mask import Masker

__all__ = ["Collection", "StillIndexing", "record_outside"]

_FEW = 50  # a fact that is asked of more learnings than this is worked out for all
_SINGLE_READS = 12  # from git each costs a process, so after these all learnings are fetched at once
_BATCH = 1500  # learnings held in memory at once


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
        any question raises StillIndexing once indexing has run that many seconds past this call.
        """
        self.repository, self._everyone = repository, everyone
        self._deadline = None if patience is None else time.monotonic() + patience
        self._is_complete = locations is None
        self._indexed = _by_path(repository.learning_locations() if locations is None else locations)
        self._is_other: dict[str | None, bool] = {}
        self.left_out = list(filter(self.leaves_out, self._indexed.values()))
        self.locations = {path: each for path, each in self._indexed.items() if not self.leaves_out(each)}
        self._records: dict[str, Record] = {}
        self._filled: set[str] = set()
        self._unstored: dict[str, Record] = {}  # the few whose facts were not worth a pass over all
        self._reads = 0
        self._misses = Counter[str]()
        self._similar: dict[str, list[tuple[str, float]]] = {}

    def leaves_out(self, location: Location) -> bool:
        if self._everyone or not location.personal:
            return False
        if location.user not in self._is_other:  # finding out who the user is may start git
            self._is_other[location.user] = self.repository.is_somebody_elses(location)
        return self._is_other[location.user]

    # Records

    def record(self, path: str) -> Record:
        if path not in self._records:
            self._records[path] = Record(self.locations[path], self._read, self, self._fact)
        return self._records[path]

    def _read(self, path: str) -> bytes:
        self._reads += 1
        if self._reads == _SINGLE_READS:
            paths = list(self.locations)
            for at in range(0, len(paths), _BATCH):
                self.repository.tree.preload(paths[at : at + _BATCH])
        return self.repository.read(path)

    def records(self, paths: Iterable[str] | None = None) -> list[Record]:
        return [
            self.record(path)
            for path in (self.locations if paths is None else sorted(paths))
            if path in self.locations
        ]

    def record_of(self, location: Location, read: Callable[[str], bytes]) -> Record:
        """For text that is not in the collection, such as a deleted learning, masked like the rest."""
        return Record(location, read, self)

    def having(self, fact: str, *needles: str) -> list[Record]:
        """The records whose `fact`, written as JSON, holds one of `needles`; with none, any text."""
        self._fill(GROUP_OF[fact])
        return self.records(self._index.having(fact, needles or ['"']))

    def prepare(self, *facts: str) -> None:
        """Says that these will be asked of all learnings, so that each is parsed once for them."""
        self._fill(*dict.fromkeys(GROUP_OF[fact] for fact in facts))

    def prepare_some(self, records: Sequence[Record], fact: str) -> None:
        """Work out a costly fact for these learnings alone, and keep it for later runs."""
        index = self._index
        lacking = [record.path for record in records if not index.has(GROUP_OF[fact], record.path)]
        if lacking:
            self.repository.secrets.masker()  # once, and not in each worker
            self._store(index, [GROUP_OF[fact]], lacking)
            index.publish()

    def unreadable(self) -> list[Record]:
        return self.having("readable", "false")

    # Retired learnings

    def is_current(self, path: str) -> bool:
        return not self.record(path).retired

    def current_records(self) -> list[Record]:
        return [record for record in self.records() if not record.retired]

    @cached_property
    def superseded_by(self) -> dict[str, str]:
        """The newer learning for each older one, whichever of the two says so."""
        claims = [(record.location, record.supersedes) for record in self.having("supersedes")]
        return {
            record.path: newer
            for record in self.having("superseded_by")
            for reference in record.superseded_by
            if (newer := self.resolve(record.location, reference))
        } | (self._names.superseded_by(claims) if claims else {})

    # Links

    @cached_property
    def _names(self) -> "LearningNames":
        from learning_hooks.core.references import LearningNames

        return LearningNames(self.locations)

    def resolve(self, location: Location, reference: str) -> str | None:
        return self._names.resolve(location, reference)

    def linked_from(self, record: Record) -> set[str]:
        """The other learnings that `record` names."""
        references = (*(path for path in record.cited if path.endswith(".md")), *record.wikilinks)
        return {path for reference in references if (path := self.resolve(record.location, reference))}

    # Similar learnings

    @cached_property
    def _neighbours(self) -> "Neighbours":
        from learning_hooks.search.similarity import Gist, Neighbours

        self._fill(FRONT, GROUP_OF["gist"])
        gist = partial(self._index.fact, "gist")
        return Neighbours((record.path, Gist(*gist(record.path))) for record in self.current_records())

    def similar(self, wanted: "Record | Gist") -> list[tuple[Record, float]]:
        """Current learnings that say nearly the same, best first."""
        if not isinstance(wanted, Record):
            found = self._neighbours.near(wanted)
        elif wanted is self._records.get(wanted.path):
            self.compare_all([wanted])
            found = self._similar[wanted.path]
        else:
            found = self._near(wanted)
        return [(self.record(path), score) for path, score in found]

    def compare_all(self, records: Sequence[Record]) -> None:
        """Says that `similar` will be asked of these, so that the cores can share the work."""
        if waiting := [record for record in records if record.path not in self._similar]:
            # Read here, so that no worker touches the index.
            _ = [record.gist for record in waiting if record.path not in self._neighbours]
            found = map_on_all_cores(self._near, waiting, "Comparing")
            self._similar |= {record.path: near for record, near in zip(waiting, found, strict=True)}

    def _near(self, record: Record) -> list[tuple[str, float]]:
        from learning_hooks.search.similarity import Gist

        is_ours = record is self._records.get(record.path) and record.path in self._neighbours
        found = self._neighbours.near(record.path if is_ours else Gist(*record.gist))
        return [each for each in found if each[0] != record.path]

    # The index

    def word_index(self) -> Index:
        """Ready for a search by terms."""
        self._fill(FRONT, WORDS)
        return self._index

    @property
    def known_secrets(self) -> "Masker":
        return self.repository.secrets.masker()

    @cached_property
    def _holders(self) -> set[str]:
        return {holder.path for holder in self.repository.secrets.holders(self._deadline)}

    @cached_property
    def _index(self) -> Index:
        repository = self.repository
        repository.secrets.holders(self._deadline)  # Every fact depends on them, and they may take too long.
        keys = {
            path: _key(location, repository.tree.signature(path)) for path, location in self._indexed.items()
        }
        name = "disk.sqlite" if repository.tree is repository.disk else "git.sqlite"
        folder = cache_folder(repository.root)
        index = Index(folder and os.path.join(folder, name), keys, self._is_complete)
        index.forget_if_masked_otherwise(repository.secrets.version())
        index.publish()
        return index

    def _fact(self, name: str, path: str) -> Any:
        group = GROUP_OF[name]
        if not self._index.has(group, path):
            self._misses[group] += 1
            if self._misses[group] < _FEW and group != FRONT:
                if path not in self._unstored:
                    self._unstored[path] = self._masked(path)
                return getattr(self._unstored[path], name)
            self._fill(group)
        return self._index.fact(name, path)

    def _fill(self, *groups: str) -> None:
        if wanted := [group for group in groups if group not in self._filled]:
            index = self._index
            if not all(index.has(group, path) for group in wanted for path in self._indexed):
                self.repository.secrets.masker()  # once, and not in each worker
                self._store(index, wanted, self._indexed)
                index.publish()
            self._filled.update(wanted)

    def _masked(self, path: str) -> Record:
        return Record(self._indexed[path], self.repository.read).masked(
            self.known_secrets, is_scanned=path not in self._holders
        )

    def _store(self, index: Index, groups: list[str], paths: Iterable[str]) -> None:
        def entry(job: tuple[str, list[str]]) -> Entry | None:
            if self._deadline is not None and time.monotonic() > self._deadline:
                return None
            record = self._masked(job[0])
            return {group: [getattr(record, name) for name in GROUPS[group]] for group in job[1]}

        lacking = ((path, [each for each in groups if not index.has(each, path)]) for path in paths)
        jobs = [job for job in lacking if job[1]]
        size = _BATCH if self._deadline is None else _BATCH // 6
        for batch in (jobs[at : at + size] for at in range(0, len(jobs), size)):
            self.repository.tree.preload(path for path, _ in batch)
            entries = map_on_all_cores(entry, batch, "Indexing")
            for (path, _), found in zip(batch, entries, strict=True):
                if found:
                    index.add(path, found)
            if None in entries:
                index.publish()
                raise StillIndexing("the learnings are still being indexed")


def _key(location: Location, signature: str) -> bytes:
    named = f"{location.preset.name} {location.folder!a} {location.path!a} {signature}"
    return blake2b(named.encode(), digest_size=12).digest() if signature else os.urandom(12)


def _by_path(locations: Iterable[Location]) -> dict[str, Location]:
    return {location.path: location for location in locations}


def record_outside(repository: Repository, path: str) -> Record:
    """For a file that is not one of this repository's learnings."""
    return Record(Location(path, path.rpartition("/")[0], PLAIN), repository.read)
