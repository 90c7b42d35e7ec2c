"""Everything that `status` reports: counts, wiring, where learnings cluster and what none is about."""

import posixpath
from collections import Counter
from functools import cache
from itertools import combinations, product
from typing import Any, TypeVar

from learning_hooks.check.finding import Gap
from learning_hooks.check.gaps import absent_folders, near_misses, unreachable_places
from learning_hooks.check.selection import Scope, find_files, take_inventory
from learning_hooks.core.anchors import widen_to_files
from learning_hooks.core.globs import matches
from learning_hooks.core.wording import format_count
from learning_hooks.hook.memory import last_fault
from learning_hooks.repo.git_changes import log
from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.enabled import BACKEND_KEYS, PendingAnswers, list_enabled_backends
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.setup import coding_agents, survey
from learning_hooks.setup.commit_hook import CommitHook
from learning_hooks.setup.origin import find_origin
from learning_hooks.setup.wiring import Coverage
from learning_hooks.setup.workflow import Workflows
from learning_hooks.triggers.cited_files import CitableFiles

Key = TypeVar("Key")

_NEWEST = 5
_MOST_ENTITIES = 12
_MOST_LINKS = 15
_FOLDER_DEPTH = 3
_MOST_GAPS = 5
_MOST_FOLDERS_TRIED = 30
_OFTEN = 5  # edits
_RECENT_COMMITS = 300


def collect_status(repository: Repository) -> dict[str, Any]:
    """Return what `status --format json` prints."""
    collection = Collection(repository, everyone=True)
    collection.index_facts("cited")  # before any thread starts, since indexing may fork
    listings = PendingAnswers(list_enabled_backends(repository), lambda backend: backend.list_files())
    active = collection.current_records()
    hook = CommitHook(repository)
    hot_spots, links = _find_hot_spots(repository, active)
    return {
        "counts": _count_learnings(collection),
        "folders": dict(Counter(record.location.folder for record in active)),
        "unconfigured_folders": list(survey.unconfigured_folders(repository)),
        "not_covered": [
            {"path": path, "reason": reason} for path, reason in _list_not_covered(repository, hook.coverage)
        ],
        "agents": coding_agents.agents_found(repository),
        "categories": dict(Counter(record.category for record in active if record.category).most_common()),
        "recent": _list_newest(repository, active),
        "backends": _describe_backends(listings.wait()),
        "wiring": _describe_wiring(repository, hook),
        "hook_fault": last_fault(repository.root),
        "hot_spots": [{"entity": name, "learnings": count} for name, count in hot_spots],
        "links": [{"between": list(pair), "learnings": count} for pair, count in links],
        "gaps": _find_busy_bare_folders(repository, active),
    }


def _count_learnings(collection: Collection) -> dict[str, int]:
    counts = dict.fromkeys(("total", "shared", "personal", "promoted", "archived", "retired"), 0)
    for record in collection.records():
        if record.location.archived:
            counts["archived"] += 1
        elif record.retired:
            counts["retired"] += 1
        else:
            kind = "personal" if record.location.personal else "shared"
            counts["total"] += 1
            counts[kind] += 1
            if record.promoted_to:
                counts["promoted"] += 1
    counts["unreadable"] = len(collection.find_unreadable())
    return counts


def _list_newest(repository: Repository, records: list[Record]) -> list[dict[str, str]]:
    own = [record for record in records if not repository.is_somebody_elses(record.location)]
    own.sort(key=lambda record: (record.date, record.path), reverse=True)
    return [
        {"path": record.shown.path, "topic": record.topic, "date": record.date} for record in own[:_NEWEST]
    ]


