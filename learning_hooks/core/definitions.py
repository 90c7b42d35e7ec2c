"""Where a text defines a name: from the line that defines it to the end of its indented block.

No language is parsed. Comments and the inside of long strings are set aside, and indentation does the rest.
In Markdown a definition is a section, and in TOML or INI a table or a key.
"""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from learning_hooks.core.languages import Language, find_language
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.markdown import Markdown

_INSIDE_A_STRING = "\0"  # stands for a line that continues a string, whatever its indentation
_LONGEST_OPENING = 300  # characters of a line in which it must name what it defines
_LONGEST_PARAMETERS = 4000

_NAME = r"[^\W\d][\w$]*+[?!]?|\$[\w$]*+"
_GENERICS = r"(?:<(?:[^<>]|<[^<>]*+>)*+>)"
# Such as `public static`, `pub(crate)` or `@Override`.
_MODIFIERS = r'(?!import\b|return\b|use\b)(?:(?:@?\w++(?:\([\w: ]*+\))?|"C") ++){0,5}?'
_DECLARING = (
    r"def|defp|defmacro|defmodule|function\*?|func|fn|fun|sub|proc|macro_rules!|rpc"
    r"|(?:enum |const )?(?:class|enum)|struct|union|trait|interface|protocol|type|typealias|record|object"
    r"|mod|module|namespace|message|service|model|TABLE(?: IF NOT EXISTS)?|VIEW|FUNCTION"
)
# `def refund`
_DECLARATION = rf"{_MODIFIERS}(?:{_DECLARING}) [ *]*+(?P<name>(?:\w++(?:\.|::?))*(?:{_NAME}))(?!,)"
# `func (g *Gateway) Refund`
_GO_METHOD = rf"func \((?:\w+ +)?\*?(?P<owner>\w+)[^)]*\) *(?P<name>{_NAME})"
# `impl Display for Gateway`
_EXTENSION = rf"(?:unsafe |public )?(?:impl{_GENERICS}?|extension) (?:.* for )?&?(?:\w+::)*(?P<name>{_NAME})"
# `export const limit`
_VARIABLE = (
    rf"{_MODIFIERS}(?:const|let|var|val|static(?= (?:mut |ref )?\w+:))(?: mut| ref)? +(?P<name>{_NAME})"
)
_TYPES = r"(?:[\w@:.<>\[\],?*&]++ ++){0,8}?[*&#]*"
# `public Receipt refund(`
_METHOD = rf"(?P<types>{_TYPES})(?P<name>(?:\w++::)*(?:{_NAME}))\??{_GENERICS}? ?\("
# `private int limit =` or `limit?:`
_FIELD = rf"(?P<types>{_TYPES})(?:(?:module\.)?exports\.)?(?P<name>{_NAME})[?!]? *(?::(?!:)|=(?![=>]))"
# `- name:`, `"build":` or `CFLAGS +=`
_KEY = r"""(?:- +)?["']?(?P<name>[\w$@./-]++(?::[\w./-]++)*+)["']? *(?::(?!:)|[?+]?=(?!=))"""
# `Pending Status`, inside Go's `const ( ... )`
_GROUP_MEMBER = rf"(?P<name>{_NAME})(?:$| +[\w*\[])"
# `[tool.ruff]`
_TABLE = r"\[\[?(?P<name>[^\[\]]+)\]\]?$"
_STATEMENT = (
    r"(?:if|else|elif|for|while|switch|case|catch|try|finally|with|return|await|yield|throw|new|typeof|assert"
    r"|lambda|import|except|raise)\b"
)


class Kind(IntEnum):
    """What a line defines. Of several definitions with one name, an anchor means those of the lowest kind."""

    DECLARATION = 0  # a function, a class, a type, a section, or a variable outside every block
    EXTENSION = 1  # Rust's `impl`, which adds to a type that is declared elsewhere
    MEMBER = 2  # a key, a field or a variable inside a block


class Definition(NamedTuple):
    names: tuple[str, ...]  # those of the definitions around it, then its own
    kind: Kind
    depth: int  # its indentation, or the level of its heading
    first: int  # its first and last line, counted from 1
    last: int


class _Line(NamedTuple):
    number: int
    depth: int
    code: str  # without its indentation or comment


def find_definitions(path: str, text: str, name: str) -> list[Definition]:
    """Return the definitions that `name` means in the text of the file at `path`, in their order.

    There are several if a function is overloaded, or if two classes have a method of that name.
    """
    if is_markdown(path):
        return [section for section in _list_sections(text) if _slug(section.names[-1]) == _slug(name)]
    wanted = _split_name(name)
    if not wanted or wanted[-1] not in text:
        return []
    candidates = []
    for definition in _list_blocks(find_language(path), text, wanted):
        if definition.names[-len(wanted) :] == wanted:
            candidates.append(definition)
    if not candidates:
        return []
    best = min(map(_rank, candidates))
    return [candidate for candidate in candidates if _rank(candidate) == best]


def list_definitions(path: str, text: str, wanted: tuple[str, ...] = ()) -> list[Definition]:
    """Return everything that the text of the file at `path` defines, in order.

    With `wanted`, lines of code that hold none of those names are passed over, which is much quicker.
    """
    if is_markdown(path):
        return _list_sections(text)
    return _list_blocks(find_language(path), text, wanted)


def _rank(definition: Definition) -> tuple[int, int, int]:
    """Order definitions so that the outermost comes first. The others can be named with their owner."""
    return definition.kind, definition.depth, len(definition.names)


