"""The part of `check --fix` that mends the records of promotions. It never changes a rule's text."""

from learning_hooks.check.finding import Finding
from learning_hooks.check.options import CheckOptions
from learning_hooks.check.report import CheckReport
from learning_hooks.check.run import check_files
from learning_hooks.promote.syncing import plan_fixes
from learning_hooks.repo.diff import unified_diff
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection


def fix_promotions(report: CheckReport, findings: list[Finding], options: CheckOptions) -> CheckReport:
    """Mend what can be of `findings`, or with --diff show how. Return the report as it is afterwards."""
    repository = Repository.find(options.paths, options.config)
    findings = [finding for finding in findings if repository.tree.exists(finding.path)]
    sync = plan_fixes(Collection(repository, everyone=True), findings)
    if not sync.changes:
        return report
    report = report._replace(fixed=report.fixed + len(sync.mended))
    if options.diff:
        diff = repository.secrets.hide(unified_diff(sync.changes))
        return report._replace(diff="\n".join(filter(None, [report.diff, diff])))
    repository.write(sync.changes)
    remarks = [repository.secrets.mask(f"Fix applied to {item.file}: {item.reason}.") for item in sync.mended]
    others = [finding for finding in report.findings if finding not in findings]
    return report._replace(
        findings=[*others, *_check_again(repository, findings, options)],
        remarks=(*report.remarks, *dict.fromkeys(remarks), *repository.warnings),
    )


def _check_again(repository: Repository, findings: list[Finding], options: CheckOptions) -> list[Finding]:
    reported = {(finding.path, finding.rule) for finding in findings}
    paths = sorted({repository.disk.absolute(path) for path, _ in reported})
    report = check_files(options._replace(paths=paths, fix=False, unsafe_fixes=False, since=None))
    return [finding for finding in report.findings if (finding.path, finding.rule) in reported]
