"""How well the agent hook and `distill` serve cases that were written without sight of them.

python -m benchmarks.moments hook REPOSITORIES CASES.jsonl
    A case has `repo` (a folder of REPOSITORIES), `kind` ("failure" or "prompt"), `command` and `output` or
    `prompt`, and `answers`: the learnings that bear on it, if any.
python -m benchmarks.moments distill FOLDER
    Beside each NAME.jsonl transcript, NAME.lessons.json lists {"lesson", "key_words"}.
"""

import argparse
import json
import os
import subprocess
from collections import Counter
from pathlib import Path

from learning_hooks.hook.answer import answer
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection


def given(root, case):
    event = {"cwd": str(root), "session_id": os.urandom(8).hex()}
    if case["kind"] == "prompt":
        event |= {"hook_event_name": "UserPromptSubmit", "prompt": case["prompt"]}
    else:
        event |= {"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "error": case["output"]}
        event |= {"tool_input": {"command": case["command"]}}
    output = answer(json.dumps(event).encode()).output
    return json.loads(output)["hookSpecificOutput"]["additionalContext"] if output else ""


def hook(repositories, cases, verbose):
    cases = [json.loads(line) for line in cases.read_text(encoding="utf-8").splitlines()]
    for name in {case["repo"] for case in cases}:
        collection = Collection(Repository(str(repositories / name)))
        collection.word_index()  # so that no event gives up on a cold index
        collection.having("errors")
    counts = Counter()
    for case in cases:
        text = given(repositories / case["repo"], case)
        is_right = any(path in text for path in case["answers"])
        row = case["kind"], "covered" if case["answers"] else "unrelated"
        counts.update({(row, "cases"): 1, (row, "right"): is_right, (row, "any"): bool(text)})
        if verbose and (not is_right if case["answers"] else text):
            print(json.dumps(case), text, sep="\n", end="\n\n")
    print("| Event | Cases | Its note was given | Anything was given |\n|---|--:|--:|--:|")
    for row in sorted({row for row, _ in counts}):
        cells = (str(counts[row, column]) for column in ("cases", "right", "any"))
        print(f"| {', '.join(row)} | {' | '.join(cells)} |")


def distill(folder, verbose):
    """A lesson counts as kept if all of its key words are in the evidence."""
    print("| Transcript | Characters | Lessons | Kept |\n|---|--:|--:|--:|")
    for path in sorted(folder.glob("*.jsonl")):
        run = subprocess.run(["learning-lint", "distill", path], capture_output=True, cwd=folder, text=True)
        text = " ".join(run.stdout.lower().split())
        lessons = json.loads(path.with_suffix(".lessons.json").read_text(encoding="utf-8"))
        lost = [[word for word in each["key_words"] if word.lower() not in text] for each in lessons]
        print(
            f"| {path.stem} | {len(run.stdout):,} | {len(lessons)} | {lost.count([])} |", run.stderr.strip()
        )
        if verbose and any(lost):
            print(lost)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["hook", "distill"])
    parser.add_argument("paths", nargs="+", type=lambda typed: Path(typed).resolve())
    parser.add_argument("--verbose", action="store_true", help="show each miss")
    arguments = parser.parse_args()
    {"hook": hook, "distill": distill}[arguments.what](*arguments.paths, arguments.verbose)


if __name__ == "__main__":
    main()
