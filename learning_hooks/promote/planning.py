"""Working out the changes of a promotion: a first one, or one that is asked for again."""

from typing import NamedTuple

from learning_hooks.agents import instructions
from learning_hooks.agents.instructions import scope_of
from learning_hooks.agents.rule_states import TargetState
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.learning import Learning
from learning_hooks.promote import learning_edits
from learning_hooks.promote.copies import Copy, EditedByHand, refuse_a_damaged_marker
from learning_hooks.promote.drafting import Draft, Drafter, choose_kind
from learning_hooks.promote.mending import TO_REWRITE, Mender
from learning_hooks.promote.placing import Placer
from learning_hooks.promote.proposal import PromoteOptions, Proposal, Skipped
from learning_hooks.promote.scope import Scope
from learning_hooks.promote.tracing import Trace, Tracer
from learning_hooks.promote.workspace import Obstacle, Originals, Workspace
from learning_hooks.repo.known_secrets import KnownSecrets
from learning_hooks.repo.repository import Repository
from learning_hooks.search.record import Record


class Trial(NamedTuple):
    """What a promotion would say and where. Its edits are known to work, but are not kept."""

    kind: str
    text: str
    targets: list[str]
    reasons: list[str]


class Planner:
    """Plans against the files as they were when it first read them. Make a new one after a write."""

    def __init__(self, repository: Repository, secrets: KnownSecrets) -> None:
        self._tree = repository.tree
        self._config = repository.config
        self._secrets = secrets
        self._originals = Originals(repository)
        self._drafter = Drafter(repository, secrets)
        self._placer = Placer(repository, self._drafter)
        self._tracer = Tracer(repository, self._originals)

    # A first promotion

    def plan(self, record: Record, asked: PromoteOptions, reasons: list[str]) -> Proposal | Skipped:
        """Return the changes that would promote a learning, or the reason why it cannot be."""
        try:
            return self._plan(record, asked, reasons)
        except Refused as refusal:
            return _skip(record, refusal)

    def try_out(self, record: Record, reasons: list[str]) -> Trial | Skipped:
        """Decide as `plan` does when nothing is asked, without the digest, the cost and the changes."""
        asked = PromoteOptions()
        try:
            draft, reasons = self._draft(record, asked, reasons)
            files = self._placer.choose_files(draft, asked, self._placer.agents)
            targets, _ = self._add_copies(Workspace(self._originals), draft._replace(is_trial=True), files)
            learning_edits.add_targets(record.unmasked, targets)  # This too may refuse.
        except Refused as refusal:
            return _skip(record, refusal)
        return Trial(draft.kind, draft.text, targets, list(dict.fromkeys(reasons)))

    def _draft(self, record: Record, asked: PromoteOptions, reasons: list[str]) -> tuple[Draft, list[str]]:
        """Return the draft and the reasons for it. A rule that would overfill a file is scoped."""
        draft = self._drafter.draft(record, asked, asked.kind or choose_kind(record, asked))
        full_file = self._find_overfilled_file(draft, asked)
        if full_file and self.find_saving_scope(record):
            draft = self._drafter.draft(record, asked, "scoped-rule")
            reasons = [*reasons, f"{full_file} is full, so it is scoped to the folders it cites"]
        return draft, reasons

    def _plan(self, record: Record, asked: PromoteOptions, reasons: list[str]) -> Proposal:
        draft, reasons = self._draft(record, asked, reasons)
        workspace = Workspace(self._originals, asked.force)
        files = self._placer.choose_files(draft, asked, self._placer.agents)
        targets, notes = self._add_copies(workspace, draft, files)
        if asked.scope in ("user", "checkout") and not asked.target:
            for agent in self._placer.agents:
                if not self._placer.list_files_for(draft, asked, agent):
                    notes.append(f"{agent.title} has no file for that scope")
        learning = learning_edits.add_targets(record.unmasked, targets)
        return self._propose(workspace, draft, learning, targets, reasons, notes)

    def _find_overfilled_file(self, draft: Draft, asked: PromoteOptions) -> str | None:
        """Return a file that the rule would take over its budget, unless a person chose where it goes."""
        if draft.kind != "rule" or asked.kind or asked.target or asked.scope or self._config.promotion_target:
            return None
        if not self._drafter.find_scope(draft.record).globs:
            return None
        for file in instructions.always_files(self._tree, self._config):
            after = self._placer.render_file(Workspace(self._originals), draft._replace(is_trial=True), file)
            if any(usage.is_over for usage in self._placer.measure(file, after)):
                return file
        return None

    def find_saving_scope(self, record: Record) -> tuple[str, ...]:
        """Return its globs as a scoped rule, unless that would be in a file which is always loaded."""
        if self._config.promotion_target:
            return ()
        draft = Draft(record, "scoped-rule", self._drafter.find_scope(record), "")
        files = self._placer.choose_files(draft, PromoteOptions(), self._placer.agents)
        for agent in self._placer.agents:
            if not set(files).isdisjoint(agent.files(self._tree, "")):
                return ()
        return draft.scope.globs

    def _add_copies(
        self, workspace: Workspace, draft: Draft, files: list[str]
    ) -> tuple[list[str], list[str]]:
        """Add the draft to those of `files` that are not generated. Return them, and notes on the rest."""
        rebuilt = self._placer.find_rebuilt_files(files)
        targets = [file for file in files if file not in rebuilt]
        was = learning_edits.describe_spelling(draft.record.unmasked)
        for file in targets:
            copies = workspace.find_copies(file, draft.record.path)
            if copies:  # a merge kept the rule, and lost the learning's record of it
                rendering = self._drafter.render(draft, file, copies[0].marker.added)
                workspace.write(file, copies[0].rewrite(draft.make_marker(), rendering))
            else:
                self._placer.add_copy(workspace, draft, file, was)
        return targets, [f"{file} gets it when you generate that again" for file in rebuilt]

    # A promotion that is asked for again

    def plan_again(self, record: Record, asked: PromoteOptions) -> Proposal | Skipped | None:
        """Bring every copy of the rule up to date. Return None if it is not yet where it is wished."""
        trace = self._tracer.trace(record.unmasked)
        wished = [file for file in trace.files if _is_wished(file, asked)]
        try:
            for entry, state in trace.absent.items():
                document = self._originals.read(entry) if state is TargetState.MARKED else None
                if document:
                    refuse_a_damaged_marker(entry, document, record.path)
            if wished:
                return self._repeat(record, asked, trace, wished)
            return self._explain_absence(record, asked, trace)
        except Refused as refusal:
            return Skipped(record.shown.path, str(refusal))

    def _explain_absence(self, record: Record, asked: PromoteOptions, trace: Trace) -> Skipped | None:
        if asked.force:
            return None
        for entry, state in trace.absent.items():
            if _is_wished(entry, asked) and self._tree.exists(entry.partition("#")[0]):
                reason = (
                    f"already promoted to {entry}, though no marker there names it; --force adds the rule"
                )
                is_settled = state is not TargetState.LOST and not (asked.text or asked.rule)
                return Skipped(record.shown.path, reason, settled=is_settled)
        return None

    def _repeat(
        self, record: Record, asked: PromoteOptions, trace: Trace, wished: list[str]
    ) -> Proposal | Skipped:
        workspace = Workspace(self._originals, asked.force)
        mender = Mender(self._drafter, workspace, record, trace)
        reasons = []
        if trace.old_paths:
            reasons.append("the learning was renamed")
            for file in trace.files:
                mender.follow_rename(file)
        done = f"already promoted to {', '.join(wished)}"
        kind = _read_kind(mender, wished, asked)
        if asked.kind not in (None, kind):
            return Skipped(record.shown.path, f"{done} as a {kind}; --undo that first")
        # Unless the person names a place, a copy in their home or checkout is not left outdated either.
        for file in wished if asked.target or asked.scope else trace.files:
            is_reworded = file in wished and bool(asked.text or asked.rule)
            reasons += _update_file(workspace, mender, file, asked, is_reworded)
        first = mender.find_copies(wished[0])[0]
        added_files, notes = self._reach_missed_agents(workspace, mender, first, asked, reasons)
        notes += [f"{file} has no marker, so compare its text yourself" for file in trace.taken_over]
        mender.record_files(added_files)
        if trace.unlisted:
            reasons.append(f"its rule is in {', '.join(trace.unlisted)}")
        targets = [change.path for change in workspace.list_changes()]
        if not targets and mender.learning.document.source == record.unmasked.document.source:
            return Skipped(record.shown.path, done, settled=True)
        draft = Draft(record, kind, Scope(), self._secrets.mask(_read_text(first)))
        return self._propose(workspace, draft, mender.learning, targets or wished, reasons, notes)

    def _reach_missed_agents(
        self, workspace: Workspace, mender: Mender, first: Copy, asked: PromoteOptions, reasons: list[str]
    ) -> tuple[list[str], list[str]]:
        """Give the same words to agents that joined since. Return the files for that, and any notes."""
        if asked.target or self._config.promotion_target or asked.scope in ("user", "checkout"):
            return [], []
        files = [file for file in (*mender.trace.files, *mender.trace.taken_over) if _is_wished(file, asked)]
        missed = self._placer.find_missed_agents(files)
        if not missed:
            return [], []
        reasons += [f"it does not reach {agent.title} yet" for agent in missed]
        if first.kind == "skill":
            draft = mender.draft(first, asked)
        else:
            draft = mender.draft(first, asked._replace(text=first.wording))
        return self._add_copies(workspace, draft, self._placer.choose_files(draft, asked, missed))

    # Both

    def _propose(
        self,
        workspace: Workspace,
        draft: Draft,
        learning: Learning,
        targets: list[str],
        reasons: list[str],
        notes: list[str],
    ) -> Proposal:
        record = draft.record
        learning_change = Change(record.path, record.unmasked.document.encode(), learning.document.encode())
        return Proposal(
            path=record.path,
            topic=self._secrets.hide(record.topic),
            kind=draft.kind,
            target=targets[0],
            targets=targets,
            text=draft.text,
            reasons=list(dict.fromkeys(reasons)),
            budget="; ".join([self._describe_cost(workspace, draft, targets), *notes]),
            changes=[*workspace.list_changes(), learning_change],
        )

    def _describe_cost(self, workspace: Workspace, draft: Draft, targets: list[str]) -> str:
        if draft.kind == "skill":
            return "loaded only when used"
        shared = targets
        if draft.kind == "scoped-rule" and self._drafter.find_scope(draft.record).globs:
            shared = [file for file in targets if not instructions.rule_format(file)]
        if not shared:
            return "loaded only with matching files"
        sizes = []
        for file in shared:
            document = workspace.peek(file)
            usages = self._placer.measure(file, document) if document else []
            if usages:
                label = f"{file}: " if len(targets) > 1 else ""
                warning = ", over budget" if usages[0].is_over else ""
                sizes.append(f"{label}{usages[0]} afterwards{warning}")
        return "; ".join(sizes) or "no size limit is known"


