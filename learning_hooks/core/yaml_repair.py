"""Reading broken YAML as its author meant it, one entry at a time."""

import re
from collections.abc import Iterator

from learning_hooks.core.edits import Edit, splice
from learning_hooks.core.light_typing import NamedTuple
from learning_hooks.core.schema import KEYS, comma_separated, hashtags, key_name
from learning_hooks.core.yaml_tree import YamlProblem, flow_list, parse_yaml, quoted, scalar

_LEAD = re.compile(
    r"(?P<indent>[ \t]*)(?P<dash>-[ \t]+)?(?P<key>(?:\w[\w ./-]{0,60}|\"[^\"]{1,60}\"):(?:[ \t]+|$))?"
)
_BLANK = " \t\r\n"
_DATE_LIKE = re.compile(r"\d{4}-\d\d?-\d\d?(?:[Tt ]\s*\d.*)?")


class Repair(NamedTuple):
    edit: Edit
    cause: str
    remedy: str
    safe: bool = True


def find_repairs(text: str, offset: int) -> list[Repair]:
    """Edits that together make `text` parse, or none. Their positions count from `offset`."""
    repairs = list(_repairs(text))
    if not _parses(splice(text, [repair.edit for repair in repairs])):
        return []
    return [
        repair._replace(edit=Edit(repair.edit.start + offset, repair.edit.end + offset, repair.edit.text))
        for repair in repairs
    ]


def without_comment(source: str) -> str:
    """`source` less a real trailing comment: ` # ` with its space, and not in mid-sentence."""
    enclosing = None
    for found in re.finditer(r"""[`"]|[ \t]#(?=[ \t](?!of\b)|$|learning-lint:)(?![^\n]{0,999}\n)""", source):
        if len(found[0]) == 1:
            enclosing = found[0] if enclosing is None else None if enclosing == found[0] else enclosing
        elif not enclosing and not source.endswith(":", 0, found.start()):
            return source[: found.start()].rstrip(_BLANK)
    return source.rstrip(_BLANK)


def _parses(text: str) -> bool:
    try:
        parse_yaml(text)
    except YamlProblem:
        return False
    return True


def _repairs(text: str) -> Iterator[Repair]:
    lines = [
        (line.start(), line[0].rstrip(_BLANK))
        for line in re.finditer(r"(?m)^[^\n]+", text)
        if line[0].strip()
    ]
    anchors = set(re.findall(r"[:-] &([\w-]+)", text))
    at = 0
    while at < len(lines):
        start, line = lines[at]
        at += 1
        lead = _LEAD.match(line)
        assert lead, "every part of the pattern is optional"
        if "\t" in lead["indent"]:
            spaces = Edit(start, start + lead.end("indent"), lead["indent"].replace("\t", "  "))
            yield Repair(spaces, "tabs cannot indent YAML", "indent with spaces")
        column, depth = _value_column(lead, lines[at][1] if at < len(lines) else "")
        if not lead["dash"] and not lead["key"]:
            if not (lead["indent"] and at > 1 and lines[at - 2][1].endswith(":")):
                yield from _glued_key(start, line)
                continue
            depth -= 1  # a value that starts on the line below its key
        if line[column:] and not line[column:].startswith("# "):
            while at < len(lines) and _continues(lines[at][1], depth):
                at += 1
            source = text[start + column : lines[at - 1][0] + len(lines[at - 1][1])]
            marker = "-" if line[:column].strip() == "-" else "k:"
            is_sound = scalar(source) == source or _parses(f"{marker} {source}\n")
            if not is_sound and anchors.isdisjoint(re.findall(r"\*([\w-]+)", source)):
                yield from _value_repair(start + column, without_comment(source))


def _glued_key(start: int, line: str) -> Iterator[Repair]:
    if glued := re.match(r"[ \t]*(\w[\w-]*)(:(?![/\\])[\u00a0\u3000]?|：[ \t]*)(?=\S)", line):
        colon = Edit(start + glued.start(2), start + glued.end(2), ": ")
        # Any other word could be the rest of the sentence above, as in `npm:install`.
        is_key = key_name(glued[1]) in KEYS
        yield Repair(colon, "a key needs a plain colon and a space after it", "write `key: value`", is_key)


