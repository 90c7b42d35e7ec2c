"""One run of `check`, from its options to its report."""

from collections.abc import Sequence
from typing import NamedTuple

from learning_hooks.check.checker import Checked, Checker, merged_findings
from learning_hooks.check.report import CheckReport
from learning_hooks.check.selection import ChangedFiles, changed_since, location_of, select_files, staged
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PRESETS
from learning_hooks.repo.repository import Repository


class CheckOptions(NamedTuple):
    paths: Sequence[str] = ()
    fix: bool = False
    unsafe_fixes: bool = False
    diff: bool = False
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    strict: bool = False
    preset: str | None = None
    config: str | None = None
    staged: bool = False
    since: str | None = None
    stdin_filename: str | None = None
    format: str = "full"
    color: str = "auto"


def check_files(options: CheckOptions, cwd: str | None = None) -> CheckReport:
    repository = Repository.find(options.paths, options.config, cwd)
    changes = _changes(repository, options)
    repository = changes.repository if changes else repository
    checker = Checker(repository, options.select, options.ignore)
    found, excluded = select_files(repository, options.paths, PRESETS.get(options.preset or ""))
    selected = [location for location in found if not changes or location.path in changes.paths]
    locations, results, fixed, diff = _checked_and_fixed(checker, selected, options)
    results = _without_ignored_attachments(repository, locations, results)
    if not options.paths or any(result.promoted for result in results):
        from learning_hooks.check.instruction_files import check_instructions

        touched = (
            {location.path for location in locations} if options.paths else changes.paths if changes else None
        )
        results += check_instructions(checker, touched)
    if changes and changes.revisions:
        from learning_hooks.check.past_secrets import past_secrets

        results += past_secrets(
            checker, changes.revisions, results, list(map(repository.relative, options.paths))
        )
    moves = ((old.path, new.path) for old, new in zip(selected, locations, strict=True) if old != new)
    remarks = [f"Renamed {old} to {new}; `git add` it." for old, new in moves]
    if not options.paths and not changes:
        absent = (folder for folder, _ in repository.config.folders if not repository.tree.exists(folder))
        remarks += [f"{folder} is configured, but does not exist." for folder in absent]
    looked_in = "" if found or excluded else ", ".join(options.paths) or repository.config.describe_folders()
    return _report(results, locations)._replace(
        excluded=excluded, fixed=fixed, diff=diff, looked_in=looked_in, remarks=tuple(remarks)
    )


def _changes(repository: Repository, options: CheckOptions) -> ChangedFiles | None:
    if not options.staged and not options.since:
        return None

    return (
        changed_since(repository, options.since) if options.since else staged(repository, not options.config)
    )


def check_content(options: CheckOptions, content: bytes) -> CheckReport:
    """`content` as if it were the file `options.stdin_filename`."""
    name = options.stdin_filename or ""
    repository = Repository.find([name], options.config)
    checker = Checker(repository, options.select, options.ignore)
    location = location_of(repository, repository.relative(name))
    location = location._replace(preset=PRESETS.get(options.preset or "", location.preset))
    if repository.config.excludes(location.path):
        return CheckReport([], 0, excluded=1)
    locations, results, fixed, diff = _checked_and_fixed(checker, [location], options, content)
    return _report(results, locations)._replace(fixed=fixed, diff=diff)


def _checked_and_fixed(
    checker: Checker, locations: list[Location], options: CheckOptions, content: bytes | None = None
) -> tuple[list[Location], list[Checked], int, str]:
    """The files' locations and results after any fixes are written, the number of fixes, and their diff."""
    results = checker.check_all(locations) if content is None else [checker.check(locations[0], content)]
    if not options.fix and not options.diff:
        return locations, results, 0, ""
    from learning_hooks.check.fixes import repair_all
    from learning_hooks.repo.diff import unified_diff
    from learning_hooks.repo.writer import apply_changes

    allowed = ("safe", "unsafe") if options.unsafe_fixes else ("safe",)
    fixable = [
        at for at, result in enumerate(results) if any(each.fix in allowed for each in result.findings)
    ]
    repairs = repair_all(checker, [locations[at] for at in fixable], options.unsafe_fixes, content)
    diff = ""
    if options.diff:
        diff = unified_diff([change for each in repairs for change in each.changes])
    else:
        locations = list(locations)
        for at, repaired in zip(fixable, repairs, strict=True):
            apply_changes(checker.repository.root, repaired.changes)
            locations[at] = repaired.location
        checker.repository.disk.forget_listings()
        # A rename can mend or break a link in any other file.
        is_renamed = any(change.moved_from for each in repairs for change in each.changes)
        for at in range(len(locations)) if is_renamed else fixable:
            results[at] = checker.check(locations[at])
    return locations, results, sum(repaired.fixes for repaired in repairs), diff


def _without_ignored_attachments(
    repository: Repository, locations: list[Location], results: list[Checked]
) -> list[Checked]:
    paired = list(zip(locations, results, strict=True))
    # Git is asked only about attachments that have a finding, which spares nearly every run its start-up.
    flagged = [location.path for location, result in paired if result.findings and not location.is_learning]
    ignored = repository.git.ignored(flagged) if flagged else set()
    return [result for location, result in paired if location.path not in ignored]


def _report(results: list[Checked], locations: list[Location]) -> CheckReport:
    learnings = sum(location.is_learning for location in locations)
    return CheckReport(merged_findings(results), learnings, attachments=len(locations) - learnings)
