"""The files, anchors, scripts and names that a text relies on, each with the lines that cite it."""

import re
from functools import cached_property

from learning_hooks.core.anchors import Anchor, parse_anchor
from learning_hooks.core.learning import Learning
from learning_hooks.core.references import cited_lines, quoted_identifiers
from learning_hooks.staleness.old_commits import belongs_to_old_commit
from learning_hooks.staleness.scripts import Script, find_commands

# What a learning watches for, it wants gone. The rest is a record that our own commands keep.
_KEYS_THAT_CITE_NOTHING = ("watch_for", "watch_command", "promoted_to")
_MOST_MENTIONS = 20  # of one path on one line that are looked at


class Citations:
    def __init__(self, learning: Learning) -> None:
        self.learning = learning
        self._document = learning.document

    @cached_property
    def paths(self) -> dict[str, list[int]]:
        """Whatever is written like a path. `list_current_lines` tells which lines mean today's file."""
        return cited_lines(self.learning)

    def list_current_lines(self, path: str) -> list[int]:
        """Return the lines that cite a path as it is today, and not as an old commit had it."""
        lines = [line for line in self.paths[path] if line not in self._lines_that_cite_nothing]
        return [line for line in lines if not self._cites_only_an_old_commit(path, line)]

    def _cites_only_an_old_commit(self, path: str, line: int) -> bool:
        start, end = self._document.span_of_line(line)
        mentions = list(re.compile(re.escape(path)).finditer(self._document.text, start, end))
        if not mentions:  # it is spelt as a relative link
            return False
        return all(
            belongs_to_old_commit(self._document, *found.span()) for found in mentions[:_MOST_MENTIONS]
        )

    @cached_property
    def anchors(self) -> dict[Anchor, tuple[str, int]]:
        """Each anchor under `applies_to`, with its spelling and its line."""
        anchors: dict[Anchor, tuple[str, int]] = {}
        for entry in self.learning.applies_to:
            anchor = parse_anchor(entry)
            if anchor:
                key_start = self.learning.fields["applies_to"].key.start
                offset = self._document.text.find(entry, key_start, self._document.body_start)
                anchors.setdefault(anchor, (entry, self._document.position(max(offset, key_start))[0]))
        return anchors

    @cached_property
    def scripts(self) -> dict[Script, list[int]]:
        lines_by_script: dict[Script, list[int]] = {}
        for script, offset in find_commands(self._document):
            lines_by_script.setdefault(script, []).append(self._document.position(offset)[0])
        unwanted = set()
        for script, lines in lines_by_script.items():
            if not self._lines_that_cite_nothing.isdisjoint(lines):
                unwanted.add(script)
        return {script: lines for script, lines in lines_by_script.items() if script not in unwanted}

    @cached_property
    def names(self) -> dict[str, list[int]]:
        """The identifiers in its code spans."""
        watched = " ".join(self.learning.watch_for)
        quoted = quoted_identifiers(self.learning)
        return {name: lines for name, lines in quoted.items() if name not in watched}

    @cached_property
    def _lines_that_cite_nothing(self) -> set[int]:
        lines: set[int] = set()
        for key in _KEYS_THAT_CITE_NOTHING:
            field = self.learning.fields.get(key)
            if field:
                lines.update(self._document.lines_of(field.key.start, field.value.end))
        return lines
