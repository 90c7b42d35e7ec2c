"""Rules about a learning's text and its links."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from learning_hooks.check.rules.rule import Group, Subject, Violation, replacing
from learning_hooks.core.document import Document
from learning_hooks.core.hidden import hidden_runs
from learning_hooks.core.light_typing import TYPE_CHECKING
from learning_hooks.core.locations import beside, local_target, relative_to, slugify

if TYPE_CHECKING:
    from learning_hooks.core.markdown import Block

BODY = Group("body", shows="body")
BODY_AND_RULES = Group("body", shows="body", reads="markdown")  # also for promoted rules

_TEMPLATE_ACTION = r"\{\{(?:- | ?(?:end|else)\b| ?(?:if|range|with) )"  # as in Go and Helm
_CONFLICT_MARKER = r"(?m)\n(<<<<<<<|>>>>>>>)(?: [^\r\n]*|(?=\r?$))"
_MOST_SPILLS = 100
_CLOSING_TAG = r"</[\w:]{6,}>(?<!</details>)(?<!</summary>)[ \t\r]*(?:\n|\Z)"
_LOCAL_LINK = r"(?m)\](?:\((?!https?:|[#/])|:(?= <?[\w./-]+>?(?: [\"'(]|\r?$)))[ <]*([^\s)>]{1,999})"
_SLOTS = (
    "date|topic|title|category|author|project|insight|context|related|tags|slug|lesson|summary|description"
)
_PROMPTS = (
    "describe|explain|insert|fill in|what did|what was|what happened|write the|write your|add the|add your"
)
# After a heading's or an item's mark, or a short key such as `topic:`.
_BRACKETED_LINE = r"""\n[a-z:#*>-]{0,9}+ ?+["']?+([\[<{][^\n]{2,120}[\]>}])["']?[ \r]*(?=\n|\Z)"""
_WHOLE_LINE_PLACEHOLDER = (
    rf"\{{\{{[\w .|-]+\}}\}}|\{{[A-Z_]{{3,}}\}}|(?i:\{{(?:{_SLOTS})\}}"
    rf"|<(?!summary|title|context)(?:{_SLOTS})>"
    rf"|[\[<{{](?:(?:{_PROMPTS})\b[^\]>}}]*|your [\w ]+ here|(?:{_SLOTS}) (?:goes )?here)[\]>}}])"
)
_INLINE_PLACEHOLDER = rf"\{{(?<![$\w{{/.:=#-]\{{)(?:\{{ ?(?i:{_SLOTS}) ?\}}|{_SLOTS.upper()})\}}(?![/.-]?\w)"


@BODY.rule(
    "empty-body",
    "error",
    "There is no text after the frontmatter.",
    why="The lesson was never written, or was lost.",
    bad="",
    good="# Retries\n\nCap retries at three.",
)
def empty_body(subject: Subject) -> Iterator[Violation]:
    if not subject.document.body or subject.document.body.isspace():
        yield Violation("the learning has no body", help="write what you learned, or delete the file")


@BODY.rule(
    "missing-heading",
    "error",
    "A heading that the configuration requires under `headings` is missing.",
    why="The team's readers look for that section.",
    bad="## Problem\n\nRetries pile up.",
    good="## Problem\n\nRetries pile up.\n\n## Solution\n\nCap retries at three.",
)
def missing_heading(subject: Subject) -> Iterator[Violation]:
    if required := subject.config.folder_rules(subject.location).headings:
        markdown = subject.document.markdown
        present = {slugify(markdown.heading(each)[1]) for each in markdown.blocks if each.kind == "heading"}
        for heading in (each.lstrip("# ") for each in required if slugify(each) not in present):
            yield Violation(f'there is no "{heading}" heading', help=f"add `## {heading}` and its text")


@BODY_AND_RULES.rule(
    "conflict-marker",
    "error",
    "A merge conflict is left in the text, outside code.",
    why="The reader gets two versions and cannot tell which holds.",
    bad="<<<<<<< HEAD\nRetry twice.\n=======\nNever retry.\n>>>>>>> main",
    good="Retry twice.",
)
def conflict_marker(subject: Subject) -> Iterator[Violation]:
    inside = False
    for marker in re.finditer(_CONFLICT_MARKER, f"\n{subject.text}"):
        span = (marker.start(), marker.end() - 1)
        if subject.document.in_code(span[0]):
            continue
        opens = marker[1].startswith("<")
        if opens or not inside:
            yield Violation("a merge conflict is left here", span, "keep one side and delete the markers")
        inside = opens


@BODY.rule(
    "template-placeholder",
    "error",
    "A template's placeholder was never filled in.",
    why="It stands where the lesson should be. To write about a placeholder, put it in backticks.",
    bad="## Insight\n\n{INSIGHT}",
    good="## Insight\n\nCap retries at three.",
)
def template_placeholder(subject: Subject) -> Iterator[Violation]:
    spans = sorted(set(_placeholders(subject.text)))
    spills = _closed_early(subject.document)[:_MOST_SPILLS] if spans else []
    for span in spans:
        if (
            not subject.document.in_code(span[0])
            and subject.text.count("`", max(span[0] - 1, 0), span[1] + 1) < 2
            and not any(fence.end <= span[0] < until for fence, until in spills)
        ):
            yield Violation(
                "this placeholder was never filled in", span, "replace it, or put it in backticks"
            )


def _placeholders(text: str) -> Iterator[tuple[int, int]]:
    for line in re.finditer(_BRACKETED_LINE, f"\n{text}"):
        if re.fullmatch(_WHOLE_LINE_PLACEHOLDER, line[1]):
            yield line.start(1) - 1, line.end(1) - 1
    for placeholder in re.finditer(_INLINE_PLACEHOLDER, text):
        yield placeholder.span()


@BODY_AND_RULES.rule(
    "hidden-character",
    "error",
    "Invisible, tag or bidirectional characters hide or reorder text.",
    why="An agent reads what a reviewer cannot see. Joiners that emoji or a script need are allowed.",
    bad="Cap retries\u200b at three.",
    good="Cap retries at three.",
)
def hidden_character(subject: Subject) -> Iterator[Violation]:
    for start, end in hidden_runs(subject.text, subject.scan.views().unusual):
        first = subject.text[start]
        described = f"U+{ord(first):04X} {unicodedata.name(first, '')}".strip()
        more = f" and {end - start - 1} more" if end - start > 1 else ""
        fix = replacing((start, end), "", safe=False)
        yield Violation(f"invisible character {described}{more}", (start, end), "delete it", fix)
    block = subject.document.frontmatter
    for node in block.nodes if block and subject.text.find("\\", block.start, block.end) >= 0 else ():
        if any(hidden_runs(node.text)) and not any(hidden_runs(subject.text[node.start : node.end])):
            yield Violation("an escape here is an invisible character", (node.start, node.end), "delete it")


@BODY.rule(
    "stray-tag",
    "warning",
    "The closing tag of a tool call is left in the text.",
    why="An agent wrote past the end of the file's text. The next may take the tag for its own.",
    bad="Cap retries at three.</content>",
    good="Cap retries at three.",
)
def stray_tag(subject: Subject) -> Iterator[Violation]:
    document = subject.document
    # Only a tag that ends its line is worth the parser: prose about a tag goes on after it.
    if not re.search(_CLOSING_TAG, document.body):
        return
    for start, end in document.markdown.stray_tags():
        line = document.line_span(start)
        is_alone = line[1] - line[0] == end - start
        removed = (start, document.next_line(start) if is_alone else end)
        is_last = re.compile(r"(?:\s*+</[\w:]+>){0,8}\s*+\Z").match(document.text, end)
        yield Violation(
            "nothing opened this tag",
            (start, end),
            "delete it, or put it in backticks",
            replacing(removed, "", bool(is_last)),
        )


@BODY.rule(
    "unclosed-fence",
    "warning",
    "A code fence is never closed, or is closed early by one inside it.",
    why="Code is then shown as text and text as code, which is left out of promotion.",
    bad="```sh\nmake test",
    good="```sh\nmake test\n```",
)
def unclosed_fence(subject: Subject) -> Iterator[Violation]:
    document = subject.document
    if _fences_pair_up(document.body) and not (
        "{" in document.body and re.search(_TEMPLATE_ACTION, document.body)
    ):
        return
    spills = _closed_early(document)
    for block, _ in spills[:1]:
        longer = _fence_lines(document, block)[0] + document.text[block.start]
        advice = f"open and close the outer block with {longer}, so that it can hold a fence"
        yield Violation("this line closes the code fence early", document.line_span(block.end - 2), advice)
    # After an early end, each later fence opens where it should close, so only the cause is named.
    for block in () if spills else document.markdown.blocks:
        if block.kind == "fence":
            fence, lines = _fence_lines(document, block)
            if not _is_closed(fence, lines):
                span = (block.start, document.line_span(block.start)[1])
                yield Violation(
                    "this code fence is never closed", span, f"add a line of {fence} where the code ends"
                )


def _fence_lines(document: Document, block: "Block") -> tuple[str, list[str]]:
    """The backticks or tildes that open a block, and its later lines without their indentation."""
    first, *rest = document.text[block.start : block.end].strip().split("\n")
    return first[: len(first) - len(first.lstrip(first[0]))], [line.strip(" \t\r>") for line in rest]


def _is_closed(fence: str, lines: list[str]) -> bool:
    return bool(lines) and lines[-1].startswith(fence) and not lines[-1].strip(fence[0])


def _closed_early(document: Document) -> "list[tuple[Block, int]]":
    """Each block that a fence inside it ended, with the offset up to which its code spills out."""
    fences = [block for block in document.markdown.blocks if block.kind == "fence"]
    found = []
    for block, following in pairwise(fences):
        fence, lines = _fence_lines(document, block)
        opens_another = any(line.startswith(fence) and line.strip(fence[0]) for line in lines)
        actions = re.compile(_TEMPLATE_ACTION).finditer(document.text, block.end, following.start)
        spills_template = any("{{" in line for line in lines) and any(
            not document.in_code(each.start()) for each in actions
        )
        if opens_another or spills_template:
            found.append((block, following.start))
    return found


def _fences_pair_up(body: str) -> bool:
    """A cheap test that spares most files the parser."""
    marks = re.findall(r"(```(?<![^\n ]```)`*)([^\n`]*)", body) if "`" in body else []
    pairs = zip(marks[::2], marks[1::2], strict=False)
    paired = len(marks) % 2 == 0 and all(
        opening[0] == closing[0] and not closing[1].strip() for opening, closing in pairs
    )
    return paired and ("~" not in body or "~~~" not in body)


@BODY.rule(
    "broken-link",
    "warning",
    "A relative link or a `supersedes` entry names a file that does not exist.",
    why="The reader cannot follow it, and the learning may be out of date.",
    bad="See [the limits](limits.md).",
    good="See [the limits](https://example.com/limits).",
)
def broken_link(subject: Subject) -> Iterator[Violation]:
    if "supersedes" in subject.fields:
        yield from _broken_supersedes(subject)
    # The parser runs only to confirm a link that already looks broken.
    if not any(_missing(subject, target) for target in re.findall(_LOCAL_LINK, subject.document.body)):
        return
    for link in subject.document.markdown.links:
        path = _missing(subject, link.target)
        if path:
            yield _broken(subject, path, (link.start, link.end))


def _missing(subject: Subject, target: str) -> str | None:
    path = local_target(target)
    if path is None or (resolved := beside(subject.location.path, path)).startswith(".."):
        return None  # `../../issues/1` and the like leave the repository
    return None if subject.tree.exists(resolved) else path


def _broken(subject: Subject, path: str, span: tuple[int, int]) -> Violation:
    message, from_root = f"{path} does not exist", posixpath.normpath(path)
    if (
        not from_root.startswith("..")
        and subject.tree.exists(from_root)
        and subject.text.startswith(path, span[0])
    ):
        relative = relative_to(subject.location.path, from_root)
        fix = replacing((span[0], span[0] + len(path)), relative, safe=False)
        return Violation(message, span, f"links start from this file's folder: write {relative}", fix)
    return Violation(message, span, "point it at the file's present path, or remove the link")


def _broken_supersedes(subject: Subject) -> Iterator[Violation]:
    from learning_hooks.core.references import learning_candidates

    node = subject.fields["supersedes"].value
    for reference in subject.learning.supersedes:
        paths = learning_candidates(subject.location, reference)
        archived = [location.archived_path for location in map(subject.config.locate, paths) if location]
        if not any(
            subject.tree.exists(path) for path in (*paths, *archived) if not path.startswith(("..", "/"))
        ):
            message = f"`supersedes` names {reference}, which does not exist"
            yield Violation(
                message, (node.start, node.end), "give its file name, or its path from the repository root"
            )
