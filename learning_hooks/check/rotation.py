"""Say which redacted values git still has. Taking a secret out of a file does not take it back."""

from collections.abc import Collection

from learning_hooks.core.edits import Change
from learning_hooks.repo.git import Git

_AS_PLAIN_PATCHES = ("--patch", "--unified=0", "--text", "--no-renames", "--no-ext-diff", "--no-textconv")


def advise_on_redacted(git: Git, changes: list[Change], values: Collection[str]) -> list[str]:
    """Return a remark for each changed file that has lost a value which a commit or the index holds."""
    lost = _find_lost_values(changes, values)
    if not lost or not git.has_repository():
        return []
    # The values are looked for here, since other users can read the arguments of a process.
    paths = "".join(f"{path}\n" for path in lost).encode(errors="surrogateescape")
    history = git.run_bytes(
        "log",
        "--all",
        "--full-history",
        "-c",
        "--format=",
        *_AS_PLAIN_PATCHES,
        "--stdin",
        stdin=b"--\n" + paths,
    )
    remarks = []
    for path, needles in lost.items():
        if any(needle in history for needle in needles):
            remarks.append(f"Rotate the secret that was in {path}: git's history still holds it.")
            continue
        staged = git.read_staged(path)
        if any(needle in staged for needle in needles):
            remarks.append(f"The secret is still staged in {path}; `git add` the file again.")
    return remarks


def _find_lost_values(changes: list[Change], values: Collection[str]) -> dict[str, list[bytes]]:
    """Give, by each file's old path, the longest line of each value that it had. A patch splits lines."""
    needles = [max(value.splitlines(), key=len).encode(errors="replace") for value in values]
    lost = {}
    for change in changes:
        held = [needle for needle in needles if needle in (change.before or b"")]
        if held:
            lost[change.path] = held
    return lost
