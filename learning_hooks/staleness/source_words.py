"""Which words the source code holds: every text file in git, other than prose, logs and lock files."""

import re

from learning_hooks.core.references import split_words
from learning_hooks.core.tree import with_folders
from learning_hooks.repo.removals import Removals

_NOT_SOURCE = re.compile(
    r"(?i)\.(?:md|mdx|mdc|markdown|txt|rst|adoc|org|log|lock|jsonl|snap|map|patch|diff"
    r"|png|jpe?g|gif|webp|ico|svg|pdf|mp[34]|woff2?|ttf|zip|gz|wasm)$|-lock\.\w+$"
)
_PROGRAM = re.compile(r"\.(?:[cm]?[jt]sx?|py|rb|go|rs|sh|java|kt|swift|cs|c|h|cpp|php|lua)$")
_TEST = re.compile(r"(?i)(?<![a-z])(?:tests?|specs?|fixtures?)(?![a-z])")
_COMMENT_LINE = re.compile(rb"[ \t]*(?:#[ \t]|//|/\*|\*[ \t]|--[ \t])")
_COMMENT_LINES = re.compile(rb"\n%b[^\n]*" % _COMMENT_LINE.pattern)
_FEW_WORDS = 20  # searching for so many, one by one, is quicker than splitting a file into words


def is_source(path: str, removals: Removals) -> bool:
    return not _NOT_SOURCE.search(path) and not removals.is_note(path)


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


def find_in_code(words: set[bytes], content: bytes) -> set[bytes]:
    """Return those of `words` that source code holds. A comment that still tells of one does not count."""
    if len(words) <= _FEW_WORDS and not any(word in content for word in words):
        return set()
    candidates = words.intersection(split_words(content))
    if not candidates:
        return candidates
    code = _COMMENT_LINES.sub(b"", b"\n" + content)
    return candidates.intersection(split_words(code))


def find_absent(names: set[str], removals: Removals) -> set[str]:
    """Return the names that no source file of the head holds."""
    if not names:
        return set()
    absent = {name.encode() for name in names}
    blobs = [blob for path, blob in removals.files.items() if is_source(path, removals)]
    for _, content in removals.read_blobs(blobs):
        absent -= find_in_code(absent, content)
        if not absent:
            break
    return {name.decode() for name in absent}


def find_paths_in_use(deleted: set[str], removals: Removals) -> set[str]:
    """Return the deleted data files and folders whose path a program still spells out, and so writes."""
    with_programs = with_folders(path for path in removals.revisions if _PROGRAM.search(path))
    unseen = {path.encode(errors="replace"): path for path in deleted - with_programs}
    if not unseen:
        return set()
    in_use = set()
    blobs = [blob for path, blob in removals.files.items() if _PROGRAM.search(path) and not is_test(path)]
    for _, content in removals.read_blobs(blobs):
        for spelling in [spelling for spelling in unseen if spelling in content]:
            if _spells_path(content, spelling):
                in_use.add(unseen.pop(spelling))
    return in_use


def _spells_path(content: bytes, path: bytes) -> bool:
    for mention in re.finditer(rb"%b(?!\w)" % re.escape(path), content):
        line_start = content.rfind(b"\n", 0, mention.start()) + 1
        is_inside_a_word = content[mention.start() - 1 : mention.start()].isalnum()
        if not is_inside_a_word and not _COMMENT_LINE.match(content, line_start):
            return True
    return False
