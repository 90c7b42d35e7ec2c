"""`learning-lint promote`."""

import os

import click

from learning_hooks.agents.instructions import LOCAL, real_path
from learning_hooks.cli import options, terminal
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.core.schema import RULE_CHARACTERS, RULE_LINES
from learning_hooks.promote import undoing
from learning_hooks.promote.proposal import (
    KINDS,
    SCOPES,
    PromoteOptions,
    Proposal,
    Skipped,
    best_proposals,
    proposal_heading,
    proposal_list,
)
from learning_hooks.promote.proposer import Proposer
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
@click.option("--to", "target", metavar="FILE", type=click.Path(dir_okay=False), help="Any Markdown file.")
@click.option("--text", help="Your own wording, 1-3 lines.")
@click.option("--dismiss", is_flag=True, help="Never propose this learning again.")
@click.option("--undo", is_flag=True, help="Take its rule out again, or lift a dismissal.")
@click.option(
    "--force",
    is_flag=True,
    help="Go ahead though it is dismissed, stale, a question, said already or edited.",
)
@options.yes
@options.output_format
def promote(
    which: str | None,
    kind: str | None,
    scope: str | None,
    target: str | None,
    text: str | None,
    dismiss: bool,
    undo: bool,
    force: bool,
    yes: bool,
    form: str,
) -> int:
    """Move a learning's lesson into the instructions that agents load.

    With no argument, list the best proposals; --yes then applies them all.
    """
    repository = options.working_repository()
    collection, asked = (
        Collection(repository),
        PromoteOptions(kind, scope, target and _target(repository, target), text, force),
    )
    if text is not None and (
        not text.strip() or len(text.strip().splitlines()) > RULE_LINES or len(text) > RULE_CHARACTERS
    ):
        raise click.UsageError(f"--text takes 1-{RULE_LINES} lines and at most {RULE_CHARACTERS} characters.")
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
    if not typed.lower().endswith((".md", ".mdc", ".markdown")):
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
    shared = [
        record
        for record in collection.records()
        if not record.location.personal and not record.location.archived
    ]
    found = [record for record in shared if record.topic.casefold() == typed.casefold().strip()] or [
        record
        for record in shared
        if wanted and wanted.issubset(terms(f"{record.topic} {record.location.name.slug}"))
    ]
    if len(found) == 1:
        return found[0].path
    listed = "".join(f"\n  {record.shown.path}" for record in found[:10])
    problem = f"{len(found)} learnings have" if found else "no shared learning has"
    raise CannotRun(f'{problem} "{typed}" in the topic; name one by its path{listed}')


def _list(collection: Collection, yes: bool, form: str) -> int:
    repository, proposer = collection.repository, Proposer(collection)
    # Only JSON gives the reason for each one skipped, which takes a verdict on all.
    verdicts = list(proposer.ranked(collection.records())) if form == "json" else []
    best = chosen = best_proposals(verdicts or proposer.ranked(collection.records()))
    if form == "text":
        terminal.say(proposal_list(best))
    if not yes:
        can_ask = best and form == "text" and terminal.is_interactive()
        chosen = [best[number - 1] for number in options.pick("Promote which?", len(best))] if can_ask else []
    for proposal in chosen:
        # Planned afresh, since each one changes the instruction file for the next.
        if isinstance(planned := proposer.replanned(proposal, repository.tree), Proposal):
            save(repository, planned.changes)
            terminal.note(f"Promoted {planned.path} to {planned.target}")
    if form == "json":
        terminal.say_json({**_as_json(verdicts), "written": bool(chosen)})
    return 0


def _as_json(verdicts: list[Proposal | Skipped]) -> dict[str, object]:
    return {
        "proposals": [each.as_json() for each in best_proposals(verdicts)],
        "skipped": [each.as_json() for each in verdicts if isinstance(each, Skipped)],
    }


def _promote(collection: Collection, record: Record, asked: PromoteOptions, yes: bool, form: str) -> int:
    verdict = Proposer(collection).asked(record, asked)
    if isinstance(verdict, Proposal):
        if form == "text":
            terminal.say(proposal_heading(verdict))
        return _offer(collection.repository, verdict.changes, yes, form, _as_json([verdict]))
    if form == "json":
        terminal.say_json({**_as_json([verdict]), "written": False})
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
    is_local = any(change.path == LOCAL and change.before is None for change in changes)
    return (
        f"Written. Keep {LOCAL} out of git, with a line in .gitignore."
        if is_local
        else "Written. Review it, then commit."
    )
