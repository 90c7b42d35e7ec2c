"""What happens in a conversation, in terms that hold for every agent.

The agent hook loads this and the `*_session` modules at every tool call, so they import next to nothing.
"""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple, Protocol

LINE_BYTES = 4 * 1024 * 1024
# Parsed, an empty list takes thirty times the room of its text.
_MOST_CONTAINERS = 100_000

Json = dict[str, Any]
TurnKind = Literal["prompt", "reply", "command", "edit", "output", "error", "rejection"]


class Write(NamedTuple):
    """One file that a tool call writes. Paths are as the agent gave them."""

    file: str
    apply: Callable[[str], str | None]  # from the old text to the new; None if the tool itself will refuse
    added: list[str]  # the lines that are put in
    removed: list[str]  # and those that they replace
    source: str = ""  # the file that holds the old text, if it is being moved
    # From the new text back to the old. Where that is unknown it is empty, so that everything counts as new.
    undo: Callable[[str], str] = lambda _: ""


class Run(NamedTuple):
    """A shell command that has ended."""

    command: str
    output: str
    failed: bool | None  # None if the agent does not say


class Turn(NamedTuple):
    """One step in a transcript."""

    kind: TurnKind
    text: str = ""  # of an edit, the file; of a rejection, the user's reason
    call: str = ""  # the id that ties a command to its result


class Answer(NamedTuple):
    """The hook's exit code, standard output and standard error."""

    code: int = 0
    output: str = ""
    error: str = ""


class GuardedSession(Protocol):
    """An agent whose writes the hook can read and deny. A module fits this."""

    def is_event(self, event: Json) -> bool:
        """Tell whether this agent sent the event."""

    def working_folder(self, event: Json) -> str:
        """Return the folder from which the event's paths start, or an empty string if it does not say."""

    def writes(self, event: Json) -> list[Write]:
        """Return the files that the event's tool call writes."""

    def deny(self, reason: str) -> Answer:
        """Return the answer that stops a tool call, and tells the model why."""


class Session(GuardedSession, Protocol):
    """An agent of which we also read every other event, and the transcripts. A module fits this."""

    NAME: str  # of its `Agent`

    def command(self, event: Json) -> str:
        """Return the shell command that the event's tool call runs, or an empty string."""

    def run(self, event: Json) -> Run | None:
        """Return the shell command whose end the event reports, if it does."""

    def read_typed_text(self, message: str) -> str:
        """Return the user's own words in a message, to which the client adds much."""

    def reply(self, event_name: str, text: str) -> Answer:
        """Return the answer to an event that gives `text` to the model."""

    def is_scripted(self, opening: Iterable[Json]) -> bool:
        """Tell whether a program runs the conversation, given the first lines of its transcript."""

    def loads_instructions(self, subagent: str) -> bool:
        """Tell whether this kind of subagent is given the instruction files. The main agent has no name."""

    def is_entry(self, entry: Json) -> bool:
        """Tell whether this line shows a transcript to be the agent's."""

    def turns(self, lines: Iterable[bytes]) -> Iterator[Turn]:
        """Return the steps that these lines of a transcript record."""

    def running_id(self) -> str:
        """Return the id of the conversation in whose shell we run, or an empty string."""

    def transcripts_named(self, conversation_id: str) -> list[str]:
        """Return the paths of the transcripts with this id."""

    def transcripts_near(self, root: str) -> list[str]:
        """Return the paths of the transcripts that may be about the project."""

    def started_in(self, entry: Json) -> str:
        """Return the working directory, if this line records it."""

    def is_filed_under(self, root: str, path: str) -> bool:
        """Tell by its path whether a transcript that records no working directory is the project's."""


def answer_with(data: Json) -> Answer:
    return Answer(output=json.dumps(data))


def add_context(event_name: str, text: str) -> Answer:
    return answer_with({"hookSpecificOutput": {"hookEventName": event_name, "additionalContext": text}})


def transcript_lines(path: str, start: int = 0, end: int | None = None) -> Iterator[bytes]:
    """Yield each line between these offsets, except any over `LINE_BYTES`."""
    with open(path, "rb") as file:
        file.seek(start)
        while True:
            line = file.readline(LINE_BYTES + 1)
            if not line or (end is not None and file.tell() > end):
                return
            if len(line) <= LINE_BYTES:
                yield line
                continue
            while line and not line.endswith(b"\n"):
                line = file.readline(LINE_BYTES)


def agent_home(variable: str, usual: str) -> str:
    return os.path.expanduser(os.environ.get(variable) or os.path.join("~", usual))


def files_matching(folder: str, pattern: str) -> list[str]:
    import glob  # no hook event needs it

    return glob.glob(os.path.join(glob.escape(folder), pattern))


def json_object(line: bytes | str) -> Json:
    """Parse a line that another program wrote. Anything but an object gives an empty one."""
    if isinstance(line, bytes):
        line = line.decode(errors="replace")
    if len(line) > _MOST_CONTAINERS and line.count("[") + line.count("{") > _MOST_CONTAINERS:
        return {}
    try:
        return as_object(json.loads(line.lstrip("\ufeff")))
    except (ValueError, RecursionError):
        return {}


def as_object(value: object) -> Json:
    if isinstance(value, dict):
        return value
    return {}


def as_objects(value: object) -> list[Json]:
    if isinstance(value, list):
        return [item for item in value if isinstance(item, dict)]
    return []


def as_text(value: object) -> str:
    """Read a string, or the text of a list of content blocks. Anything else is empty."""
    if not isinstance(value, str):
        texts = [block.get("text") for block in as_objects(value)]
        return "\n\n".join(as_text(text) for text in texts if isinstance(text, str))
    if value.isascii():
        return value
    return re.sub("[\ud800-\udfff]", "", value)  # JSON may spell half of a surrogate pair


def without_elements(text: str, names: str) -> str:
    """Remove each element whose name matches the pattern `names`. One that is never closed takes the rest."""
    if "<" not in text:
        return text.strip()
    opening_tag = re.compile(rf"<({names})(?: [^<>]{{0,300}})?>")
    kept = []
    position = 0
    while True:
        opening = opening_tag.search(text, position)
        if not opening:
            kept.append(text[position:])
            break
        kept.append(text[position : opening.start()])
        closing_tag = f"</{opening[1]}>"
        closing = text.find(closing_tag, opening.end())
        if closing < 0:
            break
        position = closing + len(closing_tag)
    return "".join(kept).strip()
