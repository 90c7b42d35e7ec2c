"""The part of the report on learnings and instruction files that a change makes stale."""

from typing import NamedTuple

from learning_hooks.core.wording import format_count
from learning_hooks.staleness.losses import Loss, LossKind
from learning_hooks.summary.contents import Entry
from learning_hooks.summary.escaping import code, join_with_and
from learning_hooks.summary.links import Links


class Cause(NamedTuple):
    """Things that went the same way and that the same learnings rely on."""

    losses: list[Loss]
    learnings: list[tuple[Entry, int]]  # each with its first line that cites one of them
    rules: list[tuple[str, int]]
    instructions: list[tuple[str, int]]  # files whose own text cites one of them, each with its line


def group_by_cause(stale: list[Entry]) -> list[Cause]:
    by_loss: dict[tuple[str, str], list[tuple[Entry, Loss]]] = {}
    for entry in stale:
        for loss in entry.losses:
            by_loss.setdefault((loss.kind, loss.name), []).append((entry, loss))
    causes: dict[tuple[object, ...], Cause] = {}
    for relying in by_loss.values():
        first = relying[0][1]
        key = (first.kind, bool(first.moved_to), *(entry.path for entry, _ in relying))
        learnings = [(entry, loss.line) for entry, loss in relying if not entry.is_instruction_file]
        cause = causes.setdefault(key, Cause([], learnings, [], []))
        for index, (entry, line) in enumerate(learnings):
            _, line_so_far = cause.learnings[index]
            cause.learnings[index] = (entry, min(line, line_so_far))
        cause.losses.append(first)
        rules: set[tuple[str, int]] = set()
        for entry, loss in relying:
            rules.update(loss.rules)
            if entry.is_instruction_file and (entry.path, loss.line) not in cause.instructions:
                cause.instructions.append((entry.path, loss.line))
        cause.rules.extend(sorted(rules - set(cause.rules)))
    return sorted(causes.values(), key=_rank_cause)


def _rank_cause(cause: Cause) -> tuple[bool, bool, bool]:
    """What every agent reads comes first. What a command mends comes last."""
    return not cause.instructions, cause.losses[0].is_fixable, not cause.rules


def render_cause(cause: Cause, links: Links, most_rows: int) -> str:
    first = cause.losses[0]
    if first.moved_to:
        verb = "moves"
    elif first.kind == LossKind.FILE:
        verb = "deletes"
    else:
        verb = "removes"
    what = join_with_and([_name_loss(loss) for loss in cause.losses])
    if first.held_by and not first.moved_to and all(loss.held_by == first.held_by for loss in cause.losses):
        what += f" from {code(first.held_by)}"
    relying = []
    if cause.instructions:
        relying.append(format_count(len({file for file, _ in cause.instructions}), "instruction file"))
    if cause.learnings:
        relying.append(format_count(len(cause.learnings), "learning"))
    if cause.rules:
        relying.append(format_count(len(cause.rules), "promoted rule"))
    who = join_with_and(relying)
    places = [links.to_line(file, line) for file, line in cause.instructions]
    for entry, line in cause.learnings:
        places.append(f"{links.to_learning(entry.path, entry.topic, line)}, line {line}")
    places += [links.to_line(file, line) for file, line in cause.rules]
    rely = "relies" if len(relying) == 1 and who.startswith("1 ") else "rely"
    rows = [f"- This change {verb} {what}, which {who} {rely} on:", *places[:most_rows]]
    if len(places) > most_rows:
        rows.append(f"… and {len(places) - most_rows:,} more.")
    return "\n  - ".join(rows)


def advise_on(causes: list[Cause]) -> str:
    advice = []
    losses = [cause.losses[0] for cause in causes if cause.learnings]
    if any(cause.instructions for cause in causes):
        advice.append("Correct each instruction file, since agents follow it as it is written.")
    if any(not loss.is_fixable for loss in losses):
        advice.append(
            "Correct or archive each learning, or run `learning-lint review --keep PATH` if it still holds."
        )
    if any(loss.is_fixable for loss in losses):
        advice.append("`learning-lint review --fix` rewrites the paths that moved.")
    return " ".join(advice)


def _name_loss(loss: Loss) -> str:
    if loss.kind == LossKind.SCRIPT:
        return f"the script {code(loss.name)}"
    if loss.moved_to and loss.held_by:
        return f"{code(loss.name)} (now in {code(loss.moved_to)})"
    if loss.moved_to:
        return f"{code(loss.name)} (now {code(loss.moved_to)})"
    return code(loss.name)
