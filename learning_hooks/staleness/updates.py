"""Whether a text has been updated since something that it cites went away. That closes the item."""

import re
from collections import Counter
from collections.abc import Iterator

from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.repo.git_changes import Commit, log
from learning_hooks.repo.removals import Removals
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.revision import holder_of
from learning_hooks.staleness.losses import Suspicion


class EarlierVersions:
    """Learnings as they were just before the commits that removed what they cite."""

    def __init__(
        self, repository: Repository, removals: Removals, suspicions: dict[str, list[Suspicion]]
    ) -> None:
        self._repository = repository
        self._removals = removals
        self._blobs: dict[tuple[str, int], str] = {}  # by path and age; empty if the file came later
        for path in suspicions.keys() & removals.files.keys():
            for age in {suspicion.age for suspicion in suspicions[path]}:
                self._blobs[path, age] = removals.find_blob_before(path, age)
        self._contents = dict(
            repository.git.blobs_at_hand(filter(None, self._blobs.values()), INSTRUCTION_BYTES)
        )

    def is_unchanged_since(self, learning: Learning, suspicion: Suspicion) -> bool:
        """Tell whether each passage that cites the thing, and each confirmation, predates its removal."""
        commit = self._removals.commits[suspicion.age]
        if learning.path in self._removals.files:
            content: bytes | None = self._contents.get(self._blobs[learning.path, suspicion.age], b"")
        else:
            content = self._read_from_other_repository(learning.path, commit)
        if content is None:  # git has never seen it, so its own dates decide
            days = [str(learning.date or ""), *(confirmation.date for confirmation in learning.confirmed)]
            return "" < max(days) < commit.date
        if not content:
            return False
        if content == learning.document.encode():
            return True
        earlier = Learning(learning.location, Document.of_any_bytes(content))
        return _says_the_same(earlier, learning, suspicion)

    def _read_from_other_repository(self, path: str, commit: Commit) -> bytes | None:
        """Return a linked learning as it was then: empty if it came later, and None if never tracked."""
        git, inner_path = holder_of(self._repository.root, path)
        if not git.object_id(f"HEAD:{inner_path}"):
            return None
        moment = self._repository.git.run("show", "--no-patch", "--format=%cI", commit.id).strip()
        versions = log(git, "--follow", f"--until={moment}", "HEAD", "--", inner_path)
        if not versions:
            return b""
        blobs = [change.blob for change in versions[0].changes if change.blob]
        return b"".join(content for _, content in git.blobs_at_hand(blobs, INSTRUCTION_BYTES))


def _says_the_same(earlier: Learning, learning: Learning, suspicion: Suspicion) -> bool:
    if Counter(learning.confirmed) - Counter(earlier.confirmed):
        return False
    last_name = re.split(r"[/#]", suspicion.cited)[-1]
    if last_name not in earlier.document.text:
        return False
    earlier_wording = _reduce_to_wording(earlier.document.text)
    passages = _list_passages(learning.document, suspicion.lines)
    return all(_reduce_to_wording(passage) in earlier_wording for passage in passages)


def _list_passages(document: Document, lines: list[int]) -> Iterator[str]:
    """Yield the paragraphs and list items that hold these lines, and any line that stands in neither."""
    lines_left = set(lines)
    for block in reversed(document.markdown.blocks):  # the inner one first
        block_lines = document.lines_of(block.start, block.end)
        if block.kind in ("paragraph", "item") and not lines_left.isdisjoint(block_lines):
            lines_left.difference_update(block_lines)
            yield document.text[block.start : block.end]
    for line in lines_left:
        start, end = document.span_of_line(line)
        yield document.text[start:end]


def _reduce_to_wording(text: str) -> str:
    """Keep the words but not layout or paths, so that a formatter or `review --fix` edits no passage."""
    pieces = re.findall(r"[!-~]+|[^\s!-~]+", text)
    prose = [piece for piece in pieces if "/" not in piece and not re.search(r"\w\.[a-z]", piece)]
    return " ".join(re.findall(r"[^\W\d_]+", " ".join(prose)))
