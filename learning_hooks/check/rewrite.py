"""Rewrite the files of a run, with fixes or with suppressions: as a diff, or for real."""

import posixpath

from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.fixes import Repair, repair_all
from learning_hooks.check.ignore_comments import ignore_all
from learning_hooks.check.moves import follow_moves
from learning_hooks.check.options import CheckOptions
from learning_hooks.check.read_back import find_damage
from learning_hooks.check.redaction import redact_everywhere, report_hard_links, report_remaining_copies
from learning_hooks.check.report import CheckReport
from learning_hooks.check.rotation import advise_on_redacted
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.locations import Location
from learning_hooks.core.wording import format_count
from learning_hooks.repo.diff import unified_diff


class Rewrite:
    def __init__(
        self, checker: Checker, results: dict[Location, Checked], options: CheckOptions, content: bytes | None
    ) -> None:
        """Work out every change, and write none. `content` stands for the one file of `results`."""
        self._checker = checker
        self._results = results
        self._options = options
        self._repository = checker.repository
        typed_paths = [options.stdin_filename] if options.stdin_filename else options.paths
        self._named = {self._repository.relative(path) for path in typed_paths}
        self._remarks: list[str] = []

        locations = self._choose_files()
        if options.add_ignores:
            repairs = ignore_all(checker, locations)
        else:
            repairs = repair_all(checker, locations, options.unsafe_fixes, content)
        self._repairs = [repair for repair in repairs if self._reads_back_whole(repair)]

        # Each of the three lists of changes takes in the one before it.
        self._repair_changes: list[Change] = []
        self._redacted_values: list[str] = []
        for repair in self._repairs:
            self._repair_changes += repair.changes
            self._redacted_values += repair.redacted
        self._with_redactions = redact_everywhere(
            self._repository, self._repair_changes, self._redacted_values, self._may_edit
        )
        self._changes = follow_moves(self._repository, self._with_redactions, self._may_edit)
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
            files = format_count(len(wanted) - len(chosen), "file")
            self._remarks.append(
                f"Left {files} in other people's personal folders; --everyone edits those too."
            )
        return chosen

    def _may_edit(self, path: str) -> bool:
        """Tell whether the file is ours to edit. Another person's is only if it or their folder was named."""
        location = self._repository.config.locate(path)
        if location is None or not location.personal or self._options.everyone:
            return True
        above_their_folder = posixpath.dirname(posixpath.dirname(location.folder))
        while len(path) > len(above_their_folder):
            if path in self._named:
                return True
            path = posixpath.dirname(path)
        return not self._repository.is_somebody_elses(location)

    def _reads_back_whole(self, repair: Repair) -> bool:
        if not repair.changes:
            return True
        # A rename is two changes, of which the last has the old file.
        old = repair.changes[-1]
        new = repair.changes[0]
        damage = find_damage(self._checker, repair.location, old.before or b"", new.after or b"")
        if damage:
            self._remarks.append(f"Left {old.path} as it is, since the edit would {damage}.")
        return damage is None

    def _refuse_damage_elsewhere(self) -> None:
        """Raise Refused if following a rename or a redaction would damage a file. That is all or nothing."""
        old_contents = {change.path: change.before for change in self._changes}
        for change in set(self._changes).difference(self._repair_changes):
            location = self._repository.config.locate(change.path)
            before = old_contents[change.moved_from or change.path]
            if location is None or before is None or change.after is None:
                continue
            damage = find_damage(self._checker, location, before, change.after)
            if damage:
                raise Refused(f"the fixes would {damage} in {change.path}; nothing was changed")

    def show(self) -> CheckReport:
        """Return a report with the changes as a diff."""
        return self._report()._replace(diff=unified_diff(self._changes))

    def write(self) -> tuple[dict[Location, Checked], CheckReport]:
        """Return the results afterwards, and a report whose findings are the leaks left behind."""
        hard_links = self._repository.write(self._changes)
        new_locations = {}  # by old path
        for repair in self._repairs:
            for change in repair.changes:
                if change.moved_from:
                    new_locations[change.moved_from] = repair.location
        self._describe_changes(new_locations)

        written = _paths_of(self._changes)
        results = {}
        for old_location, result in self._results.items():
            location = new_locations.get(old_location.path, old_location)
            # A rename can mend or break a link in any other file.
            if new_locations or location.path in written:
                result = self._checker.check(location)
            results[location] = result
        leaks = report_hard_links(self._repository, hard_links, self._changes, self._redacted_values)
        leaks += report_remaining_copies(self._repository, self._redacted_values)
        return results, self._report()._replace(findings=leaks)

    def _describe_changes(self, new_locations: dict[str, Location]) -> None:
        """Add a remark for each change that no finding announced, and for what the user must still do."""
        repaired = _paths_of(self._repair_changes)
        redacted = _paths_of(self._with_redactions) - repaired
        updated = _paths_of(self._changes) - redacted - repaired
        self._remarks += [f"Renamed {old} to {new.path}; `git add` it." for old, new in new_locations.items()]
        self._remarks += [f"Redacted a copy in {path}." for path in sorted(redacted)]
        self._remarks += [f"Updated the name in {path}." for path in sorted(updated)]
        self._remarks += advise_on_redacted(
            self._repository.git, self._with_redactions, self._redacted_values
        )

    def _report(self) -> CheckReport:
        warnings = [f"{warning}." for warning in self._repository.warnings]
        report = CheckReport([], 0, remarks=(*self._remarks, *warnings))
        count = sum(repair.fixes for repair in self._repairs)
        if self._options.add_ignores:
            return report._replace(suppressed=count)
        return report._replace(fixed=count)


def _paths_of(changes: list[Change]) -> set[str]:
    return {change.path for change in changes}
