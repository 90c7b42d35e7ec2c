"""Rules that keep learnings and the rules promoted from them in step."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from learning_hooks.check.rules.rule import Group, Subject, Violation

# Every check loads this file, and most check no promotion. So the rules import what judges one themselves.
if TYPE_CHECKING:
    from learning_hooks.agents.rule_states import Verdict

IN_LEARNINGS = Group("promotion", shows="frontmatter")
IN_INSTRUCTIONS = Group("promotion", shows="instructions", reads="instructions")
_SYNC = "`learning-lint promote --sync`"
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
    if "promoted_to" not in subject.fields or not subject.learning.promoted_to:
        return
    from learning_hooks.agents.rule_states import TargetState, judge_target

    node = subject.fields["promoted_to"].value
    advice = f"{_SYNC} follows a renamed file; else correct it, or clear it with `promote --undo`"
    for target in subject.learning.promoted_to:
        if judge_target(subject.tree, subject.learning, target) is TargetState.MISSING:
            yield Violation(
                f"`promoted_to` names {target}, which does not exist", (node.start, node.end), advice
            )


@IN_LEARNINGS.rule(
    "lost-rule",
    "warning",
    "The file that `promoted_to` names no longer holds the rule.",
    why="A generator or an edit took it out. The learning looks promoted, so it is never proposed.",
    bad="promoted_to: AGENTS.md",
    good="promoted_to: null",
)
def lost_rule(subject: Subject) -> Iterator[Violation]:
    if "promoted_to" not in subject.fields or not subject.learning.promoted_to:
        return
    from learning_hooks.agents.instructions import find_generator_notice
    from learning_hooks.agents.rule_states import TargetState, judge_target

    learning = subject.learning
    node = subject.fields["promoted_to"].value
    for target in learning.promoted_to:
        if judge_target(subject.tree, learning, target) is not TargetState.LOST:
            continue
        advice = f"{_SYNC} puts it back, and `learning-lint promote {learning.path} --undo` clears the key"
        notice = find_generator_notice(subject.tree, target)
        if notice:
            advice = f"the file is generated; --undo, then promote --to {notice.source or 'its source'}"
        yield Violation(f"{target} does not hold this learning's rule", (node.start, node.end), advice)


@IN_INSTRUCTIONS.rule(
    "drifted-rule",
    "warning",
    "A promoted rule's learning is gone, renamed, retired or changed, the rule stands twice, or its marker"
    " is damaged.",
    why="Agents go on obeying a rule whose reason no longer holds.",
    bad="<!-- learning-lint: promoted thoughts/shared/learnings/2026-03-19-ana-gone.md 5d1c7a03:90e4b2f6 -->"
    + _RULE,
    good=_RULE.strip(),
)
def drifted_rule(subject: Subject) -> Iterator[Violation]:
    from learning_hooks.agents.markers import find_damaged_markers, find_promoted
    from learning_hooks.agents.rule_states import Judge

    judge = Judge(subject.tree, subject.config, subject.around.superseded_by)
    for promoted in find_promoted(subject.document):
        drift = _describe_drift(promoted.marker.path, judge.judge_marker(subject.document, promoted))
        if drift:
            message, advice = drift
            yield Violation(message, (promoted.start, promoted.marker_end), advice)
    for start in find_damaged_markers(subject.document):
        yield Violation(
            "this marker cannot be read, so its rule is not compared with its learning",
            subject.document.line_span(start),
            "restore it from git on a line of its own, or delete it to take the rule over",
        )


def _describe_drift(path: str, verdict: "Verdict") -> tuple[str, str] | None:
    """Return the message and the advice for a rule's state, or None if that state is no fault."""
    from learning_hooks.agents.rule_states import RuleState

    its_learning = f"this rule's learning, {path},"
    promote = f"learning-lint promote {path}"
    undo = f"`{promote} --undo` takes the rule out"
    wordings = {
        RuleState.RENAMED: (f"{its_learning} was renamed to {verdict.detail}", f"{_SYNC} follows it"),
        RuleState.UNTRACED: (
            f"{its_learning} was deleted, or renamed to {verdict.detail}",
            f"{_SYNC} follows a rename that git sees, and {undo}",
        ),
        RuleState.GONE: (f"{its_learning} is gone", undo),
        RuleState.UNREADABLE: (f"{its_learning} cannot be read", f"mend it, or {undo}"),
        RuleState.RETIRED: (f"{its_learning} {verdict.detail}", undo),
        RuleState.OUTDATED: (
            f"{its_learning} has changed since",
            f"{_SYNC} brings the rule up to date, and so does --fix if its text stays the same",
        ),
        RuleState.EMPTY: (
            f"the rule of {path} is missing below its marker",
            f"{_SYNC} writes it again, and `{promote} --undo` removes the marker",
        ),
        RuleState.OVERWRITTEN: (
            f"{its_learning} does not say what stands below its marker",
            f"`{promote} --force` rewrites the rule; --text keeps your wording",
        ),
        RuleState.DOUBLED: (f"the rule of {path} stands here a second time", f"{_SYNC} keeps one"),
        RuleState.UNRECORDED: (
            f"{its_learning} does not record the promotion",
            f"--fix records it, and {undo}",
        ),
    }
    return wordings.get(verdict.state)


@IN_INSTRUCTIONS.rule(
    "over-budget",
    "warning",
    "An instruction file is larger than its agent's budget, or than `promotion.max_lines`.",
    why="Every conversation loads it. The longer it is, the less of it is obeyed, and Codex cuts it off.",
    bad="(a CLAUDE.md of 300 lines)",
    good="(a CLAUDE.md of 150 lines, with the rest in scoped rules)",
)
def over_budget(subject: Subject) -> Iterator[Violation]:
    from learning_hooks.agents.instructions import measure_usages
    from learning_hooks.agents.markers import find_promoted

    budgets = measure_usages(subject.tree, subject.config, subject.location.path, subject.document)
    if not budgets or not budgets[0].is_over:
        return
    usage = budgets[0]
    amount, unit = usage.budget
    if usage.is_cut:
        limit = f"but {usage.whose} reads only the first {amount:,}"
        advice = "shorten it, or put what matters first"
    else:
        limit = f"over the budget of {amount:,} for {usage.whose}"
        advice = "shorten it, or set your own budget as `promotion.max_lines`"
    if find_promoted(subject.document):
        advice = "`learning-lint review` lists any promoted rules that could be scoped or retired"
    yield Violation(f"{usage.used:,} {unit}, {limit}", help=advice)
