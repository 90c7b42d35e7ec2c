"""Stale learnings in a repository's real history.

    python -m benchmarks.staleness items|speed CLONE

`items` prints, as JSON lines for labelling, what is stale at the head and at two earlier commits.
`speed` compares the CPU time of `review`, `promote` and `summary` with that of another build.
"""

import argparse
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.replay import git
from learning_hooks.core.config import Config
from learning_hooks.core.schema import PLAIN
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.staleness.history import CodeHistory

SHARED = "thoughts/shared/learnings"
RULE_COUNTS = (250, 1000)


def print_items(clone, folder):
    first = git(clone, "rev-list", "--first-parent", "--reverse", "HEAD", "--", folder).split()[0]
    commits = git(clone, "rev-list", "--first-parent", f"{first}..HEAD").split()
    disk = Repository(str(clone.absolute()), Config(folders=((folder, PLAIN),)))
    seen = set()
    for third in range(3):
        head = commits[third * len(commits) // 3]
        repository = disk.with_tree(GitTree(disk.git, head))
        records = Collection(repository, everyone=True).current_records()
        for path, losses in CodeHistory(repository, head).stale(records).items():
            for loss in losses:
                if (path, loss.name) not in seen:
                    seen.add((path, loss.name))
                    print(json.dumps({"head": head, "path": path, "says": str(loss), **loss._asdict()}))


def measure_cpu(command, folder):
    """Return the CPU seconds of a command, those of git and of its workers included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(name, arguments, folder, programs, rounds):
    """Print one row for a first run, with nothing cached, and one for the run after it."""
    times = {(program, run): [] for program in programs for run in ("first", "next")}
    for _ in range(rounds):
        for program in programs:
            shutil.rmtree(folder / ".git/learning-lint", ignore_errors=True)
            for run in ("first", "next"):
                times[program, run].append(measure_cpu([program, *arguments], folder))
    for run in ("first", "next"):
        ours, theirs = (statistics.median(times[program, run]) for program in programs)
        print(f"| {name}, {run} run | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f} |", flush=True)


def build_moved_folder(root, count):
    """Make a repository whose last commit moves the files that `count` promoted rules cite."""
    (root / SHARED).mkdir(parents=True)
    (root / "src").mkdir()
    rules = []
    for number in range(count):
        path = f"{SHARED}/2026-03-19-dev-part-{number}.md"
        rule = f"Always load part{number} from `src/part{number}.py` first."
        frontmatter = f"---\ndate: 2026-03-19\ntopic: Part{number}\npromoted_to: CLAUDE.md\n---\n"
        (root / path).write_text(f"{frontmatter}\n{rule}\n")
        (root / f"src/part{number}.py").write_text(f"part{number} = {number}\n")
        rules.append(f"<!-- learning-lint: promoted {path} aaaaaa:bbbbbb -->\n- {rule}\n")
    (root / "CLAUDE.md").write_text("".join(rules))
    git(root, "init")
    git(root, "add", "--all")
    git(root, "commit", "--message", "Add the rules")
    git(root, "mv", "src", "lib")
    git(root, "commit", "--message", "Move the code")


def print_speed(options, scratch):
    programs = [shutil.which("learning-lint", path=Path(sys.executable).parent), options.against]
    os.environ["HOME"] = str(scratch)
    (scratch / ".gitconfig").write_text("[user]\nname = dev\nemail = dev@example.com\n")
    print("| Case | CPU seconds | The other build | Times as fast |\n|---|--:|--:|--:|")
    checkout = scratch / "checkout"
    git(scratch, "clone", "--shared", str(options.clone.absolute()), str(checkout))
    (checkout / ".learning-lint.yaml").write_text(f"folders:\n  {options.folder}: {options.preset}\n")
    for verb in ("review", "promote"):
        compare(verb, [verb], checkout, programs, options.rounds)
    for count in RULE_COUNTS if options.rules else ():
        root = scratch / f"rules-{count}"
        build_moved_folder(root, count)
        compare(
            f"summary, {count} stale rules", ["summary", "--base", "HEAD~"], root, programs, options.rounds
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["items", "speed"])
    parser.add_argument("clone", type=Path)
    parser.add_argument("--folder", default="docs/solutions", help="where its learnings are")
    parser.add_argument("--preset", default="compound")
    parser.add_argument("--against", help="the other build's `learning-lint`")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--rules", action="store_true", help="time `summary` on made-up promoted rules too")
    options = parser.parse_args()
    if options.what == "items":
        print_items(options.clone, options.folder)
        return
    if not options.against:
        parser.error("speed needs --against")
    with tempfile.TemporaryDirectory() as scratch:
        print_speed(options, Path(scratch))


if __name__ == "__main__":
    main()
