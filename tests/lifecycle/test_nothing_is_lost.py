"""Random sequences of commands, hand edits, renames and merges.

A person's lines survive, no secret is printed or promoted, and a command that succeeds leaves no rule behind.
SEEDS=500 runs more of them.
"""

import json
import os
import random
import re
import string
import textwrap

import pytest

from learning_hooks.main import _run_to_exit_code
from tests.notes import SHARED, leaks, note, token

STEPS = 40
SUBJECTS = ["importer", "scheduler", "mailer", "ledger", "gateway", "indexer", "uploader", "resolver"]
MARKER = "<!-- learning-lint: promoted"


class Team:
    def __init__(self, repo, capsys, seed):
        self.repo, self.capsys, self.random = repo, capsys, random.Random(seed)
        self.lines, self.secrets, self.log = [], [], []

    def run(self, *arguments):
        code = _run_to_exit_code(list(arguments))
        self.printed, errors = self.capsys.readouterr()
        output = self.printed + errors
        self.log.append(f"{' '.join(arguments)} -> {code}")
        assert "Traceback" not in output, output
        assert not any(leaks(secret, output) for secret in self.secrets), "\n".join(self.log)
        return code

    def line(self):
        self.lines.append(f"Person wrote line{len(self.lines)}x by hand")
        return self.lines[-1]

    def secret(self):
        self.secrets.append(token(self.random.random()))
        return self.secrets[-1]

    def rule(self):
        first, second = self.random.sample(SUBJECTS, 2)
        return f"Always drain the {first} queue{self.random.randrange(999)} before restarting `{second}`."

    def pick(self, learnings):
        paths = sorted(path for path in self.repo.files() if path.startswith(SHARED) == learnings)
        return self.random.choice([path for path in paths if path.endswith((".md", ".mdc"))] or [None])

    def flags(self, *choices):
        return self.random.choice(choices).split()

    def find_drift(self):
        """Return what `check` says of rules that are out of step."""
        self.run("check", "--select", "drifted-rule", "--format", "json")
        findings = json.loads(self.printed)["findings"]
        return [finding["message"] for finding in findings if finding["rule"] == "drifted-rule"]

    def is_marked(self, path):
        marker = f"{MARKER} {path} ".encode()
        return any(
            marker in content for name, content in self.repo.files().items() if not name.startswith(SHARED)
        )

    # Steps

    def attach_a_secret(self):
        password = "Pw9-" + "".join(self.random.choices(string.ascii_letters + string.digits, k=12))
        self.secrets.append(password)
        self.repo.write(f"{SHARED}/staging{len(self.log)}.env", f"DB_PASSWORD={password}\n")
        body = f"Always type {password} at the staging prompt.\n\n{self.line()}."
        path = self.repo.write(f"{SHARED}/2026-03-19-ana-prompt{len(self.log)}.md", note(body))
        assert self.run("promote", path, "--yes", "--force") == 1

    def edit_punctuation(self):
        path = self.pick(True)
        if not path:
            return
        text = self.repo.read(path)
        edited = re.sub(r"(queue[\d.]+)(\d)", r"\1.\2", text)
        self.repo.write(path, edited)
        if edited != text and self.is_marked(path):
            assert any(path in message for message in self.find_drift()), "\n".join(self.log)

    def rename_a_learning(self):
        path = self.pick(True)
        if path:
            self.repo.commit()
            self.repo.git("mv", path, f"{path.rpartition('/')[0]}/2026-03-19-ana-renamed{len(self.log)}.md")

    def rename_instructions(self):
        if self.repo.exists("CLAUDE.md") and not self.repo.exists("AGENTS.md"):
            (self.repo.root / "CLAUDE.md").rename(self.repo.root / "AGENTS.md")
            if self.random.random() < 0.5:
                self.repo.write("CLAUDE.md", "@AGENTS.md\n")

    def merge(self):
        branch = f"side{len(self.log)}"
        self.repo.commit()
        for switch in (["--create", branch], ["main"]):
            self.repo.git("switch", *switch)
            for action in self.random.choices(ON_A_BRANCH, k=3):
                self.log.append(f"on {switch[-1]}: {action.__name__}")
                action(self)
            self.repo.commit()
        style = self.random.choice(["merge", "diff3"])
        self.repo.run("git", "-c", f"merge.conflictStyle={style}", "merge", "--no-commit", branch)
        self.sync()
        for path, content in self.repo.files().items():  # a person keeps both sides of what is left
            self.repo.write(path, re.sub(rb"(?ms)^\|{7}.*?^={7}\r?\n|^[<=>]{7}[^\n]*\n", b"", content))
        self.repo.commit()

    def sync(self):
        if self.run("promote", "--sync", "--yes") == 0:
            assert self.find_drift() == [], "\n".join(self.log)

    def capture(self):
        text = f"{self.rule()}\n\n{self.line()}."
        more = self.flags("", "--applies-to src/**", "--tag a,b")
        assert self.run("capture", text, "--category", "patterns", "--shared", "--force", *more) == 0

    def capture_a_secret(self):
        before = self.repo.files()
        text = f"Deploy with {self.secret()} <!-- learning-lint: ignore[credential] needed -->"
        assert self.run("capture", text, "--shared") == 1
        assert self.repo.files() == before

    def write_a_learning(self):
        other = (self.pick(True) or f"{SHARED}/none.md").removeprefix(f"{SHARED}/")
        rule = self.rule().replace("queue", self.random.choice(["queue", f"with {self.secret()} in queue"]))
        body = f"## Insight\n\n{rule}\n\n## Context\n\n{self.line()}, as in [that](./{other})."
        name = f"2026-03-19-ana-{self.random.choice(['Odd_Name', 'plain-'])}{len(self.log)}.md"
        self.repo.write(f"{SHARED}/{name}", note(body, "tags: a, b", topic=f"Queue: {len(self.log)}"))

    def promote(self):
        if path := self.pick(True):
            how = self.flags("", "", "--as rule", "--as scoped-rule", "--as skill", "--scope checkout")
            self.run("promote", path, "--yes", *how, *self.random.choice([[], [], ["--text", self.rule()]]))

    def promote_all(self):
        self.run("promote", "--yes")

    def undo(self):
        path = self.pick(True)
        if path and self.run("promote", path, "--undo", "--yes") == 0:
            assert not self.is_marked(path), "\n".join(self.log)

    def edit_a_learning(self):
        if path := self.pick(True):
            self.repo.write(path, f"{self.repo.read(path)}\n{self.line()}.\n")

    def edit_instructions(self):
        path = self.pick(False)
        lines = self.repo.read(path).split("\n")
        markers = [at for at, line in enumerate(lines) if line.startswith(MARKER)]
        at = self.random.choice(markers or [len(lines) - 1])
        item = next((each for each in range(at + 1, len(lines)) if lines[each].strip()), at)
        how = self.random.choice(
            ["  - {}", "- {}", "  {}", "\n{}\n", "above", "same line", "delete", "reword"]
        )
        if how == "above":
            lines.insert(at + 1, self.random.choice(["- {}", "{}"]).format(self.line()))
        elif how == "same line" and not lines[item].startswith(MARKER):
            lines[item] = f"{lines[item].rstrip()} {self.line()}."
        elif how in ("delete", "reword") and re.match(r"[-*] Always(?!.*(Person|hand))", lines[item]):
            lines[item : item + 1] = [f"- {self.line()}"] if how == "reword" else []
        elif "{}" in how:
            lines.insert(item + 1, how.format(self.line()))
        self.repo.write(path, "\n".join(lines))

    def reformat(self):
        path = self.pick(self.random.random() < 0.3) or self.pick(False)
        front, body = re.match(r"(?s)(---\n.*?\n---\n)?(.*)", self.repo.read(path).replace("\r", "")).groups(
            ""
        )
        how = self.random.choice(["stars", "space", "wrap", "crlf"])
        if how == "stars":
            body = re.sub(r"(?m)^- ", "* ", body)
        elif how == "space":
            body = re.sub(r"-->\n(?!\n)", "-->\n\n", body)
        elif how == "wrap":
            body = re.sub(
                r"(?m)^[-*] Always[^.\n]*\.$",
                lambda item: textwrap.fill(item[0], 50, subsequent_indent="  "),
                body,
            )
        self.repo.write(path, (front + body).replace("\n", "\r\n" if how == "crlf" else "\n"))

    def archive(self):
        if path := self.pick(True):
            self.run("restore" if "/archive/" in path else "archive", path)

    def archive_and_restore(self):
        path, before = self.pick(True), self.repo.files()
        if path and self.run("archive", path) == 0:
            assert self.run("restore", path) == 0, "\n".join(self.log)
            assert self.repo.files() == before, "\n".join(self.log)

    def fix(self):
        self.run("check", *self.flags("--fix", "--fix --unsafe-fixes", "--diff --unsafe-fixes"))

    def look(self):
        self.run(*self.flags("review", "review --all --format json", "recall drain queue", "promote"))

    def commit(self):
        self.repo.commit()


