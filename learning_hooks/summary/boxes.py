"""The box with which a reviewer promotes a learning."""

from learning_hooks.promote.proposal import Promotion
from learning_hooks.prose.sentences import split_bold_opening
from learning_hooks.summary.escaping import code, join_with_and, prose


def render_box(path: str, promotion: Promotion) -> str:
    """Return the one line of the box for the learning at `path`."""
    return f"- [ ] Promote to {name_files(promotion)} after merging{state_rule(promotion)}"


def name_files(promotion: Promotion) -> str:
    return join_with_and([code(file) for file in promotion.files])


def state_rule(promotion: Promotion) -> str:
    """Return the end of a sentence that offers a promotion: the rule, or that it is a skill."""
    if promotion.kind == "skill":
        return ", as a skill."
    return f": {render_rule(promotion.text)}"


def render_rule(text: str) -> str:
    """Escape a rule, but keep the bold title that may open it."""
    bold, rest = split_bold_opening(text)
    if bold.strip():
        return f"**{prose(bold.strip(), 500)}** {prose(rest, 500)}"
    return prose(rest, 500)
