"""Keeping the address of a link in a rule, whose words were taken out of a learning as plain text."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from learning_hooks.core.edits import Edit, splice
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import local_target, resolve_link
from learning_hooks.core.markdown import with_links_inline
from learning_hooks.core.tree import Tree
from learning_hooks.prose.own_prose import read_prose
from learning_hooks.prose.sentences import blank_out_code, plain, split_sentences

_ADDRESS = r"<[^<>]{1,999}>|(?:[^\s()]|\([^\s()]*\)){1,999}"
_LINK = rf"""(?<![!\w\]\\])\[([^\[\]]{{1,300}})\]\(({_ADDRESS})(?: ["'][^()]{{0,999}})?\)"""
_CONTEXT_WORDS = 3
# Any other character could end the link, or make an import of it.
_SAFE_IN_AN_ADDRESS = "/:#?&=%+,;~"


def restore_links(text: str, learning: Learning, tree: Tree) -> str:
    """Link the words of `text` that are a link in the sentence of the learning that they come from."""
    body = learning.document.body
    if "](" not in body and "]:" not in body:
        return text
    edits: dict[int, Edit] = {}
    for sentence in _list_sentences(learning):
        for link in re.finditer(_LINK, blank_out_code(sentence)):
            label = plain(sentence[link.start(1) : link.end(1)])
            address = _spell_from_root(link[2], learning.path, tree)
            span = _find_label(text, plain(sentence[: link.start()]), label, plain(sentence[link.end() :]))
            if span and address not in label and not _overlaps(span, edits):
                edits[span[0]] = Edit(*span, f"[{text[span[0] : span[1]]}]({address})")
    return splice(text, edits.values())


def relink_from_root(text: str, learning: Learning, tree: Tree) -> str:
    """Respell the links that `text` has in the learning, so that an agent can follow them from anywhere."""
    edits = []
    for link in re.finditer(_LINK, blank_out_code(text)):
        edits.append(Edit(*link.span(2), _spell_from_root(link[2], learning.path, tree)))
    return splice(text, edits)


def _list_sentences(learning: Learning) -> Iterator[str]:
    """Yield each sentence that may hold a link, with reference-style links written inline."""
    for statement in read_prose(learning).statements:
        for written in (statement.lead_in, statement.written):
            if "[" in written:
                yield from split_sentences(with_links_inline(written, learning.document.body))


def _find_label(text: str, before: str, label: str, after: str) -> tuple[int, int] | None:
    """Find `label` where it stands between the same words as in its sentence."""
    if not label:
        return None
    words_before = re.findall(r"\w+", before)[-_CONTEXT_WORDS:]
    words_after = re.findall(r"\w+", after)[:_CONTEXT_WORDS]
    pattern = r"\W*".join([*words_before, f"({re.escape(label)})", *words_after])
    match = re.search(rf"(?i)(?<!\w){pattern}(?!\w)", text)
    if match is None or blank_out_code(text)[match.start(1)] != text[match.start(1)]:
        return None
    return match.span(1)


def _overlaps(span: tuple[int, int], edits: dict[int, Edit]) -> bool:
    return any(edit.start < span[1] and span[0] < edit.end for edit in edits.values())


def _spell_from_root(address: str, path: str, tree: Tree) -> str:
    address = address.removeprefix("<").removesuffix(">")
    target = local_target(address)
    if address.startswith("#"):
        address = path + address
    elif target and (target.startswith(("./", "../")) or tree.exists(resolve_link(path, target))):
        section = "".join(address.partition("#")[1:])
        address = resolve_link(path, target) + section
    return "".join(letter if letter.isalnum() else quote(letter, _SAFE_IN_AN_ADDRESS) for letter in address)
