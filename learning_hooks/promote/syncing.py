"""Bringing every promoted rule back in line with its learning, after a merge, a rename or an edit.

Only text that we took from a learning is replaced or removed. Whatever is a person's is reported and left.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NamedTuple

from learning_hooks.agents import instructions
from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.digests import digest_frontmatter, digest_rule, digest_skill
from learning_hooks.agents.markers import Added, find_copies, find_damaged_markers, find_promoted
from learning_hooks.agents.rule_states import Judge, RuleState, TargetState, find_promoted_learnings
from learning_hooks.check.finding import Finding
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.tree import with_folders
from learning_hooks.core.unformatted import strip_formatting
from learning_hooks.promote import learning_edits
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.conflicts import has_conflict, resolve_conflicts
from learning_hooks.promote.copies import Copy, EditedByHand, show_lines
from learning_hooks.promote.drafting import HAS_A_REDACTED_VALUE, Drafter, choose_kind
from learning_hooks.promote.mending import Mender
from learning_hooks.promote.placing import Placer
from learning_hooks.promote.proposal import PromoteOptions, promote_command_for
from learning_hooks.promote.rule_edits import refuse_if_others_changed
from learning_hooks.promote.tracing import Trace, Tracer
from learning_hooks.promote.workspace import Obstacle, Originals, Workspace
from learning_hooks.repo.git import Listed
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.secrets.mask import REDACTED

_REFRESHED = "bring the rule up to date"


class Item(NamedTuple):
    path: str  # of the learning; empty if it is about a whole file
    file: str
    reason: str
    lines: str = ""  # the text that was left, numbered
    in_step: bool = True  # false if a person has to act

    def as_json(self) -> dict[str, Any]:
        return self._asdict()


class Sync(NamedTuple):
    changes: list[Change]
    mended: list[Item]
    left: list[Item]

    @property
    def is_complete(self) -> bool:
        """Whether every rule is in step once the changes are written."""
        return all(item.in_step for item in self.left)


def plan_sync(collection: Collection) -> Sync:
    """Plan to mend all that can be. `collection` should take in everyone's learnings."""
    syncer = _Syncer(collection, keep_texts=False)
    syncer.resolve_conflicts()
    syncer.sync_learnings()
    syncer.remove_orphans()
    syncer.report_damaged_markers()
    return syncer.finish()


def plan_fixes(collection: Collection, findings: Iterable[Finding]) -> Sync:
    """Plan the part of a sync that changes no rule's text, for the learnings that `findings` are about."""
    paths = set()
    for finding in findings:
        paths.add(finding.path)
        document = readable_instructions(collection.repository.tree, finding.path)
        if document and finding.rule == "drifted-rule":
            for promoted in find_promoted(document):
                if document.position(promoted.start)[0] == finding.line:
                    paths.add(promoted.marker.path)
    syncer = _Syncer(collection, keep_texts=True)
    syncer.sync_learnings(paths)
    return syncer.finish()


