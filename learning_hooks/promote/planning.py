"""Choosing a promotion's kind and files, and working out its changes."""

import posixpath
import re
from collections.abc import Callable
from functools import cache, cached_property
from itertools import count
from typing import NamedTuple

from learning_hooks.agents import instructions
from learning_hooks.agents.agent import Agent, frontmatter, read_instructions
from learning_hooks.agents.instructions import AGENTS, SKILL_FILE, Reach, Usage, fewest_files, scope_of
from learning_hooks.agents.markers import (
    Marker,
    digest,
    is_overwritten,
    is_unchanged,
    promoted_from,
    with_learning_moved,
    with_rules_edited,
)
from learning_hooks.check.moving import relinked
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused, Unreadable
from learning_hooks.core.locations import MAX_SLUG, slugify
from learning_hooks.core.markdown import with_links_inline
from learning_hooks.core.schema import RULE_CHARACTERS
from learning_hooks.core.wording import shortened
from learning_hooks.core.yaml_tree import scalar
from learning_hooks.promote import learning_edits, rule_edits
from learning_hooks.promote.proposal import PromoteOptions, Proposal, Skipped, promote_command_for
from learning_hooks.promote.rule_edits import Placed
from learning_hooks.promote.scope import Scope, cited_scope, declared_scope
from learning_hooks.promote.undoing import placed_in, placed_under_an_old_name
from learning_hooks.prose.defuse import defused
from learning_hooks.repo.repository import Repository
from learning_hooks.search.record import Record
from learning_hooks.secrets.mask import MASK, Scan, mask
from learning_hooks.secrets.shown import Shown

NEEDS_A_RULE = 'no sentence stands alone as a rule; add `rule:` to its frontmatter, or pass --rule "..."'
_SECRET_NAME = "its name holds a secret"
_SOURCE = " Details: `{}`."
_DESCRIPTION = 1024


class _Obstacle(Refused):
    """The fault lies with an instruction file, and not with the learning."""


class _Job(NamedTuple):
    record: Record
    asked: PromoteOptions
    kind: str
    scope: Scope
    text: str


