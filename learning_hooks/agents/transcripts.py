"""Finding a conversation's transcript, and reading it whichever agent wrote it."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from learning_hooks.agents import claude_session, codex_session
from learning_hooks.agents.session import Json, Session, Turn, json_object, transcript_lines
from learning_hooks.core.errors import CannotRun

_SESSIONS: list[Session] = [claude_session, codex_session]
_OPENING_LINES = 200


def session_of(event: Json) -> Session:
    """The first agent's takes any event, so it is asked last."""
    return next(session for session in reversed(_SESSIONS) if session.is_event(event))


def read_turns(path: str, start: int = 0, end: int | None = None) -> Iterator[Turn]:
    """Those between these offsets."""
    session = next((each for entry in _opening(path) for each in _SESSIONS if each.is_entry(entry)), None)
    if session is None and any(line.strip() for line in islice(transcript_lines(path), _OPENING_LINES)):
        raise CannotRun(f"{path} is neither a transcript of Claude Code or Codex nor a Markdown file")
    return session.turns(transcript_lines(path, start, end)) if session else iter(())


def named_transcript(conversation_id: str) -> str | None:
    if not re.fullmatch(r"[\w-]+", conversation_id):
        return None
    found = (path for session in _SESSIONS for path in session.transcripts_named(conversation_id))
    return max(found, key=os.path.getmtime, default=None)


def running_transcript() -> str | None:
    """That of the conversation in whose shell we run."""
    running = filter(None, (named_transcript(session.running_id()) for session in _SESSIONS))
    return max(running, key=os.path.getmtime, default=None)


def latest_transcript(root: str) -> str | None:
    """The last written of those that were started in this project."""
    near = {
        path: session
        for session in _SESSIONS
        for spelling in (root, os.path.realpath(root))
        for path in session.transcripts_near(spelling)
        if os.path.isfile(path) and os.path.getsize(path)
    }
    latest_first = sorted(near, key=os.path.getmtime, reverse=True)
    return next((path for path in latest_first if _was_started_in(root, path, near[path])), None)


def _was_started_in(root: str, path: str, session: Session) -> bool:
    folder = next(filter(None, map(session.started_in, _opening(path))), "")
    if not folder:
        return session.is_filed_under(root, path)
    inside = os.path.join(os.path.realpath(root), "")
    return os.path.isabs(folder) and os.path.join(os.path.realpath(folder), "").startswith(inside)


def _opening(path: str) -> Iterator[Json]:
    return map(json_object, islice(transcript_lines(path), _OPENING_LINES))
