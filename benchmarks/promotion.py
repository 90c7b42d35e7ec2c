"""The top proposals of real clones, as JSON lines to label: python -m benchmarks.promotion CLONE...

Each clone needs its code, its history, its instruction files and a `.learning-lint.yaml`.
"""

import argparse
import json
import sys
from pathlib import Path

from learning_hooks import api


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, nargs="+")
    for clone in parser.parse_args().clones:
        found = api.propose(clone)
        for each in found.proposals:
            item = {"learning": each.path, "kind": each.kind, "targets": each.targets, "text": each.text}
            print(json.dumps({"repository": clone.name, **item}, ensure_ascii=False))
        counts = f"{len(found.proposals)} proposed, {len(found.needs_rule)} need a rule"
        print(clone.name, counts, *found.obstacles, sep="; ", file=sys.stderr)


if __name__ == "__main__":
    main()
