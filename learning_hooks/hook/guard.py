"""Checking a learning as it would be after the agent's write."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.hook.event import Event
from learning_hooks.repo.repository import Repository

if TYPE_CHECKING:
    from learning_hooks.check.finding import Finding

_MOST_LISTED = 5


def objection(event: Event) -> str:
    """What is wrong with the write; empty if it brings no new error."""
    repository = Repository(event.root)
    repository.add_personal_folder()
    location = next(iter(repository.config.locations([event.path])), None)
    if location is None:
        return ""

    from learning_hooks.check.checker import Checked, Checker

    checker = Checker(repository)
    try:
        before = repository.disk.read(location.path, ATTACHMENT_BYTES)
    except Unreadable:
        before = None
    after = _afterwards(event.tool_input, before)
    if after is None:
        return ""
    old = Checked([], []) if before is None else checker.check(location, before)
    new = checker.check(location, after)
    # Masked alike, one secret could pass for another.
    swapped = bool(set(new.secrets).difference(old.secrets))
    known = Counter(
        _identity(finding) for finding in old.findings if not (swapped and finding.group == "secrets")
    )
    errors = []
    for finding in new.findings:
        known[_identity(finding)] -= 1
        if finding.severity == "error" and known[_identity(finding)] < 0:
            errors.append(finding)
    return (
        _message(errors)
        if errors and (location.is_learning or not repository.git.ignored([location.path]))
        else ""
    )


def _afterwards(tool_input: dict[str, Any], before: bytes | None) -> bytes | None:
    """None where the tool itself will refuse the edit."""
    if "content" in tool_input:
        return str(tool_input["content"]).encode(errors="surrogatepass")
    text = (before or b"").decode(errors="surrogateescape")
    for edit in tool_input.get("edits") or [tool_input]:
        old, new = edit["old_string"], edit["new_string"]
        if old not in text:  # the agent sees LF, whatever the file has
            text = text.replace("\r\n", "\n")
        if old not in text or (text and not old):
            return None
        text = text.replace(old, new, -1 if edit.get("replace_all") else 1)
    return text.encode(errors="surrogateescape")


def _identity(finding: "Finding") -> tuple[str, str, str]:
    """What stays the same when an error merely moves to another line."""
    excerpt = finding.excerpt
    words = "".join(character for character in finding.message if not character.isdigit())
    return (
        finding.rule,
        words,
        excerpt.text[excerpt.start : excerpt.end]
        if excerpt and not finding.rule.startswith("missing-")
        else "",
    )


def _message(errors: "list[Finding]") -> str:
    from learning_hooks.core.safe_text import log_safe, one_line

    lines = [
        f"learning-lint stopped this write to {one_line(errors[0].path)}. Correct these and write it again:"
    ]
    for finding in errors[:_MOST_LISTED]:
        advice = f"; {finding.help}" if finding.help else ""
        lines.append(one_line(f"- line {finding.line}, {finding.rule}: {finding.message}{advice}"))
    if len(errors) > _MOST_LISTED:
        lines.append(f"- and {len(errors) - _MOST_LISTED:,} more")
    return log_safe("\n".join(lines))
