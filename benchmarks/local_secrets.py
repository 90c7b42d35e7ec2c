"""Count the freely worded leaks that are found with their values in `.env`, and without.

    python -m benchmarks.local_secrets [--seed S] [--command PATH]

A model that had not seen the scanner wrote the cases of local_secrets.json. Each has a harmless twin.
The values are drawn at run time and were never issued.
"""

import argparse
import json
import random
import re
import string
import subprocess
import tempfile
from pathlib import Path

CASES = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
ALPHABETS = {"a": string.ascii_letters + string.digits, "x": "0123456789abcdef", "d": string.digits}
NOUNS = "anvil badger cactus falcon glacier harbor lantern marble otter pepper quartz saddle tundra walnut"
FOLDER = "thoughts/shared/learnings"


def draw_value(template, generator):
    def draw(field):
        kind, length = field.groups()
        if kind == "w":
            return generator.choice(NOUNS.split())
        if kind == "W":
            return generator.choice(NOUNS.split()).title()
        return "".join(generator.choices(ALPHABETS[kind], k=int(length)))

    return re.sub(r"\{([axdwW]):?(\d*)\}", draw, template)


def flagged_names(command, root):
    arguments = [command, "check", "--select", "secrets", "--format", "json"]
    printed = subprocess.run(arguments, cwd=root, capture_output=True, text=True).stdout
    return {Path(finding["path"]).stem for finding in json.loads(printed)["findings"]}


def report(title, names):
    missed = [number for number in range(len(CASES)) if f"leak-{number}" not in names]
    twins = sum(name.startswith("twin") for name in names)
    print(f"{title}: {len(CASES) - len(missed)} of {len(CASES)} leaks, {twins} twins; missed {missed}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--command", default="learning-lint")
    options = parser.parse_args()
    generator = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        subprocess.run(["git", "init", "--quiet"], cwd=root, check=True)
        (root / ".gitignore").write_text(".env\n")
        (root / FOLDER).mkdir(parents=True)
        env_lines = []
        for number, case in enumerate(CASES):
            value = draw_value(case["value"], generator)
            env_lines.append(case["env"].replace("§", value))
            for kind in ("leak", "twin"):
                text = case[kind].replace("§", value)
                (root / FOLDER / f"{kind}-{number}.md").write_text(f"{text}\n", encoding="utf-8")
        report("Without .env", flagged_names(options.command, root))
        (root / ".env").write_text("\n".join(env_lines) + "\n", encoding="utf-8")
        report("With .env", flagged_names(options.command, root))


if __name__ == "__main__":
    main()
