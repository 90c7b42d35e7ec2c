"""Whether a learning relies on a file or a name, or only tells of it.

A long note lists the files that one fix touched and the commands that were run. That stays true.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from learning_hooks.core.learning import Learning
from learning_hooks.prose.word_lists import is_further_reading, is_history, section_kind

_INSTRUCTING_KEYS = ("rule", "applies_to", "applies_when")


class Mentions:
    def __init__(self, learning: Learning) -> None:
        self._learning, self._document = learning, learning.document

    def rely_on_file(self, cited: str, lines: Iterable[int], has_moved: bool) -> bool:
        if self._learning.is_brief or cited in self._learning.topic:
            return True
        # Many files have borne a name such as `SKILL.md`, and a note often means any of them.
        is_vague = "/" not in cited and not has_moved
        return any(
            "](" in self._lines[line - 1]
            or self._is_instruction(line)
            or (not is_vague and self._is_advice(line))
            for line in lines
        )

    def rely_on_name(self, name: str, holder: str, cites_files: bool) -> bool:
        """`holder` is the file that last had it."""
        text, file = self._document.text, holder.rpartition("/")[2]
        if any(name in unwanted for unwanted in self._learning.watch_for):
            return False
        # A report or a saved state may hold any name, without being where it comes from.
        if file.endswith(".json") and file not in text and not self._learning.is_brief:
            return False
        # One mention, in a learning about other files, may be of another thing by that name.
        return (
            not cites_files or file.partition(".")[0] in text or text.count(name) != 1 or f"{name}(" in text
        )

    def _is_instruction(self, line: int) -> bool:
        fields = (field for key, field in self._learning.fields.items() if key in _INSTRUCTING_KEYS)
        return any(line in self._document.lines_of(each.key.start, each.value.end) for each in fields) or any(
            section_kind(heading) == "rule" for heading in self._headings(line)
        )

    def _is_advice(self, line: int) -> bool:
        """Whether the line says how things are, or points the reader somewhere."""
        headings = self._headings(line)
        return any(map(is_further_reading, headings)) or not (
            line in self._records or any(map(is_history, headings))
        )

    @cached_property
    def _lines(self) -> list[str]:
        return self._document.text.split("\n")

    @cached_property
    def _records(self) -> set[int]:
        """The lines of the frontmatter, code blocks and tables."""
        document = self._document
        blocks = (each for each in document.markdown.blocks if each.kind in ("fence", "code", "table"))
        spans = [(each.start, each.end) for each in blocks] + [(0, document.body_start)] * bool(
            document.body_start
        )
        return {line for span in spans for line in document.lines_of(*span)}

    def _headings(self, line: int) -> list[str]:
        starts, sections = self._sections
        return sections[bisect_right(starts, line) - 1]

    @cached_property
    def _sections(self) -> tuple[list[int], list[list[str]]]:
        """The line on which each starts, and the headings that it is under, less the title."""
        markdown, starts, sections = self._document.markdown, [0], [list[str]()]
        above: dict[int, str] = {}
        for block in (each for each in markdown.blocks if each.kind == "heading"):
            level, heading = markdown.heading(block)
            above = {outer: text for outer, text in above.items() if outer < level} | {level: heading[:200]}
            starts.append(self._document.position(block.start)[0])
            sections.append([text for outer, text in above.items() if outer > 1])
        return starts, sections
