"""A guess at which learnings are about some files, or about the lines that a change adds and removes.

This is only a guess. It is shown under "May be related", and it never blocks, writes or confirms. It is also
frozen: a learning that should come up more reliably gets a trigger, and this module gets no new weight.

A learning needs a tie to a file: a glob, a citation, or a name that it quotes. The ties, and how alike its
words and the changed lines are, add up to points. With `Points.ENOUGH` of them it may speak up unasked.
A whole change ties many learnings to its files by chance, so there they must also fit what it is for.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from math import hypot, log, log1p, sqrt
from typing import NamedTuple

from learning_hooks.core.anchors import list_anchors, list_globs
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.globs import selects, without_catch_alls
from learning_hooks.core.locations import is_markdown
from learning_hooks.prose.terms import terms
from learning_hooks.repo.git import GitFailed
from learning_hooks.repo.git_changes import FileDiff
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.search.rarity import measure_rarity
from learning_hooks.search.record import Record
from learning_hooks.triggers.cited_files import CitableFiles


class Points:
    """Every weight of the guess."""

    ENOUGH = 4.0
    LEAST = 0.1  # for any tie

    # How the learning is tied to the file
    GLOB = 8.0  # `applies_to` selects it
    CITED = 1.4
    HINTED = -0.2  # it cites the file's folder, or a name that other files bear too
    UNCITED = -0.7
    QUOTED_NAME = 0.4  # for each of the first two that the changed lines hold
    QUOTED_NAME_IN_TITLE = 0.6
    OTHER_FILE = 0.55  # for each of the first three others that it cites and the change touches
    NOT_CODE = -1.5

    # How alike their words are, if they were just the same
    SAME_WORDS = 9.0  # the learning and the changed lines
    TITLE_IN_LINES = 1.5
    TITLE_IN_PATH = 4.0

    # For a whole change only
    BY_CHANCE = -4.3
    SAME_PURPOSE = 10.0  # the learning, and the change's commit messages and paths
    TITLE_IN_PURPOSE = 3.0
    QUOTED_CODE = 2.0  # times the logarithm of how many of its code spans the changed lines hold
    DELETED_FILE = -4.0  # if that matters, the learning is stale
    FEW_LEARNINGS = -7.0  # over the root of their number: among few, the project's own words look rare

    # Shares of the points so far
    BUSY_FILE_LOSES = 0.5  # if every one of the latest changes touched it
    MAIN_SUBJECT_KEEPS = 0.1  # on top of `ENOUGH`, which such a learning always gets


_MOST_CITERS = 5  # a file that more learnings cite does not single one out
_MOST_QUOTERS = 3  # likewise for a name
_TELLING_NAME = 13  # characters
_SHORT_NOTE = 700  # characters
_LONG_NOTE = 3000
_SMALL_CHANGE = 3  # files
_FEW_WORDS = 6  # in common, which chance could explain

# Limits on the work
_FINALISTS = 20  # that are compared with a change's purpose
_PURPOSE_PATHS = 60
_MOST_SPANS = 300
_MOST_GLOBS = 50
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
_CITED_FOR_ANY_REASON = re.compile(r"(?i)(?:^|/)(?:readme|changelog|claude|agents)\.md$")


class Guess(NamedTuple):
    record: Record
    score: float
    file: str
    evidence: str  # what ties it to the file, in words
    is_by_glob: bool

    @property
    def is_strong(self) -> bool:
        return self.score >= Points.ENOUGH


class WholeChange(NamedTuple):
    """What is known of a pull request, and not of one edit."""

    messages: str  # of its commits
    # For each of some files that is busy, it gives the share of the latest changes that touched it.
    measure_churn: Callable[[set[str]], Mapping[str, float]]
    everything: Sequence[str]  # the paths of all learnings, which show what words are common


def guess_related(
    collection: Collection,
    paths: Iterable[str],
    diffs: Sequence[FileDiff] = (),
    weak_too: bool = False,
    change: WholeChange | None = None,
) -> list[Guess]:
    """Return the best first, retired learnings too. With `change`, `collection` may hold only tied ones."""
    files = CitableFiles(paths)
    lines = _ChangedLines(collection, diffs, change.everything if change else ())
    facts = ["applies_to", "cited"]
    if lines.texts:
        facts.append("identifiers")
    if lines.texts and not change:  # A report has no index to keep, and needs only the tied ones' gists.
        facts.append("gist")
    collection.index_facts(*facts)
    ties = _Ties(collection, files, lines).find_all(is_whole_change=change is not None)
    churn = change.measure_churn({tie.file for tie in ties}) if change else {}
    guesses = _choose_best_ties(ties, lines, churn)
    if change:
        guesses = list(_weigh_by_purpose(guesses, files.paths, lines, change.messages))
    if not weak_too:
        guesses = [guess for guess in guesses if guess.is_strong]
    return sorted(guesses, key=_rank, reverse=True)


def _choose_best_ties(
    ties: Iterable["_Tie"], lines: "_ChangedLines", churn: Mapping[str, float]
) -> list[Guess]:
    """Return one guess for each learning, for the file that gives it most points, the highest first."""
    best: dict[str, tuple[float, _Tie]] = {}
    for tie in ties:
        path = tie.record.path
        if tie.file == path or tie.is_left_to_anchor():
            continue
        points = tie.count_points(lines, churn.get(tie.file, 0))
        if path not in best or points > best[path][0]:
            best[path] = points, tie
    guesses = []
    for points, tie in best.values():
        guesses.append(Guess(tie.record, points, tie.file, tie.word_evidence(), tie.is_by_glob))
    return sorted(guesses, key=lambda guess: guess.score, reverse=True)


def _weigh_by_purpose(
    guesses: list[Guess], paths: list[str], lines: "_ChangedLines", messages: str
) -> Iterator[Guess]:
    """The larger the change and the longer the learning, the likelier that their subjects differ."""
    purpose = " ".join([messages, *paths[:_PURPOSE_PATHS]])
    longest_spared = _LONG_NOTE if len(paths) <= _SMALL_CHANGE else _SHORT_NOTE
    for place, guess in enumerate(guesses):
        if guess.is_by_glob or lines.measure(guess.record) <= longest_spared:
            yield guess
            continue
        points = Points.BY_CHANCE
        if guess.score and place < _FINALISTS:
            points += lines.count_purpose_points(guess.record, guess.file, purpose)
        yield guess._replace(score=guess.score + points)


def _rank(guess: Guess) -> tuple[object, ...]:
    record = guess.record
    standing = guess.is_strong, record.priority, guess.is_by_glob, guess.score
    return *standing, record.tie_breakers, record.date, record.path


class _Tie:
    """All that ties one learning to one file."""

    def __init__(self, record: Record, file: str) -> None:
        self.record = record
        self.file = file
        self.is_by_glob = False
        self.is_cited = False
        self.is_subject = False  # it is among the few files that the learning speaks of most
        self.hint = ""  # a citation that may mean the file, or that of its folder
        self.names: list[str] = []  # that the learning quotes and the file's changed lines hold
        self.other_citers = 0
        self.other_files = 0

    def is_left_to_anchor(self) -> bool:
        """An author who names a definition of the file has said which of its changes matter."""
        if self.is_by_glob:
            return False
        return any(anchor.path == self.file for anchor in list_anchors(self.record.applies_to))

    def count_points(self, lines: "_ChangedLines", churn: float) -> float:
        if self.file in lines.respaced and not self.is_by_glob:
            return 0
        points = self._count_evidence(lines)
        if self.is_by_glob:
            return Points.GLOB + max(points, 0)
        # A long learning is about one part of its file, which the lines have to show, if they are known.
        could_miss = self.file in lines.texts and lines.measure(self.record) > _LONG_NOTE
        if not churn and not could_miss and self._is_mainly_about_it():
            return max(points, Points.ENOUGH + max(points, 0) * Points.MAIN_SUBJECT_KEEPS)
        return max(points, Points.LEAST) * (1 - churn * Points.BUSY_FILE_LOSES)

    def _count_evidence(self, lines: "_ChangedLines") -> float:
        if self.is_cited:
            points = Points.CITED
        elif self.hint:
            points = Points.HINTED
        else:
            points = Points.UNCITED
        if any(name in self.record.topic for name in self.names):
            points += Points.QUOTED_NAME_IN_TITLE
        points += Points.QUOTED_NAME * min(len(self.names), 2)
        points += Points.OTHER_FILE * min(self.other_files, 3)
        title = set(terms(self.record.topic))
        points += Points.TITLE_IN_PATH * len(title.intersection(terms(self.file))) / max(len(title), 3)
        points += lines.count_word_points(self.record, self.file)
        if _DOCUMENT_OR_DATA.search(self.file):
            points += Points.NOT_CODE
        return points

    def _is_mainly_about_it(self) -> bool:
        """Tell whether the learning is mainly about the file, or about a name too long to be everybody's."""
        is_telling = self.other_citers < _MOST_CITERS and not _CITED_FOR_ANY_REASON.search(self.file)
        if is_markdown(self.file) and _DOCUMENT_OR_DATA.search(self.file):  # mostly cited as further reading
            file_name = self.file.rpartition("/")[2]
            is_telling = is_telling and not set(terms(file_name)).isdisjoint(terms(self.record.topic))
        if self.is_subject and is_telling:
            return True
        return any(len(name) >= _TELLING_NAME and name in self.record.main_names for name in self.names)

    def word_evidence(self) -> str:
        telling_names = [name for name in self.names if len(name) >= _TELLING_NAME]
        if self.is_by_glob:
            evidence = f"applies to `{self.file}`"
        elif self.is_subject:
            evidence = f"is about `{self.file}`"
        elif self.is_cited:
            evidence = f"cites `{self.file}`"
        elif self.names:
            return (
                f"quotes {_join_names(telling_names or self.names)} from the changed lines of `{self.file}`"
            )
        elif self.hint.endswith("/"):
            return f"cites `{self.hint}`, which holds `{self.file}`"
        else:
            return f"cites `{self.hint}`, which may be `{self.file}`"
        if telling_names:
            evidence += f", and quotes {_join_names(telling_names)} from its changed lines"
        return evidence


