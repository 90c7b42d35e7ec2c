"""A team's JSON Schema for frontmatter: loading it from the repository, and saying what breaks it."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import jsonschema_rs

from learning_hooks.core.document import Document
from learning_hooks.core.errors import BadConfig, Unreadable, closest
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.schema import KEYS
from learning_hooks.core.tree import Tree
from learning_hooks.core.wording import shortened, word_set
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
    node: Node | None  # the key or value at fault; None for a key that the top level lacks
    message: str
    help: str = ""
    nearest: str | None = None  # the allowed text that `node` is likeliest to mean


class TeamSchema:
    def __init__(self, tree: Tree, path: str) -> None:
        """Raises BadConfig. A `$ref` may name another file of the repository, and nothing else."""
        self.path, self._tree = path, tree
        self.sources: list[bytes] = []  # of every file that it was read from
        self._refusal: BadConfig | None = None
        self._contents = self._read(path)
        if not isinstance(self._contents, dict):
            raise BadConfig(f"the schema {path} is not a JSON Schema: it must be a mapping")
        if self._contents.keys() - _ONLY_DESCRIBING and _KEYWORDS.isdisjoint(self._contents):
            raise BadConfig(f"the schema {path} is not a JSON Schema: it has no `properties` or like keyword")
        try:
            self._validator = jsonschema_rs.validator_for(
                self._contents,
                base_uri=_REPOSITORY + quote(path),
                retriever=self._retrieve,
                validate_formats=True,
            )
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            where = "/".join(map(str, getattr(error, "instance_path", ())))
            said = shortened(str(getattr(error, "message", error)), 300)
            if where and (choices := _choices(error)):
                said = f"use one of {_listed(choices)}"
            raise self._refusal or BadConfig(
                f"the schema {path} is not valid{where and f' at {where}'}: {said}"
            ) from None

    def _retrieve(self, uri: str) -> Any:
        try:
            if not uri.startswith(_REPOSITORY):
                raise BadConfig(f"the schema {self.path} refers to {uri}; copy that into the repository")
            return self._read(unquote(uri.removeprefix(_REPOSITORY)))
        except BadConfig as refusal:
            self._refusal = refusal  # the library would wrap it in words of its own
            raise

    def _read(self, path: str) -> Any:
        real = None if path.startswith(("/", "~")) else self._tree.resolve(path)
        if real is None:
            raise BadConfig(f"the schema {path} lies outside the repository")
        try:
            self.sources.append(self._tree.read(real, LEARNING_BYTES))
            text = Document.decode(self.sources[-1]).text
            is_json = path.lower().endswith(".json")
            contents = json.loads(text, object_pairs_hook=_each_key_once) if is_json else _from_yaml(text)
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
        errors = (each for each in self._validator.iter_errors({}) if each.kind.name == "required")
        return [error.kind.as_dict()["property"] for error in errors]

    def describing(self, key: str) -> dict[str, Any]:
        """The part for a top-level key; empty if there is none, or it lies in another file."""
        part = self._contents.get("properties", {}).get(key)
        return part if isinstance(part, dict) else {}

    def breaches(self, root: Node | None) -> Iterator[Breach]:
        for error in self._validator.iter_errors(root.as_json() if root else {}):
            node, name = _node_at(root, error.instance_path), ".".join(map(str, error.instance_path))
            yield from self._explained(error, node, name)

    def _explained(self, error: Any, node: Node | None, name: str) -> Iterator[Breach]:
        kind, details = error.kind.name, error.kind.as_dict()
        if kind == "required":
            key = details["property"]
            allowed = self._beside(error).get("properties", {}).get(key)
            choices = allowed.get("enum") if isinstance(allowed, dict) else None
            advice = (
                f"add it, as one of {_listed(choices)}" if choices else f"add it; {self.path} requires it"
            )
            yield Breach(node if name else None, f"`{f'{name}.{key}'.lstrip('.')}` is missing", advice)
        elif kind in ("additionalProperties", "unevaluatedProperties") and node:
            known = [each for each in self._beside(error).get("properties", {}) if not node.get(each)]
            # The keys that our own commands add are allowed unless the schema speaks of them.
            unexpected = [
                each for each in details["unexpected"] if name or not (each in KEYS and KEYS[each].ours)
            ]
            for key in (key for key, _ in node.pairs() if key.text in unexpected):
                yield _with_nearest(key, f"`{key.text}` is not a key of {self.path}", known, "remove it")
        elif node and node.kind == "scalar" and (choices := _choices(error)):
            message = f'"{node.text}" is not allowed in `{name}`'
            yield _with_nearest(node, message, choices, f"use one of {_listed(choices)}")
        else:
            # The library's message starts with the value, which may be long, and which the excerpt shows.
            said = error.message.removeprefix(
                json.dumps(error.instance, ensure_ascii=False, separators=(",", ":"))
            )
            subject = f"`{name}`" if name else "the frontmatter"
            joint = "" if said.startswith(" ") else ": "
            yield Breach(node if name else None, subject + joint + said, f"see {self.path}")

    def _beside(self, error: Any) -> dict[str, Any]:
        """The part of the schema that holds the broken keyword; empty if that lies in another file."""
        part = self._contents
        try:
            for step in error.schema_path[:-1]:
                part = part[step]
        except (LookupError, TypeError):
            return {}
        return part if isinstance(part, dict) else {}


def _choices(error: Any) -> list[Any]:
    """The values that would do in place of the one at fault, if the schema lists any."""
    kind = error.kind.name
    if kind in ("anyOf", "oneOf"):
        branches = (each for branch in getattr(error.kind, "context", ()) for each in branch)
        return [
            choice
            for each in branches
            if each.instance_path == error.instance_path
            for choice in _choices(each)
        ]
    return error.kind.options if kind == "enum" else [error.kind.expected_value] if kind == "const" else []


def _refuse_misspelt_keywords(schema: Any) -> None:
    """JSON Schema ignores a keyword that it does not know, so `requried` would let everything pass."""
    for part in schema if isinstance(schema, list) else [schema]:
        for key, value in part.items() if isinstance(part, dict) else ():
            if key in _MAPS_OF_SCHEMAS and isinstance(value, dict):
                _refuse_misspelt_keywords(list(value.values()))
            elif key in _HOLDING_SCHEMAS:
                _refuse_misspelt_keywords(value)
            elif key not in _KEYWORDS and key not in _ONLY_DESCRIBING and not key.startswith("x-"):
                keywords = {each.lower(): each for each in _KEYWORDS}
                if meant := closest(key, keywords, 0.85):
                    raise ValueError(f'"{key}" is no keyword; did you mean "{keywords[meant]}"?')


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f'"{key}" is given twice')
        found[key] = value
    return found


def _from_yaml(text: str) -> Any:
    root, nodes = parse_yaml(text)
    for node in nodes:
        _each_key_once([(key.text, value) for key, value in node.pairs()])
    return root and root.as_json()


def _node_at(node: Node | None, steps: list[str | int]) -> Node | None:
    for step in steps:
        if node:
            node = (
                node.children[int(step)]
                if node.kind == "list"
                else {key.text: value for key, value in node.pairs()}.get(str(step))
            )
    return node


def _with_nearest(node: Node, message: str, allowed: list[Any], otherwise: str) -> Breach:
    texts = {each.lower(): each for each in allowed if isinstance(each, str)}
    nearest = closest(node.text, texts)
    return Breach(
        node,
        message,
        f'did you mean "{texts[nearest]}"?' if nearest else otherwise,
        nearest and texts[nearest],
    )


def _listed(choices: list[Any]) -> str:
    shown = (each if isinstance(each, str) else json.dumps(each) for each in choices[:_MOST_CHOICES_LISTED])
    return ", ".join(shown) + (", …" if len(choices) > _MOST_CHOICES_LISTED else "")
