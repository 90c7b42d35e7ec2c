"""Finding a line of the instruction files that is much like a rule. It is a guess, and only ever shown."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.instructions import FILE_NAMES, is_skill
from learning_hooks.agents.markers import find_promoted
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.core.document import Document
from learning_hooks.prose.passages import PassageKind, read_numbered_passages
from learning_hooks.prose.sentences import split_sentences
from learning_hooks.prose.terms import terms
from learning_hooks.repo.repository import Repository
from learning_hooks.search.similarity import Neighbours, make_gist

_SAME_RULE = 0.5
_SAME_TOPIC = 0.55
_PERHAPS_SAME_RULE = 0.38  # from here on, most labelled proposals had been said
_BAN = r"(?i)(?:\b(?:never|not|avoid|instead of)|n['’]t) (?:us(?:e|ing) )?([^\s,;]+)[^,;.]*"
# With these, a ban and an order can mean the same: "never seed before migrating".
_QUALIFIED = r"(?i)\b(?:before|after|without|unless|until|only)\b"
# A link's address, and a linked name that opens an item: a list of projects gives no rule about them.
_LINKED_NAME = r"(?:^[-*+] \[[^\[\]\s]{1,300})?\]\([^()\s]{1,999}\)"


class Said(NamedTuple):
    file: str
    line: int
    may_differ: bool  # one of the two seems to ban what the other asks for

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


class _Statement(NamedTuple):
    file: str
    line: int
    text: str


class AlreadySaid:
    def __init__(self, repository: Repository) -> None:
        self._statements: list[_Statement] = []
        self._marked: set[str] = set()
        for file in files_with_rules(repository, _list_nested_files(repository)):
            document = None if is_skill(file) else readable_instructions(repository.tree, file)
            if document:
                self._marked.update(promoted.marker.path for promoted in find_promoted(document))
                self._statements += _read_statements(file, document)
        gists = [
            (str(number), make_gist(statement.text)) for number, statement in enumerate(self._statements)
        ]
        self._neighbours = Neighbours(gists)

    def find(self, path: str, topic: str, text: str, or_perhaps: bool = False) -> Said | None:
        """Return the line that is most like `text`, the rule of the learning at `path`, or like its topic."""
        if path in self._marked:
            return None  # its own promotion, cut short; repeating it finishes the job
        threshold = _PERHAPS_SAME_RULE if or_perhaps else _SAME_RULE
        matches = self._neighbours.find_near(make_gist(text), threshold, covering=True)
        if not matches:
            matches = self._neighbours.find_near(make_gist(topic), _SAME_TOPIC, covering=True)
        if not matches:
            return None
        best_key, _ = matches[0]
        file, line, said = self._statements[int(best_key)]
        return Said(file, line, _forbids(text, said) or _forbids(said, text))


def _list_nested_files(repository: Repository) -> list[str]:
    """List the instruction files of subfolders, but not those of a skill, which are loaded only with it."""
    tree = repository.tree
    paths = tree.files("") if tree.commit else repository.git.listed_files()
    return [path for path in paths if path.rpartition("/")[2] in FILE_NAMES and "/skills/" not in path]


def _forbids(one: str, other: str) -> bool:
    """Tell whether `one` seems to ban what `other` asks for."""
    if re.search(_QUALIFIED, f"{one} {other}"):
        return False
    banned = set()
    for word in re.findall(_BAN, one):
        banned.update(terms(word)[:1])
    asked = set(terms(re.sub(_BAN, "", other))).difference(terms(re.sub(_BAN, "", one)))
    return bool(banned & asked)


def _read_statements(file: str, document: Document) -> Iterator[_Statement]:
    """Yield each paragraph or list item, each of its clauses, and each line of code or of a table."""
    for line, passage in read_numbered_passages(document):
        if passage.kind is PassageKind.HEADING:
            continue
        text = re.sub(_LINKED_NAME, "", f"{passage.marker} {passage.source}".lstrip())
        if passage.kind is PassageKind.CODE:
            pieces = passage.source.split("\n")
        elif passage.kind is PassageKind.TABLE:
            pieces = [text, *text.split("\n")]
        else:
            pieces = [text, *_split_clauses(text)]
        for piece in dict.fromkeys(pieces):
            yield _Statement(file, line, piece)


def _split_clauses(text: str) -> Iterator[str]:
    for sentence in split_sentences(" ".join(text.split())):
        yield from sentence.split("; ")
