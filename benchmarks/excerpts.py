"""The excerpt of each note in some folders, for labelling: python -m benchmarks.excerpts FOLDER...

Each line of output is JSON with a note's path, its title and excerpt as the report shows them, and its text.
"""

import json
import sys
from pathlib import Path

from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PLAIN
from learning_hooks.prose.excerpt import quote_learning
from learning_hooks.secrets.shown import Shown
from learning_hooks.summary.cards import render_excerpt


def describe(path):
    location = Location(path.as_posix(), path.parent.as_posix(), PLAIN)
    learning = Shown(Learning(location, Document.of_any_bytes(path.read_bytes())))
    return {
        "path": learning.path,
        "title": learning.topic,
        "excerpt": render_excerpt(list(quote_learning(learning))),
        "text": learning.document.text,
    }


def main():
    notes = []
    for folder in sys.argv[1:]:
        notes += map(describe, sorted(Path(folder).rglob("*.md")))
    for note in notes:
        print(json.dumps(note))
    with_excerpt = [note for note in notes if note["excerpt"]]
    print(f"{len(with_excerpt)} of {len(notes)} notes show more than a title", file=sys.stderr)


if __name__ == "__main__":
    main()
