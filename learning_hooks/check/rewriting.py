"""Rewriting the files of a run, with fixes or with suppressions: as a diff, or for real."""

import posixpath

from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.fixes import (
    Repaired,
    left_in_place,
    left_under_other_names,
    repair_all,
    without_copies,
)
from learning_hooks.check.ignoring import ignore_all
from learning_hooks.check.moving import with_moves_followed
from learning_hooks.check.options import CheckOptions
from learning_hooks.check.read_back import find_damage
from learning_hooks.check.report import CheckReport
from learning_hooks.check.rotation import advise_on_redacted
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.locations import Location
from learning_hooks.core.wording import counted
from learning_hooks.repo.diff import unified_diff


class Rewrite:
    def __init__(
        self, checker: Checker, results: dict[Location, Checked], options: CheckOptions, content: bytes | None
    ) -> None:
        """Work out every change, and write none. `content` stands for the one file of `results`."""
        self._checker, self._results, self._options = checker, results, options
        self._repository = checker.repository
        typed_paths = [options.stdin_filename] if options.stdin_filename else options.paths
        self._named = {self._repository.relative(path) for path in typed_paths}
        self._remarks: list[str] = []
        locations = self._choose_files()
        if options.add_ignores:
            repairs = ignore_all(checker, locations)
        else:
            repairs = repair_all(checker, locations, options.unsafe_fixes, content)
        self._repairs = list(filter(self._reads_back_whole, repairs))
        self._own = [change for repair in self._repairs for change in repair.changes]
        self._values = [value for repair in self._repairs for value in repair.redacted]
        self._redacted = without_copies(self._repository, self._own, self._values, self._may_edit)
        self._changes = with_moves_followed(self._repository, self._redacted, self._may_edit)
        self._refuse_damage_elsewhere()

    def _choose_files(self) -> list[Location]:
        """Return the files that have something to fix or suppress, and that are the user's to edit."""
        kinds = ("safe", "unsafe") if self._options.unsafe_fixes else ("safe",)
        wanted = []
        for location, result in self._results.items():
            if any(self._options.add_ignores or finding.fix in kinds for finding in result.findings):
                wanted.append(location)
        chosen = [location for location in wanted if self._may_edit(location.path)]
        if len(chosen) < len(wanted):
            files = counted(len(wanted) - len(chosen), "file")
            self._remarks.append(
                f"Left {files} in other people's personal folders; --everyone edits those too."
            )
        return chosen

    def _may_edit(self, path: str) -> bool:
        """Somebody else's learning is edited only if it, or a folder of that person's, was named."""
        location = self._repository.config.locate(path)
        if location is None or not location.personal or self._options.everyone:
            return True
        above_their_folder = posixpath.dirname(posixpath.dirname(location.folder))
        while len(path) > len(above_their_folder):
            if path in self._named:
                return True
            path = posixpath.dirname(path)
        return not self._repository.is_somebody_elses(location)

    def _reads_back_whole(self, repair: Repaired) -> bool:
        if not repair.changes:
            return True
        # A rename is two changes, of which the last has the old file.
        old, new = repair.changes[-1], repair.changes[0]
        damage = find_damage(self._checker, repair.location, old.before or b"", new.after or b"")
        if damage:
            self._remarks.append(f"Left {old.path} as it is, since the edit would {damage}.")
        return damage is None

    def _refuse_damage_elsewhere(self) -> None:
        """Following a rename or a redaction is all or nothing, so damage there stops the run."""
        old_contents = {change.path: change.before for change in self._changes}
        for change in set(self._changes).difference(self._own):
            location = self._repository.config.locate(change.path)
            before = old_contents[change.moved_from or change.path]
            if location is None or before is None or change.after is None:
                continue
            damage = find_damage(self._checker, location, before, change.after)
            if damage:
                raise Refused(f"the fixes would {damage} in {change.path}; nothing was changed")

    def show(self) -> CheckReport:
        return self._report()._replace(diff=self._repository.secrets.hide(unified_diff(self._changes)))

    def write(self) -> tuple[dict[Location, Checked], CheckReport]:
        """Return the results afterwards, and a report whose findings are the leaks left behind."""
        hard_links = self._repository.write(self._changes)
        moved = {}
        for repair in self._repairs:
            moved.update(
                {change.moved_from: repair.location for change in repair.changes if change.moved_from}
            )
        fixed, redacted, written = map(_paths_of, (self._own, self._redacted, self._changes))
        self._remarks += [f"Renamed {old} to {new.path}; `git add` it." for old, new in moved.items()]
        self._remarks += [f"Redacted a copy in {path}." for path in sorted(redacted - fixed)]
        self._remarks += [f"Updated the name in {path}." for path in sorted(written - redacted - fixed)]
        self._remarks += advise_on_redacted(self._repository.git, self._redacted, self._values)
        results = {}
        for old_location, result in self._results.items():
            location = moved.get(old_location.path, old_location)
            # A rename can mend or break a link in any other file.
            is_affected = bool(moved) or location.path in written
            results[location] = self._checker.check(location) if is_affected else result
        leaks = left_under_other_names(hard_links, self._changes, self._repairs)
        leaks += left_in_place(self._repository, self._repairs)
        return results, self._report()._replace(findings=leaks)

    def _report(self) -> CheckReport:
        warnings = [f"{warning}." for warning in self._repository.warnings]
        report = CheckReport([], 0, remarks=(*self._remarks, *warnings))
        count = sum(repair.fixes for repair in self._repairs)
        if self._options.add_ignores:
            return report._replace(suppressed=count)
        return report._replace(fixed=count)


def _paths_of(changes: list[Change]) -> set[str]:
    return {change.path for change in changes}
