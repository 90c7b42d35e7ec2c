"""Which learnings are about some files, or about the lines that a change adds to them and removes.

A learning needs a tie to a file: `applies_to`, a citation, or a name that it quotes. The ties, and how alike
its words and the changed lines are, add up to points. With `_ENOUGH` of them it may speak up unasked.
A whole change ties many learnings to its files by chance, so there they must also fit what it is for.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from math import hypot, log, log1p, sqrt
from operator import itemgetter
from typing import NamedTuple

from learning_hooks.core.anchors import list_anchors, list_globs
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.globs import selects, without_catch_alls
from learning_hooks.core.locations import is_markdown
from learning_hooks.prose.terms import terms
from learning_hooks.repo.git import FileDiff
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record

_ENOUGH = 4.0
_DECLARED = 8.0  # by `applies_to`
_CITED = 1.4
_HINTED = -0.2  # by its folder, or by a name that other files bear too
_UNCITED = -0.7
_NAME = 0.4  # for each of the first two
_NAME_IN_TITLE = 0.6
_OTHER_FILE = 0.55  # for each of the first three others that it cites and the change touches
_SAME_WORDS = 9.0  # if the learning and the changed lines had just the same
_TITLE_IN_LINES = 1.5  # these two if all of the title's words are there
_TITLE_IN_PATH = 4.0
_NOT_CODE = -1.5
# For a whole change only:
_BY_CHANCE = -4.3
_SAME_PURPOSE = 10.0  # as `_SAME_WORDS`, for its commit messages and its paths
_TITLE_IN_PURPOSE = 3.0
_QUOTED_CODE = 2.0  # by the logarithm of how many of the learning's code spans the changed lines hold
_DELETED = -4.0  # if that matters, the learning is stale
_FEW_LEARNINGS = -7.0  # by one over the root of their number: among few, the project's own words look rare

_MOST_CITERS = 5  # a file that more learnings cite does not single one out
_MOST_QUOTERS = 3  # likewise for a name
_TELLING_NAME = 13  # characters
_SHORT_NOTE, _LONG_NOTE = 700, 3000  # characters
_SMALL_CHANGE = 3  # files
_FINALISTS = 20  # that are compared with a change's purpose
_PURPOSE_PATHS = 60
_MOST_SPANS = 300
_FEW_WORDS = 6  # in common, which chance could explain
_MOST_PATTERNS = 50
_MOST_FILES = 20  # that are weighed for one `applies_to`
_MOST_NEEDLES = 30  # past this, reading every learning's list is quicker than searching for each
_SAMPLED = 120  # learnings from which the rarity of a word is judged
_READ_CHARACTERS = 100_000  # of one file's changed lines
_LONGEST_LINE = 1500  # past this it is generated
# Markdown elsewhere, such as a skill, may be the product itself.
_DOCUMENT_OR_DATA = re.compile(
    r"(?i)^(?:[^/]*|\.?(?:docs?|plan\w*|thoughts)/.*)\.mdx?$|changelog\.md$"
    r"|\.(?:jsonl?|csv|log|lock)$|-lock\.\w+$"
)
_PATH = r"[\w./-]+\.[a-z]{1,4}|[\w.-]+/[\w./-]*"
_EVERYBODYS = re.compile(r"(?i)(?:^|/)(?:readme|changelog|claude|agents)\.md$")  # cited for any reason


class Related(NamedTuple):
    record: Record
    score: float
    file: str
    evidence: str  # what ties it to the file, in words
    is_declared: bool  # by `applies_to`

    @property
    def strong(self) -> bool:
        return self.score >= _ENOUGH


class WholeChange(NamedTuple):
    """What is known of a pull request, and not of one edit."""

    messages: str  # of its commits
    churn: Mapping[str, float]  # for each busy file, the share of the latest changes that touched it
    everything: Sequence[str]  # the paths of all learnings, which show what words are common


def related(
    collection: Collection,
    paths: Iterable[str],
    diffs: Sequence[FileDiff] = (),
    weak_too: bool = False,
    change: WholeChange | None = None,
) -> list[Related]:
    """Best first, retired learnings too. With `change`, `collection` need hold only those with a tie."""
    files, lines = Files(paths), _ChangedLines(collection, diffs, change.everything if change else ())
    collection.prepare("applies_to", "cited", *(("identifiers", "gist") if lines.texts else ()))
    best: dict[str, tuple[float, _Tie]] = {}
    for tie in _Ties(collection, files, lines, is_report=bool(change)).values():
        if not tie.is_declared and any(
            anchor.path == tie.file for anchor in list_anchors(tie.record.applies_to)
        ):
            continue
        path, points = tie.record.path, tie.points(lines, change.churn.get(tie.file, 0) if change else 0)
        if tie.file != path and (path not in best or points > best[path][0]):
            best[path] = points, tie
    found, purpose = [], " ".join([change.messages, *files.paths[:_PURPOSE_PATHS]]) if change else ""
    # The larger the change and the longer the learning, the likelier that they are about different things.
    longest_spared = _LONG_NOTE if len(files.paths) <= _SMALL_CHANGE else _SHORT_NOTE
    for place, (points, tie) in enumerate(sorted(best.values(), key=itemgetter(0), reverse=True)):
        if change and not tie.is_declared and lines.length(tie.record) > longest_spared:
            fit = lines.fit(tie.record, tie.file, purpose) if points and place < _FINALISTS else 0
            points += _BY_CHANCE + fit
        found.append(Related(tie.record, points, tie.file, tie.evidence(), tie.is_declared))
    return sorted((each for each in found if each.strong or weak_too), key=_rank, reverse=True)


def _rank(each: Related) -> tuple[object, ...]:
    record = each.record
    standing = each.strong, record.priority, each.is_declared, each.score
    return *standing, record.tie_breakers, record.date, record.path


class _Tie:
    """All that ties one learning to one file."""

    def __init__(self, record: Record, file: str) -> None:
        self.record, self.file = record, file
        self.is_declared = self.is_cited = self.is_subject = False
        self.hint = ""
        self.names: list[str] = []
        self.other_citers = self.other_files = 0

    def points(self, lines: "_ChangedLines", churn: float) -> float:
        if self.file in lines.respaced and not self.is_declared:
            return 0
        title = set(terms(self.record.topic))
        points = (
            (_CITED if self.is_cited else _HINTED if self.hint else _UNCITED)
            + _NAME_IN_TITLE * any(name in self.record.topic for name in self.names)
            + _NAME * min(len(self.names), 2)
            + _OTHER_FILE * min(self.other_files, 3)
            + _TITLE_IN_PATH * len(title.intersection(terms(self.file))) / max(len(title), 3)
            + lines.points(self.record, self.file)
            + _NOT_CODE * bool(_DOCUMENT_OR_DATA.search(self.file))
        )
        if self.is_declared:
            return _DECLARED + max(points, 0)
        # A long learning is about one part of its file, which the lines have to show, if they are known.
        could_miss = self.file in lines.texts and lines.length(self.record) > _LONG_NOTE
        if not churn and not could_miss and self._is_mainly_about_it():
            return max(points, _ENOUGH + max(points, 0) / 10)
        return max(points, 0.1) * (1 - churn / 2)

    def _is_mainly_about_it(self) -> bool:
        """The file, or a name that is too long to be everybody's."""
        is_telling = self.other_citers < _MOST_CITERS and not _EVERYBODYS.search(self.file)
        if is_markdown(self.file) and _DOCUMENT_OR_DATA.search(self.file):  # mostly cited as further reading
            name = self.file.rpartition("/")[2]
            is_telling = is_telling and not set(terms(name)).isdisjoint(terms(self.record.topic))
        if self.is_subject and is_telling:
            return True
        return any(len(name) >= _TELLING_NAME and name in self.record.main_names for name in self.names)

    def evidence(self) -> str:
        names = [name for name in self.names if len(name) >= _TELLING_NAME]
        names = names if self.is_cited or self.is_declared else names or self.names
        quotes = f"quotes {' and '.join(f'`{name}`' for name in names[:2])}"
        if self.is_cited or self.is_declared:
            verb = "applies to" if self.is_declared else "is about" if self.is_subject else "cites"
            return f"{verb} `{self.file}`" + (f", and {quotes} from its changed lines" if names else "")
        if names:
            return f"{quotes} from the changed lines of `{self.file}`"
        return f"cites `{self.hint}`, which {'holds' if self.hint.endswith('/') else 'may be'} `{self.file}`"


