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
from learning_hooks.lifecycle.save import save_changes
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
from learning_hooks.promote.syncing import Item, plan_sync
from learning_hooks.prose.terms import terms
from learning_hooks.repo.repository import Repository, named_location, read_learning
from learning_hooks.repo.root import is_outside, relative_path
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
@click.option("--sync", is_flag=True, help="Mend every promoted rule after a merge, a rename or an edit.")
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
    sync: bool,
    force: bool,
    yes: bool,
    form: str,
) -> int:
    """Copy a learning's lesson into the instructions that agents load.

    With no argument, list the best proposals; --yes then applies them all.
    """
    repository = options.working_repository()
    if target:
        target = _resolve_target(repository, target)
    asked = PromoteOptions(kind, scope, target, text, force, rule)
    _check_wording(asked)
    if dismiss and undo:
        raise click.UsageError("Give --dismiss or --undo, not both.")
    has_options = dismiss or undo or asked != PromoteOptions()
    if sync:
        if which is not None or has_options:
            raise click.UsageError("--sync mends every rule, so it takes only --yes and --format.")
        return _sync(Collection(repository, everyone=True), yes, form)
    if which is None:
        if has_options:
            raise click.UsageError("Name the learning, by its path or topic.")
        return _list_proposals(Collection(repository), yes, form)
    # A path may name somebody else's personal learning. A topic may not.
    collection = Collection(repository, everyone=which.lower().endswith(".md"))
    if dismiss:
        path = _find_learning(collection, which)
        changes = undoing.dismiss(read_learning(repository, collection.locations[path]))
        return _offer_edit(repository, path, changes, yes, form)
    if undo:
        path = _find_learning(collection, which, must_exist=False)
        learning = None
        if path in collection.locations:
            learning = read_learning(repository, collection.locations[path])
        return _offer_edit(repository, path, undoing.undo(repository, path, learning, asked), yes, form)
    return _promote(collection, collection.record(_find_learning(collection, which)), asked, yes, form)


def _check_wording(asked: PromoteOptions) -> None:
    for flag, words in (("--text", asked.text), ("--rule", asked.rule)):
        if words is None:
            continue
        if not 0 < len(words.strip().splitlines()) <= RULE_LINES or len(words) > RULE_CHARACTERS:
            raise click.UsageError(
                f"{flag} takes 1-{RULE_LINES} lines and at most {RULE_CHARACTERS} characters."
            )
        if not re.search(r"\w", words):
            raise click.UsageError("Put the rule's words in place of the dots.")
    if asked.text and asked.rule:
        raise click.UsageError("Give --text or --rule, not both.")


def _resolve_target(repository: Repository, typed: str) -> str:
    typed = os.path.expanduser(typed)
    if not is_markdown(typed):
        raise CannotRun(f"--to takes a Markdown file, and {typed} is not one")
    path = repository.relative(typed)
    location = repository.config.locate(path)
    if location and location.is_learning:
        raise CannotRun(f"{typed} is a learning; --to takes an instruction file")
    if not is_outside(path):
        return real_path(repository.disk, path)
    from_home = relative_path(os.path.expanduser("~"), typed)
    if is_outside(from_home):
        return os.path.realpath(typed).replace(os.sep, "/")
    return f"~/{from_home}"


def _find_learning(collection: Collection, typed: str, must_exist: bool = True) -> str:
    """Return the path of the learning that `typed` names, by its path or by words of its topic."""
    looks_like_a_path = typed.lower().endswith(".md") and (" " not in typed or "/" in typed)
    if looks_like_a_path or os.path.lexists(typed):
        path = named_location(collection.repository, typed, must_exist).path
        if must_exist and path not in collection.locations:
            raise CannotRun(f"{path} is excluded by the configuration")
        return path
    matches = _match_topic(collection, typed, with_retired=not must_exist)
    if len(matches) == 1:
        return matches[0].path
    listed = "".join(f"\n  {record.shown.path}" for record in matches[:10])
    problem = f"{len(matches)} learnings have" if matches else "no shared learning has"
    raise CannotRun(f'{problem} "{typed}" in the topic; name one by its path{listed}')


