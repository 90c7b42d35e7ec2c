"""Rewriting or removing a rule or skill that is in a file already. Only what we wrote is ever removed."""

import re
from collections.abc import Callable
from functools import partial
from textwrap import dedent

from learning_hooks.agents.digests import digest_frontmatter
from learning_hooks.agents.markers import (
    Added,
    Marker,
    Promoted,
    cut_marker_out,
    find_copies,
    find_end_of_ours,
    find_mentions,
    find_promoted,
    find_stray_rule,
    is_as_written,
)
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.promote.rule_edits import (
    Rendering,
    edit_lines,
    find_blank_line_above,
    find_headings,
    make_own_file,
    read_gap,
    refuse_if_others_changed,
    with_digests,
)
from learning_hooks.secrets.mask import Scan

# What a file that promotions made holds besides its rules.
_PREAMBLE = r"(?:@[./]*AGENTS\.md\s*|---\s+(?:alwaysApply: true|applyTo: .\*\*.)\s+---\s*)?"
_SCOPE_WORDS = r"^For (?:`[^`]*[*/][^`]*`|all files|except|[,\s])+:\s"
_SECTION_END = r"\s*+(?:\Z|#{1,2} |<|\[[^\]\n]*\]:|\w[^\n]*\n[-=]+\r?\n)"
_END_OF_FIRST_PARAGRAPH = r"(?<=\n)(?![ \t]+(?![-*+] |\d+[.)] )\S)"
_MOST_LINES_SHOWN = 12


class EditedByHand(Refused):
    """A change was refused because it could take a person's text along."""

    def __init__(self, file: str, problem: str, lines: str, remedy: str) -> None:
        super().__init__(f"in {file}, {problem}:\n{lines}\nNothing was changed. {remedy}.")
        self.problem = problem
        self.lines = lines


