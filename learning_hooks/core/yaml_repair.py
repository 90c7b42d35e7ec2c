"""Reading broken YAML as its author meant it, one entry at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.core.edits import Edit, splice
from learning_hooks.core.schema import KEYS, comma_separated, hashtags, key_name
from learning_hooks.core.yaml_tree import GLUED_COLON, YamlProblem, parse_yaml
from learning_hooks.core.yaml_writing import flow_list, quoted, scalar

# What stands before a value on its line, as in `  - key: `. Every part is optional.
_LEAD = re.compile(
    r"(?P<indent>[ \t]*)(?P<dash>-[ \t]+)?(?P<key>(?:\w[\w ./-]{0,60}|\"[^\"]{1,60}\"):(?:[ \t]+|$))?"
)
_BLANK = " \t\r\n"
_DATE_LIKE = re.compile(r"\d{4}-\d\d?-\d\d?(?:[Tt ]\s*\d.*)?")
_QUOTE_OR_COMMENT = r"""(?x)
    [`"]
  | [ \t]\# (?= [ \t](?!of\b) | $ | learning-lint: )  # ` # text`, but neither ` #12` nor ` # of tries`
    (?! [^\n]{0,999} \n )                             # and only on the last line
"""
# `topic:text`, or a key that a full-width colon follows.
_GLUED_KEY = rf"[ \t]*(?P<key>\w[\w-]*)(?P<colon>{GLUED_COLON})"
_YAML_ON_A_LATER_LINE = r"\n\s*(?:[a-z_]+:\s|- |# )"
_LIKE_A_COLLECTION = r"\{[^{}]*: |\[[^\]]*,|\[.*\]\W*$"
_WIKILINKS = r"\[\[[^\[\]]+\]\](?:,? ?\[\[[^\[\]]+\]\])+"
_QUOTES = ('"', "'")


class Repair(NamedTuple):
    """One edit to broken YAML, with what to tell its author."""

    edit: Edit
    cause: str
    remedy: str
    safe: bool = True  # False if the author could have meant something else


class _Line(NamedTuple):
    start: int
    text: str  # without white space at its end

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_repairs(text: str, offset: int) -> list[Repair]:
    """Return edits that together make `text` parse, or none. Their positions count from `offset`."""
    repairs = list(_propose_repairs(text))
    if not _is_valid(splice(text, [repair.edit for repair in repairs])):
        return []
    return [
        repair._replace(edit=Edit(repair.edit.start + offset, repair.edit.end + offset, repair.edit.text))
        for repair in repairs
    ]


def without_comment(source: str) -> str:
    """Return a value without its trailing comment. A `#` in quotes or in mid-sentence starts none."""
    open_quote = None
    for match in re.finditer(_QUOTE_OR_COMMENT, source):
        sign = match[0]
        if sign == open_quote:
            open_quote = None
        elif open_quote:
            continue
        elif sign in ("`", '"'):
            open_quote = sign
        elif not source.endswith(":", 0, match.start()):
            return source[: match.start()].rstrip(_BLANK)
    return source.rstrip(_BLANK)


def _is_valid(text: str) -> bool:
    try:
        parse_yaml(text)
    except YamlProblem:
        return False
    return True


def _propose_repairs(text: str) -> Iterator[Repair]:
    """Go through the entries of `text`, and yield a repair for each that does not parse on its own."""
    lines = _list_filled_lines(text)
    anchors = set(re.findall(r"[:-] &([\w-]+)", text))
    next_index = 0
    while next_index < len(lines):
        line = lines[next_index]
        is_below_a_key = next_index > 0 and lines[next_index - 1].text.endswith(":")
        next_index += 1
        lead = _read_lead(line.text)
        if "\t" in lead["indent"]:
            spaces = Edit(line.start, line.start + lead.end("indent"), lead["indent"].replace("\t", "  "))
            yield Repair(spaces, "tabs cannot indent YAML", "indent with spaces")
        next_text = lines[next_index].text if next_index < len(lines) else ""
        column, depth = _find_value_column(lead, next_text)
        if not lead["dash"] and not lead["key"]:
            if not (lead["indent"] and is_below_a_key):
                yield from _repair_glued_key(line)
                continue
            depth -= 1  # a value that starts on the line below its key
        if column == len(line.text) or line.text.startswith("# ", column):
            continue
        while next_index < len(lines) and _continues_value(lines[next_index].text, depth):
            next_index += 1
        start = line.start + column
        source = text[start : lines[next_index - 1].end]
        if _needs_repair(source, line.text[:column], anchors):
            repair = _repair_value(start, without_comment(source))
            if repair:
                yield repair


def _list_filled_lines(text: str) -> list[_Line]:
    matches = re.finditer(r"(?m)^[^\n]+", text)
    return [_Line(match.start(), match[0].rstrip(_BLANK)) for match in matches if match[0].strip()]


def _read_lead(line: str) -> re.Match[str]:
    lead = _LEAD.match(line)
    assert lead, "every part of the pattern is optional"
    return lead


def _needs_repair(source: str, lead: str, anchors: set[str]) -> bool:
    """Tell whether the value after `lead` is broken. One that names an anchor cannot be judged alone."""
    marker = "-" if lead.strip() == "-" else "key:"
    if scalar(source) == source or _is_valid(f"{marker} {source}\n"):
        return False
    return anchors.isdisjoint(re.findall(r"\*([\w-]+)", source))


def _repair_glued_key(line: _Line) -> Iterator[Repair]:
    glued = re.match(_GLUED_KEY, line.text)
    if glued:
        colon = Edit(line.start + glued.start("colon"), line.start + glued.end("colon"), ": ")
        # Any other word could be the rest of the sentence above, as in `npm:install`.
        is_key = key_name(glued["key"]) in KEYS
        yield Repair(colon, "a key needs a plain colon and a space after it", "write `key: value`", is_key)


def _find_value_column(lead: re.Match[str], next_line: str) -> tuple[int, int]:
    """Return where the value starts in its line, and the indentation past which later lines continue it."""
    if not lead["dash"]:
        return lead.end(), lead.end("indent")
    next_lead = _read_lead(next_line)
    has_sibling = next_lead["key"] and next_lead.end("indent") >= lead.end("dash")
    # `- Error: text` alone is a sentence; with more keys below it, it starts a mapping.
    if lead["key"] and (has_sibling or lead.end() == len(lead.string)):
        return lead.end(), lead.end("dash")
    return lead.end("dash"), lead.end("indent")


def _continues_value(line: str, depth: int) -> bool:
    content = line.lstrip()
    return len(line) - len(content) > depth or content[0] in "]}"


def _repair_value(start: int, source: str) -> Repair | None:
    """Return the repair of the broken value `source`, which stands at `start`, if quoting can mend it."""

    def replace_by(
        text: str, cause: str, remedy: str = "put the value in quotes", safe: bool = True
    ) -> Repair:
        return Repair(Edit(start, start + len(source), text), cause, remedy, safe)

    is_block_scalar = source.startswith(("|", ">")) and "\n" in source
    if not source or is_block_scalar or _DATE_LIKE.fullmatch(source):
        return None
    if re.search(_YAML_ON_A_LATER_LINE, source):
        cause = "the indented line below reads as a key, item or comment"
        remedy = "unindent that line, or if it continues this value, add quotes"
        return replace_by(quoted(source), cause, remedy, safe=False)
    first = source[0]
    items = _guess_list_items(source)
    if items and first == "[" and not source.endswith("]"):
        return replace_by(flow_list(items), "this list is never closed", "end it with `]`", safe=False)
    if items:
        cause = "this list needs brackets, or an item of it quotes"
        return replace_by(flow_list(items), cause, "write it as [a, b]")
    if re.match(_LIKE_A_COLLECTION, source):
        cause = "this list or mapping is not well formed"
        return replace_by(quoted(source), cause, "correct it, or quote it", safe=False)
    if first in _QUOTES and first not in source[1:]:
        return replace_by(quoted(source[1:]), "this quote is never closed", "close the quote", safe=False)
    if _is_one_quotation(source):
        unescaped = source[1:-1].replace("\\" + first, first)
        cause = "a quote or backslash inside the quotes is not escaped"
        return replace_by(quoted(unescaped), cause, "use the other kind of quotes")
    if first in "`@%*&![]{}|>,?-\"'#":
        return replace_by(quoted(source), f"an unquoted value cannot start with {first}")
    cause = 'an unquoted value cannot hold ": "' if ":" in source else "this value needs quotes"
    return replace_by(quoted(source), cause)


def _is_one_quotation(source: str) -> bool:
    """Tell `"use "x" here"`, whose outer quotes belong together, from `"a" beats "b"`."""
    quote = source[0]
    if quote not in _QUOTES or not source.endswith(quote):
        return False
    closes_early = re.match(rf"[^{quote}]*\S{quote}(?!\w)", source[1:-1])
    return not closes_early


def _guess_list_items(source: str) -> list[str]:
    """Return the items of a value that was meant as a list, as `[a, b`, `"a", "b"` or `[[a]], [[b]]` is."""
    if re.fullmatch(_WIKILINKS, source):
        return re.findall(r"\[\[.*?\]\]", source, re.DOTALL)
    if not source.startswith("["):
        parts = comma_separated(source)
        if len(parts) > 1 and all(map(_is_quoted, parts)):
            return [part[1:-1] for part in parts]
        return []
    if not source.endswith("]") and "," not in source:
        return []
    inner = source[1:].removesuffix("]")
    outside_brackets = re.sub(r"\[[^\[\]]*\]", "", inner)
    if "[" in outside_brackets or "]" in outside_brackets:
        return []
    items = []
    for part in comma_separated(inner):
        if _is_quoted(part):
            items.append(part[1:-1])
        else:
            items += hashtags(part) or [part]
    return items


def _is_quoted(item: str) -> bool:
    return item[0] in _QUOTES and item[-1] == item[0] and item.count(item[0]) == 2
