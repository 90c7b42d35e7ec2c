"""`learning-lint promote`."""

import os
import re

import click

from learning_hooks.agents.instructions import real_path, scope_of
from learning_hooks.cli import options, terminal
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.schema import RULE_CHARACTERS, RULE_LINES
from learning_hooks.promote import undoing
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import (
    KINDS,
    SCOPES,
    PromoteOptions,
    Proposal,
    Shortlist,
    proposal_heading,
    shortlist_text,
)
from learning_hooks.prose.terms import terms
from learning_hooks.repo.repository import Repository, named_location, read_learning
from learning_hooks.repo.root import is_outside, relative_path
from learning_hooks.search.backends.enabled import save
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record


@click.command()
@click.argument("which", metavar="[PATH|TOPIC]", required=False)
@click.option(
    "--as", "kind", type=click.Choice(KINDS), help="What it becomes. Chosen from the learning if not given."
)
@click.option(
    "--scope", type=click.Choice(SCOPES), help="Who gets it. The default is the repository; for --undo, all."
)
@click.option(
    "--to",
    "target",
    metavar="FILE",
    type=click.Path(dir_okay=False),
    help="Any Markdown file. Its path decides the format.",
)
@click.option("--text", help="Your own wording, 1-3 lines.")
@click.option("--rule", help="Like --text, and kept in the learning as its `rule`.")
@click.option("--dismiss", is_flag=True, help="Never propose this learning again.")
@click.option("--undo", is_flag=True, help="Take its rule out again, or lift a dismissal.")
@click.option(
    "--force",
    is_flag=True,
    help="Go ahead though it was refused, as for a stale learning or a rule edited by hand.",
)
@options.yes
@options.output_format
def promote(
    which: str | None,
    kind: str | None,
    scope: str | None,
    target: str | None,
    text: str | None,
    rule: str | None,
    dismiss: bool,
    undo: bool,
    force: bool,
    yes: bool,
    form: str,
) -> int:
    """Copy a learning's lesson into the instructions that agents load.

    With no argument, list the best proposals; --yes then applies them all.
    """
    repository = options.working_repository()
    collection, asked = (
        Collection(repository, everyone=which is not None and which.lower().endswith(".md")),
        PromoteOptions(kind, scope, target and _target(repository, target), text, force, rule),
    )
    for flag, words in (("--text", text), ("--rule", rule)):
        lines = len((words or "").strip().splitlines())
        if words is not None and not (0 < lines <= RULE_LINES and len(words) <= RULE_CHARACTERS):
            raise click.UsageError(
                f"{flag} takes 1-{RULE_LINES} lines and at most {RULE_CHARACTERS} characters."
            )
    if text and rule:
        raise click.UsageError("Give --text or --rule, not both.")
    if rule and not re.search(r"\w", rule):
        raise click.UsageError("Put the rule's words in place of the dots.")
    if dismiss and undo:
        raise click.UsageError("Give --dismiss or --undo, not both.")
    if which is None:
        if dismiss or undo or asked != PromoteOptions():
            raise click.UsageError("Name the learning, by its path or topic.")
        return _list(collection, yes, form)
    if undo or dismiss:
        path = _path(collection, which, must_exist=dismiss)
        learning = (
            read_learning(repository, collection.locations[path]) if path in collection.locations else None
        )
        changes = (
            undoing.dismiss(learning)
            if learning and dismiss
            else undoing.undo(repository, path, learning, asked)
        )
        changes = [change for change in changes if change.before != change.after]
        return _offer(
            repository, changes, yes, form, {"path": path, "changed": [change.path for change in changes]}
        )
    return _promote(collection, collection.record(_path(collection, which)), asked, yes, form)


def _target(repository: Repository, typed: str) -> str:
    typed = os.path.expanduser(typed)
    if not is_markdown(typed):
        raise CannotRun(f"--to takes a Markdown file, and {typed} is not one")
    path = repository.relative(typed)
    if (location := repository.config.locate(path)) and location.is_learning:
        raise CannotRun(f"{typed} is a learning; --to takes an instruction file")
    if not is_outside(path):
        return real_path(repository.disk, path)
    from_home = relative_path(os.path.expanduser("~"), typed)
    return os.path.realpath(typed).replace(os.sep, "/") if is_outside(from_home) else f"~/{from_home}"


