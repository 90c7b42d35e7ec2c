"""`learning-lint capture`."""

import os
import re
import sys
from typing import Any, BinaryIO

import click

from learning_hooks.check import diagnostics
from learning_hooks.cli import options, terminal
from learning_hooks.core.document import Document
from learning_hooks.core.errors import CannotRun, Unreadable
from learning_hooks.core.limits import LEARNING_BYTES, refuse_over
from learning_hooks.core.safe_text import one_line
from learning_hooks.core.schema import ACTIVATIONS
from learning_hooks.lifecycle.capture import (
    CaptureAttempt,
    Capturer,
    CaptureResult,
    Outdated,
    SimilarLearning,
)
from learning_hooks.lifecycle.draft_triggers import has_only_triggers, keep_triggers
from learning_hooks.lifecycle.drafts import Draft, tidy_draft
from learning_hooks.repo.repository import Repository, named_location
from learning_hooks.search.record import Record

Similar = list[tuple[Record, float]]


@click.command()
@click.argument("words", metavar="[TEXT|-]", nargs=-1)
@click.option(
    "--file",
    type=click.Path(exists=True, dir_okay=False),
    help="Read the text from this file, which no shell can change. Its frontmatter may give the keys.",
)
@click.option("--topic", default="", help="Its title. The first sentence if not given.")
@click.option("--category", default="", help="Such as technical-gotchas, human-nudges or patterns.")
@click.option("--tag", "tags", multiple=True, help="May be repeated, or comma-separated.")
@click.option("--type", default="", help="Such as trap, convention, decision or workflow.")
@click.option("--rule", default="", help="Your wording for promotion, 1-3 lines.")
@click.option(
    "--applies-to",
    multiple=True,
    metavar="FILE#NAME|GLOB",
    help="The definition or the files that it concerns. May be repeated.",
)
@click.option(
    "--applies-when", multiple=True, metavar="TEXT", help="A task that it bears on. May be repeated."
)
@click.option(
    "--watch-for", multiple=True, metavar="CODE", help="Code that repeats the mistake. May be repeated."
)
@click.option(
    "--watch-command",
    multiple=True,
    metavar="COMMAND",
    help="A shell command that repeats the mistake. May be repeated.",
)
@click.option(
    "--symptom",
    "--symptoms",
    "symptoms",
    multiple=True,
    metavar="TEXT",
    help="An error as it is printed. May be repeated.",
)
@click.option("--evidence", default="", help="How you know: a command and its result, or a link.")
@click.option("--activation", type=click.Choice(ACTIVATIONS), help="When an agent is given it.")
@click.option(
    "--agent", multiple=True, metavar="NAME", help="Give it to this subagent only. May be repeated."
)
@click.option("--priority", type=click.IntRange(-100, 100), help="Higher comes first.")
@click.option(
    "--set", "keys", multiple=True, metavar="KEY=VALUE", help="A key of your team's own. May be repeated."
)
@click.option(
    "--unset", multiple=True, metavar="KEY[=ENTRY]", help="Remove a key, or one entry of it. May be repeated."
)
@click.option(
    "--supersedes", multiple=True, metavar="PATH", help="A learning to replace. Its triggers carry over."
)
@click.option(
    "--shared",
    is_flag=True,
    help="In thoughts/, write to the team's folder. A configured folder is always shared.",
)
@options.author
@click.option("--confirm", metavar="PATH", help="Record that this learning held true again. Takes triggers.")
@click.option("--update", metavar="PATH", help="Change this learning. Needs --expect.")
@click.option("--expect", metavar="REV", help="The revision that you read, from `history` or `recall`.")
@click.option(
    "--force", is_flag=True, help="Write despite a similar learning, or text that --update would lose."
)
@options.everyone
@options.dry_run
@options.output_format
def capture(
    words: tuple[str, ...],
    file: str | None,
    shared: bool,
    author: str | None,
    confirm: str | None,
    update: str | None,
    expect: str | None,
    force: bool,
    everyone: bool,
    dry_run: bool,
    form: str,
    **fields: Any,
) -> int:
    """Write down a learning. One line and a category are enough."""
    repository = options.working_repository(author)
    capturer = Capturer(repository, shared, dry_run, everyone)
    draft = _make_draft(repository, _read_text(words, file), fields)
    similar: Similar = []
    confirms_too_much = confirm and (update or not has_only_triggers(draft))
    if confirms_too_much or (expect and not update):
        raise click.UsageError("--confirm takes only triggers, and --expect goes with --update.")
    if draft.unset and not (confirm or update or draft.supersedes):
        raise click.UsageError("--unset goes with --update, --confirm or --supersedes.")
    if confirm:
        attempt = capturer.confirm(named_location(repository, confirm), keep_triggers(draft))
    elif update:
        location = named_location(repository, update)
        try:
            attempt = capturer.update(location, draft, expect, force)
        except Outdated as outdated:
            if form == "json":
                answer = {"path": location.path, "written": False, "similar": []}
                terminal.say_json({**answer, "revision": outdated.revision})
            raise
    else:
        may_ask = form == "text" and terminal.is_interactive()
        attempt, similar = _capture_new(capturer, draft, force, may_ask)
    refused = attempt.blocked or (bool(similar) and not force)
    result = capturer.make_result(attempt, similar)
    if form == "json":
        terminal.say_json(result.as_json())
    elif refused:
        _tell_refusal(attempt, result)
    else:
        _tell_outcome(attempt, result, dry_run, bool(update))
    return 1 if refused else 0


