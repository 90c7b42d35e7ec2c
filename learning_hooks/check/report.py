"""The result of `check`, in each of its formats."""

from collections.abc import Sequence

from learning_hooks.check import diagnostics
from learning_hooks.check.finding import Finding, Gap
from learning_hooks.core.light_typing import NamedTuple
from learning_hooks.core.safe_text import log_safe, to_json
from learning_hooks.core.wording import counted
from learning_hooks.secrets.mask import mask

FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif")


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


def render(report: CheckReport, form: str, colour: bool = False) -> str:
    if form == "json":
        counts = {
            key: getattr(report, key) for key in ("checked", "attachments", "excluded", "fixed", "suppressed")
        }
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
    remarks = [*report.remarks, *(f"Not checked: {gap.reason}." for gap in report.not_covered)]
    return "\n".join(filter(None, [listed, *(log_safe(mask(each)) for each in remarks), verdict(report)]))


def verdict(report: CheckReport) -> str:
    if report.looked_in and not report.findings:
        where = log_safe(mask(report.looked_in))
        return f"No learnings found. Looked in: {where}. `learning-lint init` finds those kept elsewhere."
    asides = (
        [counted(report.attachments, "other file") + " scanned for secrets"] if report.attachments else []
    )
    asides += [f"{report.excluded:,} excluded"] if report.excluded else []
    return (
        (f"Fixed {report.fixed:,}. " if report.fixed else "")
        + (f"Suppressed {report.suppressed:,}. " if report.suppressed else "")
        + diagnostics.tally(report.findings)
        + (f" in {counted(report.checked, 'learning')}" if report.checked or not report.remarks else "")
        + (f" ({', '.join(asides)})." if asides else ".")
        + diagnostics.next_steps(report.findings)
    )
