"""Finding the learnings that a repository already has, and the conventions they follow."""

import posixpath
from collections import Counter

from learning_hooks.core.errors import closest
from learning_hooks.core.locations import is_learning_name
from learning_hooks.core.schema import COMPOUND, COMPOUND_FOLDER, PLAIN, THOUGHTS, Preset, category_name
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection, record_outside

_FOLDER_NAMES = {"learnings", "lessons-learned", "agent-learnings"}
_SAMPLE = 40


def unconfigured_folders(repository: Repository) -> dict[str, Preset]:
    found: dict[str, Preset] = {}
    for folder in sorted(repository.disk.folders([])):
        name = posixpath.basename(folder).lower().strip("._").replace("_", "-")
        is_solutions = f"/{folder}".endswith(f"/{COMPOUND_FOLDER}")
        inside = f"{folder}/x.md"
        if (
            (name in _FOLDER_NAMES or is_solutions)
            and not any(each.is_learning for each in repository.config.located([inside]))
            and not repository.config.excludes(inside)
            and not folder.startswith(tuple(f"{each}/" for each in found))
        ):
            notes = [
                path
                for path in repository.disk.files(folder)
                if path.endswith(".md") and is_learning_name(posixpath.basename(path))
            ]
            if notes and not repository.git.ignored([folder]):
                found[folder] = COMPOUND if is_solutions else _preset(repository, sorted(notes)[:_SAMPLE])
    return found


def _preset(repository: Repository, paths: list[str]) -> Preset:
    titled = sum("title" in record_outside(repository, path).unmasked.fields for path in paths)
    return COMPOUND if titled > 0.8 * len(paths) else PLAIN


def own_categories(repository: Repository) -> list[str]:
    """Those in use that the configuration lacks, less one-off typos of a known one."""
    collection = Collection(
        repository,
        [location for location in repository.learning_locations() if location.preset is THOUGHTS],
        everyone=True,
    )
    known = list(map(category_name, repository.config.categories))
    used = Counter(
        record.category for record in collection.records() if record.category and record.category not in known
    )
    return sorted(name for name, count in used.items() if count > 2 or not closest(name, known, 0.85))
