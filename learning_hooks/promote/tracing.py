"""Finding every copy of a learning's rule, also after the learning or an instruction file was renamed."""

from functools import cached_property
from typing import NamedTuple

from learning_hooks.agents import instructions
from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.markers import Promoted, find_promoted, holds_a_marker
from learning_hooks.agents.rule_states import Judge, RuleState, TargetState, judge_target
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.locations import is_markdown
from learning_hooks.promote.workspace import Originals
from learning_hooks.repo.git_changes import changes_between
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.renames import pair_by_title
from learning_hooks.repo.repository import Repository


class Orphan(NamedTuple):
    """A marker's path at which there is no learning."""

    path: str
    new_path: str  # of the learning, if it was renamed or archived


class Trace(NamedTuple):
    """Where one learning's rule is, and where it should be."""

    files: list[str]  # that hold a copy
    old_paths: list[str]  # by which some of their markers still name the learning
    absent: dict[str, TargetState]  # the entries of `promoted_to` that are none of those files
    unlisted: list[str]  # those files that `promoted_to` should name, and does not
    suspects: list[str]  # paths that are gone, and whose rule stands where this one is absent

    @property
    def taken_over(self) -> list[str]:
        """The entries whose file seems to say the rule, with no marker."""
        return [entry for entry, state in self.absent.items() if state is TargetState.UNMARKED]

    @property
    def vacated(self) -> list[str]:
        """The entries whose rule went to an unlisted file, as when CLAUDE.md was renamed."""
        entries = []
        for state in (TargetState.MARKED, TargetState.MISSING, TargetState.LOST):
            entries += [entry for entry, entry_state in self.absent.items() if entry_state is state]
        return entries[: len(self.unlisted)]


