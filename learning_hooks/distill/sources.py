"""Reading the sources that `distill` takes, and remembering which candidates were settled."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from learning_hooks.agents.transcripts import (
    latest_transcript,
    named_transcript,
    read_turns,
    running_transcript,
)
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Unreadable
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.markdown import visible_text
from learning_hooks.core.wording import shorten
from learning_hooks.distill.candidates import Candidate, find_decisions, find_remembered, read_queue
from learning_hooks.distill.evidence import Digest, Evidence
from learning_hooks.distill.redaction import Redactor
from learning_hooks.prose.terms import terms
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import state_folder
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.similarity import make_gist

QUEUE = ".scaffolding/.ingest-queue"
MOST_CHARACTERS = 20_000  # of all that is printed
_LONGEST_CANDIDATE = 2000
_HEADINGS_CHARACTERS = 800
_LEAST_ROOM = 8000  # that candidates leave for the evidence
_MOST_NEARBY = 5
_LEARNING_CHARACTERS = 250
_CONVERSATIONS = ".scaffolding/conversations"
_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"


class Offer(NamedTuple):
    candidate: Candidate
    similar: Record | None  # a guess: it may as well say the opposite


class Distillation(NamedTuple):
    source: str | None
    evidence: list[Evidence]
    left_out: int  # parts and candidates for which there was no room
    offers: list[Offer]


def distill_source(repository: Repository, source: str | None, session: str = "") -> Distillation:
    """The default is the conversation `session`, the one in which we run, or the project's latest."""
    source = source or _find_default_source(repository, session)
    reader = _SourceReader(repository)
    if source:
        reader.read(source)
    return reader.distill(source)


def _find_default_source(repository: Repository, session: str) -> str | None:
    own_transcript = named_transcript(session) or running_transcript()
    if own_transcript:
        return own_transcript
    time_by_source = {}
    folder = repository.disk.absolute(_CONVERSATIONS)
    if os.path.isdir(folder):
        for name in os.listdir(folder):
            if re.fullmatch(_UUID, name):
                time_by_source[name] = _time_last_written(repository, f"{_CONVERSATIONS}/{name}")
    latest = latest_transcript(repository.root)
    if latest:
        time_by_source[latest] = os.path.getmtime(latest)
    return max(time_by_source, key=lambda source: time_by_source[source], default=None)


def _time_last_written(repository: Repository, folder: str) -> float:
    paths = repository.disk.files(folder) or [folder]
    return max(os.lstat(repository.disk.absolute(path)).st_mtime for path in paths)


