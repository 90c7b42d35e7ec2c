"""The result of `check`, in each of its formats."""

from collections.abc import Sequence
from typing import NamedTuple

from learning_hooks.check import diagnostics
from learning_hooks.check.finding import Finding, Gap
from learning_hooks.core.safe_text import log_safe, to_json
from learning_hooks.core.wording import format_count

FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif")
_COUNTS = ("checked", "attachments", "excluded", "not_checked", "fixed", "suppressed")


class CheckReport(NamedTuple):
    findings: list[Finding]
    checked: int
    attachments: int = 0
    excluded: int = 0
    fixed: int = 0
    suppressed: int = 0
    diff: str = ""  # of the fixes, when they are shown and not written
    remarks: tuple[str, ...] = ()  # about the run, for people
    not_covered: Sequence[Gap] = ()
    looked_in: str = ""  # set when there is no learning at all
    not_checked: int = 0  # files whose content was not read, each of which a gap or an error names

    @property
    def has_nothing_to_say(self) -> bool:
        return not (self.findings or self.not_covered or self.fixed or self.suppressed or self.looked_in)


def render(report: CheckReport, form: str, colour: bool = False) -> str:
    """Write the report in one of FORMATS."""
    if form == "json":
        return _write_json(report)
    if form == "full":
        return _append_verdict(diagnostics.full(report.findings, colour), report)
    if form == "concise":
        return _append_verdict(diagnostics.concise(report.findings, colour), report)
    # These formats need hashlib and urllib, which a commit hook should not pay for.
    from learning_hooks.check import ci_formats

    if form == "sarif":
        return ci_formats.sarif(report.findings, report.not_covered)
    if form == "gitlab":
        return ci_formats.code_quality(report.findings, report.not_covered)
    return _append_verdict(ci_formats.annotations(report.findings, report.not_covered), report)


def _write_json(report: CheckReport) -> str:
    data = {key: getattr(report, key) for key in _COUNTS}
    data["not_covered"] = [gap._asdict() for gap in report.not_covered]
    data["findings"] = [finding.as_json() for finding in report.findings]
    return to_json(data)


def _append_verdict(listed_findings: str, report: CheckReport) -> str:
    remarks = [log_safe(remark) for remark in remarks_and_gaps(report)]
    parts = [listed_findings, *remarks, verdict(report)]
    return "\n".join(part for part in parts if part)


def remarks_and_gaps(report: CheckReport) -> list[str]:
    return [*report.remarks, *(f"Not checked: {gap.reason}." for gap in report.not_covered)]


def verdict(report: CheckReport) -> str:
    """Write the last line of a report: what was found in how many files, and what to do next."""
    if report.looked_in and not report.findings:
        where = log_safe(report.looked_in)
        return f"No learnings found. Looked in: {where}. `learning-lint init` finds those kept elsewhere."
    text = ""
    if report.fixed:
        text += f"Fixed {report.fixed:,}. "
    if report.suppressed:
        text += f"Suppressed {report.suppressed:,}. "
    text += diagnostics.tally(report.findings)
    if report.checked or not report.remarks:
        text += f" in {format_count(report.checked, 'learning')}"
    asides = []
    if report.attachments:
        asides.append(f"{format_count(report.attachments, 'other file')} scanned for secrets")
    if report.excluded:
        asides.append(f"{report.excluded:,} excluded")
    if report.not_checked:
        asides.append(f"{report.not_checked:,} not checked")
    if asides:
        text += f" ({', '.join(asides)})"
    return " ".join([f"{text}.", *diagnostics.suggest_next_steps(report.findings)])
