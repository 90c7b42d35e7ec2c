"""Claude Code's transcripts on disk."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from learning_hooks.core.limits import MIB

LINE_BYTES = 4 * MIB
_LONGEST_FOLDER_NAME = 200


def claude_folder() -> str:
    return os.path.expanduser(os.environ.get("CLAUDE_CONFIG_DIR") or os.path.join("~", ".claude"))


def latest_transcript(project_root: str) -> str | None:
    """The most recently written conversation that was started in `project_root`."""
    projects = os.path.join(claude_folder(), "projects")
    found = []
    for root in {os.path.abspath(project_root), os.path.realpath(project_root)}:
        for folder in _folders(projects, root):
            for entry in _entries(folder):
                # Older versions keep the transcripts of subagents here too.
                if entry.name.endswith(".jsonl") and not entry.name.startswith("agent-"):
                    with suppress(OSError):
                        if entry.is_file() and entry.stat().st_size:
                            found.append((entry.stat().st_mtime_ns, entry.path))
    return max(found)[1] if found else None


def transcript_lines(path: str) -> Iterator[bytes]:
    """Each line. One over `LINE_BYTES` comes as an empty one, so that line numbers hold."""
    with open(path, "rb") as file:
        while line := file.readline(LINE_BYTES + 1):
            if len(line) > LINE_BYTES:
                while line and not line.endswith(b"\n"):
                    line = file.readline(MIB)
                line = b""
            yield line


def _folders(projects: str, root: str) -> list[str]:
    # Claude Code writes one dash for each UTF-16 unit.
    name = re.sub(r"[^A-Za-z0-9]", lambda found: "--" if found[0] > "\uffff" else "-", root)
    if len(name) <= _LONGEST_FOLDER_NAME:
        return [os.path.join(projects, name)]
    # A longer name is cut and ends in a hash that varies by version. Two such could be two projects.
    start = f"{name[:_LONGEST_FOLDER_NAME]}-"
    folders = [entry.path for entry in _entries(projects) if entry.name.startswith(start)]
    return folders if len(folders) == 1 else []


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []
