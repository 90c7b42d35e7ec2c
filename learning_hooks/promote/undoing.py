"""Undoing a learning's promotion, as changes. Either every copy of its rule goes, or nothing changes."""

from learning_hooks.agents.instructions import is_instruction_file, scope_of
from learning_hooks.agents.markers import find_mentions
from learning_hooks.agents.rule_states import TargetState
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import is_markdown
from learning_hooks.promote import learning_edits
from learning_hooks.promote.copies import refuse_a_damaged_marker
from learning_hooks.promote.proposal import PromoteOptions, promote_command_for
from learning_hooks.promote.tracing import Trace, Tracer
from learning_hooks.promote.workspace import Obstacle, Originals, Workspace
from learning_hooks.repo.repository import Repository, read_learning


def undo(repository: Repository, path: str, learning: Learning | None, asked: PromoteOptions) -> list[Change]:
    """Return the changes that take a learning's rules out. If it has no rules, they lift its dismissal.

    `learning` is None if the file at `path` was deleted or renamed.
    """
    workspace = Workspace(Originals(repository), asked.force)
    tracer = Tracer(repository, workspace.originals)
    if learning is None and path in tracer.orphans:
        location = repository.config.locate(tracer.orphans[path].new_path)
        if location:
            learning = read_learning(repository, location)
    undoer = Undoer(repository, workspace, tracer, asked)
    if learning is None:
        undoer.remove_orphan(path)
        return workspace.list_changes()
    edited = undoer.remove_promotion(learning, tracer.trace(learning))
    if edited is learning and not workspace.list_changes() and learning.dismissed:
        edited = learning_edits.lift_dismissal(learning)
    return [
        Change(learning.path, learning.document.encode(), edited.document.encode()),
        *workspace.list_changes(),
    ]


def dismiss(learning: Learning) -> list[Change]:
    edited = learning_edits.dismiss(learning)
    return [Change(learning.path, learning.document.encode(), edited.document.encode())]


class Undoer:
    def __init__(
        self, repository: Repository, workspace: Workspace, tracer: Tracer, asked: PromoteOptions
    ) -> None:
        self._repository = repository
        self._workspace = workspace
        self._tracer = tracer
        self._asked = asked

    def remove_orphan(self, path: str) -> None:
        """Take out the rules of a learning that is gone."""
        files = list(self._tracer.instruction_files)
        if self._asked.target:
            files.append(self._asked.target)
        self._remove_copies([path], files)

    def remove_promotion(self, learning: Learning, trace: Trace) -> Learning:
        """Take out the learning's rules, and return it without the entries that recorded them."""
        self._refuse_to_leave_a_rule(trace)
        listed = [entry for entry in learning.promoted_to if is_markdown(entry)]
        files = [*trace.files, *self._tracer.instruction_files, *listed, *filter(None, [self._asked.target])]
        spellings = self._remove_copies([learning.path, *trace.old_paths], files)
        was = next((spelling for spelling in spellings if spelling != "null"), "null")
        for entry in reversed(learning.promoted_to):
            if self._is_wanted(entry) and self._is_ours(entry, trace, has_copies=bool(spellings)):
                learning = learning_edits.remove_target(learning, entry, was)
        return learning

    def _is_wanted(self, target: str) -> bool:
        return self._asked.target in (None, target) and self._asked.scope in (None, scope_of(target))

    def _is_ours(self, entry: str, trace: Trace, has_copies: bool) -> bool:
        """Tell an entry that a promotion made, or that `check` asks to clear, from a person's own."""
        state = trace.absent.get(entry)
        if (
            state is None
            or state is TargetState.MARKED
            or entry in trace.vacated
            or entry == self._asked.target
        ):
            return True
        if state is TargetState.FOREIGN:
            # A promotion into somebody else's home or checkout is theirs to undo.
            return self._asked.scope in ("user", "checkout")
        if self._is_read_by_agents(entry):
            return True
        return state is not TargetState.UNMARKED and not has_copies

    def _is_read_by_agents(self, entry: str) -> bool:
        return is_instruction_file(entry, self._repository.config)

    def _refuse_to_leave_a_rule(self, trace: Trace) -> None:
        """Refuse if agents would go on getting the rule, from text that we cannot tie to the learning."""
        if self._asked.force:
            return
        for entry, state in trace.absent.items():
            if not self._is_wanted(entry) or state not in (TargetState.UNMARKED, TargetState.LOST):
                continue
            if trace.suspects:
                command = promote_command_for(trace.suspects[0], "--undo")
                raise Refused(
                    f"{entry} has a rule of {trace.suspects[0]}, which may be this learning's old name;"
                    f" if so, run `{command}` first. --force only clears `promoted_to`"
                )
            if state is TargetState.UNMARKED and self._is_read_by_agents(entry):
                raise Refused(
                    f"{entry} seems to say the rule without a marker, so that text is a person's; delete"
                    " it by hand. --force leaves it there, and clears `promoted_to`"
                )

    def _remove_copies(self, paths: list[str], files: list[str]) -> list[str]:
        """Remove every rule whose marker names one of `paths`. Return the `was` of each marker."""
        spellings = []
        real_files = dict.fromkeys(filter(None, map(self._repository.tree.resolve, files)))
        for file in filter(self._is_wanted, real_files):
            for path in paths:
                if self._mentions(file, path):
                    spellings += self._remove_from(file, path)
        return spellings

    def _mentions(self, file: str, path: str) -> bool:
        try:
            document = self._workspace.peek(file)
        except Obstacle:
            if self._tracer.may_hold_unread_rules(file):
                raise Refused(
                    f"{file} cannot be read as UTF-8 text, so the rule cannot be taken out of it"
                ) from None
            return False
        return document is not None and bool(find_mentions(document.text, path))

    def _remove_from(self, file: str, path: str) -> list[str]:
        document = self._workspace.read(file)
        if document:
            refuse_a_damaged_marker(file, document, path)
        spellings: list[str] = []
        while True:
            copies = self._workspace.find_copies(file, path)
            if not copies:
                return spellings
            spellings.append(copies[-1].marker.was)
            self._workspace.write(file, copies[-1].remove())
