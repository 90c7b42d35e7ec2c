"""Reading and validating `.learning-lint.yaml`."""

import posixpath
from collections.abc import Callable, Collection

from learning_hooks.core.config import AGENT_NAMES, SEVERITIES, Config, FolderRules
from learning_hooks.core.errors import BadConfig, unknown
from learning_hooks.core.globs import TOO_INTRICATE, is_too_intricate
from learning_hooks.core.light_typing import Any
from learning_hooks.core.schema import PRESETS, Preset
from learning_hooks.core.yaml_tree import Node, YamlProblem, parse_yaml


def parse_config(text: str, source: str) -> Config:
    named_rules: list[Node] = []

    def line_of(offset: int) -> str:
        line = text.count("\n", 0, offset) + 1
        return f"{source}:{line}"

    def rules(node: Node) -> tuple[tuple[str, str], ...]:
        named_rules.extend(name for name, _ in _pairs(node))
        return tuple((_word(name), _severity(value)) for name, value in _pairs(node))

    keys = {
        "folders": lambda node: _folders(node, rules),
        "exclude": _globs,
        "categories": _texts,
        "rules": rules,
        "schema": _inner_path,
        "headings": _texts,
        "agent": {"min_messages": _count, "on_prompt": _switch},
        "promotion": {
            "agents": lambda node: tuple(_choice(each, "agent", AGENT_NAMES) for each in _one_or_more(node)),
            "target": lambda node: tuple(map(_inner_path, _one_or_more(node))),
            "max_lines": _count,
        },
        "distill": {"look_for": _texts, "ignore": _texts},
    }
    try:
        root = parse_yaml(text).root
        settings = _section(root, keys, "") if root else {}
    except YamlProblem as problem:
        raise BadConfig(f"{line_of(problem.offset)}: {problem}") from None
    folders = settings.pop("folders", {})
    return Config(
        folders=tuple((folder, own.pop("preset")) for folder, own in folders.items()),
        own_rules=tuple((folder, FolderRules(**own)) for folder, own in folders.items() if own),
        # Only `check` knows the rules' names, and loading them here would slow every other command.
        rule_lines=tuple((_word(name), line_of(name.start)) for name in named_rules),
        **settings,
    )


def _section(node: Node, keys: dict[str, Any], prefix: str) -> dict[str, Any]:
    settings = {}
    for key, value in _pairs(node):
        outer, dot, inner = _word(key).partition(".")
        if dot and isinstance(keys.get(outer), dict):
            raise YamlProblem(f"write `{inner}:` on a line of its own, indented under `{outer}:`", key.start)
        name = _choice(key, "key", keys)
        if isinstance(keys[name], dict):
            settings.update(_section(value, keys[name], f"{name}_"))
        elif not value.is_null:
            settings[prefix + name] = keys[name](value)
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


def _one_or_more(node: Node) -> list[Node]:
    return node.children if node.kind == "list" else [node]


def _globs(node: Node) -> tuple[str, ...]:
    patterns = _texts(node)
    for pattern, item in zip(patterns, node.children, strict=True):
        if is_too_intricate(pattern):
            raise YamlProblem(TOO_INTRICATE, item.start)
    return patterns


def _word(node: Node) -> str:
    return _text(node).strip().lower()


def _choice(node: Node, noun: str, known: Collection[str]) -> str:
    word = _word(node)
    if word not in known:
        raise YamlProblem(unknown(noun, node.text, known), node.start)
    return word


def _count(node: Node) -> int:
    if not (_text(node).isdecimal() and len(node.text) < 10 and int(node.text) > 0):
        raise YamlProblem("expected a whole number above 0", node.start)
    return int(node.text)


def _switch(node: Node) -> bool:
    if not isinstance(node.value, bool):
        raise YamlProblem("expected true or false", node.start)
    return node.value


def _inner_path(node: Node) -> str:
    path = posixpath.normpath(_text(node).replace("\\", "/"))
    if path.partition("/")[0] in ("", "..", "~") or ":" in path or "\0" in path:
        raise YamlProblem(f'"{node.text}" is not a path inside the repository', node.start)
    if "*" in path:
        raise YamlProblem(f'"{node.text}" is a pattern; give the path itself', node.start)
    return "" if path == "." else path


def _severity(node: Node) -> str:
    return "off" if node.value is False else _choice(node, "severity", SEVERITIES)


def _preset(node: Node) -> Preset:
    return PRESETS[_choice(node, "preset", PRESETS)]


def _folders(node: Node, rules: Callable[[Node], object]) -> dict[str, dict[str, Any]]:
    """By folder, its `preset` and the fields of its `FolderRules`."""
    if node.kind != "mapping":
        raise YamlProblem(
            f"`folders` takes `FOLDER: PRESET` entries; the presets are {', '.join(PRESETS)}", node.start
        )
    keys = {"preset": _preset, "schema": _inner_path, "headings": _texts, "rules": rules}
    folders = {}
    for key, value in _pairs(node):
        own = _section(value, keys, "") if value.kind == "mapping" else {"preset": _preset(value)}
        if "preset" not in own:
            raise YamlProblem(f"this folder needs a `preset`: {', '.join(PRESETS)}", key.start)
        folders[_inner_path(key)] = own
    return folders
