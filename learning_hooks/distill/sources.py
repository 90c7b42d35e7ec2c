"""Reading the sources that `distill` takes, and remembering which candidates were settled."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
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
from learning_hooks.core.markdown import visible_text
from learning_hooks.core.wording import shortened
from learning_hooks.distill.candidates import Candidate, decisions, queued, remembered
from learning_hooks.distill.evidence import Digest, Evidence
from learning_hooks.distill.redaction import Redactor
from learning_hooks.prose.terms import terms
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import state_folder
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.similarity import gist

QUEUE = ".scaffolding/.ingest-queue"
MOST_CHARACTERS = 20_000  # of all that is printed
_LONGEST_CANDIDATE = 2000
_HEADINGS_CHARACTERS = 800
_LEAST_ROOM = 8000  # that candidates leave for the evidence
_MOST_NEARBY = 5
_LEARNING_CHARACTERS = 250
_CONVERSATIONS = ".scaffolding/conversations"
_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"


class Distillation(NamedTuple):
    source: str | None
    evidence: list[Evidence]
    left_out: int  # parts and candidates for which there was no room
    candidates: list[tuple[Candidate, Record | None]]  # each with the learning that already says it


def distill_source(repository: Repository, source: str | None, session: str = "") -> Distillation:
    """The default is the conversation `session`, the one in which we run, or the project's latest."""
    source = source or _default_source(repository, session)
    reading = _Reading(repository)
    if source and os.path.isfile(source):
        if source.lower().endswith((".md", ".markdown", ".txt")):
            reading.markdown(os.path.realpath(source))
        else:
            reading.transcript(source)
    elif source and (folder := _scaffolding_folder(repository, source)):
        reading.scaffolding(folder)
    elif source and (path := named_transcript(source)):
        reading.transcript(path)
    elif source:
        raise CannotRun(f"{source} is not a file, a conversation's id or a folder under {_CONVERSATIONS}/")
    return reading.result(source)


def _default_source(repository: Repository, session: str) -> str | None:
    if path := named_transcript(session) or running_transcript():
        return path
    folder = repository.disk.absolute(_CONVERSATIONS)
    names = (
        [name for name in os.listdir(folder) if re.fullmatch(_UUID, name)] if os.path.isdir(folder) else []
    )
    times = {name: _last_written(repository, f"{_CONVERSATIONS}/{name}") for name in names}
    if path := latest_transcript(repository.root):
        times[path] = os.path.getmtime(path)
    return max(times, key=times.__getitem__, default=None)


def _last_written(repository: Repository, folder: str) -> float:
    paths = repository.disk.files(folder) or [folder]
    return max(os.lstat(repository.disk.absolute(path)).st_mtime for path in paths)


def _scaffolding_folder(repository: Repository, uuid: str) -> str | None:
    folders = (f"{_CONVERSATIONS}/{name}" for name in (uuid, uuid.lower()) if re.fullmatch(_UUID, name))
    return next(filter(repository.disk.exists, folders), None)


