"""The part of the report on learnings that a change makes stale."""

from typing import NamedTuple

from learning_hooks.core.wording import counted
from learning_hooks.search.staleness import Loss
from learning_hooks.summary.contents import Entry
from learning_hooks.summary.escaping import code, join_with_and
from learning_hooks.summary.links import Links


class Cause(NamedTuple):
    """Things that went the same way and that the same learnings rely on."""

    losses: list[Loss]
    learnings: list[tuple[Entry, int]]  # each with its first line that cites one of them
    rules: list[tuple[str, int]]


def group_by_cause(stale: list[Entry]) -> list[Cause]:
    by_name: dict[str, list[tuple[Entry, Loss]]] = {}
    for entry in stale:
        for loss in entry.losses:
            by_name.setdefault(loss.name, []).append((entry, loss))
    causes: dict[tuple[object, ...], Cause] = {}
    for relying in by_name.values():
        first = relying[0][1]
        key = (first.kind, bool(first.moved_to), *(entry.path for entry, _ in relying))
        cause = causes.setdefault(key, Cause([], [(entry, loss.line) for entry, loss in relying], []))
        cause.losses.append(first)
        rules: set[tuple[str, int]] = set()
        for _, loss in relying:
            rules.update(loss.rules)
        cause.rules.extend(sorted(rules - set(cause.rules)))
    # A move is mended by a command, so it comes last.
    return sorted(causes.values(), key=lambda cause: (bool(cause.losses[0].moved_to), not cause.rules))


def render_cause(cause: Cause, links: Links, most_rows: int) -> str:
    first = cause.losses[0]
    if first.moved_to:
        verb = "moves"
    elif first.kind == "file":
        verb = "deletes"
    else:
        verb = "removes"
    what = join_with_and([_name_loss(loss) for loss in cause.losses])
    if first.held_by and all(loss.held_by == first.held_by for loss in cause.losses):
        what += f" from {code(first.held_by)}"
    who = counted(len(cause.learnings), "learning")
    if cause.rules:
        who += f" and {counted(len(cause.rules), 'promoted rule')}"
    places = [
        f"{links.to_learning(entry.path, entry.topic, line)}, line {line}" for entry, line in cause.learnings
    ]
    places += [links.to_line(file, line) for file, line in cause.rules]
    rely = "relies" if len(places) == 1 else "rely"
    rows = [f"- This change {verb} {what}, which {who} {rely} on:", *places[:most_rows]]
    if len(places) > most_rows:
        rows.append(f"… and {len(places) - most_rows:,} more.")
    return "\n  - ".join(rows)


def advise_on(causes: list[Cause]) -> str:
    advice = []
    if any(not cause.losses[0].moved_to for cause in causes):
        advice.append(
            "Correct or archive each learning, or run `learning-lint review --keep PATH` if it still holds."
        )
    if any(cause.losses[0].moved_to for cause in causes):
        advice.append("`learning-lint review --fix` rewrites the paths that moved.")
    return " ".join(advice)


def _name_loss(loss: Loss) -> str:
    if loss.moved_to:
        return f"{code(loss.name)} (now {code(loss.moved_to)})"
    return code(loss.name)
