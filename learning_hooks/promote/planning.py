"""Choosing a promotion's kind and target, and working out its changes."""

import posixpath
from collections import Counter

from learning_hooks.agents import instructions
from learning_hooks.agents.instructions import scope_of
from learning_hooks.agents.markers import Marker, Promoted, digest, promoted_from, refuse_if_edited
from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused, Unreadable
from learning_hooks.core.references import relinked
from learning_hooks.core.tree import Tree
from learning_hooks.core.yaml_edits import set_field
from learning_hooks.core.yaml_tree import flow_list
from learning_hooks.promote import bookkeeping, own_files
from learning_hooks.promote.placing import with_rule
from learning_hooks.promote.proposal import PromoteOptions, Proposal, Skipped
from learning_hooks.prose.defuse import defused
from learning_hooks.search.record import Record
from learning_hooks.secrets.mask import MASK, Scan

_MOST_SCOPED_PATHS = 4
NEEDS_A_RULE = "no sentence stands alone as a rule; add `rule:` to its frontmatter, or pass --text"


class Planner:
    def __init__(self, tree: Tree, config: Config) -> None:
        self.tree, self.config = tree, config

    def plan(self, record: Record, asked: PromoteOptions, reasons: list[str]) -> Proposal | Skipped:
        try:
            return self._proposal(record, asked, reasons)
        except Refused as refusal:
            return Skipped(record.shown.path, str(refusal))

    def _proposal(self, record: Record, asked: PromoteOptions, reasons: list[str]) -> Proposal:
        learning, shown = record.unmasked, record.shown
        if shown.path != record.path:
            raise Refused("its name holds a secret")
        marker = Marker(record.path, digest(learning), was=bookkeeping.promoted_to_source(learning))
        kind = asked.kind or self._natural_kind(record, asked)
        text = _text(record, kind, asked)
        if kind == "rule":
            target = self._shared_file(asked)
            after = with_rule(self.read(target), marker, text, instructions.preamble(self.tree, target))
            may_move = not asked.kind and not asked.target and asked.scope != "checkout"
            if may_move and instructions.line_count(after) > self.config.promotion_max_lines:
                kind, reasons = (
                    "scoped-rule",
                    [*reasons, f"{target} is at its budget, so the rule gets its own file"],
                )
        if kind != "rule":
            target, after = self._own_file(record, kind, asked, marker, text)
        before = self.read(target)
        changes = [
            Change(target, before.encode() if before else None, after.encode()),
            Change(
                record.path, learning.document.encode(), bookkeeping.with_target(learning, target).encode()
            ),
        ]
        budget = self._budget(after, kind)
        return Proposal(shown.path, record.topic, kind, target, text, reasons, budget, changes)

    def read(self, path: str) -> Document | None:
        try:
            return instructions.read_instructions(self.tree, path)
        except Unreadable as error:
            raise Refused(f"{path} {error}") from None

    def _natural_kind(self, record: Record, asked: PromoteOptions) -> str:
        learning = record.shown
        if asked.target or asked.scope == "checkout" or learning.activation == "always":
            return "rule"
        if learning.activation == "manual" or (not learning.rule and not asked.text and record.procedure):
            return "skill"
        return "scoped-rule" if learning.applies_to else "rule"

    def _shared_file(self, asked: PromoteOptions) -> str:
        named = asked.target or {"checkout": instructions.LOCAL, "user": "~/.claude/CLAUDE.md"}.get(
            asked.scope or ""
        )
        return (
            instructions.real_path(self.tree, named)
            if named
            else instructions.main_file(self.tree, self.config)
        )

    def _own_file(
        self, record: Record, kind: str, asked: PromoteOptions, marker: Marker, text: str
    ) -> tuple[str, Document]:
        if asked.scope == "checkout" and not asked.target:
            raise CannotRun(
                f"a {kind} has no place that is local to a checkout; use --as rule, or another scope"
            )
        home, name = "~/" if asked.scope == "user" else "", own_files.own_name(record.shown)
        for suffix in ("", *(f"-{number}" for number in range(2, 100))):
            path = own_files.own_path(kind, name + suffix)
            target = instructions.real_path(self.tree, asked.target or home + path)
            before = self.read(target)
            own = promoted_from(before, record.path) if before else None
            if before is None or (own and own.marker.added == "whole"):
                marker = own.marker._replace(digest=marker.digest) if own else marker
                if kind == "skill":
                    if before and own and not asked.force:
                        refuse_if_edited(before, own)
                    text = relinked(Document(text), record.path, record.path, target).text
                    skill_name = posixpath.basename(posixpath.dirname(target)) or name
                    return target, Document(own_files.skill(marker, text, skill_name, record.shown))
                if before:
                    after, paths = with_rule(before, marker, text), flow_list(self._scope(record))
                    return target, after.edited(
                        [set_field(after, "paths", paths)] if record.applies_to else []
                    )
                return target, Document(own_files.scoped_rule(marker, text, self._scope(record)))
        raise Refused(f"{target} already exists, and a {kind} needs a file of its own")

    def _scope(self, record: Record) -> list[str]:
        """`applies_to`, else the folders of the files it cites."""
        if record.activation == "always":
            return []
        if patterns := record.shown.applies_to:
            inside = [pattern.removeprefix("./") for pattern in patterns]
            return [
                f"{each.rstrip('/')}/**" if self.tree.spellings(each.rstrip("/")) else each for each in inside
            ]
        cited = [
            path
            for path in record.cited
            if "/" in path and self.tree.exists(path) and not self.config.locate(path)
        ]
        folders = Counter(path if self.tree.spellings(path) else posixpath.dirname(path) for path in cited)
        return sorted(f"{folder}/**" for folder, _ in folders.most_common(_MOST_SCOPED_PATHS))

    def _budget(self, after: Document, kind: str) -> str:
        if kind == "rule":
            return f"{instructions.line_count(after)} of {self.config.promotion_max_lines} lines afterwards"
        if kind == "skill":
            return "loaded only when used"
        return (
            "loaded only with matching files"
            if after.frontmatter
            else "always loaded; `applies_to` would narrow it"
        )


