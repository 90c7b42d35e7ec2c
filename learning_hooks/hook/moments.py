"""Which learnings an event calls for: at the start, on a prompt, for a file, a command or a failure."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from learning_hooks.core.anchors import Anchor, group_anchors_by_file
from learning_hooks.core.schema import MEMORY
from learning_hooks.core.tree import read_source
from learning_hooks.core.wording import shorten
from learning_hooks.distill.attempts import PRINTED_FAILURE
from learning_hooks.hook.event import Event
from learning_hooks.hook.memory import Conversation
from learning_hooks.repo.root import is_outside
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record, sort_by_priority
from learning_hooks.triggers.watched_commands import runs_watched_command

if TYPE_CHECKING:
    from learning_hooks.repo.git_changes import FileDiff

MOST_PER_MOMENT = 3
MOST_PER_CONVERSATION = 20  # of those that nothing but a file or a prompt calls for
_MOST_FILES = 20
_LONGEST_NAME = 200


class Moment(NamedTuple):
    heading: str
    records: Iterable[Record]  # the best first
    # What makes it worth giving a learning again. It is given once for each such occasion.
    occasion: str = ""
    most: int = MOST_PER_MOMENT
    forgives_form: bool = False  # whether a learning speaks despite a lint error of form
    repeats_rules: bool = False  # whether it speaks though the agent has loaded its promoted rule


def find_moments(event: Event, collection: Collection, conversation: Conversation) -> Iterator[Moment]:
    """Each moment is worked out only when it is asked for, so the first are given even if time runs out."""
    if event.is_start:
        yield from _at_start(collection)
    elif event.name == "UserPromptSubmit":
        yield from _on_prompt(event.prompt, collection)
    elif event.name == "PreToolUse":
        yield from _about_watched_command(event.session.command(event.data), collection)
    elif event.failure:
        yield _about_error(event.failure.output, collection)
    else:
        diffs = _list_diffs(event)
        yield from _about_watched_code(diffs, collection)
        yield from _about_anchors(event, collection, conversation)
        yield from _about_files(event, diffs, collection, conversation)


def _at_start(collection: Collection) -> Iterator[Moment]:
    records = collection.find_with("activation", '"always"')
    records += [record for record in collection.find_with("agents") if _has_no_other_moment(record)]
    yield Moment(
        "These learnings always apply:",
        sort_by_priority(records),
        occasion="start",
        most=MOST_PER_CONVERSATION,
    )
    # Choosing a lesson takes a fifth of a later event, so the index is given them all now.
    collection.index_facts("lesson")


def _has_no_other_moment(record: Record) -> bool:
    """A subagent has no prompt event, so its learning without a trigger would never reach it."""
    if record.location.preset is MEMORY:  # the agent loads the index of its memories itself
        return False
    has_trigger = record.applies_to or record.watch_for or record.watch_command or record.symptoms
    return not (record.activation or has_trigger)


def _on_prompt(prompt: str, collection: Collection) -> Iterator[Moment]:
    from learning_hooks.triggers.prompts import find_for_prompt

    if not prompt or not collection.repository.config.agent_on_prompt:
        return
    if re.search(PRINTED_FAILURE, prompt):
        yield _about_error(prompt, collection)
    yield Moment("Learnings that may bear on this request:", find_for_prompt(collection, prompt), most=2)


def _about_error(output: str, collection: Collection) -> Moment:
    from learning_hooks.triggers.error_output import find_for_error

    return Moment(
        "Learnings that quote this error:",
        find_for_error(collection, output),
        occasion="error",
        most=2,
        forgives_form=True,
        repeats_rules=True,
    )


def _list_diffs(event: Event) -> "list[FileDiff]":
    from learning_hooks.repo.git_changes import FileDiff

    diffs = []
    for write in event.writes:
        path = event.path_of(write.file)
        if not is_outside(path):
            added = dict(enumerate(write.added, 1))
            removed = dict(enumerate(write.removed, 1))
            diffs.append(FileDiff(path, path, added, removed))
    return diffs


def _about_watched_code(diffs: "list[FileDiff]", collection: Collection) -> Iterator[Moment]:
    from learning_hooks.triggers.watched_text import find_watched_lines

    if not diffs:
        return
    matches = find_watched_lines(collection.find_with("watch_for"), diffs, collection.repository.config)
    for file in dict.fromkeys(match.file for match in matches):
        text_by_record = {match.record: match.watched for match in matches if match.file == file}
        texts = list(dict.fromkeys(text_by_record.values()))[:MOST_PER_MOMENT]
        code = ", ".join(f"`{text}`" for text in texts)
        heading = f"Your edit to {_shorten(file)} adds {_shorten(code)}, which a learning warns of:"
        yield Moment(heading, list(text_by_record), occasion=file, repeats_rules=True)


def _about_watched_command(command: str, collection: Collection) -> Iterator[Moment]:
    records = []
    for record in collection.find_with("watch_command"):
        if any(runs_watched_command(command, watched) for watched in record.watch_command):
            records.append(record)
    if records:
        heading = (
            "learning-lint held this command once, because a learning warns of it."
            " If it is still what you want, run it again and it will pass."
        )
        yield Moment(heading, sort_by_priority(records), occasion="command", repeats_rules=True)


def _about_anchors(event: Event, collection: Collection, conversation: Conversation) -> Iterator[Moment]:
    for path in map(event.path_of, event.files[:_MOST_FILES]):
        records = collection.find_with("applies_to", json.dumps(path)[1:-1])  # the index holds it as JSON
        # One that was given makes room for the others, as a file may have more anchors than an event gives.
        unheard = [record for record in records if conversation.when("given", record.path) is None]
        holders = group_anchors_by_file(unheard).get(path)
        if holders:
            yield _about_anchors_in(path, holders, event, collection)


def _about_anchors_in(
    path: str, holders: dict[Anchor, list[Record]], event: Event, collection: Collection
) -> Moment:
    from learning_hooks.hook.anchored import is_read, list_edited  # few files have an anchor

    text = read_source(collection.repository.disk, path)
    writes = [write for write in event.writes if event.path_of(write.file) == path]
    if writes:
        anchors = list_edited(holders, text, writes)
    else:
        anchors = [anchor for anchor in holders if is_read(anchor, text, event)]
    records: list[Record] = []
    for anchor in anchors:
        records += holders[anchor]
    names = _shorten(", ".join(f"`{anchor.name}`" for anchor in anchors))
    if not writes:
        return Moment(f"Learnings about {names} in {_shorten(path)}:", sort_by_priority(records))
    heading = f"Your edit to {_shorten(path)} changes {names}, which a learning is about:"
    return Moment(heading, sort_by_priority(records), occasion="anchor", repeats_rules=True)


def _about_files(
    event: Event, diffs: "list[FileDiff]", collection: Collection, conversation: Conversation
) -> Iterator[Moment]:
    from learning_hooks.triggers.related_guess import guess_related

    for file in event.files[:_MOST_FILES]:
        path = event.path_of(file)
        if is_outside(path) or collection.repository.config.locate(path):
            continue
        edits = [diff for diff in diffs if diff.path == path]
        if not edits and conversation.when("seen", path):
            continue
        records = [guess.record for guess in guess_related(collection, [path], edits)]
        conversation.first_time("seen", path)
        yield Moment(f"Learnings about {_shorten(path)}:", records, repeats_rules=bool(edits))


def _shorten(name: str) -> str:
    return shorten(name, _LONGEST_NAME)
