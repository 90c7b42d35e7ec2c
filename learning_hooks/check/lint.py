"""Applying the selected rules to one file, and turning what they find into masked findings."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.check.finding import Excerpt, Finding
from learning_hooks.check.rules.catalog import rule_and_group_names
from learning_hooks.check.rules.rule import RULES, Rule, Subject, Violation
from learning_hooks.check.rules.suppressions import (
    INVALID_SUPPRESSION,
    STALE,
    UNUSED_SUPPRESSION,
    Suppression,
    find_suppressions,
)
from learning_hooks.check.rules.syntax import UNREADABLE
from learning_hooks.core.errors import Unreadable, unknown
from learning_hooks.core.limits import FINDINGS_PER_RULE
from learning_hooks.core.locations import Location
from learning_hooks.secrets.mask import masker_for

LEARNING = ("name", "learning", "markdown", "any file")
ATTACHMENT = ("any file",)
NAME_ONLY = ("name", "any file")
INSTRUCTIONS = ("instructions", "markdown", "any file")
_EXCERPT_REACH = 70
_LONGEST_MESSAGE = 300


class Hit(NamedTuple):
    rule: Rule
    violation: Violation


def reads_of(location: Location) -> tuple[str, ...]:
    return LEARNING if location.is_learning else ATTACHMENT


def apply_rules(subject: Subject, severities: dict[str, str], reads: tuple[str, ...]) -> list[Hit]:
    """What the rules that read this kind of file find, less what is suppressed."""
    hits = []
    for name in severities:
        rule = RULES[name]
        if rule.check and rule.reads in reads:
            for violation in rule.check(subject):
                hits.append(Hit(rule, violation))
    return _unsuppressed(subject, hits, severities, reads)


def _unsuppressed(
    subject: Subject, hits: list[Hit], severities: dict[str, str], reads: tuple[str, ...]
) -> list[Hit]:
    suppressions = find_suppressions(subject.document)
    if not suppressions:
        return hits
    kept, used = _suppress(hits, suppressions)
    if "learning" in reads:
        about_comments = (
            hit for each in suppressions if each.is_ours for hit in _judge(each, used, severities)
        )
        kept += [hit for hit in about_comments if hit.rule.name in severities]
    return kept


def unreadable(error: Unreadable) -> Hit:
    return Hit(UNREADABLE, Violation(f"the file {error}", help=error.remedy))


def is_about_the_file(rule: Rule, violation: Violation) -> bool:
    """Such a finding has no line of its own for a comment to stand beside."""
    return not violation.span or rule.name.startswith("missing-")


def what_is_missing(hit: Hit) -> str:
    """The key or heading that a finding about the whole file names, or nothing."""
    is_about_one = hit.rule.name == "schema" or hit.rule.name.startswith("missing-")
    named = is_about_one and re.search(r"`([^`]+)`|no \"([^`]+)\" heading", hit.violation.message)
    return named[1] or named[2] if named else ""


def _suppress(
    hits: list[Hit], suppressions: list[Suppression]
) -> tuple[list[Hit], set[tuple[Suppression, str]]]:
    located: dict[str, list[tuple[int, int]]] = {}
    whole_file: dict[str, list[int]] = {}
    for index, (rule, violation) in enumerate(hits):
        for name in (rule.name, rule.group):
            if violation.span:
                located.setdefault(name, []).append((violation.span[0], index))
            # A secret in the name is never excused.
            if rule.group != "secrets" and is_about_the_file(rule, violation):
                whole_file.setdefault(name, []).append(index)
    for starts in located.values():
        starts.sort()
    silenced, used = set(), set()
    for suppression in suppressions:
        for name in suppression.names:
            starts = located.get(name, [])
            first, last = (bisect_left(starts, (edge, -1)) for edge in suppression.covers)
            covered = [index for _, index in starts[first:last]]
            covered += [
                at for at in whole_file.get(name, []) if suppression.allows(what_is_missing(hits[at]))
            ]
            silenced.update(covered)
            if covered:
                used.add((suppression, name))
    return [hit for index, hit in enumerate(hits) if index not in silenced], used


def _judge(
    suppression: Suppression, used: set[tuple[Suppression, str]], severities: dict[str, str]
) -> Iterator[Hit]:
    span, form = suppression.span, "write `learning-lint: ignore[rule] reason`"
    if not suppression.names or not suppression.reason:
        lacks = "reason" if suppression.names else "rule"
        yield Hit(INVALID_SUPPRESSION, Violation(f"this suppression gives no {lacks}", span, form))
    for name in (each for each in suppression.names if each != STALE):
        if name not in rule_and_group_names():
            message = unknown("rule", name, rule_and_group_names()).partition("; choose")[0]
            yield Hit(
                INVALID_SUPPRESSION, Violation(message, span, "`learning-lint explain` lists the rules")
            )
        elif (suppression, name) not in used and any(name in (on, RULES[on].group) for on in severities):
            advice = "remove it; it covers its own line, or the next block"
            yield Hit(UNUSED_SUPPRESSION, Violation(f"nothing here breaks {name}", span, advice))


def to_findings(subject: Subject, hits: list[Hit], severities: dict[str, str]) -> list[Finding]:
    if not hits:
        return []
    masker = masker_for(subject.secret_values())
    document, path, text = (
        subject.document,
        subject.path_scan.masked_by(masker),
        subject.scan.masked_by(masker),
    )
    findings = []
    totals = Counter(hit.rule.name for hit in hits)
    listed = dict.fromkeys(totals, 0)
    for rule, (message, span, advice, fix) in hits:
        listed[rule.name] += 1
        if listed[rule.name] > FINDINGS_PER_RULE:
            continue
        if listed[rule.name] == FINDINGS_PER_RULE < totals[rule.name]:
            message += f" (and {totals[rule.name] - FINDINGS_PER_RULE:,} more in this file)"
        start, end = span or (0, 0)
        excerpt = None
        if span:
            line_start, line_end = document.line_span(start)
            last = min(end, line_end, start + 2 * _EXCERPT_REACH)
            left, right = max(line_start, start - _EXCERPT_REACH), min(line_end, last + _EXCERPT_REACH)
            before = ("…" if left > line_start else "") + text[left:start]
            shown = before + text[start:right] + ("…" if right < line_end else "")
            excerpt = Excerpt(shown, len(before), len(before) + last - start)
        findings.append(
            Finding(
                path,
                *document.position(start),
                *document.position(end),
                rule.name,
                rule.group,
                severities[rule.name],
                _short(masker.hide(message)),
                _short(masker.hide(advice)),
                fix and ("safe" if fix.safe else "unsafe"),
                excerpt,
            )
        )
    return sorted(findings, key=lambda finding: (finding.line, finding.column))


def _short(message: str) -> str:
    # Cut only after masking: half a secret is no longer recognised.
    return message if len(message) <= _LONGEST_MESSAGE else f"{message[:150]}…{message[-100:]}"
