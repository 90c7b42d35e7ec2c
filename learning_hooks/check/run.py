"""One run of `check`, from its options to its report."""

from collections.abc import Collection, Sequence

from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Gap
from learning_hooks.check.report import CheckReport
from learning_hooks.check.rules.syntax import UNREADABLE
from learning_hooks.check.selection import Scope, is_committing, location_of, near_misses, select_files
from learning_hooks.core.light_typing import NamedTuple
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PRESETS
from learning_hooks.repo.known_secrets import KnownSecrets
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.repo.workers import in_background

_FEWEST_WORTH_A_CACHE = 10


class CheckOptions(NamedTuple):
    paths: Sequence[str] = ()
    fix: bool = False
    unsafe_fixes: bool = False
    add_ignores: bool = False
    diff: bool = False
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    strict: bool = False
    no_cache: bool = False
    preset: str | None = None
    config: str | None = None
    staged: bool = False
    since: str | None = None
    stdin_filename: str | None = None
    format: str = "full"
    color: str = "auto"


def check_files(options: CheckOptions, cwd: str | None = None) -> CheckReport:
    scope = _scope(options, cwd)
    repository, changed = scope.repository, scope.changed
    checker = Checker(repository, options.select, options.ignore)
    instructions = _named_instructions(repository, options.paths)
    paths = [path for path in options.paths if path not in instructions]
    preset = PRESETS.get(options.preset or "")
    checker.schemas()
    checker.sees_everything = changed is None and not options.paths
    # Fixes can change what the instruction files are compared with.
    is_apart = checker.sees_everything and not (options.fix or options.add_ignores)
    meanwhile = in_background(lambda: _instruction_results(checker, None)) if is_apart else None
    found, excluded = select_files(repository, paths, preset) if paths or not instructions else ([], 0)
    selected = found if changed is None else _among(changed, found)
    locations, results, fixes = _checked_and_fixed(checker, selected, options)
    locations, results = _without_ignored_attachments(repository, locations, results)
    if meanwhile:
        results += meanwhile()
    elif not options.paths or instructions or any(result.promoted for result in results):
        causes = {each.path for each in locations} if options.paths else changed
        results += _instruction_results(checker, causes, instructions.values())
    if scope.revisions:
        from learning_hooks.check.past_secrets import past_secrets

        results += past_secrets(
            checker, list(scope.revisions), results, list(map(repository.relative, options.paths))
        )
    looked_in = (
        ""
        if found or excluded or instructions
        else ", ".join(options.paths) or repository.config.describe_folders()
    )
    report = _report(checker, results, locations, fixes)._replace(
        excluded=excluded,
        looked_in=looked_in,
        remarks=(
            *fixes.remarks,
            *(f"Checked the promoted rules in {each}." for each in instructions.values()),
        ),
        not_covered=_gaps(scope, checker, locations, options),
    )
    return _masked(report, repository.secrets)


def _masked(report: CheckReport, secrets: KnownSecrets) -> CheckReport:
    """Mask what a report says besides its findings, which the checker has masked."""
    return report._replace(
        remarks=tuple(map(secrets.mask, report.remarks)),
        not_covered=[Gap(secrets.mask(gap.path), secrets.mask(gap.reason)) for gap in report.not_covered],
        looked_in=secrets.mask(report.looked_in),
    )


def _instruction_results(
    checker: Checker, causes: set[str] | None, named: Collection[str] = ()
) -> list[Checked]:
    from learning_hooks.check.instruction_files import check_instructions

    return check_instructions(checker, causes, named=named)


def _among(changed: set[str], found: Sequence[Location]) -> list[Location]:
    """On macOS and Windows the disk may spell a name otherwise than git does, in case or in accents."""
    from unicodedata import normalize

    spellings = {normalize("NFC", path.casefold()) for path in changed}
    return [each for each in found if normalize("NFC", each.path.casefold()) in spellings]


def _scope(options: CheckOptions, cwd: str | None) -> Scope:
    if not (options.since or options.staged):
        repository = Repository.find(options.paths, options.config, cwd)
        if options.config or not is_committing() or not repository.disk.exists(CONFIG_FILE):
            return Scope(repository)
    from learning_hooks.check import changes

    if options.since:
        return changes.changed_since(options.paths, options.config, options.since)
    return (
        changes.staged(options.paths, options.config)
        if options.staged
        else changes.at_commit_time(repository)
    )


