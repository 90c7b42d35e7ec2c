"""What text would go where, and why."""

import shlex
from collections.abc import Iterable
from itertools import islice
from textwrap import indent
from typing import Any, NamedTuple

from learning_hooks.core.edits import Change
from learning_hooks.core.wording import shortened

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


class Proposal(NamedTuple):
    path: str
    topic: str
    kind: str
    target: str
    text: str
    reasons: list[str]
    budget: str  # the main instruction file's size afterwards, in words
    changes: list[Change]  # the target's, then the learning's

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if key != "changes"}


class Skipped(NamedTuple):
    path: str
    reason: str
    settled: bool = False  # the wish is already met, so nothing went wrong

    def as_json(self) -> dict[str, str]:
        return {"path": self.path, "reason": self.reason}


def best_proposals(verdicts: Iterable[Proposal | Skipped]) -> list[Proposal]:
    """Reads ranked `verdicts` no further than it must."""
    return list(islice((each for each in verdicts if isinstance(each, Proposal)), MOST_PROPOSALS))


def promote_command(proposal: Proposal) -> str:
    path = f"./{proposal.path}" if proposal.path.startswith("-") else proposal.path
    return f"learning-lint promote {shlex.quote(path)} --yes"


def proposal_heading(proposal: Proposal) -> str:
    return f"{proposal.topic}\n{_details(proposal)}\n"


def proposal_list(proposals: list[Proposal]) -> str:
    if not proposals:
        return "Nothing is ready to promote. A learning can still be named: learning-lint promote PATH"
    entries = (
        f"{number}. {shortened(each.text, 500)}\n"
        + indent(f"{_details(each)}\n{promote_command(each)}", "   ")
        for number, each in enumerate(proposals, 1)
    )
    return "\n\n".join(entries)


def _details(proposal: Proposal) -> str:
    return (
        f"as:  a {proposal.kind} in {proposal.target} ({proposal.budget})\nwhy: {'; '.join(proposal.reasons)}"
    )