def _value_column(lead: re.Match[str], next_line: str) -> tuple[int, int]:
    """Where the value starts, and the indentation past which later lines continue it."""
    if not lead["dash"]:
        return lead.end(), lead.end("indent")
    following = _LEAD.match(next_line)
    has_sibling = following and following["key"] and following.end("indent") >= lead.end("dash")
    # `- Error: text` alone is a sentence; with more keys below it, it starts a mapping.
    if lead["key"] and (has_sibling or lead.end() == len(lead.string)):
        return lead.end(), lead.end("dash")
    return lead.end("dash"), lead.end("indent")


def _continues(line: str, depth: int) -> bool:
    content = line.lstrip()
    return len(line) - len(content) > depth or content[0] in "]}"


def _value_repair(start: int, source: str) -> Iterator[Repair]:
    def replaced(text: str, cause: str, remedy: str = "put the value in quotes", safe: bool = True) -> Repair:
        return Repair(Edit(start, start + len(source), text), cause, remedy, safe)

    if not source or _DATE_LIKE.fullmatch(source) or (source[0] in "|>" and "\n" in source):
        return
    if re.search(r"\n\s*(?:[a-z_]+:\s|- |# )", source):
        cause = "the indented line below reads as a key, item or comment"
        yield replaced(
            quoted(source), cause, "unindent that line, or if it continues this value, add quotes", False
        )
        return
    first, inner = source[0], source[1:-1]
    if items := _meant_list(source):
        if source.endswith("]") or first != "[":
            yield replaced(
                flow_list(items), "this list needs brackets, or an item of it quotes", "write it as [a, b]"
            )
        else:
            yield replaced(flow_list(items), "this list is never closed", "end it with `]`", safe=False)
    elif re.match(r"\{[^{}]*: |\[[^\]]*,|\[.*\]\W*$", source):
        yield replaced(
            quoted(source), "this list or mapping is not well formed", "correct it, or quote it", safe=False
        )
    elif first in "\"'" and first not in source[1:]:
        yield replaced(quoted(source[1:]), "this quote is never closed", "close the quote", safe=False)
    elif first in "\"'" and source.endswith(first) and not re.match(rf"[^{first}]*\S{first}(?!\w)", inner):
        cause = "a quote or backslash inside the quotes is not escaped"
        yield replaced(quoted(inner.replace("\\" + first, first)), cause, "use the other kind of quotes")
    elif first in "`@%*&![]{}|>,?-\"'#":
        yield replaced(quoted(source), f"an unquoted value cannot start with {first}")
    else:
        cause = 'an unquoted value cannot hold ": "' if ":" in source else "this value needs quotes"
        yield replaced(quoted(source), cause)


def _meant_list(source: str) -> list[str]:
    """The items of `[a, `b`]`, of `[a, b`, of `"a", "b"` and of `[[a]], [[b]]`."""
    if re.fullmatch(r"\[\[[^\[\]]+\]\](?:,? ?\[\[[^\[\]]+\]\])+", source):
        return re.findall(r"\[\[.*?\]\]", source, re.S)
    if source[0] != "[":
        items = comma_separated(source)
        return [item[1:-1] for item in items] if len(items) > 1 and all(map(_is_quoted, items)) else []
    inner = source[1:-1] if source.endswith("]") else source[1:] if "," in source else ""
    if re.search(r"[][]", re.sub(r"\[[^\[\]]*\]", "", inner)):
        return []
    return [
        each
        for item in comma_separated(inner)
        for each in ([item[1:-1]] if _is_quoted(item) else hashtags(item) or [item])
    ]


def _is_quoted(item: str) -> bool:
    return item[0] in "\"'" and item[-1] == item[0] and item.count(item[0]) == 2
