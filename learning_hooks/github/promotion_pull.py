"""The description of the promotion pull request. Its hidden first lines are the Action's only memory."""

import re
from collections.abc import Callable
from typing import NamedTuple

from learning_hooks.github.pulls import PullRequest
from learning_hooks.promote.proposal import Proposal
from learning_hooks.summary.boxes import decode_path, encode_path
from learning_hooks.summary.escaping import prose
from learning_hooks.summary.pull_request import proposal_section

TITLE = "Promote learnings to the agent instructions"
_INTRODUCTION = (
    "Merging adds these to the instructions that agents load. Close this pull request and they are not"
    " offered again. To drop one, untick its box or run `learning-lint promote PATH --dismiss` on the"
    " default branch; the next run takes it out."
)
_HIDDEN_LINES = re.compile(
    r"<!-- learning-lint: offered(?P<paths>[^>\n]*)-->(?:\s*<!-- learning-lint: ticks(?P<ticks>[^>\n]*)-->)?"
)
_MOST_CHARACTERS = 60_000


class Tick(NamedTuple):
    """A reviewer's yes to one rule's text, in one pull request."""

    pull_number: int
    digest: str


class PlannedPromotion(NamedTuple):
    proposal: Proposal
    ticks: list[Tick]  # empty if nobody asked for it


class Contents(NamedTuple):
    """What a promotion pull request holds, or held when it was merged or closed."""

    paths: list[str]  # of the learnings
    ticks: list[Tick]


def read_contents(pull: PullRequest) -> Contents | None:
    """Return None for a pull request without our hidden line, which is not ours to touch."""
    hidden = _HIDDEN_LINES.match(pull.body)
    if not hidden:
        return None
    paths = [decode_path(word) for word in hidden["paths"].split()]
    pairs = re.findall(r"(\d+):([0-9a-f]+)", hidden["ticks"] or "")
    return Contents(paths, [Tick(int(number), digest) for number, digest in pairs])


def write_description(promotions: list[PlannedPromotion], url_of: Callable[[str], str]) -> str:
    paths = ""
    ticks = ""
    for promotion in promotions:
        paths += f" {encode_path(promotion.proposal.path)}"
        ticks += "".join(f" {tick.pull_number}:{tick.digest}" for tick in promotion.ticks)
    description = f"<!-- learning-lint: offered{paths} -->\n"
    if ticks:
        description += f"<!-- learning-lint: ticks{ticks} -->\n"
    if not promotions:
        return f"{description}\nNothing is left to promote."
    description += f"\n{_INTRODUCTION}"
    for index, promotion in enumerate(promotions):
        section = _describe_promotion(promotion, url_of)
        if len(description) + len(section) > _MOST_CHARACTERS:
            return f"{description}\n\n… and {len(promotions) - index:,} more, which the diff shows."
        description += f"\n\n{section}"
    return description


def _describe_promotion(promotion: PlannedPromotion, url_of: Callable[[str], str]) -> str:
    proposal = promotion.proposal
    section = proposal_section(proposal, f"[{prose(proposal.topic, 120)}]({url_of(proposal.path)})")
    if promotion.ticks:
        section += f" Ticked in {', '.join(f'#{tick.pull_number}' for tick in promotion.ticks)}."
    return section