class _SourceReader:
    """Gathers the evidence and the candidates of one source."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._collection = Collection(repository)
        self._redactor = Redactor(repository.secrets.masker())
        self._digest = Digest(self._redactor)
        self._candidates: list[Candidate] = []

    def read(self, source: str) -> None:
        if os.path.isfile(source):
            if is_markdown(source) or source.lower().endswith(".txt"):
                self._read_markdown(os.path.realpath(source))
            else:
                self._read_transcript(source)
            return
        for name in (source, source.lower()):
            if re.fullmatch(_UUID, name) and self._repository.disk.exists(f"{_CONVERSATIONS}/{name}"):
                self._read_scaffolding(f"{_CONVERSATIONS}/{name}")
                return
        transcript = named_transcript(source)
        if not transcript:
            raise CannotRun(
                f"{source} is not a file, a conversation's id or a folder under {_CONVERSATIONS}/"
            )
        self._read_transcript(transcript)

    def _read_transcript(self, path: str) -> None:
        for turn in read_turns(path):
            self._digest.add(turn)
            if turn.kind in ("prompt", "rejection") and "remember" in turn.text.lower():
                self._candidates += find_remembered(self._redactor.read(turn.text), "typed by the user")

    def _read_markdown(self, path: str, is_evidence: bool = True) -> None:
        document = _read_file(self._repository, path)
        self._redactor.read(document.text[: document.body_start])
        text = visible_text(self._redactor.read(document.body))
        name = os.path.basename(path)
        self._candidates += [*find_decisions(text, name), *find_remembered(text, name)]
        if is_evidence:
            for section in re.split(r"\n(?=#{1,3} )", text):
                self._digest.add_note(section)

    def _read_scaffolding(self, folder: str) -> None:
        disk = self._repository.disk
        if disk.exists(f"{folder}/agent-memory/context.md"):
            self._read_markdown(f"{folder}/agent-memory/context.md")
        if disk.exists(f"{folder}/specs/design.md"):
            self._read_markdown(f"{folder}/specs/design.md", is_evidence=False)
        if disk.exists(QUEUE):
            self._candidates += read_queue(_read_file(self._repository, QUEUE).text, self._redactor.read)

    def distill(self, source: str | None) -> Distillation:
        room = MOST_CHARACTERS - _HEADINGS_CHARACTERS
        room -= min(len(self._collection.locations), _MOST_NEARBY) * _LEARNING_CHARACTERS
        offers = []
        unlisted = 0
        for candidate in self._list_open_candidates():
            size = len(candidate.text) + 3 * candidate.text.count("\n")
            size += len(candidate.where) + len(candidate.agent) + _LEARNING_CHARACTERS
            if len(candidate.text) > _LONGEST_CANDIDATE:  # cut short, it could say something else
                self._digest.add_note(candidate.text)
            elif unlisted or room - size < _LEAST_ROOM:
                unlisted += 1
            else:
                offers.append(Offer(candidate, self._find_similar(candidate)))
                room -= size
        evidence, left_out = self._digest.evidence(room)
        return Distillation(source, evidence + self._list_nearby(evidence), left_out + unlisted, offers)

    def _list_open_candidates(self) -> Iterator[Candidate]:
        """List those that were not declined, each once, redacted."""
        unique: dict[str, Candidate] = {}
        for candidate in self._candidates:
            key = _identify(candidate)
            if key in unique:
                lines = (*unique[key].queue_lines, *candidate.queue_lines)
                unique[key] = unique[key]._replace(queue_lines=lines)
            else:
                unique[key] = candidate
        declined = _read_declined(self._repository)
        redact = self._redactor.redacted
        for candidate in unique.values():
            redacted = candidate._replace(
                text=redact(candidate.text).strip(),
                topic=redact(candidate.topic),
                where=redact(candidate.where),
                tags=tuple(map(redact, candidate.tags)),
                agent=redact(candidate.agent),
            )
            if redacted.text and _identify(redacted) not in declined:
                yield redacted

    def _find_similar(self, candidate: Candidate) -> Record | None:
        similar = self._collection.find_similar(make_gist(candidate.topic, candidate.text))
        return next((record for record, _ in similar), None)

    def _list_nearby(self, evidence: list[Evidence]) -> list[Evidence]:
        """List the learnings that share most of the evidence's main words, so that none is written twice."""
        collection = self._collection
        uses = Counter(terms(" ".join(part.text for part in evidence)))
        if not uses or not collection.locations:
            return []
        paths = collection.index_words().search_terms([word for word, _ in uses.most_common(40)])
        current = (
            path for path in paths if path in collection.locations and not collection.record(path).retired
        )
        records = map(collection.record, islice(current, _MOST_NEARBY))
        return [
            Evidence("learning", f"{shorten(record.topic, 100)} ({record.shown.path})") for record in records
        ]


def _read_file(repository: Repository, path: str) -> Document:
    try:
        return Document.decode(repository.disk.read(path, INSTRUCTION_BYTES))
    except Unreadable as error:
        raise CannotRun(f"{path} {error}") from None


def is_stored_in(candidate: Candidate, record: Record, is_shared: bool) -> bool:
    """Whether a learning is the candidate word for word, and reaches all whom the candidate is meant for."""
    if (is_shared and record.location.personal) or record.agents not in ([], [candidate.agent]):
        return False
    text = re.sub(r"(?m)^#+ .*", "", record.shown.document.body)  # `capture` may have added headings
    return text.split() == candidate.text.split()


def settle(repository: Repository, stored: list[Candidate], declined: list[Candidate]) -> None:
    """Take both out of the queue, and never offer the declined again."""
    settled_lines: set[str] = set()
    for candidate in stored + declined:
        settled_lines.update(candidate.queue_lines)
    if settled_lines:
        queue = _read_file(repository, QUEUE)
        lines = re.findall(r"[^\n]*\n|[^\n]+", queue.source)
        kept = "".join(line for line in lines if line.rstrip("\r\n") not in settled_lines)
        repository.write([Change(QUEUE, queue.encode(), Document(kept, queue.bom).encode())])
    if declined:
        os.makedirs(state_folder(repository.root), exist_ok=True)
        with open(_declined_file(repository), "a", encoding="ascii") as file:
            file.write("".join(f"{_identify(candidate)}\n" for candidate in declined))


def _read_declined(repository: Repository) -> set[str]:
    if not os.path.exists(_declined_file(repository)):
        return set()
    with open(_declined_file(repository), encoding="ascii", errors="replace") as file:
        return set(file.read().split())


def _declined_file(repository: Repository) -> str:
    return os.path.join(state_folder(repository.root), "declined-candidates")


def _identify(candidate: Candidate) -> str:
    """Only spacing is left out: `a < b` is not `a > b`, and `-f` is not `-F`."""
    identity = (candidate.text.split(), candidate.is_shared, candidate.agent)
    return hashlib.sha256(ascii(identity).encode()).hexdigest()[:20]
