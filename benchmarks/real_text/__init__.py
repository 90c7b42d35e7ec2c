"""Measure the secret scanner on every Markdown file of public repositories.

repositories.tsv lists them. The scanner was tuned on those marked `tuning`. Every other part gave a first
score before anything was changed for it, and nothing has been changed for those that end in `-2`.
A folder of clones holds each as OWNER+NAME, bare or not.
"""

import csv
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
PARTS = (
    "tuning",
    "held-out",
    "unread",
    "runbooks-1",
    "homelab-1",
    "plans-1",
    "runbooks-2",
    "homelab-2",
    "plans-2",
)


def table(name):
    with open(HERE / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def markdown_files(clones, repository):
    """Each path and its text, at the listed commit. Of files with the same content, only the first."""
    git = ["git", "-C", str(clones / repository["repository"].replace("/", "+"))]
    listing = subprocess.check_output([*git, "ls-tree", "-rz", repository["commit"]], encoding="utf-8")
    paths = {}
    for entry in listing.split("\0")[:-1]:
        details, path = entry.split("\t", 1)
        mode, _, blob = details.split()
        if mode.startswith("100") and path.lower().endswith(".md"):
            paths.setdefault(blob, path)
    output = subprocess.check_output([*git, "cat-file", "--batch"], input="\n".join(paths).encode())
    at = 0
    for path in paths.values():
        start = output.index(b"\n", at) + 1
        size = output[at:start].split()[-1]
        at = start
        if size != b"missing":
            at += int(size) + 1
            yield path, output[start : at - 1].decode(errors="replace")


def notes(clones, part):
    """The text of each file of one part, by its repository and path."""
    return {
        f"{repository['repository']} {path}": text
        for repository in table("repositories.tsv")
        if repository["part"] == part
        for path, text in markdown_files(clones, repository)
    }
