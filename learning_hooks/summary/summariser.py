"""What a range of commits does to the learnings. Everything is read from git's objects."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from learning_hooks.agents.instructions import FILE_NAMES, top_files
from learning_hooks.check.changes import guard_own_scan, unread_folders
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Finding, Gap
from learning_hooks.check.gaps import near_misses, unscanned_folders
from learning_hooks.check.instruction_files import check_instructions, holders_among, is_instructions
from learning_hooks.check.novelty import without_known
from learning_hooks.check.past_secrets import past_secrets
from learning_hooks.check.rules.rule import RULES
from learning_hooks.core.locations import Location, is_markdown
from learning_hooks.promote.proposal import Shortlist
from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import FileChange, changes_between, list_blobs, touched_paths
from learning_hooks.repo.git_tree import Blobs, GitTree
from learning_hooks.repo.repository import Repository, named_config
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.search.collection import Collection
from learning_hooks.staleness.history import ChangeLosses, CodeHistory
from learning_hooks.staleness.losses import Loss
from learning_hooks.summary.code_change import CodeChange
from learning_hooks.summary.comparison import Comparison, correct_moves
from learning_hooks.summary.contents import Entry, Notice, Summary
from learning_hooks.summary.learning_changes import LearningChanges
from learning_hooks.summary.notices import find_notices
from learning_hooks.summary.rule_changes import find_rule_changes
from learning_hooks.triggers.changed_anchors import ChangedAnchor
from learning_hooks.triggers.related_guess import Guess
from learning_hooks.triggers.reminders import Reminder

# Most changes write no learning, and are spared the twenty modules that propose a rule.
if TYPE_CHECKING:
    from learning_hooks.promote.choosing import Proposer

_MOST_GUESSES = 3


class Summariser:
    def __init__(self, root: str, comparison: Comparison, config_path: str | None = None) -> None:
        """`config_path` names a file to use in place of the head's configuration."""
        git = Git(root)
        self.comparison = comparison
        self._config_path = config_path
        config = named_config(config_path, root) if config_path else None
        self._tree = GitTree(git, comparison.head)
        self.repository = Repository(root, config, self._tree)
        self.repository.git = git
        changes = changes_between(git, comparison.base, comparison.head)
        if self._may_be_reconfigured(changes):
            guard_own_scan(self.repository, comparison.base_tip, comparison.head, config_path)
        self._checker = Checker(self.repository)
        self.collection = Collection(self.repository, everyone=True)
        self.history = CodeHistory(self.repository, comparison.own_tip)
        self.changes = correct_moves(self.repository, comparison.base, changes)
        self._losses = ChangeLosses(self.repository, comparison.head, self.changes)
        self._code = CodeChange(self.collection, comparison, self.changes, self._losses.list_dropped_scripts)

    def _may_be_reconfigured(self, changes: list[FileChange]) -> bool:
        """Tell whether the commit that the change would join can have another configuration than the head."""
        if self._config_path or self.comparison.base_tip != self.comparison.base:
            return True
        return CONFIG_FILE in touched_paths(changes) or self.repository.tree.is_link(CONFIG_FILE)

    def summary(self, with_shortlist: bool = True) -> Summary:
        """Work out the report. Its Markdown does not show the shortlist: `proposals` and `needs_rule`."""
        self._preload()
        # The check comes first, so that its scan for secrets serves all that follows.
        findings = self._checker.merged_findings(self._results)
        learnings = LearningChanges(self.collection, self.changes)
        guesses = self._code.guess_related()
        stale = self._list_stale({location.path for location in learnings.added})
        anchors = self._list_anchors(stale)
        reminders = [Reminder.of_watched_line(line) for line in self._code.find_watched_lines()]
        reminders += [Reminder.of_changed_anchor(change) for change in anchors]
        listed = {entry.path for entry in stale} | {reminder.path for reminder in reminders}
        added, changed, shortlist = self._describe_learnings(learnings, findings, stale, with_shortlist)
        is_in_a_folder = any(self.repository.config.locate(change.path) for change in self.changes)
        summary = Summary(
            added=added,
            changed=changed,
            removed=learnings.describe_removed(),
            rules=find_rule_changes(self.repository, self.changes),
            findings=list(map(self._hide_personal_text, self._drop_old_warnings(findings))),
            reminders=reminders,
            notices=[*find_notices(self.repository, self.changes), *self._list_gaps()],
            proposals=shortlist.proposals,
            needs_rule=shortlist.needs_rule,
            related=self._list_related(anchors, guesses, listed),
            stale=stale,
            personal=learnings.personal,
            checked=len([location for location in self._touched if location.is_learning]),
            touches_learnings=is_in_a_folder or bool(self._unread_folders),
            excluded=self._count_excluded(),
        )
        return summary.mask_secrets(self.repository.secrets)

    def _preload(self) -> None:
        """Read at once the files that the steps would each start git for."""
        pages = [change for change in self.changes if is_markdown(change.path)]
        if not pages or not self.collection.locations:
            return
        paths = [*FILE_NAMES, *self.collection.locations]
        if self._touched:  # A new learning is compared with every instruction file and attachment.
            paths += [location.path for location in self.repository.locations()]
            paths += [path for path in self._tree.files("") if path.endswith(FILE_NAMES)]
        Blobs(self.repository.git).load([*list_blobs(pages), *self._tree.list_ids(paths)])

    def _describe_learnings(
        self, learnings: LearningChanges, findings: list[Finding], stale: list[Entry], with_shortlist: bool
    ) -> tuple[list[Entry], list[Entry], Shortlist]:
        """Return the added learnings, the changed ones, and the shortlist that is made of both."""
        shortlist = Shortlist([], [], [], [])
        if not learnings.list_written():
            return [], [], shortlist
        proposer = self._make_proposer(learnings, findings)
        learnings.prepare(proposer)
        added = learnings.describe_added(proposer)
        changed = learnings.describe_changed(proposer)
        if with_shortlist:
            candidates = {entry.path for entry in [*added, *changed] if entry.is_newly_promotable}
            candidates -= {entry.path for entry in stale}
            shortlist = proposer.shortlist(self.collection.records(candidates), just_written=True)
        return added, changed, shortlist

    def _make_proposer(self, learnings: LearningChanges, findings: list[Finding]) -> "Proposer":
        """Hand on what is known already, so that no learning is checked twice."""
        from learning_hooks.promote.choosing import Proposer

        checked = {location.path for location in self._touched}
        with_errors = {finding.path for finding in findings if finding.severity == "error"}
        # A masked name is not among `checked`, and would pass for one without errors.
        error_free = checked - with_errors if with_errors <= checked else set()
        # Only a later commit of the same change can have made a new learning stale.
        fresh = set() if self._code.files else {location.path for location in learnings.added}
        return Proposer(self.collection, self.history, error_free, fresh)

    def every_finding(self) -> list[Finding]:
        """Check all learnings at the head, since a code-scanning upload closes each alert that it omits."""
        checker, locations = self._checker, self.repository.locations()
        results = checker.check_all(locations)
        results += check_instructions(checker)
        for result in self._results:
            in_earlier_commits = [finding for finding in result.findings if finding.commit]
            results.append(result._replace(findings=in_earlier_commits))
        return list(map(self._hide_personal_text, checker.merged_findings(results)))

    # Learnings that the change touches

    @cached_property
    def _touched(self) -> list[Location]:
        return self.repository.config.locations([change.path for change in self.changes if change.blob])

    @cached_property
    def _unread_folders(self) -> list[Gap]:
        return unread_folders(self.repository.config, self.changes)

    def _count_excluded(self) -> int:
        written = [change.path for change in self.changes if change.blob]
        return len(list(self.repository.config.locate_all(written))) - len(self._touched)

    def _list_gaps(self) -> list[Notice]:
        """Say what could not be checked."""
        repository, touched = self.repository, self._touched
        gaps = [*self._unread_folders, *near_misses(repository.config, touched)]
        gaps += unscanned_folders(self._checker.selection, touched)
        is_uncommitted = repository.disk.exists(CONFIG_FILE) and not repository.tree.exists(CONFIG_FILE)
        if is_uncommitted and not self._config_path and CONFIG_FILE not in touched_paths(self.changes):
            reason = f"{CONFIG_FILE} is on disk but not in these commits, so its folders were not read;"
            reason += " commit that configuration, or pass --config"
            gaps.append(Gap(CONFIG_FILE, reason))
        return [Notice(gap.path, None, f"Not checked: {gap.reason}") for gap in gaps]

    def _is_shared_learning(self, path: str) -> bool:
        locations = self.repository.config.locations([path])
        return any(location.is_learning and not location.personal for location in locations)

    def _describe(self, path: str, **more: Any) -> Entry:
        # The collection's own record would index every learning, and keep each parsed text in memory.
        record = self.collection.make_record(self.collection.locations[path], self.repository.read)
        return Entry.of(record, **more)

    # Findings

    @cached_property
    def _results(self) -> list[Checked]:
        checker = self._checker
        results = checker.check_all(self._touched)
        clean = self._list_clean_versions(results)
        self._spare_a_second_scan(results)
        paths = touched_paths(self.changes)
        has_learnings = self.collection.locations or any(map(self._is_shared_learning, paths))
        if (has_learnings and self._concerns_rules(paths)) or holders_among(self.repository, paths):
            results += check_instructions(checker, paths)
        if self.comparison.revisions:
            results += past_secrets(checker, self.comparison.revisions, results, clean=clean)
        return results

    def _spare_a_second_scan(self, results: list[Checked]) -> None:
        for location, result in zip(self._touched, results, strict=True):
            if location.is_learning and result.was_read() and not result.secrets and not result.promoted:
                self.repository.secrets.note_clean(location.path)

    def _list_clean_versions(self, results: list[Checked]) -> set[tuple[str, str]]:
        """Return the path and blob of each touched file that was scanned and has no secret."""
        blobs = {change.path: change.blob for change in self.changes}
        clean = set()
        for location, result in zip(self._touched, results, strict=True):
            has_leak = any(finding.group == "secrets" for finding in result.findings)
            if result.was_read() and not result.secrets and not has_leak:
                clean.add((location.path, blobs[location.path]))
        return clean

    def _concerns_rules(self, paths: set[str]) -> bool:
        """Say whether these paths can affect a promoted rule, since finding those searches the whole tree."""
        repository, pages = self.repository, list(filter(is_markdown, paths))
        if any(map(repository.config.locate, paths)):
            return True
        if not pages:
            return False
        own = top_files(repository.tree, repository.config)
        linked = set(map(repository.tree.resolve, own))
        return any(page in linked or is_instructions(repository, page) for page in pages)

    def _drop_old_warnings(self, findings: list[Finding]) -> list[Finding]:
        """Leave out the warnings that the base had already. Errors and secrets always stay."""
        added = {change.path for change in self.changes if not change.old_blobs}
        old_paths = {change.path: change.old_path for change in self.changes}
        warnings: dict[str, list[Finding]] = {}  # by the file's path in the base
        for finding in findings:
            if finding.severity != "error" and finding.group != "secrets" and finding.path not in added:
                warnings.setdefault(old_paths.get(finding.path, finding.path), []).append(finding)
        if not warnings:
            return findings
        old_findings = self._findings_in_base(sorted(warnings))
        inherited: set[Finding] = set()
        for path, present in warnings.items():
            inherited.update(set(present).difference(without_known(present, old_findings.get(path, []))))
        return [finding for finding in findings if finding not in inherited]

    def _findings_in_base(self, paths: list[str]) -> dict[str, list[Finding]]:
        base = Checker(self.repository.with_tree(GitTree(self.repository.git, self.comparison.base)))
        locations = self.repository.config.locations(paths)
        results = base.check_all(locations)
        if len(locations) < len(paths):
            results += check_instructions(base)
        by_path: dict[str, list[Finding]] = {}
        for result in results:
            for finding in result.findings:
                by_path.setdefault(finding.path, []).append(finding)
        return by_path

    def _hide_personal_text(self, finding: Finding) -> Finding:
        """A message can quote the file, and a personal learning's text is never shown."""
        location = self.repository.config.locate(finding.path)
        if not location or not location.personal:
            return finding
        if finding.group == "secrets":
            return finding._replace(excerpt=None)
        return finding._replace(message=RULES[finding.rule].summary, help="", excerpt=None)

    # Learnings that the change's code bears on

    def _list_stale(self, added: set[str]) -> list[Entry]:
        """List the instruction files, and then the learnings, that rely on what the change takes away."""
        if not self.comparison.has_base:
            return []
        entries = []
        for path, losses in self._losses.find_in_instructions().items():
            note = _describe_losses(losses)
            entries.append(Entry(path, path, note=note, losses=tuple(losses), is_instruction_file=True))
        records = [record for record in self._code.list_maybe_stale_records() if record.path not in added]
        for path, losses in self._losses.find_in_learnings(records).items():
            entries.append(self._describe(path, note=_describe_losses(losses), losses=tuple(losses)))
        return entries

    def _list_anchors(self, stale: list[Entry]) -> list[ChangedAnchor]:
        """A definition that is gone is reported once, as stale."""
        stale_paths = {entry.path for entry in stale}
        changes = self._code.find_changed_anchors()
        return [change for change in changes if not (change.is_removed and change.record.path in stale_paths)]

    def _list_related(
        self, anchors: list[ChangedAnchor], guesses: list[Guess], listed: set[str]
    ) -> list[Entry]:
        """Return every anchor, and then the best globs and guesses of the learnings that are not `listed`."""
        entries = []
        for change in anchors:
            note = f"applies to `{change.anchor}`"
            entry = self._describe(
                change.record.path, note=note, file=change.file, tie="anchor", line=change.line
            )
            entries.append(entry)
        unlisted = [guess for guess in guesses if guess.record.path not in listed]
        for guess in unlisted[:_MOST_GUESSES]:
            tie = "glob" if guess.is_by_glob else "guess"
            entries.append(self._describe(guess.record.path, note=guess.evidence, file=guess.file, tie=tie))
        return entries


def _describe_losses(losses: list[Loss]) -> str:
    return "; ".join(str(loss) for loss in losses[:3])
