"""`learning-lint distill`."""

from textwrap import indent

import click

from learning_hooks.check import diagnostics
from learning_hooks.cli import options, terminal
from learning_hooks.distill.candidate import Candidate
from learning_hooks.distill.sources import distill_source, queue_without, with_cover
from learning_hooks.lifecycle.capture import Captured, Capturer
from learning_hooks.lifecycle.drafts import Draft
from learning_hooks.repo.writer import apply_changes
from learning_hooks.search.record import Record


@click.command()
@click.argument("source", required=False)
@click.option("--accept", metavar="NUMBERS", default="", help="Capture these candidates, such as 1,3.")
@click.option("--decline", metavar="NUMBERS", default="", help="Drop these from the queue.")
@click.option("--yes", "-y", is_flag=True, help="Accept every candidate that is not declined.")
@click.option("--shared", is_flag=True, help="Capture to the team's folder, not your own.")
@options.author
@options.output_format
def distill(
    source: str | None, accept: str, decline: str, yes: bool, shared: bool, author: str | None, form: str
) -> int:
    """Propose learnings from a finished conversation.

    SOURCE is a Claude Code transcript (default: this project's latest), a Markdown file, or the UUID of a
    folder under .scaffolding/conversations/.
    """
    repository = options.working_repository()
    distillation = distill_source(repository, source)
    found = dict(enumerate(with_cover(repository, distillation.candidates), 1))
    decisions = dict.fromkeys(options.numbers("all" if yes and found else accept, len(found)), "accept")
    decisions |= dict.fromkeys(options.numbers(decline, len(found)), "decline")
    ask = form == "text" and not decisions and terminal.is_interactive()
    capturer, captures = Capturer(repository, author, shared), dict[int, Captured]()
    for number, (candidate, cover) in found.items():
        if form == "text":
            terminal.say(_described(number, candidate, cover))
        if ask:
            decisions[number] = options.choose("Accept, decline or skip?", "accept", "decline", "skip")
        if decisions.get(number) == "accept":
            captures[number] = _capture(capturer, candidate, cover, form)
    blocked = {number for number, captured in captures.items() if captured.blocked}
    settled = [
        found[number][0]
        for number, decision in decisions.items()
        if decision != "skip" and number not in blocked
    ]
    apply_changes(repository.root, queue_without(repository, settled))
    if form == "json":
        listed = [_as_json(*found[number], captures.get(number)) for number in found]
        terminal.say_json({"source": distillation.source, "candidates": listed})
    elif not found:
        terminal.say(
            "Nothing to distill."
            if distillation.source
            else "Nothing to distill: this project has no transcript."
        )
    elif not decisions:
        terminal.say("Nothing was written. --accept NUMBERS captures some, --yes all.")
    return int(bool(blocked))


def _capture(capturer: Capturer, candidate: Candidate, cover: Record | None, form: str) -> Captured:
    if cover:
        captured = capturer.confirm(cover.location)
    else:
        category = candidate.category if candidate.category in capturer.repository.config.categories else ""
        draft = Draft(
            candidate.text, candidate.topic, category, type="workflow" if candidate.kind == "skill" else ""
        )
        captured = capturer.write_new(draft, capturer.prepare(draft))
    if form == "text" and captured.blocked:
        terminal.write(diagnostics.full(captured.findings, terminal.wants_colour()))
    elif form == "text":
        terminal.say(f"   {'Confirmed' if cover else 'Wrote'} {captured.shown_path}\n")
    return captured


def _described(number: int, candidate: Candidate, cover: Record | None) -> str:
    lines = [
        f"{candidate.kind}, {candidate.category}, confidence {candidate.confidence:.1f}",
        *candidate.evidence,
        *([f"already covered by {cover.shown.path}; accepting confirms it"] if cover else []),
    ]
    return f"{number}. " + indent(
        "\n".join([candidate.text, *(f"- {line}" for line in lines), ""]), "   "
    ).lstrip(" ")


def _as_json(candidate: Candidate, cover: Record | None, captured: Captured | None) -> dict[str, object]:
    facts = {key: value for key, value in candidate._asdict().items() if key != "queue_lines"}
    written = captured.shown_path if captured and not captured.blocked else None
    return facts | {"covered_by": cover.shown.path if cover else None, "written": written}
