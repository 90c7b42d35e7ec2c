"""Whole-process times beside the peers and the first release: python -m benchmarks.speed CORPUS

`make bench CORPUS=...` runs it where learning-lint is installed from a wheel, beside the peers.
Commands take turns, so that each ratio compares runs from the same minutes. Each time is a median.
"""

import argparse
import json
import os
import platform
import random
import re
import shutil
import statistics
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import git, lay_out
from benchmarks.replay import configured, sample

PROJECT = Path(__file__).parent.parent
FIRST_RELEASE = "9a4330f"
KINGFISHER = ["kingfisher", "scan", "--no-validate", "--no-update-check", "--git-history=none"]
SHARED = "thoughts/shared/learnings"
# `ROUND` in a command or its input stands for the number of the round, so each round times another file.
NOTE = f"{SHARED}/2026-03-19-dev-note-ROUND.md"
FRONTMATTER = "---\ndate: 2026-03-19\ncategory: patterns\ntopic: {}\ntags: [editor, tests]\n---\n"
WATCHING = FRONTMATTER.format("Mocks leak between files").replace("tags", "watch_for: [mock.module]\ntags")
ANCHORED = FRONTMATTER.format("Refunds").replace(
    "tags", "applies_to: src/pay.py#refund_7\nwatch_command: npm install\ntags"
)
SCHEMA = {"required": ["date", "topic"], "properties": {"category": {"enum": ["patterns", "mistakes"]}}}
QUERY = "selection is lost after undo"
ONE_FILE = "One file"
COMMITS = 10_000
FORGET = ["rm", "-rf", ".git/learning-lint"]


class Case(NamedTuple):
    name: str
    command: list[str]
    folder: Path
    against: str | None = None
    goal: float | None = None  # the most that its time may be, as a multiple of the other's
    stdin: str = ""
    before: list[str] | None = None  # these two are not timed
    after: list[str] | None = None


def ours(name, folder, *arguments, against=ONE_FILE, **more):
    return Case(name, ["learning-lint", *arguments], folder, against, **more)


def run(case, number):
    """Seconds, and the peak memory of its largest process in MB."""
    if case.before:
        subprocess.run(case.before, cwd=case.folder, check=True, capture_output=True)
    command = [part.replace("ROUND", str(number)) for part in case.command]
    with tempfile.TemporaryFile() as stdin:
        stdin.write(case.stdin.replace("ROUND", str(number)).encode())
        stdin.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=case.folder, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 200):  # the last is Kingfisher's "found something"
        sys.exit(f"{case.name} failed with exit {process.returncode}")
    if case.after:
        subprocess.run(case.after, cwd=case.folder, check=True, capture_output=True)
    return seconds, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def commit(root, message):
    git(root, "add", "--all")
    git(root, "commit", f"--message={message}")


def add_notes(root, corpus, count):
    """Real texts, from short to long, in the `thoughts` preset, which has every rule on."""
    by_size = sorted(corpus.glob("*/docs/solutions/**/*.md"), key=lambda path: (path.stat().st_size, path))
    (root / SHARED).mkdir(parents=True, exist_ok=True)
    for number in range(count):
        source = by_size[len(by_size) * (2 * number + 1) // (2 * count)]
        body = re.sub(r"(?s)\A---\n.*?\n---\n", "", source.read_text(encoding="utf-8"))
        text = FRONTMATTER.format(json.dumps(source.stem.replace("-", " "))) + body
        (root / NOTE.replace("ROUND", str(number))).write_text(text, encoding="utf-8")


def small_repository(root, corpus, rounds, schema=False):
    add_notes(root, corpus, rounds)
    if schema:
        (root / "schema.json").write_text(json.dumps(SCHEMA))
        (root / ".learning-lint.yaml").write_text("schema: schema.json\n")
    revision = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=PROJECT, text=True).strip()
    hook = {"repo": str(PROJECT), "rev": revision, "hooks": [{"id": "learning-lint"}]}
    (root / ".pre-commit-config.yaml").write_text(json.dumps({"repos": [hook]}))
    git(root, "init")
    commit(root, "Start")
    return root


def add_env_file(root, lines):
    """Write a git-ignored `.env` file in which half of the values are secrets."""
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
    (root / ".env").write_text("\n".join(settings) + "\n")
    (root / ".gitignore").write_text(".env\n")


def busy_repository(root, corpus, copies):
    """The corpus, many commits to source files, a branch with ten new learnings, and a staged change."""
    lay_out(corpus, root, copies)
    commit(root, "Add the corpus")
    stream = []
    for number in range(COMMITS):
        content = f"version = {number}\n"
        stream += [
            "commit refs/heads/main\n",
            f"committer bench <bench@example.com> {1_780_000_000 + number} +0000\ndata 6\nChange\n",
            "from refs/heads/main^0\n" * (number == 0),
            f"M 644 inline src/m{number % 40}/f.py\ndata {len(content)}\n{content}\n",
        ]
    git(root, "fast-import", stdin="".join(stream).encode())
    git(root, "reset", "--hard")
    git(root, "switch", "--create", "change")
    add_notes(root, corpus, 8)
    (root / SHARED / "2026-03-19-dev-mocks.md").write_text(f"{WATCHING}\nRestore each mock after its test.\n")
    (root / SHARED / "2026-03-19-dev-refunds.md").write_text(f"{ANCHORED}\nRefund an order only once.\n")
    functions = [
        f"def refund_{number}():\n" + "    log()\n" * 18 + f"    return {number}\n" for number in range(50)
    ]
    (root / "src/pay.py").write_text("".join(functions))
    commit(root, "Add ten learnings")
    (root / "src/m1/f.py").write_text("mock.module('db')\n")
    git(root, "add", "--all")
    return root