def _path(collection: Collection, typed: str, must_exist: bool = True) -> str:
    if os.path.lexists(typed) or (typed.lower().endswith(".md") and (" " not in typed or "/" in typed)):
        path = named_location(collection.repository, typed, must_exist).path
        if must_exist and path not in collection.locations:
            raise CannotRun(f"{path} is excluded by the configuration")
        return path

    wanted = set(terms(typed))
    # A retired learning is not promoted, but its rule may be left to take out.
    shared = [
        record
        for record in collection.records()
        if not record.location.personal and (not record.retired or (record.promoted_to and not must_exist))
    ]
    found = [record for record in shared if record.topic.casefold() == typed.casefold().strip()] or [
        record
        for record in shared
        if wanted and wanted.issubset(terms(f"{record.topic} {record.location.name.slug}"))
    ]
    found = [record for record in found if not record.retired] or found
    if len(found) == 1:
        return found[0].path
    listed = "".join(f"\n  {record.shown.path}" for record in found[:10])
    problem = f"{len(found)} learnings have" if found else "no shared learning has"
    raise CannotRun(f'{problem} "{typed}" in the topic; name one by its path{listed}')


def _list(collection: Collection, yes: bool, form: str) -> int:
    repository, proposer = collection.repository, Proposer(collection)
    found = proposer.shortlist()
    chosen, written = found.proposals, False
    if form == "text":
        terminal.say(shortlist_text(found, is_applied=yes))
    if not yes:
        can_ask = chosen and form == "text" and terminal.is_interactive()
        chosen = [chosen[at - 1] for at in options.pick("Promote which?", len(chosen))] if can_ask else []
    for proposal in chosen:
        # Planned afresh, since each one changes the instruction files for the next.
        planned = proposer.replanned(proposal, repository.tree)
        if isinstance(planned, Proposal):
            save(repository, planned.changes)
            terminal.note(f"Promoted {planned.path} to {', '.join(planned.targets)}")
            written = True
        else:
            terminal.note(f"{planned.path} was not promoted: {planned.reason}")
    if form == "json":
        terminal.say_json({**found.as_json(), "written": written})
    return 0


def _promote(collection: Collection, record: Record, asked: PromoteOptions, yes: bool, form: str) -> int:
    verdict = Proposer(collection).asked(record, asked)
    if isinstance(verdict, Proposal):
        if form == "text":
            terminal.say(proposal_heading(verdict))
        return _offer(
            collection.repository, verdict.changes, yes, form, Shortlist([verdict], [], [], []).as_json()
        )
    if form == "json":
        terminal.say_json({**Shortlist([], [], [verdict], []).as_json(), "written": False})
    elif verdict.settled:
        terminal.say(f"Nothing to do: {verdict.path} is {verdict.reason}.")
    else:
        raise Refused(f"{verdict.path} was not promoted: {verdict.reason}")
    return int(not verdict.settled)


def _offer(
    repository: Repository, changes: list[Change], yes: bool, form: str, data: dict[str, object]
) -> int:
    if form == "text":
        options.show_changes(changes)
    written = bool(changes) and (yes or (form == "text" and options.agreed("Write this?", yes)))
    if written:
        save(repository, changes)
    if form == "json":
        terminal.say_json({**data, "written": written})
    elif changes:
        terminal.say(_written(changes) if written else "Nothing was written. --yes writes it.")
    else:
        terminal.say("Nothing to change.")
    return 0


def _written(changes: list[Change]) -> str:
    local = [each.path for each in changes if scope_of(each.path) == "checkout" and each.before is None]
    return (
        f"Written. Keep {local[0]} out of git, with a line in .gitignore."
        if local
        else "Written. Review it, then commit."
    )
