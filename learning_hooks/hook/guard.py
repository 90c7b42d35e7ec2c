"""Checking a learning as it would be after the agent's write."""

import os
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from learning_hooks.agents.session import Write
from learning_hooks.core.config import USER_CONFIG_FILE, Config
from learning_hooks.core.errors import Unreadable, UserError
from learning_hooks.core.limits import ATTACHMENT_BYTES, LEARNING_BYTES
from learning_hooks.core.locations import Location
from learning_hooks.core.safe_text import log_safe, one_line
from learning_hooks.core.schema import SCAN_ONLY
from learning_hooks.hook.event import Event
from learning_hooks.hook.memory import record_fault
from learning_hooks.repo.disk import Disk
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE

if TYPE_CHECKING:
    from learning_hooks.check.checker import Checker
    from learning_hooks.check.finding import Finding

_MOST_LISTED = 5


def find_objection(event: Event) -> str:
    """Say what is wrong with the first write that brings a new error. It is empty if none does."""
    guards: dict[str, _Guard] = {}  # by the repository's root
    for write in event.writes:
        named = event.absolute(write.file)
        source = os.path.realpath(event.absolute(write.source or named))
        # A link may lead into a learnings folder or out of one, so both of its ends are checked.
        for file in dict.fromkeys([named, os.path.realpath(named)]):
            root = event.root_of(file)
            if root not in guards:
                guards[root] = _Guard(root)
            location = guards[root].locate(file)
            if location is None:
                continue
            errors = guards[root].find_new_errors(location, write, source)
            if errors:
                return _word_objection(errors)
    return ""


class _Guard:
    """Stops secrets in one repository, whatever is wrong with its settings."""

    def __init__(self, root: str) -> None:
        self._flaws: dict[str, UserError] = {}  # by settings file
        try:
            self._repository = Repository(root)
        except UserError as error:
            self._repository = Repository(root, Config())
            self._flaws[CONFIG_FILE] = error
        try:
            self._repository.add_personal_folder()
        except UserError as error:
            self._flaws[USER_CONFIG_FILE] = error

    def locate(self, file: str) -> Location | None:
        path = self._repository.relative(file)
        locations = self._repository.config.locations([path])
        if locations:
            return locations[0]
        folder = self._find_folder_in_flawed_settings(path)
        if folder is None:
            return None
        return Location(path, folder, SCAN_ONLY)

    def _find_folder_in_flawed_settings(self, path: str) -> str | None:
        """A file that cannot be parsed may still be seen to name a folder above `path`."""
        text = self._read_flawed_settings()
        if not text:
            return None
        folders = path.split("/")[:-1]
        for depth in range(len(folders) + 1):
            spelt = r"[/\\]+".join(rf"(?:{re.escape(name)}|\{{user\}})" for name in folders[:depth]) or r"\."
            if re.search(rf"""(?m)(?:^|[\s"'{{,\[])(?:\./)?{spelt}/?(?:["':,\]]|\s*$|[ \t]+\w+\s*$)""", text):
                return "/".join(folders[:depth])
        return None

    def _read_flawed_settings(self) -> str:
        names = list(self._flaws)
        if CONFIG_FILE in self._flaws:
            names.append(CONFIG_FILE.replace(".yaml", ".yml"))
        disk = self._repository.disk
        contents = [_read_file(disk, os.path.realpath(disk.absolute(name)), LEARNING_BYTES) for name in names]
        joined = b"\n".join(content for content in contents if content)
        return joined.replace(b"\0", b"").decode(errors="replace")  # the flaw may be that it is UTF-16

    def find_new_errors(self, location: Location, write: Write, source: str) -> "list[Finding]":
        """`source` is the file that holds the text to which the write is applied."""
        from learning_hooks.check.checker import Checker  # most writes are to no learning

        repository = self._repository
        before = _read_file(repository.disk, location.path)
        old_text = (_read_file(repository.disk, source) or b"").decode(errors="surrogateescape")
        new_text = write.apply(old_text)
        if new_text is None:
            return []
        after = _encode_text(new_text)
        known_text = before or b""
        if write.source and self.locate(source):
            known_text += _encode_text(old_text)  # A learning that is moved keeps what was suppressed in it.
        flaw: Exception | None = next(iter(self._flaws.values()), None)
        try:
            checker = Checker(repository, ["secrets"] if CONFIG_FILE in self._flaws else [])
            errors = _compare_errors(checker, location, before, after, known_text)
        except Exception as error:  # such as a broken schema, or a rule's name misspelt
            flaw = error
            checker = Checker(Repository(repository.root, Config()), ["secrets"])
            errors = _compare_errors(checker, location, before, after, known_text)
        if flaw:
            from learning_hooks.repo.crash_log import explain_failure

            record_fault(repository.root, explain_failure(flaw))
        if errors and not location.is_learning and repository.disk.ignored_files([location.path]):
            return []
        return errors


def _read_file(disk: Disk, path: str, limit: int = ATTACHMENT_BYTES) -> bytes | None:
    with suppress(Unreadable):
        return disk.read(path, limit)
    return None


def _encode_text(text: str) -> bytes:
    """The file's own bad bytes come back; half a surrogate pair from the agent cannot."""
    return re.sub("[\ud800-\udc7f\udd00-\udfff]", "\ufffd", text).encode(errors="surrogateescape")


def _compare_errors(
    checker: "Checker", location: Location, before: bytes | None, after: bytes, known_text: bytes
) -> "list[Finding]":
    """List the errors that `after` has and `before` lacks. A secret in `known_text` is not the agent's."""
    from learning_hooks.check.novelty import new_findings
    from learning_hooks.check.rules.suppressions import LEAK_RULES

    new = checker.check(location, after)
    old = None if before is None else checker.check(location, before)
    errors = [finding for finding in new_findings(old, new) if finding.severity == "error"]
    leaks = _find_added_leaks(checker, location, known_text, after)
    if leaks:
        errors = leaks + [
            finding for finding in errors if finding.rule not in LEAK_RULES or not finding.excerpt
        ]
    return checker.merged_findings([new._replace(findings=errors)])


def _find_added_leaks(
    checker: "Checker", location: Location, known_text: bytes, after: bytes
) -> "list[Finding]":
    """List the values that the write adds. No comment excuses them, since the agent could write it."""
    from learning_hooks.check.added_secrets import find_added_secrets

    try:
        subject = checker.subject(location, after)
    except Unreadable:
        return []  # That is an error of its own.
    severities = checker.selection.severities(location)
    blocking = [rule for rule, severity in severities.items() if severity == "error"]
    leaks = find_added_secrets(subject, known_text, checker.repository.secrets, blocking)
    # A finding with no excerpt is about the name or the whole file. No comment hides it, and it may be old.
    return [leak for leak in leaks if leak.excerpt]


def _word_objection(errors: "list[Finding]") -> str:
    lines = [f"learning-lint stopped this write to {errors[0].path}. Correct these and write it again:"]
    for finding in errors[:_MOST_LISTED]:
        line = f"- line {finding.line}, {finding.rule}: {finding.message}"
        if finding.help:
            line += f"; {finding.help}"
        lines.append(line)
    if len(errors) > _MOST_LISTED:
        lines.append(f"- and {len(errors) - _MOST_LISTED:,} more")
    return log_safe("\n".join(one_line(line) for line in lines))
