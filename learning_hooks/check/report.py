"""The result of `check`, in each of its formats."""

from collections.abc import Sequence
from typing import NamedTuple

from learning_hooks.check import diagnostics
from learning_hooks.check.finding import Finding, Gap
from learning_hooks.core.safe_text import log_safe, to_json
from learning_hooks.core.wording import counted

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
    if form == "json":
        counts = {key: getattr(report, key) for key in _COUNTS}
        gaps = [gap._asdict() for gap in report.not_covered]
        return to_json(
            {**counts, "not_covered": gaps, "findings": [finding.as_json() for finding in report.findings]}
        )
    if form == "sarif":
        from learning_hooks.check.ci_formats import sarif

        return sarif(report.findings, report.not_covered)
    if form == "gitlab":
        from learning_hooks.check.ci_formats import code_quality

        return code_quality(report.findings, report.not_covered)
    if form == "github":
        from learning_hooks.check.ci_formats import annotations

        listed = annotations(report.findings, report.not_covered)
    else:
        listed = (diagnostics.full if form == "full" else diagnostics.concise)(report.findings, colour)
    remarks = [log_safe(remark) for remark in remarks_and_gaps(report)]
    return "\n".join(filter(None, [listed, *remarks, verdict(report)]))


def remarks_and_gaps(report: CheckReport) -> list[str]:
    return [*report.remarks, *(f"Not checked: {gap.reason}." for gap in report.not_covered)]


def verdict(report: CheckReport) -> str:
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
        text += f" in {counted(report.checked, 'learning')}"
    asides = []
    if report.attachments:
        asides.append(f"{counted(report.attachments, 'other file')} scanned for secrets")
    if report.excluded:
        asides.append(f"{report.excluded:,} excluded")
    if report.not_checked:
        asides.append(f"{report.not_checked:,} not checked")
    if asides:
        text += f" ({', '.join(asides)})"
    return f"{text}.{diagnostics.next_steps(report.findings)}"
