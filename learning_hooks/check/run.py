"""One run of `check`, from its options to its report.

A hook that names a few files needs no git, cache, fixes or instruction files, and start-up is most of its
time. So each of those steps imports its module when it is reached.
"""

from collections.abc import Collection, Sequence

from learning_hooks.check import gaps
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Gap
from learning_hooks.check.inventory import Inventory
from learning_hooks.check.options import CheckOptions
from learning_hooks.check.report import CheckReport
from learning_hooks.check.rules.catalog import Selection
from learning_hooks.check.selection import Scope, find_files, is_committing, location_of, take_inventory
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PRESETS
from learning_hooks.repo.known_secrets import KnownSecrets
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.workers import in_background

_FEWEST_WORTH_A_CACHE = 10
_SCANNED_AS_BEFORE = (
    "The configuration from before this change scans for secrets too. Land the new one first."
)

Results = dict[Location, Checked]


def check_files(options: CheckOptions, cwd: str | None = None) -> CheckReport:
    scope = _find_scope(options, cwd)
    repository = scope.repository
    checker = Checker(repository, options.select, options.ignore)
    checker.load_schemas()
    checker.sees_everything = scope.changed is None and not options.paths and not scope.merged_in
    instructions = _find_named_instructions(repository, options.paths)
    paths = [path for path in options.paths if path not in instructions]
    listings = []
    if paths or not instructions:
        listings = find_files(repository, paths, PRESETS.get(options.preset or ""))
    inventory = take_inventory(scope, listings)

    # The rules can be checked meanwhile, unless fixes change what they are compared with.
    collect_rule_results = None
    if checker.sees_everything and not options.rewrites:
        collect_rule_results = in_background(lambda: _check_rules(checker, None))
    results = _check_inventory(checker, inventory, options)
    results = {location: _drop_merged_findings(result, scope) for location, result in results.items()}
    results, report = _rewrite(checker, results, options)
    # Of a link there is only the name to check.
    other_results = [checker.check(link) for link in inventory.links()]
    if collect_rule_results:
        other_results += collect_rule_results()
    elif not options.paths:
        other_results += _check_rules(checker, scope.changed)
    elif instructions or any(result.promoted for result in results.values()):
        named = [path for path in instructions.values() if path not in scope.merged_in]
        other_results += _check_rules(checker, {location.path for location in results}, named)
    if scope.revisions:
        other_results += _check_history(checker, scope, options, [*results.values(), *other_results])

    other_results = [_drop_merged_findings(result, scope) for result in other_results]
    report = _add_results(report, checker, results, other_results)
    remarks = [f"Checked the promoted rules in {path}." for path in instructions.values()]
    remarks += _describe_merge(scope)
    if _is_stopped_by_older_configuration(checker, results, options):
        remarks.append(_SCANNED_AS_BEFORE)
    report = report._replace(
        excluded=len(inventory.excluded),
        not_checked=report.not_checked + len(inventory.omitted),
        remarks=(*report.remarks, *remarks),
        not_covered=_find_gaps(scope, checker, inventory, options),
    )
    if not listings and not instructions:
        report = report._replace(looked_in=", ".join(options.paths) or repository.config.describe_folders())
    return _mask_report(report, repository.secrets)


def check_content(options: CheckOptions, content: bytes) -> CheckReport:
    """Check `content` as if it were the file `options.stdin_filename`."""
    name = options.stdin_filename or ""
    repository = Repository.find([name], options.config)
    checker = Checker(repository, options.select, options.ignore)
    location = location_of(repository, repository.relative(name))
    location = location._replace(preset=PRESETS.get(options.preset or "", location.preset))
    if repository.config.excludes(location.path):
        return CheckReport([], 0, excluded=1)
    result = checker.check(location, content)
    checker.share_secrets([result])
    results, report = _rewrite(checker, {location: result}, options, content)
    return _mask_report(_add_results(report, checker, results, []), repository.secrets)


def _find_scope(options: CheckOptions, cwd: str | None) -> Scope:
    if not (options.since or options.staged or is_committing()):
        return Scope(Repository.find(options.paths, options.config, cwd))
    from learning_hooks.check import changes

    if options.since:
        return changes.find_branch_scope(options.paths, options.config, options.since)
    if options.staged:
        return changes.find_staged_scope(options.paths, options.config)
    return changes.find_commit_scope(options.paths, options.config, cwd)


def _find_named_instructions(repository: Repository, typed_paths: Sequence[str]) -> dict[str, str]:
    """Return the typed paths that are instruction files, each with its path from the root."""
    paths = {typed: repository.relative(typed) for typed in typed_paths}
    others = {typed: path for typed, path in paths.items() if not repository.config.locate(path)}
    if not others:
        return {}
    from learning_hooks.check.instruction_files import is_instructions

    return {typed: path for typed, path in others.items() if is_instructions(repository, path)}


