"""What a change does to the promoted rules, and so to what agents are told."""

import re
from enum import Enum
from typing import NamedTuple

from learning_hooks.agents.instructions import is_instruction_file
from learning_hooks.agents.markers import Promoted, find_promoted, holds_a_marker
from learning_hooks.check.instruction_files import may_hold_rules
from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.unformatted import strip_formatting
from learning_hooks.repo.git_changes import FileChange, list_blobs
from learning_hooks.repo.git_tree import Blobs
from learning_hooks.repo.repository import Repository

_BULLET = r"^[ \t]*(?:[-*+]|\d+[.)])\s+"
_BETWEEN_ITEMS = rf"(?m){_BULLET}|^[ \t]*(?:<!--.*)?\r?$"
# This is no job for the YAML parser, since Cursor's `globs: **/*.py` is no YAML.
_SCOPE_KEY = r"(?m)^(?:paths|globs|applyTo):(.*(?:\n[ \t-].*)*)"


class RuleChangeKind(Enum):
    ADDED = "added"
    REWORDED = "reworded"
    REMOVED = "removed"


class RuleChange(NamedTuple):
    file: str  # the instruction file
    path: str  # the learning
    change: RuleChangeKind
    text: str  # empty if it was removed
    before: str  # empty if it was added
    is_skill: bool = False

    def as_json(self) -> dict[str, str]:
        return {
            "file": self.file,
            "path": self.path,
            "change": self.change.value,
            "text": self.text,
            "before": self.before,
        }


class _Rule(NamedTuple):
    path: str
    text: str
    is_skill: bool
    scope: str  # the files for which it loads, in words

    @property
    def wording(self) -> str:
        """Its text as neither a formatter nor a renamed learning changes it."""
        return strip_formatting(self.text.replace(self.path, ""))


def find_rule_changes(repository: Repository, changes: list[FileChange]) -> list[RuleChange]:
    """List each promoted rule that is added, reworded or removed."""
    config = repository.config
    old_paths = {change.path: change.old_path for change in changes if change.status == "R"}
    changes = [
        change
        for change in changes
        if may_hold_rules(config, change.path) or may_hold_rules(config, change.old_path)
    ]
    blobs = Blobs(repository.git)
    blobs.load(list_blobs(changes))
    rule_changes = []
    for change in changes:
        old = _read(blobs, change.old_blobs[0] if change.old_blobs else "")
        new = _read(blobs, change.blob)
        if not (holds_a_marker(old) or holds_a_marker(new)):
            continue
        file = change.path
        if _hides_rules(config, change.old_path, change.path):
            file, new = change.old_path, b""
        elif _hides_rules(config, change.path, change.old_path):  # the reverse, which brings them back
            old = b""
        rule_changes += _compare(file, Document.of_any_bytes(old), Document.of_any_bytes(new), old_paths)
    return _drop_moves(rule_changes)


def _hides_rules(config: Config, old_path: str, new_path: str) -> bool:
    """Tell whether a rename takes a file's rules from agents, as one to `CLAUDE.bak` does."""
    return is_instruction_file(old_path, config) and not is_instruction_file(new_path, config)


def _read(blobs: Blobs, blob: str) -> bytes:
    if not blob:
        return b""
    try:
        return blobs.read(blob)
    except Unreadable:
        return b""  # the check of instruction files reports it


def _compare(file: str, old: Document, new: Document, old_paths: dict[str, str]) -> list[RuleChange]:
    """`old_paths` holds the former path of each renamed learning, whose rule is still the same rule."""
    old_rules, new_rules = _read_rules(old), _read_rules(new)
    old_wordings = {rule.wording for rule in old_rules}
    new_wordings = {rule.wording for rule in new_rules}
    lost = {rule.path: rule for rule in old_rules if rule.wording not in new_wordings}
    old_by_path = {rule.path: rule for rule in old_rules}
    changes = []
    for rule in new_rules:
        old_path = rule.path
        if old_path not in old_by_path:
            old_path = old_paths.get(rule.path, rule.path)
        former = old_by_path.get(old_path)
        if former and former.scope != rule.scope:
            lost.pop(old_path, None)
            text, before = f"For {rule.scope}: {rule.text}", f"For {former.scope}: {former.text}"
            changes.append(RuleChange(file, rule.path, RuleChangeKind.REWORDED, text, before))
            continue
        if rule.wording in old_wordings:
            continue
        earlier = lost.pop(old_path, None)
        if earlier:
            kind, before = RuleChangeKind.REWORDED, earlier.text
        else:
            kind, before = RuleChangeKind.ADDED, ""
        changes.append(RuleChange(file, rule.path, kind, rule.text, before, rule.is_skill))
    # Agents are still told a rule that has only lost its marker.
    items = set(map(strip_formatting, re.split(_BETWEEN_ITEMS, new.text)))
    for rule in lost.values():
        if strip_formatting(rule.text) not in items:
            changes.append(RuleChange(file, rule.path, RuleChangeKind.REMOVED, "", rule.text, rule.is_skill))
    return changes


def _read_rules(document: Document) -> list[_Rule]:
    rules = []
    for promoted in find_promoted(document):
        text = _read_text(document, promoted)
        if text:
            rules.append(
                _Rule(promoted.marker.path, text, promoted.is_skill, _read_scope(document, promoted))
            )
    return rules


def _read_scope(document: Document, promoted: Promoted) -> str:
    """Say for which files the frontmatter has agents load the rule."""
    block = document.frontmatter
    if block is None or promoted.is_skill:
        return "all files"
    globs: set[str] = set()
    for value in re.findall(_SCOPE_KEY, document.text[block.start : block.end]):
        listed = re.sub(r"(?s)^\[(.*)\]$", r"\1", value.strip())
        globs.update(glob.strip("-\"' \t\r") for glob in re.split(r"[,\n]", listed))
    return ", ".join(f"`{glob}`" for glob in sorted(globs - {"", "**"})) or "all files"


def _read_text(document: Document, promoted: Promoted) -> str:
    if promoted.is_skill:
        return document.text[promoted.marker_end :].strip()
    item = re.sub(_BULLET, "", document.text[promoted.item : promoted.end])
    return " ".join(item.split())


def _drop_moves(changes: list[RuleChange]) -> list[RuleChange]:
    """Leave out a rule that went, word for word, into another file of the same folder.

    That is how a renamed instruction file looks once it has also been edited.
    """

    def identify(change: RuleChange) -> tuple[str, str, str]:
        return change.file.rpartition("/")[0], change.path, strip_formatting(change.text or change.before)

    added = {identify(change) for change in changes if change.change is RuleChangeKind.ADDED}
    removed = {identify(change) for change in changes if change.change is RuleChangeKind.REMOVED}
    moved = added & removed
    return [
        change
        for change in changes
        if change.change is RuleChangeKind.REWORDED or identify(change) not in moved
    ]
