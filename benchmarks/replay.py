"""`summary` over a repository's real history.

    python -m benchmarks.replay CLONE FOLDER PRESET

Each commit of the first-parent line stands for one pull request. The reports go to standard output, as
Markdown to read or as JSON lines to label; `--time-against` compares CPU time with another build instead.
CLONE gains a few loose objects and our cache, and is otherwise left alone.
"""

import argparse
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

FEWEST_LEARNINGS = 5  # before that, a report has too little to say


def git(clone, *arguments, stdin="", env=None):
    done = subprocess.run(
        ["git", *arguments], cwd=clone, input=stdin.encode(), env=env, check=True, capture_output=True
    )
    return done.stdout.decode(errors="replace").rstrip("\n")


def sample(clone, folder, count, seed):
    """Oldest first, drawn from the commits since `folder` first held a few learnings."""
    line = git(clone, "rev-list", "--first-parent", "--reverse", "HEAD").split()
    for commit in git(clone, "rev-list", "--first-parent", "--reverse", "HEAD", "--", folder).split():
        if git(clone, "ls-tree", "-r", "--name-only", commit, "--", folder).count(".md") >= FEWEST_LEARNINGS:
            line = line[line.index(commit) + 1 :]
            break
    chosen = set(random.Random(seed).sample(line, min(count, len(line))))
    return [commit for commit in line if commit in chosen]


def configured(clone, commit, folder, preset):
    """A base and a head like `commit`'s parent and itself, but with our configuration in both."""
    blob = git(clone, "hash-object", "-w", "--stdin", stdin=f"folders:\n  {folder}: {preset}\n")
    pair = [git(clone, "rev-parse", f"{commit}^")]
    for original in (pair[0], commit):
        entries = git(clone, "ls-tree", "-z", original)
        if preset != "thoughts":
            entries += f"100644 blob {blob}\t.learning-lint.yaml\0"
        tree = git(clone, "mktree", "-z", "--missing", stdin=entries)
        date, message = git(clone, "log", "-1", "--format=%cI%n%B", original).split("\n", 1)
        identity = {"NAME": "replay", "EMAIL": "replay@example.com", "DATE": date}
        env = {
            f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()
        }
        pair.append(git(clone, "commit-tree", tree, "-p", pair[-1], stdin=message, env=os.environ | env))
    return pair[1:]


def summary(command, clone, base, head, form):
    arguments = [command, "summary", "--base", base, "--head", head, "--format", form]
    done = subprocess.run(arguments, cwd=clone, capture_output=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{' '.join(arguments)} failed: {done.stderr.decode()}")
    return done.stdout.decode()


def cpu_seconds(command, clone, base, head):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    summary(command, clone, base, head, "markdown")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_times(ours, other, clone, pairs):
    cache = Path(git(clone, "rev-parse", "--absolute-git-dir"), "learning-lint")
    rows = []
    for pair in pairs:
        shutil.rmtree(cache, ignore_errors=True)
        rows.append([cpu_seconds(command, clone, *pair) for command in (other, ours, ours)])
    print(f"{other}: median {statistics.median(row[0] for row in rows):.2f} CPU seconds")
    for name, column in (("without an index", 1), ("repeated", 2)):
        ratios = [row[column] / row[0] for row in rows]
        print(f"{name}: median {statistics.median(ratios):.2f} times that, at most {max(ratios):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("folder", help="where its learnings are")
    parser.add_argument("preset", choices=["thoughts", "compound", "plain"])
    parser.add_argument("--commits", type=int, default=25, help="how many to draw")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--command", default="learning-lint", help="the build to run")
    parser.add_argument("--time-against", metavar="COMMAND")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    clone = options.clone
    commits = sample(clone, options.folder, options.commits, options.seed)
    pairs = [configured(clone, commit, options.folder, options.preset) for commit in commits]
    if options.time_against:
        compare_times(options.command, options.time_against, clone, pairs)
        return
    for commit, (base, head) in zip(commits, pairs, strict=True):
        subject = git(clone, "log", "-1", "--format=%s", commit)
        report = summary(options.command, clone, base, head, "markdown")
        if options.json:
            data = json.loads(summary(options.command, clone, base, head, "json"))
            print(json.dumps({"commit": commit, "subject": subject, "report": report, "summary": data}))
        else:
            print(f"# {commit[:10]} {subject}\n\n{report}")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