def _named_instructions(repository: Repository, typed: Sequence[str]) -> dict[str, str]:
    """Those of the `typed` paths that are instruction files, each with its path from the root."""
    others = {each: path for each in typed if not repository.config.locate(path := repository.relative(each))}
    if not others:
        return {}
    from learning_hooks.check.instruction_files import is_instructions

    return {each: path for each, path in others.items() if is_instructions(repository, path)}


def _gaps(scope: Scope, checker: Checker, locations: list[Location], options: CheckOptions) -> list[Gap]:
    repository = scope.repository
    gaps = [*scope.not_covered, *near_misses(repository.config, locations)]
    gaps += [Gap(*each) for each in repository.disk.unreachable.items()]
    if not (options.select or options.ignore):
        unscanned = {
            each.folder for each in locations if "credential" not in checker.selection.severities(each)
        }
        gaps += [
            Gap(each, f"the configuration turns the secret scan off in {each or '.'}")
            for each in sorted(unscanned)
        ]
    if not options.paths and scope.changed is None:
        absent = (folder for folder, _ in repository.config.folders if not repository.tree.exists(folder))
        gaps += [Gap(folder, f"{folder} is configured, but does not exist") for folder in absent]
    return gaps


def check_content(options: CheckOptions, content: bytes) -> CheckReport:
    """`content` as if it were the file `options.stdin_filename`."""
    name = options.stdin_filename or ""
    repository = Repository.find([name], options.config)
    checker = Checker(repository, options.select, options.ignore)
    location = location_of(repository, repository.relative(name))
    location = location._replace(preset=PRESETS.get(options.preset or "", location.preset))
    if repository.config.excludes(location.path):
        return CheckReport([], 0, excluded=1)
    locations, results, fixes = _checked_and_fixed(checker, [location], options, content)
    return _report(checker, results, locations, fixes)


def _checked_and_fixed(
    checker: Checker, locations: list[Location], options: CheckOptions, content: bytes | None = None
) -> tuple[list[Location], list[Checked], CheckReport]:
    """The files and their results as they are after any fixes, and the report of those fixes."""
    results = (
        _check_all(checker, locations, options) if content is None else [checker.check(locations[0], content)]
    )
    # Now, since a fix takes values out of the files, and an ignored attachment's result is dropped.
    scanned = [location.path for location in locations] if content is None else []
    checker.share_secrets(results, scanned)
    allowed = ("safe", "unsafe") if options.unsafe_fixes else ("safe",)
    fixable = [
        each
        for each, result in zip(locations, results, strict=True)
        if (options.fix or options.diff or options.add_ignores)
        and any(options.add_ignores or finding.fix in allowed for finding in result.findings)
    ]
    if not fixable:
        return locations, results, CheckReport([], 0)
    from learning_hooks.check.rewriting import Rewrite

    rewrite = Rewrite(checker, fixable, options.add_ignores, options.unsafe_fixes, content)
    return (locations, results, rewrite.shown()) if options.diff else rewrite.written(locations, results)


def _check_all(checker: Checker, locations: list[Location], options: CheckOptions) -> list[Checked]:
    is_worth_it = checker.sees_everything or len(locations) >= _FEWEST_WORTH_A_CACHE
    if options.no_cache or not is_worth_it or checker.repository.tree is not checker.repository.disk:
        return checker.check_all(locations)
    from learning_hooks.check.cache import check_with_cache

    return check_with_cache(checker, locations)


def _without_ignored_attachments(
    repository: Repository, locations: list[Location], results: list[Checked]
) -> tuple[list[Location], list[Checked]]:
    # Git is asked only about attachments that have a finding, which spares nearly every run its start-up.
    flagged = [
        each.path
        for each, result in zip(locations, results, strict=True)
        if result.findings and not each.is_learning
    ]
    ignored = repository.git.ignored(flagged) if flagged else set()
    kept = [at for at, location in enumerate(locations) if location.path not in ignored]
    return [locations[at] for at in kept], [results[at] for at in kept]


def _was_read(result: Checked) -> bool:
    return all(finding.rule != UNREADABLE.name for finding in result.findings)


def _report(
    checker: Checker,
    results: list[Checked],
    locations: list[Location],
    fixes: CheckReport,
) -> CheckReport:
    """`results` start with one for each of `locations`."""
    read = [location for location, result in zip(locations, results, strict=False) if _was_read(result)]
    findings = checker.merged_findings([*results, Checked(fixes.findings, [])])
    learnings = {each.path for each in locations if each.is_learning}
    attachments = sum(each.path not in learnings for each in read)
    return fixes._replace(findings=findings, checked=len(learnings), attachments=attachments)
