"""The little that must be known of a language to find its definitions, as regular expressions."""

from typing import NamedTuple

_HASH = r"(?<!\S)#[^\n]*"
_SLASHES = r"(?<!:)//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_DOUBLE = r'"(?:[^"\\\n]|\\(?s:.))*+"?'
_SINGLE = r"'(?:[^'\\\n]|\\(?s:.))*+'?"
_CHARACTER = r"'(?:[^'\\\n]|\\.)'"
_TRIPLE = r'"""(?:[^\\]|\\(?s:.))*?(?:"""|\Z)' + r"|'''(?:[^\\]|\\(?s:.))*?(?:'''|\Z)"
_TEMPLATE = r"`(?:[^`\\]|\\(?s:.))*+`?"
_REGEX_LITERAL = r"(?:(?<=[(=,:!])|(?<=[=,:&|n] ))/(?:[^/\\\n\[]|\\.|\[[^\]\n]{0,99}\]){1,300}+/"
_RUST_STRING = r'\bb?r(?P<hashes>#*)"(?s:.*?)(?:"(?P=hashes)|\Z)|"(?:[^"\\]|\\(?s:.))*+"?'
_HEREDOC = r"""<<[-~]?['"]?(?P<word>[A-Z_]{2,30})\b(?s:.*?)(?:\n[ \t]*+(?P=word)\b|\Z)"""
_BRACKET = r"[)\]}{>|]"
_LABEL = r"\w+:$"


class Language(NamedTuple):
    comment: str
    string: str
    # How a line starts that belongs to a definition although it is no deeper than its first.
    continuation: str
    has_bare_methods: bool = False  # no keyword such as `def` comes before a method's name
    has_groups: bool = False  # constants are declared as in Go's `const ( ... )`
    has_tables: bool = False  # `[name]` opens a section
    is_data: bool = False  # it defines nothing but keys


_PYTHON = Language(r"#[^\n]*", f"{_TRIPLE}|{_DOUBLE}|{_SINGLE}", _BRACKET)
_JAVASCRIPT = Language(
    _SLASHES, f"{_DOUBLE}|{_SINGLE}|{_TEMPLATE}|{_REGEX_LITERAL}", _BRACKET, has_bare_methods=True
)
_GO = Language(_SLASHES, f"{_DOUBLE}|{_CHARACTER}|`[^`]*+`?", f"{_BRACKET}|{_LABEL}", has_groups=True)
_RUST = Language(_SLASHES, f"{_RUST_STRING}|{_CHARACTER}", rf"{_BRACKET}|->|where\b")
_LIKE_C = Language(
    rf"{_SLASHES}|(?<![^\n])#(?!define)[^\n]*",
    f"{_TRIPLE}|{_DOUBLE}|{_SINGLE}",
    f"{_BRACKET}|{_LABEL}",
    has_bare_methods=True,
)
_ENDED_BY_A_WORD = Language(
    rf"{_HASH}|(?<!\S)--\s[^\n]*",
    f"{_TRIPLE}|{_HEREDOC}|{_DOUBLE}|{_SINGLE}",
    rf"{_BRACKET}|(?:end|rescue|ensure|else|catch|after)\b",
)
_YAML = Language(_HASH, f"{_DOUBLE}|{_SINGLE}", rf"{_BRACKET}|-(?: |$)", is_data=True)
_JSON = Language(_SLASHES, f"{_DOUBLE}|{_SINGLE}", r"[\]}]", is_data=True)
_TOML = Language(_HASH, f"{_TRIPLE}|{_DOUBLE}|{_SINGLE}", r"[\]}]", has_tables=True, is_data=True)
# Shell scripts, makefiles and whatever else is indented.
_OTHER = Language(_HASH, f"{_HEREDOC}|{_DOUBLE}|{_SINGLE}", _BRACKET, has_bare_methods=True)

_SUFFIXES = {
    _PYTHON: "py pyi pyx bzl",
    _JAVASCRIPT: "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    _GO: "go",
    _RUST: "rs",
    _LIKE_C: "c h cc cpp hpp cs java kt kts scala swift dart php groovy gradle proto prisma sol zig",
    _ENDED_BY_A_WORD: "rb rake ex exs lua jl sql",
    _YAML: "yml yaml",
    _JSON: "json jsonc json5",
    _TOML: "toml ini cfg",
}


def is_source_code(path: str) -> bool:
    """Tell whether the file is in a programming language, rather than prose, settings or a shell script."""
    language = find_language(path)
    return language is not _OTHER and not language.is_data


def find_language(path: str) -> Language:
    """Return the language that the suffix of `path` stands for."""
    suffix = path.rpartition(".")[2].lower()
    for language, suffixes in _SUFFIXES.items():
        if suffix in suffixes.split():
            return language
    return _OTHER
