"""The Action's `summary` mode."""

from itertools import chain, islice, zip_longest

from learning_hooks.check.ci_formats import annotations, sarif, workflow_command
from learning_hooks.check.diagnostics import tally
from learning_hooks.check.finding import count_errors
from learning_hooks.core.errors import UserError
from learning_hooks.core.safe_text import one_line, to_json
from learning_hooks.core.wording import counted
from learning_hooks.github.client import GitHubFailed, NotPermitted
from learning_hooks.github.comparing import comparison
from learning_hooks.github.runner import Runner
from learning_hooks.repo.git import touched_paths
from learning_hooks.search.reminders import Reminder, by_learning
from learning_hooks.secrets.mask import mask, masked_data
from learning_hooks.summary.escaping import prose
from learning_hooks.summary.pull_request import report
from learning_hooks.summary.summariser import Summariser

COMMENT_MARKER = "<!-- learning-lint: report -->"
_COMMENT_BYTES = 60_000
_COMMENT_ROWS = 25
_MOST_ANNOTATIONS = 50


def run_summary(runner: Runner) -> int:
    fail_on = runner.choice("fail-on", ("errors", "warnings", "never"))
    commenting = runner.choice("comment", ("auto", "related", "never"))
    try:
        compared = comparison(runner)
        summariser = Summariser(runner.root, compared)
        summary = summariser.summary()
    except UserError as error:
        # An earlier push's green comment must not outlive this failure.
        body = f"### ❌ Learnings: could not be checked\n\n{prose(mask(str(error)), 1000)}"
        runner.add_to_summary(body)
        if "pull_request" in runner.event and commenting != "never":
            _comment(runner, body, create=False)
        raise
    # The change's own files are linked at its tip. Others may be newer than its branch.
    touched = touched_paths(summariser.changes)

    def url_of(path: str) -> str:
        return runner.blob_url(compared.own_tip if path in touched else compared.base, path)

    errors = count_errors(summary.findings)
    runner.log(annotations(summary.findings))
    # A step shows only its first ten, so each learning gets its first line before any gets a second.
    in_turn = chain.from_iterable(zip_longest(*by_learning(summary.reminders)))
    runner.log("\n".join(map(_annotation, islice(filter(None, in_turn), _MOST_ANNOTATIONS))))
    stale = f" {counted(len(summary.stale), 'learning')} made stale." if summary.stale else ""
    runner.log(f"{tally(summary.findings)} in {counted(summary.checked, 'changed learning')}.{stale}")
    whole = report(summary, url_of)
    runner.add_to_summary(whole)
    lists = ("added", "changed", "removed", "proposals", "stale", "reminders")
    outputs: dict[str, object] = {key: len(getattr(summary, key)) for key in lists}
    outputs |= {"errors": errors, "warnings": len(summary.findings) - errors}
    runner.set_outputs(outputs | {"json": runner.write_file(None, to_json(masked_data(summary.as_json())))})
    if sarif_path := runner.input("sarif"):
        runner.write_file(sarif_path, sarif(summariser.every_finding()))
    if "pull_request" in runner.event and commenting != "never":
        body = report(summary, url_of, _COMMENT_ROWS, _COMMENT_BYTES)
        body += "" if body == whole else "\n\nThe job summary has the rest."
        _comment(runner, body, create=summary.is_news or (commenting == "related" and bool(summary.related)))
    failing = {"errors": errors, "warnings": len(summary.findings) + len(summary.stale), "never": 0}
    return int(failing[fail_on] > 0)


def _annotation(reminder: Reminder) -> str:
    said = (reminder.lesson or reminder.topic, f"{reminder.path} watches for `{reminder.watched}`.")
    message, title = "\n".join(map(one_line, said)), f"Reminder: {reminder.topic}"
    return workflow_command("notice", message, file=mask(reminder.file), line=reminder.line, title=title)


def _comment(runner: Runner, body: str, create: bool) -> None:
    number = runner.event["pull_request"].get("number") or runner.event["number"]
    try:
        runner.github.keep_comment(number, COMMENT_MARKER, body, create)
    except GitHubFailed as error:
        if isinstance(error, NotPermitted):
            cause = (
                "the token is read-only, as it is for forks and Dependabot, or lacks `pull-requests: write`"
            )
            level = "notice"
        else:
            cause, level = str(error), "warning"
        message = f"No comment was posted: {cause}. The report is in the job summary."
        runner.tell(level, message)
        runner.add_to_summary(f"\n> {message}")
