"""The files, anchors, scripts and names that a text relies on, each with the lines that cite it.

A short learning relies on all that it cites, and so do the title and the rule of a long one. The rest of a
long learning mentions much in passing, so there are two exceptions. What it only tells of as the past does
not count, nor does a path in a listing. And it must be clear which file a path or a name belongs to.
"""

import re
from functools import cached_property

from learning_hooks.core.anchors import Anchor, parse_anchor
from learning_hooks.core.learning import Learning
from learning_hooks.core.references import cited_lines, is_identifier, names_in, quoted_identifiers
from learning_hooks.staleness.old_commits import belongs_to_old_commit
from learning_hooks.staleness.scripts import Script, find_commands
from learning_hooks.staleness.story import Story

# What a learning watches for, it wants gone. `promoted_to` is a record that our own commands keep.
_KEYS_THAT_CITE_NOTHING = ("watch_for", "watch_command", "promoted_to")
_MOST_MENTIONS = 20  # of one thing that are looked at


class Citations:
    def __init__(self, learning: Learning, is_instruction_file: bool = False) -> None:
        self.learning = learning
        self._document = learning.document
        self._may_tell_a_story = not learning.is_brief and not is_instruction_file

    # Files

    @cached_property
    def paths(self) -> dict[str, list[int]]:
        """Whatever is written like a path, with its lines."""
        return cited_lines(self.learning)

    def list_path_lines(self, path: str) -> list[int]:
        """Return the lines that rely on a path as it is today."""
        lines = self._drop_story(path.rpartition("/")[2], self.paths[path])
        if self._may_tell_a_story and path not in self._central_text:
            # There a path is mostly a command that was run, its output or an example.
            lines = [line for line in lines if not self._story.is_in_a_listing(line)]
        return [line for line in lines if not self._cites_only_an_old_commit(path, line)]

    def is_central(self, path: str) -> bool:
        """Tell whether the learning is short, or gives the path in its title, its rule or `applies_to`."""
        return self.learning.is_brief or path in self._central_text or path in self.learning.applies_to

    def _cites_only_an_old_commit(self, path: str, line: int) -> bool:
        start, end = self._document.span_of_line(line)
        mentions = list(re.compile(re.escape(path)).finditer(self._document.text, start, end))
        if not mentions:  # it is spelt as a relative link
            return False
        return all(
            belongs_to_old_commit(self._document, *mention.span()) for mention in mentions[:_MOST_MENTIONS]
        )

    # Anchors and scripts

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
        """The scripts that its commands run, with their lines."""
        lines_by_script: dict[Script, list[int]] = {}
        for script, offset in find_commands(self._document):
            lines_by_script.setdefault(script, []).append(self._document.position(offset)[0])
        return lines_by_script

    def list_script_lines(self, script: Script) -> list[int]:
        """Return the lines that tell you to run a script. There are none if the learning watches for it."""
        if not self._lines_that_cite_nothing.isdisjoint(self.scripts[script]):
            return []
        return self._drop_story(script.name, self.scripts[script])

    # Names

    @cached_property
    def names(self) -> dict[str, list[int]]:
        """The identifiers that it quotes as code, with their lines."""
        names = quoted_identifiers(self.learning)
        # A code block is full of local names and libraries' methods, so there only functions count.
        for name, lines in quoted_identifiers(self.learning, blocks=True).items():
            if name in self._called_names and is_identifier(name):
                names[name] = sorted(names.get(name, []) + lines)
        watched = names_in(" ".join(self.learning.watch_for))
        return {name: lines for name, lines in names.items() if name not in watched}

    @cached_property
    def central_names(self) -> set[str]:
        """The names that count whichever file defined them."""
        if self.learning.is_brief:
            return set(self.names)
        words = names_in(self._central_text)
        return {word for word in words if is_identifier(word) or f"{word}(" in self._central_text}

    def list_name_lines(self, name: str) -> list[int]:
        """Return the lines that rely on a name."""
        return self._drop_story(name, self.names.get(name, []))

    @cached_property
    def _called_names(self) -> set[str]:
        return set(re.findall(r"(?<![\w.])(\w++)\(", self._document.text))

    # What does not count

    def _drop_story(self, word: str, lines: list[int]) -> list[int]:
        lines = [line for line in lines if line not in self._lines_that_cite_nothing][:_MOST_MENTIONS]
        if not self._may_tell_a_story or word in self._central_text:
            return lines
        return [line for line in lines if not self._story.tells_of(word, line)]

    @cached_property
    def _story(self) -> Story:
        return Story(self._document)

    @cached_property
    def _central_text(self) -> str:
        return f"{self.learning.topic}\n{self.learning.rule}"

    @cached_property
    def _lines_that_cite_nothing(self) -> set[int]:
        lines: set[int] = set()
        for key in _KEYS_THAT_CITE_NOTHING:
            field = self.learning.fields.get(key)
            if field:
                lines.update(self._document.lines_of(field.key.start, field.value.end))
        return lines
