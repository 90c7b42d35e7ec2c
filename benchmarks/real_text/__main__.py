"""Count each scanner's findings in real Markdown, by what they turned out to be.

    python -m benchmarks.real_text CLONES --part held-out

labels.tsv says what each flagged line holds, and stores no value. A line that it lacks is listed.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.accuracy import scan
from benchmarks.real_text import PARTS, notes, table
from learning_hooks.core.limits import LEARNING_BYTES

SCANNERS = ("learning-lint", "kingfisher")
CLASSES = ("real-looking", "made-up example", "not a secret", "unlabelled")


def flagged_lines(texts):
    """For each scanner, the note and the line of every finding."""
    names = list(texts)
    with tempfile.TemporaryDirectory() as root:
        folder = Path(root, "thoughts/shared/learnings")
        folder.mkdir(parents=True)
        for index, name in enumerate(names):
            content = texts[name].encode()
            suffix = "md" if len(content) <= LEARNING_BYTES else "log"  # an attachment may be larger
            (folder / f"{index}.{suffix}").write_bytes(content)
        return {
            scanner: {(names[int(Path(file).stem)], line) for file, line in scan(scanner, Path(root))}
            for scanner in SCANNERS
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--part", choices=PARTS, required=True)
    args = parser.parse_args()
    texts = notes(args.clones, args.part)
    labels = {
        (f"{row['repository']} {row['path']}", int(row["line"])): row["class"] for row in table("labels.tsv")
    }
    flagged = flagged_lines(texts)
    print(f"{len(texts):,} files\n\n| Scanner | {' | '.join(CLASSES)} |\n|---|{'--:|' * len(CLASSES)}")
    for scanner, places in flagged.items():
        counts = Counter(labels.get(place, "unlabelled") for place in places)
        print(f"| {scanner} | {' | '.join(str(counts[each]) for each in CLASSES)} |")
    for name, line in sorted(set().union(*flagged.values()).difference(labels)):
        print(f"unlabelled: {name}:{line}")


if __name__ == "__main__":
    main()