class Tracer:
    def __init__(self, repository: Repository, originals: Originals) -> None:
        self._repository = repository
        self._tree = repository.tree
        self._originals = originals
        self._judge = Judge(repository.tree, repository.config, dict)
        self._renames_by_revision: dict[str, dict[str, str]] = {}

    @cached_property
    def instruction_files(self) -> list[str]:
        return files_with_rules(self._repository)

    @cached_property
    def files_by_path(self) -> dict[str, list[str]]:
        """For each path that a marker names, the repository's files that have such a marker."""
        return self._index_markers(self.instruction_files)

    @cached_property
    def orphans(self) -> dict[str, Orphan]:
        return self._find_orphans(self.instruction_files)

    def trace(self, learning: Learning) -> Trace:
        listed = {entry: self._tree.resolve(entry) for entry in learning.promoted_to}
        # A file in the user's home, or one that git ignores, is only found through `promoted_to`.
        known_files = set(self.instruction_files)
        other_files = [
            file for file in listed.values() if file and is_markdown(file) and file not in known_files
        ]
        other_index = self._index_markers(other_files)
        absent = {}
        old_paths = []
        if not set(listed.values()).issubset(self.files_by_path.get(learning.path, [])):
            old_paths = self._find_old_paths(learning, other_files)
        files = []
        for path in (learning.path, *old_paths):
            files += [*self.files_by_path.get(path, []), *other_index.get(path, [])]
        for entry, file in listed.items():
            if file not in files:
                absent[entry] = judge_target(self._tree, learning, entry)
        unlisted = [
            file for file in dict.fromkeys(files) if file not in listed.values() and self._is_to_list(file)
        ]
        suspects = self._find_suspects(learning.path, absent, old_paths)
        in_listed_order = [file for file in listed.values() if file and file in files]
        return Trace(list(dict.fromkeys([*in_listed_order, *files])), old_paths, absent, unlisted, suspects)

    def _find_suspects(self, path: str, absent: dict[str, TargetState], old_paths: list[str]) -> list[str]:
        """Return the paths that the learning may have had, though neither its digest nor git shows it."""
        files = {
            self._tree.resolve(entry) for entry, state in absent.items() if state is not TargetState.MARKED
        }
        if not files:
            return []
        suspects = []
        for orphan in self.orphans.values():
            is_untraced = not orphan.new_path and orphan.path not in old_paths
            is_in_its_place = not files.isdisjoint(self.files_by_path[orphan.path])
            if is_untraced and is_in_its_place and not self._existed_together(orphan.path, path):
                suspects.append(orphan.path)
        return suspects

    def _existed_together(self, gone_path: str, path: str) -> bool:
        last_revision = self._find_last_revision(gone_path)
        if last_revision is None:
            return False
        return bool(self._repository.git.object_id(f"{last_revision}:{path}"))

    def _find_last_revision(self, gone_path: str) -> str | None:
        """Return the last commit that had a learning which is gone, if git knows one."""
        if not self._repository.config.locate(gone_path) or ".." in gone_path.split("/"):
            return None
        commits = self._originals.list_commits(gone_path)
        if not commits:
            return None
        is_deletion_committed = any(not change.blob for change in commits[0].changes)
        return f"{commits[0].id}^" if is_deletion_committed else "HEAD"

    def _find_by_title(self, gone_path: str) -> str | None:
        """Return the learning that has taken over the title of one that is gone."""
        revision = self._find_last_revision(gone_path)
        if revision is None:
            return None
        if revision not in self._renames_by_revision:
            git, config = self._repository.git, self._repository.config
            before = GitTree(git, git.commit_id(revision))
            old_paths = set(before.learning_files(config))
            paths = set(self._tree.learning_files(config))
            self._renames_by_revision[revision] = pair_by_title(
                config, before, self._tree, old_paths - paths, paths - old_paths
            )
        return self._renames_by_revision[revision].get(gone_path)

    def may_hold_unread_rules(self, file: str) -> bool:
        """Tell whether a file that cannot be read as text has a marker in it, or may have."""
        try:
            return holds_a_marker(self._tree.read(file, ATTACHMENT_BYTES))
        except Unreadable:
            return True

    def _is_to_list(self, file: str) -> bool:
        """A generated file has its copy from a source, and it is that which `promoted_to` names."""
        return not instructions.find_generator_notice(self._tree, file)

    def _index_markers(self, files: list[str]) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for file in files:
            document = readable_instructions(self._tree, file)
            rules = find_promoted(document) if document else []
            for path in dict.fromkeys(promoted.marker.path for promoted in rules):
                index.setdefault(path, []).append(file)
        return index

    def _find_orphans(self, files: list[str]) -> dict[str, Orphan]:
        orphans: dict[str, Orphan] = {}
        for file in files:
            document = readable_instructions(self._tree, file)
            if document is None:
                continue
            for promoted in find_promoted(document):
                path = promoted.marker.path
                is_traced = path in orphans and orphans[path].new_path
                if not is_traced and not self._tree.exists(path):
                    orphans[path] = Orphan(path, self._find_new_path(document, promoted))
        return orphans

    def _find_new_path(self, document: Document, promoted: Promoted) -> str:
        state, detail = self._judge.judge_marker(document, promoted)
        if state is RuleState.RENAMED:
            return detail
        location = self._repository.config.locate(promoted.marker.path)
        if state is RuleState.RETIRED and location:
            return location.archived_path
        return ""

    def _find_old_paths(self, learning: Learning, other_files: list[str]) -> list[str]:
        orphans = [*self.orphans.values(), *self._find_orphans(other_files).values()]
        old_paths = [orphan.path for orphan in orphans if orphan.new_path == learning.path]
        untraced = [orphan.path for orphan in orphans if not orphan.new_path]
        if untraced:
            former_names = self._ask_git_for_names(learning.path)
            for path in untraced:
                if path in former_names or self._find_by_title(path) == learning.path:
                    old_paths.append(path)
        return list(dict.fromkeys(old_paths))

    def _ask_git_for_names(self, path: str) -> set[str]:
        """Return the names from which git says that the file was renamed, in the index or in a commit."""
        committed_path = self._staged_renames.get(path, path)
        names = {committed_path}
        for commit in self._originals.list_commits(committed_path):
            for change in commit.changes:
                if change.status == "C":  # what comes before is the history of another learning
                    return names
                names.add(change.old_path)
        return names

    @cached_property
    def _staged_renames(self) -> dict[str, str]:
        git = self._repository.git
        if self._tree.commit or not git.has_commits():
            return {}
        return {change.path: change.old_path for change in changes_between(git, "--cached")}
