"""Whether a learning is about a file: by `applies_to`, or by citing the file or its folder."""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from math import log
from typing import NamedTuple, Protocol

from learning_hooks.core.globs import matches
from learning_hooks.repo.git import FileDiff
from learning_hooks.repo.repository import Repository
from learning_hooks.search.record import Record

_DECLARED, _EXACT, _TAIL, _BARE_NAME, _FOLDER = 5.0, 4.0, 3.0, 1.5, 1.0
# Every repository has several of these, so the name alone points nowhere.
_COMMON_STEMS = {"index", "main", "mod", "lib", "__init__", "readme", "utils", "types", "config", "package"}
_COMMON_STEMS |= {"skill", "app", "page", "route", "test", "tests", "node", "next", "claude", "agents"}


class Files:
    """Some paths, indexed by every way in which a learning might cite one of them."""

    def __init__(self, paths: Iterable[str], folders_up: int = 1) -> None:
        self.paths = list(paths)
        self.spellings: dict[str, list[tuple[str, float]]] = {}
        for path in self.paths:
            for spelling, strength in _spellings(path, folders_up):
                self.spellings.setdefault(spelling, []).append((path, strength))

    def named_by(self, citation: str, exists: Callable[[str], bool]) -> list[tuple[str, float]]:
        """A citation that is itself a path of the repository does not also mean a longer one."""
        found = self.spellings.get(citation, [])
        if any(strength in (_TAIL, _BARE_NAME) for _, strength in found) and exists(citation):
            return [(path, strength) for path, strength in found if strength in (_EXACT, _FOLDER)]
        return found

    def could_be_cited_in(self, text: str) -> bool:
        """A cheap test, for a few paths."""
        return len(self.spellings) > 200 or any(spelling in text for spelling in self.spellings)

    def relevance(
        self, cited: Sequence[str], applies_to: Sequence[str], exists: Callable[[str], bool]
    ) -> tuple[float, str]:
        """How much a learning is about these files (0 for not at all), and the one it is most about."""
        best = {
            path: _DECLARED for pattern in applies_to[:50] for path in self.paths if matches(pattern, path)
        }
        for citation in cited:
            for path, strength in self.named_by(citation, exists):
                best[path] = max(best.get(path, 0), strength)
        if not best:
            return 0, ""
        path = max(best, key=best.__getitem__)
        direct = sum(strength > _FOLDER for strength in best.values())
        # A learning that lists fifty files is less about each than one that names two.
        return best[path] + 0.3 * min(direct, 3) + 1 / (1 + log(1 + len(cited))), path


class Learnings(Protocol):
    repository: Repository

    def citing(self, files: Files) -> list[Record]: ...

    def having(self, fact: str) -> list[Record]: ...


class Related(NamedTuple):
    record: Record
    score: float
    file: str
    evidence: str  # what ties it to the file, in words
    strong: bool  # enough to speak up unasked


def related(
    learnings: Learnings, paths: Iterable[str], diffs: Sequence[FileDiff] = (), weak_too: bool = False
) -> list[Related]:
    """The learnings about these files, or about their changed lines, best first."""
    files, exists = Files(paths), learnings.repository.tree.exists
    found = []
    for record in {
        each.path: each for each in (*learnings.citing(files), *learnings.having("applies_to"))
    }.values():
        score, file = files.relevance(record.cited, record.applies_to, exists)
        if score and file != record.path:
            found.append(Related(record, score, file, f"about `{file}`", True))
    return sorted(
        (each for each in found if each.strong or weak_too),
        key=lambda each: (
            each.record.priority,
            each.score,
            each.record.tie_breakers,
            each.record.date,
            each.record.path,
        ),
        reverse=True,
    )


def is_folder_match(strength: float) -> bool:
    return strength == _FOLDER


def _spellings(path: str, folders_up: int) -> Iterable[tuple[str, float]]:
    parts = path.split("/")
    yield path, _EXACT
    for at in range(1, len(parts) - 1):
        yield "/".join(parts[at:]), _TAIL
    if len(parts) > 1 and posixpath.splitext(parts[-1])[0].lower() not in _COMMON_STEMS:
        yield parts[-1], _BARE_NAME
    # A top-level folder such as `src` says too little.
    for at in range(max(2, len(parts) - folders_up), len(parts)):
        yield "/".join(parts[:at]), _FOLDER