def _check_inventory(checker: Checker, inventory: Inventory, options: CheckOptions) -> Results:
    """Check the files, and move the attachments that turn out to be ignored by git to the excluded ones."""
    repository, locations = checker.repository, inventory.to_check
    is_worth_a_cache = checker.sees_everything or len(locations) >= _FEWEST_WORTH_A_CACHE
    if is_worth_a_cache and not options.no_cache and repository.tree is repository.disk:
        from learning_hooks.check.cache import check_with_cache

        checked = check_with_cache(checker, locations)
    else:
        checked = checker.check_all(locations)
    # Now, since a fix takes values out of the files, and an ignored attachment's result is dropped.
    checker.share_secrets(checked, [location.path for location in locations])
    results = dict(zip(locations, checked, strict=True))
    # Git is asked only about attachments that have a finding, which spares nearly every run its start-up.
    flagged = [location for location, result in results.items() if result.findings]
    attachments = [location.path for location in flagged if not location.is_learning]
    inventory.exclude(repository.disk.ignored_files(attachments))
    return {location: results[location] for location in inventory.to_check}


def _drop_merged_findings(result: Checked, scope: Scope) -> Checked:
    """Of a file that a merge only brings along, keep the findings that say it may leak."""
    if not scope.only_scanned or not result.was_read():
        return result
    findings = [
        finding
        for finding in result.findings
        if finding.group == "secrets" or finding.path not in scope.only_scanned
    ]
    return result._replace(findings=findings)


def _describe_merge(scope: Scope) -> list[str]:
    config = scope.repository.config
    if config.locations(scope.merged_in):
        return ["Files that are as on the merged branch were not checked again, since that has landed."]
    if config.locations(scope.only_scanned):
        return ["Files that are as on the merged branch got only the secret scan."]
    return []


def _rewrite(
    checker: Checker, results: Results, options: CheckOptions, content: bytes | None = None
) -> tuple[Results, CheckReport]:
    """Return the results as they are after any fixes, and the report of those fixes."""
    if not options.rewrites or not any(result.findings for result in results.values()):
        return results, CheckReport([], 0)
    from learning_hooks.check.rewrite import Rewrite

    rewrite = Rewrite(checker, results, options, content)
    if options.diff:
        return results, rewrite.show()
    return rewrite.write()


def _check_rules(checker: Checker, causes: set[str] | None, named: Collection[str] = ()) -> list[Checked]:
    from learning_hooks.check.instruction_files import check_instructions

    return check_instructions(checker, causes, named=named)


def _check_history(
    checker: Checker, scope: Scope, options: CheckOptions, at_head: list[Checked]
) -> list[Checked]:
    from learning_hooks.check.past_secrets import past_secrets

    under = [scope.repository.relative(path) for path in options.paths]
    return past_secrets(checker, list(scope.revisions), at_head, under)


def _add_results(
    report: CheckReport, checker: Checker, results: Results, other_results: list[Checked]
) -> CheckReport:
    """Count each file once, and put all findings before those that the fixes left."""
    findings = checker.merged_findings([*results.values(), *other_results, Checked(report.findings, [])])
    attachments = [result for location, result in results.items() if not location.is_learning]
    scanned = [result for result in attachments if result.was_read()]
    return report._replace(
        findings=findings,
        checked=len(results) - len(attachments),
        attachments=len(scanned),
        not_checked=len(attachments) - len(scanned),
    )


def _is_stopped_by_older_configuration(checker: Checker, results: Results, options: CheckOptions) -> bool:
    """Tell whether a secret is an error only because a configuration other than the present one says so."""
    config = checker.repository.config
    if not config.also_scanning:
        return False
    own_config = config._replace(also_scanning=())
    own_selection = Selection(own_config, options.select, options.ignore)
    for location, result in results.items():
        errors = [finding.rule for finding in result.findings if finding.severity == "error"]
        if "credential" not in errors:
            continue
        own_severity = own_selection.severities(location).get("credential")
        if own_severity != "error" or own_config.excludes(location.path):
            return True
    return False


def _find_gaps(scope: Scope, checker: Checker, inventory: Inventory, options: CheckOptions) -> list[Gap]:
    repository = scope.repository
    omissions = inventory.gaps()
    omitted_paths = {gap.path for gap in omissions}
    all_gaps = [gap for gap in scope.not_covered if gap.path not in omitted_paths]
    all_gaps += omissions
    all_gaps += gaps.near_misses(repository.config, inventory.to_check)
    all_gaps += gaps.unreachable_places(repository)
    if not (options.select or options.ignore):
        all_gaps += gaps.unscanned_folders(checker.selection, inventory.to_check)
    if inventory.to_check and "local-secret" in checker.selection.severities(inventory.to_check[0]):
        all_gaps += gaps.unscanned_env_files(repository)
    if not options.paths:
        all_gaps += gaps.absent_instructions(repository, scope.changed)
    if not options.paths and scope.changed is None:
        all_gaps += gaps.absent_folders(repository)
    return all_gaps


def _mask_report(report: CheckReport, secrets: KnownSecrets) -> CheckReport:
    """Mask what a report says besides its findings, which the checker has masked."""
    return report._replace(
        diff=secrets.hide(report.diff),
        remarks=tuple(secrets.mask(remark) for remark in report.remarks),
        not_covered=[Gap(secrets.mask(gap.path), secrets.mask(gap.reason)) for gap in report.not_covered],
        looked_in=secrets.mask(report.looked_in),
    )
