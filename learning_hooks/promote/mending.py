"""The steps that bring one learning's promotion back in step. Promoting again and `--sync` share them."""

import posixpath
from collections.abc import Iterator

from learning_hooks.agents import instructions
from learning_hooks.agents.digests import digest_learning, digest_skill
from learning_hooks.agents.markers import find_copies, is_unchanged, with_learning_moved, with_rules_edited
from learning_hooks.agents.rule_states import RuleState, compare_with_learning
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.unformatted import strip_formatting
from learning_hooks.promote import learning_edits
from learning_hooks.promote.copies import Copy, refuse_a_damaged_marker
from learning_hooks.promote.drafting import SOURCE_NOTE, Draft, Drafter, note_source
from learning_hooks.promote.proposal import PromoteOptions
from learning_hooks.promote.rule_edits import Rendering
from learning_hooks.promote.scope import Scope
from learning_hooks.promote.tracing import Trace
from learning_hooks.promote.workspace import Workspace
from learning_hooks.prose.sentences import plain
from learning_hooks.search.record import Record

TO_REWRITE = (RuleState.OUTDATED, RuleState.EMPTY, RuleState.OVERWRITTEN)


class Mender:
    """Edits the copies of one learning's rule in a workspace. `learning` gathers the edits to itself."""

    def __init__(self, drafter: Drafter, workspace: Workspace, record: Record, trace: Trace) -> None:
        self.record = record
        self.trace = trace
        self.learning = record.unmasked
        self._drafter = drafter
        self._workspace = workspace

    def find_copies(self, file: str) -> list[Copy]:
        return self._workspace.find_copies(file, self.record.path)

    def judge(self, copy: Copy) -> RuleState:
        """Decide a copy's state as `check` does, and also see what a digest of format 2 is blind to."""
        state = compare_with_learning(copy.document, copy.promoted, self.learning)
        if state is RuleState.IN_STEP and copy.marker.format == 2 and self._differs_in_punctuation(copy):
            # Either the learning was edited, or the rule. Only history tells which.
            if self._workspace.force or self.is_drafted(copy):
                return RuleState.OUTDATED
            return RuleState.REWORDED
        return state

    def _differs_in_punctuation(self, copy: Copy) -> bool:
        try:
            rendering = self.render(copy)
        except Refused:
            return False
        return copy.was_written_as(rendering) and not copy.says(rendering)

    def draft(self, copy: Copy, asked: PromoteOptions, record: Record | None = None) -> Draft:
        """Draft the rule again, of the kind and for the file that `copy` has."""
        record = record or self.record
        kind = self.read_kind(copy, asked)
        if kind == "rule":
            asked = asked._replace(kind=kind)
        elif copy.kind == "rule" and not record.applies_to:  # an earlier version, which had no scope yet
            kind = "rule"
        return self._drafter.draft(record, asked._replace(target=copy.file), kind)

    def read_kind(self, copy: Copy, asked: PromoteOptions) -> str:
        """Return the copy's kind. `applies_to` makes a rule a scoped one, unless a person chose otherwise."""
        if copy.kind != "rule" or not self.record.applies_to or asked.kind == "rule":
            return copy.kind
        if asked.kind is None and self._is_for_all_files(copy):
            return "rule"
        return "scoped-rule"

    def _is_for_all_files(self, copy: Copy) -> bool:
        if copy.marker.format == 3:
            return copy.marker.is_for_all_files
        # An older marker does not say, so ask whether the learning had `applies_to` then.
        for version in self._list_versions():
            if is_unchanged(copy.marker, version.unmasked):
                return bool(version.applies_to) and not _is_in_a_subfolder(copy.file)
        return False

    def render(self, copy: Copy, record: Record | None = None) -> Rendering:
        draft = self.draft(copy, PromoteOptions(), record)
        return self._drafter.render(draft, copy.file, copy.marker.added)

    def is_drafted(self, copy: Copy) -> bool:
        """Tell whether we took the copy's words from the learning, and nobody has changed them since."""
        if copy.marker.has_own_text or not copy.is_as_written():
            return False
        if copy.marker.format == 3:
            return True
        # An older marker does not say whether a person gave the words, so they are drafted again.
        return any(_says_the_same(copy, rendering) for rendering in self._render_versions(copy))

    def _render_versions(self, copy: Copy) -> Iterator[Rendering]:
        for version in self._list_versions():
            try:
                yield self.render(copy, version)
            except Refused:
                continue

    def _list_versions(self) -> Iterator[Record]:
        """Yield the learning as it is, and as git has had it."""
        yield self.record
        for path in (self.record.path, *self.trace.old_paths):
            for text in self._workspace.originals.list_versions(path):
                contents = {self.record.path: text.encode()}
                yield Record(self.record.location, contents.__getitem__)

    def refuse_damaged_markers(self, file: str) -> None:
        document = self._workspace.read(file)
        if document:
            refuse_a_damaged_marker(file, document, self.record.path)

    def follow_rename(self, file: str) -> None:
        """Change only the path, so that the file keeps its wording and a person's edits stay theirs."""
        self._drafter.refuse_a_secret_name(self.record)
        document = self._workspace.read(file)
        if document is None:
            return
        for old_path in self.trace.old_paths:
            document = with_learning_moved(document, old_path, self.record.path)
        self._workspace.write(file, with_rules_edited(document, self._rename_source))

    def _rename_source(self, text: str) -> str:
        for old_path in self.trace.old_paths:
            text = text.replace(SOURCE_NOTE.format(old_path), note_source(self.record.shown))
        return text

    def vouch_for(self, copy: Copy) -> bool:
        """Update only the marker of a reworded rule, if the learning still gives the rule that we wrote."""
        if copy.marker.has_own_text or not copy.promoted.has_text or copy.is_as_written():
            return False
        if not copy.was_written_as(self.render(copy)):
            return False
        marker = copy.marker._replace(digest=digest_learning(self.learning, copy.marker.format))
        document = copy.with_marker(marker)
        for promoted in find_copies(document, marker.path):
            if compare_with_learning(document, promoted, self.learning) is RuleState.OVERWRITTEN:
                return False
        self._workspace.write(copy.file, document)
        return True

    def rewrite(self, copy: Copy, asked: PromoteOptions) -> Draft:
        """Write the rule anew. Raises EditedByHand where that could take a person's text along."""
        draft, rendering = self._redraft(copy, asked)
        self._workspace.write(copy.file, copy.rewrite(draft.make_marker(), rendering))
        return draft

    def plan_rewrite(self, copy: Copy) -> Edit:
        draft, rendering = self._redraft(copy, PromoteOptions())
        return copy.plan_rewrite(draft.make_marker(), rendering)

    def _redraft(self, copy: Copy, asked: PromoteOptions) -> tuple[Draft, Rendering]:
        draft = self.draft(copy, asked)
        if self.record.applies_to and not asked.target and _is_beside(draft.scope, copy.file):
            raise Refused(
                f"already promoted to {copy.file}, which `applies_to` no longer fits; --undo that first"
            )
        return draft, self._drafter.render(draft, copy.file, copy.marker.added)

    def drop_spare_copies(self, file: str) -> None:
        """Keep one copy of a rule that a merge doubled, and any other that has words of a person's."""
        while True:
            spare = self._find_spare_copy(self.find_copies(file))
            if spare is None:
                return
            self._workspace.write(file, spare.remove())

    def _find_spare_copy(self, copies: list[Copy]) -> Copy | None:
        if len(copies) < 2:
            return None
        for copy in reversed(copies):
            if not copy.promoted.has_text:
                return copy
        for copy in reversed(copies):
            others = [other for other in copies if other is not copy and self.judge(other) not in TO_REWRITE]
            if not others or copy.has_added_lines():
                continue
            is_repeated = any(other.says(Rendering(copy.read_body())) for other in others)
            if self.is_drafted(copy) or (is_repeated and copy.is_as_written()):
                return copy
        return None

    def record_files(self, added_files: list[str]) -> None:
        """Make `promoted_to` name the files that hold the rule, in place of those that it has left."""
        self.learning = learning_edits.add_targets(self.learning, [*self.trace.unlisted, *added_files])
        for entry in self.trace.vacated:
            self.forget_target(entry)

    def forget_target(self, entry: str) -> None:
        self.learning = learning_edits.remove_target(self.learning, entry, "null")


def _says_the_same(copy: Copy, rendering: Rendering) -> bool:
    if copy.promoted.is_skill:
        return digest_skill(copy.read_body()) == digest_skill(rendering.frontmatter + rendering.body)
    # Earlier releases dropped the addresses of links.
    return strip_formatting(plain(copy.read_body())) == strip_formatting(plain(rendering.body))


def _is_in_a_subfolder(file: str) -> bool:
    """Tell whether agents load `file` only for work in its own folder."""
    folder, name = posixpath.split(file)
    return name in instructions.FILE_NAMES and folder[:1] not in ("", ".", "~", "/")


def _is_beside(scope: Scope, file: str) -> bool:
    """Tell whether `file` is a subfolder's instruction file, and the scope reaches out of that folder."""
    is_inside = f"{scope.folder}/".startswith(f"{posixpath.dirname(file)}/")
    return _is_in_a_subfolder(file) and bool(scope.globs) and not is_inside
