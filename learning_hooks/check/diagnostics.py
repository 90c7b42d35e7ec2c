"""Findings for people: the `full` and `concise` formats."""

from collections import Counter
from collections.abc import Iterator
from unicodedata import combining, east_asian_width

from learning_hooks.check.finding import Excerpt, Finding, count_errors
from learning_hooks.core.limits import FINDINGS_PER_RULE
from learning_hooks.core.safe_text import one_line, without_commands
from learning_hooks.core.wording import counted

_COLOURS = {
    "error": "1;31",
    "warning": "1;33",
    "help": "1;36",
    "frame": "1;34",
    "strong": "1",
    "good": "1;32",
}
_WARNINGS_PER_RULE = 20
_APPLY = {"safe": "--fix", "unsafe": "--fix --unsafe-fixes"}


def paint(text: str, role: str, colour: bool) -> str:
    return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m" if colour else text


def location(finding: Finding) -> str:
    return f"{one_line(finding.path)}:{finding.line}:{finding.column}"


def concise(findings: list[Finding], colour: bool = False) -> str:
    lines = (
        f"{location(each)}: {_label(each, colour)} {one_line(each.message)}" for each in _folded(findings)
    )
    return without_commands("\n".join(lines))


def full(findings: list[Finding], colour: bool = False) -> str:
    """Every error, but only so many warnings of one rule: hundreds would bury the errors."""
    shown, counts = [], Counter[str]()
    for finding in _folded(findings):
        counts[finding.rule] += finding.severity == "warning"
        if finding.severity == "error" or counts[finding.rule] <= _WARNINGS_PER_RULE:
            shown.append(_diagnostic(finding, colour))
    for rule, count in counts.items():
        if count > _WARNINGS_PER_RULE:
            shown.append(
                f"… and {count - _WARNINGS_PER_RULE:,} more of warning[{rule}]; --format concise lists all.\n"
            )
    return without_commands("\n".join(shown))


def _folded(findings: list[Finding]) -> Iterator[Finding]:
    """One finding for all of a privacy rule's in a file. A contact list would draw one for each row."""
    repeats = Counter((each.path, each.rule) for each in findings if each.group == "privacy")
    for finding in findings:
        if finding.group != "privacy":
            yield finding
        elif count := repeats.pop((finding.path, finding.rule), 0):
            bound = "at least " if count >= FINDINGS_PER_RULE else ""
            more = f" (and {bound}{count - 1:,} more in this file)" if count > 1 else ""
            yield finding._replace(message=finding.message + more)


def _label(finding: Finding, colour: bool) -> str:
    return paint(f"{finding.severity}[{finding.rule}]", finding.severity, colour)


def _diagnostic(finding: Finding, colour: bool) -> str:
    margin = " " * len(str(finding.line))
    lines = [
        f"{_label(finding, colour)}: {paint(one_line(finding.message), 'strong', colour)}",
        f"{margin}{paint('-->', 'frame', colour)} {location(finding)}",
    ]
    if finding.excerpt:
        gutter = paint(f"{margin} |", "frame", colour)
        lines += [
            gutter,
            f"{paint(f'{finding.line} |', 'frame', colour)} {one_line(finding.excerpt.text)}".rstrip(),
            f"{gutter} {paint(_underline(finding.excerpt), finding.severity, colour)}",
        ]
    advice = one_line(finding.help) + (f" (apply with {_APPLY[finding.fix]})" if finding.fix else "")
    if advice:
        lines.append(f"{paint('help', 'help', colour)}: {advice.strip()}")
    return "\n".join([*lines, ""])


def _underline(excerpt: Excerpt) -> str:
    text = one_line(excerpt.text)
    return " " * _width(text[: excerpt.start]) + "^" * max(_width(text[excerpt.start : excerpt.end]), 1)


def _width(text: str) -> int:
    """Count the columns that a terminal gives to `text`."""
    width = 0
    for character in text:
        if not combining(character):
            width += 2 if east_asian_width(character) in "WF" else 1
    return width


def tally(findings: list[Finding]) -> str:
    errors = count_errors(findings)
    counts = ((errors, "error"), (len(findings) - errors, "warning"))
    return " and ".join(counted(number, noun) for number, noun in counts if number) or "No problems"


def next_steps(findings: list[Finding]) -> str:
    if not findings:
        return ""
    fixable = [(sum(finding.fix == kind for finding in findings), flags) for kind, flags in _APPLY.items()]
    offers = [f"{number:,} with {flags}" for number, flags in fixable if number]
    worst = min(findings, key=lambda finding: finding.severity)
    return (f" Fix {', '.join(offers)}." if offers else "") + f" More: learning-lint explain {worst.rule}"