class _Ties(dict[tuple[Record, str], _Tie]):
    """By learning and file."""

    def __init__(
        self, collection: Collection, files: "Files", lines: "_ChangedLines", is_report: bool
    ) -> None:
        self._repository, self._files, self._lines = collection.repository, files, lines
        for record in collection.having("applies_to"):
            patterns = list_globs(record.applies_to)[:_MOST_PATTERNS]
            # An agent is told once, while a report would name such a learning on every pull request.
            patterns = without_catch_alls(patterns) if is_report else patterns
            allowed = (file for file in files.paths if selects(patterns, file))
            for file in islice(allowed, _MOST_FILES):
                self[record, file].is_declared = True
        for record in _having(collection, "cited", [*files.by_ending, *files.by_folder]):
            self._add_citations(record)
        self._count_citations()
        for record, name, file in lines.rare_names():
            # A plan or a changelog may speak of any name without changing what it stands for.
            if (record, file) in self or not (is_markdown(file) or _DOCUMENT_OR_DATA.search(file)):
                self[record, file].names.append(name)

    def __missing__(self, key: tuple[Record, str]) -> _Tie:
        return self.setdefault(key, _Tie(*key))

    def _add_citations(self, record: Record) -> None:
        for citation in record.cited:
            for file in self._files.named_by(citation, self._repository.tree.exists):
                if citation == file or self._bearers(citation) == 1:
                    self[record, file].is_cited = True
                    self[record, file].is_subject |= citation in record.subjects
                elif file in self._lines.texts:
                    self[record, file].hint = citation
            for file in self._files.by_folder.get(citation, ()):
                self[record, file].hint = f"{citation}/"

    def _count_citations(self) -> None:
        citing = [tie for tie in self.values() if tie.is_cited and not tie.record.retired]
        by_file, by_learning = Counter(tie.file for tie in citing), Counter(tie.record for tie in citing)
        for tie in citing:
            tie.other_citers, tie.other_files = by_file[tie.file] - 1, by_learning[tie.record] - 1

    def _bearers(self, citation: str) -> int:
        """How many files have a path that ends in `citation`."""
        paths = {*self._by_name.get(citation.rpartition("/")[2], ()), *self._files.by_ending[citation]}
        return sum(path.endswith(f"/{citation}") for path in paths)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        repository = self._repository
        is_disk = repository.tree is repository.disk
        named: dict[str, list[str]] = {}
        for path in repository.git.tracked_files() if is_disk else repository.tree.files(""):
            named.setdefault(path.rpartition("/")[2], []).append(path)
        return named


