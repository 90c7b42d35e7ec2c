"""What one rule reports, in a form that a test can compare as a whole."""

from typing import NamedTuple

from learning_hooks.core.config_file import parse_config
from tests.notes import PATH, findings


class Reported(NamedTuple):
    line: int
    marked: str  # the text from the finding's start to its end
    message: str
    help: str = ""
    fix: str | None = None


def describe(finding, text):
    lines = text.splitlines(keepends=True)
    start = len("".join(lines[: finding.line - 1])) + finding.column - 1
    end = len("".join(lines[: finding.end_line - 1])) + finding.end_column - 1
    return Reported(finding.line, text[start:end], finding.message, finding.help, finding.fix)


def reported(rule, text, path=PATH, root="/nowhere", settings=""):
    found = findings(text, path, root, parse_config(settings, "config"))
    return [describe(finding, text) for finding in found if finding.rule == rule]


def marked(rule, text, **options):
    return [report.marked for report in reported(rule, text, **options)]
