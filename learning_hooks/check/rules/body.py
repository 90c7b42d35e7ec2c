"""Rules about a learning's text and its links."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from learning_hooks.check.rules.rule import Group, Span, Subject, Violation, fix_by_replacing
from learning_hooks.core.document import Document
from learning_hooks.core.hidden import hidden_runs
from learning_hooks.core.locations import local_target, relative_to, resolve_link, slugify
from learning_hooks.core.wording import word_set

if TYPE_CHECKING:
    from learning_hooks.core.markdown import Block

BODY = Group("body", shows="body")
BODY_AND_RULES = Group("body", shows="body", reads="markdown")  # also for promoted rules

# Some patterns start with a line break, which `re` finds much faster than it finds `^`.
_CONFLICT_MARKER = r"(?m)\n(<<<<<<<|>>>>>>>)(?: [^\r\n]*|(?=\r?$))"
_TEMPLATE_ACTION = r"\{\{(?:- | ?(?:end|else)\b| ?(?:if|range|with) )"  # `{{ if `, as in Go and Helm
_CLOSING_TAG = r"</[\w:]{6,}>(?<!</details>)(?<!</summary>)[ \t\r]*(?:\n|\Z)"  # `</content>` ends a line
_ONLY_TAGS_LEFT = r"(?:\s*+</[\w:]+>){0,8}\s*+\Z"
# The backticks that start a line or follow a space, and the text after them.
_BACKTICK_FENCE = r"(```(?<![^\n ]```)`*)([^\n`]*)"
# The target of `[text](limits.md)` or of `[label]: limits.md`, unless it is a URL.
_LOCAL_LINK = r"(?m)\](?:\((?!https?:|[#/])|:(?= <?[\w./-]+>?(?: [\"'(]|\r?$)))[ <]*([^\s)>]{1,999})"
_MOST_SPILLS = 100
_SLOTS = word_set(
    "date topic title category author project insight context related tags slug lesson summary description"
)
_ALSO_HTML_TAGS = word_set("summary title context")
_PROMPTS = (
    "describe",
    "explain",
    "insert",
    "fill in",
    "what did",
    "what was",
    "what happened",
    "write the",
    "write your",
    "add the",
    "add your",
)
# Brackets that fill a line, or what follows a heading's mark, an item's mark or a short key such as `topic:`.
_BRACKETED_LINE = r"""\n[a-z:#*>-]{0,9}+ ?+["']?+([\[<{][^\n]{2,120}[\]>}])["']?[ \r]*(?=\n|\Z)"""
# `{{ any name }}` or `{ANY_NAME}`
_TEMPLATE_VARIABLE = r"\{\{[\w .|-]+\}\}|\{[A-Z_]{3,}\}"
# `{{date}}` or `{DATE}`, unless it is part of a variable, a path or a longer name.
_INLINE_PLACEHOLDER = (
    r"\{(?<![$\w{/.:=#-]\{)(?:\{ ?(?P<doubled>[A-Za-z]+) ?\}|(?P<single>[A-Z]+))\}(?![/.-]?\w)"
)


class _Spill(NamedTuple):
    """Code that is shown as text, because a fence inside its block ended the block early."""

    fence: str  # the backticks or tildes that opened the block
    start: int  # where the block ends
    end: int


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
    required = subject.config.folder_rules(subject.location).headings
    if not required:
        return
    markdown = subject.document.markdown
    present = set()
    for block in markdown.blocks:
        if block.kind == "heading":
            _, title = markdown.heading(block)
            present.add(slugify(title))
    for heading in required:
        if slugify(heading) not in present:
            title = heading.lstrip("# ")
            yield Violation(f'there is no "{title}" heading', help=f"add `## {title}` and its text")


@BODY_AND_RULES.rule(
    "conflict-marker",
    "error",
    "A merge conflict is left in the text, outside code.",
    why="The reader gets two versions and cannot tell which holds.",
    bad="<<<<<<< HEAD\nRetry twice.\n=======\nNever retry.\n>>>>>>> main",
    good="Retry twice.",
)
def conflict_marker(subject: Subject) -> Iterator[Violation]:
    if "<<<<<<<" not in subject.text and ">>>>>>>" not in subject.text:
        return
    is_inside_conflict = False
    for marker in re.finditer(_CONFLICT_MARKER, f"\n{subject.text}"):
        span = (marker.start(), marker.end() - 1)
        if subject.document.in_code(span[0]):
            continue
        opens = marker[1].startswith("<")
        if opens or not is_inside_conflict:
            yield Violation("a merge conflict is left here", span, "keep one side and delete the markers")
        is_inside_conflict = opens


@BODY.rule(
    "template-placeholder",
    "error",
    "A template's placeholder was never filled in.",
    why="It stands where the lesson should be. To write about a placeholder, put it in backticks.",
    bad="## Insight\n\n{INSIGHT}",
    good="## Insight\n\nCap retries at three.",
)
def template_placeholder(subject: Subject) -> Iterator[Violation]:
    spans = sorted(set(_find_placeholders(subject.text)))
    if not spans:
        return
    spills = _find_spills(subject.document)[:_MOST_SPILLS]
    for start, end in spans:
        has_backticks = subject.text.count("`", max(start - 1, 0), end + 1) >= 2
        is_spilt_code = any(spill.start <= start < spill.end for spill in spills)
        if has_backticks or is_spilt_code or subject.document.in_code(start):
            continue
        advice = "replace it, or put it in backticks"
        yield Violation("this placeholder was never filled in", (start, end), advice)


def _find_placeholders(text: str) -> Iterator[Span]:
    for line in re.finditer(_BRACKETED_LINE, f"\n{text}"):
        if _is_placeholder(line[1]):
            yield line.start(1) - 1, line.end(1) - 1
    if "{" in text:
        for placeholder in re.finditer(_INLINE_PLACEHOLDER, text):
            name = placeholder["doubled"] or placeholder["single"]
            if name.lower() in _SLOTS:
                yield placeholder.span()


def _is_placeholder(bracketed: str) -> bool:
    """Tell whether a line is one such as `{INSIGHT}`, `<topic>`, `[Describe it]` or `[Title goes here]`."""
    brackets = bracketed[0] + bracketed[-1]
    words = bracketed[1:-1].lower()
    if brackets == "{}" and (words in _SLOTS or re.fullmatch(_TEMPLATE_VARIABLE, bracketed)):
        return True
    if brackets == "<>" and words in _SLOTS and words not in _ALSO_HTML_TAGS:
        return True
    if words.startswith(_PROMPTS):
        return re.fullmatch(rf"(?:{'|'.join(_PROMPTS)})\b[^\]>}}]*", words) is not None
    if not words.endswith(" here"):
        return False
    slot = words.removesuffix(" here").removesuffix(" goes")
    return slot in _SLOTS or re.fullmatch(r"your [\w ]+ here", words) is not None


@BODY_AND_RULES.rule(
    "hidden-character",
    "error",
    "Invisible, tag or bidirectional characters hide or reorder text.",
    why="An agent reads what a reviewer cannot see. Joiners that emoji or a script need are allowed.",
    bad="Cap retries\u200b at three.",
    good="Cap retries at three.",
)
def hidden_character(subject: Subject) -> Iterator[Violation]:
    for start, end in hidden_runs(subject.text, subject.scan.views.unusual):
        first = subject.text[start]
        message = f"invisible character U+{ord(first):04X} {unicodedata.name(first, '')}".strip()
        if end - start > 1:
            message += f" and {end - start - 1} more"
        yield Violation(message, (start, end), "delete it", fix_by_replacing((start, end), "", safe=False))

    block = subject.document.frontmatter
    if block is None or "\\" not in subject.text[block.start : block.end]:
        return
    for node in block.nodes:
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
        removed = (start, end)
        if document.line_span(start) == (start, end):
            removed = (start, document.next_line(start))
        ends_the_file = re.compile(_ONLY_TAGS_LEFT).match(document.text, end) is not None
        fix = fix_by_replacing(removed, "", safe=ends_the_file)
        yield Violation("nothing opened this tag", (start, end), "delete it, or put it in backticks", fix)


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
    if _do_fences_pair_up(document.body) and not re.search(_TEMPLATE_ACTION, document.body):
        return  # That spares most files the parser.

    spills = _find_spills(document)
    if spills:
        # After an early end, each later fence opens where it should close, so only the cause is named.
        spill = spills[0]
        longer = spill.fence + spill.fence[0]
        advice = f"open and close the outer block with {longer}, so that it can hold a fence"
        yield Violation("this line closes the code fence early", document.line_span(spill.start - 2), advice)
        return

    for block in _list_fences(document):
        fence, lines = _split_fence(document, block)
        if not _is_closed(fence, lines):
            _, line_end = document.line_span(block.start)
            advice = f"add a line of {fence} where the code ends"
            yield Violation("this code fence is never closed", (block.start, line_end), advice)


def _list_fences(document: Document) -> "list[Block]":
    return [block for block in document.markdown.blocks if block.kind == "fence"]


def _split_fence(document: Document, block: "Block") -> tuple[str, list[str]]:
    """Return the backticks or tildes that open a block, and its later lines without their indentation."""
    first, *rest = document.text[block.start : block.end].strip().split("\n")
    language = first.lstrip(first[0])
    return first.removesuffix(language), [line.strip(" \t\r>") for line in rest]


def _is_closed(fence: str, lines: list[str]) -> bool:
    if not lines:
        return False
    return lines[-1].startswith(fence) and not lines[-1].strip(fence[0])


def _find_spills(document: Document) -> list[_Spill]:
    spills = []
    for block, following in pairwise(_list_fences(document)):
        fence, lines = _split_fence(document, block)
        opens_another = any(line.startswith(fence) and line.strip(fence[0]) for line in lines)
        is_template = any("{{" in line for line in lines)
        if opens_another or (is_template and _has_bare_action(document, block.end, following.start)):
            spills.append(_Spill(fence, block.end, following.start))
    return spills


def _has_bare_action(document: Document, start: int, end: int) -> bool:
    """Tell whether an action of a template stands outside code between the two offsets."""
    actions = re.compile(_TEMPLATE_ACTION).finditer(document.text, start, end)
    return any(not document.in_code(action.start()) for action in actions)


def _do_fences_pair_up(body: str) -> bool:
    """Tell, without the parser, that each fence is followed by a bare one of the same length."""
    if "~" in body and "~~~" in body:  # One character is found many times as fast as three.
        return False
    fences = re.findall(_BACKTICK_FENCE, body)
    if len(fences) % 2 == 1:
        return False
    for (opening, _), (closing, text_after) in zip(fences[::2], fences[1::2], strict=True):
        if opening != closing or text_after.strip():
            return False
    return True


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
        yield from _check_supersedes(subject)
    # The parser runs only to confirm a link that already looks broken.
    targets = re.findall(_LOCAL_LINK, subject.document.body)
    if not any(_find_missing_path(subject, target) for target in targets):
        return
    for link in subject.document.markdown.links:
        path = _find_missing_path(subject, link.target)
        if path:
            yield _report_link(subject, path, (link.start, link.end))


def _find_missing_path(subject: Subject, target: str) -> str | None:
    """Return the path in a link's target if the repository lacks that file, and else None."""
    path = local_target(target)
    if path is None:
        return None
    from_root = resolve_link(subject.location.path, path)
    leaves_repository = from_root.startswith("..")  # as `../../issues/1` does
    if leaves_repository or subject.tree.exists(from_root):
        return None
    return path


def _report_link(subject: Subject, path: str, span: Span) -> Violation:
    message = f"{path} does not exist"
    start, _ = span
    from_root = posixpath.normpath(path)
    is_written_from_root = not from_root.startswith("..") and subject.tree.exists(from_root)
    if is_written_from_root and subject.text.startswith(path, start):
        relative = relative_to(subject.location.path, from_root)
        fix = fix_by_replacing((start, start + len(path)), relative, safe=False)
        return Violation(message, span, f"links start from this file's folder: write {relative}", fix)
    return Violation(message, span, "point it at the file's present path, or remove the link")


def _check_supersedes(subject: Subject) -> Iterator[Violation]:
    node = subject.fields["supersedes"].value
    for reference in subject.learning.supersedes:
        if not _names_a_file(subject, reference):
            message = f"`supersedes` names {reference}, which does not exist"
            advice = "give its file name, or its path from the repository root"
            yield Violation(message, (node.start, node.end), advice)


def _names_a_file(subject: Subject, reference: str) -> bool:
    """Tell whether a reference to a learning leads to a file of the repository, archived or not."""
    # Few learnings have this key, and every check would pay for the import.
    from learning_hooks.core.references import learning_candidates

    candidates = learning_candidates(subject.location, reference)
    paths = list(candidates)
    for candidate in candidates:
        location = subject.config.locate(candidate)
        if location:
            paths.append(location.archived_path)
    return any(subject.tree.exists(path) for path in paths if not path.startswith(("..", "/")))
