"""Whether a marker's digest tells formatting from edits.

python -m benchmarks.drift CORPUS PRETTIER
"""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from learning_hooks.agents.digests import digest_learning
from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import thoughts_location

_OTHER_STYLE = "--prose-wrap always --print-width 60 --single-quote --no-semi --tab-width 4"
_EDITS_PER_NOTE = 3


def digest(text: str) -> str:
    location = thoughts_location("thoughts/shared/learnings/a.md")
    assert location
    return digest_learning(Learning(location, Document(text)))


def run_prettier(prettier: str, options: str, texts: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.md") for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, encoding="utf-8")
        subprocess.run(
            [prettier, "--write", "--log-level", "error", *options.split(), "."], cwd=folder, check=True
        )
        return [file.read_text(encoding="utf-8") for file in files]


def delete_punctuation(text: str, chance: random.Random) -> list[str]:
    """Return a few versions of the note, each without one mark from inside a word of its body."""
    marks = re.compile(r"(?<=\w)[-.,/:](?=\w)").finditer(text, Document(text).body_start)
    offsets = [mark.start() for mark in marks]
    chosen = chance.sample(offsets, min(_EDITS_PER_NOTE, len(offsets)))
    return [text[:offset] + text[offset + 1 :] for offset in chosen]


def main(corpus: str, prettier: str) -> None:
    files = sorted(Path(corpus).rglob("*.md"))
    texts = [file.read_text(encoding="utf-8-sig") for file in files]
    for options in ("", _OTHER_STYLE):
        pairs = zip(texts, run_prettier(prettier, options, texts), strict=True)
        drifts = [digest(text) != digest(formatted) for text, formatted in pairs if text != formatted]
        print(f"prettier {options}: {drifts.count(True)} of {len(drifts)} reformatted notes drift")
    chance = random.Random(2)
    seen = []
    for text in texts:
        seen += [digest(edited) != digest(text) for edited in delete_punctuation(text, chance)]
    print(f"{seen.count(True)} of {len(seen)} deleted punctuation marks are seen")


if __name__ == "__main__":
    main(*sys.argv[1:])