def _split_name(name: str) -> tuple[str, ...]:
    return tuple(part for part in re.split(r"[.:#()*\s\"']+", name) if part)


def _slug(heading: str) -> str:
    """Reduce a heading, or the fragment of a link to it, to its letters and digits."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def _list_sections(text: str) -> list[Definition]:
    frontmatter = re.match(r"(?s)---\r?\n.*?\n---\r?\n", text)
    body_start = frontmatter.end() if frontmatter else 0
    markdown = Markdown(text, body_start)
    sections: list[Definition] = []
    unfinished: list[int] = []  # indexes into `sections`
    last_line = text.rstrip().count("\n") + 1
    line = 1
    offset = 0
    for block in markdown.outer_headings():
        line += text.count("\n", offset, block.start)
        offset = block.start
        level, title = markdown.heading(block)
        while unfinished and sections[unfinished[-1]].depth >= level:
            index = unfinished.pop()
            sections[index] = sections[index]._replace(last=line - 1)
        unfinished.append(len(sections))
        sections.append(Definition((title,), Kind.DECLARATION, level, line, last_line))
    return sections


def _list_blocks(language: Language, text: str, wanted: tuple[str, ...]) -> list[Definition]:
    """List the definitions in source code. With `wanted`, look only at lines that hold one of those names."""
    lines = _read_code_lines(language, text)
    definitions: list[Definition] = []
    unfinished: list[int] = []  # indexes into `definitions`
    mentions_wanted = re.compile("|".join(map(re.escape, wanted))).search
    for position, line in enumerate(lines):
        while unfinished and _ends_block(language, line, definitions[unfinished[-1]].depth):
            index = unfinished.pop()
            definitions[index] = definitions[index]._replace(last=lines[position - 1].number)
        if not mentions_wanted(line.code):
            continue
        opening = _read_opening(language, lines, position)
        if opening is None:
            continue
        name, kind = opening
        names = _split_name(name)
        if unfinished:
            names = definitions[unfinished[-1]].names[-8:] + names
        depth = line.depth
        if line.code.startswith("- "):
            depth += 2  # the first key of a YAML item stands after the dash
        unfinished.append(len(definitions))
        definitions.append(Definition(names, kind, depth, line.number, lines[-1].number))
    return definitions


@lru_cache(maxsize=4)  # a file with several anchors is read once before a change, and once after it
def _read_code_lines(language: Language, text: str) -> list[_Line]:
    """Return the lines that hold more than a comment."""

    def set_aside(token: re.Match[str]) -> str:
        line_ends = token[0].count("\n")
        if token["comment"]:
            return "\n" * line_ends
        if line_ends:
            return '""' + f"\n{_INSIDE_A_STRING}" * line_ends
        return token[0]

    code = re.sub(f"(?P<comment>{language.comment})|{language.string}", set_aside, text)
    lines = []
    for number, line in enumerate(code.split("\n"), 1):
        stripped = line.strip()
        if not stripped:
            continue
        depth = len(line) - len(line.lstrip())
        if language.has_tables and depth == 0 and re.match(_TABLE, stripped):
            depth = -1  # its keys are not indented, and yet they are inside it
        lines.append(_Line(number, depth, stripped))
    return lines


def _ends_block(language: Language, line: _Line, depth: int) -> bool:
    """Tell whether the line is no longer part of a definition that began at that depth."""
    if line.depth > depth or line.code.startswith(_INSIDE_A_STRING):
        return False
    return line.depth < depth or not re.match(language.continuation, line.code)


def _read_opening(language: Language, lines: list[_Line], position: int) -> tuple[str, Kind] | None:
    """Return the name and kind of what the line at `position` defines, if it defines anything."""
    line = lines[position]
    code = line.code[:_LONGEST_OPENING]
    if line.depth < 0:
        return code.strip("[]"), Kind.DECLARATION
    variable_kind = Kind.MEMBER if line.depth else Kind.DECLARATION
    patterns = [(_KEY, variable_kind)]
    if not language.is_data:
        method = re.match(_GO_METHOD, code)
        if method:
            return f"{method['owner']}.{method['name']}", Kind.DECLARATION
        if re.match(_STATEMENT, code):
            return None
        patterns = [
            (_DECLARATION, Kind.DECLARATION),
            (_EXTENSION, Kind.EXTENSION),
            (_VARIABLE, variable_kind),
        ]
        if language.has_bare_methods and _opens_a_method(lines, position):
            patterns.append((_METHOD, Kind.DECLARATION))
        patterns += [(_KEY, variable_kind), (_FIELD, variable_kind)]
        if language.has_groups and line.depth == 1:
            patterns.append((_GROUP_MEMBER, Kind.MEMBER))
    for pattern, kind in patterns:
        opening = re.match(pattern, code)
        if opening:
            return opening["name"], kind
    return None


def _opens_a_method(lines: list[_Line], position: int) -> bool:
    """Tell `refund(order) {`, which defines a method, from `refund(order);`, which calls one."""
    opening = re.match(_METHOD, lines[position].code[:_LONGEST_OPENING])
    if not opening:
        return False
    if opening["types"].rstrip(" *&#").endswith((":", ",", "?")):
        return False
    if re.search(r"\w", opening["types"]):
        return True
    following = " ".join(line.code[:_LONGEST_PARAMETERS] for line in lines[position : position + 50])
    unclosed = 1
    for bracket in re.finditer(r"[()]", following[opening.end() : _LONGEST_PARAMETERS]):
        unclosed += 1 if bracket[0] == "(" else -1
        if unclosed == 0:
            return following.startswith((":", "{", " {"), opening.end() + bracket.end())
    return False