def _read_text(words: tuple[str, ...], file: str | None) -> str:
    text = " ".join(words)
    if file and text:
        raise click.UsageError("Give the text as an argument or with --file, not both.")
    if file:
        with open(file, "rb") as stream:
            return _read_stream(stream, file)
    if text == "-":
        return _read_stream(sys.stdin.buffer, "standard input")
    if text.lower().endswith(".md") and os.path.isfile(text):
        raise click.UsageError(
            f"The argument is the lesson itself; for a file's text, write `--file {text}`."
        )
    return text


def _read_stream(stream: BinaryIO, name: str) -> str:
    content = stream.read(LEARNING_BYTES + 1)
    try:
        refuse_over(LEARNING_BYTES, len(content))
        return Document.decode(content).text
    except Unreadable as error:
        raise CannotRun(f"{name} {error}") from None


def _make_draft(repository: Repository, text: str, fields: dict[str, Any]) -> Draft:
    keys = []
    for typed in fields["keys"]:
        key, equals, value = typed.partition("=")
        if not equals or not re.fullmatch(r"\w[\w.-]*", key):
            raise click.UsageError("--set takes KEY=VALUE, as in `--set severity=high`.")
        keys.append((key, value))
    fields |= {"keys": keys, "activation": fields["activation"] or ""}
    draft = tidy_draft(Draft(text.replace("\r\n", "\n"), **fields))
    superseded = tuple(named_location(repository, path).path for path in draft.supersedes)
    return draft._replace(supersedes=superseded)


def _capture_new(capturer: Capturer, draft: Draft, force: bool, ask: bool) -> tuple[CaptureAttempt, Similar]:
    if ask and not draft.text.strip():
        draft = draft._replace(text=click.prompt("What did you learn?"))
    if not draft.text.strip():
        raise click.UsageError("Give the learning as an argument, with --file, or as `-` for standard input.")
    prepared = capturer.prepare(draft)
    if ask and not draft.category and not prepared.blocked:
        draft = draft._replace(category=_ask_category(capturer.categories_to_choose(prepared)))
        prepared = capturer.prepare(draft)
    similar = capturer.find_similar(prepared)
    if not similar or force:
        return capturer.write_new(draft, prepared), similar
    if not ask:
        return prepared, similar
    nearest, score = similar[0]
    terminal.say(_word_similar(capturer.describe_similar(nearest, score)))
    choice = options.choose(
        "Confirm that one, supersede it, write anyway, or quit?", "confirm", "supersede", "write", "quit"
    )
    if choice == "quit":
        return prepared, similar
    if choice == "confirm":
        return capturer.confirm(nearest.location, keep_triggers(draft)), []
    if choice == "supersede":
        draft = draft._replace(supersedes=(*draft.supersedes, nearest.path))
    return capturer.write_new(draft, capturer.prepare(draft)), []


def _ask_category(categories: list[str]) -> str:
    if not categories:
        return ""
    terminal.say("\n".join(f"  {number}. {name}" for number, name in enumerate(categories, 1)))
    number: int = click.prompt("Category", type=click.IntRange(1, len(categories)))
    return categories[number - 1]


def _word_similar(similar: SimilarLearning) -> str:
    lines = [f"Similar: {similar.topic}"]
    if similar.lesson and similar.lesson.rstrip(".") != similar.topic:
        lines.append(similar.lesson)
    lines.append(f"{similar.path} (revision {similar.revision})")
    return "\n  ".join(one_line(line) for line in lines)


def _tell_refusal(attempt: CaptureAttempt, result: CaptureResult) -> None:
    terminal.write(diagnostics.full(attempt.findings, terminal.wants_colour()))
    if attempt.blocked:
        terminal.say("\n".join(["Nothing was written.", *attempt.advice]))
        return
    for similar in result.similar:
        terminal.say(_word_similar(similar))
    terminal.say(
        "Nothing was written. Use --confirm PATH if it says the same, --update PATH --expect REV to correct"
        " it, --supersedes PATH to replace it, or --force."
    )


def _tell_outcome(attempt: CaptureAttempt, result: CaptureResult, dry_run: bool, is_update: bool) -> None:
    terminal.write(diagnostics.full(attempt.findings, terminal.wants_colour()))
    if dry_run or (is_update and attempt.written):
        options.show_changes([attempt.change])
    if attempt.written:
        verb = "Wrote" if attempt.change.before is None else "Updated"
        terminal.say(f"{verb} {attempt.shown_path} (revision {result.revision})")
    elif not dry_run:
        terminal.say(f"{attempt.shown_path} already says so; nothing changed.")
    for advice in attempt.advice:
        terminal.say(advice)
