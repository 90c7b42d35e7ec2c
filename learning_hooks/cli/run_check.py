"""Running `check` and printing its report. It is apart from the verb so that bare paths need no click."""

import os
import sys

from learning_hooks.check.finding import count_errors
from learning_hooks.check.options import CheckOptions
from learning_hooks.check.report import CheckReport, remarks_and_gaps, render, verdict
from learning_hooks.check.run import check_content, check_files
from learning_hooks.cli import terminal
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.safe_text import log_safe

_PROMOTION_RULES = ("drifted-rule", "lost-rule", "missing-target")


def run_check(options: CheckOptions) -> int:
    if options.stdin_filename:
        report = check_content(options, sys.stdin.buffer.read(ATTACHMENT_BYTES + 1))
    else:
        report = _fix_promotions(check_files(options), options)
    if options.diff:
        _print_diff(report, options)
    elif not _is_said_by_pre_commit(report, options):
        terminal.write(render(report, options.format, terminal.wants_colour(options.color)))
    blocking = len(report.findings) if options.strict else count_errors(report.findings)
    return 1 if blocking or report.diff else 0


def _fix_promotions(report: CheckReport, options: CheckOptions) -> CheckReport:
    findings = [finding for finding in report.findings if finding.rule in _PROMOTION_RULES]
    wants_fixes = (options.fix or options.diff) and not (options.add_ignores or options.staged)
    if not findings or not wants_fixes:
        return report
    # Mending takes all of `promote`, which no other check should pay to import.
    from learning_hooks.cli.fix_rules import fix_promotions

    return fix_promotions(report, findings, options)


def _print_diff(report: CheckReport, options: CheckOptions) -> None:
    terminal.write(log_safe(report.diff))
    for remark in remarks_and_gaps(report):
        terminal.note(remark)
    would = f"suppress {report.suppressed:,}" if options.add_ignores else f"fix {report.fixed:,}"
    terminal.note(f"Would {would}. As the files stand: {verdict(report._replace(fixed=0, suppressed=0))}")


def _is_said_by_pre_commit(report: CheckReport, options: CheckOptions) -> bool:
    """Its own "Passed" is all that there is to say of a clean run."""
    return "PRE_COMMIT" in os.environ and options.format in ("full", "concise") and report.has_nothing_to_say
