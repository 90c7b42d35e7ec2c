"""Reading and validating `.learning-lint.yaml`."""

import posixpath
import re
from collections.abc import Callable, Collection
from typing import Any

from learning_hooks.core.config import AGENT_NAMES, SEVERITIES, Config, FolderRules
from learning_hooks.core.errors import BadConfig, describe_unknown
from learning_hooks.core.globs import TOO_INTRICATE, is_too_intricate
from learning_hooks.core.schema import PRESETS, Preset
from learning_hooks.core.yaml_tree import GLUED_COLON, Node, YamlProblem, parse_yaml


def parse_config(text: str, source: str) -> Config:
    """Return the configuration in `text`. Raises BadConfig, which names `source` and the line."""
    named_rules: list[Node] = []

    def line_of(offset: int) -> str:
        line = text.count("\n", 0, offset) + 1
        return f"{source}:{line}"

    def read_rules(node: Node) -> tuple[tuple[str, str], ...]:
        pairs = _read_pairs(node)
        named_rules.extend(name for name, _ in pairs)
        return tuple((_read_word(name), _read_severity(value)) for name, value in pairs)

    readers = {
        "folders": lambda node: _read_folders(node, read_rules),
        "exclude": _read_globs,
        "categories": _read_texts,
        "rules": read_rules,
        "schema": _read_path,
        "headings": _read_texts,
        "agent": {"min_messages": _read_count, "on_prompt": _read_switch},
        "promotion": {"agents": _read_agents, "target": _read_paths, "max_lines": _read_count},
        "distill": {"look_for": _read_texts, "ignore": _read_texts},
    }
    try:
        root = parse_yaml(text).root
        settings = _read_section(root, readers) if root else {}
    except YamlProblem as problem:
        raise BadConfig(f"{line_of(problem.offset)}: {problem}") from None
    presets = []
    own_rules = []
    for folder, folder_settings in settings.pop("folders", {}).items():
        presets.append((folder, folder_settings.pop("preset")))
        if folder_settings:
            own_rules.append((folder, FolderRules(**folder_settings)))
    # Only `check` knows the rules' names, and loading them here would slow every other command.
    rule_lines = tuple((_read_word(name), line_of(name.start)) for name in named_rules)
    return Config(folders=tuple(presets), own_rules=tuple(own_rules), rule_lines=rule_lines, **settings)


def _read_section(node: Node, readers: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Return a mapping's settings in one flat dictionary, where `agent.on_prompt` is `agent_on_prompt`.

    For each key, `readers` has the function that reads its value, or the readers of an inner mapping.
    """
    settings = {}
    for key, value in _read_pairs(node):
        outer, dot, inner = _read_word(key).partition(".")
        if dot and isinstance(readers.get(outer), dict):
            raise YamlProblem(f"write `{inner}:` on a line of its own, indented under `{outer}:`", key.start)
        name = _read_choice(key, "key", readers)
        reader = readers[name]
        if isinstance(reader, dict):
            settings.update(_read_section(value, reader, f"{name}_"))
        elif not value.is_null:
            settings[prefix + name] = reader(value)
    return settings


def _read_pairs(node: Node) -> list[tuple[Node, Node]]:
    _refuse_glued_key(node)
    if node.kind != "mapping" and not node.is_null:
        raise YamlProblem("expected `key: value` entries", node.start)
    for key, _ in node.repeated_pairs():
        raise YamlProblem(f'"{key.text}" is given twice', key.start)
    return node.pairs()


def _refuse_glued_key(node: Node) -> None:
    """Name the cause where entries are expected, but YAML read `key:value` as one text."""
    if node.kind == "scalar" and re.search(GLUED_COLON, node.text):
        raise YamlProblem(
            "a key needs a plain colon and a plain space after it, as in `key: value`", node.start
        )


def _read_text(node: Node) -> str:
    if node.kind != "scalar" or node.is_null:
        raise YamlProblem("expected one value here", node.start)
    return node.text


def _read_texts(node: Node) -> tuple[str, ...]:
    if node.kind != "list":
        raise YamlProblem("expected a list, such as [a, b]", node.start)
    return tuple(map(_read_text, node.children))


def _read_globs(node: Node) -> tuple[str, ...]:
    patterns = _read_texts(node)
    for pattern, item in zip(patterns, node.children, strict=True):
        if is_too_intricate(pattern):
            raise YamlProblem(TOO_INTRICATE, item.start)
    return patterns


def _read_word(node: Node) -> str:
    return _read_text(node).strip().lower()


def _read_choice(node: Node, noun: str, known: Collection[str]) -> str:
    word = _read_word(node)
    if word not in known:
        raise YamlProblem(describe_unknown(noun, node.text, known), node.start)
    return word


def _read_agents(node: Node) -> tuple[str, ...]:
    return tuple(_read_choice(item, "agent", AGENT_NAMES) for item in node.as_list())


def _read_count(node: Node) -> int:
    text = _read_text(node)
    if not text.isdecimal() or len(text) >= 10 or int(text) == 0:
        raise YamlProblem("expected a whole number above 0", node.start)
    return int(text)


def _read_switch(node: Node) -> bool:
    if not isinstance(node.value, bool):
        raise YamlProblem("expected true or false", node.start)
    return node.value


def _read_path(node: Node) -> str:
    """Return a path inside the repository, in POSIX form. The root itself is the empty path."""
    path = posixpath.normpath(_read_text(node).replace("\\", "/"))
    if path.partition("/")[0] in ("", "..", "~") or ":" in path or "\0" in path:
        raise YamlProblem(f'"{node.text}" is not a path inside the repository', node.start)
    if "*" in path:
        raise YamlProblem(f'"{node.text}" is a pattern; give the path itself', node.start)
    return "" if path == "." else path


def _read_paths(node: Node) -> tuple[str, ...]:
    return tuple(map(_read_path, node.as_list()))


def _read_severity(node: Node) -> str:
    if node.value is False:  # which is what YAML makes of an unquoted `off`
        return "off"
    return _read_choice(node, "severity", SEVERITIES)


def _read_preset(node: Node) -> Preset:
    return PRESETS[_read_choice(node, "preset", PRESETS)]


def _read_folders(node: Node, read_rules: Callable[[Node], object]) -> dict[str, dict[str, Any]]:
    """Return, for each folder, its `preset` and the fields of its `FolderRules`."""
    _refuse_glued_key(node)
    if node.kind != "mapping":
        raise YamlProblem(
            f"`folders` takes `FOLDER: PRESET` entries; the presets are {', '.join(PRESETS)}", node.start
        )
    readers = {"preset": _read_preset, "schema": _read_path, "headings": _read_texts, "rules": read_rules}
    folders = {}
    for key, value in _read_pairs(node):
        if value.kind == "mapping":
            settings = _read_section(value, readers)
        else:
            settings = {"preset": _read_preset(value)}
        if "preset" not in settings:
            raise YamlProblem(f"this folder needs a `preset`: {', '.join(PRESETS)}", key.start)
        folders[_read_path(key)] = settings
    return folders