def _list_not_covered(repository: Repository, coverage: Coverage) -> list[Gap]:
    inventory = take_inventory(Scope(repository), find_files(repository, [], None))
    excluded = Counter(location.folder for location in inventory.excluded)
    not_covered = [
        Gap(folder, f"`exclude` leaves out {format_count(files, 'file')} in {folder}")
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


def _describe_wiring(repository: Repository, hook: CommitHook) -> dict[str, dict[str, Any]]:
    origin = find_origin(None, None)
    wires = {
        "hook": hook.wire(),
        "workflow": Workflows(repository, hook.coverage).wire(origin),
        "agent": coding_agents.claude_hooks(repository, origin),
    }
    if coding_agents.uses(repository, "codex"):
        wires["codex"] = coding_agents.codex_hooks(repository)
    described = {}
    for name, wire in wires.items():
        described[name] = wire._asdict()
        if wire.fix:
            described[name]["detail"] += f"; run `{wire.fix}`"
    return described


def _describe_backends(listings: dict[str, list[str] | Exception]) -> dict[str, str]:
    states = {"local": "on"} | dict.fromkeys(BACKEND_KEYS, "off")
    for name, listing in listings.items():
        if isinstance(listing, Exception):
            states[name] = f"failing: {listing}"
        else:
            states[name] = f"on, {format_count(len(listing), 'file')}"
    return states


def _find_hot_spots(
    repository: Repository, records: list[Record]
) -> tuple[list[tuple[str, int]], list[tuple[tuple[str, str], int]]]:
    """Return the folders, tags and wikilinks that most learnings name, and the pairs of them, with counts."""

    @cache
    def find_folder(cited: str) -> str:
        """Return the folder of code that a cited path is or lies in, or "" if there is none."""
        if "/" not in cited or repository.config.locate(f"{cited}/") or not repository.disk.exists(cited):
            return ""
        is_folder = bool(repository.disk.spellings(cited))
        return cited if is_folder else posixpath.dirname(cited)

    entity_sets = []
    entity_counts: Counter[str] = Counter()
    for record in records:
        entities = {f"{_cut_depth(find_folder(path))}/" for path in record.cited if find_folder(path)}
        entities.update(f"#{tag.lower()}" for tag in record.tags)
        entities.update(f"[[{name}]]" for name in record.wikilinks)
        entity_sets.append(entities)
        entity_counts.update(entities)
    hot_spots = _list_commonest(entity_counts, _MOST_ENTITIES)
    names = {name for name, _ in hot_spots}
    pair_counts: Counter[tuple[str, str]] = Counter()
    for entities in entity_sets:
        pair_counts.update(combinations(sorted(entities & names), 2))
    return hot_spots, _list_commonest(pair_counts, _MOST_LINKS)


def _find_busy_bare_folders(repository: Repository, records: list[Record]) -> list[dict[str, Any]]:
    """Return the often-changed folders that no learning is about, with their number of changes."""
    files_by_folder: dict[str, list[str]] = {}
    changes: Counter[str] = Counter()
    for path, edits in _count_recent_edits(repository).items():
        folder = _cut_depth(posixpath.dirname(path))
        if folder:
            files_by_folder.setdefault(folder, []).append(path)
            changes[folder] += edits
    citations: set[str] = set()
    globs: set[str] = set()
    for record in records:
        citations.update(record.cited)
        globs.update(widen_to_files(record.applies_to))

    def is_covered(folder: str) -> bool:
        files = CitableFiles(files_by_folder[folder])
        for citation in citations:
            if f"{citation}/".startswith(f"{folder}/") or files.named_by(citation, repository.disk.exists):
                return True
        return any(matches(glob, path) for glob, path in product(globs, files.paths))

    gaps = []
    for folder, count in _list_commonest(changes, _MOST_FOLDERS_TRIED):
        if count >= _OFTEN and repository.disk.exists(folder) and not is_covered(folder):
            gaps.append({"folder": f"{folder}/", "changes": count})
    return gaps[:_MOST_GAPS]


def _cut_depth(folder: str) -> str:
    return "/".join(folder.split("/")[:_FOLDER_DEPTH])


def _list_commonest(counts: Counter[Key], most: int) -> list[tuple[Key, int]]:
    """Unlike `most_common`, this breaks ties by name, so that every run prints the same."""
    keys = sorted(counts, key=lambda key: (-counts[key], str(key)))
    return [(key, counts[key]) for key in keys[:most]]


def _count_recent_edits(repository: Repository) -> Counter[str]:
    """Count how many of the latest commits edited each file, learnings aside."""
    edits = Counter[str]()
    if not repository.git.has_commits():
        return edits
    for commit in log(repository.git, "--no-renames", f"-{_RECENT_COMMITS}", "HEAD", "--"):
        edits.update(change.path for change in commit.changes if change.status == "M")
    return Counter({path: count for path, count in edits.items() if not repository.config.locate(path)})
