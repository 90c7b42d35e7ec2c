"""The learnings that a repository already has, the conventions they follow, and settings to match."""

import posixpath
from collections import Counter
from collections.abc import Mapping

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused, find_closest
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import (
    COMPOUND,
    COMPOUND_FOLDER,
    MEMORY,
    MEMORY_FOLDERS,
    PLAIN,
    THOUGHTS,
    Preset,
    category_name,
)
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.search.collection import Collection, make_outside_record
from learning_hooks.setup.schema_draft import FEWEST_NOTES, draft_schema, read_notes_without_schema
from learning_hooks.setup.settings import list_at, mapping_at, value_at
from learning_hooks.setup.settings_file import SettingsFile
from learning_hooks.setup.wiring import NOT_THE_TEAMS, Offer

_FOLDER_NAMES = {"learnings", "lessons-learned", "agent-learnings"}
_SAMPLE_SIZE = 40
_EMPTY_CONFIG = b"# The settings of learning-lint. Even empty, this file tells agents that it is in use.\n"
_NO_SCHEMA = f"No schema was drafted: no folder without one has {FEWEST_NOTES} notes with frontmatter."


def unconfigured_folders(repository: Repository) -> dict[str, Preset]:
    """Find the folders of notes that the configuration lacks, each with the preset that fits it."""
    presets: dict[str, Preset] = {}
    for folder in sorted(repository.disk.folders([])):
        if not _may_hold_unchecked_notes(repository, folder):
            continue
        if any(folder.startswith(f"{parent}/") for parent in presets):
            continue
        paths = sorted(path for path in repository.disk.files(folder) if path.endswith(".md"))
        # A memory folder may hold only its index, which can leak as well as any note.
        notes = [path for path in paths if Location(path, folder, PLAIN).is_learning]
        if set(notes) - repository.git.list_ignored(notes):
            presets[folder] = _preset_by_name(folder) or _preset_by_content(repository, notes[:_SAMPLE_SIZE])
    return presets


def _may_hold_unchecked_notes(repository: Repository, folder: str) -> bool:
    name = posixpath.basename(folder).lower().strip("._").replace("_", "-")
    if name not in _FOLDER_NAMES and not _preset_by_name(folder):
        return False
    if NOT_THE_TEAMS.intersection(folder.split("/")):
        return False
    sample = f"{folder}/x.md"
    is_covered = any(location.is_learning for location in repository.config.locate_all([sample]))
    return not is_covered and not repository.config.excludes(sample)


def _preset_by_name(folder: str) -> Preset | None:
    if f"/{folder}".endswith(f"/{COMPOUND_FOLDER}"):
        return COMPOUND
    if any(f"/{folder}".endswith(f"/{name}") for name in MEMORY_FOLDERS):
        return MEMORY
    return None


def _preset_by_content(repository: Repository, paths: list[str]) -> Preset:
    titled = [path for path in paths if "title" in make_outside_record(repository, path).unmasked.fields]
    if len(titled) > 0.8 * len(paths):
        return COMPOUND
    return PLAIN


def config_offer(repository: Repository, folders: Mapping[str, Preset], with_schemas: bool) -> Offer:
    """`repository` is configured as if `folders` were listed already."""
    file = SettingsFile(repository, CONFIG_FILE)
    if folders:
        file.add(["folders"], {folder: preset.name for folder, preset in folders.items()})
    categories = _find_unlisted_categories(repository)
    if categories:
        # A list in the file takes the place of the built-in one.
        if not list_at(file.data, "categories"):
            categories = [*repository.config.categories, *categories]
        file.add(["categories"], categories)
    schemas = _add_schemas(repository, file) if with_schemas else []
    changes = [*schemas, *file.changes()]
    if not (changes or repository.disk.exists(CONFIG_FILE) or repository.learning_locations()):
        return Offer([Change(CONFIG_FILE, None, _EMPTY_CONFIG)])
    if with_schemas and not schemas:
        return Offer(changes, _NO_SCHEMA)
    return Offer(changes)


def _find_unlisted_categories(repository: Repository) -> list[str]:
    """Find the categories in use that the configuration lacks, less rare typos of a known one."""
    locations = [location for location in repository.learning_locations() if location.preset is THOUGHTS]
    known = [category_name(category) for category in repository.config.categories]
    counts: Counter[str] = Counter()
    for record in Collection(repository, locations, everyone=True).records():
        if record.category and record.category not in known:
            counts[record.category] += 1
    return sorted(name for name, count in counts.items() if count > 2 or not find_closest(name, known, 0.85))


def _add_schemas(repository: Repository, file: SettingsFile) -> list[Change]:
    """Draft a schema for each folder that has none, and name it in the configuration."""
    schemas = []
    for folder, notes in read_notes_without_schema(repository).items():
        path = f"{folder or 'learning'}.schema.yaml"
        if repository.disk.exists(path):
            raise Refused(f"{path} is there already; name it as the `schema` in {CONFIG_FILE}, or remove it")
        if folder is None:
            file.add(["schema"], path)
        else:
            _name_folders_schema(file, folder, path)
        schemas.append(Change(path, None, draft_schema(notes, in_thoughts=folder is None).encode()))
    return schemas


def _name_folders_schema(file: SettingsFile, folder: str, schema_path: str) -> None:
    spellings = {posixpath.normpath(key.replace("\\", "/")): key for key in mapping_at(file.data, "folders")}
    keys = ["folders", spellings[folder or "."]]
    entry = value_at(file.data, *keys)
    if isinstance(entry, str):
        file.replace_ours(keys, {"preset": entry, "schema": schema_path})
    else:
        file.add(keys, {"schema": schema_path})
