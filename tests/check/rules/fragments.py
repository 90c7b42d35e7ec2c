"""Learnings with awkward pieces spliced in, for property tests."""

from hypothesis import strategies as st

from tests.notes import note

PIECES = [
    *"`'\"#:-[]{},|>&*!@%\\\t ",
    ": ",
    " #",
    " # ",
    "\n",
    "\n  ",
    "\n- ",
    "\r\n",
    "\n---\n",
    "```",
    "<!--",
    "-->",
]
PIECES += [
    "word",
    "한글",
    "no",
    "0034",
    "1.10",
    "\nkey: ",
    "\ntags: ",
    "\nDate: ",
    "2026/03/19",
    "](x.md)",
    "\u200b",
]
BASE = note(
    "# Retry limits\n\nCap [retries](https://example.com) at `three`.",
    "tags: [queue]\nsymptoms:\n  - it hangs",
)


def _spliced(insertions):
    text = BASE
    for at, pieces in insertions:
        text = text[:at] + "".join(pieces) + text[at:]
    return text


_insertion = st.tuples(st.integers(0, len(BASE)), st.lists(st.sampled_from(PIECES), min_size=1, max_size=4))
mangled_notes = st.lists(_insertion, min_size=1, max_size=3).map(_spliced)
