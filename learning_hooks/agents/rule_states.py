"""The states of a promotion. `check`, `review` and `promote` all take them from here.

A promotion is recorded twice: by a marker in an instruction file, and by `promoted_to` in the learning. Each
marker has a `RuleState`, and each entry of `promoted_to` a `TargetState`.
"""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from learning_hooks.agents.agent import list_imports, readable_instructions
from learning_hooks.agents.digests import FORMATS, digest_learning, digest_rule, join_statements
from learning_hooks.agents.instructions import scope_of
from learning_hooks.agents.markers import (
    Promoted,
    find_copies,
    find_mentions,
    find_promoted,
    is_as_written,
    is_quoted,
    is_unchanged,
    promoted_from,
)
from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.locations import Location, is_markdown
from learning_hooks.core.schema import RETIRED_STATUSES
from learning_hooks.core.tree import Tree
from learning_hooks.prose.terms import terms

_OPPOSITES = {"Always": "Never", "Never": "Always", "always": "never", "never": "always"}
_PASSAGE_BREAK = r"\n(?=[ \t]*+(?:\r?\n|[-*+#|]|\d+\. ))"


class RuleState(Enum):
    """How one marked rule or skill stands to its learning. The first that applies is its state."""

    UNKNOWN = auto()  # its learning is kept where this checkout cannot see it
    RENAMED = auto()  # its learning has a new path
    UNTRACED = auto()  # its path is gone, and a learning whose rule is missing may be the same one
    GONE = auto()
    UNREADABLE = auto()
    RETIRED = auto()  # its learning is archived, superseded, or has a status that says so
    OUTDATED = auto()  # its learning has changed
    EMPTY = auto()  # there is no text below the marker
    OVERWRITTEN = auto()  # the text is the opposite of the rule, or another rule
    DOUBLED = auto()  # an earlier marker in the file names the same learning
    UNRECORDED = auto()  # its learning has no `promoted_to`
    REWORDED = auto()  # by a person, which is no fault
    IN_STEP = auto()


class TargetState(Enum):
    """What became of the rule in a file that `promoted_to` names."""

    FOREIGN = auto()  # an address, a section, or a file of one user or checkout without the marker
    MARKED = auto()  # the file, or one that it imports, has the marker
    MISSING = auto()  # there is no such file
    UNMARKED = auto()  # a person wrote the rule there, or took it over
    LOST = auto()


class Verdict(NamedTuple):
    state: RuleState
    detail: str = ""  # why the learning is retired, or its likely new path


class Judge:
    """Decides the state of the marked rules in one tree."""

    def __init__(self, tree: Tree, config: Config, superseded_by: Callable[[], Mapping[str, str]]) -> None:
        self._tree = tree
        self._config = config
        self._superseded_by = superseded_by

    def judge_marker(self, document: Document, promoted: Promoted) -> Verdict:
        path = promoted.marker.path
        location = self._config.locate(path)
        if path.startswith(("/", "~")) or ".." in path.split("/") or not self._tree.exists(path):
            return self._judge_orphan(document, promoted, location)
        if location is None:
            return Verdict(RuleState.UNKNOWN)
        try:
            learning = self._read(location)
        except Unreadable:
            # Git holds only a pointer to a linked folder or a submodule.
            is_listed = self._tree.spellings(posixpath.dirname(path))
            return Verdict(RuleState.UNREADABLE if is_listed else RuleState.UNKNOWN)
        retirement = self.describe_retirement(learning)
        if retirement:
            return Verdict(RuleState.RETIRED, retirement)
        return Verdict(compare_with_learning(document, promoted, learning))

    def describe_retirement(self, learning: Learning) -> str:
        """Say why the learning no longer counts, as the end of a sentence. Empty if it does."""
        if learning.location.archived:
            return "was archived"
        newer = self._superseded_by().get(learning.path)
        if newer:
            return f"is superseded by {newer}"
        successors = learning.read("superseded_by")
        if successors:
            return f"is superseded by {successors[0]}"
        status = (learning.read("status") or "").lower()
        if status in RETIRED_STATUSES:
            return f"is marked {status}"
        return ""

    def _judge_orphan(self, document: Document, promoted: Promoted, location: Location | None) -> Verdict:
        if location and self._tree.exists(location.archived_path):
            return Verdict(RuleState.RETIRED, "was archived")
        for matches in self._match_ruleless(document, promoted):
            paths = [learning.path for learning in matches if not promoted_from(document, learning.path)]
            if len(paths) == 1:
                return Verdict(RuleState.RENAMED, paths[0])
        for learning in self._ruleless:
            files = filter(is_markdown, learning.promoted_to)
            lists_this_file = any(_has_marker(self._tree, file, promoted.marker.path) for file in files)
            if lists_this_file and not promoted_from(document, learning.path):
                return Verdict(RuleState.UNTRACED, learning.path)
        return Verdict(RuleState.GONE)

    def _match_ruleless(self, document: Document, promoted: Promoted) -> Iterator[list[Learning]]:
        """Yield those with the marker's digest, then its file name, then the very words of its rule."""
        marker = promoted.marker
        yield self._ruleless_by_key.get(marker.digest, [])
        yield self._ruleless_by_key.get(posixpath.basename(marker.path), [])
        item = document.text[promoted.item : promoted.end]
        if item:
            yield [learning for learning in self._ruleless if is_quoted(item, [join_statements(learning)])]

    @cached_property
    def _ruleless_by_key(self) -> dict[str, list[Learning]]:
        """The same learnings, by file name and by their digest in each format."""
        index: dict[str, list[Learning]] = {}
        for learning in self._ruleless:
            digests = {digest_learning(learning, marker_format) for marker_format in FORMATS}
            for key in (posixpath.basename(learning.path), *digests):
                index.setdefault(key, []).append(learning)
        return index

    @cached_property
    def _ruleless(self) -> list[Learning]:
        """The learnings that say they are promoted to a file in which no marker names them."""
        learnings = []
        for learning in find_promoted_learnings(self._tree, self._config):
            files = [target for target in learning.promoted_to if is_markdown(target)]
            if not all(_has_marker(self._tree, file, learning.path) for file in files):
                learnings.append(learning)
        return learnings

    def _read(self, location: Location) -> Learning:
        return Learning(location, Document.decode(self._tree.read(location.path, LEARNING_BYTES)))