def _match_topic(collection: Collection, typed: str, with_retired: bool) -> list[Record]:
    """A retired learning is not promoted, but `with_retired` finds one whose rule is left to take out."""
    records = []
    for record in collection.records():
        if not record.location.personal and (not record.retired or (with_retired and record.promoted_to)):
            records.append(record)
    matches = [record for record in records if record.topic.casefold() == typed.casefold().strip()]
    wanted = set(terms(typed))
    if wanted and not matches:
        matches = [
            record
            for record in records
            if wanted.issubset(terms(f"{record.topic} {record.location.name.slug}"))
        ]
    return [record for record in matches if not record.retired] or matches


def _list_proposals(collection: Collection, yes: bool, form: str) -> int:
    repository = collection.repository
    proposer = Proposer(collection)
    shortlist = proposer.shortlist()
    if form == "text":
        terminal.say(shortlist_text(shortlist, is_applied=yes))
    chosen = []
    if yes:
        chosen = shortlist.proposals
    elif shortlist.proposals and form == "text" and terminal.is_interactive():
        numbers = options.pick("Promote which?", len(shortlist.proposals))
        chosen = [shortlist.proposals[number - 1] for number in numbers]
    written = False
    for proposal in chosen:
        # Planned afresh, since each one changes the instruction files for the next.
        planned = proposer.replan(proposal, repository.tree)
        if isinstance(planned, Proposal):
            save_changes(repository, planned.changes)
            terminal.note(f"Promoted {planned.path} to {', '.join(planned.targets)}")
            written = True
        else:
            terminal.note(f"{planned.path} was not promoted: {planned.reason}")
    if form == "json":
        terminal.say_json({**shortlist.as_json(), "written": written})
    return 0


def _promote(collection: Collection, record: Record, asked: PromoteOptions, yes: bool, form: str) -> int:
    verdict = Proposer(collection).plan_on_request(record, asked)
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
    return 0 if verdict.settled else 1


def _sync(collection: Collection, yes: bool, form: str) -> int:
    sync = plan_sync(collection)
    if form == "text":
        for item in sync.mended:
            terminal.say(f"To mend: {_describe_item(item)}")
        for item in sync.left:
            label = "Left" if item.in_step else "Needs you"
            terminal.say(f"{label}: {_describe_item(item)}")
    data: dict[str, object] = {
        "changed": [change.path for change in sync.changes],
        "mended": [item.as_json() for item in sync.mended],
        "left": [item.as_json() for item in sync.left],
    }
    if sync.changes or sync.is_complete or form == "json":
        _offer(collection.repository, sync.changes, yes, form, data)
    if sync.is_complete:
        return 0
    if form == "text":
        terminal.say("Not every rule is in step: see what needs you above.")
    return 1


def _describe_item(item: Item) -> str:
    place = item.file
    if item.path and item.path != item.file:
        place = f"{item.file}, the rule of {item.path}"
    return f"{place}: {item.reason}\n{item.lines}".rstrip()


def _offer_edit(repository: Repository, path: str, changes: list[Change], yes: bool, form: str) -> int:
    changes = [change for change in changes if change.before != change.after]
    return _offer(
        repository, changes, yes, form, {"path": path, "changed": [change.path for change in changes]}
    )


def _offer(
    repository: Repository, changes: list[Change], yes: bool, form: str, data: dict[str, object]
) -> int:
    if form == "text":
        options.show_changes(changes)
    if not changes:
        written = False
    elif form == "text":
        written = options.ask_consent("Write this?", yes)
    else:
        written = yes
    if written:
        save_changes(repository, changes)
    if form == "json":
        terminal.say_json({**data, "written": written})
    elif written:
        terminal.say(_advise_after_writing(changes))
    elif changes:
        terminal.say("Nothing was written. --yes writes it.")
    else:
        terminal.say("Nothing to change.")
    return 0


def _advise_after_writing(changes: list[Change]) -> str:
    for change in changes:
        if change.before is None and scope_of(change.path) == "checkout":
            return f"Written. Keep {change.path} out of git, with a line in .gitignore."
    return "Written. Review it, then commit."
