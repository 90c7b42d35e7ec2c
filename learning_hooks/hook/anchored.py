"""The anchors whose definitions an agent has just read or edited."""

import re
from collections.abc import Iterable

from learning_hooks.agents.session import Write, as_object
from learning_hooks.core.anchors import Anchor
from learning_hooks.core.definitions import find_definitions
from learning_hooks.hook.event import Event
from learning_hooks.triggers.changed_anchors import find_changed_line

_WHOLE_FILE = range(1, 10**9)


def list_edited(anchors: Iterable[Anchor], text: str, writes: list[Write]) -> list[Anchor]:
    """Return the anchors whose definitions the writes changed. They left the file with this text."""
    before = text
    for write in reversed(writes):
        before = write.undo(before)
    return [anchor for anchor in anchors if find_changed_line(anchor, before, text) is not None]


def is_read(anchor: Anchor, text: str, event: Event) -> bool:
    """Tell whether the event showed the agent a line of the anchor's definition."""
    for definition in find_definitions(anchor.path, text, anchor.name):
        for lines in _list_lines_read(event):
            if lines.start <= definition.last and definition.first < lines.stop:
                return True
    return False


def _list_lines_read(event: Event) -> list[range]:
    command = event.session.command(event.data)
    if command:
        ranges = []
        for script in re.findall(r"""sed -n ['"]?([\d,p; ]+)""", command):
            for first, last in re.findall(r"(\d{1,9}),(\d{1,9})p", script):
                ranges.append(range(int(first), int(last) + 1))
        for count in re.findall(r"\bhead -(?:n ?)?(\d{1,9})", command):
            ranges.append(range(1, int(count) + 1))
        return ranges or [_WHOLE_FILE]
    arguments = as_object(event.data.get("tool_input"))
    offset, limit = arguments.get("offset"), arguments.get("limit")
    start = max(offset, 1) if isinstance(offset, int) else 1
    if isinstance(limit, int):
        return [range(start, start + limit)]
    return [range(start, _WHOLE_FILE.stop)]
