"""Everything that `status` reports: counts, wiring, where learnings cluster and what none is about."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from learning_hooks.check.finding import Gap
from learning_hooks.check.gaps import absent_folders, near_misses, unreachable_places
from learning_hooks.check.selection import Scope, find_files, take_inventory
from learning_hooks.core.anchors import widen_to_files
from learning_hooks.core.globs import matches
from learning_hooks.core.wording import counted
from learning_hooks.hook.memory import last_fault
from learning_hooks.repo.git import log
from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.enabled import BACKEND_KEYS, PendingAnswers, list_enabled_backends
from learning_hooks.search.cited_files import CitableFiles
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.setup import coding_agents, survey
from learning_hooks.setup.commit_hook import CommitHook
from learning_hooks.setup.origin import find_origin
from learning_hooks.setup.wiring import Coverage, Wire
from learning_hooks.setup.workflow import Workflows

_NEWEST = 5
Key = TypeVar("Key")
_MOST_ENTITIES = 12
_MOST_LINKS = 15
_FOLDER_DEPTH = 3
_MOST_GAPS = 5
_OFTEN = 5
_RECENT_COMMITS = 300


def overview(repository: Repository) -> dict[str, Any]:
    collection = Collection(repository, everyone=True)
    collection.index_facts("cited")  # before any thread starts, since indexing may fork
    listings = PendingAnswers(list_enabled_backends(repository), lambda backend: backend.list_files())
    active = [record for record in collection.records() if not record.retired]
    archived = sum(record.retired == "archived" for record in collection.records())
    changes = _count_recent_edits(repository)

    @cache
    def folder_of(path: str) -> str | None:
        if "/" not in path or repository.config.locate(f"{path}/") or not repository.disk.exists(path):
            return None
        return path if repository.disk.spellings(path) else posixpath.dirname(path)

    found = clusters(active, folder_of)
    own = (record for record in active if not repository.is_somebody_elses(record.location))
    newest = sorted(own, key=lambda record: (record.date, record.path), reverse=True)[:_NEWEST]
    origin, hook = find_origin(None, None), CommitHook(repository)
    wires = {
        "hook": hook.wire(),
        "workflow": Workflows(repository, hook.coverage).wire(origin),
        "agent": coding_agents.claude_hooks(repository, origin),
    }
    if coding_agents.uses(repository, "codex"):
        wires["codex"] = coding_agents.codex_hooks(repository)
    return {
        "counts": {
            "total": len(active),
            "shared": sum(not record.location.personal for record in active),
            "personal": sum(record.location.personal for record in active),
            "promoted": sum(bool(record.promoted_to) for record in active),
            "archived": archived,
            "retired": len(collection.locations) - len(active) - archived,
            "unreadable": len(collection.find_unreadable()),
        },
        "folders": dict(Counter(record.location.folder for record in active)),
        "unconfigured_folders": list(survey.unconfigured_folders(repository)),
        "not_covered": [
            {"path": path, "reason": reason} for path, reason in _not_covered(repository, hook.coverage)
        ],
        "agents": coding_agents.agents_found(repository),
        "categories": dict(Counter(record.category for record in active if record.category).most_common()),
        "recent": [
            {"path": record.shown.path, "topic": record.topic, "date": record.date} for record in newest
        ],
        "backends": {"local": "on"}
        | dict.fromkeys(BACKEND_KEYS, "off")
        | {name: _state(listing) for name, listing in listings.wait().items()},
        "wiring": {name: _with_remedy(wire)._asdict() for name, wire in wires.items()},
        "hook_fault": last_fault(repository.root),
        "hot_spots": [{"entity": name, "learnings": count} for name, count in found.entities],
        "links": [{"between": [first, second], "learnings": count} for first, second, count in found.links],
        "gaps": [
            {"folder": folder, "changes": count}
            for folder, count in gaps(changes, active, repository.disk.exists)
        ],
    }


def _not_covered(repository: Repository, coverage: Coverage) -> list[Gap]:
    inventory = take_inventory(Scope(repository), find_files(repository, [], None))
    excluded = Counter(location.folder for location in inventory.excluded)
    not_covered = [
        Gap(folder, f"`exclude` leaves out {counted(files, 'file')} in {folder}")
        for folder, files in excluded.items()
    ]
    not_covered += inventory.gaps()
    not_covered += near_misses(repository.config, inventory.to_check)
    not_covered += unreachable_places(repository)
    not_covered += absent_folders(repository)
    for folder in coverage.outside_git:
        reason = f"{folder} is ignored, linked or in a submodule, so no commit here checks it"
        not_covered.append(Gap(folder, reason))
    return not_covered


def _with_remedy(wire: Wire) -> Wire:
    return wire._replace(detail=f"{wire.detail}; run `{wire.fix}`") if wire.fix else wire


def _state(listing: list[str] | Exception) -> str:
    return f"failing: {listing}" if isinstance(listing, Exception) else f"on, {counted(len(listing), 'file')}"


class Clusters(NamedTuple):
    entities: list[tuple[str, int]]  # with the number of learnings about each
    links: list[tuple[str, str, int]]  # with the number that are about both


def clusters(records: Iterable[Record], folder_of: Callable[[str], str | None]) -> Clusters:
    """`folder_of` gives the repository folder that a cited path is, or lies in."""
    per_learning = [
        {f"{_shallow(folder)}/" for path in record.cited if (folder := folder_of(path))}
        | {f"#{tag.lower()}" for tag in record.tags}
        | {f"[[{name}]]" for name in record.wikilinks}
        for record in records
    ]
    busiest = _commonest(Counter(entity for entities in per_learning for entity in entities), _MOST_ENTITIES)
    names = {name for name, _ in busiest}
    pairs = Counter(pair for entities in per_learning for pair in combinations(sorted(entities & names), 2))
    return Clusters(busiest, [(*pair, count) for pair, count in _commonest(pairs, _MOST_LINKS)])


def gaps(
    changes_by_file: Counter[str], records: list[Record], exists: Callable[[str], bool]
) -> list[tuple[str, int]]:
    """Often-changed folders that no learning is about, with their number of changes."""
    by_folder: dict[str, list[str]] = {}
    for path in changes_by_file:
        by_folder.setdefault(_shallow(posixpath.dirname(path)), []).append(path)
    changes = Counter(
        {
            folder: sum(changes_by_file[path] for path in paths)
            for folder, paths in by_folder.items()
            if folder
        }
    )
    cited = sorted({path for record in records for path in record.cited})
    declared = [pattern for record in records for pattern in widen_to_files(record.applies_to)]

    def is_covered(folder: str) -> bool:
        if any(f"{path}/".startswith(f"{folder}/") for path in cited):
            return True
        files = CitableFiles(by_folder[folder])
        return any(files.named_by(path, exists) for path in cited) or any(
            matches(pattern, path) for pattern in declared for path in files.paths
        )

    often = [
        (folder, count) for folder, count in _commonest(changes, 30) if count >= _OFTEN and exists(folder)
    ]
    return [(f"{folder}/", count) for folder, count in often if not is_covered(folder)][:_MOST_GAPS]


def _shallow(folder: str) -> str:
    return "/".join(folder.split("/")[:_FOLDER_DEPTH])


def _commonest(counts: Counter[Key], most: int) -> list[tuple[Key, int]]:
    return sorted(counts.items(), key=lambda each: (-each[1], str(each[0])))[:most]


def _count_recent_edits(repository: Repository) -> Counter[str]:
    """Count how many of the latest commits edited each file, learnings aside."""
    edits = Counter[str]()
    if not repository.git.has_commits():
        return edits
    for commit in log(repository.git, "--no-renames", f"-{_RECENT_COMMITS}", "HEAD", "--"):
        edits.update(change.path for change in commit.changes if change.status == "M")
    return Counter({path: count for path, count in edits.items() if not repository.config.locate(path)})
