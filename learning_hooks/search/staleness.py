"""Learnings that rely on a file or an identifier which git shows going away after they were written.

A missing path or an unknown name proves nothing: it may be an example, a library's, or made at run time.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain, islice
from typing import NamedTuple

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.markers import promoted_from, span_of
from learning_hooks.check.rules.suppressions import STALE, find_suppressions
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.references import cited_lines, is_identifier, quoted_identifiers
from learning_hooks.repo.git import Commit, FileChange, log
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.removals import Finder, Removal, Removals
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.revision import holder_of
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.reliance import Holder, Mentions
from learning_hooks.secrets.shown import Shown

_RECENT_COMMITS = 300
_FEW_NOTES = 20
_MOST_LOSSES = 50  # of one learning
_BATCH = 200  # learnings parsed at once
_NOTICE = r"(?im)^>.{0,300}?\b(?:superseded|retired|obsolete|removed)\b"
_NAME_BYTES = bytes(each if re.match(rb"[\w(]", bytes([each])) else ord(" ") for each in range(256))


class Loss(NamedTuple):
    name: str  # the identifier, or the path of the file or folder
    line: int  # the learning's first that cites it
    kind: str  # "file" or "identifier"
    moved_to: str | None = None
    held_by: str | None = None  # the source file that last had the identifier
    commit: str = ""
    date: str = ""
    rules: tuple[tuple[str, int], ...] = ()  # promoted rules that cite it too: file and line
    cited_as: tuple[str, ...] = ()  # a path may be written with or without its leading folders

    def __str__(self) -> str:
        if self.kind == "identifier":
            return f"`{self.name}` was removed from {self.held_by}"
        return f"{self.name} moved to {self.moved_to}" if self.moved_to else f"{self.name} was deleted"


def made_stale(
    collection: Collection, changes: list[FileChange], records: Iterable[Record]
) -> dict[str, list[Loss]]:
    """What one change takes from `records`. `collection` reads the commit that the change ends in."""
    repository = collection.repository
    assert isinstance(repository.tree, GitTree) and repository.tree.commit, "a change is between commits"
    change = Commit("", "", "", "", changes)
    removals = Removals(repository.git, repository.tree.commit, [change], repository.config.locate)
    return _Judge(repository, removals).stale(list(records))


class CodeHistory:
    """What git knows of the code that learnings cite. Without git or commits it knows nothing."""

    def __init__(self, repository: Repository, head: str = "HEAD", deadline: float = math.inf) -> None:
        self._repository, self._head, self._deadline = repository, head, deadline
        self.is_late = False  # whether the deadline kept it from looking for identifiers
        self._lacks_blobs = False
        self._known: dict[str, list[Loss]] = {}

    @cached_property
    def available(self) -> bool:
        return self._head != "HEAD" or self._repository.git.has_commits()

    @cached_property
    def _is_shallow(self) -> bool:
        return self.available and bool(self._repository.git.shallow_boundary())

    @property
    def gap(self) -> str | None:
        """Why a stale learning could have gone unnoticed so far, and the remedy."""
        lack = "clone has too little history to tell which learnings are stale"
        if self._is_shallow:
            return f"this shallow {lack}; run `git fetch --unshallow`"
        return f"this partial {lack}; run `git fetch --refetch --no-filter`" if self._lacks_blobs else None

    def stale(self, records: Iterable[Record]) -> dict[str, list[Loss]]:
        """By path, for those that are. Ask for many at once: each call reads the history."""
        records = list(records)
        unknown = [record for record in records if record.path not in self._known]
        if unknown and self.available:
            removals = self._removals(unknown)
            self._known |= {record.path: [] for record in unknown}
            self._known |= _Judge(self._repository, removals).stale(unknown)
            self._lacks_blobs |= removals.lacks_blobs
            self.is_late |= removals.is_late
        return {record.path: self._known[record.path] for record in records if self._known.get(record.path)}

    def losses(self, record: Record) -> list[Loss]:
        return self.stale([record]).get(record.path, [])

    def _removals(self, records: Sequence[Record]) -> Removals:
        """Since the oldest of `records` was written, by its date or by its first commit."""
        git, head = self._repository.git, self._head
        places = {
            each.path if len(records) <= _FEW_NOTES else each.location.folder or "." for each in records
        }
        added = git.ask("log", "--format=%cs", "--diff-filter=A", "--no-renames", head, "--", *places) or ""
        since = min(filter(None, [*added.split(), *(record.date for record in records)]), default=None)
        # A day starts first in the time zone furthest east.
        window = f"--since={max(since, '1971')[:10]}T00:00:00+1400" if since else "-0"
        commits = log(git, "--no-renames", "--date-order", window, head, "--")
        return Removals(git, head, commits, self._repository.config.locate, self._deadline)

    @cached_property
    def changes_by_file(self) -> Counter[str]:
        git = self._repository.git
        recent = log(git, "--no-renames", f"-{_RECENT_COMMITS}", self._head, "--") if self.available else []
        return Counter(change.path for commit in recent for change in commit.changes if change.status == "M")


class _Reliance(NamedTuple):
    kind: str
    cited: str
    lines: list[int]
    removal: Removal


class _Judge:
    def __init__(self, repository: Repository, removals: Removals) -> None:
        self._repository, self._removals = repository, removals

    def stale(self, records: Sequence[Record]) -> dict[str, list[Loss]]:
        if not any(change.old_blobs for commit in self._removals.commits for change in commit.changes):
            return {}
        self._repository.tree.preload(record.path for record in records)
        spelt: set[bytes] = set()
        for record in records:
            spelt.update(self._content(record).replace(b"(", b"( ").translate(_NAME_BYTES).split())
        words = self._removals.of_words(set(_names(spelt)))
        # Only those few are parsed whose text holds the name of something that is gone.
        finder = Finder({*words, *self._removals.gone_by_name})
        suspects = [record for record in records if finder.words and finder.count(self._content(record))]
        stale: dict[str, list[Loss]] = {}
        for at in range(0, len(suspects), _BATCH):
            stale |= self._judged([record.afresh() for record in suspects[at : at + _BATCH]], words)
        runtime = self._made_at_run_time([loss for losses in stale.values() for loss in losses])
        stale = {
            path: [loss for loss in losses if loss.name not in runtime] for path, losses in stale.items()
        }
        return {path: losses for path, losses in stale.items() if losses}

    def _content(self, record: Record) -> bytes:
        with suppress(Unreadable):
            return self._repository.read(record.path)
        return b""

    def _judged(self, records: list[Record], words: dict[str, Removal]) -> dict[str, list[Loss]]:
        suspects = {}
        for record in records:
            if found := self._reliances(record.unmasked, words):  # before masking, which is slow
                if record.shown.document is not record.unmasked.document:
                    found = self._reliances(record.shown, words)
                suspects[record] = self._without_suppressed(record.shown, found)
        earlier = self._earlier_versions(suspects)
        stale: dict[str, dict[str, Loss]] = {}
        for record, found in suspects.items():
            for each in sorted(found, key=lambda each: (each.lines[0], each.cited)):
                if self._predates(record, each, earlier):
                    loss, losses = self._loss(record, each), stale.setdefault(record.path, {})
                    first = losses.get(loss.name, loss._replace(cited_as=(), rules=()))
                    rules = tuple(dict.fromkeys(first.rules + loss.rules))
                    losses[loss.name] = first._replace(cited_as=first.cited_as + loss.cited_as, rules=rules)
        return {path: list(losses.values()) for path, losses in stale.items()}

    def _made_at_run_time(self, losses: list[Loss]) -> set[str]:
        """Deleted files that git now ignores, or whose path the code still uses."""
        deleted = {loss.name for loss in losses if loss.kind == "file" and not loss.moved_to}
        ignored = (
            self._repository.git.ignored([*deleted, *(f"{each}/" for each in deleted)]) if deleted else ()
        )
        return {path.rstrip("/") for path in ignored} | self._removals.still_named(deleted)

    def _reliances(self, learning: Learning, words: dict[str, Removal]) -> list[_Reliance]:
        citations, mentions = cited_lines(learning), Mentions(learning)
        names = self._identifiers(learning, mentions, words, citations) if words else ()
        return list(islice(chain(self._files(mentions, citations), names), _MOST_LOSSES))

    def _files(self, mentions: Mentions, citations: dict[str, list[int]]) -> Iterator[_Reliance]:
        for cited, lines in citations.items():
            removal = self._removals.of_path(cited)
            if not removal or any(map(self._repository.tree.exists, (cited, removal.path))):
                continue
            is_vague = "/" not in cited and "." not in cited and cited.islower()  # as `docs/` is
            destination = self._removals.destination(removal.path)
            tells_of_the_move = not set(lines).isdisjoint(citations.get(destination or "", ()))
            if (
                not is_vague
                and not tells_of_the_move
                and mentions.rely_on_file(cited, lines, removal.path, bool(destination))
            ):
                yield _Reliance("file", cited, lines, removal)

    def _identifiers(
        self, learning: Learning, mentions: Mentions, words: dict[str, Removal], citations: Iterable[str]
    ) -> Iterator[_Reliance]:
        text = learning.document.text
        quoted, in_blocks = mentions.quoted, quoted_identifiers(learning, blocks=True)
        # A code block is full of local names and libraries' methods, so there only functions count.
        called = set(filter(is_identifier, re.findall(r"(?<![\w.])(\w++)\(", text)))
        cites_files = any(cited in self._removals.files for cited in citations)
        for name in sorted((quoted.keys() | (in_blocks.keys() & called)) & words.keys()):
            holder = Holder(words[name].path, partial(self._removals.names_beside, words[name]))
            if mentions.rely_on_name(name, holder, cites_files):
                lines = quoted.get(name, []) + in_blocks.get(name, [])
                yield _Reliance("identifier", name, lines, words[name])

    @staticmethod
    def _without_suppressed(learning: Shown, found: list[_Reliance]) -> list[_Reliance]:
        """A comment covers what its passage cites; one that stands anywhere else, the whole learning."""
        document, kept = learning.document, found
        for suppression in find_suppressions(document):
            if STALE in suppression.names:
                lines = document.lines_of(*suppression.covers)
                covered = [each for each in found if any(line in lines for line in each.lines)] or found
                kept = [each for each in kept if each not in covered]
        return kept

    def _earlier_versions(self, suspects: dict[Record, list[_Reliance]]) -> dict[str, bytes]:
        removals = self._removals
        blobs = (
            removals.blob_before(record.path, each.removal.age)
            for record, found in suspects.items()
            if record.path in removals.files
            for each in found
        )
        return dict(self._repository.git.blobs_at_hand(filter(None, blobs), LEARNING_BYTES))

    def _predates(self, record: Record, reliance: _Reliance, earlier: dict[str, bytes]) -> bool:
        """Whether every passage that cites it, and every confirmation, is older than the removal."""
        now, age = record.unmasked, reliance.removal.age
        if record.path in self._removals.files:
            content = earlier.get(self._removals.blob_before(record.path, age) or "")
        elif (content := self._version_elsewhere(record.path, self._removals.commits[age])) is None:
            known = max([record.date, *(each.date for each in now.confirmed)])  # git has never seen it
            return "" < known < self._removals.commits[age].date
        if not content or content == now.document.encode():
            return bool(content)
        then = Learning(record.location, Document.of_any_bytes(content))
        if Counter(now.confirmed) - Counter(then.confirmed):
            return False
        if len(re.findall(_NOTICE, now.document.body)) > len(re.findall(_NOTICE, then.document.body)):
            return False  # it has since been given a notice that covers the whole of it
        said = _wording(then.document.text)
        return reliance.cited.rpartition("/")[2] in then.document.text and all(
            _wording(passage) in said for passage in _passages(now.document, reliance.lines)
        )

    def _version_elsewhere(self, path: str, commit: Commit) -> bytes | None:
        """As another repository had it at the time: empty if not yet, and None if it never did."""
        git, inner = holder_of(self._repository.root, path)
        if not git.ask("rev-parse", "--verify", "--quiet", f"HEAD:{inner}"):
            return None
        moment = self._repository.git.run("show", "--no-patch", "--format=%cI", commit.id)
        versions = log(git, "--follow", f"--until={moment.strip()}", "HEAD", "--", inner)
        blobs = [change.blob for version in versions[:1] for change in version.changes if change.blob]
        return b"".join(content for _, content in git.blobs_at_hand(blobs, LEARNING_BYTES))

    def _loss(self, record: Record, reliance: _Reliance) -> Loss:
        kind, cited, lines, (age, path, _) = reliance
        commit, is_file = self._removals.commits[age], kind == "file"
        return Loss(
            name=path if is_file else cited,
            line=lines[0],
            kind=kind,
            moved_to=self._removals.destination(path) if is_file else None,
            held_by=None if is_file else path,
            commit=commit.id,
            date=commit.date,
            rules=tuple(self._rules_citing(record, cited)),
            cited_as=(cited,),
        )

    def _rules_citing(self, record: Record, cited: str) -> Iterator[tuple[str, int]]:
        tree = self._repository.tree
        for target in filter(None, map(tree.resolve, record.promoted_to)):
            document = readable_instructions(tree, target)
            if document and (rule := promoted_from(document, record.path)):
                mention = re.compile(rf"(?<!\w){re.escape(cited)}(?!\w)")
                if found := mention.search(document.text, *span_of(document, rule)):
                    yield target, document.position(found.start())[0]


def _names(words: set[bytes]) -> Iterator[str]:
    """Those that `quoted_identifiers` could give. A word that is called ends in its bracket."""
    for word in map(bytes.decode, words):
        name = word.rstrip("(")
        if len(name) >= 4 and not name[0].isdigit() and (name != word or is_identifier(name)):
            yield name


def _passages(document: Document, lines: list[int]) -> Iterator[str]:
    """The paragraphs and list items that hold these lines; elsewhere, the lines themselves."""
    text, left = document.text.split("\n"), set(lines)
    for block in reversed(document.markdown.blocks):  # the inner one first
        held = document.lines_of(block.start, block.end)
        if block.kind in ("paragraph", "item") and not left.isdisjoint(held):
            left.difference_update(held)
            yield document.text[block.start : block.end]
    yield from (text[line - 1] for line in left)


def _wording(text: str) -> str:
    """Its words without layout or paths: a formatter, or a fix of another path, edits no passage."""
    pieces = re.findall(r"[!-~]+|[^\s!-~]+", text)
    prose = (piece for piece in pieces if "/" not in piece and not re.search(r"\w\.[a-z]", piece))
    return " ".join(re.findall(r"[^\W\d_]+", " ".join(prose)))
