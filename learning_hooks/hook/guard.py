"""Checking a learning as it would be after the agent's write."""

import os
import re
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING

from learning_hooks.agents.session import Write
from learning_hooks.core.config import USER_CONFIG_FILE, Config
from learning_hooks.core.errors import Unreadable, UserError, describe
from learning_hooks.core.limits import ATTACHMENT_BYTES, LEARNING_BYTES
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import SCAN_ONLY
from learning_hooks.hook.event import Event
from learning_hooks.hook.memory import record_fault
from learning_hooks.repo.disk import Disk
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE, relative_path

if TYPE_CHECKING:
    from learning_hooks.check.checker import Checker
    from learning_hooks.check.finding import Finding

_MOST_LISTED = 5


def objection(event: Event) -> str:
    """What is wrong with the first write that brings a new error; empty if none does."""
    repositories: dict[str, _Guarded] = {}
    for write in event.writes:
        named = event.absolute(write.file)
        # A link may lead into a learnings folder, or out of one.
        for file in dict.fromkeys([named, os.path.realpath(named)]):
            root = event.root_of(file)
            guarded = repositories[root] = repositories.get(root) or _Guarded(root)
            if location := guarded.locate(relative_path(root, file)):
                if errors := guarded.new_errors(
                    location, write, os.path.realpath(event.absolute(write.source or named))
                ):
                    return _message(errors)
                break
    return ""


class _Guarded:
    """A repository in which secrets are stopped, whatever is wrong with its settings."""

    def __init__(self, root: str) -> None:
        self._flaws: dict[str, UserError] = {}  # by settings file
        try:
            self._repository = Repository(root)
        except UserError as error:
            self._repository, self._flaws[CONFIG_FILE] = Repository(root, Config()), error
        try:
            self._repository.add_personal_folder()
        except UserError as error:
            self._flaws[USER_CONFIG_FILE] = error

    def locate(self, path: str) -> Location | None:
        found = self._repository.config.locations([path])
        if not found and (folder := self._folder_in_flawed_settings(path)) is not None:
            return Location(path, folder, SCAN_ONLY)
        return found[0] if found else None

    def _folder_in_flawed_settings(self, path: str) -> str | None:
        """A file that cannot be parsed may still be seen to name a folder above `path`."""
        names = [*self._flaws, *[CONFIG_FILE.replace(".yaml", ".yml")] * (CONFIG_FILE in self._flaws)]
        disk = self._repository.disk
        contents = (_content(disk, os.path.realpath(disk.absolute(name)), LEARNING_BYTES) for name in names)
        text = b"\n".join(filter(None, contents)).replace(b"\0", b"").decode(errors="replace")
        folders = path.split("/")[:-1]
        for depth in range(len(folders) + 1 if text else 0):
            spelt = r"[/\\]+".join(rf"(?:{re.escape(name)}|\{{user\}})" for name in folders[:depth]) or r"\."
            if re.search(rf"""(?m)(?:^|[\s"'{{,\[])(?:\./)?{spelt}/?(?:["':,\]]|\s*$|[ \t]+\w+\s*$)""", text):
                return "/".join(folders[:depth])
        return None

    def new_errors(self, location: Location, write: Write, source: str) -> "list[Finding]":
        from learning_hooks.check.checker import Checker

        repository = self._repository
        before = _content(repository.disk, location.path)
        text = write.apply((_content(repository.disk, source) or b"").decode(errors="surrogateescape"))
        if text is None:
            return []
        after = _encoded(text)
        flaw: Exception | None = next(iter(self._flaws.values()), None)
        try:
            checker = Checker(repository, ["secrets"] if CONFIG_FILE in self._flaws else [])
            errors = _new_errors(checker, location, before, after)
        except Exception as error:  # such as a broken schema, or a rule's name misspelt
            flaw, checker = error, Checker(Repository(repository.root, Config()), ["secrets"])
            errors = _new_errors(checker, location, before, after)
        if flaw:
            record_fault(repository.root, describe(flaw))
        return (
            errors if errors and (location.is_learning or not repository.git.ignored([location.path])) else []
        )


def _content(disk: Disk, path: str, limit: int = ATTACHMENT_BYTES) -> bytes | None:
    with suppress(Unreadable):
        return disk.read(path, limit)
    return None


def _encoded(text: str) -> bytes:
    """The file's own bad bytes come back; half a surrogate pair from the agent cannot."""
    return re.sub("[\ud800-\udc7f\udd00-\udfff]", "\ufffd", text).encode(errors="surrogateescape")


def _new_errors(
    checker: "Checker", location: Location, before: bytes | None, after: bytes
) -> "list[Finding]":
    new = checker.check(location, after)
    old = new._replace(findings=[], secrets=[]) if before is None else checker.check(location, before)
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
    return checker.merged_findings([new._replace(findings=errors)])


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
