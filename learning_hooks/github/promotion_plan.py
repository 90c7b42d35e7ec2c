"""What goes into the promotion pull request: first the ticked rules, then those that nobody asked for."""

import posixpath

from learning_hooks.agents.instructions import scope_of
from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.github.promotion_branch import commit_changes
from learning_hooks.github.promotion_pull import PlannedPromotion, Tick
from learning_hooks.github.ticks import TickedBox
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import PromoteOptions, Promotion, PromotionState, Proposal
from learning_hooks.repo.git import Git
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.staleness.history import CodeHistory
from learning_hooks.summary.boxes import Box, identify_box

_TEXT_CHANGED = "its rule is no longer the text that was ticked"


class PromotionPlan:
    """One commit for each promotion, planned on top of the one before, so that the budget counts them all."""

    def __init__(self, git: Git, start: str) -> None:
        """`start` is the last commit of the default branch, from which every rule is worked out."""
        self.head = start
        self.promotions: list[PlannedPromotion] = []
        self.warnings: list[str] = []
        self._git = git
        self._start = start
        self._repository = Repository(git.root, tree=GitTree(git, start))
        self._collection = Collection(self._repository)
        self._proposer = Proposer(self._collection, CodeHistory(self._repository, start))
        self._locations = {
            path: location for path, location in self._collection.locations.items() if not location.personal
        }
        self._decisions: dict[str, Promotion] = {}

    def list_folders(self) -> set[str]:
        return {location.folder or "." for location in self._locations.values()}

    def add_ticked(self, ticked_boxes: list[TickedBox]) -> None:
        """A text that was ticked in several places is promoted once."""
        ticks_by_digest: dict[str, list[Tick]] = {}
        for ticked in ticked_boxes:
            digest = ticked.box.digest
            if digest in ticks_by_digest:
                if ticked.tick not in ticks_by_digest[digest]:
                    ticks_by_digest[digest].append(ticked.tick)
                continue
            path = self._find_learning(ticked.box)
            if path is None or self._was_promoted_since(path, ticked.pull.merge_commit):
                continue
            proposal = self._plan_ticked(path, digest)
            if isinstance(proposal, Proposal):
                ticks_by_digest[digest] = [ticked.tick]
                self._commit(proposal, ticks_by_digest[digest])
            else:
                warning = f"{path} was ticked in {ticked.pull.url}, but is not promoted: {proposal}."
                self.warnings.append(self._repository.secrets.hide(warning))

    def add_unasked(self, most: int, offered_before: list[str]) -> None:
        """Add the best other proposals, apart from the learnings that earlier pull requests offered."""
        # They are known by file name, which a move between folders keeps.
        old_names = {posixpath.basename(path) for path in offered_before}
        excluded = {path for path in self._locations if posixpath.basename(path) in old_names}
        excluded |= {promotion.proposal.path for promotion in self.promotions}
        wanted_count = len(self.promotions) + most
        # A shortlist holds only a few, so a large number takes several.
        while len(self.promotions) < wanted_count:
            candidates = self._locations.keys() - excluded - self._find_twins(excluded)
            shortlist = self._proposer.shortlist(self._collection.records(candidates))
            self.warnings += [obstacle for obstacle in shortlist.obstacles if obstacle not in self.warnings]
            new_proposals = [proposal for proposal in shortlist.proposals if proposal.path not in excluded]
            if not new_proposals:
                return
            for offered in new_proposals[: wanted_count - len(self.promotions)]:
                excluded.add(offered.path)
                proposal = self._proposer.replan(offered, GitTree(self._git, self.head))
                if isinstance(proposal, Proposal):
                    self._commit(proposal, [])

    def _find_twins(self, paths: set[str]) -> set[str]:
        """The same lesson from another learning would be the same offer."""
        twins = set()
        for record in self._collection.records(paths):
            twins |= {twin.path for twin, _ in self._collection.find_similar(record)}
        return twins

    def _find_learning(self, box: Box) -> str | None:
        """Find the box's learning, which may have been renamed. Return None if it is gone."""
        if box.path in self._locations:
            return box.path
        for path in self._locations:
            promotion = self._decide(path)
            if promotion.is_on_offer and identify_box(path, promotion).digest == box.digest:
                return path
        return None

    def _decide(self, path: str) -> Promotion:
        if path not in self._decisions:
            record = self._collection.record(path).copy()
            self._decisions[path] = self._proposer.decide_promotion(record)
        return self._decisions[path]

    def _was_promoted_since(self, path: str, merge_commit: str) -> bool:
        """A rule that got there by hand has used its tick too, and must stay out if it was undone."""
        if self._decide(path).state is PromotionState.PROMOTED:
            return True
        if not merge_commit or not self._git.object_id(f"{merge_commit}^{{commit}}"):
            return False
        later_commits = self._git.run("rev-list", self._start, f"^{merge_commit}", "--", path).split()
        for commit in [merge_commit, *later_commits]:
            blob = self._git.object_id(f"{commit}:{path}")
            if blob:
                document = Document.of_any_bytes(self._git.blobs([blob])[blob])
                targets = Learning(self._locations[path], document).promoted_to
                if any(scope_of(target) == "repository" for target in targets):
                    return True
        return False

    def _plan_ticked(self, path: str, digest: str) -> Proposal | str:
        """Return the promotion as it would be committed now, or the reason why there is none."""
        promotion = self._decide(path)
        if not promotion.is_on_offer:
            return promotion.detail
        if identify_box(path, promotion).digest != digest:
            return _TEXT_CHANGED
        verdict = self._proposer.plan_on_request(self._collection.record(path), PromoteOptions())
        if isinstance(verdict, Proposal):
            verdict = self._proposer.replan(verdict, GitTree(self._git, self.head))
        if not isinstance(verdict, Proposal):
            return verdict.reason
        if verdict.text != promotion.text:
            return _TEXT_CHANGED
        return verdict

    def _commit(self, proposal: Proposal, ticks: list[Tick]) -> None:
        message = f"Promote a learning to a {proposal.kind}"
        self.head = commit_changes(self._git, self.head, proposal.changes, message)
        self.promotions.append(PlannedPromotion(proposal, ticks))
