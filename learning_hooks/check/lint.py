"""Apply the selected rules to one file, and turn what they find into masked findings."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.check.false_alarms import describe_comment
from learning_hooks.check.finding import Excerpt, Finding, FixKind
from learning_hooks.check.rules.catalog import rule_and_group_names
from learning_hooks.check.rules.rule import RULES, Fix, Reads, Rule, Span, Subject, Violation
from learning_hooks.check.rules.suppressions import (
    INVALID_SUPPRESSION,
    LEAK_RULES,
    STALE,
    UNUSED_SUPPRESSION,
    Form,
    Suppression,
    find_suppressions,
)
from learning_hooks.check.rules.syntax import UNREADABLE
from learning_hooks.core.document import Document
from learning_hooks.core.edits import merge_spans
from learning_hooks.core.errors import Unreadable, describe_unknown
from learning_hooks.core.limits import FINDINGS_PER_RULE
from learning_hooks.core.locations import Location
from learning_hooks.secrets.mask import masker_for

# For each kind of file, what the rules that apply to it read.
LEARNING = frozenset[Reads](["name", "learning", "markdown", "any file"])
ATTACHMENT = frozenset[Reads](["any file"])
NAME_ONLY = frozenset[Reads](["name", "any file"])
INSTRUCTIONS = frozenset[Reads](["instructions", "markdown", "any file"])

_EXCERPT_REACH = 70  # how many characters are shown on each side of what is underlined
_LONGEST_MESSAGE = 300
_MISSING_NAME = r'`(?P<key>[^`]+)`|no "(?P<heading>[^`]+)" heading'


class Hit(NamedTuple):
    """A violation with the rule that found it. Its text is not yet masked."""

    rule: Rule
    violation: Violation


class _Outcome(NamedTuple):
    """What the comments of a file did to its hits."""

    kept: list[Hit]
    used: set[tuple[Suppression, str]]  # each comment, with each of its names that met a hit
    crowded: set[Span | None]  # the spans of secrets that share their comment's block with others


def choose_reads(location: Location) -> frozenset[Reads]:
    return LEARNING if location.is_learning else ATTACHMENT


def apply_rules(subject: Subject, severities: dict[str, str], reads: frozenset[Reads]) -> list[Hit]:
    """Return what the rules that read this kind of file find, less what is suppressed."""
    hits = []
    for name in severities:
        rule = RULES[name]
        if rule.check and rule.reads in reads:
            for violation in rule.check(subject):
                hits.append(Hit(rule, violation))
    suppressions = find_suppressions(subject.document)
    if not hits and not suppressions:
        return []
    outcome = _suppress(subject, hits, suppressions)
    kept = _offer_comments(subject, outcome)
    if "learning" in reads:
        for suppression in suppressions:
            faults = _check_comment(suppression, outcome.used, severities)
            kept += [hit for hit in faults if hit.rule.name in severities]
    return kept


def report_unreadable(error: Unreadable) -> Hit:
    return Hit(UNREADABLE, Violation(f"the file {error}", help=error.remedy))


def is_about_the_file(rule: Rule, violation: Violation) -> bool:
    """Tell whether the finding has no line of its own for a comment to stand beside."""
    return not violation.span or rule.name.startswith("missing-")


def name_what_is_missing(hit: Hit) -> str:
    """Return the key or heading that a finding about the whole file names, or an empty text."""
    if hit.rule.name != "schema" and not hit.rule.name.startswith("missing-"):
        return ""
    match = re.search(_MISSING_NAME, hit.violation.message)
    if match is None:
        return ""
    return match["key"] or match["heading"]


class _HitIndex:
    """Finds the hits that a comment covers, without going through all of them. Hits go by their number."""

    def __init__(self, hits: list[Hit]) -> None:
        self._hits = hits
        # Both are keyed by the name of a rule or a group.
        self._starts_and_numbers: dict[str, list[tuple[int, int]]] = {}
        self._about_the_file: dict[str, list[int]] = {}
        for number, (rule, violation) in enumerate(hits):
            for name in (rule.name, rule.group):
                if violation.span:
                    self._starts_and_numbers.setdefault(name, []).append((violation.span[0], number))
                # A secret in the name is never excused.
                if rule.group != "secrets" and is_about_the_file(rule, violation):
                    self._about_the_file.setdefault(name, []).append(number)
        for entries in self._starts_and_numbers.values():
            entries.sort()

    def find_covered(self, suppression: Suppression, name: str) -> set[int]:
        """Return the hits of a rule or group that start in what the comment covers, or have no place."""
        entries = self._starts_and_numbers.get(name, [])
        start, end = suppression.covers
        first = bisect_left(entries, (start, 0))
        last = bisect_left(entries, (end, 0))
        covered = {number for _, number in entries[first:last]}
        for number in self._about_the_file.get(name, []):
            if suppression.allows(name_what_is_missing(self._hits[number])):
                covered.add(number)
        return covered


def _suppress(subject: Subject, hits: list[Hit], suppressions: list[Suppression]) -> _Outcome:
    if not suppressions:
        return _Outcome(hits, set(), set())
    index = _HitIndex(hits)
    silenced = set()
    used = set()
    crowded: set[Span | None] = set()
    for suppression in suppressions:
        secrets = index.find_covered(suppression, "secrets")
        secret_hits = [hits[number] for number in secrets]
        is_crowded = suppression.is_above_a_block and _count_values(subject, secret_hits) > 1
        for name in suppression.names:
            covered = index.find_covered(suppression, name)
            if covered:
                used.add((suppression, name))
            if is_crowded:  # The comment was written for one value, and cannot say which.
                crowded.update(hits[number].violation.span for number in covered & secrets)
                covered -= secrets
            silenced.update(covered)
    kept = [hit for number, hit in enumerate(hits) if number not in silenced]
    return _Outcome(kept, used, crowded)


def _count_values(subject: Subject, secrets: list[Hit]) -> int:
    """Count the different values. One that two rules report counts once."""
    spans = merge_spans(hit.violation.span for hit in secrets if hit.violation.span)
    return len({subject.text[start:end] for start, end in spans})


def _offer_comments(subject: Subject, outcome: _Outcome) -> list[Hit]:
    """Add to the help of each leak the comment that would suppress it."""
    rules_by_line: dict[Span, set[str]] = {}
    for rule, violation in outcome.kept:
        if rule.name in LEAK_RULES and violation.span:
            rules_by_line.setdefault(subject.document.line_span(violation.span[0]), set()).add(rule.name)
    hits = []
    for rule, violation in outcome.kept:
        if rule.name in LEAK_RULES and violation.span:
            rules = sorted(rules_by_line[subject.document.line_span(violation.span[0])])
            is_crowded = violation.span in outcome.crowded
            comment = describe_comment(subject, violation.span, rules, is_crowded)
            advice = f"{violation.help}; if this is a false alarm, {comment}"
            if is_crowded:
                advice += ", since a comment above a block covers one value, and this block has more"
            violation = violation._replace(help=advice)
        hits.append(Hit(rule, violation))
    return hits


def _check_comment(
    suppression: Suppression, used: set[tuple[Suppression, str]], severities: dict[str, str]
) -> Iterator[Hit]:
    """Yield what is wrong with a comment."""
    if suppression.form is Form.OTHER_SCANNERS:
        return
    is_used = any((suppression, name) in used for name in suppression.names)
    if suppression.form is Form.IN_CODE and not is_used:
        return
    span = suppression.span
    if not suppression.names or not suppression.reason:
        lacks = "reason" if suppression.names else "rule"
        advice = "write `learning-lint: ignore[rule] reason`"
        yield Hit(INVALID_SUPPRESSION, Violation(f"this suppression gives no {lacks}", span, advice))
    for name in suppression.names:
        if name == STALE:
            continue
        if name not in rule_and_group_names():
            message = describe_unknown("rule", name, rule_and_group_names()).partition("; choose")[0]
            advice = "`learning-lint explain` lists the rules"
            yield Hit(INVALID_SUPPRESSION, Violation(message, span, advice))
        elif (suppression, name) not in used and _is_on(name, severities):
            advice = "remove it; it covers its own line, or the next block"
            yield Hit(UNUSED_SUPPRESSION, Violation(f"nothing here breaks {name}", span, advice))


def _is_on(rule_or_group: str, severities: dict[str, str]) -> bool:
    return rule_or_group in severities or any(RULES[rule].group == rule_or_group for rule in severities)


def to_findings(subject: Subject, hits: list[Hit], severities: dict[str, str]) -> list[Finding]:
    """Give each hit its position and excerpt, mask the file's own secrets in it, and sort them by place."""
    if not hits:
        return []
    document = subject.document
    masker = masker_for(subject.secret_values())
    masked_path = subject.path_scan.masked_by(masker)
    masked_text = subject.scan.masked_by(masker)
    findings = []
    for rule, violation in _limit_hits(hits):
        start, end = violation.span or (0, 0)
        excerpt = None
        if violation.span:
            excerpt = _cut_excerpt(document, masked_text, start, end)
        finding = Finding(
            masked_path,
            *document.position(start),
            *document.position(end),
            rule.name,
            rule.group,
            severities[rule.name],
            # Masking comes first, since half a secret is no longer recognised.
            _shorten(masker.hide(violation.message)),
            _shorten(masker.hide(violation.help)),
            _classify_fix(violation.fix),
            excerpt,
        )
        findings.append(finding)
    return sorted(findings, key=lambda finding: (finding.line, finding.column))


