"""Time every command, small and large, as whole processes.

    python -m benchmarks.speed CORPUS

`make bench CORPUS=...` runs it where learning-lint is installed from a wheel, beside the peers.
Commands take turns, so that each ratio compares runs from the same minutes. Each time is a median.
"""

import argparse
import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import repositories
from benchmarks.corpus import lay_out
from benchmarks.repositories import ARCHIVED, FAILURE, MOCKS, NOTE, PERSONAL, PROMOTED, TRANSCRIPT

OURS = "learning-lint"
KINGFISHER = ["kingfisher", "scan", "--no-validate", "--no-update-check", "--git-history=none"]
KINGFISHER_FOUND_SOMETHING = 200
SCHEMA = {"required": ["date", "topic"], "properties": {"category": {"enum": ["patterns", "mistakes"]}}}
QUERY = "selection is lost after undo"
ONE_FILE = "One file"
FORGET = "rm -rf .git/learning-lint"
UNDO = "git reset --hard --quiet && git clean -dfq"
# A slow case sits out further rounds once it has had so many runs and so many seconds.
ENOUGH_RUNS = 3
ENOUGH_SECONDS = 2


class Case(NamedTuple):
    """`ROUND` in the command or its input stands for the number of the round."""

    name: str
    folder: Path
    command: Sequence[str]
    compared_with: str | None = ONE_FILE  # the name of another case
    stdin: str = ""
    before: str = ""  # This shell command and the next are not timed.
    after: str = ""


