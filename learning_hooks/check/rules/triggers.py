"""The rule that a learning's triggers can work."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.check.rules.rule import Subject, Violation, fix_by_replacing
from learning_hooks.check.rules.syntax import FRONTMATTER
from learning_hooks.core.schema import RETIRED_STATUSES, THOUGHTS
from learning_hooks.core.yaml_tree import Node
from learning_hooks.core.yaml_writing import quoted

# What a regular expression has, and code or a command seldom does.
_REGEX_SIGN = (
    r"\\[.()\[\]|]|\\[sdw][+*{]|^\\b|\\b$|^\^\w|[\w (]\.[*+]\??[\w(]| \.[*+] |\(\.[*+]"
    r"|\[(?:a-z|A-Z|0-9)|\((?:\?:)?[a-z]+(?:\|[a-z]+)+\)"
)
# The watched code may itself be about a regular expression.
_USES_A_REGEX = r"""\bre\.\w+\(|(?i:regex)|(?:^|[(=] ?)/|\b(?:e?grep|sed|rg|find) |\br["']"""
# How a manual or a list of permissions writes a command. No shell is given one like that.
_WRAPPED_COMMAND = r"`([^`]+)`|Bash\((.+)\)"
_COMMAND_NOTATION = r"^\$ |:\*$| <[\w-]+>(?: <[\w-]+>)*$| (?:\.\.\.|…)$"


class _Entry(NamedTuple):
    text: str
    span: tuple[int, int]
    is_whole_value: bool  # so replacing the span replaces this entry and no other


@FRONTMATTER.rule(
    "dead-trigger",
    "warning",
    "A trigger cannot work: a glob selects no file or is two globs, an anchor is not defined, or watched"
    " text is written as a regular expression.",
    why="The learning never comes up, and a rule that is promoted with such a scope never loads. Files that"
    " git ignores or a sparse checkout leaves out count as there, and a repository that holds only notes"
    " about other repositories is not asked for their files.",
    bad="watch_for: ['console\\.log\\(']",
    good="watch_for: ['console.log(']",
)
def dead_trigger(subject: Subject) -> Iterator[Violation]:
    literal_keys = ["watch_for", "watch_command"]
    if subject.location.preset is THOUGHTS:  # other tools describe symptoms in prose
        literal_keys.append("symptoms")
    if not any(key in subject.fields for key in ("applies_to", *literal_keys)) or _is_retired(subject):
        return
    for key in literal_keys:
        for entry in _list_entries(subject, key):
            if re.search(_REGEX_SIGN, entry.text) and not re.search(_USES_A_REGEX, entry.text):
                message = f"this looks like a regular expression, but `{key}` is literal text"
                yield _report(
                    entry, message, "give each text as it is written", _unescape_pattern(entry.text)
                )
    for entry in _list_entries(subject, "watch_command"):
        command = _strip_command_notation(entry.text)
        if command != entry.text:
            message = "no command is written like this, and `watch_command` is literal text"
            yield _report(entry, message, "give the words that are typed", command)
    entries = _list_entries(subject, "applies_to")
    if entries:
        # Only a learning with `applies_to` pays for reading other files and for the libraries behind globs.
        from learning_hooks.check.trigger_targets import Targets

        targets = Targets(subject)
        for entry in entries:
            fault = targets.find_fault(entry.text)
            if fault:
                yield _report(entry, fault.message, fault.help, fault.near_miss)


def _is_retired(subject: Subject) -> bool:
    learning = subject.learning
    return bool(
        subject.location.archived or learning.status in RETIRED_STATUSES or learning.read("superseded_by")
    )


def _list_entries(subject: Subject, key: str) -> list[_Entry]:
    if key not in subject.fields:
        return []
    value = subject.fields[key].value
    items: dict[str, Node] = {}
    for item in value.children or [value]:
        items[item.text.strip()] = item
    entries = []
    for text in subject.learning.read(key) or []:
        item = items.get(text.strip(), value)
        entries.append(_Entry(text, (item.start, item.end), text.strip() in items))
    return entries


def _report(entry: _Entry, message: str, advice: str, near_miss: str) -> Violation:
    if not near_miss:
        return Violation(message, entry.span, advice)
    fix = None
    if entry.is_whole_value:
        fix = fix_by_replacing(entry.span, quoted(near_miss), safe=False)
    return Violation(message, entry.span, f"did you mean `{near_miss}`?", fix)


def _unescape_pattern(pattern: str) -> str:
    """Return the one text that a pattern matches if it only escapes punctuation, and else nothing."""
    pattern = pattern.removeprefix("\\b").removesuffix("\\b").removeprefix("^")
    if re.fullmatch(r"(?:[^\\|*+?\[\]()]|\\\W)+", pattern):
        return re.sub(r"\\(\W)", r"\1", pattern)
    return ""


def _strip_command_notation(command: str) -> str:
    """Remove a prompt, a code span's marks, the form of a permission, and placeholders at the end."""
    wrapped = re.fullmatch(_WRAPPED_COMMAND, command)
    if wrapped:
        command = wrapped[1] or wrapped[2].removesuffix(" *")
    return re.sub(_COMMAND_NOTATION, "", command)
