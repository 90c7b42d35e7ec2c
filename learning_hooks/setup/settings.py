"""Looking things up in another tool's parsed settings, which may have any shape."""

from collections.abc import Sequence
from typing import Any

Keys = Sequence[str | int]  # the way to a value: keys of mappings, and positions in lists


class KeyRepeated(ValueError):
    """A key on the way to an edit stands twice, and tools disagree about which of the two counts."""


def value_at(settings: Any, *keys: str) -> Any:
    """Follow `keys` through nested mappings. Return None where the way ends early."""
    for key in keys:
        if not isinstance(settings, dict):
            return None
        settings = settings.get(key)
    return settings


def list_at(settings: Any, *keys: str) -> list[Any]:
    """Return the list at `keys`. A lone value counts as a list of one."""
    value = value_at(settings, *keys)
    if isinstance(value, list):
        return value
    if value:
        return [value]
    return []


def mapping_at(settings: Any, *keys: str) -> dict[str, Any]:
    value = value_at(settings, *keys)
    if isinstance(value, dict):
        return value
    return {}


def text_at(settings: Any, *keys: str) -> str:
    value = value_at(settings, *keys)
    if value is None or isinstance(value, list | dict):
        return ""
    return str(as_text(value))


def as_text(value: Any) -> Any:
    """Turn every scalar in `value` into text, so that values compare alike in YAML, TOML and JSON."""
    if isinstance(value, dict):
        return {key: as_text(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_text(item) for item in value]
    if isinstance(value, bool):
        return str(value).lower()
    return str(value)


def nest_under(keys: Keys, value: Any) -> Any:
    """Wrap `value` in one mapping for each of `keys`."""
    for key in reversed(keys):
        value = {key: value}
    return value
