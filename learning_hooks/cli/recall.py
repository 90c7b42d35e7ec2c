"""`learning-lint recall`."""

from typing import Any

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.config import USER_CONFIG_FILE
from learning_hooks.core.errors import unknown
from learning_hooks.core.safe_text import one_line
from learning_hooks.core.schema import category_name
from learning_hooks.core.wording import counted
from learning_hooks.search.collection import Collection
from learning_hooks.search.recall import Question, Recaller, Result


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
@options.everyone
@options.output_format
def recall(words: tuple[str, ...], form: str, everyone: bool, **filters: Any) -> None:
    """Search the learnings. With no query, list them by priority and date.

    Put `--` before a query that starts with a dash.
    """
    collection = Collection(options.working_repository(), everyone=everyone)
    results = Recaller(collection, Question(" ".join(words), **filters)).results()
    if unread := collection.unreadable():
        terminal.warn(f"{counted(len(unread), 'learning')} could not be searched; run `learning-lint check`")
    if collection.left_out:
        terminal.note(_left_out(collection))
    if (
        filters["category"]
        and not results
        and category_name(filters["category"])
        not in (used := {record.category for record in collection.records()} - {""})
        and used
    ):
        terminal.warn(unknown("category", filters["category"], used))
    if form == "json":
        terminal.say_json(
            {"results": [result._asdict() for result in results], "left_out": len(collection.left_out)}
        )
    elif results:
        terminal.say("\n\n".join([*_verdict(collection, results, bool(words)), *map(_entry, results)]))
    elif collection.locations or collection.left_out:
        terminal.say(f"Nothing found in {counted(len(collection.locations), 'learning')}.")
    else:
        terminal.say(f"No learnings found. Looked in: {collection.repository.config.describe_folders()}.")


def _left_out(collection: Collection) -> str:
    user = collection.repository.user()
    you = f'you are "{user}"' if user else "git does not know your name"
    return (
        f"Left out {counted(len(collection.left_out), 'personal learning')} of other people ({you})."
        f' Pass --everyone, or set "user" in {USER_CONFIG_FILE}.'
    )


def _verdict(collection: Collection, results: list[Result], has_query: bool) -> list[str]:
    if not all(result.weak for result in results):
        return []
    if not has_query:
        return ["No learning is mainly about this. The weak matches:"]
    searched = counted(len(collection.locations), "learning")
    return [f"No good match in {searched}, so this may not be known. The weak matches:"]


def _entry(result: Result) -> str:
    marks = [result.backend != "local" and result.backend, result.weak and "weak", result.retired]
    said = ", ".join(mark for mark in marks if mark)
    lines = [
        f"{result.path}:{result.line}" + (f"  ({said})" if said else ""),
        result.stale and f"stale: {result.stale}",
        result.snippet != result.topic and result.snippet,
    ]
    return "\n  ".join([result.topic, *(one_line(line) for line in lines if line)])