class Planner:
    def __init__(self, repository: Repository, hide: Callable[[str], str]) -> None:
        """`hide` masks the values that any learning shows to be secrets."""
        self.repository, self.tree, self.config = repository, repository.tree, repository.config
        self._hide = hide
        self._is_ignored = cache(lambda path: bool(repository.git.ignored([path])))

    @cached_property
    def agents(self) -> list[Agent]:
        return instructions.agents_in_use(self.tree, self.config)

    def plan(self, record: Record, asked: PromoteOptions, reasons: list[str]) -> Proposal | Skipped:
        """A first promotion."""
        try:
            job = self._job(record, asked, asked.kind or _natural_kind(record, asked))
            return self._narrowed(job, reasons) or self._proposal(job, self._reach(job, self.agents), reasons)
        except Refused as refusal:
            return Skipped(record.shown.path, str(refusal), obstacle=isinstance(refusal, _Obstacle))

    def repeated(self, record: Record, asked: PromoteOptions) -> Proposal | Skipped | None:
        """Brings earlier promotions up to date. None if the learning is not yet where it is wished."""
        if orphans := placed_under_an_old_name(self.repository, record.unmasked):
            return self._renamed(record, asked, orphans)
        listed = [each for each in record.unmasked.promoted_to if _is_wished(each, asked)]
        placed = placed_in(self.repository, record.path, listed, asked.force)
        if not placed:
            kept = next((each for each in listed if self.tree.exists(each.partition("#")[0])), None)
            reason = f"already promoted to {kept}, though no marker there names it; --force adds the rule"
            return Skipped(record.shown.path, reason, settled=True) if kept and not asked.force else None
        try:
            return self._refreshed(record, asked, placed)
        except Refused as refusal:
            return Skipped(record.shown.path, str(refusal))

    def _renamed(self, record: Record, asked: PromoteOptions, placed: list[Placed]) -> Proposal | Skipped:
        """Only the path changes, so that each file keeps its own wording and a person's edits stay theirs."""
        learning = record.shown
        if self._hide(learning.path) != record.path:
            return Skipped(learning.path, _SECRET_NAME)
        if asked._replace(force=False) != PromoteOptions():
            return Skipped(
                learning.path, f"it was renamed, so run `{promote_command_for(record.path, '--yes')}` first"
            )
        changes = [
            Change(each.path, each.document.encode(), _with_new_path(each, learning).encode())
            for each in placed
        ]
        targets, text = [each.path for each in placed], self._hide(mask(placed[0].wording.strip()))
        return Proposal(
            record.path,
            self._hide(record.topic),
            _kind_of(placed),
            targets[0],
            targets,
            text,
            ["the learning was renamed"],
            "only its path changes",
            changes,
        )

    def _refreshed(self, record: Record, asked: PromoteOptions, placed: list[Placed]) -> Proposal | Skipped:
        kind = _kind_of(placed)
        if kind == "rule" and record.applies_to and asked.kind != "rule":
            kind = "scoped-rule"
        done = f"already promoted to {', '.join(each.path for each in placed)}"
        if asked.kind not in (None, kind):
            return Skipped(record.shown.path, f"{done} as a {kind}; --undo that first")
        reach = {each.path: instructions.readers(self.tree, self.agents, each.path) for each in placed}
        decided = asked.target or self.config.promotion_target or asked.scope in ("user", "checkout")
        missed = [] if decided else self._missed_by(reach)
        changed = not all(each.has_text and is_unchanged(each.marker, record.unmasked) for each in placed)
        changed |= any(is_overwritten(each.document, each.promoted, record.unmasked) for each in placed)
        reasons = ["you gave new wording"] if asked.text or asked.rule else []
        reasons += ["the learning or its rule changed since it was promoted"] * (changed and not reasons)
        if not reasons and missed and kind != "skill":  # so the others get the same words
            asked, reach = asked._replace(text=placed[0].wording), {}
        reasons += [f"it does not reach {agent.title} yet" for agent in missed]
        if reasons:
            job = self._job(record, asked, kind)
            for each in placed if record.applies_to and kind != "skill" and not decided else ():
                if _is_beside(job.scope, each.path):
                    return Skipped(
                        record.shown.path, f"{done}, which `applies_to` no longer fits; --undo that first"
                    )
            proposal = self._proposal(job, reach | (self._reach(job, missed) if missed else {}), reasons)
            if any(each.before != each.after for each in proposal.changes):
                return proposal
        return Skipped(record.shown.path, done, settled=True)

    def _missed_by(self, reach: Reach) -> list[Agent]:
        """None if it reaches no agent at all, since a person then chose the file for reasons of their own."""
        always = instructions.always_files(self.tree, self.config)
        copies = {path: always[path] for path in self._rebuilt_from_others(always | reach) if path in always}
        reached = {agent for agents in (*reach.values(), *copies.values()) for agent in agents}
        return [agent for agent in self.agents if reached and agent not in reached]

    def _job(self, record: Record, asked: PromoteOptions, kind: str) -> _Job:
        learning = record.shown
        if self._hide(learning.path) != record.path:
            raise Refused(_SECRET_NAME)
        scope = self._scope(record) if kind == "scoped-rule" else Scope()
        if kind == "scoped-rule" and not asked.kind and scope == Scope():
            kind = "rule"
        text = _text(record, kind, asked)
        copied = "\n".join([text, *scope.globs, *scope.excepted, _description(learning) * (kind == "skill")])
        if MASK * 4 in self._hide(copied) or Scan(copied).values:
            raise Refused("its text holds a secret")
        return _Job(record, asked, kind, scope, text)

    def _narrowed(self, job: _Job, reasons: list[str]) -> Proposal | None:
        """A rule that would overfill a file, scoped to the folders it cites, if that spares every agent."""
        asked = job.asked
        if job.kind != "rule" or asked.kind or asked.target or asked.scope or self.config.promotion_target:
            return None
        always = instructions.always_files(self.tree, self.config)
        full = [
            path
            for path in always
            if any(each.is_over for each in self._usages(path, self._written(job, path, [])))
        ]
        if not full or not self.saving_scope(job.record):
            return None
        job = self._job(job.record, asked, "scoped-rule")
        reasons = [*reasons, f"{full[0]} is full, so it is scoped to the folders it cites"]
        return self._proposal(job, self._reach(job, self.agents), reasons)

    def saving_scope(self, record: Record) -> tuple[str, ...]:
        """Its globs as a scoped rule, unless that would be in a file that is always loaded all the same."""
        job = _Job(record, PromoteOptions(), "scoped-rule", self._scope(record), "")
        always = {path for agent in self.agents for path in agent.files(self.tree, "")}
        saves = not self.config.promotion_target and always.isdisjoint(self._reach(job, self.agents))
        return job.scope.globs if saves else ()

    def _scope(self, record: Record) -> Scope:
        if record.activation == "always":
            return Scope()
        if record.applies_to:
            return declared_scope(record.shown.applies_to, self.tree)
        return cited_scope(record.cited, self.tree, self.config)

    def _reach(self, job: _Job, agents: list[Agent]) -> Reach:
        asked, tree = job.asked, self.tree
        named = [asked.target] if asked.target else []
        if not named and job.kind != "skill" and asked.scope in (None, "repository"):
            named = list(self.config.promotion_target)
        if named:
            paths = [instructions.real_path(tree, each) for each in named]
            return {path: instructions.readers(tree, AGENTS, path) for path in paths}
        if asked.scope == "checkout" and job.kind == "skill":
            raise CannotRun(
                "a skill has no place that is local to a checkout; use --as rule, or another scope"
            )
        able = [agent for agent in agents if self._files_for(job, agent)]
        return fewest_files(tree, able or AGENTS[:1], lambda agent: self._files_for(job, agent))

    def _files_for(self, job: _Job, agent: Agent) -> list[str]:
        """Those in which `agent` would find it, its own choice first."""
        home = "~/" if job.asked.scope == "user" else ""
        if job.kind == "skill":
            return [self._free(job, f"{home}{folder}/{{}}/{SKILL_FILE}") for folder in agent.skill_folders]
        if job.asked.scope == "checkout":
            return [agent.checkout_file] if agent.checkout_file else []
        folder = agent.user_rule_folder if home else agent.rule_folder
        own = [self._free(job, f"{folder}/{{}}{agent.rule_suffix}")] if folder and job.kind != "rule" else []
        if home:
            return [*own, *filter(None, [agent.user_file])]
        return [*own, *instructions.files_above(self.tree, agent, job.scope.folder)]

    def _free(self, job: _Job, pattern: str) -> str:
        """The first name that is not another's."""
        name = _own_name(job.record.shown)
        paths = (pattern.format(name if number == 1 else f"{name}-{number}") for number in count(1))
        return next(
            path
            for path in paths
            if not self.tree.exists(path) or placed_in(self.repository, job.record.path, [path])
        )

    def _proposal(self, job: _Job, reach: Reach, reasons: list[str]) -> Proposal:
        record, learning = job.record, job.record.unmasked
        rebuilt = self._rebuilt_from_others(reach)
        targets = [path for path in reach if path not in rebuilt]
        written = {path: self._written(job, path, reach[path]) for path in targets}
        for path, after in () if job.asked.force else written.items():
            self._refuse_if_lost(path, after, record.path)
        changes = [
            Change(path, before.encode() if (before := self._read(path)) else None, after.encode())
            for path, after in written.items()
        ]
        recorded = learning_edits.with_targets(learning, targets)
        changes.append(Change(record.path, learning.document.encode(), recorded.encode()))
        notes = [f"{path} gets it when you generate that again" for path in rebuilt]
        if job.asked.scope in ("user", "checkout") and not job.asked.target:
            missed = [each for each in self.agents if not self._files_for(job, each)]
            notes += [f"{each.title} has no file for that scope" for each in missed]
        budget = "; ".join([self._budget(job, written), *notes])
        topic = self._hide(record.topic)
        return Proposal(record.path, topic, job.kind, targets[0], targets, job.text, reasons, budget, changes)

    def _rebuilt_from_others(self, reach: Reach) -> list[str]:
        notices = {path: instructions.generated(self.tree, path) for path in reach}
        sources = {path for path, notice in notices.items() if not notice}
        return [path for path, notice in notices.items() if notice and notice.source in sources]

    def _refuse_if_lost(self, path: str, after: Document, learning: str) -> None:
        """A rule that is wiped, never committed or never read would still count as promoted."""
        elsewhere = "another file with `promotion.target` or --to"
        if notice := instructions.generated(self.tree, path):
            if notice.source:
                raise _Obstacle(f"{path} is generated from {notice.source}; name that or {elsewhere}")
            raise _Obstacle(f"{path} is generated; name its source or {elsewhere}")
        if scope_of(path) == "repository" and self._is_ignored(path):
            raise _Obstacle(
                f"git ignores {path}, so nobody else would get the rule; name {elsewhere},"
                " or the team's agents with `promotion.agents`"
            )
        promoted = promoted_from(after, learning)
        below = len(after.source[promoted.end :].encode()) if promoted else 0
        for usage in self._usages(path, after):
            if usage._replace(used=usage.used - below).is_cut:
                raise _Obstacle(
                    f"{usage.whose} stops reading {path} after {usage.budget.amount:,} bytes, before the"
                    f" rule; shorten the file, or put a `{rule_edits.HEADING}` heading near its top"
                )

    def _written(self, job: _Job, path: str, readers: list[Agent]) -> Document:
        """The file at `path` with the promotion in it."""
        learning, before = job.record.unmasked, self._read(path)
        placed = next(iter(placed_in(self.repository, learning.path, [path], job.asked.force)), None)
        was = placed.marker.was if placed else learning_edits.promoted_to_source(learning)
        marker = Marker(learning.path, digest(learning), was=was)
        if job.kind == "skill":
            if before and not (placed and placed.marker.added == "skill"):
                raise Refused(f"{path} already exists, and a skill needs a file of its own")
            skill = _skill(job, marker, path, readers)
            return placed.replaced_by(skill) if placed else skill
        if before and not placed:
            rule_edits.refuse_a_damaged_marker(path, before, learning.path)
        form = instructions.rule_format(path)
        is_new_and_alone = not before and job.kind != "rule" and path not in self.config.promotion_target
        is_own = form and (placed.marker.added == "whole" if placed else is_new_and_alone)
        front = frontmatter(form.rule_frontmatter(list(job.scope.globs))) if form and is_own else ""
        is_all_of_folder = job.scope.globs == (f"{posixpath.dirname(path)}/**",) and bool(readers)
        text = job.scope.worded(job.text, has_globs=bool(is_own) or is_all_of_folder)
        if placed:
            return placed.rewritten(marker, text, front)
        if is_own:
            return rule_edits.rule_file(marker, text, front)
        # The end of a file that is cut off already would never be read.
        is_cut = before is not None and any(each.is_cut for each in self._usages(path, before))
        has_prettier = any(
            name.startswith((".prettier", "prettier.config")) for name in self.tree.spellings("")
        )
        layout = rule_edits.Layout(instructions.preamble(self.tree, path), has_prettier, early=is_cut)
        return rule_edits.with_rule(before, marker, text, layout)

    def _read(self, path: str) -> Document | None:
        try:
            return read_instructions(self.tree, path)
        except Unreadable as error:
            raise _Obstacle(f"{path} {error}") from None

    def _usages(self, path: str, document: Document) -> list[Usage]:
        return instructions.usages(self.tree, self.config, path, document)

    def _budget(self, job: _Job, written: dict[str, Document]) -> str:
        if job.kind == "skill":
            return "loaded only when used"
        shared = [path for path in written if not (job.scope.globs and instructions.rule_format(path))]
        if not shared:
            return "loaded only with matching files"
        sizes = [
            (f"{path}: " if len(written) > 1 else "")
            + f"{usage} afterwards"
            + ", over budget" * usage.is_over
            for path in shared
            for usage in self._usages(path, written[path])[:1]
        ]
        return "; ".join(sizes) or "no size limit is known"


