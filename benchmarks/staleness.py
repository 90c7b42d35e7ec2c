"""Stale learnings over a repository's real history: python -m benchmarks.staleness CLONE FOLDER PRESET

Each commit of the first-parent line stands for one pull request. An oracle that uses only git and its own
patterns finds the commits that remove an identifier which a note quotes. The score is how many of those
the product speaks up on. `--items` prints every stale item as a JSON line, for labelling.
"""

import argparse
import json
import re
import subprocess
from functools import cache
from pathlib import Path

from benchmarks.replay import git
from learning_hooks.core.config import Config
from learning_hooks.core.schema import PRESETS
from learning_hooks.repo.git import GitFailed, changes_between
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.staleness.history import ChangeLosses

NOT_CODE = [f":!*.{extension}" for extension in ("md", "mdx", "mdc", "txt", "lock", "jsonl", "log")]
IDENTIFIER = r"(?<![\w/\\-])(?=\w*(?:[a-z][A-Z]|[^\W_]_[^\W_]))[A-Za-z_]\w{3,}(?![\w/-]|\.[a-z]{1,4}\b(?!\())"
FENCE = r"(?ms)^ *```.*?^ *```"


@cache
def quoted(clone, blob):
    """A note's identifiers: those in code spans, and those only in code blocks."""
    text = git(clone, "cat-file", "blob", blob)
    spans = " ".join(re.findall(r"`[^`\n]+`", re.sub(FENCE, "", text)))
    return set(re.findall(IDENTIFIER, spans)), set(re.findall(IDENTIFIER, " ".join(re.findall(FENCE, text))))


def notes_at(clone, commit, folder):
    entries = (line.split(None, 3) for line in git(clone, "ls-tree", "-r", commit, "--", folder).splitlines())
    is_note = re.compile(r"(?i)(?!.*(?:readme|index|template)\.md|.*/_?archived?/).*\.md$").match
    return {path: blob for _, _, blob, path in entries if is_note(path)}


def held(clone, commit, names):
    patterns = [word for name in names for word in ("-e", name)]
    command = ["git", "grep", "-IohwF", *patterns, commit, "--", *NOT_CODE]
    return set(subprocess.run(command, cwd=clone, capture_output=True, check=False).stdout.decode().split())


def oracle(clone, commit, folder):
    """(note, identifier, whether in a code span) for notes that the commit leaves as they were."""
    notes = notes_at(clone, commit, folder).items() & notes_at(clone, f"{commit}^", folder).items()
    diff = git(clone, "diff", "-U0", "--no-renames", f"{commit}^", commit, "--", *NOT_CODE)
    minus, plus = (set(re.findall(r"\w+", " ".join(re.findall(rf"(?m)^[{sign}].*", diff)))) for sign in "-+")
    suspects = {
        (path, name, name in spans)
        for path, blob in notes
        for spans, blocks in [quoted(clone, blob)]
        for name in (spans | blocks) & (minus - plus)
    }
    still_there = held(clone, commit, {name for _, name, _ in suspects}) if suspects else set()
    return sorted(each for each in suspects if each[1] not in still_there)


def product(clone, commit, folder, preset):
    disk = Repository(str(clone.absolute()), Config(folders=((folder, PRESETS[preset]),)))
    collection = Collection(disk.reading(GitTree(disk.git, commit)), everyone=True)
    changes = changes_between(disk.git, f"{commit}^", commit)
    return collection, ChangeLosses(collection.repository, commit, changes).find_in_learnings(
        collection.current_records()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("folder", help="where its learnings are")
    parser.add_argument("preset", choices=list(PRESETS))
    parser.add_argument("--items", action="store_true")
    options = parser.parse_args()
    clone, folder = options.clone, options.folder
    first = git(clone, "rev-list", "--first-parent", "--reverse", "HEAD", "--", folder).split()[0]
    commits = git(clone, "rev-list", "--first-parent", "--reverse", f"{first}..HEAD").split()
    scores, skipped = {"in a code span": [], "anywhere in code": []}, 0
    for commit in commits:
        try:
            expected = oracle(clone, commit, folder)
            collection, stale = product(clone, commit, folder, options.preset)
        except (subprocess.CalledProcessError, GitFailed):
            skipped += 1  # the clone lacks a blob
            continue
        said = {(path, loss.name) for path, losses in stale.items() for loss in losses}
        for where, names in zip(scores, ([each for each in expected if each[2]], expected), strict=True):
            scores[where] += [any(each[:2] in said for each in names)] if names else []
        if options.items and (stale or expected):
            subject = git(clone, "log", "-1", "--format=%s", commit)
            items = [
                {
                    "path": path,
                    "title": collection.record(path).topic,
                    "losses": [(str(each), each.line) for each in losses],
                }
                for path, losses in stale.items()
            ]
            missed = [each for each in expected if each[:2] not in said]
            print(json.dumps({"commit": commit, "subject": subject, "items": items, "missed": missed}))
    counts = "; ".join(f"{sum(hits)} of {len(hits)} quoted {where}" for where, hits in scores.items())
    print(f"# {len(commits) - skipped} commits ({skipped} unreadable). Removals that were said: {counts}")


if __name__ == "__main__":
    main()
