"""The one answer to "is this finding new?", for the pull request report, the agent's guard and `capture`."""

import re
from collections import Counter
from collections.abc import Iterable

from learning_hooks.check.checker import Checked
from learning_hooks.check.finding import Finding


def new_findings(before: Checked | None, after: Checked) -> list[Finding]:
    """Return the findings of a file that its earlier version, if it had one, did not draw as often."""
    if before is None:
        return after.findings
    # Masked alike, one secret could pass for another.
    has_new_secret = not set(after.secrets).issubset(before.secrets)
    old_findings = before.findings
    if has_new_secret:
        old_findings = [finding for finding in old_findings if not _is_masked(finding)]
    return without_known(after.findings, old_findings)


def without_known(findings: Iterable[Finding], old_findings: Iterable[Finding]) -> list[Finding]:
    """Let each of one file's old findings account for one of its present ones, and return the rest."""
    remaining = Counter(map(_identify, old_findings))
    new = []
    for finding in findings:
        identity = _identify(finding)
        if remaining[identity] > 0:
            remaining[identity] -= 1
        else:
            new.append(finding)
    return new


def _is_masked(finding: Finding) -> bool:
    return finding.group == "secrets" or finding.rule == "payment-card"


def _identify(finding: Finding) -> tuple[str, str, str]:
    """Return what stays the same when a problem only moves to another line."""
    # A file over budget is so by any amount.
    if finding.rule == "over-budget":
        return finding.rule, "", ""
    message = re.sub(r"\bline \d+| \(and [\d,]+ more in this file\)", "", finding.message)
    # What is missing has no text of its own, and a promotion's marker changes with its digests.
    if finding.excerpt is None or finding.rule.startswith("missing-") or finding.group == "promotion":
        return finding.rule, message, ""
    text, start, end = finding.excerpt
    return finding.rule, message, text[start:end]
