"""Findings for CI: GitHub's workflow commands, GitLab's Code Quality report, and SARIF 2.1.0."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from learning_hooks import __version__
from learning_hooks.check.finding import Finding, Gap
from learning_hooks.check.rule_pages import explanation
from learning_hooks.check.rules.catalog import all_rules
from learning_hooks.check.rules.rule import Rule
from learning_hooks.core.safe_text import one_line, to_json

_GITLAB_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}


def annotations(findings: list[Finding], not_covered: Sequence[Gap] = ()) -> str:
    """Write a workflow command for each finding and gap, which GitHub shows beside the file."""
    # A step shows only its first ten of each level, so errors in the files themselves lead.
    ordered = sorted(findings, key=lambda finding: (finding.severity, finding.commit is not None))
    lines = [_write_annotation(finding) for finding in ordered]
    for gap in not_covered:
        lines.append(workflow_command("warning", gap.reason, title="learning-lint (not checked)"))
    return "\n".join(lines)


def workflow_command(level: str, message: str, **properties: object) -> str:
    """Write a line such as `::error file=a.md,line=3::message`, from which no text can break out."""
    if not properties:
        return f"::{level}::{_escape(message)}"
    assignments = []
    for key, value in properties.items():
        escaped = _escape(str(value)).replace(":", "%3A").replace(",", "%2C")
        assignments.append(f"{key}={escaped}")
    return f"::{level} {','.join(assignments)}::{_escape(message)}"


def _write_annotation(finding: Finding) -> str:
    where: dict[str, object] = {"file": finding.path, "line": finding.line, "endLine": finding.end_line}
    if finding.line == finding.end_line:
        where |= {"col": finding.column, "endColumn": finding.end_column}
    message = "\n".join(one_line(part) for part in (finding.message, finding.help) if part)
    return workflow_command(finding.severity, message, **where, title=f"learning-lint ({finding.rule})")


def _escape(text: str) -> str:
    lines = text.replace("%", "%25").replace("\r", "%0D").replace("##[", "##⟦").split("\n")
    return "%0A".join(map(one_line, lines))


def code_quality(findings: list[Finding], not_covered: Sequence[Gap] = ()) -> str:
    gaps = [Finding(gap.path, 1, 1, 1, 1, "not-checked", "", "info", gap.reason) for gap in not_covered]
    items = []
    seen: Counter[str] = Counter()
    for finding in (*findings, *gaps):
        # GitLab compares fingerprints with the target branch's, so one must outlive a move to another line.
        identity = repr((finding.path, finding.rule, finding.texts()))
        seen[identity] += 1
        severity = _GITLAB_SEVERITIES[finding.severity]
        if finding.group == "secrets" and finding.severity == "error":
            severity = "critical"
        items.append(
            {
                "description": _join_message_and_help(finding),
                "check_name": finding.rule,
                "fingerprint": sha256(f"{identity} {seen[identity]}".encode()).hexdigest(),
                "severity": severity,
                "location": {"path": finding.path, "lines": {"begin": finding.line, "end": finding.end_line}},
            }
        )
    return to_json(items)


def _join_message_and_help(finding: Finding) -> str:
    return ". ".join(filter(None, (finding.message, finding.help)))


def sarif(findings: list[Finding], not_covered: Sequence[Gap] = ()) -> str:
    driver = {
        "name": "learning-lint",
        "version": __version__,
        "rules": [_describe_rule(rule) for rule in all_rules()],
    }
    notices = [{"level": "warning", "message": {"text": gap.reason}} for gap in not_covered]
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notices}],
        "columnKind": "unicodeCodePoints",
        "results": [_describe_finding(finding) for finding in findings],
    }
    return to_json(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    )


def _describe_rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.why},
        "help": {"text": explanation(rule)},
        "defaultConfiguration": {"level": rule.severity},
        "properties": {"tags": [rule.group]},
    }


def _describe_finding(finding: Finding) -> dict[str, Any]:
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.end_line,
        "endColumn": finding.end_column,
    }
    file = {"uri": quote(finding.path, errors="surrogateescape")}
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": _join_message_and_help(finding)},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
    }
