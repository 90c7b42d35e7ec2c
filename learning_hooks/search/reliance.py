"""Whether a learning relies on a file or a name, or only tells of it.

A long note lists the files that one fix touched and the commands that were run. That stays true.
"""

import posixpath
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from learning_hooks.core.learning import Learning
from learning_hooks.core.references import quoted_identifiers
from learning_hooks.prose.outline import outline
from learning_hooks.prose.word_lists import is_further_reading, is_history, section_kind

_INSTRUCTING_KEYS = ("rule", "applies_to", "applies_when")
_NAMES_IN_COMMON = 2


class Holder(NamedTuple):
    """The source file that last had a name."""

    path: str
    names: Callable[[], set[str]]  # all that it had then, which takes a call to git


class _Section(NamedTuple):
    line: int  # of its heading
    has_rules: bool = False
    is_further_reading: bool = False
    is_history: bool = False


class Mentions:
    def __init__(self, learning: Learning) -> None:
        self._learning, self._document = learning, learning.document

    def rely_on_file(self, cited: str, lines: Iterable[int], path: str, has_moved: bool) -> bool:
        """`cited` is all or the end of `path`."""
        # Many files have borne a name such as `SKILL.md`, and a note often means any of them.
        is_vague = "/" not in cited and not has_moved
        names_the_folder = posixpath.basename(posixpath.dirname(path)) in self._document.text
        if self._learning.is_brief or (cited in self._learning.topic and (names_the_folder or not is_vague)):
            return True
        return any(
            "](" in self._lines[line - 1]
            or self._is_instruction(line)
            or (not is_vague and self._is_advice(line))
            for line in lines
        )

    def rely_on_name(self, name: str, holder: Holder, cites_files: bool) -> bool:
        learning, text, file = self._learning, self._document.text, holder.path.rpartition("/")[2]
        if any(name in unwanted for unwanted in learning.watch_for):
            return False
        # A report or a saved state may hold any name, without being where it comes from.
        if file.endswith(".json") and file not in text and not learning.is_brief:
            return False
        names_the_file = file.partition(".")[0] in text
        if not learning.is_long or name in f"{learning.topic} {learning.rule}":
            # One mention, in a learning about other files, may be of another thing by that name.
            return names_the_file or not cites_files or text.count(name) != 1 or f"{name}(" in text
        # A long one is full of examples, whose `fetchData` and `setLoading` some file had too.
        if name not in self.quoted:
            return file in text
        return names_the_file or len(self.quoted.keys() & holder.names() - {name}) >= _NAMES_IN_COMMON

    @cached_property
    def quoted(self) -> dict[str, list[int]]:
        return quoted_identifiers(self._learning)

    def _is_instruction(self, line: int) -> bool:
        return line in self._instructing_keys or self._section(line).has_rules

    def _is_advice(self, line: int) -> bool:
        """Whether the line says how things are, or points the reader somewhere."""
        section = self._section(line)
        return section.is_further_reading or not (section.is_history or line in self._outside_prose)

    @cached_property
    def _lines(self) -> list[str]:
        return self._document.text.split("\n")

    @cached_property
    def _instructing_keys(self) -> set[int]:
        fields = (field for key, field in self._learning.fields.items() if key in _INSTRUCTING_KEYS)
        return {line for each in fields for line in self._document.lines_of(each.key.start, each.value.end)}

    @cached_property
    def _outside_prose(self) -> set[int]:
        """The lines of the frontmatter, code blocks and tables."""
        document = self._document
        blocks = (each for each in document.markdown.blocks if each.kind in ("fence", "code", "table"))
        lines = {line for block in blocks for line in document.lines_of(block.start, block.end)}
        return lines.union(range(document.position(document.body_start)[0]))

    def _section(self, line: int) -> _Section:
        return self._sections[bisect_right(self._sections, line, key=attrgetter("line")) - 1]

    @cached_property
    def _sections(self) -> list[_Section]:
        """A subsection is also whatever the section around it is. The title says nothing of that."""
        sections = [_Section(0)]
        for block, above in outline(self._document.markdown):
            if above and above[-1].block == block:
                names = [each.text for each in above if each.level > 1]
                section = _Section(
                    self._document.position(block.start)[0],
                    has_rules="rule" in map(section_kind, names),
                    is_further_reading=any(map(is_further_reading, names)),
                    is_history=any(map(is_history, names)),
                )
                sections.append(section)
        return sections
