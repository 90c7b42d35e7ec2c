"""Cited files and folders that were deleted or moved."""

from collections.abc import Iterator

from learning_hooks.core.locations import resolve_link
from learning_hooks.core.tree import Tree
from learning_hooks.repo.removals import Removal, Removals
from learning_hooks.staleness.citations import Citations
from learning_hooks.staleness.losses import LossKind, Suspicion


def find_lost_files(citations: Citations, removals: Removals, tree: Tree) -> Iterator[Suspicion]:
    """Yield the cited paths that are gone. Where each went is not looked up yet, since that is slow."""
    for cited in citations.paths:
        removal = _find_removal(citations.learning.path, cited, removals, tree)
        if removal is None or tree.exists(removal.path):
            continue
        if not citations.is_central(cited) and _is_ambiguous(cited, removal, removals):
            continue
        lines = citations.list_path_lines(cited)
        if lines:
            yield Suspicion(LossKind.FILE, removal.path, cited, lines, removal.age)


def _find_removal(citing_file: str, cited: str, removals: Removals, tree: Tree) -> Removal | None:
    """A path may start at the root or at the citing file, or leave out its leading folders."""
    imported = cited.removeprefix("@")  # as an instruction file names another
    removal = (
        removals.find_gone(cited)
        or removals.find_gone(resolve_link(citing_file, cited))
        or removals.find_gone(resolve_link(citing_file, imported))
        or removals.find_gone_ending(cited)
    )
    if removal is None or tree.exists(cited) or tree.exists(resolve_link(citing_file, cited)):
        return None
    is_a_plain_word = "/" not in cited and "." not in cited and cited.islower()  # as `build/` is
    if is_a_plain_word:
        return None
    return removal


def _is_ambiguous(cited: str, removal: Removal, removals: Removals) -> bool:
    """Tell whether the citation may mean another file than the one that is gone."""
    if "/" not in cited and "/" in removal.path:
        return True  # many files have borne a name such as `SKILL.md`
    # In a monorepo, `lib/db.ts` may as well be `apps/web/lib/db.ts`, unless that is where it went.
    namesakes = removals.list_present_ending(cited)
    return bool(namesakes) and removals.find_destination(removal.path) not in namesakes
