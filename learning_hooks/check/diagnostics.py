"""Findings for people: the `full` and `concise` formats."""

from collections import Counter
from collections.abc import Iterator
from unicodedata import combining, east_asian_width

from learning_hooks.check.finding import Excerpt, Finding, FixKind, count_errors
from learning_hooks.check.rules.suppressions import LEAK_RULES
from learning_hooks.core.limits import FINDINGS_PER_RULE
from learning_hooks.core.safe_text import one_line, without_commands
from learning_hooks.core.wording import format_count
from learning_hooks.secrets.mask import REDACTED

_COLOURS = {
    "error": "1;31",
    "warning": "1;33",
    "help": "1;36",
    "frame": "1;34",
    "strong": "1",
    "good": "1;32",
}
_WARNINGS_PER_RULE = 20
_FLAGS_BY_FIX: dict[FixKind, str] = {"safe": "--fix", "unsafe": "--fix --unsafe-fixes"}


def paint(text: str, role: str, colour: bool) -> str:
    if not colour:
        return text
    return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m"


def concise(findings: list[Finding], colour: bool = False) -> str:
    """Write one line for each finding."""
    lines = []
    for finding in _fold_privacy_findings(findings):
        lines.append(f"{_write_place(finding)}: {_write_label(finding, colour)} {one_line(finding.message)}")
    return without_commands("\n".join(lines))


def full(findings: list[Finding], colour: bool = False) -> str:
    """Write out every error, but only so many warnings of one rule, since hundreds would bury the errors."""
    blocks = []
    warnings_by_rule: Counter[str] = Counter()
    for finding in _fold_privacy_findings(findings):
        if finding.severity == "warning":
            warnings_by_rule[finding.rule] += 1
        if finding.severity == "error" or warnings_by_rule[finding.rule] <= _WARNINGS_PER_RULE:
            blocks.append(_write_diagnostic(finding, colour))
    for rule, count in warnings_by_rule.items():
        left_out = count - _WARNINGS_PER_RULE
        if left_out > 0:
            blocks.append(f"… and {left_out:,} more of warning[{rule}]; --format concise lists all.\n")
    return without_commands("\n".join(blocks))


def _fold_privacy_findings(findings: list[Finding]) -> Iterator[Finding]:
    """Keep only a privacy rule's first finding in each file. A contact list would draw one for each row."""
    counts = Counter((finding.path, finding.rule) for finding in findings if finding.group == "privacy")
    for finding in findings:
        if finding.group != "privacy":
            yield finding
            continue
        count = counts.pop((finding.path, finding.rule), 0)  # It is 0 after the first.
        if count == 1:
            yield finding
        elif count > 1:
            bound = "at least " if count >= FINDINGS_PER_RULE else ""
            yield finding._replace(message=f"{finding.message} (and {bound}{count - 1:,} more in this file)")


def _write_place(finding: Finding) -> str:
    return f"{one_line(finding.path)}:{finding.line}:{finding.column}"


def _write_label(finding: Finding, colour: bool) -> str:
    return paint(f"{finding.severity}[{finding.rule}]", finding.severity, colour)


def _write_diagnostic(finding: Finding, colour: bool) -> str:
    margin = " " * len(str(finding.line))
    lines = [
        f"{_write_label(finding, colour)}: {paint(one_line(finding.message), 'strong', colour)}",
        f"{margin}{paint('-->', 'frame', colour)} {_write_place(finding)}",
    ]
    if finding.excerpt:
        gutter = paint(f"{margin} |", "frame", colour)
        numbered_gutter = paint(f"{finding.line} |", "frame", colour)
        lines.append(gutter)
        lines.append(f"{numbered_gutter} {one_line(finding.excerpt.text)}".rstrip())
        lines.append(f"{gutter} {paint(_underline(finding.excerpt), finding.severity, colour)}")
    for advice in _list_advice(finding):
        lines.append(f"{paint('help', 'help', colour)}: {advice.strip()}")
    return "\n".join(lines) + "\n"


def _list_advice(finding: Finding) -> list[str]:
    advice = one_line(finding.help)
    if not finding.fix:
        return [advice] if advice else []
    flags = _FLAGS_BY_FIX[finding.fix]
    if finding.rule in LEAK_RULES:  # Their fix only takes the value out, which is less than they advise.
        return [advice, f"{flags} replaces the value with {REDACTED}"]
    return [f"{advice} (apply with {flags})"]


def _underline(excerpt: Excerpt) -> str:
    text = one_line(excerpt.text)
    indentation = _measure_width(text[: excerpt.start])
    length = _measure_width(text[excerpt.start : excerpt.end])
    return " " * indentation + "^" * max(length, 1)


def _measure_width(text: str) -> int:
    """Count the columns that a terminal gives to `text`."""
    width = 0
    for character in text:
        if east_asian_width(character) in ("W", "F") and not combining(character):
            width += 2
        elif not combining(character):
            width += 1
    return width


def tally(findings: list[Finding]) -> str:
    """Count the findings in words, such as "1 error and 2 warnings"."""
    errors = count_errors(findings)
    warnings = len(findings) - errors
    parts = []
    if errors:
        parts.append(format_count(errors, "error"))
    if warnings:
        parts.append(format_count(warnings, "warning"))
    return " and ".join(parts) or "No problems"


def suggest_next_steps(findings: list[Finding]) -> list[str]:
    """Return sentences that say which flags would fix the findings, and where the worst is explained."""
    if not findings:
        return []
    fixable = Counter(finding.fix for finding in findings if finding.fix)
    offers = []
    for kind, flags in _FLAGS_BY_FIX.items():
        if fixable[kind]:
            offers.append(f"{fixable[kind]:,} with {flags}")
    steps = []
    if offers:
        steps.append(f"Fix {', '.join(offers)}.")
    worst = min(findings, key=lambda finding: finding.severity)  # "error" sorts before "warning".
    steps.append(f"More: learning-lint explain {worst.rule}")
    return steps
