"""Putting a rule or a skill into a file, and taking it out again. Only what we wrote is ever removed."""

import posixpath
import re
import zlib
from collections.abc import Callable
from textwrap import dedent
from typing import NamedTuple

from learning_hooks.agents.markers import (
    Marker,
    Promoted,
    end_of_ours,
    find_promoted,
    frontmatter_digest,
    is_skill_as_written,
    marker_mentions,
    promoted_from,
    stray_rule,
    text_digest,
)
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.secrets.mask import Scan

HEADING = "## Learned rules"
_OPENING = r"(?:@[./]*AGENTS\.md\s*|---\s+(?:alwaysApply: true|applyTo: .\*\*.)\s+---\s*)?"
_SCOPE_WORDS = r"^For (?:`[^`]*[*/][^`]*`|all files|except|[,\s])+:\s"
_MOST_LINES_SHOWN = 12


def _as_item(text: str) -> str:
    """`text` is defused as flat."""
    return "- " + text.replace("\n", "\n  ").removeprefix("- ") + "\n"


def rule_file(marker: Marker, text: str, frontmatter: str) -> Document:
    """A file for this rule alone."""
    item, front = _as_item(text), frontmatter_digest(Document(frontmatter))
    return Document(
        f"{frontmatter}{marker._replace(added='whole', wrote=text_digest(item), front=front)}\n\n{item}"
    )


def skill_file(marker: Marker, body: str, frontmatter: str) -> Document:
    marker = marker._replace(added="skill", wrote=text_digest(frontmatter + body))
    return Document(f"{frontmatter}{marker}\n\n{body}")


class Layout(NamedTuple):
    preamble: str = ""  # opens the file if there is none yet
    spaced: bool = False  # with blank lines around a marker, as a formatter would put them
    early: bool = False  # a new section comes before the file's others, and not last


def with_rule(document: Document | None, marker: Marker, text: str, layout: Layout) -> Document:
    """The file with one more rule."""
    target, item = document or Document(layout.preamble), _as_item(text)
    marker = marker._replace(wrote=text_digest(item), added="file" if document is None else "heading")
    result = _edited(target, lambda closed: _placement(closed, marker, item, layout))
    in_comment = any(not target.text.endswith("-->", 0, end) for _, end in target.markdown.comments())
    if in_comment or not promoted_from(result, marker.path):
        raise Refused("the instruction file ends inside a code fence or a comment; close it first")
    return result


def _edited(document: Document, edit_of: Callable[[Document], Edit]) -> Document:
    """A file with no final line break is edited as if it had one, and then left without again."""
    open_ended = bool(document.text) and not document.text.endswith("\n")
    closed = Document(document.source + document.newline, document.bom) if open_ended else document
    start, end, lines = edit_of(closed)
    result = closed.edited([Edit(start, end, re.sub(r"\r?\n", closed.newline, lines))])
    return Document(result.source.removesuffix(closed.newline), result.bom) if open_ended else result


def _placement(document: Document, marker: Marker, item: str, layout: Layout) -> Edit:
    gap = "\n" * layout.spaced
    if present := find_promoted(document):
        added = present[0].marker.added
        marker = marker._replace(added=added if added in ("heading", "file") else "")
        gap = "\n" * _is_spaced(document, present[0])
        if later := next((each for each in present if _order(each.marker) > _order(marker)), None):
            return Edit(later.start, later.start, f"{marker}\n{gap}{item}{gap}")
        return Edit(present[-1].end, present[-1].end, f"{gap}{marker}\n{gap}{item}")
    if heading := _heading(document):
        # Below what a person wrote there, which would otherwise read as part of the rule.
        following = (
            block.start
            for block in document.markdown.blocks
            if block.kind == "heading" and block.start >= heading.end()
        )
        written = document.text[heading.end() : next(following, None)].rstrip()
        at = document.next_line(heading.end() + len(written)) if written else heading.end()
        lines = f"{marker._replace(added='')}\n{gap}{item}"
        return Edit(at, at, gap + lines if written else lines + gap * (at < len(document.text)))
    at, above = len(document.text), "\n" if document.text else ""
    sections = (each.start for each in document.markdown.blocks if each.kind == "heading" and not each.depth)
    if layout.early and (
        first := next((at for at in sections if document.text.startswith("## ", at) and at), None)
    ):
        at = _above_blank_line(document.text, first)
    return Edit(at, at, f"{above}{HEADING}\n\n{marker}\n{gap}{item}")


