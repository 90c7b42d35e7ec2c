"""All of a repository's learnings, for questions that span them."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PLAIN
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.workers import map_on_all_cores
from learning_hooks.search.index import Entry, Index
from learning_hooks.search.record import FACTS, Record
from learning_hooks.search.relevance import Files

if TYPE_CHECKING:
    from learning_hooks.core.references import LearningNames
    from learning_hooks.search.similarity import Gist, Neighbours


class Collection:
    def __init__(
        self,
        repository: Repository,
        locations: Sequence[Location] | None = None,
        complete: bool = True,
        indexed: bool = True,
        slack: int = 0,
    ) -> None:
        """The working tree is read through the index. `complete` says that `locations` are all there is.

        `slack` changed files may stay out of the index; their records are right, but a search misses them.
        """
        self.repository = repository
        self.locations = {
            location.path: location
            for location in (repository.learning_locations() if locations is None else locations)
        }
        self._complete, self._slack = complete, slack
        self._indexed = indexed and repository.tree is repository.disk
        self._similar: dict[str, list[tuple[str, float]]] = {}
        self._records: dict[str, Record] = {}
        repository.tree.preload(self.locations)

    @cached_property
    def index(self) -> Index:

        return Index(self.repository.root, list(self.locations), self._describe, self._complete, self._slack)

    def load_index(self) -> None:
        """Call it before starting threads: indexing may fork, which is unsafe beside them."""
        _ = self.index

    def _describe(self, paths: list[str]) -> list[Entry]:

        return map_on_all_cores(self._entry, paths, "Indexing")

    def _entry(self, path: str) -> Entry:
        from learning_hooks.search.passages import index_parts

        # Built from the masked text, so that no secret is stored or can be searched for.
        record = Record(self.locations[path], self.repository.read)
        record.unmasked = record.shown
        return [getattr(record, fact) for fact in FACTS], index_parts(record.shown)

    def record(self, path: str) -> Record:
        if path not in self._records:
            stored = self.index.fact if self._indexed and path not in self.index.behind else None
            self._records[path] = Record(self.locations[path], self.repository.read, stored)
        return self._records[path]

    def records(self, paths: Iterable[str] | None = None) -> list[Record]:
        return [
            self.record(path)
            for path in (self.locations if paths is None else sorted(paths))
            if path in self.locations
        ]

    def having(self, fact: str, needle: str = '"') -> list[Record]:
        """A quick way to the few records that have a fact. It may give more than those."""
        if self._indexed:
            return self.records(self.index.having(fact, needle) | self.index.behind) if self.locations else []
        return [record for record in self.records() if fact in record.unmasked.fields]

    def unreadable(self) -> list[Record]:
        return [record for record in self.having("readable", "false") if not record.readable]

    def is_current(self, path: str) -> bool:
        return not self.locations[path].archived and path not in self.superseded_by

    def current_records(self) -> list[Record]:
        return [record for record in self.records() if self.is_current(record.path)]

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

    def linking_to(self, path: str) -> list[Record]:
        if self._indexed:
            return self._inbound.get(path, [])
        stem = path.rpartition("/")[2].removesuffix(".md")
        return [
            record
            for record in self.records()
            if stem in record.unmasked.document.text and path in self.linked_from(record)
        ]

    @cached_property
    def _inbound(self) -> dict[str, list[Record]]:
        inbound: dict[str, list[Record]] = {}
        for record in self.records():
            for path in self.linked_from(record):
                inbound.setdefault(path, []).append(record)
        return inbound

    @cached_property
    def superseded_by(self) -> dict[str, str]:
        claims = [(record.location, record.supersedes) for record in self.having("supersedes")]
        return self._names.superseded_by(claims) if claims else {}

    @cached_property
    def _neighbours(self) -> "Neighbours":
        from learning_hooks.search.similarity import Gist, Neighbours

        return Neighbours({record.path: Gist(*record.gist) for record in self.current_records()})

    def similar(self, wanted: "Record | Gist") -> list[tuple[Record, float]]:
        """Current learnings that say nearly the same, best first."""
        if not isinstance(wanted, Record):
            return [(self.record(path), score) for path, score in self._neighbours.near(wanted)]
        if wanted.path not in self._similar:
            self._similar[wanted.path] = self._near(wanted)
        return [(self.record(path), score) for path, score in self._similar[wanted.path]]

    def compare_all(self, records: Sequence[Record]) -> None:
        """Says that `similar` will be asked of these, so that the cores can share the work."""

        if waiting := [record for record in records if record.path not in self._similar]:
            # Read here, so that no worker touches the index.
            _ = self._neighbours, [record.gist for record in waiting]
            found = map_on_all_cores(self._near, waiting, "Comparing")
            self._similar |= {record.path: near for record, near in zip(waiting, found, strict=True)}

    def _near(self, record: Record) -> list[tuple[str, float]]:
        from learning_hooks.search.similarity import Gist

        return [each for each in self._neighbours.near(Gist(*record.gist)) if each[0] != record.path]

    def citing(self, files: Files) -> list[Record]:
        """A quick way to the records that may cite `files`."""
        if not self._indexed:
            return [
                record for record in self.records() if files.could_be_cited_in(record.unmasked.document.text)
            ]
        if len(files.spellings) > 30:
            return self.records()

        return self.records(
            {record.path for each in files.spellings for record in self.having("cited", json.dumps(each))}
        )


def record_outside(repository: Repository, path: str) -> Record:
    """For a file that is not one of this repository's learnings."""
    return Record(Location(path, path.rpartition("/")[0], PLAIN), repository.read)
