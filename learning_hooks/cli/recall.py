"""`learning-lint recall`."""

import os
from typing import Any

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.config import USER_CONFIG_FILE
from learning_hooks.core.errors import describe_unknown
from learning_hooks.core.safe_text import one_line
from learning_hooks.core.schema import category_name
from learning_hooks.core.wording import format_count
from learning_hooks.recall.everywhere import Located, open_projects, recall_everywhere
from learning_hooks.recall.recaller import Question, Recaller
from learning_hooks.search.collection import Collection


@click.command()
@click.argument("words", metavar="[QUERY]", nargs=-1)
@click.option(
    "--about", metavar="PATH|ENTITY", help="Only learnings about this file, folder, tag or concept."
)
@click.option("--category", help="Only this category.")
@click.option("--type", help="Only this type.")
@click.option("--tag", "tags", multiple=True, help="Only with this tag. May be repeated.")
@click.option("--limit", type=click.IntRange(min=1), default=5, show_default=True)
@click.option("--archived", is_flag=True, help="Include retired learnings.")
@click.option("--everywhere", is_flag=True, help="Search the other projects that your settings list too.")
@options.everyone
@options.output_format
def recall(words: tuple[str, ...], form: str, everywhere: bool, everyone: bool, **filters: Any) -> None:
    """Search the learnings. With no query, list them by priority and date.

    Put `--` before a query that starts with a dash.
    """
    repository = options.working_repository()
    question = Question(" ".join(words), **filters)
    collections = [Collection(repository, everyone=everyone)]
    if everywhere:
        recallers = open_projects(collections[0], question, everyone)
        collections = [recaller.collection for recaller in recallers]
        located = recall_everywhere(recallers)
    else:
        located = [
            Located(repository.root, result) for result in Recaller(collections[0], question).results()
        ]
    _warn_of_gaps(collections)
    if question.category and not located:
        _warn_of_unknown_category(collections, question.category)
    left_out = sum(len(collection.left_out) for collection in collections)
    searched = sum(len(collection.locations) for collection in collections)
    if form == "json":
        terminal.say_json(
            {"results": [_as_json(entry, everywhere) for entry in located], "left_out": left_out}
        )
    elif located:
        paragraphs = [_word_result(entry, repository.root, everywhere) for entry in located]
        if all(entry.result.weak for entry in located):
            paragraphs.insert(0, _word_weakness(searched, has_query=bool(words)))
        terminal.say("\n\n".join(paragraphs))
    elif searched or left_out:
        terminal.say(f"Nothing found in {format_count(searched, 'learning')}.")
    else:
        terminal.say(f"No learnings found. Looked in: {repository.config.describe_folders()}.")


def _warn_of_gaps(collections: list[Collection]) -> None:
    home = collections[0].repository
    for collection in collections:
        repository = collection.repository
        unreadable = len(collection.find_unreadable())
        if unreadable:
            repository.warnings.append(
                f"{format_count(unreadable, 'learning')} could not be searched; run `learning-lint check`"
            )
        if repository is not home:
            for warning in repository.warnings:
                terminal.warn(f"in {repository.root}: {repository.secrets.hide(warning)}")
    left_out = sum(len(collection.left_out) for collection in collections)
    if left_out:
        you = f'you are "{home.user()}"' if home.user() else "git does not know your name"
        terminal.note(
            f"Left out {format_count(left_out, 'personal learning')} of other people ({you})."
            f' Pass --everyone, or set "user" in {USER_CONFIG_FILE}.'
        )


def _warn_of_unknown_category(collections: list[Collection], category: str) -> None:
    used: set[str] = set()
    for collection in collections:
        used.update(record.category for record in collection.records() if record.category)
    if used and category_name(category) not in used:
        terminal.warn(describe_unknown("category", category, used))


def _as_json(entry: Located, everywhere: bool) -> dict[str, object]:
    fields = entry.result._asdict()
    if everywhere:
        fields["root"] = entry.root
    return fields


def _word_weakness(searched: int, has_query: bool) -> str:
    if not has_query:
        return "No learning is mainly about this. The weak matches:"
    return (
        f"No good match in {format_count(searched, 'learning')}, so this may not be known. The weak matches:"
    )


def _word_result(entry: Located, home_root: str, names_project: bool) -> str:
    result = entry.result
    marks = []
    if names_project:
        marks.append(f"in {result.project}")
    if result.backend != "local":
        marks.append(result.backend)
    if result.weak:
        marks.append("weak")
    if result.retired:
        marks.append(result.retired)
    place = f"{result.path}:{result.line}"
    if entry.root != home_root:
        place = os.path.normpath(os.path.join(entry.root, place))
    lines = [f"{place}  ({', '.join(marks)})" if marks else place]
    if result.stale:
        lines.append(f"stale: {result.stale}")
    if result.snippet and result.snippet != result.topic:
        lines.append(result.snippet)
    return "\n  ".join([result.topic, *map(one_line, lines)])
