"""Applying the selected rules to one file, and turning what they find into masked findings."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.check.false_alarms import describe_comment
from learning_hooks.check.finding import Excerpt, Finding
from learning_hooks.check.rules.catalog import rule_and_group_names
from learning_hooks.check.rules.rule import RULES, Rule, Subject, Violation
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
from learning_hooks.core.edits import merged_spans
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


class _Outcome(NamedTuple):
    """What the comments of a file did to its hits."""

    kept: list[Hit]
    used: set[tuple[Suppression, str]]  # each comment, with each of its names that met a hit
    crowded: set[tuple[int, int] | None]  # the spans of secrets that share their comment's block with others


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
    suppressions = find_suppressions(subject.document)
    outcome = _suppress(subject, hits, suppressions)
    kept = _offer_comments(subject, outcome)
    if "learning" in reads:
        for suppression in suppressions:
            faults = _judge(suppression, outcome.used, severities)
            kept += [hit for hit in faults if hit.rule.name in severities]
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


def _suppress(subject: Subject, hits: list[Hit], suppressions: list[Suppression]) -> _Outcome:
    if not suppressions:
        return _Outcome(hits, set(), set())
    located: dict[str, list[tuple[int, int]]] = {}  # by rule and by group: each hit's start and its index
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

    silenced: set[int] = set()
    crowded: set[tuple[int, int] | None] = set()
    used: set[tuple[Suppression, str]] = set()
    for suppression in suppressions:
        secrets = _list_covered(located.get("secrets", []), suppression)
        is_crowded = suppression.is_above_a_block and _count_values(subject, [hits[at] for at in secrets]) > 1
        for name in suppression.names:
            covered = set(_list_covered(located.get(name, []), suppression))
            covered.update(
                at for at in whole_file.get(name, []) if suppression.allows(what_is_missing(hits[at]))
            )
            if covered:
                used.add((suppression, name))
            # The comment was written for one value, and cannot say which.
            if is_crowded:
                crowded.update(hits[at].violation.span for at in covered.intersection(secrets))
                covered.difference_update(secrets)
            silenced.update(covered)
    kept = [hit for index, hit in enumerate(hits) if index not in silenced]
    return _Outcome(kept, used, crowded)


def _list_covered(located: list[tuple[int, int]], suppression: Suppression) -> list[int]:
    """Return the indexes of the hits that start in what the comment covers."""
    start, end = suppression.covers
    within = located[bisect_left(located, (start, -1)) : bisect_left(located, (end, -1))]
    return [index for _, index in within]


def _count_values(subject: Subject, secrets: list[Hit]) -> int:
    """Count the different values. One that two rules report counts once."""
    spans = merged_spans(hit.violation.span for hit in secrets if hit.violation.span)
    return len({subject.text[start:end] for start, end in spans})


def _offer_comments(subject: Subject, outcome: _Outcome) -> list[Hit]:
    """Add to the help of each leak the comment that would suppress it."""
    rules_by_line: dict[tuple[int, int], set[str]] = {}
    for rule, violation in outcome.kept:
        if rule.name in LEAK_RULES and violation.span:
            rules_by_line.setdefault(subject.document.line_span(violation.span[0]), set()).add(rule.name)
    hits = []
    for rule, violation in outcome.kept:
        if rule.name in LEAK_RULES and violation.span:
            rules = sorted(rules_by_line[subject.document.line_span(violation.span[0])])
            is_crowded = violation.span in outcome.crowded
            comment = describe_comment(subject, violation.span, rules, is_crowded)
            advice = f"if this is a false alarm, {comment}; otherwise {violation.help}"
            if is_crowded:
                advice = f"a comment above a block covers one value, and this block has more; {advice}"
            violation = violation._replace(help=advice)
        hits.append(Hit(rule, violation))
    return hits


def _judge(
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
