"""The digests in a marker, which tell later whether a learning or its promoted text was edited.

Each marker is compared by the digests of its own format. Those of formats 1 and 2 must never change.
"""

import json
import re
import zlib
from functools import partial
from typing import Literal

from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import ARCHIVE, local_target, resolve_link
from learning_hooks.core.unformatted import SUPPRESSION, strip_formatting, strip_frontmatter_formatting

Format = Literal[1, 2, 3]
FORMATS: tuple[Format, ...] = (1, 2, 3)
CURRENT_FORMAT: Format = 3
BULLET = r" {0,3}(?:[-*+]|\d{1,3}[.)])[ \t]"
LINK_TARGET = r"\]\([^()\s]{0,999}\)"
_AUTOLINK = r"<(https?://[^<>\s]{1,999})>|\[(https?://[^\[\]\s]{1,999})\]\(\2\)"


def digest_learning(learning: Learning, marker_format: Format = CURRENT_FORMAT) -> str:
    """Digest all that a promotion is made from, and none of the learning's bookkeeping."""
    if marker_format == 1:
        return _digest_as_format_1(join_statements(learning))
    if marker_format == 2:
        globs = [f"`{glob}`" for glob in learning.applies_to]
        return _digest_as_format_2(re.sub(LINK_TARGET, "", "\n".join([*globs, join_statements(learning)])))
    read_address = partial(_resolve_address, learning.path)
    texts = [learning.topic, learning.rule, learning.document.body, *learning.applies_when]
    unformatted = [strip_formatting(text, read_address) for text in texts]
    return _checksum(json.dumps([unformatted, learning.applies_to, learning.activation]))


def has_digest(learning: Learning, digest: str, marker_format: Format) -> bool:
    """Tell whether the learning still says what it said when `digest` was taken."""
    if digest == digest_learning(learning, marker_format):
        return True
    if marker_format == 1:  # a suppression may have been added since
        return digest == _digest_as_format_1(re.sub(SUPPRESSION, "", join_statements(learning)))
    return False


def digest_rule(item: str, marker_format: Format = CURRENT_FORMAT) -> str:
    """Digest a rule's list item, with or without its bullet. Format 1 recorded none."""
    if marker_format == 2:
        return _digest_as_format_2(item)
    if not re.match(BULLET, item):
        item = f"- {item}"
    return _checksum(strip_formatting(item))


def digest_skill(text: str, marker_format: Format = CURRENT_FORMAT) -> str:
    """Digest a skill's whole file, which is given without its marker."""
    if marker_format == 1:
        return _digest_as_format_1(text)
    if marker_format == 2:
        return _digest_as_format_2(text)
    document = Document(text)
    return _checksum(strip_frontmatter_formatting(document) + strip_formatting(document.body))


def digest_frontmatter(document: Document, marker_format: Format = CURRENT_FORMAT) -> str:
    """Digest the frontmatter of a rule file. Format 1 recorded none."""
    if marker_format == 2:
        return _checksum(re.sub(r"""[\s"',\[\]\\-]""", "", document.text[: document.body_start]))[:6]
    return _checksum(strip_frontmatter_formatting(document))


def join_statements(learning: Learning) -> str:
    return " ".join([learning.topic, learning.rule, *learning.applies_to, "\n", learning.document.body])


def _resolve_address(path: str, address: str) -> str:
    """Spell a link in the learning at `path` so that moving it, or archiving its target, changes nothing."""
    target = local_target(address)
    if target is None:
        return address
    section = address.partition("#")[2]
    return f"{resolve_link(path, target)}#{section}".replace(f"/{ARCHIVE}/", "/")


def _digest_as_format_1(text: str) -> str:
    return _checksum(" ".join(re.sub(LINK_TARGET, "]", text).split()))


def _digest_as_format_2(text: str) -> str:
    """Digest the words, inline code and comparisons, but no other punctuation."""
    text = re.sub(_AUTOLINK, r"\1\2", text).replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">")
    text = re.sub(rf"(?m){SUPPRESSION}|^[ \t>]*+(?:\d+[.)](?!\S)|=+[ \t\r]*$)", "", text)
    kept = []
    for number, piece in enumerate(re.split(r"(?m)^[ \t>]*+(?:```|~~~)[`~]*+", text)):
        is_fenced = number % 2 == 1
        if is_fenced:
            kept += re.findall(r"[^\W_]+|[<=!&]", piece)
        else:
            kept += re.findall(r"[^\W_]+|[<=!&]|`[^`]{1,300}`", piece)
    return _checksum(re.sub(r"[\s`\\]", "", "".join(kept)))[:6]


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
