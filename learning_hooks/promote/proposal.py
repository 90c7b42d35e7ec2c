"""What text would go where, and why: the data that choosing and planning give, and its wording."""

import shlex
from enum import Enum
from textwrap import indent
from typing import Any, NamedTuple

from learning_hooks.core.edits import Change
from learning_hooks.core.wording import shorten

KINDS = ("rule", "scoped-rule", "skill")
SCOPES = ("checkout", "repository", "user")
MOST_PROPOSALS = 5


class PromoteOptions(NamedTuple):
    """What the person asked for; the rest is chosen for them."""

    kind: str | None = None
    scope: str | None = None
    target: str | None = None
    text: str | None = None
    force: bool = False
    rule: str | None = None  # like `text`, and kept in the learning


class Proposal(NamedTuple):
    path: str
    topic: str
    kind: str
    target: str  # the first of `targets`
    targets: list[str]
    text: str
    reasons: list[str]
    budget: str  # what it costs the agents, in words
    changes: list[Change]  # of the instruction files, and last of the learning

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if key != "changes"}


class PromotionState(Enum):
    PROPOSED = "proposed"  # its wording can be merged as it stands
    DRAFT = "draft"  # there is a wording, but someone has to judge it
    SAID = "said"  # agents are told this already, in other words
    PROMOTED = "promoted"
    NEEDS_RULE = "needs-rule"
    WITHHELD = "withheld"


class Promotion(NamedTuple):
    """Where one learning stands on its way into the agents' instructions."""

    state: PromotionState
    detail: str  # why it is in that state
    text: str = ""  # what a promotion would write
    files: tuple[str, ...] = ()  # where that would go, or where agents are told already
    line: int = 0  # of the first of `files`, if that says it in other words
    kind: str = ""  # one of KINDS, if it is on offer
    description: str = ""  # what agents would be told about a skill before they load it

    @property
    def is_on_offer(self) -> bool:
        return self.state in (PromotionState.PROPOSED, PromotionState.DRAFT)

    def as_json(self) -> dict[str, str]:
        return {"state": self.state.value, "text": self.text, "detail": self.detail}


class Skipped(NamedTuple):
    path: str
    reason: str
    settled: bool = False  # the wish is already met, so nothing went wrong
    obstacle: bool = False  # the learning is ready, and the reason lies in the instruction files

    def as_json(self) -> dict[str, str]:
        return {"path": self.path, "reason": self.reason}


class NeedsRule(NamedTuple):
    """A learning that deserves promotion, but has no sentence that could be its rule."""

    path: str
    topic: str
    reasons: list[str]

    def as_json(self) -> dict[str, Any]:
        return {**self._asdict(), "command": rule_command(self.path)}


class Shortlist(NamedTuple):
    proposals: list[Proposal]
    needs_rule: list[NeedsRule]
    skipped: list[Skipped]
    obstacles: list[str]  # what keeps ready learnings from being proposed

    def as_json(self) -> dict[str, Any]:
        return {
            "proposals": [proposal.as_json() for proposal in self.proposals],
            "needs_rule": [lacking.as_json() for lacking in self.needs_rule],
            "skipped": [skipped.as_json() for skipped in self.skipped],
            "obstacles": self.obstacles,
        }


def promote_command_for(path: str, flags: str) -> str:
    if path.startswith("-"):
        path = f"./{path}"
    return f"learning-lint promote {shlex.quote(path)} {flags}"


def promote_command(proposal: Proposal) -> str:
    return promote_command_for(proposal.path, "--yes")


def rule_command(path: str) -> str:
    return promote_command_for(path, '--rule "..."')


def proposal_heading(proposal: Proposal) -> str:
    return f"{proposal.topic}\n{_describe(proposal)}\n"


def shortlist_text(shortlist: Shortlist, is_applied: bool = False) -> str:
    parts = []
    for number, proposal in enumerate(shortlist.proposals, 1):
        headline = proposal.topic if proposal.kind == "skill" else shorten(proposal.text, 500)
        details = _describe(proposal)
        if not is_applied:
            details += f"\n{promote_command(proposal)}"
        parts.append(f"{number}. {headline}\n{indent(details, '   ')}")
    parts += [f"Held back: {obstacle}." for obstacle in shortlist.obstacles]
    if not parts:
        parts = ["Nothing is ready to promote. A learning can still be named: learning-lint promote PATH"]
    if shortlist.needs_rule:
        parts.append("These deserve a rule, but none of their sentences can stand as one:")
    for lacking in shortlist.needs_rule:
        parts.append(
            f"- {lacking.topic}\n  why: {'; '.join(lacking.reasons)}\n  {rule_command(lacking.path)}"
        )
    return "\n\n".join(parts)


def _describe(proposal: Proposal) -> str:
    where = f"a {proposal.kind.replace('-', ' ')} in {', '.join(proposal.targets)} ({proposal.budget})"
    return f"as:  {where}\nwhy: {'; '.join(proposal.reasons)}"
