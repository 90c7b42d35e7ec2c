"""What a range of commits does to the learnings. Everything is read from git's objects."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from learning_hooks.check.changes import guard_own_scan, unread_folders
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Finding, Gap
from learning_hooks.check.instruction_files import check_instructions
from learning_hooks.check.past_secrets import past_secrets
from learning_hooks.check.rules.rule import RULES
from learning_hooks.check.selection import near_misses
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.locations import Location
from learning_hooks.promote.choosing import Proposer
from learning_hooks.repo.git import FileChange, Git, changes_between, touched_paths
from learning_hooks.repo.git_tree import Blobs, GitTree
from learning_hooks.repo.repository import Repository, named_config
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.relevance import related
from learning_hooks.search.similarity import Gist, Neighbours
from learning_hooks.search.staleness import CodeHistory, made_stale
from learning_hooks.secrets.mask import Masker
from learning_hooks.summary.contents import Entry, Notice, Summary
from learning_hooks.summary.notices import notices

_MOST_RELATED = 3


class Comparison(NamedTuple):
    base: str  # a commit, or the empty tree
    head: str
    revisions: list[str]  # the commits to search for secrets, as `git log` takes them

    @property
    def own_tip(self) -> str:
        """The change's last commit. `head` may be a merge of it, whose parents a shallow clone hides."""
        return self.revisions[0] if self.revisions else self.head

    @property
    def base_tip(self) -> str:
        """The commit that the change would join. `base` may be where it branched off."""
        return self.revisions[1].lstrip("^") if self.revisions[1:] else self.base


def between(git: Git, base: str, head: str) -> Comparison:
    """What `head` adds to `base`, whatever happened on `base` meanwhile."""
    base, head = git.commit_id(base), git.commit_id(head)
    return Comparison(git.merge_base(base, head), head, [head, f"^{base}"])


class Summariser:
    def __init__(self, root: str, comparison: Comparison, config_path: str | None = None) -> None:
        """`config_path` names a file to use in place of the head's configuration."""
        git = Git(root)
        self.comparison = comparison
        self._config_path = config_path
        config = named_config(config_path, root) if config_path else None
        self.repository = Repository(root, config, GitTree(git, comparison.head))
        guard_own_scan(self.repository, comparison.base_tip, comparison.head, config_path)
        self._checker = Checker(self.repository)
        self._old_blobs = Blobs(git)
        self.collection = Collection(self.repository)
        self.history = CodeHistory(self.repository, comparison.own_tip)
        self.changes = true_moves(self.repository, changes_between(git, comparison.base, comparison.head))

    def summary(self) -> Summary:
        added, changed, removed = self._sorted_changes()
        touched = self.repository.config.locations([change.path for change in self.changes if change.blob])
        stale = self._stale({record.path for record in added})
        candidates = {record.path for record in added} | {entry.path for entry in changed}
        candidates -= {entry.path for entry in stale}
        results = self._checked(touched)
        summary = Summary(
            added=[self._entry(record, similar=self._similar(record)) for record in added],
            changed=changed,
            removed=removed,
            findings=[self._impersonal(finding) for finding in self._checker.merged_findings(results)],
            notices=[*notices(self.repository, self.changes), *self._not_covered(touched)],
            proposals=Proposer(self.collection, self.history)
            .shortlist(self.collection.records(candidates), just_written=True)
            .proposals,
            related=self._related({location.path for location in touched} | {entry.path for entry in stale}),
            stale=stale,
            checked=sum(location.is_learning for location in touched),
            touches_learnings=any(self.repository.config.locate(change.path) for change in self.changes)
            or bool(self._unread_folders),
        )
        # A value that one file or commit calls a secret may stand unlabelled in another.
        return summary.hidden_by(Masker(value for result in results for value in result.secrets).hide)

    @cached_property
    def _unread_folders(self) -> list[Gap]:
        return unread_folders(self.repository.config, self.repository.tree, self.changes)

    def _not_covered(self, touched: list[Location]) -> list[Notice]:
        repository = self.repository
        gaps = [*self._unread_folders, *near_misses(repository.config, touched)]
        is_uncommitted = repository.disk.exists(CONFIG_FILE) and not repository.tree.exists(CONFIG_FILE)
        if is_uncommitted and not self._config_path and CONFIG_FILE not in touched_paths(self.changes):
            reason = f"{CONFIG_FILE} is on disk but not in these commits, so its folders were not read;"
            reason += " commit that configuration, or pass --config"
            gaps.append(Gap(CONFIG_FILE, reason))
        return [Notice(gap.path, None, f"Not checked: {gap.reason}") for gap in gaps]

    def _similar(self, record: Record) -> list[Entry]:
        return [
            self._entry(other) for other, _ in self.collection.similar(record) if not other.location.personal
        ][:2]

    def _shared(self, path: str) -> Location | None:
        locations = self.repository.config.locations([path])
        return next(
            (location for location in locations if location.is_learning and not location.personal), None
        )

    def _sorted_changes(self) -> tuple[list[Record], list[Entry], list[Entry]]:
        added, changed, removed = [], [], []
        self._old_blobs.load(
            change.old_blobs[0]
            for change in self.changes
            if change.old_blobs and not change.blob and self._shared(change.path)
        )
        for change in self.changes:
            was = self._shared(change.old_path) if change.old_blobs else None
            now = self._shared(change.path) if change.blob else None
            if now is None:
                removed += (
                    [self._entry(record_of_blob(self._old_blobs, was, change.old_blobs[0]), "deleted")]
                    if was
                    else []
                )
            elif now.archived and not (was and was.archived):
                removed.append(self._entry(self.collection.record(now.path), note="archived"))
            elif was is None:
                added.append(self.collection.record(now.path))
            else:
                note = (
                    "restored"
                    if was.archived and not now.archived
                    else "renamed"
                    if was.path != now.path
                    else "changed"
                )
                changed.append(self._entry(self.collection.record(now.path), note=note))
        return added, changed, removed

    @staticmethod
    def _entry(record: Record, note: str = "", similar: list[Entry] | None = None) -> Entry:
        shown = record.shown
        return Entry(
            shown.path, record.topic, shown.author, record.category, record.lesson, note, tuple(similar or ())
        )

    def _checked(self, touched: list[Location]) -> list[Checked]:
        checker = self._checker
        results = checker.check_all(touched)
        if self.comparison.revisions:
            results += past_secrets(checker, self.comparison.revisions, results)
        paths = touched_paths(self.changes)
        results += (
            check_instructions(checker, paths, lambda: self.collection.superseded_by)
            if self.collection.locations or any(map(self._shared, paths))
            else []
        )
        return results

    def _impersonal(self, finding: Finding) -> Finding:
        """A message can quote the file, and a personal learning's text is never shown."""
        location = self.repository.config.locate(finding.path)
        if not location or not location.personal:
            return finding
        if finding.group == "secrets":
            return finding._replace(excerpt=None)
        return finding._replace(message=RULES[finding.rule].summary, help="", excerpt=None)

    def _is_shown(self, record: Record) -> bool:
        return not record.location.personal and self.collection.is_current(record.path)

    def _stale(self, added: set[str]) -> list[Entry]:
        records = (
            each for each in self.collection.records() if each.path not in added and self._is_shown(each)
        )
        return [
            self._entry(self.collection.record(path), note="; ".join(map(str, lost[:3])))
            for path, lost in made_stale(self.collection, self.changes, records).items()
        ]

    def _related(self, listed: set[str]) -> list[Entry]:
        files = [path for path in touched_paths(self.changes) if not self.repository.config.locate(path)]
        found = (
            each
            for each in related(self.collection, sorted(files))
            if each[0].path not in listed and self._is_shown(each[0])
        )
        return [self._entry(each.record, note=each.file) for each in islice(found, _MOST_RELATED)]