class _Reading:
    def __init__(self, repository: Repository) -> None:
        self._repository, self._collection = repository, Collection(repository)
        self._redactor = Redactor(repository.secrets.masker())
        self._digest = Digest(self._redactor)
        self._candidates: list[Candidate] = []

    def transcript(self, path: str) -> None:
        for turn in read_turns(path):
            self._digest.add(turn)
            if turn.kind in ("prompt", "rejection") and "remember" in turn.text.lower():
                self._candidates += remembered(self._redactor.read(turn.text), "typed by the user")

    def markdown(self, path: str, is_evidence: bool = True) -> None:
        document = _read(self._repository, path)
        self._redactor.read(document.text[: document.body_start])
        text, name = visible_text(self._redactor.read(document.body)), os.path.basename(path)
        self._candidates += [*decisions(text, name), *remembered(text, name)]
        for section in re.split(r"\n(?=#{1,3} )", text) if is_evidence else ():
            self._digest.add_note(section)

    def scaffolding(self, folder: str) -> None:
        for name, is_evidence in (("agent-memory/context.md", True), ("specs/design.md", False)):
            if self._repository.disk.exists(f"{folder}/{name}"):
                self.markdown(f"{folder}/{name}", is_evidence)
        if self._repository.disk.exists(QUEUE):
            self._candidates += queued(_read(self._repository, QUEUE).text, self._redactor.read)

    def result(self, source: str | None) -> Distillation:
        collection = self._collection
        room = MOST_CHARACTERS - _HEADINGS_CHARACTERS
        room -= min(len(collection.locations), _MOST_NEARBY) * _LEARNING_CHARACTERS
        candidates, unlisted = [], 0
        for each in self._open():
            size = len(each.text) + 3 * each.text.count("\n") + len(each.where) + _LEARNING_CHARACTERS
            if len(each.text) > _LONGEST_CANDIDATE:  # cut short, it could say something else
                self._digest.add_note(each.text)
            elif unlisted or room - size < _LEAST_ROOM:
                unlisted += 1
            else:
                candidates.append((each, _cover(collection, each)))
                room -= size
        evidence, left_out = self._digest.evidence(room)
        return Distillation(source, evidence + _nearby(collection, evidence), left_out + unlisted, candidates)

    def _open(self) -> Iterator[Candidate]:
        """Those that were not declined, each once, redacted."""
        unique: dict[str, Candidate] = {}
        for each in self._candidates:
            first = unique.setdefault(_key(each), each)
            if first is not each and each.queue_lines:
                unique[_key(each)] = first._replace(queue_lines=(*{*first.queue_lines, *each.queue_lines},))
        declined, redacted = _declined(self._repository), self._redactor.redacted
        for each in unique.values():
            each = each._replace(text=redacted(each.text).strip(), topic=redacted(each.topic))
            if each.text and _key(each) not in declined:
                yield each._replace(where=redacted(each.where))


def _cover(collection: Collection, candidate: Candidate) -> Record | None:
    return next((record for record, _ in collection.similar(gist(candidate.topic, candidate.text))), None)


def _nearby(collection: Collection, evidence: list[Evidence]) -> list[Evidence]:
    """The learnings that share most of the evidence's main words, so that none is written twice."""
    words = [word for word, _ in Counter(terms(" ".join(each.text for each in evidence))).most_common(40)]
    paths = collection.word_index().matching(words) if words and collection.locations else ()
    current = (path for path in paths if path in collection.locations and collection.is_current(path))
    records = map(collection.record, islice(current, _MOST_NEARBY))
    return [Evidence("learning", f"{shortened(each.topic, 100)} ({each.shown.path})") for each in records]


def _read(repository: Repository, path: str) -> Document:
    try:
        return Document.decode(repository.disk.read(path, INSTRUCTION_BYTES))
    except Unreadable as error:
        raise CannotRun(f"{path} {error}") from None


def settle(repository: Repository, accepted: Iterable[Candidate], declined: list[Candidate]) -> None:
    """Both leave the queue, and the declined are never offered again."""
    if dropped := {line for candidate in (*accepted, *declined) for line in candidate.queue_lines}:
        queue = _read(repository, QUEUE)
        lines = re.findall(r"[^\n]*\n|[^\n]+", queue.source)
        kept = "".join(line for line in lines if line.rstrip("\r\n") not in dropped)
        change = Change(QUEUE, queue.encode(), Document(kept, queue.bom).encode())
        repository.write([change])
    if declined:
        os.makedirs(state_folder(repository.root), exist_ok=True)
        with open(_declined_file(repository), "a", encoding="ascii") as file:
            file.write("".join(f"{_key(candidate)}\n" for candidate in declined))


def _declined(repository: Repository) -> set[str]:
    if not os.path.exists(_declined_file(repository)):
        return set()
    with open(_declined_file(repository), encoding="ascii", errors="replace") as file:
        return set(file.read().split())


def _declined_file(repository: Repository) -> str:
    return os.path.join(state_folder(repository.root), "declined-candidates")


def _key(candidate: Candidate) -> str:
    words = " ".join(re.findall(r"\w+", candidate.text.casefold()))
    return hashlib.sha256(words.encode()).hexdigest()[:20]