def _join_names(names: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in names[:2])


class _Ties:
    """Finds the ties between a collection's learnings and some files."""

    def __init__(self, collection: Collection, files: CitableFiles, lines: "_ChangedLines") -> None:
        self._collection = collection
        self._files = files
        self._lines = lines
        self._ties: dict[tuple[Record, str], _Tie] = {}

    def find_all(self, is_whole_change: bool) -> list[_Tie]:
        for record in self._collection.find_with("applies_to"):
            globs = list_globs(record.applies_to)[:_MOST_GLOBS]
            if is_whole_change:  # an agent is told once, but a report would name it on every pull request
                globs = without_catch_alls(globs)
            selected = (file for file in self._files.paths if selects(globs, file))
            for file in islice(selected, _MOST_FILES):
                self._tie(record, file).is_by_glob = True
        spellings = [*self._files.by_ending, *self._files.by_folder]
        for record in _find_holders(self._collection, "cited", spellings):
            self._add_citations(record)
        self._count_citations()
        for record, name, file in self._lines.find_rare_names():
            # A plan or a changelog may speak of any name without changing what it stands for.
            if (record, file) in self._ties or not (is_markdown(file) or _DOCUMENT_OR_DATA.search(file)):
                self._tie(record, file).names.append(name)
        return list(self._ties.values())

    def _tie(self, record: Record, file: str) -> _Tie:
        """Return the tie between the two, which is made if there is none yet."""
        if (record, file) not in self._ties:
            self._ties[record, file] = _Tie(record, file)
        return self._ties[record, file]

    def _add_citations(self, record: Record) -> None:
        for citation in record.cited:
            for file in self._files.named_by(citation, self._collection.repository.tree.exists):
                if citation == file or self._count_bearers(citation) == 1:
                    tie = self._tie(record, file)
                    tie.is_cited = True
                    if citation in record.subjects:
                        tie.is_subject = True
                elif file in self._lines.texts:
                    self._tie(record, file).hint = citation
            for file in self._files.by_folder.get(citation, ()):
                self._tie(record, file).hint = f"{citation}/"

    def _count_citations(self) -> None:
        citing = [tie for tie in self._ties.values() if tie.is_cited and not tie.record.retired]
        by_file = Counter(tie.file for tie in citing)
        by_learning = Counter(tie.record for tie in citing)
        for tie in citing:
            tie.other_citers = by_file[tie.file] - 1
            tie.other_files = by_learning[tie.record] - 1

    def _count_bearers(self, citation: str) -> int:
        """Count the files whose path ends in `citation`."""
        namesakes = self._paths_by_name.get(citation.rpartition("/")[2], [])
        paths = {*namesakes, *self._files.by_ending[citation]}
        return len([path for path in paths if path.endswith(f"/{citation}")])

    @cached_property
    def _paths_by_name(self) -> dict[str, list[str]]:
        repository = self._collection.repository
        paths_by_name: dict[str, list[str]] = {}
        for path in _list_files(repository):
            paths_by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return paths_by_name


