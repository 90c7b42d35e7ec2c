"""Telling which agent sent an event or wrote a transcript, and finding a conversation's transcript."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from learning_hooks.agents import claude_session, codex_session, copilot_session, cursor_session
from learning_hooks.agents.session import GuardedSession, Json, Session, Turn, json_object, transcript_lines
from learning_hooks.core.errors import CannotRun

# Claude Code's takes any event, so it comes last.
_SESSIONS: list[Session] = [codex_session, claude_session]
_ONLY_GUARDED: list[GuardedSession] = [cursor_session, copilot_session]
_OPENING_LINES = 200


def find_only_guarded(event: Json) -> GuardedSession | None:
    """Find the sender of an event among the agents of which we read nothing but writes."""
    for session in _ONLY_GUARDED:
        if session.is_event(event):
            return session
    return None


def find_session(event: Json) -> Session:
    """Find the sender of an event among the agents whose every event we read."""
    senders = [session for session in _SESSIONS if session.is_event(event)]
    return senders[0]


def read_turns(path: str, start: int = 0, end: int | None = None) -> Iterator[Turn]:
    """Read the turns between these offsets."""
    for entry in read_opening(path):
        for session in _SESSIONS:
            if session.is_entry(entry):
                return session.turns(transcript_lines(path, start, end))
    if any(line.strip() for line in islice(transcript_lines(path), _OPENING_LINES)):
        raise CannotRun(f"{path} is neither a transcript of Claude Code or Codex nor a Markdown file")
    return iter(())


def read_opening(path: str) -> Iterator[Json]:
    return map(json_object, islice(transcript_lines(path), _OPENING_LINES))


def named_transcript(conversation_id: str) -> str | None:
    if not re.fullmatch(r"[\w-]+", conversation_id):
        return None
    paths = []
    for session in _SESSIONS:
        paths += session.transcripts_named(conversation_id)
    return max(paths, key=os.path.getmtime, default=None)


def running_transcript() -> str | None:
    """Find the transcript of the conversation in whose shell we run."""
    paths = [named_transcript(session.running_id()) for session in _SESSIONS]
    return max((path for path in paths if path), key=os.path.getmtime, default=None)


def latest_transcript(root: str) -> str | None:
    """Find the last written of the transcripts that were started in this project."""
    session_by_path = {}
    for session in _SESSIONS:
        for path in session.transcripts_near(root) + session.transcripts_near(os.path.realpath(root)):
            if os.path.isfile(path) and os.path.getsize(path):
                session_by_path[path] = session
    for path in sorted(session_by_path, key=os.path.getmtime, reverse=True):
        if _was_started_in(root, path, session_by_path[path]):
            return path
    return None


def _was_started_in(root: str, path: str, session: Session) -> bool:
    for entry in read_opening(path):
        folder = session.started_in(entry)
        if folder:
            inside = os.path.join(os.path.realpath(root), "")
            return os.path.isabs(folder) and os.path.join(os.path.realpath(folder), "").startswith(inside)
    return session.is_filed_under(root, path)