def _above_blank_line(text: str, start: int) -> int:
    """The start of the line before, if that is empty."""
    blank = re.search(r"\n(\r?\n)\Z", text[max(start - 3, 0) : start])
    return start - len(blank[1] if blank else "")


def _is_spaced(document: Document, promoted: Promoted) -> bool:
    """Whether a formatter has put blank lines between markers and rules."""
    return document.text.count("\n", promoted.marker_end, promoted.item) > 1


def _order(marker: Marker) -> int:
    # Not by name: names start with the date, so every new rule would land last and conflict there.
    return zlib.crc32(posixpath.basename(marker.path).encode(errors="replace"))


def _heading(document: Document) -> re.Match[str] | None:
    title = HEADING.lstrip("# ")
    styles = rf"#{{1,6}} +{title}(?: +#+)?|{title}[ \t]*\r?\n[-=]+"
    headings = re.finditer(rf"(?im)^(?:{styles})[ \t]*\r?\n(?:\r?\n)?", document.text)
    real = {block.start for block in document.markdown.blocks if block.kind == "heading"}
    return next((each for each in headings if each.start() in real), None)


class Placed:
    """A rule or skill that is in a file already, and that a person may have edited since.

    Where a change could take their text along, it is refused with the lines, unless `force` is set.
    `sources` gives the texts that the learning has had, which only a marker of format 1 needs.
    """

    def __init__(
        self, path: str, document: Document, promoted: Promoted, sources: Callable[[], list[str]], force: bool
    ) -> None:
        self.path, self.document, self.promoted, self.marker = path, document, promoted, promoted.marker
        self._sources, self._force = sources, force

    @property
    def has_text(self) -> bool:
        return self.marker.added == "skill" or self.promoted.item < self.promoted.end

    @property
    def wording(self) -> str:
        """The rule as it stands, without the words that say its scope."""
        return re.sub(_SCOPE_WORDS, "", self._item)

    @property
    def is_scoped(self) -> bool:
        return self.marker.added == "whole" or bool(re.match(_SCOPE_WORDS, self._item))

    @property
    def _item(self) -> str:
        return re.sub(
            r"^\s*(?:[-*+]|\d+[.)])\s+", "", self.document.text[self.promoted.item : self.promoted.end]
        )

    def rewritten(self, marker: Marker, text: str, frontmatter: str) -> Document:
        """With `text` as the rule. Lines that a person added below it stay."""
        promoted, item = self.promoted, _as_item(text)
        marker = self.marker._replace(digest=marker.digest, wrote=text_digest(item))
        # If a person has already worded it so, there is nothing to replace.
        end = end_of_ours(self.document, promoted._replace(marker=marker))
        item = self.document.text[promoted.item : end].rstrip("\r\n") + "\n" if end else item
        end = end or self._end_of_ours()
        gap = "\n" * _is_spaced(self.document, promoted)
        if self.marker.added == "whole":
            marker = marker._replace(front=frontmatter_digest(Document(frontmatter)))
        after = _edited(
            self.document,
            lambda closed: Edit(promoted.start, closed.next_line(end - 1), f"{marker}\n{gap}{item}"),
        )
        if self.marker.added != "whole" or marker.front in (self.marker.front, frontmatter_digest(after)):
            return after
        self._guard_frontmatter()
        return _edited(after, lambda _: Edit(0, after.body_start, frontmatter.removesuffix("\n")))

    def replaced_by(self, skill: Document) -> Document:
        self._guard_skill()
        return Document(skill.source.replace("\n", self.document.newline), self.document.bom)

    def removed(self) -> Document | None:
        """None if nothing would be left of a file that promotions made. A merge may have doubled the rule."""
        rest = self._removed_once()
        while rest and (again := promoted_from(rest, self.marker.path)):
            rest = Placed(self.path, rest, again, self._sources, self._force)._removed_once()
        return rest

    def _removed_once(self) -> Document | None:
        if self.marker.added == "skill":
            self._guard_skill()
            return None
        document, promoted, text = self.document, self.promoted, self.document.text
        end, was_last = self._end_of_ours(), len(find_promoted(document)) == 1
        added = text[end : promoted.end]
        if added.lstrip("\r\n")[:1] in (" ", "\t"):  # they would come to hang on the rule above
            self._guard(
                "lines were added to the rule",
                promoted.item,
                promoted.end,
                "takes the rule out and keeps the added lines",
            )
        rest = text[document.body_start : promoted.start] + text[end:]
        if self.marker.added == "whole" and not rest.strip():
            self._guard_frontmatter()
            return None
        result = _edited(document, lambda closed: self._removal(closed, dedent(added), was_last))
        return None if self.marker.added == "file" and re.fullmatch(_OPENING, result.text) else result

    def _removal(self, document: Document, kept: str, was_last: bool) -> Edit:
        text, start, end = document.text, self.promoted.start, document.next_line(self.promoted.end - 1)
        if kept:
            return Edit(start, end, kept.strip("\r\n") + "\n")
        heading = _heading(document)
        section_ends = re.compile(r"\s*+(?:\Z|#{1,2} |\w[^\n]*\n[-=]+\r?\n)").match(text, end)
        takes_heading = self.marker.added and was_last and section_ends and heading
        if takes_heading and heading and not text[heading.end() : start].strip():
            start = heading.start()
        elif not (_is_spaced(self.document, self.promoted) and re.compile(r"\r?\n|\Z").match(text, end)):
            return Edit(start, end, "")
        return Edit(_above_blank_line(text, start), end, "")

    def _end_of_ours(self) -> int:
        document, promoted = self.document, self.promoted
        if end := end_of_ours(document, promoted, self._sources() if self.marker.is_format_1 else []):
            return end
        if stray := stray_rule(document, promoted):
            self._guard(
                "the rule no longer stands below its marker",
                *stray,
                "leaves it there as yours; or move it back",
            )
            return promoted.item
        if not self.has_text:
            return promoted.end
        self._guard(
            "the text below the marker may be a person's",
            promoted.start,
            promoted.end,
            "treats it as the rule; if it is another rule, delete the marker's line",
        )
        item = document.text[promoted.item : promoted.end]
        return promoted.item + len(re.split(r"(?<=\n)(?![ \t]+(?![-*+] |\d+[.)] )\S)", item, maxsplit=1)[0])

    def _guard_frontmatter(self) -> None:
        document = self.document
        if self.marker.is_format_1:  # which wrote only `paths`, each taken from the learning
            lines = re.sub(r"---|paths:", "", document.text[: document.body_start])
            paths = [
                each.removesuffix("/**") for each in re.findall(r"""[^\s"',\[\]-][^\s"',\[\]]*""", lines)
            ]
            is_ours = all(any(path in source for source in self._sources()) for path in paths)
        else:
            is_ours = frontmatter_digest(document) == self.marker.front
        if not is_ours:
            self._guard("the frontmatter was edited by hand", 0, document.body_start, "discards that edit")

    def _guard_skill(self) -> None:
        if not is_skill_as_written(self.document, self.promoted):
            self._guard("the skill was edited by hand", 0, len(self.document.text), "discards those edits")

    def _guard(self, problem: str, start: int, end: int, forced: str) -> None:
        if self._force:
            return
        raise _refusal(self.path, self.document, (start, end), problem, f"--force {forced}")


def refuse_a_damaged_marker(path: str, document: Document, learning: str) -> None:
    """Its rule would otherwise stay behind unnoticed, or be written twice."""
    sound = [each for each in find_promoted(document) if each.marker.path == learning]
    for at, _ in marker_mentions(document.text, learning):
        if not document.in_code(at) and not any(each.start < at < each.marker_end for each in sound):
            remedy = "Give the marker a line of its own above the rule, or delete it"
            raise _refusal(path, document, document.line_span(at), "a marker cannot be read", remedy)


def _refusal(path: str, document: Document, span: tuple[int, int], problem: str, remedy: str) -> Refused:
    first, lines = document.position(span[0])[0], Scan(document.text).masked[slice(*span)].splitlines()
    shown = [f"{number:>5} | {line[:200]}".rstrip() for number, line in enumerate(lines, first)]
    shown[_MOST_LINES_SHOWN:] = ["      | …"] * (len(shown) > _MOST_LINES_SHOWN)
    return Refused("\n".join([f"in {path}, {problem}:", *shown, f"Nothing was changed. {remedy}."]))
