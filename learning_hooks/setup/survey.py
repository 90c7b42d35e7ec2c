"""The learnings that a repository already has, the conventions they follow, and settings to match."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from learning_hooks.core.config import USER_CONFIG_FILE
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused, closest
from learning_hooks.core.locations import Location, slugify
from learning_hooks.core.schema import (
    COMPOUND,
    COMPOUND_FOLDER,
    KEYS,
    MEMORY,
    MEMORY_FOLDERS,
    PLAIN,
    THOUGHTS,
    Preset,
    category_name,
    key_name,
)
from learning_hooks.core.yaml_tree import scalar
from learning_hooks.repo.repository import Repository, read_learning
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.search.collection import Collection, record_outside
from learning_hooks.secrets.mask import mask
from learning_hooks.setup.settings_file import SettingsFile, at, list_at, mapping_at
from learning_hooks.setup.wiring import Offer

_FOLDER_NAMES = {"learnings", "lessons-learned", "agent-learnings"}
_NOT_THE_TEAMS = {"fixtures", "__fixtures__", "testdata", "vendor", "third_party"}
_SAMPLE = 40
_EMPTY_CONFIG = b"# The settings of learning-lint. Even empty, this file tells agents that it is in use.\n"

_FEWEST_NOTES = 5
_MOST_CHOICES = 20
_DATE = r"\d{4}-\d\d-\d\d"
_JSON_TYPES = {str: "string", list: "array", dict: "object", bool: "boolean", int: "number", float: "number"}


def unconfigured_folders(repository: Repository) -> dict[str, Preset]:
    found: dict[str, Preset] = {}
    for folder in sorted(repository.disk.folders([])):
        name, preset = posixpath.basename(folder).lower().strip("._").replace("_", "-"), _known_preset(folder)
        inside = f"{folder}/x.md"
        if (
            (preset or name in _FOLDER_NAMES)
            and _NOT_THE_TEAMS.isdisjoint(folder.split("/"))
            and not any(each.is_learning for each in repository.config.located([inside]))
            and not repository.config.excludes(inside)
            and not folder.startswith(tuple(f"{each}/" for each in found))
        ):
            paths = sorted(path for path in repository.disk.files(folder) if path.endswith(".md"))
            # A memory folder may hold only its index, which can leak as well as any note.
            notes = [path for path in paths if Location(path, folder, PLAIN).is_learning]
            if set(notes) - repository.git.ignored(notes):
                found[folder] = preset or _fitting_preset(repository, notes[:_SAMPLE])
    return found


def _known_preset(folder: str) -> Preset | None:
    presets = {COMPOUND_FOLDER: COMPOUND} | dict.fromkeys(MEMORY_FOLDERS, MEMORY)
    return next((preset for name, preset in presets.items() if f"/{folder}".endswith(f"/{name}")), None)


def _fitting_preset(repository: Repository, paths: list[str]) -> Preset:
    titled = sum("title" in record_outside(repository, path).unmasked.fields for path in paths)
    return COMPOUND if titled > 0.8 * len(paths) else PLAIN


def _own_categories(repository: Repository) -> list[str]:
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


def config_offer(repository: Repository, folders: Mapping[str, Preset], with_schemas: bool) -> Offer:
    """`repository` is configured as if `folders` were listed already."""
    file = SettingsFile(repository, CONFIG_FILE)
    if folders:
        file.add(["folders"], {folder: preset.name for folder, preset in folders.items()})
    if categories := _own_categories(repository):
        built_in = [] if list_at(file.data, "categories") else repository.config.categories
        file.add(["categories"], [*built_in, *categories])
    schemas = list(_add_schemas(repository, file)) if with_schemas else []
    if not (file.changes() or repository.disk.exists(CONFIG_FILE) or repository.learning_locations()):
        return Offer([Change(CONFIG_FILE, None, _EMPTY_CONFIG)])
    nothing = f"No schema was drafted: no folder without one has {_FEWEST_NOTES} notes with frontmatter."
    return Offer([*schemas, *file.changes()], nothing * (with_schemas and not schemas))


def _add_schemas(repository: Repository, file: SettingsFile) -> Iterator[Change]:
    for folder, notes in frontmatter_without_schema(repository).items():
        path = f"{folder or 'learning'}.schema.yaml"
        if repository.disk.exists(path):
            raise Refused(f"{path} is there already; name it as the `schema` in {CONFIG_FILE}, or remove it")
        listed = {posixpath.normpath(key.replace("\\", "/")): key for key in mapping_at(file.data, "folders")}
        if folder is None:
            file.add(["schema"], path)
        else:
            keys = ["folders", listed[folder or "."]]
            preset = at(file.data, *keys)
            file.add(keys, ({} if isinstance(preset, dict) else {"preset": preset}) | {"schema": path})
        yield Change(path, None, drafted_schema(notes, in_thoughts=folder is None).encode())


def frontmatter_without_schema(repository: Repository) -> dict[str | None, list[dict[str, Any]]]:
    """By configured folder, with None for `thoughts`, where there is enough of it to draft a schema from."""
    config, notes = repository.config, dict[str | None, list[dict[str, Any]]]()
    for location in repository.learning_locations():
        is_listed = location.folder in dict(config.folders)
        if (is_listed or location.user) and not config.folder_rules(location).schema:
            with suppress(Refused):
                fields = read_learning(repository, location).fields.values()
                written = {key.text: value.as_json() for key, value in fields}
                notes.setdefault(location.folder if is_listed else None, []).append(written)
    return {folder: found for folder, found in notes.items() if sum(map(bool, found)) >= _FEWEST_NOTES}


def drafted_schema(notes: list[dict[str, Any]], in_thoughts: bool = False) -> str:
    """A JSON Schema in YAML that all of `notes` pass. Its comments give counts, to show what to tighten."""
    values: dict[str, list[Any]] = {}
    for note in notes:
        for key, value in note.items():
            values.setdefault(key, []).append(value)
    # Our own commands write some keys, in shapes that no note may have shown yet.
    keys = [
        key
        for key, seen in sorted(values.items(), key=lambda each: -len(each[1]))
        if len(seen) >= _FEWEST_NOTES and mask(key) == key
        if not (key_name(key) in KEYS and KEYS[key_name(key)].ours)
    ]
    lines = [f"# A JSON Schema, drafted from the frontmatter of {len(notes):,} notes. Edit it freely."]
    lines += [
        "type: object",
        f"required: [{', '.join(scalar(x) for x in keys if len(values[x]) == len(notes))}]",
    ]
    lines.append("properties:" if keys else "properties: {}")
    for key in keys:
        name = key_name(key)
        may_be_choice = name not in KEYS or name == "type" or (name == "category" and not in_thoughts)
        first, *others = _constraints(values[key], may_be_choice) or ["{}"]
        count = f"  # in {len(values[key]):,} notes"
        lines += [f"  {scalar(key)}:{count}", *(f"    {line}" for line in (first, *others))]
    return "\n".join([*lines, ""])


def _constraints(values: list[Any], may_be_choice: bool) -> list[str]:
    types = sorted({_JSON_TYPES.get(type(value), '"null"') for value in values})
    if types == ["string"] and all(re.fullmatch(_DATE, value) for value in values):
        return ["type: string", "format: date"]
    if types == ["string"] and may_be_choice and _is_closed(counts := Counter(values)):
        return ["enum:", *(f"  - {scalar(value)}  # {count:,}" for value, count in counts.most_common())]
    if '"null"' in types:  # a key that is waiting for its value
        return []
    return [f"type: {types[0]}" if len(types) == 1 else f"type: [{', '.join(types)}]"]


def _is_closed(counts: Counter[str]) -> bool:
    """Whether these are a fixed list of choices. The share of values seen once is the chance of a new one."""
    seen_once = sum(count == 1 for count in counts.values())
    are_words = all(re.fullmatch(r"[\w.-]{1,40}", value) and mask(value) == value for value in counts)
    is_settled = len(counts) <= counts.total() / 2 and seen_once <= max(1, counts.total() / 20)
    return are_words and is_settled and 1 < len(counts) <= _MOST_CHOICES


def unclaimed_folders(repository: Repository) -> dict[str, str]:
    """The personal folders by their owners, if none of them is known to be the user's."""
    folders = {each.user or "": each.folder for each in repository.learning_locations() if each.personal}
    is_known = repository.user_config.user or repository.user() in (slugify(each, 30) for each in folders)
    return {} if is_known else folders


def likely_user(repository: Repository) -> str | None:
    """The one owner in whose folder the user wrote most commits, or without commits, whose name is theirs."""
    git = repository.git
    name, email = git.user_name(), (git.ask("config", "user.email") or "").lower()
    own_names = {*slugify(name).split("-"), slugify(email.partition("@")[0].rpartition("+")[2])}

    def is_users(owner: str, folder: str) -> bool:
        authors = (git.ask("log", "--format=%aE%n%aN", "--diff-filter=A", "--", folder) or "").splitlines()
        own = [
            each.lower() == email or by == name for each, by in zip(authors[::2], authors[1::2], strict=False)
        ]
        return sum(own) > len(own) / 2 if own else slugify(owner) in own_names

    likely = [owner for owner, folder in unclaimed_folders(repository).items() if is_users(owner, folder)]
    return likely[0] if len(likely) == 1 else None


def user_offer(repository: Repository, user: str) -> Offer:
    file = SettingsFile(repository, USER_CONFIG_FILE)
    if at(file.data, "user") != user:
        file.add(["user"], user)
    return Offer(file.changes())