def _list_files(repository: Repository) -> list[str]:
    if repository.tree is not repository.disk:
        return repository.tree.files("")
    try:
        return repository.git.tracked_files()
    except GitFailed as error:
        repository.warnings.append(f"a learning that cites only a file's name may mean another file: {error}")
        return []


class _ChangedLines:
    """The changed lines of each file, and how alike they and a learning are."""

    def __init__(self, collection: Collection, diffs: Sequence[FileDiff], everything: Sequence[str]) -> None:
        self._collection = collection
        self._everything = everything
        self.texts: dict[str, str] = {}  # by file
        for diff in diffs:
            text = changed_text(diff)
            if text:
                self.texts[diff.path] = text
        self.respaced = {
            diff.path for diff in diffs if diff.path not in self.texts and not _list_changed(diff)
        }
        # For each text, the counts of its words, and the length of the vector of those that the sample uses.
        self._weighed_texts: dict[str, tuple[Counter[str], float]] = {}
        self._weighed_gists: dict[Record, tuple[dict[str, float], dict[str, float]]] = {}
        self._read_learning = lru_cache(_FINALISTS)(self._read)

    def find_rare_names(self) -> Iterator[tuple[Record, str, str]]:
        """Yield each learning, name and file where few other learnings quote a name of the changed lines."""
        if not self.texts:
            return
        # An agent's read has no changed lines, and so need not load the Markdown parser.
        from learning_hooks.core.references import is_identifier, names_in

        files_by_name: dict[str, list[str]] = {}
        for file, text in self.texts.items():
            for name in filter(is_identifier, names_in(text)):
                files_by_name.setdefault(name, []).append(file)
        quoters_by_name: dict[str, list[Record]] = {}
        for record in _find_holders(self._collection, "identifiers", list(files_by_name)):
            for name in files_by_name.keys() & record.identifiers:
                if not record.retired:
                    quoters_by_name.setdefault(name, []).append(record)
        # The longest comes first: it is the likeliest to be this project's own.
        for name in sorted(quoters_by_name, key=lambda name: (-len(name), name)):
            if len(quoters_by_name[name]) > _MOST_QUOTERS:
                continue
            for record in quoters_by_name[name]:
                for file in files_by_name[name]:
                    yield record, name, file

    def measure(self, record: Record) -> int:
        """Return the length of the learning in characters."""
        return len(self._read_learning(record.path))

    def count_word_points(self, record: Record, file: str) -> float:
        if file not in self.texts:
            return 0
        cosine, share_of_title = self._compare(record, self.texts[file])
        return Points.SAME_WORDS * cosine + Points.TITLE_IN_LINES * share_of_title

    def count_purpose_points(self, record: Record, file: str, purpose: str) -> float:
        """Count the points for being about what the whole change is for."""
        cosine, share_of_title = self._compare(record, purpose)
        spans = dict.fromkeys(re.findall(r"`([^`\n]{10,200})`", self._read_learning(record.path)))
        code = [span for span in islice(spans, _MOST_SPANS) if not re.fullmatch(_PATH, span)]
        changed_code = [span for span in code if span in self.texts.get(file, "")]
        points = Points.SAME_PURPOSE * cosine + Points.TITLE_IN_PURPOSE * share_of_title
        points += Points.QUOTED_CODE * log1p(len(changed_code))
        if not self._collection.repository.tree.exists(file):
            points += Points.DELETED_FILE
        return points + Points.FEW_LEARNINGS / sqrt(max(len(self._everything), 10))

    def _compare(self, record: Record, text: str) -> tuple[float, float]:
        """Return their TF-IDF cosine in the words that learnings use, and the title's share in `text`."""
        if text not in self._weighed_texts:
            counts = Counter(terms(text))
            used = {term: count for term, count in counts.items() if term in self._users}
            self._weighed_texts[text] = counts, hypot(*self._weigh(used).values())
        counts, length_of_used = self._weighed_texts[text]
        title, whole = self._weigh_gist(record)
        common = self._weigh({term: counts[term] for term in whole if term in counts})
        # A word of this learning counts even if none in the sample has it.
        unsampled = [weight for term, weight in common.items() if term not in self._users]
        length = hypot(length_of_used, *unsampled)
        products = [whole[term] * weight / length for term, weight in common.items()]
        enough_words = min(_FEW_WORDS, len(whole) / 4 + 1)
        cosine = sum(products) * min(len(products) / enough_words, 1)
        shared_title = [term for term in title if term in common or (term in counts and term in self._users)]
        return cosine, sum(title[term] ** 2 for term in shared_title)

    def _weigh_gist(self, record: Record) -> tuple[dict[str, float], dict[str, float]]:
        """Return the weights of the words of its title, and those of the whole learning."""
        if record not in self._weighed_gists:
            title, whole = (_scale_to_unit(self._weigh(counts)) for counts in record.gist)
            self._weighed_gists[record] = title, whole
        return self._weighed_gists[record]

    @cached_property
    def _sample(self) -> list[dict[str, int]]:
        """The main words of some learnings."""
        paths = self._everything or list(self._collection.locations)
        paths = paths[:: len(paths) // _SAMPLED + 1]
        if not self._everything:
            return [self._collection.record(path).gist[1] for path in paths]
        from learning_hooks.search.similarity import make_gist  # the agent hook has the index instead

        return [make_gist("", self._read_learning(path)).whole for path in paths]

    def _read(self, path: str) -> str:
        try:
            return self._collection.repository.read(path).decode(errors="replace")
        except Unreadable:
            return ""

    @cached_property
    def _users(self) -> Counter[str]:
        """For each word, how many learnings of the sample use it."""
        users: Counter[str] = Counter()
        for words in self._sample:
            users.update(words.keys())
        return users

    def _weigh(self, counts: Mapping[str, int]) -> dict[str, float]:
        weights = {}
        for term, count in counts.items():
            weights[term] = (1 + log(count)) * measure_rarity(self._users[term], len(self._sample))
        return weights


def _scale_to_unit(weights: dict[str, float]) -> dict[str, float]:
    length = hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def _find_holders(collection: Collection, fact: str, texts: list[str]) -> list[Record]:
    """Return at least the records whose `fact` lists one of `texts`."""
    if not texts:
        return []
    if len(texts) > _MOST_NEEDLES:
        return collection.find_with(fact)
    return collection.find_with(fact, *map(json.dumps, texts))


def changed_text(diff: FileDiff) -> str:
    lines = [line for line in _list_changed(diff) if len(line) <= _LONGEST_LINE]
    return "\n".join(lines)[:_READ_CHARACTERS]


def _list_changed(diff: FileDiff) -> list[str]:
    """Return the added and the removed lines, without those that only moved or were indented anew."""
    added = Counter(map(str.strip, diff.added.values()))
    removed = Counter(map(str.strip, diff.removed.values()))
    lines = [line for line, count in added.items() if count > removed.get(line, 0)]
    lines += [line for line, count in removed.items() if count > added.get(line, 0)]
    return [line for line in lines if line]
