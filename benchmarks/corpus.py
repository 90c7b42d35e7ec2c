"""Laying a corpus out as scratch repositories.

A corpus is a folder of repositories and a SOURCES.tsv with the columns `folder`, `learnings` and `preset`.
"""

import csv
import os
import shutil
import subprocess
from pathlib import Path


def sources(corpus):
    with open(corpus / "SOURCES.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def git(root, *arguments, stdin=None):
    identity = ("-c", "user.name=bench", "-c", "user.email=bench@example.com")
    subprocess.run(["git", *identity, *arguments], cwd=root, input=stdin, check=True, capture_output=True)


def lay_out(corpus, root, copies=1, only=None):
    """One git repository that holds `copies` of every source, or of the one named `only`.

    No two copies of a file are equal, since a scanner may skip content that it has seen.
    """
    folders = {}
    for copy in range(copies):
        for source in sources(corpus):
            if only in (None, source["folder"]):
                folder = f"copy{copy}/{source['folder']}/{source['learnings']}"
                shutil.copytree(
                    corpus / source["folder"] / source["learnings"],
                    root / folder,
                    copy_function=shutil.copyfile,
                )
                for file in (root / folder).rglob("*.md") if copy else ():
                    file.write_bytes(file.read_bytes() + f"\nThis is copy {copy}.\n".encode())
                if source["preset"] != "thoughts":
                    folders[folder] = source["preset"]
    for folder, _, _ in os.walk(root):
        Path(folder).chmod(0o755)
    listed = "".join(f"  {folder}: {preset}\n" for folder, preset in folders.items())
    (root / ".learning-lint.yaml").write_text(f"folders:\n{listed}")
    git(root, "init", "--initial-branch=main")
    return root
