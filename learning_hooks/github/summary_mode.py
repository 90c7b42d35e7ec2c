"""The Action's `summary` mode: annotations, the job summary, outputs and the comment."""

from collections.abc import Callable
from itertools import zip_longest

from learning_hooks.check.ci_formats import annotations, sarif, workflow_command
from learning_hooks.check.diagnostics import tally
from learning_hooks.check.finding import count_errors
from learning_hooks.core.safe_text import one_line, to_json
from learning_hooks.core.wording import format_count
from learning_hooks.github.api import GitHubFailed, NotPermitted
from learning_hooks.github.commits import find_comparison
from learning_hooks.github.head_lines import HeadLines
from learning_hooks.github.runner import Runner, write_output_file, write_temporary_file
from learning_hooks.repo.crash_log import explain_failure
from learning_hooks.repo.git_changes import touched_paths
from learning_hooks.secrets.mask import mask
from learning_hooks.setup.action_steps import lacks_promote_job
from learning_hooks.summary.boxes import Box, carry_ticks, identify_box, read_ticks, room_for_ticks
from learning_hooks.summary.contents import Summary
from learning_hooks.summary.escaping import prose
from learning_hooks.summary.pull_request import report
from learning_hooks.summary.summariser import Summariser
from learning_hooks.triggers.reminders import Reminder, group_by_learning

_COMMENT_BYTES = 60_000
_COMMENT_ROWS = 25
_MOST_ANNOTATIONS = 50
_READ_ONLY = "the token is read-only, as it is for forks and Dependabot, or lacks `pull-requests: write`"


def run_summary(runner: Runner) -> int:
    fail_on = runner.choice("fail-on", ("errors", "warnings", "never"))
    comment_input = runner.choice("comment", ("auto", "related", "never"))
    wants_comment = "pull_request" in runner.event and comment_input != "never"
    try:
        comparison = find_comparison(runner)
        summariser = Summariser(runner.git.root, comparison)
        changed_paths = touched_paths(summariser.changes)
        head_lines = HeadLines(runner.git, comparison, changed_paths)
        summary = head_lines.renumber(summariser.summary())
    except Exception as error:
        _report_failure(runner, error, wants_comment)
        raise

    def url_of(path: str) -> str:
        # A file that the change leaves alone may be newer than its branch.
        if path in changed_paths:
            return runner.blob_url(comparison.own_tip, head_lines.path_at_head(path))
        return runner.blob_url(comparison.base, path)

    _annotate(runner, summary, head_lines)
    runner.add_to_summary(report(summary, url_of))
    _set_outputs(runner, summary)
    if runner.input("sarif"):
        write_output_file(runner.input("sarif"), sarif(summariser.every_finding()))
    if wants_comment:
        show_boxes = not lacks_promote_job(summariser.repository.tree)
        deserves_comment = summary.is_news or (comment_input == "related" and bool(summary.related))
        _keep_comment(runner, lambda old: _write_comment(summary, url_of, show_boxes, old), deserves_comment)
    return 1 if _fails(summary, fail_on) else 0


def _fails(summary: Summary, fail_on: str) -> bool:
    if fail_on == "warnings":
        return bool(summary.findings or summary.stale)
    return fail_on == "errors" and count_errors(summary.findings) > 0


def _report_failure(runner: Runner, error: Exception, wants_comment: bool) -> None:
    """An earlier push's green comment must not outlive a failure, but its ticks do."""
    body = f"### ❌ Learnings: could not be checked\n\n{prose(mask(explain_failure(error)), 1000)}"
    runner.add_to_summary(body)
    if wants_comment:
        _keep_comment(runner, lambda old: carry_ticks(body, read_ticks(old), []), may_create=False)


def _annotate(runner: Runner, summary: Summary, head_lines: HeadLines) -> None:
    findings = [finding._replace(path=head_lines.path_at_head(finding.path)) for finding in summary.findings]
    runner.log(annotations(findings))
    # A step shows only its first ten, so each learning gets its first line before any gets a second.
    reminders: list[Reminder] = []
    for turn in zip_longest(*group_by_learning(summary.reminders)):
        reminders += [reminder for reminder in turn if reminder]
    for reminder in reminders[:_MOST_ANNOTATIONS]:
        runner.log(_annotate_reminder(reminder._replace(file=head_lines.path_at_head(reminder.file))))
    verdict = f"{tally(summary.findings)} in {format_count(summary.checked, 'changed learning')}."
    if summary.stale:
        verdict += f" {format_count(len(summary.stale), 'learning')} made stale."
    runner.log(verdict)


def _annotate_reminder(reminder: Reminder) -> str:
    lesson = one_line(reminder.lesson or reminder.topic)
    if reminder.definition:
        source = one_line(f"{reminder.path} is about `{reminder.definition}`.")
    else:
        source = one_line(f"{reminder.path} watches for `{reminder.watched}`.")
    title = f"Reminder: {reminder.topic}"
    return workflow_command(
        "notice", f"{lesson}\n{source}", file=reminder.file, line=reminder.line, title=title
    )


def _set_outputs(runner: Runner, summary: Summary) -> None:
    errors = count_errors(summary.findings)
    runner.set_outputs(
        {
            "added": len(summary.added),
            "changed": len(summary.changed),
            "removed": len(summary.removed),
            "proposals": len(summary.proposals),
            "stale": len(summary.stale),
            "reminders": len(summary.watched_lines),
            "errors": errors,
            "warnings": len(summary.findings) - errors,
            "json": write_temporary_file("summary.json", to_json(summary.as_json())),
        }
    )


def _write_comment(summary: Summary, url_of: Callable[[str], str], show_boxes: bool, old_body: str) -> str:
    ticks = read_ticks(old_body)
    most_bytes = _COMMENT_BYTES - room_for_ticks(ticks)
    body = report(summary, url_of, _COMMENT_ROWS, most_bytes, show_boxes=show_boxes)
    if body != report(summary, url_of, show_boxes=show_boxes):
        body += "\n\nThe job summary has the rest."
    return carry_ticks(body, ticks, _list_boxes(summary))


def _list_boxes(summary: Summary) -> list[Box]:
    """List every promotion on offer, whether or not the comment has room for it."""
    boxes = []
    for entry in [*summary.added, *summary.changed]:
        if entry.promotion and entry.promotion.is_on_offer:
            boxes.append(identify_box(entry.path, entry.promotion))
    return boxes


def _keep_comment(runner: Runner, write_body: Callable[[str], str], may_create: bool) -> None:
    number = runner.event["pull_request"].get("number") or runner.event["number"]
    try:
        runner.comments.keep_ours(number, write_body, may_create)
    except NotPermitted:
        _say_no_comment(runner, "notice", _READ_ONLY)
    except GitHubFailed as error:
        _say_no_comment(runner, "warning", str(error))


def _say_no_comment(runner: Runner, level: str, cause: str) -> None:
    message = f"No comment was posted: {cause}. The report is in the job summary."
    runner.tell(level, message)
    runner.add_to_summary(f"\n> {message}")
