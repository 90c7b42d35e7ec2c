"""Reading and validating `.learning-lint.yaml`."""

import posixpath
from collections.abc import Collection
from typing import Any

from learning_hooks.core.config import SEVERITIES, Config
from learning_hooks.core.errors import CannotRun, unknown
from learning_hooks.core.schema import PRESETS, Preset
from learning_hooks.core.yaml_tree import Node, YamlProblem, parse_yaml


def parse_config(text: str, source: str) -> Config:
    def line_of(offset: int) -> str:
        line = text.count("\n", 0, offset) + 1
        return f"{source}:{line}"

    schema = {
        "folders": _folders,
        "exclude": _texts,
        "categories": _texts,
        "rules": _rules,
        "promotion": {"target": _inner_path, "max_lines": _count},
        "agent": {"min_messages": _count},
        "distill": {"look_for": _texts, "ignore": _texts},
    }
    try:
        root = parse_yaml(text).root
        settings = _section(root, schema, "") if root else {}
    except YamlProblem as problem:
        raise CannotRun(f"{line_of(problem.offset)}: {problem}") from None
    # Only `check` knows the rules' names, and loading them here would slow every other command.
    rules = settings.pop("rules", [])
    return Config(
        rules=tuple((name.text.strip().lower(), severity) for name, severity in rules),
        rule_lines=tuple(line_of(name.start) for name, _ in rules),
        **settings,
    )


def _section(node: Node, schema: dict[str, Any], prefix: str) -> dict[str, Any]:
    settings = {}
    for key, value in _pairs(node):
        name = _choice(key, "key", schema)
        if isinstance(schema[name], dict):
            settings.update(_section(value, schema[name], f"{name}_"))
        elif not value.is_null:
            settings[prefix + name] = schema[name](value)
    return settings


def _pairs(node: Node) -> list[tuple[Node, Node]]:
    if node.kind != "mapping" and not node.is_null:
        raise YamlProblem("expected `key: value` entries", node.start)
    for key, _ in node.repeated_pairs():
        raise YamlProblem(f'"{key.text}" is given twice', key.start)
    return node.pairs()


def _text(node: Node) -> str:
    if node.kind != "scalar" or node.is_null:
        raise YamlProblem("expected one value here", node.start)
    return node.text


def _texts(node: Node) -> tuple[str, ...]:
    if node.kind != "list":
        raise YamlProblem("expected a list, such as [a, b]", node.start)
    return tuple(map(_text, node.children))


def _choice(node: Node, noun: str, known: Collection[str]) -> str:
    word = _text(node).strip().lower()
    if word not in known:
        raise YamlProblem(unknown(noun, node.text, known), node.start)
    return word


def _count(node: Node) -> int:
    if not (_text(node).isdecimal() and len(node.text) < 10 and int(node.text) > 0):
        raise YamlProblem("expected a whole number above 0", node.start)
    return int(node.text)


def _inner_path(node: Node) -> str:
    path = posixpath.normpath(_text(node).replace("\\", "/"))
    if path.partition("/")[0] in ("", "..", "~") or ":" in path or "\0" in path:
        raise YamlProblem(f'"{node.text}" is not a path inside the repository', node.start)
    if "*" in path:
        raise YamlProblem(f'"{node.text}" is a pattern; give the path itself', node.start)
    return "" if path == "." else path


def _rules(node: Node) -> list[tuple[Node, str]]:
    return [
        (name, "off" if value.value is False else _choice(value, "severity", SEVERITIES))
        for name, value in _pairs(node)
    ]


def _folders(node: Node) -> tuple[tuple[str, Preset], ...]:
    if node.kind != "mapping":
        raise YamlProblem(
            f"`folders` takes `FOLDER: PRESET` entries; the presets are {', '.join(PRESETS)}", node.start
        )
    return tuple(
        (_inner_path(key), PRESETS[_choice(value, "preset", PRESETS)]) for key, value in _pairs(node)
    )
