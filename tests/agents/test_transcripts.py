import os
import re

import pytest

from learning_hooks.agents.transcripts import LINE_BYTES, latest_transcript, transcript_lines


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


def folder_name(root):
    return re.sub(r"[^A-Za-z0-9]", "-", str(root))


def write(path, modified=1, content="{}\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    os.utime(path, (modified, modified))
    return str(path)


@pytest.mark.parametrize("configured", [False, True])
def test_the_latest_conversation_of_this_project(tmp_path, monkeypatch, configured):
    root, home = tmp_path / "my_app v2.1", tmp_path / ("elsewhere" if configured else ".claude")
    if configured:
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home))
    folder = home / "projects" / folder_name(root)
    write(folder / "z.jsonl", 100)
    latest = write(folder / "a.jsonl", 200)
    write(folder / "agent-1.jsonl", 300)
    write(folder / "empty.jsonl", 300, "")
    write(folder.with_name(f"{folder.name}-other") / "b.jsonl", 300)
    assert latest_transcript(str(root)) == latest


def test_no_conversation(tmp_path):
    assert latest_transcript(str(tmp_path)) is None


def test_a_long_path_is_cut_and_hashed(tmp_path):
    root = tmp_path / ("deep" * 50)
    latest = write(tmp_path / ".claude" / "projects" / f"{folder_name(root)[:200]}-1x2y" / "a.jsonl")
    assert latest_transcript(str(root)) == latest


def test_an_oversized_line_comes_empty(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_bytes(b"one\r\n" + b"x" * (LINE_BYTES * 2) + b"\nthree\ncut")
    assert list(transcript_lines(str(path))) == [b"one\r\n", b"", b"three\n", b"cut"]
