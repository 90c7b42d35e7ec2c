"""Promoted rules inside an instruction file: each is a marker comment and the list item below it.

    <!-- learning-lint: promoted PATH DIGEST [added=heading|file|whole] [was=...] [wrote=...] -->

PATH is the learning's, percent-encoded. The rest say how to undo the promotion exactly.
"""

import re
import zlib
from typing import NamedTuple
from urllib.parse import quote, unquote

from learning_hooks.core.document import Document
from learning_hooks.core.errors import Refused
from learning_hooks.core.learning import Learning

MARKER_START = "<!-- learning-lint: promoted "
_MARKER = rf"(?m)^{MARKER_START}(\S+) ([0-9a-f]{{8}})((?: \w+=\S*)*) -->[ \t]*(?:\r?\n|\Z)"
_ITEM = r"[-*+] [^\n]*(?:\n|\Z)(?:[ \t]+\S[^\n]*(?:\n|\Z))*+"


class Marker(NamedTuple):
    path: str
    digest: str
    added: str = (
        ""  # what promotions brought into being: the "heading", the "file", or a "whole" file for one
    )
    was: str = "null"  # the source of `promoted_to` before, or "absent"
    wrote: str = (
        ""  # for a skill, the digest of the file without this line, which tells if a person edited it
    )

    def __str__(self) -> str:
        notes = {"added": self.added} if self.added else {}
        notes |= {"was": _encoded(self.was)} if self.was != "null" else {}
        notes |= {"wrote": self.wrote} if self.wrote else {}
        return " ".join(
            [f"{MARKER_START}{_encoded(self.path)}", self.digest, *map("=".join, notes.items()), "-->"]
        )


class Promoted(NamedTuple):
    marker: Marker
    start: int
    marker_end: int  # before its line break
    end: int  # of the rule, after its line break


def _encoded(text: str) -> str:
    return re.sub(
        r"[^\w./~-]|(?<=-)-", lambda c: quote(c[0], errors="surrogateescape").replace("-", "%2D"), text
    )


def digest(learning: Learning) -> str:
    """Changes with what a learning says, and not with its bookkeeping, line ends or link targets."""
    return text_digest(
        " ".join([learning.topic, learning.rule, *learning.applies_to, learning.document.body])
    )


def text_digest(text: str) -> str:
    said = re.sub(r"\]\([^()\s]{0,999}\)", "]", text)
    return f"{zlib.crc32(' '.join(said.split()).encode(errors='replace')):08x}"


def refuse_if_edited(document: Document, promoted: Promoted) -> None:
    """A skill is replaced or removed whole, which must not take a person's additions along."""
    rest = document.text[: promoted.start] + document.text[promoted.marker_end :]
    if promoted.marker.wrote not in ("", text_digest(rest)):
        raise Refused("its skill was edited by hand; save those edits, then add --force")


def find_promoted(document: Document) -> list[Promoted]:
    found = []
    for marker in re.finditer(_MARKER, document.text) if MARKER_START in document.text else ():
        if not document.in_code(marker.start()):
            notes = {
                key: unquote(value) for key, _, value in (note.partition("=") for note in marker[3].split())
            }
            path = unquote(marker[1], errors="surrogateescape")
            item = re.compile(_ITEM).match(document.text, marker.end())
            parsed = Marker(
                path, marker[2], notes.get("added", ""), notes.get("was", "null"), notes.get("wrote", "")
            )
            found.append(
                Promoted(
                    parsed, marker.start(), marker.start() + len(marker[0].rstrip()), (item or marker).end()
                )
            )
    return found


def promoted_from(document: Document, path: str) -> Promoted | None:
    return next((each for each in find_promoted(document) if each.marker.path == path), None)
