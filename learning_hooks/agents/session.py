"""What happens in a conversation, in terms that hold for every agent.

The agent hook loads this and the `*_session` modules at every tool call, so they import next to nothing.
"""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol

LINE_BYTES = 4 * 1024 * 1024
# Parsed, an empty list takes thirty times the room of its text.
_MOST_CONTAINERS = 100_000

Json = dict[str, Any]


class Write(NamedTuple):
    """One file that a tool call writes. Paths are as the agent gave them."""

    file: str
    apply: Callable[[str], str | None]  # from the old text to the new; None if the tool itself will refuse
    added: list[str]  # the lines that are put in
    removed: list[str]  # and those that they replace
    source: str = ""  # the file that holds the old text, if it is being moved


class Run(NamedTuple):
    """A shell command that has ended."""

    command: str
    output: str
    failed: bool | None  # None if the agent does not say


class Turn(NamedTuple):
    """One step in a transcript."""

    kind: str  # prompt, reply, command, edit (of the file in `text`), output, error or rejection
    text: str = ""  # of a rejection, the user's reason
    call: str = ""  # the id that ties a command to its result


class Session(Protocol):
    """One agent's hook events and transcripts. A module fits this."""

    def is_event(self, event: Json) -> bool: ...

    def writes(self, event: Json) -> list[Write]: ...

    def run(self, event: Json) -> Run | None: ...

    def typed(self, message: str) -> str:
        """The user's own words in a message, to which the client adds much."""

    def reply(self, event_name: str, text: str) -> Json:
        """The answer to an event that gives `text` to the model."""

    def is_entry(self, entry: Json) -> bool:
        """Whether this line shows a transcript to be the agent's."""

    def turns(self, lines: Iterable[bytes]) -> Iterator[Turn]: ...

    def running_id(self) -> str:
        """The conversation in whose shell we run, if any."""

    def transcripts_named(self, conversation_id: str) -> list[str]: ...

    def transcripts_near(self, root: str) -> list[str]:
        """Those that may be about the project."""

    def started_in(self, entry: Json) -> str:
        """The working directory, if this line records it."""

    def is_filed_under(self, root: str, path: str) -> bool:
        """For a transcript that records no working directory."""


def added_context(event_name: str, text: str) -> Json:
    return {"hookSpecificOutput": {"hookEventName": event_name, "additionalContext": text}}


def transcript_lines(path: str, start: int = 0, end: int | None = None) -> Iterator[bytes]:
    """Each line between these offsets, except any over `LINE_BYTES`."""
    with open(path, "rb") as file:
        file.seek(start)
        while (line := file.readline(LINE_BYTES + 1)) and (end is None or file.tell() <= end):
            if len(line) <= LINE_BYTES:
                yield line
                continue
            while line and not line.endswith(b"\n"):
                line = file.readline(LINE_BYTES)


def agent_home(variable: str, usual: str) -> str:
    return os.path.expanduser(os.environ.get(variable) or os.path.join("~", usual))


def files_matching(folder: str, pattern: str) -> list[str]:
    import glob

    return glob.glob(os.path.join(glob.escape(folder), pattern))


def json_object(line: bytes | str) -> Json:
    """The object on a line that another program wrote; an empty one if it holds anything else."""
    text = line if isinstance(line, str) else line.decode(errors="replace")
    if len(text) > _MOST_CONTAINERS and text.count("[") + text.count("{") > _MOST_CONTAINERS:
        return {}
    try:
        return as_object(json.loads(text.lstrip("\ufeff")))
    except (ValueError, RecursionError):
        return {}


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_objects(value: object) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def as_text(value: object) -> str:
    """A string, or the text of a list of content blocks. JSON may spell half of a surrogate pair."""
    if not isinstance(value, str):
        texts = (block.get("text") for block in as_objects(value))
        return "\n\n".join(as_text(text) for text in texts if isinstance(text, str))
    return value if value.isascii() else re.sub("[\ud800-\udfff]", "", value)


def without_elements(text: str, names: str) -> str:
    """Less each element whose name matches the pattern `names`. One that is never closed takes the rest."""
    kept, at = [], 0
    while "<" in text and (tag := re.compile(rf"<({names})(?: [^<>]{{0,300}})?>").search(text, at)):
        kept.append(text[at : tag.start()])
        closing = text.find(f"</{tag[1]}>", tag.end())
        at = closing + len(f"</{tag[1]}>") if closing >= 0 else len(text)
    return "".join([*kept, text[at:]]).strip()
