"""`watch_command`: whether a shell command runs a text that a learning watches for."""

import re

_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'[^']*+')"""
_HERE_DOCUMENT = r"""(?s)<<-? ?['"]?(\w++)['"]?([^\n]{0,500}+)\n.*?(?:\n[ \t]*+\1\b|\Z)"""
_MESSAGE = rf"(?s)(?<=\s)(?:-[a-z]?m|--message|--title|--body|--grep)[ =]?{_QUOTED}"
# A quoted text, a comment, an operator, or a run of anything else.
_TOKEN = rf"""(?s){_QUOTED}|(?P<comment>(?<!\S)#[^\n]*)|(?P<operator>[|&;\n(]+)|\\.|[^"'#|&;\n(\\]+|."""
# These print, search or record their arguments, and do not run them.
_MENTIONING = r"\s*(?:echo|printf|[ef]?grep|rg|git grep|sed|awk|man|which|Select-String|learning-lint)\s"


def runs_watched_command(command: str, watched: str) -> bool:
    """Tell whether the command holds the text as whole words, outside what it prints or searches for."""
    watched = " ".join(watched.split())
    if not watched or watched.split()[0] not in command:
        return False
    script, mentions = _read_script(command, keeps_messages=bool(re.search(_MESSAGE, watched)))
    matches = re.finditer(_whole_words_pattern(watched), script)
    return any(not mentions[match.start()] for match in matches)


def _whole_words_pattern(watched: str) -> str:
    """`npm install` is not in `pnpm install`, nor `git add .` in `git add ./src`."""
    pattern = r"[ \t]+".join(re.escape(word) for word in watched.split())
    if watched[0].isalnum() or watched[0] == "-":
        pattern = rf"(?<![\w.-]){pattern}"
    if watched[-1].isalnum():
        pattern += r"(?![\w.:-])"
    elif watched[-1] == "." or watched.endswith(" /"):
        pattern += r"(?![\w./-])"
    return pattern


def _read_script(command: str, keeps_messages: bool) -> tuple[str, list[bool]]:
    """Return the command without comments, messages and here-documents.

    With it comes, for each of its characters, whether it is in an argument that is only mentioned.
    """
    command = re.sub(r"\\\r?\n", " ", command)
    command = re.sub(_HERE_DOCUMENT, r"\2", command)
    if not keeps_messages:
        command = re.sub(_MESSAGE, "-m", command)
    pieces = []
    mentions: list[bool] = []
    starts_command = True
    is_mentioning = False
    for token in re.finditer(_TOKEN, command):
        if token["comment"]:
            continue
        text = token[0]
        pieces.append(text)
        program_length = 0
        if token["operator"]:
            is_mentioning = False
        elif starts_command:
            program = re.match(_MENTIONING, text)
            if program:
                is_mentioning = True
                program_length = program.end()
        starts_command = bool(token["operator"])
        mentions += [False] * program_length + [is_mentioning] * (len(text) - program_length)
    return "".join(pieces), mentions
