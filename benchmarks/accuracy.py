"""Compare secret scanners on labelled notes.

    python -m benchmarks.accuracy FOLDER

The folder holds notes under thoughts/ and a labels.json: a list of {"file", "class", "line", "end_line"},
where the class "negative" marks a note with no secret. A secret counts as found if a finding is within two
lines of it, and any finding in a negative note is a false alarm.
No scanner validates what it finds, and no value is printed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

Place = tuple[str, int]  # a file's name and a line


def learning_lint_places(output: str) -> Iterable[Place]:
    findings = json.loads(output)["findings"]
    return ((each["path"], each["line"]) for each in findings if each["rule"] == "credential")


def kingfisher_places(output: str) -> Iterable[Place]:
    records = (json.loads(line) for line in output.splitlines() if line.startswith("{"))
    return ((each["finding"]["path"], each["finding"]["line"]) for each in records if "finding" in each)


def detect_secrets_places(output: str) -> Iterable[Place]:
    results = json.loads(output)["results"]
    return ((path, each["line_number"]) for path in results for each in results[path])


# By name: the arguments, the exit codes of a finished scan, and how to read its output.
SCANNERS: dict[str, tuple[str, set[int], Callable[[str], Iterable[Place]]]] = {
    "learning-lint": ("check --select secrets --no-cache --format json", {0, 1}, learning_lint_places),
    "kingfisher": (
        "scan thoughts --no-validate --no-update-check --no-dedup --format jsonl",
        {0, 200},
        kingfisher_places,
    ),
    "detect-secrets": ("scan --no-verify --all-files thoughts", {0}, detect_secrets_places),
}


def scan(name: str, folder: Path) -> set[Place]:
    arguments, finished, read_places = SCANNERS[name]
    program = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    if not program:
        sys.exit(f"{name} is not installed: pip install '.[bench]'")
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "HOME": home, "USERPROFILE": home}
        result = subprocess.run(
            [program, *arguments.split()], cwd=folder, env=environment, capture_output=True, encoding="utf-8"
        )
    if result.returncode not in finished:
        # Its output may quote a value, so it is not shown.
        sys.exit(f"{name} exited with {result.returncode} in {folder}")
    return {(Path(path).name, line) for path, line in read_places(result.stdout)}


def flagged(labels: list[dict], places: set[Place]) -> Counter[str]:
    """How many notes of each class the scanner flagged."""
    files = {name for name, _ in places}

    def is_flagged(label: dict) -> bool:
        name = Path(label["file"]).name
        if label["class"] == "negative":
            return name in files
        return any((name, line) in places for line in range(label["line"] - 2, label["end_line"] + 3))

    return Counter(label["class"] for label in labels if is_flagged(label))


def rows(folder: Path, scanners: list[str]) -> Iterable[list[str]]:
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    totals = Counter(label["class"] for label in labels)
    results = [flagged(labels, scan(name, folder)) for name in scanners]
    clean, false_alarms = totals.pop("negative", 0), [result.pop("negative", 0) for result in results]
    for name, total in sorted(totals.items()):
        yield [name, str(total), *(f"{result[name] / total:.1%}" for result in results)]
    leaking, hits = totals.total(), [result.total() for result in results]
    yield ["all secrets", str(leaking), *(f"{count / leaking:.1%}" for count in hits)]
    if clean:
        yield ["false alarms", str(clean), *(f"{count / clean:.1%}" for count in false_alarms)]
        scores = (
            2 * right / (leaking + right + wrong) for right, wrong in zip(hits, false_alarms, strict=True)
        )
        yield ["F1", "", *(f"{score:.3f}" for score in scores)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scanners", nargs="+", choices=SCANNERS, default=list(SCANNERS))
    args = parser.parse_args()
    for row in (["Class", "Notes", *args.scanners], ["---", *["--:"] * (len(args.scanners) + 1)]):
        print("|", " | ".join(row), "|")
    for row in rows(args.folder.resolve(), args.scanners):
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
