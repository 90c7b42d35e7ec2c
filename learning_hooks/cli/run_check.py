"""Running `check` and printing its report. It is apart from the verb so that bare paths need no click."""

import sys

from learning_hooks.check.finding import count_errors
from learning_hooks.check.report import render, verdict
from learning_hooks.check.run import CheckOptions, check_content, check_files
from learning_hooks.cli import terminal
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.safe_text import log_safe


def run_check(options: CheckOptions) -> int:
    if options.stdin_filename:
        report = check_content(options, sys.stdin.buffer.read(ATTACHMENT_BYTES + 1))
    else:
        report = check_files(options)
    if options.diff:
        terminal.write(log_safe(report.diff))
        would = f"suppress {report.suppressed:,}" if options.add_ignores else f"fix {report.fixed:,}"
        terminal.note(f"Would {would}. As the files stand: {verdict(report._replace(fixed=0, suppressed=0))}")
    else:
        terminal.write(render(report, options.format, terminal.wants_colour(options.color)))
    blocking = len(report.findings) if options.strict else count_errors(report.findings)
    return int(bool(blocking or (report.diff)))
