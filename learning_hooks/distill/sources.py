"""Reading the sources that `distill` takes, and relating its candidates to the learnings."""

import os
import re
from itertools import islice
from typing import NamedTuple

from learning_hooks.agents.transcripts import latest_transcript, transcript_lines
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Unreadable
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.distill.candidate import Candidate, Criteria, best, criteria
from learning_hooks.distill.conversation import distill_conversation
from learning_hooks.distill.notes import distill_markdown, distill_queue
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.similarity import gist

QUEUE = ".scaffolding/.ingest-queue"
_CONVERSATIONS = ".scaffolding/conversations"


class Distillation(NamedTuple):
    source: str | None
    candidates: list[Candidate]


def distill_source(repository: Repository, source: str | None) -> Distillation:
    source = source or latest_transcript(repository.root) or latest_transcript(os.getcwd())
    if source is None:
        return Distillation(None, [])
    if os.path.isfile(source):
        if not source.lower().endswith((".md", ".markdown", ".txt")):
            _refuse_unless_transcript(source)
            return Distillation(source, from_transcript(repository, source))

        text = _read(repository, os.path.realpath(source)).text
        return Distillation(
            source, best(distill_markdown(text, os.path.basename(source), _criteria(repository)))
        )
    if not re.fullmatch(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}", source):
        raise CannotRun(f"{source} is neither a file nor the UUID of a folder under {_CONVERSATIONS}/")
    return Distillation(source, _from_scaffolding(repository, source))


def _refuse_unless_transcript(path: str) -> None:
    whole_lines = [
        line for line in islice(transcript_lines(path), 50) if line.endswith(b"\n") and line.strip()
    ]
    if whole_lines and not any(b'"type"' in line for line in whole_lines):
        raise CannotRun(f"{path} is neither a Claude Code transcript nor a Markdown file")


def from_transcript(repository: Repository, path: str) -> list[Candidate]:
    return distill_conversation(transcript_lines(path), _criteria(repository)).candidates


def _from_scaffolding(repository: Repository, uuid: str) -> list[Candidate]:

    folder = next(
        (path for name in (uuid, uuid.lower()) if repository.disk.exists(path := f"{_CONVERSATIONS}/{name}")),
        None,
    )
    if folder is None:
        raise CannotRun(f"there is no folder {_CONVERSATIONS}/{uuid}")
    wanted, found = _criteria(repository), []
    for name, decisions_only in (("agent-memory/context.md", False), ("specs/design.md", True)):
        if repository.disk.exists(f"{folder}/{name}"):
            found += distill_markdown(
                _read(repository, f"{folder}/{name}").text, name, wanted, decisions_only
            )
    if repository.disk.exists(QUEUE):
        found += distill_queue(_read(repository, QUEUE).text, wanted)
    return best(found)


def _criteria(repository: Repository) -> Criteria:
    return criteria(repository.config.distill_look_for, repository.config.distill_ignore)


def _read(repository: Repository, path: str) -> Document:
    try:
        return Document.decode(repository.disk.read(path, INSTRUCTION_BYTES))
    except Unreadable as error:
        raise CannotRun(f"{path} {error}") from None


def with_cover(repository: Repository, candidates: list[Candidate]) -> list[tuple[Candidate, Record | None]]:
    """Each with the learning that already says it, if any."""
    if not candidates:
        return []
    collection = Collection(repository)
    return [
        (each, next((record for record, _ in collection.similar(gist(each.topic, each.text))), None))
        for each in candidates
    ]


def queue_without(repository: Repository, settled: list[Candidate]) -> list[Change]:
    dropped = {line for candidate in settled for line in candidate.queue_lines}
    if not dropped:
        return []
    queue = _read(repository, QUEUE)
    kept = (
        line for line in re.findall(r"[^\n]*\n|[^\n]+", queue.source) if line.rstrip("\r\n") not in dropped
    )
    return [Change(QUEUE, queue.encode(), Document("".join(kept), queue.bom).encode())]
