"""`learning-lint summary`."""

import gc

import click

from learning_hooks.check.finding import count_errors
from learning_hooks.cli import terminal
from learning_hooks.core.safe_text import log_safe
from learning_hooks.repo.git import Git
from learning_hooks.repo.repository import working_root
from learning_hooks.summary.comparison import between
from learning_hooks.summary.pull_request import report
from learning_hooks.summary.summariser import Summariser


@click.command()
@click.option("--base", metavar="REF", required=True, help="The branch or commit that the change would join.")
@click.option("--head", metavar="REF", default="HEAD", show_default=True)
@click.option(
    "--config",
    type=click.Path(resolve_path=True),
    help="Read this file instead of the head's .learning-lint.yaml.",
)
@click.option("--strict", is_flag=True, help="Exit 1 on warnings and stale learnings too.")
@click.option("--format", "form", type=click.Choice(["markdown", "json"]), default="markdown")
def summary(base: str, head: str, config: str | None, strict: bool, form: str) -> int:
    """Print the pull request report for the commits since BASE."""
    root = working_root()
    summariser = Summariser(root, between(Git(root), base, head), config)
    contents = summariser.summary(with_shortlist=form == "json")
    if form == "json":
        gc.collect()  # the learnings that were read make room for a text that may be as large
        terminal.say_json(contents.as_json())
    else:
        terminal.write(log_safe(report(contents)))
    if strict and (contents.findings or contents.stale):
        return 1
    return 1 if count_errors(contents.findings) else 0