def _text(record: Record, kind: str, asked: PromoteOptions) -> str:
    learning, found = record.shown, record.rule_text
    steps = record.procedure if kind == "skill" else None
    if kind == "skill" and not steps and (asked.kind or learning.activation == "manual"):
        steps = defused(learning.document.body).removeprefix(f"# {learning.heading}").strip()
    text = (
        defused(asked.text, flat=True) if asked.text is not None else steps or (found.text if found else "")
    )
    if not text:
        raise Refused(NEEDS_A_RULE)
    if MASK * 4 in text or Scan(text).values:
        raise Refused("its text holds a secret")
    return text


def repeated(planner: Planner, record: Record, asked: PromoteOptions) -> Proposal | Skipped | None:
    """None if the learning is not yet promoted to where it is wished."""
    for target in record.unmasked.promoted_to:
        if not _is_wished(target, asked):
            continue
        document = planner.read(target) if target.lower().endswith((".md", ".mdc")) else None
        if own := document and promoted_from(document, record.path):
            return _refreshed(planner, record, asked._replace(target=target), own)
        if not asked.force and planner.tree.exists(target.partition("#")[0]):
            reason = f"already promoted to {target}, though no marker there names it; --force adds the rule"
            return Skipped(record.shown.path, reason, settled=True)
    return None


def _is_wished(target: str, asked: PromoteOptions) -> bool:
    return target == asked.target if asked.target else scope_of(target) == (asked.scope or "repository")


def _refreshed(planner: Planner, record: Record, asked: PromoteOptions, own: Promoted) -> Proposal | Skipped:
    kind = "skill" if own.marker.wrote else "scoped-rule" if own.marker.added == "whole" else "rule"
    done = f"already promoted to {asked.target}"
    if asked.kind not in (None, kind):
        return Skipped(record.shown.path, f"{done} as a {kind}; --undo that first")
    if asked.text or own.marker.digest != digest(record.unmasked):
        reason = "you gave new wording" if asked.text else "the learning changed since it was promoted"
        verdict = planner.plan(record, asked._replace(kind=kind), [reason])
        if isinstance(verdict, Skipped) or any(each.before != each.after for each in verdict.changes):
            return verdict
    return Skipped(record.shown.path, done, settled=True)