class _ChangedLines:
    def __init__(self, collection: Collection, diffs: Sequence[FileDiff], everything: Sequence[str]) -> None:
        self._collection, self._everything = collection, everything
        self.texts = {diff.path: text for diff in diffs if (text := changed_text(diff))}
        self.respaced = {each.path for each in diffs if each.path not in self.texts and not _changed(each)}
        self._weighed: dict[str, tuple[Counter[str], dict[str, float]]] = {}
        self._text = lru_cache(_FINALISTS)(self._read)

    def rare_names(self) -> Iterator[tuple[Record, str, str]]:
        """Each learning, name and file where few other learnings quote a name of the changed lines."""
        if not self.texts:
            return
        from learning_hooks.core.references import is_identifier, names_in

        holders: dict[str, list[str]] = {}
        for file, text in self.texts.items():
            for name in filter(is_identifier, names_in(text)):
                holders.setdefault(name, []).append(file)
        quoting: dict[str, list[Record]] = {}
        for record in _having(self._collection, "identifiers", list(holders)):
            for name in holders.keys() & record.identifiers:
                quoting.setdefault(name, []).extend([] if record.retired else [record])
        # The longest first: it is the likeliest to be this project's own.
        for name in sorted(quoting, key=lambda name: (-len(name), name)):
            if len(quoting[name]) <= _MOST_QUOTERS:
                yield from ((record, name, file) for record in quoting[name] for file in holders[name])

    def length(self, record: Record) -> int:
        return len(self._text(record.path))

    def points(self, record: Record, file: str) -> float:
        cosine, of_title = self._likeness(record, self.texts[file]) if file in self.texts else (0, 0)
        return _SAME_WORDS * cosine + _TITLE_IN_LINES * of_title

    def fit(self, record: Record, file: str, purpose: str) -> float:
        """The points for being about what the whole change is for."""
        cosine, of_title = self._likeness(record, purpose)
        spans = dict.fromkeys(re.findall(r"`([^`\n]{10,200})`", self._text(record.path)))
        code = (span for span in islice(spans, _MOST_SPANS) if not re.fullmatch(_PATH, span))
        return (
            _SAME_PURPOSE * cosine
            + _TITLE_IN_PURPOSE * of_title
            + _QUOTED_CODE * log1p(sum(span in self.texts.get(file, "") for span in code))
            + _DELETED * (not self._collection.repository.tree.exists(file))
            + _FEW_LEARNINGS / sqrt(max(len(self._everything), 10))
        )

    def _likeness(self, record: Record, text: str) -> tuple[float, float]:
        """Their TF-IDF cosine in the words that learnings use, and how much of the title `text` holds."""
        if text not in self._weighed:
            counts = Counter(terms(text))
            used = {term: count for term, count in counts.items() if term in self._users}
            self._weighed[text] = counts, self._weights(used)
        counts, known = self._weighed[text]
        title, whole = (_unit(self._weights(each)) for each in record.gist)
        # A word of this learning counts even if none in the sample has it.
        changed = _unit(known | self._weights({term: counts[term] for term in whole.keys() & counts.keys()}))
        shared = [weight * changed[term] for term, weight in whole.items() if term in changed]
        cosine = sum(shared) * min(len(shared) / min(_FEW_WORDS, len(whole) / 4 + 1), 1)
        return cosine, sum(weight**2 for term, weight in title.items() if term in changed)

    @cached_property
    def _sample(self) -> list[dict[str, int]]:
        """The main words of some learnings."""
        paths = self._everything or list(self._collection.locations)
        paths = paths[:: len(paths) // _SAMPLED + 1]
        if not self._everything:
            return [self._collection.record(path).gist[1] for path in paths]
        from learning_hooks.search.similarity import gist  # the agent hook has the index instead

        return [gist("", self._text(path)).whole for path in paths]

    def _read(self, path: str) -> str:
        with suppress(Unreadable):
            return self._collection.repository.read(path).decode(errors="replace")
        return ""

    @cached_property
    def _users(self) -> Counter[str]:
        return Counter(term for words in self._sample for term in words)

    def _weights(self, counts: Mapping[str, int]) -> dict[str, float]:
        texts = len(self._sample) + 6  # or a word that two of three learnings share would count for nothing
        return {
            term: (1 + log(count)) * log(texts / (self._users[term] + 0.5)) for term, count in counts.items()
        }


def _unit(weights: dict[str, float]) -> dict[str, float]:
    length = hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def _having(collection: Collection, fact: str, texts: list[str]) -> list[Record]:
    """A quick way to the records whose `fact` may list one of `texts`."""
    needles = map(json.dumps, texts) if len(texts) <= _MOST_NEEDLES else ()
    return collection.having(fact, *needles) if texts else []


def changed_text(diff: FileDiff) -> str:
    return "\n".join(line for line in _changed(diff) if len(line) <= _LONGEST_LINE)[:_READ_CHARACTERS]


def _changed(diff: FileDiff) -> list[str]:
    """Without lines that only moved or were spaced anew."""
    added, removed = (Counter(map(str.strip, lines.values())) for lines in (diff.added, diff.removed))
    return list(filter(None, (added - removed) + (removed - added)))


class Files:
    """Some paths, indexed by every way in which a learning might cite one of them."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = list(paths)
        self.by_ending: dict[str, list[str]] = {}
        self.by_folder: dict[str, list[str]] = {}
        for path in self.paths:
            parts = path.split("/")
            for at in range(len(parts)):
                self.by_ending.setdefault("/".join(parts[at:]), []).append(path)
            if len(parts) > 2:  # a top-level folder such as `src` says too little
                self.by_folder.setdefault("/".join(parts[:-1]), []).append(path)

    def named_by(self, citation: str, exists: Callable[[str], bool]) -> list[str]:
        """A citation that is itself a path of the repository does not also mean a longer one."""
        found = self.by_ending.get(citation, [])
        return [citation] if citation in found else [] if found and exists(citation) else found