def _natural_kind(record: Record, asked: PromoteOptions) -> str:
    learning = record.shown
    if learning.activation == "always":
        return "rule"
    is_procedure = learning.activation == "manual" or (
        not learning.rule and not asked.text and record.procedure
    )
    if instructions.is_skill(asked.target) if asked.target else is_procedure and asked.scope != "checkout":
        return "skill"
    return "scoped-rule" if learning.applies_to else "rule"


def _kind_of(placed: list[Placed]) -> str:
    if any(each.marker.added == "skill" for each in placed):
        return "skill"
    return "scoped-rule" if any(each.is_scoped for each in placed) else "rule"


def _is_beside(scope: Scope, path: str) -> bool:
    """Whether `path` is a subfolder's instruction file, and the scope reaches out of that folder."""
    folder, name = posixpath.split(path)
    is_nested = name in instructions.FILE_NAMES and folder[:1] not in ("", ".")
    return is_nested and not f"{scope.folder}/".startswith(f"{folder}/")


def _is_wished(target: str, asked: PromoteOptions) -> bool:
    return target == asked.target if asked.target else scope_of(target) == (asked.scope or "repository")


def _text(record: Record, kind: str, asked: PromoteOptions) -> str:
    learning, found = record.shown, record.rule_text
    steps = record.procedure if kind == "skill" else None
    if kind == "skill" and not steps:
        body = learning.document.body
        steps = defused(with_links_inline(body, body)).removeprefix(f"# {learning.heading}").strip()
    text = (
        defused(asked.text, flat=True) if asked.text is not None else steps or (found.text if found else "")
    )
    if not text:
        raise Refused(NEEDS_A_RULE)
    is_an_excerpt = asked.text is None and not (steps or learning.rule or learning.is_brief)
    is_for_any_repository = (scope_of(asked.target) if asked.target else asked.scope) == "user"
    sourced = text + _source(learning) if is_an_excerpt and not is_for_any_repository else text
    return sourced if len(sourced) <= RULE_CHARACTERS else text