def true_moves(repository: Repository, changes: list[FileChange]) -> list[FileChange]:
    """`changes` with unlike learnings parted, and moves to or from the archive paired by name."""
    changes = list(_parted(repository, changes))
    deleted = {change.path: change for change in changes if change.status == "D"}
    paired = []
    for change in changes:
        location = repository.config.locate(change.path) if change.status == "A" else None
        origin = location and deleted.pop(
            location.active_path if location.archived else location.archived_path, None
        )
        paired.append(
            change._replace(status="R", old_path=origin.path, old_blobs=origin.old_blobs)
            if origin
            else change
        )
    return [change for change in paired if change.status != "D" or change.path in deleted]


def _parted(repository: Repository, changes: list[FileChange]) -> Iterator[FileChange]:
    edited_moves = (
        each
        for each in changes
        if each.status == "R" and each.blob and each.old_blobs not in ((), (each.blob,))
    )
    doubtful = {
        change: location for change in edited_moves if (location := repository.config.locate(change.path))
    }
    blobs = Blobs(repository.git)
    blobs.load(blob for change in doubtful for blob in (change.blob, *change.old_blobs))
    for change in changes:
        location = doubtful.get(change)
        if location is None or _are_alike(
            *(record_of_blob(blobs, location, blob) for blob in (*change.old_blobs, change.blob))
        ):
            yield change
        else:
            yield FileChange("D", change.old_path, change.old_path, "", change.old_blobs)
            yield FileChange("A", change.path, change.path, change.blob, ())


def _are_alike(*records: Record) -> bool:
    old, new = (Gist(*record.gist) for record in records)
    return bool(Neighbours({"old": old}).near(new))


def record_of_blob(blobs: Blobs, location: Location, blob: str) -> Record:
    return Record(location, lambda _: blobs.read(blob, LEARNING_BYTES))