def first_release(folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    source = f"git+{PROJECT.resolve().as_uri()}@{FIRST_RELEASE}"
    subprocess.run([folder / "bin/python", "-m", "pip", "install", "--quiet", source], check=True)
    return str(folder / "bin/learning-lint")


def one_file_cases(corpus, scratch, first, rounds):
    root = small_repository(scratch / "small", corpus, rounds)
    with_schema = small_repository(scratch / "schema", corpus, rounds, schema=True)
    yield Case("import yaml", [sys.executable, "-c", "import yaml"], root)
    yield ours(ONE_FILE, root, NOTE, against="import yaml", goal=1.7)
    yield Case("One file, first release", [first, NOTE], root, ONE_FILE)
    yield Case("One file, Kingfisher", [*KINGFISHER, NOTE], root, ONE_FILE)
    yield ours("One file with a schema", with_schema, NOTE, goal=1.4)
    with_env = small_repository(scratch / "env", corpus, rounds)
    add_env_file(with_env, 100)
    yield ours("One file with a .env of 100 lines", with_env, NOTE, goal=1.3)
    for hook in ("learning-lint-fix", "learning-filename", "learning-frontmatter", "learning-secrets"):
        yield Case(hook, [hook, NOTE], root, ONE_FILE, 1.15, after=["git", "checkout", "--quiet", "."])
    for runner in ("pre-commit", "prek"):
        yield Case(f"One file under {runner}", [runner, "run", "--files", NOTE], root, ONE_FILE)


def many_file_cases(corpus, scratch, first, other_notes):
    sets = [
        ("Corpus", lay_out(corpus, scratch / "check-1"), 1 / 4),
        ("Ten copies", lay_out(corpus, scratch / "check-10", 10), 1 / 2),
        *([("Other notes", other_repository(other_notes, scratch / "other"), 1 / 4)] if other_notes else []),
    ]
    for size, root, goal in sets:
        yield Case(
            f"{size}, Kingfisher", [*KINGFISHER, *sorted(each.name for each in root.glob("copy*"))], root
        )
        yield Case(f"{size}, first release", [first], root, f"{size}, Kingfisher")
        yield ours(f"{size}, cold", root, against=f"{size}, first release", goal=1 / 1.3, before=FORGET)
        yield ours(f"{size}, cached", root, against=f"{size}, Kingfisher", goal=goal)


def other_repository(checkouts, root):
    folders = {f"copy0/{each.parts[-3]}/docs/solutions": each for each in checkouts.glob("*/docs/solutions")}
    for folder, source in folders.items():
        shutil.copytree(source, root / folder)
    (root / ".learning-lint.yaml").write_text(json.dumps({"folders": dict.fromkeys(folders, "compound")}))
    git(root, "init")
    return root


def agent_cases(root, tenfold):
    def event(name, folder, hook, goal=2, before=("learning-lint", "recall", QUERY), **fields):
        common = {"hook_event_name": hook, "session_id": f"{name} ROUND", "cwd": str(folder)}
        sent = json.dumps(common | fields)
        return ours(f"Agent: {name}", folder, "hook", goal=goal, stdin=sent, before=list(before))

    source, learning = {"file_path": "src/m1/f.py"}, {"file_path": NOTE, "content": f"{WATCHING}\nText.\n"}
    edit = source | {"old_string": "version", "new_string": "mock.module('db')"}
    failure = {"tool_input": {"command": "bun test"}, "error": "Exit code 1\nTypeError: x is not a function"}
    yield event("session start", root, "SessionStart", source="startup")
    yield event("prompt", root, "UserPromptSubmit", prompt=f"Find out why the {QUERY}")
    yield event("read", root, "PostToolUse", tool_name="Read", tool_input=source)
    yield event("edit", root, "PostToolUse", tool_name="Edit", tool_input=edit)
    anchored = {"file_path": "src/pay.py", "old_string": "return None", "new_string": "return 7"}
    yield event("edit of an anchor", root, "PostToolUse", tool_name="Edit", tool_input=anchored)
    yield event("command", root, "PreToolUse", tool_name="Bash", tool_input={"command": "ls"})
    yield event("held command", root, "PreToolUse", tool_name="Bash", tool_input={"command": "npm install"})
    yield event("failed command", root, "PostToolUseFailure", tool_name="Bash", **failure)
    yield event("writing a learning", root, "PreToolUse", tool_name="Write", tool_input=learning)
    yield event("stop", root, "Stop")
    yield event("ten copies, no index", tenfold, "UserPromptSubmit", None, FORGET, prompt=QUERY)


def command_cases(root, tenfold):
    capture = ["capture", "Rotate the zebra logs weekly", "--category", "patterns"]
    for name, arguments, more in (
        ("remind --staged", ["remind", "--staged"], {"goal": 3}),
        ("recall", ["recall", QUERY], {}),
        ("capture", capture, {"after": ["git", "clean", "-dfq"]}),
        ("summary", ["summary", "--base", "main"], {}),
        *((verb, [verb], {}) for verb in ("promote", "review", "status")),
    ):
        yield ours(name, root, *arguments, **more)
        yield ours(f"{name}, ten copies", tenfold, *arguments, against=name, **more | {"goal": 10})


def diff_cases(corpus, scratch):
    for lines, against, goal in ((10_000, ONE_FILE, None), (100_000, "summary, 10,000 changed lines", 10)):
        root = lay_out(corpus, scratch / f"diff-{lines}", only="plate")
        (root / SHARED).mkdir(parents=True)
        (root / SHARED / "2026-03-19-dev-mocks.md").write_text(f"{WATCHING}\nRestore each mock.\n")
        commit(root, "Add the notes")
        for start in range(0, lines, 100):
            code = (f"const value{at} = editor.insertNodes({at});\n" for at in range(start, start + 99))
            (root / f"part{start}.ts").write_text("".join(code) + "mock.module('db')\n")
        commit(root, "Add the code")
        name = f"summary, {lines:,} changed lines"
        yield ours(name, root, "summary", "--base", "HEAD~1", against=against, goal=goal)


def history_cases(clone, first):
    base, head = configured(clone, sample(clone, "docs/solutions", 1, 0)[0], "docs/solutions", "compound")
    arguments = ["summary", "--base", base, "--head", head]
    yield Case("summary on plate, first release", [first, *arguments], clone)
    yield ours("summary on plate", clone, *arguments, against="summary on plate, first release", goal=1.5)


def semantic_cases(corpus, scratch):
    root, home = lay_out(corpus, scratch / "semantic"), scratch / "semantic-home"
    home.mkdir()
    command = ["env", f"HOME={home}", "learning-lint"]
    subprocess.run(
        [*command, "init", "--backend", "semantic", "--yes"], cwd=root, check=True, capture_output=True
    )
    yield Case("recall, semantic", [*command, "recall", QUERY], root, ONE_FILE, 15)


def cases(options, scratch):
    corpus, first = options.corpus.resolve(), first_release(scratch / "first")
    yield from one_file_cases(corpus, scratch, first, options.rounds)
    yield from many_file_cases(corpus, scratch, first, options.other_notes)
    root, tenfold = (busy_repository(scratch / f"busy-{copies}", corpus, copies) for copies in (1, 10))
    yield from agent_cases(root, shutil.copytree(tenfold, scratch / "no-index"))
    yield from command_cases(root, tenfold)
    yield from diff_cases(corpus, scratch)
    if options.plate:
        yield from history_cases(options.plate, first)
    if options.semantic:
        yield from semantic_cases(corpus, scratch)


def measure(chosen, rounds):
    samples = {case.name: [] for case in chosen}
    warm_up = {
        case.name: run(case._replace(stdin=case.stdin.replace("ROUND", "00")), 0)[0] for case in chosen
    }
    for number in range(rounds):
        for case in chosen:
            if number < 5 or warm_up[case.name] < 2 or "ROUND" in case.command[-1]:
                samples[case.name].append(run(case, number))
    return {
        name: (statistics.median(each[0] for each in runs), max(each[1] for each in runs))
        for name, runs in samples.items()
    }


def print_table(chosen, results):
    machine = f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}"
    print(f"{machine}, Python {platform.python_version()}\n")
    print("| Case | ms | MB | Ratio | To | Goal |\n|---|--:|--:|--:|---|---|")
    for case in chosen:
        seconds, memory = results[case.name]
        cells = [case.name, f"{seconds * 1000:,.0f}", f"{memory:.0f}", "", "", ""]
        if case.against in results:
            ratio = seconds / results[case.against][0]
            goal = f"{case.goal:.3g} {'met' if ratio <= case.goal else 'MISSED'}" if case.goal else ""
            cells[3:] = f"{ratio:.2f}", case.against, goal
        print(f"| {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--plate", type=Path, help="a clone of udecode/plate, for `summary` on real history")
    parser.add_argument("--other-notes", type=Path, help="a folder of checkouts that have `docs/solutions`")
    parser.add_argument("--semantic", action="store_true", help="needs that extra, and downloads its model")
    parser.add_argument("--only", default="", help="a pattern for the names of the cases")
    options = parser.parse_args()
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HOME"] = scratch
        Path(scratch, ".gitconfig").write_text("[user]\nname = dev\n")
        chosen = [
            case
            for case in cases(options, Path(scratch))
            if shutil.which(case.command[0]) and re.search(options.only, case.name)
        ]
        print_table(chosen, measure(chosen, options.rounds))


if __name__ == "__main__":
    main()