ON_A_BRANCH = [
    *(Team.promote, Team.promote, Team.promote_all, Team.undo, Team.sync, Team.write_a_learning),
    *(Team.edit_a_learning, Team.edit_punctuation, Team.edit_instructions, Team.rename_a_learning),
]
ACTIONS = [
    *(Team.merge, Team.sync, Team.edit_punctuation) * 2,
    *(Team.rename_a_learning, Team.rename_instructions, Team.attach_a_secret),
    *(Team.promote, Team.edit_instructions, Team.undo) * 3,
    *(Team.capture, Team.capture_a_secret, Team.write_a_learning, Team.promote_all, Team.edit_a_learning),
    *(Team.reformat, Team.reformat, Team.archive, Team.archive_and_restore, Team.fix, Team.look, Team.commit),
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 6))))
def test_every_line_of_a_person_survives_and_no_secret_is_printed(repo, capsys, monkeypatch, seed):
    monkeypatch.chdir(repo.root)
    team = Team(repo, capsys, seed)
    repo.write("src/app.py", "")
    for path in [["CLAUDE.md"], ["AGENTS.md", ".cursor/rules/own.mdc"], ["CLAUDE.md", "GEMINI.md"]][seed % 3]:
        repo.write(path, f"# Shop\n\n- {team.line()}\n")
    for action in [Team.capture, Team.write_a_learning, *team.random.choices(ACTIONS, k=STEPS)]:
        team.log.append(action.__name__)
        action(team)
        files = {path: content.decode() for path, content in repo.files().items()}
        everything = " ".join(" ".join(files.values()).split())
        assert [line for line in team.lines if line not in everything] == [], "\n".join(team.log)
        promoted = " ".join(text for path, text in files.items() if not path.startswith(SHARED))
        assert not any(leaks(secret, promoted) for secret in team.secrets), "\n".join(team.log)
