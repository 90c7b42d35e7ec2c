"""How many learnings yield a rule, with a sample to judge: python -m benchmarks.promotion CORPUS"""

import argparse
import random
import tempfile
from pathlib import Path

from benchmarks.corpus import lay_out
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import PromoteOptions, Proposal
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        collection = Collection(Repository(str(lay_out(arguments.corpus, Path(scratch)))))
        proposer, records = Proposer(collection), collection.records()
        asked = [
            each
            for record in records
            if isinstance(each := proposer.asked(record, PromoteOptions()), Proposal)
        ]
        unasked = proposer.shortlist().proposals
    print(f"Of {len(records)} learnings, {len(asked)} yield a rule by path, and {len(unasked)} unasked.\n")
    for number, proposal in enumerate(random.Random(arguments.seed).sample(asked, min(40, len(asked))), 1):
        print(f"{number}. {proposal.text}")


if __name__ == "__main__":
    main()
