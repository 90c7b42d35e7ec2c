"""Renumbering a report's lines for the pull request's head.

The report is worked out on GitHub's trial merge, but links and annotations are shown on the head. Lines
that the base branch has gained or lost since the branch began would put them off.
"""

import re
from typing import NamedTuple

from learning_hooks.check.finding import Finding
from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import FileChange, changes_between
from learning_hooks.summary.comparison import Comparison
from learning_hooks.summary.contents import Entry, Notice, Summary

_HUNK_HEADER = re.compile(r"(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


class _Hunk(NamedTuple):
    """Lines that differ. An empty range stands just before the line at which it starts."""

    in_merge: range
    in_head: range


class HeadLines:
    def __init__(self, git: Git, comparison: Comparison, touched_paths: set[str]) -> None:
        """Only `touched_paths` are renumbered. Other files are linked on the base branch."""
        self._git = git
        self._comparison = comparison
        self._touched_paths = touched_paths
        self._differences: dict[str, FileChange] | None = None  # by the path in the merge
        self._hunks: dict[str, list[_Hunk]] = {}

    def path_at_head(self, path: str) -> str:
        """The base branch may have renamed a file that the pull request edits."""
        difference = self._find_difference(path)
        if difference is None:
            return path
        return difference.path

    def renumber(self, summary: Summary) -> Summary:
        return summary._replace(
            added=[self._renumber_entry(entry) for entry in summary.added],
            changed=[self._renumber_entry(entry) for entry in summary.changed],
            stale=[self._renumber_entry(entry) for entry in summary.stale],
            findings=[self._renumber_finding(finding) for finding in summary.findings],
            notices=[self._renumber_notice(notice) for notice in summary.notices],
            reminders=[
                reminder._replace(line=self._line_at_head(reminder.file, reminder.line))
                for reminder in summary.reminders
            ],
            related=[self._renumber_related(entry) for entry in summary.related],
        )

    def _renumber_related(self, entry: Entry) -> Entry:
        if entry.line is None:
            return entry
        return entry._replace(line=self._line_at_head(entry.file, entry.line))

    def _renumber_finding(self, finding: Finding) -> Finding:
        if finding.commit:  # its lines are those of that commit
            return finding
        line = self._line_at_head(finding.path, finding.line)
        return finding._replace(line=line, end_line=self._line_at_head(finding.path, finding.end_line))

    def _renumber_notice(self, notice: Notice) -> Notice:
        if notice.line is None:
            return notice
        return notice._replace(line=self._line_at_head(notice.path, notice.line))

    def _renumber_entry(self, entry: Entry) -> Entry:
        losses = []
        for loss in entry.losses:
            rules = tuple((file, self._line_at_head(file, line)) for file, line in loss.rules)
            losses.append(loss._replace(line=self._line_at_head(entry.path, loss.line), rules=rules))
        promotion = entry.promotion
        if promotion and promotion.line:
            promotion = promotion._replace(line=self._line_at_head(promotion.files[0], promotion.line))
        return entry._replace(losses=tuple(losses), promotion=promotion)

    def _line_at_head(self, path: str, line: int) -> int:
        """A line that only the base branch has becomes the one above the place where it would stand."""
        shift = 0
        for hunk in self._read_hunks(path):
            if line < hunk.in_merge.start:
                break
            if line in hunk.in_merge:
                return max(min(hunk.in_head.start, hunk.in_head.stop - 1), 1)
            shift = hunk.in_head.stop - hunk.in_merge.stop
        return line + shift

    def _read_hunks(self, path: str) -> list[_Hunk]:
        if path not in self._hunks:
            self._hunks[path] = []
            difference = self._find_difference(path)
            if difference:
                options = ("--unified=0", "--inter-hunk-context=0", "--no-ext-diff", "--no-textconv")
                diff = self._git.run("diff", *options, difference.old_blobs[0], difference.blob)
                for header in _HUNK_HEADER.finditer(diff):
                    in_merge = _read_range(header[1], header[2])
                    self._hunks[path].append(_Hunk(in_merge, _read_range(header[3], header[4])))
        return self._hunks[path]

    def _find_difference(self, path: str) -> FileChange | None:
        merge, head = self._comparison.head, self._comparison.own_tip
        if merge == head or path not in self._touched_paths:
            return None
        if self._differences is None:
            self._differences = {}
            for change in changes_between(self._git, merge, head):
                if change.old_blobs and change.blob and not change.is_pointer:
                    self._differences[change.old_path] = change
        return self._differences.get(path)


def _read_range(start: str, length: str | None) -> range:
    """Git leaves out a length of one, and for a length of zero it names the line before."""
    if length == "0":
        return range(int(start) + 1, int(start) + 1)
    return range(int(start), int(start) + int(length or 1))