class _Syncer:
    def __init__(self, collection: Collection, keep_texts: bool) -> None:
        repository = collection.repository
        self._collection = collection
        self._repository = repository
        self._keep_texts = keep_texts
        self._originals = Originals(repository)
        self._workspace = Workspace(self._originals)
        self._tracer = Tracer(repository, self._originals)
        self._drafter = Drafter(repository, repository.secrets)
        self._placer = Placer(repository, self._drafter)
        self._proposer = Proposer(collection)
        self._judge = Judge(repository.tree, repository.config, collection.find_superseded)
        self._learning_changes: list[Change] = []
        self._mended: list[Item] = []
        self._left: list[Item] = []
        self._conflicted: set[str] = set()
        self._accounted_for: set[str] = set()  # old paths that a learning has, or may have, had

    def finish(self) -> Sync:
        changes = [*self._workspace.list_changes(), *self._learning_changes]
        return Sync(changes, list(dict.fromkeys(self._mended)), list(dict.fromkeys(self._left)))

    def _leave(self, path: str, file: str, reason: str, lines: str = "") -> None:
        self._left.append(Item(path, file, reason, lines, in_step=False))

    def _attempt(self, mender: Mender, file: str, step: Callable[[], object], action: str) -> bool:
        """Take one step in `file`, whole or not at all. Report it, and tell whether it was taken."""
        path = mender.record.path
        before = self._workspace.peek(file)
        try:
            step()
        except EditedByHand as refusal:
            self._workspace.write(file, before)
            self._leave(path, file, refusal.problem, refusal.lines)
            return False
        except Refused as refusal:
            self._workspace.write(file, before)
            self._leave(path, file, str(refusal))
            return False
        after = self._workspace.peek(file)
        if _encode(before) == _encode(after):
            return True
        if self._keep_texts and _list_texts(before, mender) != _list_texts(after, mender):
            self._workspace.write(file, before)
            return False
        self._mended.append(Item(path, file, action))
        return True

    # Files

    def resolve_conflicts(self) -> None:
        for file in self._tracer.instruction_files:
            try:
                document = self._workspace.peek(file)
            except Obstacle as obstacle:
                if self._tracer.may_hold_unread_rules(file):
                    self._leave("", file, f"its rules cannot be read, as {obstacle}")
                continue
            if document is None or not find_promoted(document) or not has_conflict(document):
                continue
            resolved = resolve_conflicts(document)
            if resolved:
                self._workspace.write(file, resolved)
                self._mended.append(Item("", file, "keep the rules of both sides of a merge conflict"))
            else:
                self._conflicted.add(file)
                self._leave(
                    "", file, "a merge conflict holds more than whole rules; resolve it, and sync again"
                )

    def report_damaged_markers(self) -> None:
        """Report those that no learning has led to, as when the learning is gone or the path is damaged."""
        reported = {(item.file, item.path) for item in self._left if not item.in_step}
        for file in self._tracer.instruction_files:
            document = readable_instructions(self._repository.tree, file)
            if document is None:
                continue
            for start, path in find_damaged_markers(document).items():
                if (file, path) not in reported:
                    lines = show_lines(document, *document.line_span(start))
                    self._leave("", file, "a marker cannot be read", lines)

    # Learnings

    def sync_learnings(self, only: set[str] | None = None) -> None:
        """Sync every learning that has a rule or says so. `only` may name them by an old path."""
        learnings = find_promoted_learnings(self._repository.tree, self._repository.config)
        paths = {learning.path for learning in learnings}.union(self._tracer.files_by_path)
        menders = []
        for record in self._collection.records(paths):
            trace = self._tracer.trace(record.unmasked)
            self._accounted_for.update(trace.old_paths, trace.suspects)
            if only is None or not only.isdisjoint([record.path, *trace.old_paths]):
                menders.append(Mender(self._drafter, self._workspace, record, trace))
        if not self._keep_texts:
            self._refresh_together(menders)
        for mender in menders:
            self._sync_learning(mender)

    def _refresh_together(self, menders: list[Mender]) -> None:
        """Rewrite each file's plainly outdated rules in one edit, since every edit has the file parsed anew.

        Whatever is refused here is tried again alone, and then reported.
        """
        edits_by_file: dict[str, dict[str, Edit]] = {}
        for mender in menders:
            for file in mender.trace.files:
                with suppress(Refused):
                    edit = self._plan_plain_refresh(mender, file)
                    if edit:
                        edits_by_file.setdefault(file, {})[mender.record.path] = edit
        for file, edits in edits_by_file.items():
            with suppress(Refused):
                self._apply_together(file, edits)

    def _plan_plain_refresh(self, mender: Mender, file: str) -> Edit | None:
        """Return an edit if the learning has one list item there, which is outdated and in our words."""
        record = mender.record
        copies = mender.find_copies(file)
        if len(copies) != 1 or mender.trace.old_paths or not record.unmasked.document.text:
            return None
        copy = copies[0]
        if copy.marker.added in (Added.WHOLE, Added.SKILL) or not copy.promoted.has_text:
            return None
        if copy.document.text[copy.promoted.end - 1] != "\n":
            return None
        if self._judge.describe_retirement(record.unmasked):
            return None
        if mender.judge(copy) is not RuleState.OUTDATED or not mender.is_drafted(copy):
            return None
        if self._proposer.describe_errors(record):
            return None
        mender.refuse_damaged_markers(file)
        _refuse_a_redacted_value(mender, copy)
        return mender.plan_rewrite(copy)

    def _apply_together(self, file: str, edits_by_path: dict[str, Edit]) -> None:
        before = self._workspace.read(file)
        if before is None:
            return
        after = before.apply_edits(edits_by_path.values())
        refuse_if_others_changed(before, after, *edits_by_path)
        if len(find_promoted(after)) == len(find_promoted(before)):
            self._workspace.write(file, after)
            self._mended += [Item(path, file, _REFRESHED) for path in edits_by_path]

    def _sync_learning(self, mender: Mender) -> None:
        record, trace = mender.record, mender.trace
        files = [file for file in trace.files if file not in self._conflicted]
        if self._keep_texts:
            files = [file for file in files if instructions.scope_of(file) != "user"]
        if not record.unmasked.document.text:
            for file in files:
                self._leave(record.path, file, "its learning cannot be read; run `learning-lint check` on it")
            return
        retirement = self._judge.describe_retirement(record.unmasked)
        if retirement and self._keep_texts:
            return
        for file in files:
            if not self._attempt(
                mender, file, partial(self._follow_rename, mender, file), "follow a renamed learning"
            ):
                continue
            if retirement:
                self._remove_copies(mender, file, f"its learning {retirement}")
            else:
                self._sync_file(mender, file)
        try:
            self._sync_entries(mender, is_retired=bool(retirement))
        except Refused as refusal:
            self._leave(record.path, record.path, str(refusal))
        before, after = record.unmasked.document.encode(), mender.learning.document.encode()
        if before != after and not self._repository.is_somebody_elses(record.location):
            self._learning_changes.append(Change(record.path, before, after))
            self._mended.append(Item(record.path, record.path, "update `promoted_to`"))

    def _follow_rename(self, mender: Mender, file: str) -> None:
        if mender.trace.old_paths:
            mender.follow_rename(file)
        mender.refuse_damaged_markers(file)

    def _sync_file(self, mender: Mender, file: str) -> None:
        drop_spare_copies = partial(mender.drop_spare_copies, file)
        self._attempt(mender, file, drop_spare_copies, "take out a second copy of a rule")
        for number in range(len(mender.find_copies(file))):
            copy = mender.find_copies(file)[number]
            if mender.judge(copy) in (RuleState.OUTDATED, RuleState.EMPTY):
                self._attempt(mender, file, partial(self._refresh, mender, copy), _REFRESHED)
        self._attempt(mender, file, drop_spare_copies, "take out a second copy of a rule")
        for copy in mender.find_copies(file):
            self._report_what_is_left(mender, copy)

    def _refresh(self, mender: Mender, copy: Copy) -> None:
        """Rewrite an outdated or empty copy, unless its words are a person's."""
        errors = self._proposer.describe_errors(mender.record)
        if errors:
            raise Refused(f"its learning {errors}")
        if not copy.promoted.has_text:
            mender.rewrite(copy, self._recall_wording(mender, copy.file))
        elif mender.is_drafted(copy) or copy.says(mender.render(copy)):
            _refuse_a_redacted_value(mender, copy)
            mender.rewrite(copy, PromoteOptions())
        else:
            mender.vouch_for(copy)

    def _report_what_is_left(self, mender: Mender, copy: Copy) -> None:
        path, state = mender.record.path, mender.judge(copy)
        if state is RuleState.REWORDED:
            self._left.append(Item(path, copy.file, "a person reworded it", copy.show_lines()))
        elif state is RuleState.DOUBLED:
            self._leave(
                path, copy.file, "it stands more than once, in people's words; delete one", copy.show_lines()
            )
        elif state is RuleState.OVERWRITTEN:
            reason = (
                f"it says something else now; `{promote_command_for(path, '--force')}` puts the rule back"
            )
            self._leave(path, copy.file, reason, copy.show_lines())
        elif state is RuleState.OUTDATED and not mender.is_drafted(copy):
            command = promote_command_for(path, '--text "..."')
            reason = (
                f"its learning has changed, and these words may be a person's; confirm them with `{command}`"
            )
            self._leave(path, copy.file, reason, copy.show_lines())

    def _remove_copies(self, mender: Mender, file: str, why: str) -> None:
        for number in reversed(range(len(mender.find_copies(file)))):
            copy = mender.find_copies(file)[number]
            if copy.promoted.has_text and not mender.is_drafted(copy):
                command = promote_command_for(copy.marker.path, "--undo")
                reason = f"{why}, and these words may be a person's; `{command}` takes them out"
                self._leave(mender.record.path, file, reason, copy.show_lines())
            else:
                self._attempt(mender, file, partial(self._remove_copy, copy), f"take it out, since {why}")

    def _remove_copy(self, copy: Copy) -> None:
        self._workspace.write(copy.file, copy.remove())

    # The entries of `promoted_to`

    def _sync_entries(self, mender: Mender, is_retired: bool) -> None:
        record, trace = mender.record, mender.trace
        if is_retired:
            self._forget_emptied_files(mender)
            return
        if record.unmasked.dismissed and not record.unmasked.promoted_to:
            command = promote_command_for(record.path, "--undo")
            for file in trace.files:
                self._leave(record.path, file, f"its learning is dismissed; `{command}` takes the rule out")
            return
        mender.record_files([])
        for entry, state in trace.absent.items():
            if entry not in trace.vacated and entry not in self._conflicted and not self._keep_texts:
                self._sync_absent_rule(mender, entry, state)

    def _forget_emptied_files(self, mender: Mender) -> None:
        for entry in reversed(mender.learning.promoted_to):
            file = self._repository.tree.resolve(entry)
            if file not in mender.trace.files or file in self._conflicted or mender.find_copies(file):
                continue
            original = self._originals.read(file)
            copies = find_copies(original, mender.record.path) if original else []
            was = copies[0].marker.was if copies else "null"
            mender.learning = learning_edits.remove_target(mender.learning, entry, was)

    def _sync_absent_rule(self, mender: Mender, entry: str, state: TargetState) -> None:
        path, trace = mender.record.path, mender.trace
        if state is TargetState.FOREIGN:
            return
        if state is TargetState.MARKED:  # by a file that it imports, unless the marker cannot be read
            self._attempt(mender, entry, partial(mender.refuse_damaged_markers, entry), "")
            return
        if trace.suspects:
            command = promote_command_for(trace.suspects[0], "--undo")
            reason = (
                f"it may be {trace.suspects[0]} renamed; `{command}` takes that rule out, then sync again"
            )
            self._leave(path, entry, reason)
            return
        earlier = self._find_earlier_copy(mender, entry)
        is_own_file = instructions.is_skill(entry) or bool(instructions.rule_format(entry))
        is_instructions = instructions.is_instruction_file(entry, self._repository.config)
        if state is TargetState.UNMARKED or (earlier and self._still_stands(earlier)):
            self._left.append(Item(path, entry, "it has no marker there, so its text is a person's"))
        elif state is TargetState.MISSING and trace.files and is_instructions and not is_own_file:
            mender.forget_target(entry)  # the file was given up, and the rule is in another
        elif (state is TargetState.LOST or is_own_file) and (earlier or is_instructions):
            self._attempt(
                mender, entry, partial(self._restore, mender, entry, earlier), "put the lost rule back"
            )
        else:
            command = promote_command_for(path, "--undo")
            self._leave(
                path, entry, f"the rule is not there; correct `promoted_to`, or clear it with `{command}`"
            )

    def _still_stands(self, earlier: Copy) -> bool:
        document = self._workspace.peek(earlier.file)
        if document is None:
            return False
        return earlier.promoted.is_skill or strip_formatting(earlier.wording) in strip_formatting(
            document.text
        )

    def _restore(self, mender: Mender, entry: str, earlier: Copy | None) -> None:
        record = mender.record
        errors = self._proposer.describe_errors(record)
        if errors:
            raise Refused(f"its learning {errors}")
        file = instructions.real_path(self._repository.tree, entry)
        asked = self._recall_wording(mender, entry)._replace(target=file)
        if earlier:
            draft, was = mender.draft(earlier, asked), earlier.marker.was
        else:
            draft, was = self._drafter.draft(record, asked, choose_kind(record, asked)), "null"
        if REDACTED in draft.text:
            raise Refused(HAS_A_REDACTED_VALUE)
        self._placer.add_copy(self._workspace, draft, file, was)

    def _recall_wording(self, mender: Mender, file: str) -> PromoteOptions:
        """Ask for the words that a lost rule last had in git, if those were a person's."""
        earlier = self._find_earlier_copy(mender, file)
        if earlier is None or earlier.promoted.is_skill or mender.is_drafted(earlier):
            return PromoteOptions()
        if mender.judge(earlier) in (RuleState.OUTDATED, RuleState.OVERWRITTEN):
            command = promote_command_for(mender.record.path, '--force --text "..."')
            raise Refused(
                f"the lost rule was in a person's words, which may be outdated; give them to `{command}`"
            )
        return PromoteOptions(text=earlier.wording)

    def _find_earlier_copy(self, mender: Mender, file: str) -> Copy | None:
        path = mender.record.path
        read_sources = partial(self._originals.list_versions, path)
        for text in self._originals.list_versions(file):
            document = Document(text)
            for promoted in find_copies(document, path):
                if promoted.has_text:
                    return Copy(file, document, promoted, read_sources, force=False)
        return None

    # Rules whose learning is gone

    def remove_orphans(self) -> None:
        paths = [path for path in self._tracer.orphans if path not in self._accounted_for]
        ignored = self._repository.git.list_ignored(paths)
        for path in paths:
            if path in ignored or self._is_out_of_sight(path):
                continue
            record = self._recall_learning(path)
            for file in self._tracer.files_by_path[path]:
                if file in self._conflicted:
                    continue
                if record is None:
                    command = promote_command_for(path, "--undo")
                    self._leave(path, file, f"git knows no such learning; `{command}` takes its rule out")
                else:
                    mender = Mender(self._drafter, self._workspace, record, Trace([file], [], {}, [], []))
                    self._remove_copies(mender, file, "its learning was deleted")

    def _is_out_of_sight(self, path: str) -> bool:
        """Tell whether the learning is outside a sparse checkout, or behind a link or in a submodule."""
        if self._listed_files.get(path) is Listed.SKIPPED:
            return True
        folders = with_folders([path]) - {path}
        tree = self._repository.tree
        is_behind_a_pointer = any(folder in self._listed_files or tree.is_link(folder) for folder in folders)
        return is_behind_a_pointer and not tree.spellings(path.rpartition("/")[0])

    @cached_property
    def _listed_files(self) -> dict[str, Listed]:
        return self._repository.git.listed_files()

    def _recall_learning(self, path: str) -> Record | None:
        """Return a deleted learning as git last had it."""
        location = self._repository.config.locate(path)
        if location is None or ".." in path.split("/"):
            return None
        versions = self._originals.list_versions(path)
        if not versions:
            return None
        return self._collection.make_record(location, lambda _: versions[0].encode())


def _refuse_a_redacted_value(mender: Mender, copy: Copy) -> None:
    if REDACTED in mender.render(copy).body and REDACTED not in copy.read_body():
        raise Refused(HAS_A_REDACTED_VALUE)


def _encode(document: Document | None) -> bytes | None:
    return document.encode() if document else None


def _list_texts(document: Document | None, mender: Mender) -> set[str]:
    """Digest what the file tells agents on behalf of one learning."""
    if document is None:
        return set()
    texts = set()
    for path in (mender.record.path, *mender.trace.old_paths):
        for promoted in find_copies(document, path):
            if promoted.is_skill:
                texts.add(digest_skill(document.text))
            elif promoted.has_text:
                texts.add(digest_rule(document.text[promoted.item : promoted.end]))
            if promoted.marker.added is Added.WHOLE:
                texts.add(digest_frontmatter(document))
    return texts
