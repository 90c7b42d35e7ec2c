"""The scratch repositories in which `benchmarks.speed` runs its commands."""

import json
import random
import re
import string
import subprocess
from pathlib import Path

from benchmarks.corpus import git, lay_out

PROJECT = Path(__file__).parent.parent
SHARED = "thoughts/shared/learnings"
NOTE = f"{SHARED}/2026-03-19-dev-note-ROUND.md"  # `ROUND` stands for a number
MOCKS = f"{SHARED}/2026-03-19-dev-mocks.md"
PROMOTED = f"{SHARED}/2026-03-19-dev-retries.md"
ARCHIVED = f"{SHARED}/archive/2026-03-19-dev-cron.md"
PERSONAL = "thoughts/dev/learnings/2026-03-19-dev-ports.md"
TRANSCRIPT = ".git/transcript.jsonl"
FAILURE = "Exit code 1\nTypeError: x is not a function"


def make_learning(topic, body, keys=""):
    front = f"date: 2026-03-19\ncategory: patterns\ntopic: {json.dumps(topic)}\ntags: [editor, tests]\n{keys}"
    return f"---\n{front}---\n{body}"


def write(root, path, text):
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(text, encoding="utf-8")


def commit(root, message):
    git(root, "add", "--all")
    git(root, "commit", "--allow-empty", f"--message={message}")


def add_notes(root, corpus, count):
    """Add real texts, from short to long, in the `thoughts` preset, which has every rule on."""
    by_size = sorted(corpus.glob("*/docs/solutions/**/*.md"), key=lambda path: (path.stat().st_size, path))
    for number in range(count):
        source = by_size[len(by_size) * (2 * number + 1) // (2 * count)]
        body = re.sub(r"(?s)\A---\n.*?\n---\n", "", source.read_text(encoding="utf-8"))
        write(root, NOTE.replace("ROUND", str(number)), make_learning(source.stem.replace("-", " "), body))


def make_hook_repository(root, corpus, notes, other_files):
    """Make a repository of a few notes, with our commit hook and `other_files`, given by their paths."""
    add_notes(root, corpus, notes)
    for path, text in other_files.items():
        write(root, path, text)
    revision = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=PROJECT, text=True).strip()
    hook = {"repo": str(PROJECT), "rev": revision, "hooks": [{"id": "learning-lint"}]}
    write(root, ".pre-commit-config.yaml", json.dumps({"repos": [hook]}))
    git(root, "init")
    commit(root, "Start")
    return root


def make_env_text(lines):
    """Return a `.env` file in which half of the values are secrets."""
    choose = random.Random(0).choices
    settings = []
    for number in range(lines // 4):
        secret = "".join(choose(string.ascii_letters + string.digits, k=48))
        settings += [
            f"SERVICE_{number}_API_KEY={secret[:32]}",
            f"SERVICE_{number}_URL=https://service{number}.example.com/v1",
            f"SERVICE_{number}_TIMEOUT={number}",
            f"DB_{number}_PASSWORD={secret[32:]}",
        ]
    return "\n".join(settings) + "\n"


def make_busy_repository(root, corpus, copies, commits):
    """Make a repository with `copies` of the corpus, a history, and ten new learnings on a branch.

    The branch `mistake` has a line that one of them watches for.
    """
    root.mkdir()
    if copies:
        lay_out(corpus, root, copies)
    else:
        git(root, "init", "--initial-branch=main")
    write(root, "CLAUDE.md", "# Project\n\n- Run the tests before you push.\n")
    write(
        root,
        PROMOTED,
        make_learning("Retries", "\nThe gateway bans more.\n", "rule: Cap retries at three.\n"),
    )
    write(root, ARCHIVED, make_learning("Cron", "\nThe nightly job runs in UTC.\n"))
    write(root, PERSONAL, make_learning("Ports", "\nThe preview server takes port 5173.\n"))
    commit(root, "Start")
    add_history(root, commits)

    git(root, "switch", "--create", "change")
    add_notes(root, corpus, 8)
    write(root, MOCKS, make_learning("Mocks leak", "\nRestore each mock.\n", "watch_for: [mock.module]\n"))
    triggers = "applies_to: src/pay.py#refund_7\nwatch_command: npm install\n"
    write(root, f"{SHARED}/2026-03-19-dev-refunds.md", make_learning("Refunds", "\nRefund once.\n", triggers))
    body = "    log()\n" * 18
    write(root, "src/pay.py", "".join(f"def refund_{n}():\n{body}    return {n}\n" for n in range(50)))
    commit(root, "Add ten learnings")

    git(root, "switch", "--create", "mistake")
    write(root, "src/m1/f.py", "mock.module('db')\n")
    commit(root, "Repeat a mistake")
    git(root, "switch", "change")
    return root


def add_history(root, commits):
    stream = []
    for number in range(commits):
        content = f"version = {number}\n"
        stream.append("commit refs/heads/main\n")
        stream.append(f"committer bench <bench@example.com> {1_780_000_000 + number} +0000\ndata 6\nChange\n")
        if number == 0:
            stream.append("from refs/heads/main^0\n")
        stream.append(f"M 644 inline src/m{number % 40}/f.py\ndata {len(content)}\n{content}\n")
    git(root, "fast-import", stdin="".join(stream).encode())
    git(root, "reset", "--hard")


def add_transcript(root, turns):
    """Write a Claude Code conversation. In each turn a person corrects the agent, and a command fails."""
    lines = []
    for turn in range(turns):
        call = {
            "type": "tool_use",
            "id": f"t{turn}",
            "name": "Bash",
            "input": {"command": f"bun test {turn}"},
        }
        result = {"type": "tool_result", "tool_use_id": f"t{turn}", "content": FAILURE, "is_error": True}
        correction = f"No, don't edit the generated client {turn}. Always change the schema instead."
        for role, content in (("user", correction), ("assistant", [call]), ("user", [result])):
            entry = {"type": role, "sessionId": "s", "cwd": str(root), "uuid": f"u{len(lines)}"}
            lines.append(json.dumps(entry | {"message": {"role": role, "content": content}}))
    write(root, TRANSCRIPT, "\n".join(lines) + "\n")


def make_large_change(root, corpus, lines):
    """Make a repository whose last commit adds so many lines of code. One in a hundred is watched for."""
    lay_out(corpus, root, only="plate")
    write(root, MOCKS, make_learning("Mocks leak", "\nRestore each mock.\n", "watch_for: [mock.module]\n"))
    commit(root, "Add the notes")
    for start in range(0, lines, 100):
        code = [f"const value{line} = editor.insertNodes({line});\n" for line in range(start, start + 99)]
        write(root, f"part{start}.ts", "".join(code) + "mock.module('db')\n")
    commit(root, "Add the code")
    return root