class Copy:
    """One copy of a learning's rule or skill, which a person may have edited since.

    Where a change could take their text along, it is refused with the lines, unless `force` is set.
    `read_sources` gives the texts that the learning has had, which only a marker of format 1 needs.
    """

    def __init__(
        self,
        file: str,
        document: Document,
        promoted: Promoted,
        read_sources: Callable[[], list[str]],
        force: bool,
    ) -> None:
        self.file = file
        self.document = document
        self.promoted = promoted
        self.marker = promoted.marker
        self._read_sources = read_sources
        self._force = force

    @property
    def wording(self) -> str:
        """The rule as it stands, without its bullet and the words that say its scope."""
        return re.sub(_SCOPE_WORDS, "", self._text)

    @property
    def kind(self) -> str:
        if self.promoted.is_skill:
            return "skill"
        if self.marker.added is Added.WHOLE or re.match(_SCOPE_WORDS, self._text):
            return "scoped-rule"
        return "rule"

    @property
    def _text(self) -> str:
        item = self.document.text[self.promoted.item : self.promoted.end]
        return re.sub(r"^\s*(?:[-*+]|\d+[.)])\s+", "", item)

    def read_body(self) -> str:
        """Return the skill without its marker, or the rule's item without lines that were added below."""
        if self.promoted.is_skill:
            return cut_marker_out(self.document, self.promoted)
        end = find_end_of_ours(self.document, self.promoted, self._list_sources())
        return self.document.text[self.promoted.item : end or self.promoted.end]

    def show_lines(self) -> str:
        if self.promoted.is_skill:
            return show_lines(self.document, self.promoted.item, len(self.document.text))
        return show_lines(self.document, self.promoted.item, self.promoted.end)

    def is_as_written(self) -> bool:
        return is_as_written(self.document, self.promoted, self._list_sources())

    def has_added_lines(self) -> bool:
        if self.promoted.is_skill:
            return False
        return self.promoted.item + len(self.read_body()) < self.promoted.end

    def says(self, rendering: Rendering) -> bool:
        """Tell whether its text, as it stands, differs from the body of `rendering` in formatting at most."""
        marker = with_digests(Marker(self.marker.path, "", added=self.marker.added), rendering)
        return is_as_written(self.document, self.promoted._replace(marker=marker))

    def was_written_as(self, rendering: Rendering) -> bool:
        """Tell whether the marker recorded `rendering`, whatever stands below it now."""
        return self.marker.format != 1 and with_digests(self.marker, rendering) == self.marker

    def with_marker(self, marker: Marker) -> Document:
        """Return the file with only this copy's marker replaced."""
        return self.document.apply_edits([Edit(self.promoted.start, self.promoted.marker_end, str(marker))])

    def rewrite(self, marker: Marker, rendering: Rendering) -> Document:
        """Return the file with `rendering` in place of this copy. Lines that a person added below stay."""
        marker = self._complete_marker(marker, rendering)
        if self.says(rendering):
            edited = self.with_marker(marker)
        elif self.promoted.is_skill:
            self._guard_skill()
            source = make_own_file(marker, rendering).source
            return Document(source.replace("\n", self.document.newline), self.document.bom)
        else:
            edited = edit_lines(self.document, partial(self._plan_item, marker, rendering.body))
        if marker.added is Added.WHOLE:
            edited = self._replace_frontmatter(edited, rendering.frontmatter)
        refuse_if_others_changed(self.document, edited, self.marker.path)
        return edited

    def plan_rewrite(self, marker: Marker, rendering: Rendering) -> Edit:
        """Return `rewrite` as one edit that is not read back, for a list item that ends in a line break."""
        marker = self._complete_marker(marker, rendering)
        if self.says(rendering):
            return Edit(self.promoted.start, self.promoted.marker_end, str(marker))
        start, end, lines = self._plan_item(marker, rendering.body, self.document)
        return Edit(start, end, re.sub(r"\r?\n", self.document.newline, lines))

    def _complete_marker(self, marker: Marker, rendering: Rendering) -> Marker:
        return with_digests(marker._replace(added=self.marker.added, was=self.marker.was), rendering)

    def _plan_item(self, marker: Marker, item: str, document: Document) -> Edit:
        end = self._find_end_to_remove()
        lines = f"{marker}\n{read_gap(self.document, self.promoted)}{item}"
        return Edit(self.promoted.start, document.next_line(end - 1), lines)

    def _replace_frontmatter(self, document: Document, frontmatter: str) -> Document:
        """Replace it only if the scope has changed, so that paths which a person added can stay."""
        wanted = Document(frontmatter)
        is_as_before = digest_frontmatter(wanted, self.marker.format) == self.marker.front
        if is_as_before or digest_frontmatter(wanted) == digest_frontmatter(document):
            return document
        self._guard_frontmatter()
        return edit_lines(document, lambda _: Edit(0, document.body_start, frontmatter.removesuffix("\n")))

    def remove(self) -> Document | None:
        """Return the file without this copy, or None if nothing is left of a file that promotions made."""
        document, promoted = self.document, self.promoted
        if promoted.is_skill:
            return self._remove_skill()
        end = self._find_end_to_remove()
        added_lines = document.text[end : promoted.end]
        if added_lines.lstrip("\r\n").startswith((" ", "\t")):  # they would come to hang on the rule above
            remedy = "takes the rule out and keeps the added lines"
            self._guard("lines were added to the rule", promoted.item, promoted.end, remedy)
        rest = document.text[document.body_start : promoted.start] + document.text[end:]
        if self.marker.added is Added.WHOLE and not rest.strip():
            self._guard_frontmatter()
            return None
        edited = edit_lines(document, lambda closed: self._plan_removal(closed, dedent(added_lines)))
        refuse_if_others_changed(document, edited, self.marker.path)
        if self.marker.added is Added.FILE and re.fullmatch(_PREAMBLE, edited.text):
            return None
        return edited

    def _remove_skill(self) -> Document | None:
        document, promoted = self.document, self.promoted
        if len(find_promoted(document)) > 1:  # a merge doubled only the marker
            return document.apply_edits([Edit(promoted.start, document.next_line(promoted.marker_end), "")])
        self._guard_skill()
        return None

    def _plan_removal(self, document: Document, kept_lines: str) -> Edit:
        start, end = self.promoted.start, document.next_line(self.promoted.end - 1)
        if kept_lines:
            return Edit(start, end, kept_lines.strip("\r\n") + "\n")
        heading_start = self._find_own_heading(document, end)
        if heading_start is not None:
            return Edit(find_blank_line_above(document.text, heading_start), end, "")
        is_before_a_blank_line = re.compile(r"\r?\n|\Z").match(document.text, end)
        if read_gap(self.document, self.promoted) and is_before_a_blank_line:
            return Edit(find_blank_line_above(document.text, start), end, "")
        return Edit(start, end, "")

    def _find_own_heading(self, document: Document, end: int) -> int | None:
        """Return the start of the heading that promotions made, if this rule is all that stands under it."""
        has_rule_below = any(
            not document.text[end : other.start].strip()
            for other in find_promoted(document)
            if other.start >= end
        )
        is_last = re.compile(_SECTION_END).match(document.text, end) and not has_rule_below
        if self.marker.added is Added.RULE or not is_last:
            return None
        for heading in find_headings(document):
            between = document.text[heading.end() : self.promoted.start]
            if heading.start() < self.promoted.start and not between.strip():
                return heading.start()
        return None

    def _list_sources(self) -> list[str]:
        if self.marker.format == 1:
            return self._read_sources()
        return []

    def _find_end_to_remove(self) -> int:
        document, promoted = self.document, self.promoted
        end = find_end_of_ours(document, promoted, self._list_sources())
        if end:
            return end
        stray = find_stray_rule(document, promoted)
        if stray:
            remedy = "leaves it there as yours; or move it back"
            self._guard("the rule no longer stands below its marker", *stray, remedy)
            return promoted.item
        if not promoted.has_text:
            return promoted.end
        remedy = "treats it as the rule; if it is another rule, delete the marker's line"
        self._guard("the text below the marker may be a person's", promoted.start, promoted.end, remedy)
        item = document.text[promoted.item : promoted.end]
        return promoted.item + len(re.split(_END_OF_FIRST_PARAGRAPH, item, maxsplit=1)[0])

    def _guard_frontmatter(self) -> None:
        if not self._is_frontmatter_as_written():
            self._guard(
                "the frontmatter was edited by hand", 0, self.document.body_start, "discards that edit"
            )

    def _is_frontmatter_as_written(self) -> bool:
        if self.marker.format != 1:
            return digest_frontmatter(self.document, self.marker.format) == self.marker.front
        # Format 1 wrote only `paths`, each taken from the learning.
        lines = re.sub(r"---|paths:", "", self.document.text[: self.document.body_start])
        sources = "\n".join(self._read_sources())
        paths = re.findall(r"""[^\s"',\[\]-][^\s"',\[\]]*""", lines)
        return all(path.removesuffix("/**") in sources for path in paths)

    def _guard_skill(self) -> None:
        if not self.is_as_written():
            self._guard("the skill was edited by hand", 0, len(self.document.text), "discards those edits")

    def _guard(self, problem: str, start: int, end: int, remedy: str) -> None:
        if not self._force:
            raise EditedByHand(self.file, problem, show_lines(self.document, start, end), f"--force {remedy}")


def refuse_a_damaged_marker(file: str, document: Document, path: str) -> None:
    """Refuse a marker that cannot be read, since its rule would stay behind unnoticed or be written twice."""
    copies = find_copies(document, path)
    for offset, _ in find_mentions(document.text, path):
        is_sound = any(promoted.start < offset < promoted.marker_end for promoted in copies)
        if not is_sound and not document.in_code(offset):
            lines = show_lines(document, *document.line_span(offset))
            remedy = "Give the marker a line of its own above the rule, or delete it"
            raise EditedByHand(file, "a marker cannot be read", lines, remedy)


def show_lines(document: Document, start: int, end: int) -> str:
    """Number the first few lines of a span. They are masked before they are cut."""
    first_number = document.position(start)[0]
    lines = Scan(document.text).masked[start:end].splitlines()
    shown = [f"{number:>5} | {line[:200]}".rstrip() for number, line in enumerate(lines, first_number)]
    if len(shown) > _MOST_LINES_SHOWN:
        shown[_MOST_LINES_SHOWN:] = ["      | …"]
    return "\n".join(shown)
