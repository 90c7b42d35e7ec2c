"""`learning-lint recall`."""

from typing import Any

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.errors import unknown
from learning_hooks.core.safe_text import one_line
from learning_hooks.core.schema import category_name
from learning_hooks.core.wording import counted
from learning_hooks.search.collection import Collection
from learning_hooks.search.recall import Question, Recaller, Result


# Any text is a query, `--no-verify` too.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="[QUERY]", nargs=-1)
@click.option(
    "--about", metavar="PATH|ENTITY", help="Only learnings about this file, folder, tag or concept."
)
@click.option("--category", help="Only this category.")
@click.option("--type", help="Only this type.")
@click.option("--tag", "tags", multiple=True, help="Only with this tag. May be repeated.")
@click.option("--limit", type=click.IntRange(min=1), default=5, show_default=True)
@click.option("--archived", is_flag=True, help="Include archived and superseded learnings.")
@options.output_format
def recall(words: tuple[str, ...], form: str, **filters: Any) -> None:
    """Search the learnings. With no query, list them by priority and date."""
    collection = Collection(options.working_repository())
    results = Recaller(collection, Question(" ".join(words), **filters)).results()
    if unread := collection.unreadable():
        terminal.warn(f"{counted(len(unread), 'learning')} could not be searched; run `learning-lint check`")
    if (
        filters["category"]
        and not results
        and category_name(filters["category"])
        not in (used := {record.category for record in collection.records()} - {""})
        and used
    ):
        terminal.warn(unknown("category", filters["category"], used))
    if form == "json":
        terminal.say_json({"results": [result._asdict() for result in results]})
    elif results:
        terminal.say("\n\n".join(map(_entry, results)))
    elif collection.locations:
        terminal.say(f"Nothing found in {counted(len(collection.locations), 'learning')}.")
    else:
        terminal.say(f"No learnings found. Looked in: {collection.repository.config.describe_folders()}.")


def _entry(result: Result) -> str:
    source = "" if result.backend == "local" else f"  ({result.backend})"
    passage = "" if result.snippet == result.topic else f"\n  {result.snippet}"
    return f"{result.topic}\n  {one_line(result.path)}:{result.line}{source}{passage}"