class Sample(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # at the peak of its largest process


def list_one_file_cases(corpus, scratch, rounds):
    def make_repository(name, files):
        return repositories.make_hook_repository(scratch / name, corpus, rounds, files)

    root = make_repository("plain", {})
    schema = {"schema.json": json.dumps(SCHEMA), ".learning-lint.yaml": "schema: schema.json\n"}
    env = {".env": repositories.make_env_text(100), ".gitignore": ".env\n"}
    yield Case("import yaml", root, [sys.executable, "-c", "import yaml"], None)
    yield Case(ONE_FILE, root, [OURS, NOTE], "import yaml")
    yield Case("One file, Kingfisher", root, [*KINGFISHER, NOTE])
    yield Case("One file with a schema", make_repository("schema", schema), [OURS, NOTE])
    yield Case("One file with a .env of 100 lines", make_repository("env", env), [OURS, NOTE])
    for hook in ("learning-lint-fix", "learning-filename", "learning-frontmatter", "learning-secrets"):
        yield Case(hook, root, [hook, NOTE], after="git checkout --quiet .")
    for runner in ("pre-commit", "prek"):
        yield Case(f"One file under {runner}", root, [runner, "run", "--files", NOTE])
    yield Case("explain", root, [OURS, "explain", "credential"])


def list_many_file_cases(corpus, scratch):
    for size, copies in (("Corpus", 1), ("Ten copies", 10)):
        root = lay_out(corpus, scratch / size, copies)
        peer = f"{size}, Kingfisher"
        yield Case(peer, root, [*KINGFISHER, *(f"copy{copy}" for copy in range(copies))], None)
        yield Case(f"{size}, cold", root, [OURS], peer, before=FORGET)
        yield Case(f"{size}, cached", root, [OURS], peer)


def list_commands(root):
    def case(name, *arguments, **more):
        """Make the case of a command, whose name is also its first words."""
        return Case(name, root, [OURS, *name.split(), *arguments], **more)

    yield Case("summary, cold", root, [OURS, "summary", "--base", "main"], before=FORGET)
    yield case("summary", "--base", "main")
    for name in ("promote", "promote --sync", "review", "review --silent", "status"):
        yield case(name)
    yield case("recall", QUERY)
    yield case("recall --everywhere", QUERY)
    yield case("history", PROMOTED)
    yield case("distill", TRANSCRIPT)
    yield case("init --dry-run", "--url", "https://example.com/learning-lint", "--rev", "v1")
    yield case("remind --staged", before="git checkout --quiet mistake -- src/m1", after=UNDO)
    yield case("capture", "Rotate the zebra logs weekly", "--category", "patterns", after=UNDO)
    yield case("promote --yes", MOCKS, "--rule", "Restore each mock after its test.", after=UNDO)
    yield case("share", PERSONAL, after=UNDO)
    yield case("archive", MOCKS, after=UNDO)
    yield case("restore", ARCHIVED, after=UNDO)


def list_agent_events(root):
    def event(name, hook, before="", **fields):
        sent = {"hook_event_name": hook, "session_id": f"{name} ROUND", "cwd": ".", **fields}
        return Case(f"Agent: {name}", root, [OURS, "hook"], stdin=json.dumps(sent), before=before)

    def use_tool(name, hook, tool, **arguments):
        return event(name, hook, tool_name=tool, tool_input=arguments)

    prompt = f"Find out why the {QUERY}"
    learning = repositories.make_learning("Mocks leak", "\nRestore each mock after its test.\n")
    mistake = {"file_path": "src/m1/f.py", "old_string": "version", "new_string": "mock.module('db')"}
    anchored = {"file_path": "src/pay.py", "old_string": "return None", "new_string": "return 7"}
    failure = {"tool_name": "Bash", "tool_input": {"command": "bun test"}, "error": FAILURE}
    yield event("session start", "SessionStart", source="startup")
    yield event("subagent start", "SubagentStart", agent_type="reviewer", agent_id="1")
    yield event("prompt", "UserPromptSubmit", prompt=prompt)
    yield event("prompt, cold", "UserPromptSubmit", before=FORGET, prompt=prompt)
    yield use_tool("read", "PostToolUse", "Read", file_path="src/m1/f.py")
    yield use_tool("edit", "PostToolUse", "Edit", **mistake)
    yield use_tool("edit of an anchor", "PostToolUse", "Edit", **anchored)
    yield use_tool("command", "PreToolUse", "Bash", command="ls")
    yield use_tool("held command", "PreToolUse", "Bash", command="npm install")
    yield event("failed command", "PostToolUseFailure", **failure)
    yield use_tool("writing a learning", "PreToolUse", "Write", file_path=MOCKS, content=learning)
    # Each round is a new conversation, so the whole transcript is read, and not just its last turn.
    yield event("first stop", "Stop", transcript_path=TRANSCRIPT)


def list_sized_cases(corpus, scratch, size, copies, commits, turns, build):
    root = repositories.make_busy_repository(scratch / size, corpus, copies, commits)
    subprocess.run([build, "promote", PROMOTED, "--yes"], cwd=root, check=True, capture_output=True)
    repositories.commit(root, "Promote a rule")
    repositories.add_transcript(root, turns)
    if build == OURS:
        add_project = [OURS, "init", "--add-project", "--yes"]
        subprocess.run(add_project, cwd=root, check=True, capture_output=True)
    # A cold or a writing command runs in a copy, so that it leaves the index of the others alone.
    for case in [*list_commands(root), *list_agent_events(root)]:
        folder = root
        if case.before or case.after:
            folder = scratch / f"{size}, {'cold' if case.before == FORGET else 'written'}"
            if not folder.exists():
                shutil.copytree(root, folder)
        yield case._replace(name=f"{case.name}, {size}", folder=folder)


def list_cases(options, scratch, build):
    scratch.mkdir()
    corpus = options.corpus.resolve()
    yield from list_one_file_cases(corpus, scratch, options.rounds)
    yield from list_many_file_cases(corpus, scratch)
    yield from list_sized_cases(corpus, scratch, "small", copies=0, commits=50, turns=5, build=build)
    yield from list_sized_cases(corpus, scratch, "large", options.copies, 10_000, turns=500, build=build)
    for lines in (10_000, 100_000):
        root = repositories.make_large_change(scratch / str(lines), corpus, lines)
        yield Case(f"summary, {lines:,} changed lines", root, [OURS, "summary", "--base", "HEAD~1"])
    if options.semantic:
        root = lay_out(corpus, scratch / "semantic")
        home = scratch / "semantic-home"  # since the back end is a setting of the user
        home.mkdir()
        command = ["env", f"HOME={home}", OURS]
        set_up = [*command, "init", "--backend", "semantic", "--yes"]
        subprocess.run(set_up, cwd=root, check=True, capture_output=True)
        yield Case("recall, semantic", root, [*command, "recall", QUERY])


def run(case, number):
    """Run a case once. Raise CalledProcessError if it fails."""
    command = [part.replace("ROUND", str(max(number, 0))) for part in case.command]
    run_untimed(case.before, case.folder)
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as output:
        stdin.write(case.stdin.replace("ROUND", str(number)).encode())
        stdin.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=case.folder, stdin=stdin, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        printed = output.read().decode(errors="replace")
    run_untimed(case.after, case.folder)
    is_denial = case.name.startswith("Agent: held") and process.returncode == 2
    if process.returncode not in (0, 1, KINGFISHER_FOUND_SOMETHING) and not is_denial:
        raise subprocess.CalledProcessError(process.returncode, command, printed)
    units_in_a_megabyte = 1024**2 if sys.platform == "darwin" else 1024
    return Sample(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / units_in_a_megabyte)


def run_untimed(shell_command, folder):
    if shell_command:
        subprocess.run(shell_command, shell=True, cwd=folder, check=True, capture_output=True)


def measure(cases, rounds):
    """Return the medians of each case by its name. One that fails is reported and left out."""
    samples = {}
    for case in cases:
        try:
            run(case, -1)  # This fills the caches.
            samples[case.name] = []
        except subprocess.CalledProcessError as error:
            print(f"{case.name} failed: {error.output.strip()[-200:]}", file=sys.stderr)
    for number in range(rounds):
        for case in cases:
            if case.name in samples and not has_had_enough(case, samples[case.name]):
                samples[case.name].append(run(case, number))
    return {name: Sample(*map(statistics.median, zip(*runs, strict=True))) for name, runs in samples.items()}


def has_had_enough(case, samples):
    if NOTE in case.command or case.name == "import yaml":
        return False  # Each round has another note.
    return len(samples) >= ENOUGH_RUNS and sum(sample.seconds for sample in samples) >= ENOUGH_SECONDS


def print_table(cases, results, by_cpu):
    def format_ratio(name, other):
        if other not in results:
            return ""
        if by_cpu:
            return f"{results[name].cpu_seconds / results[other].cpu_seconds:.2f}"
        return f"{results[name].seconds / results[other].seconds:.2f}"

    machine = f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}"
    print(f"{machine}, Python {platform.python_version()}\n")
    print(
        "| Case | ms | CPU ms | MB | Ratio | To | Ratio to the other build |\n|---|--:|--:|--:|--:|---|--:|"
    )
    for case in cases:
        if case.name in results:
            seconds, cpu_seconds, megabytes = results[case.name]
            cells = [case.name, f"{seconds * 1000:,.0f}", f"{cpu_seconds * 1000:,.0f}", f"{megabytes:.0f}"]
            cells += [format_ratio(case.name, case.compared_with), case.compared_with or ""]
            cells.append(format_ratio(case.name, name_twin(case)))
            print(f"| {' | '.join(cells)} |")