def _update_file(
    workspace: Workspace, mender: Mender, file: str, asked: PromoteOptions, is_reworded: bool
) -> list[str]:
    """Leave one copy in `file`, and that in step. Return the reasons for what was done."""
    reasons = []
    mender.refuse_damaged_markers(file)
    if len(mender.find_copies(file)) > 1:
        reasons.append(f"it stands more than once in {file}")
        mender.drop_spare_copies(file)
    for number in range(len(mender.find_copies(file))):
        copy = mender.find_copies(file)[number]
        if is_reworded:
            reasons.append("you gave new wording")
            mender.rewrite(copy, asked)
        elif mender.judge(copy) in TO_REWRITE:
            reasons.append("the learning or its rule changed since it was promoted")
            if asked.force or not mender.vouch_for(copy):
                mender.rewrite(copy, asked)
    mender.drop_spare_copies(file)
    while len(mender.find_copies(file)) > 1:
        last = mender.find_copies(file)[-1]
        if not asked.force:
            problem = "the rule stands more than once, and in a person's words"
            raise EditedByHand(file, problem, last.show_lines(), "Delete one, or --force keeps the first")
        workspace.write(file, last.remove())
    return reasons


def _read_kind(mender: Mender, files: list[str], asked: PromoteOptions) -> str:
    """Return the kind of an earlier promotion, which `applies_to` can turn into a scoped one."""
    kinds = {mender.read_kind(mender.find_copies(file)[0], asked) for file in files}
    for kind in ("skill", "scoped-rule"):
        if kind in kinds:
            return kind
    return "rule"


def _read_text(copy: Copy) -> str:
    if copy.kind == "skill":
        steps = copy.document.text[copy.promoted.marker_end :].strip()
        return steps.partition("\n")[2].strip()  # without the title
    return copy.wording.strip()


def _skip(record: Record, refusal: Refused) -> Skipped:
    return Skipped(record.shown.path, str(refusal), obstacle=isinstance(refusal, Obstacle))


def _is_wished(target: str, asked: PromoteOptions) -> bool:
    if asked.target:
        return target == asked.target
    return scope_of(target) == (asked.scope or "repository")