def _source(learning: Shown) -> str:
    """An excerpt leaves something out, and Claude Code strips the marker that would say where the rest is."""
    is_plain = re.fullmatch(r"[\w ./-]+", learning.path)
    return _SOURCE.format(learning.path) if is_plain and not learning.location.personal else ""


def _with_new_path(placed: Placed, learning: Shown) -> Document:
    old = placed.marker.path
    document = with_learning_moved(placed.document, old, learning.path)
    return with_rules_edited(document, lambda text: text.replace(_SOURCE.format(old), _source(learning)))


def _own_name(learning: Shown) -> str:
    """Fit for a skill: lower-case ASCII words joined by single hyphens."""
    slug = slugify(learning.location.name.slug).removeprefix(f"{slugify(learning.author)}-")
    name = slugify(re.sub(r"[^a-z0-9]", " ", slug), MAX_SLUG)
    return name or f"learning-{learning.date or 'undated'}"


def _title(learning: Shown) -> str:
    return " ".join(defused(learning.topic).split())


def _description(learning: Shown) -> str:
    when = "; ".join(map(defused, learning.applies_when))
    return f"{_title(learning).rstrip('.')}. Use when: {when}" if when else _title(learning)


def _skill(job: _Job, marker: Marker, path: str, readers: list[Agent]) -> Document:
    learning = job.record.shown
    name = posixpath.basename(posixpath.dirname(path)) or _own_name(learning)
    keys = [
        f"name: {scalar(name)}",
        f"description: {scalar(shortened(_description(learning) or name, _DESCRIPTION))}",
    ]
    keys += ["disable-model-invocation: true"] * (learning.activation == "manual")
    body = f"# {_title(learning)}\n\n{relinked(Document(job.text), learning.path, path).text}\n"
    for agent in readers:
        body = agent.skill_text(body)
    return rule_edits.skill_file(marker, body, frontmatter(keys))