def name_twin(case):
    return f"{case.name}, other build"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--copies", type=int, default=1, help="of the corpus, in the large repository")
    parser.add_argument("--only", default="", help="a pattern for the names of the cases")
    parser.add_argument("--against", metavar="COMMAND", help="another build of learning-lint")
    parser.add_argument("--cpu", action="store_true", help="take ratios of CPU time, for a busy machine")
    parser.add_argument("--semantic", action="store_true", help="needs that extra, and downloads its model")
    options = parser.parse_args()
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HOME"] = scratch
        os.environ.pop("XDG_CONFIG_HOME", None)
        Path(scratch, ".gitconfig").write_text("[user]\nname = dev\n")
        twins = {}  # They have repositories of their own, since two builds would evict each other's caches.
        if options.against:
            for case in list_cases(options, Path(scratch, "other"), options.against):
                if case.command[0] == OURS:
                    command = [options.against, *case.command[1:]]
                    twins[case.name] = case._replace(name=name_twin(case), command=command)
        chosen = []
        in_turns = []
        for case in list_cases(options, Path(scratch, "ours"), OURS):
            if shutil.which(case.command[0]) and re.search(options.only, case.name):
                chosen.append(case)
                in_turns.append(case)
                if case.name in twins:
                    in_turns.append(twins[case.name])
        print_table(chosen, measure(in_turns, options.rounds), options.cpu)


if __name__ == "__main__":
    main()
