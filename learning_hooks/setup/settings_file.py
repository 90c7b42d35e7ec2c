"""A tool's settings in YAML, TOML or JSON: reading them, and adding to them in the style that they have."""

import os
import re
from typing import Any, Protocol

import yaml

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.yaml_tree import YamlProblem
from learning_hooks.repo.repository import Repository
from learning_hooks.setup import json_settings, toml_settings, yaml_settings
from learning_hooks.setup.settings import KeyRepeated, Keys, as_text, nest_under
from learning_hooks.setup.team_file import TeamFile


class Syntax(Protocol):
    """What the module of each format provides. Its edits need not be safe, since all are read back."""

    NAME: str

    def parse(self, text: str) -> Any: ...

    def plan_addition(self, document: Document, keys: Keys, value: Any) -> tuple[list[Edit], str]:
        """Return the edits, and the placeholder (such as `null`) that they replace, if any."""

    def plan_replacement(self, document: Document, keys: Keys, value: Any) -> Edit: ...


_SYNTAXES: dict[str, Syntax] = {".toml": toml_settings, ".json": json_settings, ".jsonc": json_settings}
NOT_PARSED = (ValueError, yaml.YAMLError, YamlProblem, RecursionError)


class SettingsFile:
    def __init__(self, repository: Repository, name: str) -> None:
        """A file that is not there is empty. Raises Refused for one that cannot be read."""
        self.name = name
        self._file = TeamFile(repository, name)
        self._syntax = _SYNTAXES.get(os.path.splitext(name)[1], yaml_settings)
        try:
            self.data = self._syntax.parse(self._file.document.text)
        except NOT_PARSED as error:
            # Only the place is given, since the library's message quotes the file.
            message = f"{name} is not valid {self._syntax.NAME}"
            places = re.findall(r"line \d+", str(error))
            if places:
                message += f" at {places[-1]}"
            raise Refused(message) from None

    def add(self, keys: Keys, value: Any) -> None:
        """Extend the list or mapping at `keys` with `value`, or create it. A tuple is a one-line list.

        Raises Refused rather than change anything that is there.
        """
        wanted = self._with_addition(self.data, keys, value)
        try:
            edits, placeholder = self._syntax.plan_addition(self._file.document, keys, value)
        except NOT_PARSED as error:
            raise self._refusal(error) from None
        self._apply(edits, wanted, ours=placeholder)

    def replace_ours(self, keys: Keys, value: Any) -> None:
        """Set a scalar that belongs to learning-lint, such as the pattern of its own hook."""
        current = self.data
        for key in keys:
            if isinstance(key, str) and (not isinstance(current, dict) or key not in current):
                self.add(keys, value)
                return
            current = current[key]
        if isinstance(current, list | dict):
            raise self._file.unsafe_to_edit()
        try:
            edit = self._syntax.plan_replacement(self._file.document, keys, value)
        except NOT_PARSED as error:
            raise self._refusal(error) from None
        old_text = self._file.document.source[edit.start : edit.end]
        self._apply([edit], _with_replacement(self.data, keys, value), ours=old_text)

    def explain(self, text: str, comment: str) -> None:
        """Put a comment above the line of YAML or TOML that `add` wrote `text` on."""
        document = self._file.document
        offset = document.text.rfind(text)
        if offset < 0:
            return
        line_start = document.line_span(offset)[0]
        line = document.text[line_start:offset]
        indent = line.removesuffix(line.lstrip())
        edit = Edit(line_start, line_start, f"{indent}# {comment}{document.newline}")
        self._apply([edit], self.data)

    def changes(self) -> list[Change]:
        return self._file.changes()

    def _apply(self, edits: list[Edit], wanted: Any, ours: str = "") -> None:
        def says_what_is_wanted(edited: Document) -> bool:
            # Anchors, merges and block scalars can give an edit another meaning.
            try:
                return bool(as_text(self._syntax.parse(edited.text)) == as_text(wanted))
            except NOT_PARSED:
                return False

        self._file.edit(edits, says_what_is_wanted, ours)
        self.data = self._syntax.parse(self._file.document.text)

    def _with_addition(self, data: Any, keys: Keys, value: Any, parent_key: str | int = "") -> Any:
        """Return a copy of `data` as it should read once `value` has been added at `keys`."""
        if data is None:
            return nest_under(keys, value)
        if keys:
            key = keys[0]
            if isinstance(data, list) and isinstance(key, int):
                return _with_replacement(data, [key], self._with_addition(data[key], keys[1:], value, key))
            if isinstance(data, dict):
                return {**data, key: self._with_addition(data.get(key), keys[1:], value, key)}
        elif isinstance(data, list) and isinstance(value, list | tuple):
            return [*data, *value]
        elif isinstance(data, dict) and isinstance(value, dict):
            for key in value:
                if key in data:
                    raise Refused(f"{self.name} has its own `{key}` already")
            return {**data, **value}
        if not parent_key:
            raise self._file.unsafe_to_edit()
        raise Refused(f"{self.name} has a value for `{parent_key}` that cannot be added to")

    def _refusal(self, error: Exception) -> Refused:
        if isinstance(error, KeyRepeated):
            return Refused(f"{self.name} has the key `{error}` twice; keep one of them")
        return self._file.unsafe_to_edit()


def _with_replacement(data: Any, keys: Keys, value: Any) -> Any:
    """Return a copy of `data` that has `value` at `keys`."""
    if not keys:
        return value
    copy = data.copy()
    copy[keys[0]] = _with_replacement(data[keys[0]], keys[1:], value)
    return copy