def _limit_hits(hits: list[Hit]) -> list[Hit]:
    """Keep only so many hits of each rule. The last that is kept says how many more there are."""
    if len(hits) <= FINDINGS_PER_RULE:
        return hits
    totals = Counter(hit.rule.name for hit in hits)
    seen: Counter[str] = Counter()
    kept = []
    for rule, violation in hits:
        seen[rule.name] += 1
        left_out = totals[rule.name] - FINDINGS_PER_RULE
        if seen[rule.name] == FINDINGS_PER_RULE and left_out > 0:
            violation = violation._replace(
                message=f"{violation.message} (and {left_out:,} more in this file)"
            )
        if seen[rule.name] <= FINDINGS_PER_RULE:
            kept.append(Hit(rule, violation))
    return kept


def _cut_excerpt(document: Document, masked_text: str, start: int, end: int) -> Excerpt:
    """Cut out the line on which a span starts. Of a long line, only the span's surroundings are kept."""
    line_start, line_end = document.line_span(start)
    underline_end = min(end, line_end, start + 2 * _EXCERPT_REACH)
    left = max(line_start, start - _EXCERPT_REACH)
    right = min(line_end, underline_end + _EXCERPT_REACH)
    before = masked_text[left:start]
    if left > line_start:
        before = "…" + before
    rest = masked_text[start:right]
    if right < line_end:
        rest += "…"
    return Excerpt(before + rest, len(before), len(before) + underline_end - start)


def _classify_fix(fix: Fix | None) -> FixKind | None:
    if fix is None:
        return None
    return "safe" if fix.safe else "unsafe"


def _shorten(message: str) -> str:
    if len(message) <= _LONGEST_MESSAGE:
        return message
    return f"{message[:150]}…{message[-100:]}"
