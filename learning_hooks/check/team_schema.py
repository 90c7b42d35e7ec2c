"""Load a team's JSON Schema for frontmatter from the repository, and say what breaks it."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import jsonschema_rs

from learning_hooks.core.document import Document
from learning_hooks.core.errors import BadConfig, Unreadable, find_closest_spelling
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.schema import KEYS
from learning_hooks.core.tree import Tree
from learning_hooks.core.wording import shorten, word_set
from learning_hooks.core.yaml_tree import Node, YamlProblem, parse_yaml

_REPOSITORY = "repository:///"  # the base of a relative `$ref`
_MOST_CHOICES_LISTED = 12
_MAPS_OF_SCHEMAS = word_set("properties patternProperties dependentSchemas definitions $defs")
_HOLDING_SCHEMAS = word_set(
    "items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties"
    " propertyNames allOf anyOf oneOf not if then else"
)
_ASSERTING = word_set(
    "$ref $dynamicRef type enum const required dependentRequired dependencies pattern format minimum maximum"
    " exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems"
    " minContains maxContains minProperties maxProperties"
)
_KEYWORDS = _MAPS_OF_SCHEMAS | _HOLDING_SCHEMAS | _ASSERTING
_ONLY_DESCRIBING = word_set("$schema $id $comment title description")


class Breach(NamedTuple):
    """One way in which frontmatter breaks the schema."""

    node: Node | None  # the key or value at fault; None for a key that the top level lacks
    message: str
    help: str = ""
    nearest: str | None = None  # the allowed text that `node` is likeliest to mean


class TeamSchema:
    def __init__(self, tree: Tree, path: str) -> None:
        """Load the schema, or raise BadConfig. A `$ref` may name only another file of the repository."""
        self.path = path
        self._tree = tree
        self.sources: list[bytes] = []  # of every file that it was read from
        self._refusal: BadConfig | None = None
        self._contents = self._read(path)
        if not isinstance(self._contents, dict):
            raise BadConfig(f"the schema {path} is not a JSON Schema: it must be a mapping")
        other_keys = self._contents.keys() - _ONLY_DESCRIBING
        if other_keys and _KEYWORDS.isdisjoint(other_keys):
            raise BadConfig(f"the schema {path} is not a JSON Schema: it has no `properties` or like keyword")
        try:
            self._validator = jsonschema_rs.validator_for(
                self._contents,
                base_uri=_REPOSITORY + quote(path),
                retriever=self._retrieve,
                validate_formats=True,
            )
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            if self._refusal:
                raise self._refusal from None
            raise BadConfig(_describe_invalid_schema(path, error)) from None

    def _retrieve(self, uri: str) -> Any:
        try:
            if not uri.startswith(_REPOSITORY):
                raise BadConfig(f"the schema {self.path} refers to {uri}; copy that into the repository")
            return self._read(unquote(uri.removeprefix(_REPOSITORY)))
        except BadConfig as refusal:
            self._refusal = refusal  # the library would wrap it in words of its own
            raise

    def _read(self, path: str) -> Any:
        real = self._tree.resolve(path)
        if real is None or path.startswith(("/", "~")):
            raise BadConfig(f"the schema {path} lies outside the repository")
        try:
            self.sources.append(self._tree.read(real, LEARNING_BYTES))
            text = Document.decode(self.sources[-1]).text
            if path.lower().endswith(".json"):
                contents = json.loads(text, object_pairs_hook=_refuse_repeated_keys)
            else:
                contents = _load_yaml(text)
            _refuse_misspelt_keywords(contents)
            return contents
        except Unreadable as error:
            raise BadConfig(f"the schema {path} {error}") from None
        except YamlProblem as error:
            line = text.count("\n", 0, error.offset) + 1
            raise BadConfig(f"the schema {path} cannot be read: {error} (line {line})") from None
        except (ValueError, RecursionError) as error:
            raise BadConfig(f"the schema {path} cannot be read: {error}") from None

    @property
    def required(self) -> list[str]:
        """The keys that a file must have, whatever else it says."""
        errors = self._validator.iter_errors({})
        return [error.kind.as_dict()["property"] for error in errors if error.kind.name == "required"]

    def describing(self, key: str) -> dict[str, Any]:
        """Return the part for a top-level key. It is empty if there is none, or it lies in another file."""
        part = self._contents.get("properties", {}).get(key)
        return part if isinstance(part, dict) else {}

    def breaches(self, root: Node | None) -> Iterator[Breach]:
        values = root.as_json() if root else {}
        for error in self._validator.iter_errors(values):
            node = _find_node(root, error.instance_path)
            name = ".".join(str(step) for step in error.instance_path)  # empty for the top level
            choices = _list_choices(error)
            if error.kind.name == "required":
                yield self._explain_missing_key(error, node, name)
            elif error.kind.name in ("additionalProperties", "unevaluatedProperties") and node:
                yield from self._explain_unknown_keys(error, node, name)
            elif node and node.kind == "scalar" and choices:
                message = f'"{node.text}" is not allowed in `{name}`'
                yield _suggest_nearest(node, message, choices, f"use one of {_join_choices(choices)}")
            else:
                yield self._explain_in_librarys_words(error, node, name)

    def _explain_missing_key(self, error: Any, node: Node | None, name: str) -> Breach:
        key = error.kind.as_dict()["property"]
        part = self._find_properties_beside(error).get(key)
        advice = f"add it; {self.path} requires it"
        if isinstance(part, dict) and part.get("enum"):
            advice = f"add it, as one of {_join_choices(part['enum'])}"
        if not name:
            return Breach(None, f"`{key}` is missing", advice)
        return Breach(node, f"`{name}.{key}` is missing", advice)

    def _explain_unknown_keys(self, error: Any, node: Node, name: str) -> Iterator[Breach]:
        unused = [key for key in self._find_properties_beside(error) if not node.get(key)]
        unexpected = error.kind.as_dict()["unexpected"]
        for key, _ in node.pairs():
            # The keys that our own commands add are allowed unless the schema speaks of them.
            is_ours = not name and key.text in KEYS and KEYS[key.text].ours
            if key.text in unexpected and not is_ours:
                yield _suggest_nearest(key, f"`{key.text}` is not a key of {self.path}", unused, "remove it")

    def _explain_in_librarys_words(self, error: Any, node: Node | None, name: str) -> Breach:
        # The library's message starts with the value, which may be long, and which the excerpt shows.
        value = json.dumps(error.instance, ensure_ascii=False, separators=(",", ":"))
        complaint = error.message.removeprefix(value)
        if not complaint.startswith(" "):
            complaint = f": {complaint}"
        if not name:
            return Breach(None, f"the frontmatter{complaint}", f"see {self.path}")
        return Breach(node, f"`{name}`{complaint}", f"see {self.path}")

    def _find_properties_beside(self, error: Any) -> dict[str, Any]:
        """Return the `properties` next to the broken keyword, or none if that lies in another file."""
        part = self._contents
        try:
            for step in error.schema_path[:-1]:
                part = part[step]
        except (LookupError, TypeError):
            return {}
        if not isinstance(part, dict):
            return {}
        return dict(part.get("properties", {}))


def _describe_invalid_schema(path: str, error: Exception) -> str:
    complaint = shorten(str(getattr(error, "message", error)), 300)
    where = "/".join(str(step) for step in getattr(error, "instance_path", ()))
    if not where:
        return f"the schema {path} is not valid: {complaint}"
    choices = _list_choices(error)
    if choices:
        complaint = f"use one of {_join_choices(choices)}"
    return f"the schema {path} is not valid at {where}: {complaint}"


def _list_choices(error: Any) -> list[Any]:
    """List the values that would do in place of the one at fault, if the schema lists any."""
    if error.kind.name == "enum":
        return list(error.kind.options)
    if error.kind.name == "const":
        return [error.kind.expected_value]
    choices = []
    if error.kind.name in ("anyOf", "oneOf"):
        for branch_errors in getattr(error.kind, "context", ()):
            for branch_error in branch_errors:
                if branch_error.instance_path == error.instance_path:
                    choices += _list_choices(branch_error)
    return choices


def _refuse_misspelt_keywords(schema: Any) -> None:
    """Raise ValueError for a keyword such as `requried`, which JSON Schema would ignore."""
    if isinstance(schema, list):
        for part in schema:
            _refuse_misspelt_keywords(part)
    if not isinstance(schema, dict):
        return
    for key, value in schema.items():
        if key in _MAPS_OF_SCHEMAS and isinstance(value, dict):
            _refuse_misspelt_keywords(list(value.values()))
        elif key in _HOLDING_SCHEMAS:
            _refuse_misspelt_keywords(value)
        elif key not in _KEYWORDS and key not in _ONLY_DESCRIBING and not key.startswith("x-"):
            meant = find_closest_spelling(key, _KEYWORDS, 0.85)
            if meant:
                raise ValueError(f'"{key}" is no keyword; did you mean "{meant}"?')


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the pairs as a mapping, or raise ValueError if a key is given twice."""
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f'"{key}" is given twice')
        mapping[key] = value
    return mapping


def _load_yaml(text: str) -> Any:
    root, nodes = parse_yaml(text)
    for node in nodes:
        _refuse_repeated_keys([(key.text, value) for key, value in node.pairs()])
    return root.as_json() if root else None


def _find_node(node: Node | None, steps: list[str | int]) -> Node | None:
    """Follow the keys and indexes in `steps` down from `node`."""
    for step in steps:
        if node is None:
            return None
        if node.kind == "list":
            node = node.children[int(step)]
        else:
            values = {key.text: value for key, value in node.pairs()}
            node = values.get(str(step))
    return node


def _suggest_nearest(node: Node, message: str, allowed: list[Any], other_advice: str) -> Breach:
    nearest = find_closest_spelling(node.text, [choice for choice in allowed if isinstance(choice, str)])
    if not nearest:
        return Breach(node, message, other_advice)
    return Breach(node, message, f'did you mean "{nearest}"?', nearest)


def _join_choices(choices: list[Any]) -> str:
    shown = []
    for choice in choices[:_MOST_CHOICES_LISTED]:
        if isinstance(choice, str):
            shown.append(choice)
        else:
            shown.append(json.dumps(choice))
    if len(choices) > _MOST_CHOICES_LISTED:
        shown.append("…")
    return ", ".join(shown)
