"""Drafting a JSON Schema from the frontmatter that a folder's notes already agree on."""

import re
from collections import Counter
from typing import Any

from learning_hooks.core.errors import Refused
from learning_hooks.core.schema import KEYS, key_name
from learning_hooks.core.yaml_writing import flow_list, scalar
from learning_hooks.repo.repository import Repository, read_learning
from learning_hooks.secrets.mask import mask

Frontmatter = dict[str, Any]

FEWEST_NOTES = 5
_MOST_CHOICES = 20
_DATE = r"\d{4}-\d\d-\d\d"
_NULL = '"null"'
_JSON_TYPES = {str: "string", list: "array", dict: "object", bool: "boolean", int: "number", float: "number"}


def read_notes_without_schema(repository: Repository) -> dict[str | None, list[Frontmatter]]:
    """Read the frontmatter of each folder that has enough of it and no schema. `thoughts` is None."""
    listed_folders = dict(repository.config.folders)
    notes_by_folder: dict[str | None, list[Frontmatter]] = {}
    for location in repository.learning_locations():
        is_listed = location.folder in listed_folders
        if not (is_listed or location.user) or repository.config.folder_rules(location).schema:
            continue
        try:
            fields = read_learning(repository, location).fields.values()
        except Refused:  # `check` reports it
            continue
        folder = location.folder if is_listed else None
        notes_by_folder.setdefault(folder, []).append({key.text: value.as_json() for key, value in fields})
    return {folder: notes for folder, notes in notes_by_folder.items() if _has_enough_frontmatter(notes)}


def _has_enough_frontmatter(notes: list[Frontmatter]) -> bool:
    return len([note for note in notes if note]) >= FEWEST_NOTES


def draft_schema(notes: list[Frontmatter], in_thoughts: bool = False) -> str:
    """Write a JSON Schema in YAML that all `notes` pass. Its comments count, to show what to tighten."""
    values_by_key: dict[str, list[Any]] = {}
    for note in notes:
        for key, value in note.items():
            values_by_key.setdefault(key, []).append(value)
    keys = [key for key, values in values_by_key.items() if _belongs_in_schema(key, values)]
    keys.sort(key=lambda key: -len(values_by_key[key]))
    required_keys = [key for key in keys if len(values_by_key[key]) == len(notes)]
    lines = [
        f"# A JSON Schema, drafted from the frontmatter of {len(notes):,} notes. Edit it freely.",
        "type: object",
        f"required: {flow_list(required_keys)}",
        "properties:" if keys else "properties: {}",
    ]
    for key in keys:
        values = values_by_key[key]
        name = key_name(key)
        # In `thoughts`, the configuration lists the categories.
        may_be_choice = name not in KEYS or name == "type" or (name == "category" and not in_thoughts)
        lines.append(f"  {scalar(key)}:  # in {len(values):,} notes")
        lines += [f"    {line}" for line in _describe_values(values, may_be_choice)]
    return "\n".join([*lines, ""])


def _belongs_in_schema(key: str, values: list[Any]) -> bool:
    # Our own commands write some keys, in shapes that no note may have shown yet.
    is_ours = key_name(key) in KEYS and KEYS[key_name(key)].ours
    return len(values) >= FEWEST_NOTES and mask(key) == key and not is_ours


def _describe_values(values: list[Any], may_be_choice: bool) -> list[str]:
    types = sorted({_JSON_TYPES.get(type(value), _NULL) for value in values})
    if _NULL in types:  # a key that is waiting for its value
        return ["{}"]
    if len(types) > 1:
        return [f"type: [{', '.join(types)}]"]
    if types == ["string"]:
        if all(re.fullmatch(_DATE, value) for value in values):
            return ["type: string", "format: date"]
        counts = Counter(values)
        if may_be_choice and _is_fixed_list(counts):
            return ["enum:", *(f"  - {scalar(value)}  # {count:,}" for value, count in counts.most_common())]
    return [f"type: {types[0]}"]


def _is_fixed_list(counts: Counter[str]) -> bool:
    """Tell whether the values are a closed set. The share of those seen once is the chance of a new one."""
    seen_once = [value for value, count in counts.items() if count == 1]
    are_words = all(re.fullmatch(r"[\w.-]{1,40}", value) and mask(value) == value for value in counts)
    is_settled = len(counts) <= counts.total() / 2 and len(seen_once) <= max(1, counts.total() / 20)
    return are_words and is_settled and 1 < len(counts) <= _MOST_CHOICES
