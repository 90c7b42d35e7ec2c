"""Rules that keep learnings and the rules promoted from them in step."""

from collections.abc import Iterator

from learning_hooks.check.rules.rule import Group, Subject, Violation
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import LEARNING_BYTES

IN_LEARNINGS = Group("promotion", shows="frontmatter")
IN_INSTRUCTIONS = Group("promotion", shows="instructions", reads="instructions")
_RULE = "\n- Cap retries at three."


@IN_LEARNINGS.rule(
    "missing-target",
    "warning",
    "`promoted_to` names a file that the repository does not have.",
    why="The learning looks promoted, so it is never proposed, yet no agent loads it.",
    bad="promoted_to: RULES.md",
    good="promoted_to: null",
)
def missing_target(subject: Subject) -> Iterator[Violation]:
    for target in subject.learning.promoted_to if "promoted_to" in subject.fields else ():
        path = target.partition("#")[0].strip()
        # Those of one user or one checkout are not in anybody else's.
        if (
            not path.startswith(("~", "/"))
            and ":" not in path
            and not path.endswith(".local.md")
            and not subject.tree.exists(path)
        ):
            node = subject.fields["promoted_to"].value
            advice = "correct it, or clear it with `learning-lint promote --undo`"
            yield Violation(
                f"`promoted_to` names {target}, which does not exist", (node.start, node.end), advice
            )


@IN_INSTRUCTIONS.rule(
    "drifted-rule",
    "warning",
    "A promoted rule's learning is gone, archived, superseded or changed since.",
    why="Agents go on obeying a rule whose reason no longer holds.",
    bad="<!-- learning-lint: promoted thoughts/shared/learnings/2026-03-19-ana-deleted.md 5d1c7a90 -->"
    + _RULE,
    good=_RULE.strip(),
)
def drifted_rule(subject: Subject) -> Iterator[Violation]:
    from learning_hooks.agents.markers import find_promoted

    for promoted in find_promoted(subject.document):
        path = promoted.marker.path
        if state := _drift(subject, path, promoted.marker.digest):
            refresh = state.startswith(("has changed", "does not"))
            advice = f"`learning-lint promote {path}" + (
                "` rewrites the rule; --text keeps your wording" if refresh else " --undo` takes the rule out"
            )
            yield Violation(
                f"this rule's learning, {path}, {state}", (promoted.start, promoted.marker_end), advice
            )


def _drift(subject: Subject, path: str, recorded: str) -> str | None:
    from learning_hooks.agents.markers import digest

    location = subject.config.locate(path)
    if path.startswith(("/", "~")) or ".." in path.split("/") or not subject.tree.exists(path):
        return "was archived" if location and subject.tree.exists(location.archived_path) else "is gone"
    if location is None:
        return None
    if location.archived:
        return "was archived"
    if newer := subject.superseded_by().get(path):
        return f"is superseded by {newer}"
    try:
        learning = Learning(location, Document.decode(subject.tree.read(path, LEARNING_BYTES)))
    except Unreadable:
        return "cannot be read"
    if digest(learning) != recorded:
        return "has changed since"
    return None if learning.promoted_to else "does not record the promotion"


@IN_INSTRUCTIONS.rule(
    "over-budget",
    "warning",
    "An instruction file has more lines than `promotion.max_lines`.",
    why="It is loaded into every conversation, and the longer it is, the less of it is obeyed.",
    bad="(a CLAUDE.md of 300 lines)",
    good="(a CLAUDE.md of 150 lines, with the rest in .claude/rules/)",
)
def over_budget(subject: Subject) -> Iterator[Violation]:
    from learning_hooks.agents.instructions import SKILLS_FOLDER, line_count

    lines, budget = line_count(subject.document), subject.config.promotion_max_lines
    if lines > budget and not subject.location.path.startswith(SKILLS_FOLDER):
        advice = "move rules about certain paths to .claude/rules/, or raise `promotion.max_lines`"
        yield Violation(f"{lines} lines, over the budget of {budget}", help=advice)
