"""Executables in place of the back ends' own, with the arguments and answers that those have."""

import json
import sys

AGENT_FS = """
import json, os, pathlib, sys
drive, words = pathlib.Path(os.environ["HOME"], "drive"), sys.argv[1:]
while words[0].startswith("--"):
    words = words[1:] if words[0] == "--json" else words[2:]
if os.environ.get("AGENT_FS_API_KEY") != "right-key":
    sys.exit("Error: bad key " + os.environ.get("AGENT_FS_API_KEY", ""))
verb, subject = words[:2]
path = drive / subject.lstrip("/")
if verb == "write":
    path.parent.mkdir(parents=True, exist_ok=True)
    answer = {"version": 1, "path": subject, "size": path.write_bytes(sys.stdin.buffer.read())}
elif verb == "rm":
    assert subject.startswith("/"), "the real one would leave the text in its index"
    answer = {"path": subject, "deleted": path.unlink() is None}
elif verb == "ls":
    kinds = {e.name: "file" if e.is_file() else "directory" for e in path.glob("*")}
    answer = {"entries": [{"name": name, "type": kind, "size": 0} for name, kind in kinds.items()]}
else:
    assert verb == "search" and words[2] == "--limit"
    hits = [e for e in drive.rglob("*.md") if any(word in e.read_text() for word in subject.split())]
    texts = {str(e.relative_to(drive)): e.read_text() for e in hits}
    answer = {"results": [{"path": path, "score": 1, "snippet": text} for path, text in texts.items()]}
print(json.dumps(answer))
"""


def install(folder, name, source):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!{sys.executable}\n{source}")
    (folder / name).chmod(0o755)


def configure(home, **backends):
    (home / ".agentic-learnings.json").write_text(
        json.dumps({"defaultBackend": "local", "backends": backends})
    )
