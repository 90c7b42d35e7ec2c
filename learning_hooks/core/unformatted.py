"""Reducing a text to what no formatter changes, so that two texts can be compared by what they say.

Markdown is read with a parser. Its wrapping, bullets, numbering, escapes and table padding fall away, and
every word and punctuation mark stays. Code stays exact, except in the languages that formatters rewrite
inside a fence.
"""

import json
import re
from collections.abc import Callable
from typing import Any

import pyromark

from learning_hooks.core.document import Document
from learning_hooks.core.markdown import split_event
from learning_hooks.core.yaml_tree import YamlProblem, find_comments, parse_yaml

SUPPRESSION = r"<!--[ \t]*learning-lint:[^\n]{0,999}?-->"

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_TASKLISTS)
# A formatter may make a list tight or loose, or join two lists, so these only part words.
_MERE_SPACING = ("Paragraph", "List", "HtmlBlock")
_INLINE = ("Emphasis", "Strong")
# Chinese and Japanese have no spaces between words, so a formatter adds and removes them at will.
_UNSPACED = r"[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"

_STRING = r""""(?:[^"\\\n]|\\.){0,999}+"|'(?:[^'\\\n]|\\.){0,999}+'|`[^`]{0,999}+`"""
_SCRIPT_TOKEN = rf"(?<!\\)//[^\n]*|{_STRING}|\d[\w.]*|[\w$]+|\S"
_STYLE_TOKEN = rf"{_STRING}|[\w.#%-]+|\S"
_PYTHON_TOKEN = rf"#[^\n]*|{_STRING}|\d[\w.]*|\w+|\n[ \t]*+(?=\S)|\S"
_TOKENS_BY_LANGUAGE = {
    **dict.fromkeys(["js", "jsx", "mjs", "cjs", "javascript", "ts", "tsx", "typescript"], _SCRIPT_TOKEN),
    **dict.fromkeys(["json", "jsonc", "json5"], _SCRIPT_TOKEN),
    **dict.fromkeys(["css", "scss", "less"], _STYLE_TOKEN),
    **dict.fromkeys(["py", "python"], _PYTHON_TOKEN),
}


def strip_formatting(markdown: str, read_address: Callable[[str], str] = str) -> str:
    """Return a form of `markdown` that is for comparing only. `read_address` is applied to each link's."""
    return _read_markdown(markdown, _Reader(read_address, is_in_a_fence=False))


def _read_markdown(markdown: str, reader: "_Reader") -> str:
    source = re.sub(SUPPRESSION, "", markdown).replace("\r\n", "\n")
    for event in _PARSER.events(source, merge_text=True):
        reader.take(event)
    text = " ".join("".join(reader.pieces).split())
    if text.isascii():  # The pattern is slow to compile.
        return text
    return re.sub(rf"(?<={_UNSPACED}) | (?={_UNSPACED})", "", text)


def strip_frontmatter_formatting(document: Document) -> str:
    """Return the values and comments of the frontmatter, however they are quoted and listed."""
    block = document.frontmatter
    if block is None:
        return ""
    return _strip_yaml_formatting(document.text[block.start : block.end].replace("\r\n", "\n"))


