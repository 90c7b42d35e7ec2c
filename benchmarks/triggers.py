"""What a fixed set of notes brings up in later commits.

    python -m benchmarks.triggers CLONE START NOTES

NOTES is a folder of Compound Engineering notes, as they were at the commit START or as curated there.
Each later commit of the first-parent line stands for one pull request, with them as its docs/solutions.
Each learning that a report brings up is printed as a line of JSON, to be labelled. CLONE gains loose objects.
"""

import argparse
import json
import os
import tempfile
from pathlib import Path

from benchmarks.replay import git
from learning_hooks.core.errors import CannotRun
from learning_hooks.summary.code_change import CodeChange
from learning_hooks.summary.comparison import Comparison
from learning_hooks.summary.summariser import Summariser

IDENTITY = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in {"NAME": "replay", "EMAIL": "replay@example.com"}.items()
}


def store_notes(clone, notes):
    """Return the id of a tree that holds the notes as its folder `solutions`."""
    with tempfile.TemporaryDirectory() as scratch:
        env = os.environ | {"GIT_INDEX_FILE": f"{scratch}/index", "GIT_WORK_TREE": str(notes.resolve())}
        git(clone, "add", "--all", "--force", env=env)
        return git(clone, "write-tree", env=env)


def replace_entry(clone, tree, name, entry):
    """Return the id of a tree like this one, with `entry` under `name`."""
    entries = [row for row in git(clone, "ls-tree", "-z", tree).split("\0") if row]
    kept = [row for row in entries if not row.endswith(f"\t{name}")]
    return git(clone, "mktree", "-z", "--missing", stdin="\0".join([*kept, f"{entry}\t{name}", ""]))


def plant_notes(clone, commit, notes_tree):
    """Return the tree of the commit with our notes and our configuration in it."""
    settings = git(clone, "hash-object", "-w", "--stdin", stdin="folders:\n  docs/solutions: compound\n")
    docs = replace_entry(clone, f"{commit}:docs", "solutions", f"040000 tree {notes_tree}")
    tree = replace_entry(clone, commit, "docs", f"040000 tree {docs}")
    return replace_entry(clone, tree, ".learning-lint.yaml", f"100644 blob {settings}")


def list_items(clone, base, head):
    """Yield what the report brings up, once for each learning and kind of tie."""
    summariser = Summariser(str(clone), Comparison(base, head, [head, f"^{base}"]))
    code = CodeChange(summariser.collection, summariser.comparison, summariser.changes, dropped_scripts=set)
    if not (code.find_watched_lines() or code.find_changed_anchors() or code.guess_related()):
        return  # most commits need no whole report
    summary = summariser.summary()
    places = {}
    for reminder in summary.reminders:
        tie = "watch" if reminder.watched else "anchor"
        place = {
            "file": reminder.file,
            "line": reminder.line,
            "text": reminder.watched or reminder.definition,
        }
        places.setdefault((reminder.path, tie), []).append(place)
    for entry in summary.related:
        if entry.tie != "anchor":
            places[entry.path, entry.tie] = [{"file": entry.file}]
    for (path, tie), where in places.items():
        yield {"path": path, "tie": tie, "places": where}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("start")
    parser.add_argument("notes", type=Path)
    options = parser.parse_args()
    clone = options.clone
    notes_tree = store_notes(clone, options.notes)
    env = os.environ | IDENTITY
    tree_before = plant_notes(clone, options.start, notes_tree)
    for commit in git(clone, "rev-list", "--first-parent", "--reverse", f"{options.start}..HEAD").split():
        tree = plant_notes(clone, commit, notes_tree)
        message = git(clone, "log", "-1", "--format=%B", commit)
        base = git(clone, "commit-tree", tree_before, "-p", f"{commit}^", stdin="Add notes", env=env)
        head = git(clone, "commit-tree", tree, "-p", base, stdin=message, env=env)
        tree_before = tree
        try:
            items = list(list_items(clone, base, head))
        except CannotRun as error:  # such as a file that the clone lacks
            items = [{"error": str(error)}]
        for item in items:
            print(json.dumps({"commit": commit} | item), flush=True)


if __name__ == "__main__":
    main()
