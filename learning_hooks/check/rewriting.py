"""Rewriting the files of a run, with fixes or with suppressions: as a diff, or for real."""

from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.fixes import left_in_place, left_under_other_names, repair_all, without_copies
from learning_hooks.check.ignoring import ignore_all
from learning_hooks.check.moving import with_moves_followed
from learning_hooks.check.report import CheckReport
from learning_hooks.core.locations import Location
from learning_hooks.repo.diff import unified_diff
from learning_hooks.repo.writer import split_link_warning


class Rewrite:
    def __init__(
        self, checker: Checker, fixable: list[Location], suppress: bool, unsafe: bool, content: bytes | None
    ) -> None:
        self._checker, repository = checker, checker.repository
        repairs = ignore_all(checker, fixable) if suppress else repair_all(checker, fixable, unsafe, content)
        self._repairs = repairs
        self._own = [change for each in repairs for change in each.changes]
        values = (value for each in repairs for value in each.redacted)
        self._redacted = without_copies(repository, self._own, values)
        self._changes = with_moves_followed(repository, self._redacted)
        count = sum(each.fixes for each in repairs)
        self._report = CheckReport([], 0, suppressed=count) if suppress else CheckReport([], 0, fixed=count)

    def shown(self) -> CheckReport:
        return self._report._replace(diff=self._checker.repository.secrets.hide(unified_diff(self._changes)))

    def written(
        self, locations: list[Location], results: list[Checked]
    ) -> tuple[list[Location], list[Checked], CheckReport]:
        """With the locations and results as they are afterwards. Its findings are leaks left behind."""
        checker = self._checker
        split = checker.repository.write(self._changes)
        moved = {
            change.moved_from: each.location
            for each in self._repairs
            for change in each.changes
            if change.moved_from
        }
        written, fixed, redacted = (
            {each.path for each in listed} for listed in (self._changes, self._own, self._redacted)
        )
        remarks = (
            *(f"Renamed {old} to {new.path}; `git add` it." for old, new in moved.items()),
            *(f"Redacted a copy in {path}." for path in sorted(redacted - fixed)),
            *(f"Updated the name in {path}." for path in sorted(written - redacted - fixed)),
            *(f"{split_link_warning(path)}." for path in split),
        )
        locations = [moved.get(each.path, each) for each in locations]
        # A rename can mend or break a link in any other file. Redacted values must stay masked.
        results = [
            checker.check(each)._replace(secrets=result.secrets) if moved or each.path in written else result
            for each, result in zip(locations, results, strict=True)
        ]
        leaks = list(left_under_other_names(split, self._changes, self._repairs))
        leaks += left_in_place(checker.repository, self._repairs)
        return locations, results, self._report._replace(findings=leaks, remarks=remarks)
