"""Whether the instruction files already say what a rule says, in any words, or say the opposite."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.instructions import FILE_NAMES, is_skill
from learning_hooks.agents.markers import find_promoted
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.core.document import Document
from learning_hooks.prose.sentences import split_sentences
from learning_hooks.prose.terms import terms
from learning_hooks.repo.repository import Repository
from learning_hooks.search.passages import passages_of
from learning_hooks.search.similarity import Neighbours, gist

_SAME_RULE = 0.5
_SAME_TOPIC = 0.55
_PERHAPS_SAME_RULE = 0.38  # from here on, most labelled proposals had been said
_BAN = r"(?i)(?:\b(?:never|not|avoid|instead of)|n['’]t) (?:us(?:e|ing) )?([^\s,;]+)[^,;.]*"
# With these, a ban and an order can mean the same: "never seed before migrating".
_QUALIFIED = r"(?i)\b(?:before|after|without|unless|until|only)\b"
# A link's address, and a linked name that opens an item: a list of projects gives no rule about them.
_LINKED_NAME = r"(?:^[-*+] \[[^\[\]\s]{1,300})?\]\([^()\s]{1,999}\)"


class Said(NamedTuple):
    where: str  # file and line
    opposite: bool


class AlreadySaid:
    def __init__(self, repository: Repository) -> None:
        self._passages: list[tuple[str, str]] = []
        self._marked: set[str] = set()
        for path in files_with_rules(repository, _nested_files(repository)):
            document = None if is_skill(path) else readable_instructions(repository.tree, path)
            if document:
                self._marked.update(each.marker.path for each in find_promoted(document))
                self._passages += [(f"{path}:{line}", text) for line, text in _statements(document)]
        self._neighbours = Neighbours((str(at), gist(text)) for at, (_, text) in enumerate(self._passages))

    def find(self, path: str, topic: str, text: str, or_perhaps: bool = False) -> Said | None:
        if path in self._marked:
            return None  # its own promotion, cut short; repeating it finishes the job
        for wording, threshold in (
            (text, _PERHAPS_SAME_RULE if or_perhaps else _SAME_RULE),
            (topic, _SAME_TOPIC),
        ):
            for key, _ in self._neighbours.near(gist(wording), threshold, covering=True):
                where, said = self._passages[int(key)]
                return Said(where, _forbids(text, said) or _forbids(said, text))
        return None


def _nested_files(repository: Repository) -> list[str]:
    """Not those that come with a skill, which are loaded only with it."""
    listed = repository.git.ask("ls-files", "-z", "--cached", "--others", "--exclude-standard") or ""
    return [
        path
        for path in listed.split("\0")
        if path.rpartition("/")[2] in FILE_NAMES and "/skills/" not in path
    ]


def _forbids(one: str, other: str) -> bool:
    """Whether `one` bans what `other` asks for."""
    banned = {term for word in re.findall(_BAN, one) for term in terms(word)[:1]}
    asked = set(terms(re.sub(_BAN, "", other))).difference(terms(re.sub(_BAN, "", one)))
    return bool(banned & asked) and not re.search(_QUALIFIED, f"{one} {other}")


def _statements(document: Document) -> Iterator[tuple[int, str]]:
    """Each paragraph or list item with its line, and each sentence of one that has several."""
    for line, written, is_code in passages_of(document):
        text = written if is_code else re.sub(_LINKED_NAME, "", written)
        if not text.startswith("#"):
            pieces = text.split("\n") if is_code or text.startswith("|") else _clauses(text)
            yield from ((line, piece) for piece in dict.fromkeys(pieces if is_code else [text, *pieces]))


def _clauses(text: str) -> list[str]:
    return [clause for sentence in split_sentences(" ".join(text.split())) for clause in sentence.split("; ")]
