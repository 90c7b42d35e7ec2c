"""The public calls. Each returns the fields of its command's JSON, with secrets masked.

They print nothing, never fork, exit or change the working directory, and may be called from any thread.
`root` is any folder of the repository, and relative paths start there. Where the command would exit 2,
the call raises `CannotRun`.
"""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from learning_hooks.check.options import CheckOptions
from learning_hooks.check.report import CheckReport
from learning_hooks.check.run import check_files
from learning_hooks.core.errors import CannotRun, Refused, UserError
from learning_hooks.lifecycle.capture import Capturer, CaptureResult
from learning_hooks.lifecycle.drafts import Draft
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import Proposal, Shortlist
from learning_hooks.recall.recaller import Question, Recaller, Result
from learning_hooks.repo.git import Git
from learning_hooks.repo.repository import Repository, working_root
from learning_hooks.search.collection import Collection
from learning_hooks.summary.comparison import between
from learning_hooks.summary.contents import Summary
from learning_hooks.summary.summariser import Summariser

__all__ = ["CannotRun", "Refused", "UserError", "capture", "check", "propose", "recall", "summary"]

Path = str | os.PathLike[str]


class Recalled(NamedTuple):
    results: list[Result]
    left_out: int  # other people's personal learnings
    warnings: list[str]  # such as a back end that failed


def check(root: Path, paths: Iterable[Path] = ()) -> CheckReport:
    """Check the files and folders in `paths`, or every learning."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    return check_files(CheckOptions([os.fspath(path) for path in paths]), _resolve_folder(root))


def recall(
    root: Path, query: str = "", *, about: str | None = None, limit: int = 5, everyone: bool = False
) -> Recalled:
    """Search the learnings for `query`, among those `about` a file or tag if one is given."""
    repository = Repository.find(cwd=_resolve_folder(root))
    collection = Collection(repository, everyone=everyone)
    results = Recaller(collection, Question(query, about, limit=limit)).results()
    warnings = [repository.secrets.mask(warning) for warning in repository.warnings]
    return Recalled(results, len(collection.left_out), warnings)


def summary(root: Path, base: str, head: str = "HEAD") -> Summary:
    """Return the pull request report for what `head` adds to `base`."""
    top = working_root(cwd=_resolve_folder(root))
    report = Summariser(top, between(Git(top), base, head)).summary()
    return report._replace(proposals=_drop_changes(report.proposals))


def propose(root: Path) -> Shortlist:
    """List the learnings most worth promoting, and why each other one is not. Nothing is written."""
    collection = Collection(Repository.find(cwd=_resolve_folder(root)))
    shortlist = Proposer(collection).shortlist()
    return shortlist._replace(proposals=_drop_changes(shortlist.proposals))


def capture(
    root: Path,
    text: str,
    *,
    author: str | None = None,
    shared: bool = False,
    force: bool = False,
    everyone: bool = False,
    **keys: Any,
) -> CaptureResult:
    """Write a learning. `keys` are the command's flags, such as `category`, `topic` and `tags`.

    It is not `written` if its `findings` hold an error or, without `force`, if `similar` is not empty.
    """
    if not text.strip():
        raise CannotRun("the learning has no text")
    repository = Repository.find(cwd=_resolve_folder(root))
    repository.author = author
    capturer = Capturer(repository, shared, everyone=everyone)
    draft = Draft(text, **keys)
    prepared = capturer.prepare(draft)
    similar = capturer.find_similar(prepared)
    if similar and not force:
        return capturer.make_result(prepared, similar)
    return capturer.make_result(capturer.write_new(draft, prepared), similar)


def _resolve_folder(root: Path) -> str:
    if not os.path.isdir(root):
        raise CannotRun(f"{os.fspath(root)} is not a folder")
    return os.path.abspath(root)


def _drop_changes(proposals: list[Proposal]) -> list[Proposal]:
    """Take out each proposal's changes, since those hold whole files that are not masked."""
    return [proposal._replace(changes=[]) for proposal in proposals]