def find_promoted_learnings(tree: Tree, config: Config) -> list[Learning]:
    """Return every readable learning whose `promoted_to` is not empty."""
    locations = [
        location for location in config.locations(tree.learning_files(config)) if location.is_learning
    ]
    tree.preload(location.path for location in locations)
    learnings = []
    for location in locations:
        try:
            content = tree.read(location.path, LEARNING_BYTES)
            # This test spares nearly all of them the parser.
            if not re.search(rb"(?i)promoted[-_ ]?to\W*?:(?![ \t]*null\b)", content):
                continue
            learning = Learning(location, Document.decode(content))
        except Unreadable:
            continue  # `check` reports it
        if learning.promoted_to:
            learnings.append(learning)
    return learnings


def compare_with_learning(document: Document, promoted: Promoted, learning: Learning) -> RuleState:
    """Decide the state of a rule whose learning is at hand and not retired."""
    marker = promoted.marker
    if not is_unchanged(marker, learning):
        return RuleState.OUTDATED
    if not promoted.has_text:
        return RuleState.EMPTY
    # Format 1 did not record a rule's text, so an edit to it goes unnoticed.
    is_edited = marker.format != 1 and not is_as_written(document, promoted)
    if is_edited and _is_overwritten(document, promoted, learning):
        return RuleState.OVERWRITTEN
    if find_copies(document, marker.path)[0] != promoted:
        return RuleState.DOUBLED
    if not learning.promoted_to:
        return RuleState.UNRECORDED
    if is_edited:
        return RuleState.REWORDED
    return RuleState.IN_STEP


def _is_overwritten(document: Document, promoted: Promoted, learning: Learning) -> bool:
    if promoted.is_skill:
        return False
    item = document.text[promoted.item : promoted.end]
    opposite = re.sub("|".join(_OPPOSITES), lambda word: _OPPOSITES[word[0]], item)
    if digest_rule(opposite, promoted.marker.format) == promoted.marker.wrote:
        return True
    return set(terms(item)).isdisjoint(terms(join_statements(learning)))


def judge_target(tree: Tree, learning: Learning, target: str) -> TargetState:
    """Decide the state of one entry of the learning's `promoted_to`."""
    if is_markdown(target) and _has_marker(tree, target, learning.path):
        return TargetState.MARKED
    path = target.partition("#")[0].strip()
    if ":" in path or scope_of(path) != "repository":
        return TargetState.FOREIGN
    if not tree.exists(path):
        return TargetState.MISSING
    document = readable_instructions(tree, target) if is_markdown(target) else None
    if document is None:
        return TargetState.FOREIGN
    imported_files, _ = list_imports(tree, target)
    if any(_has_marker(tree, file, learning.path) for file in imported_files):
        return TargetState.MARKED
    if _has_marker_of_an_old_name(tree, document, learning):
        return TargetState.MARKED
    # The rule of another learning on the same subject is not this one's.
    others = [promoted for promoted in find_promoted(document) if tree.exists(promoted.marker.path)]
    rest = document.apply_edits(Edit(promoted.start, promoted.end, "\n") for promoted in others)
    if _tells_of(rest.text, learning):
        return TargetState.UNMARKED
    return TargetState.LOST


def _has_marker(tree: Tree, file: str, path: str) -> bool:
    document = readable_instructions(tree, file)
    return document is not None and bool(find_mentions(document.text, path))


def _has_marker_of_an_old_name(tree: Tree, document: Document, learning: Learning) -> bool:
    digests = {digest_learning(learning, marker_format) for marker_format in FORMATS}
    markers = (promoted.marker for promoted in find_promoted(document))
    return any(marker.digest in digests and not tree.exists(marker.path) for marker in markers)


def _tells_of(text: str, learning: Learning) -> bool:
    """Tell whether a passage may be the rule as a person worded it, or links to the learning."""
    if posixpath.basename(learning.path).removesuffix(".md") in text:
        return True
    learning_words = _join_words(f"{learning.rule} {learning.document.body}")
    learning_terms = set(terms(learning.document.body))
    subjects = [set(terms(learning.topic)), set(terms(learning.rule))]
    for words, said in _read_passages(text):
        if words.count(" ") > 2 and words in learning_words:
            return True
        if any(len(said & subject) > len(subject) / 2 for subject in subjects):
            return True
        is_from_the_body = len(said) >= 3 and len(said & learning_terms) >= 0.8 * len(said)
        if is_from_the_body and any(said & subject for subject in subjects):
            return True
    return False


@lru_cache(maxsize=8)
def _read_passages(text: str) -> list[tuple[str, set[str]]]:
    """Return the words and the search terms of each paragraph or item."""
    passages = re.split(_PASSAGE_BREAK, text)
    return [(_join_words(passage), set(terms(passage))) for passage in passages]


def _join_words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
