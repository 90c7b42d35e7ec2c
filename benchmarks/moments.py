"""How well the agent hook and `distill` serve cases that were written without sight of them.

python -m benchmarks.moments hook REPOSITORIES CASES.jsonl
    A case has `repo` (a folder of REPOSITORIES), `kind` ("failure" or "prompt"), `command` and `output` or
    `prompt`, and `answers`: the learnings that bear on it, if any.
python -m benchmarks.moments distill FOLDER
    Beside each NAME.jsonl transcript, NAME.errors.json has a list for each failure that prints an error: the
    message that best says what went wrong, then any that are as good.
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
        collection.index_words()  # so that no event gives up on a cold index
        collection.find_with("errors")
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
    print("| Transcript | Characters | In remarks | Failures | Best error kept | Any kept |")
    print("|---|--:|--:|--:|--:|--:|")
    totals = Counter()
    for path in sorted(folder.glob("*.jsonl")):
        command = ["learning-lint", "distill", path, "--format", "json"]
        evidence = json.loads(subprocess.run(command, capture_output=True, cwd=folder, check=True).stdout)[
            "evidence"
        ]
        text = " ".join(" ".join(part["text"] for part in evidence).split())
        failures = json.loads(path.with_suffix(".errors.json").read_text(encoding="utf-8"))
        kept = [[" ".join(message.split()) in text for message in messages] for messages in failures]
        counts = {
            "characters": sum(len(part["text"]) for part in evidence),
            "remarks": sum(len(part["text"]) for part in evidence if part["kind"] == "remark"),
            "failures": len(failures),
            "best": len([flags for flags in kept if flags[0]]),
            "any": len([flags for flags in kept if any(flags)]),
        }
        totals.update(counts)
        print(f"| {path.stem} | {' | '.join(f'{count:,}' for count in counts.values())} |")
        for messages, flags in zip(failures, kept, strict=True):
            if verbose and not flags[0]:
                print(f"Lost: {messages[0]}")
    print(f"| All | {' | '.join(f'{count:,}' for count in totals.values())} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["hook", "distill"])
    parser.add_argument("paths", nargs="+", type=lambda typed: Path(typed).resolve())
    parser.add_argument("--verbose", action="store_true", help="show each miss")
    arguments = parser.parse_args()
    {"hook": hook, "distill": distill}[arguments.what](*arguments.paths, arguments.verbose)


if __name__ == "__main__":
    main()
