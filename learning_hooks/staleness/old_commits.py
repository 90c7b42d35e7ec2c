"""Paths that a text gives as they were in an old commit. No later move or deletion makes those wrong."""

import re

from learning_hooks.core.document import Document
from learning_hooks.prose.sentences import split_sentences

_REACH = 400  # characters on each side of a path that can bear on it
# Digits and letters both, so that neither a number nor a word such as "defaced" is taken for one.
_COMMIT_ID = re.compile(r"(?<![\w#/.-])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}(?![\w/-]|\.\w|[\^~\d]*:[\w.])")
_REVISION_BEFORE = re.compile(r"[\w^~}>)\"]:(?:\./)?\Z")  # as in `v1.2:src/app.py`
_REVISION_AFTER = re.compile(r"@[\w.]|\?ref=")
# These take a revision before the path. Without one, as in `git diff -- PATH`, they mean today's file.
_GIT_COMMAND = re.compile(
    r"\bgit\b.*?\s(?:show|checkout|restore|reset|diff|log|blame|ls-tree|archive|rev-list)\s(?P<arguments>.*)"
)
_REVISION_ARGUMENT = re.compile(
    r"(?:^|\s)(?:--source[= ]|(?!HEAD\s)[^\s-]\S*\s+--\s|\S*(?:\w\.\.\.?\w|\w[~^]|@\{)|v\d+\.\d)"
)
_NEW_BLOCK = re.compile(r"\n(?=\s*(?:\n|[-*+|#]|\d+\.|```))")
_PATH_MARK = "\0"
_COMMAND_END = re.compile(r"(?<!\\)(?<!\\\r)\n|&&|[`;|]")
_QUOTED_COMMAND = re.compile(r"`[^`]*`")


def belongs_to_old_commit(document: Document, start: int, end: int) -> bool:
    """Tell whether the path at that place is tied to a revision, by a git command or by its sentence."""
    before = document.text[max(start - _REACH, 0) : start]
    after = document.text[end : end + _REACH]
    if _REVISION_BEFORE.search(before) or _REVISION_AFTER.match(after):
        return True
    command = " ".join(_COMMAND_END.split(before)[-1].replace("\\", " ").split()) + " "
    git_command = _GIT_COMMAND.search(command)
    if git_command:
        arguments = git_command["arguments"]
        return bool(_REVISION_ARGUMENT.search(arguments) or _COMMIT_ID.search(arguments))
    if start < document.body_start or _is_in_a_code_block(document, start):
        return False
    passage = _NEW_BLOCK.split(before)[-1] + _PATH_MARK + _NEW_BLOCK.split(after)[0]
    sentences = split_sentences(" ".join(passage.split()))
    sentence = next(sentence for sentence in sentences if _PATH_MARK in sentence)
    return bool(_COMMIT_ID.search(_QUOTED_COMMAND.sub(_drop_command, sentence)))


def _drop_command(span: re.Match[str]) -> str:
    """A commit id inside a command speaks only of that command's paths."""
    if "git " in span[0]:
        return ""
    return span[0]


def _is_in_a_code_block(document: Document, offset: int) -> bool:
    code = document.markdown.find_code(offset)
    return code is not None and "\n" in document.text[code[0] : min(code[1], code[0] + _REACH)]