class _Reader:
    """Collects the text of the parser's events. Structure is written between NULs, which no text holds."""

    def __init__(self, read_address: Callable[[str], str], is_in_a_fence: bool) -> None:
        self.pieces: list[str] = []
        self._read_address = read_address
        self._is_in_a_fence = is_in_a_fence
        self._open: list[tuple[int, Any]] = []  # for a link or a code block, its first piece and its details

    def take(self, event: Any) -> None:
        name, value = split_event(event)
        if name == "Start":
            self._start(*split_event(value))
        elif name == "End":
            self._end(split_event(value)[0])
        elif name in ("Text", "Html", "InlineHtml"):
            self.pieces.append(value)
        elif name in ("SoftBreak", "HardBreak"):
            self.pieces.append(" ")
        else:
            self.pieces.append(_keep_exact(name, str(value)))

    def _start(self, tag: str, details: Any) -> None:
        if tag in ("Link", "Image", "CodeBlock"):
            self._open.append((len(self.pieces), details))
        else:
            self._add_boundary(tag, "(")

    def _end(self, tag: str) -> None:
        if tag not in ("Link", "Image", "CodeBlock"):
            self._add_boundary(tag, ")")
            return
        first, details = self._open.pop()
        content = "".join(self.pieces[first:])
        del self.pieces[first:]
        if tag == "CodeBlock":
            language = (split_event(details)[1] or "").strip()
            self.pieces.append(f" {_keep_exact(language, self._strip_code(content, language))} ")
        elif tag == "Link" and details["dest_url"] in (content, f"mailto:{content}"):
            self.pieces.append(content)  # as formatters respell a bare address
        else:
            address = self._read_address(details["dest_url"])
            self.pieces.append(f"\0{tag}\0{content}\0{address}\0{details['title']}\0")

    def _strip_code(self, code: str, language: str) -> str:
        name = language.lower().partition(" ")[0]
        if name in ("md", "markdown", "mdx") and not self._is_in_a_fence:  # which bounds the recursion
            return _read_markdown(code, _Reader(str, is_in_a_fence=True))
        if name in ("yaml", "yml"):
            return _strip_yaml_formatting(code)
        if name in _TOKENS_BY_LANGUAGE:
            return _strip_program_formatting(re.findall(_TOKENS_BY_LANGUAGE[name], code.strip()))
        return _strip_line_ends(code)

    def _add_boundary(self, tag: str, bracket: str) -> None:
        if tag in _MERE_SPACING:
            self.pieces.append(" ")
        elif tag in _INLINE:
            self.pieces.append(f"\0{tag}{bracket}")
        else:
            self.pieces.append(f" \0{tag}{bracket} ")


def _keep_exact(kind: str, text: str) -> str:
    """Spell `text` without white space, so that collapsing the spaces of prose leaves it alone."""
    return f"\0{kind}\0" + json.dumps(text).replace(" ", r"\s")


def _strip_line_ends(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip("\n").split("\n"))


def _strip_program_formatting(tokens: list[str]) -> str:
    """Join tokens without the choice of quotes, optional separators, or line breaks inside brackets."""
    kept = []
    depth = 0
    for token in tokens:
        if token in ("(", "[", "{"):
            depth += 1
        elif token in (")", "]", "}"):
            depth -= 1
        if token == ";" or (token.startswith("\n") and depth > 0):
            continue
        if len(token) > 1 and token[0] in "\"'":
            kept.append('"' + re.sub(r"""\\(["'])""", r"\1", token[1:-1]) + '"')
        elif token.startswith("`"):  # a template, whose `${...}` parts are code
            kept.append(re.sub(r"\$\{[^{}]*\}", lambda part: part[0].replace("'", '"'), token))
        elif token.isspace():  # Python's indentation
            kept.append(token)
        else:
            kept.append(token.rstrip(" "))
    program = "\0".join(_drop_wrapping_brackets(kept))
    program = re.sub(r",\0(?=[)\]}>])", "", program)  # a trailing comma
    program = re.sub(r"(\0(?:[=:<(]|as)\0)\|\0", r"\1", program)  # a bar before a union's first type
    program = re.sub(r'(?<=[{,]\0)"(\w+)"(?=\0:)', r"\1", program)  # quotes around a key
    return re.sub(r"\(\0([\w$]+)\0\)(?=\0=\0>)", r"\1", program)  # brackets around an arrow's one parameter


def _drop_wrapping_brackets(tokens: list[str]) -> list[str]:
    """Drop the brackets around a whole value, which a formatter adds when the value spans lines."""
    openings = []
    dropped = set()
    for number, token in enumerate(tokens):
        if token == "(":
            openings.append(number)
        elif token == ")" and openings:
            opening = openings.pop()
            before = "".join(tokens[max(opening - 2, 0) : opening])
            after = "".join(tokens[number + 1 : number + 2])
            if re.search(r"(?:return|=>|(?<![=!<>])=)$", before) and re.match(r"$|[\w\n,)}]", after):
                dropped.update([opening, number])
    return [token for number, token in enumerate(tokens) if number not in dropped]


def _strip_yaml_formatting(source: str) -> str:
    try:
        root, nodes = parse_yaml(source)
    except YamlProblem:
        return _strip_line_ends(source)
    values = root.as_json() if root else None
    comments = [source[start:end].strip() for start, end in find_comments(source, nodes)]
    return json.dumps([values, comments])
