"""One run of `check`, from its options to its report."""

from collections.abc import Sequence
from typing import NamedTuple

from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Finding, Gap
from learning_hooks.check.report import CheckReport
from learning_hooks.check.rules.syntax import UNREADABLE
from learning_hooks.check.selection import Scope, is_committing, location_of, near_misses, select_files
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PRESETS
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.secrets.mask import mask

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
    found, excluded = select_files(repository, paths, preset) if paths or not instructions else ([], 0)
    checker.schemas()
    checker.sees_everything = changed is None and not options.paths
    selected = found if changed is None else _among(changed, found)
    locations, results, fixed, diff, remarks, leaks = _checked_and_fixed(checker, selected, options)
    locations, results = _without_ignored_attachments(repository, locations, results)
    results.append(Checked(list(leaks), []))
    if not options.paths or instructions or any(result.promoted for result in results):
        from learning_hooks.check.instruction_files import check_instructions

        results += check_instructions(
            checker,
            {each.path for each in locations} if options.paths else changed,
            named=instructions.values(),
        )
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
    return _report(checker, results, locations)._replace(
        excluded=excluded,
        fixed=0 if options.add_ignores else fixed,
        suppressed=fixed if options.add_ignores else 0,
        diff=diff,
        looked_in=looked_in,
        remarks=(*remarks, *(f"Checked the promoted rules in {each}." for each in instructions.values())),
        not_covered=_gaps(scope, locations, options),
    )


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


def _gaps(scope: Scope, locations: list[Location], options: CheckOptions) -> list[Gap]:
    repository = scope.repository
    gaps = [*scope.not_covered, *near_misses(repository.config, locations)]
    gaps += [Gap(*each) for each in repository.disk.unreachable.items()]
    if not options.paths and scope.changed is None:
        absent = (folder for folder, _ in repository.config.folders if not repository.tree.exists(folder))
        gaps += [Gap(folder, f"{folder} is configured, but does not exist") for folder in absent]
    return [Gap(*map(mask, gap)) for gap in gaps]


def check_content(options: CheckOptions, content: bytes) -> CheckReport:
    """`content` as if it were the file `options.stdin_filename`."""
    name = options.stdin_filename or ""
    repository = Repository.find([name], options.config)
    checker = Checker(repository, options.select, options.ignore)
    location = location_of(repository, repository.relative(name))
    location = location._replace(preset=PRESETS.get(options.preset or "", location.preset))
    if repository.config.excludes(location.path):
        return CheckReport([], 0, excluded=1)
    locations, results, fixed, diff, *_ = _checked_and_fixed(checker, [location], options, content)
    return _report(checker, results, locations)._replace(fixed=fixed, diff=diff)


class _Outcome(NamedTuple):
    locations: list[Location]  # after any fixes are written, as are the results
    results: list[Checked]
    fixed: int = 0
    diff: str = ""
    remarks: tuple[str, ...] = ()
    leaks: Sequence[Finding] = ()  # that the fixes left behind


def _checked_and_fixed(
    checker: Checker, locations: list[Location], options: CheckOptions, content: bytes | None = None
) -> _Outcome:
    results = (
        _check_all(checker, locations, options) if content is None else [checker.check(locations[0], content)]
    )
    if not (options.fix or options.diff or options.add_ignores):
        return _Outcome(locations, results)
    from learning_hooks.check.fixes import left_under_other_names, repair_all, without_copies
    from learning_hooks.check.ignoring import ignore_all
    from learning_hooks.check.moving import with_moves_followed
    from learning_hooks.repo.diff import unified_diff
    from learning_hooks.repo.writer import apply_changes, split_link_warning

    allowed = ("safe", "unsafe") if options.unsafe_fixes else ("safe",)
    fixable = [
        each
        for each, result in zip(locations, results, strict=True)
        if any(options.add_ignores or finding.fix in allowed for finding in result.findings)
    ]
    repairs = (
        ignore_all(checker, fixable)
        if options.add_ignores
        else repair_all(checker, fixable, options.unsafe_fixes, content)
    )
    own = [change for each in repairs for change in each.changes]
    redacted = without_copies(checker.repository, own, (value for each in repairs for value in each.redacted))
    changes = with_moves_followed(checker.repository, redacted)
    fixed = sum(each.fixes for each in repairs)
    if options.diff:
        diff = unified_diff(changes)
        return _Outcome(locations, results, fixed, checker.masker(results, [diff]).hide(diff))
    split = apply_changes(checker.repository.root, changes)
    checker.repository.disk.forget_listings()
    moved = {
        change.moved_from: each.location for each in repairs for change in each.changes if change.moved_from
    }
    remarks = [f"Renamed {old} to {new.path}; `git add` it." for old, new in moved.items()]
    written, fixed_paths, redacted_paths = (
        {each.path for each in listed} for listed in (changes, own, redacted)
    )
    remarks += [f"Redacted a copy in {path}." for path in sorted(redacted_paths - fixed_paths)]
    remarks += [f"Updated the name in {path}." for path in sorted(written - redacted_paths - fixed_paths)]
    remarks += [f"{split_link_warning(path)}." for path in split]
    locations = [moved.get(each.path, each) for each in locations]
    # A rename can mend or break a link in any other file. Redacted values must stay masked.
    results = [
        checker.check(each)._replace(secrets=result.secrets) if moved or each.path in written else result
        for each, result in zip(locations, results, strict=True)
    ]
    leaks = left_under_other_names(split, changes, repairs)
    return _Outcome(locations, results, fixed, "", tuple(remarks), leaks)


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


def _report(checker: Checker, results: list[Checked], locations: list[Location]) -> CheckReport:
    """`results` start with one for each of `locations`."""
    others = [
        result for location, result in zip(locations, results, strict=False) if not location.is_learning
    ]
    scanned = sum(all(finding.rule != UNREADABLE.name for finding in result.findings) for result in others)
    return CheckReport(checker.merged_findings(results), len(locations) - len(others), attachments=scanned)
