"""The secrets in the project's own `.env` files, which an agent has usually read and may repeat."""

import os
import posixpath
import re
from functools import cached_property
from typing import NamedTuple

from learning_hooks.core.document import Document
from learning_hooks.core.errors import CannotRun, Unreadable
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.repo.disk import Disk
from learning_hooks.repo.git import Git
from learning_hooks.repo.root import git_directory
from learning_hooks.repo.scan_cache import Holder, ScanCache
from learning_hooks.secrets.env_file import find_env_secrets, variable_at
from learning_hooks.secrets.mask import Masker, is_distinctive
from learning_hooks.secrets.text import Span

_ENV_FILE = r"\.env(?:\..+|rc)?|\.dev\.vars(?:\..+)?"
_SCHEME_AND_KEY = r"\w+[: ](\S{16,})"  # such as `base64:KEY` or `Bearer KEY`
_PIN = r"\d{4,}"
_LISTED_DEPTH = 2  # as in `packages/api`
# One level further down there are too many folders to list on every commit, so only these are looked for.
_USUAL_NAMES = (".env", ".env.local")


class LocalSecret(NamedTuple):
    value: str
    variable: str  # empty if the line names none
    path: str

    def copies_in(self, text: str) -> list[Span]:
        if self.value not in text:
            return []
        if self.value.isdigit():
            return Masker([self.value]).find(text)  # which passes over a longer number, a date and a path
        return [copy.span() for copy in re.finditer(re.escape(self.value), text)]


class LocalSecrets:
    """Only files that git ignores count. The others hold examples and defaults, which everyone has."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk

    def find_in(self, text: str) -> list[LocalSecret]:
        """List the secrets that `text` holds. Git is started only if it holds a candidate."""
        if not any(candidate.copies_in(text) for candidate in self._candidates):
            return []
        return [secret for secret in self._secrets if secret.copies_in(text)]

    def values(self) -> list[str]:
        return [secret.value for secret in self._secrets]

    def list_unscanned(self) -> dict[str, str]:
        """Say, by its path, why a file that was read shows no values, as when PowerShell saved it."""
        reasons = {}
        for path in self._readable_files:
            try:
                Document.of_attachment(path, self._disk.read(path, LEARNING_BYTES))
            except Unreadable as error:
                reasons[path] = str(error)
        return reasons

    def versions(self) -> list[str]:
        """Give texts that change whenever the secrets may, and that tell nothing about them."""
        if not self._secrets:
            return []
        return [f"{holder.version} {holder.path in self._ignored}" for holder in self._holders]

    @cached_property
    def _secrets(self) -> list[LocalSecret]:
        defaults = {candidate.value for candidate in self._candidates if candidate.path not in self._ignored}
        by_value: dict[str, LocalSecret] = {}
        for candidate in self._candidates:
            if candidate.value not in defaults:
                by_value.setdefault(candidate.value, candidate)
        return list(by_value.values())

    @cached_property
    def _ignored(self) -> set[str]:
        paths = [holder.path for holder in self._holders]
        try:
            return Git(self._disk.root).list_ignored(paths)
        except CannotRun:
            # Without git's answer, it is safer to keep a default out than to let a secret in.
            return set(paths)

    @cached_property
    def _candidates(self) -> list[LocalSecret]:
        candidates = []
        for holder in self._holders:
            for start, end in holder.text_spans:
                value = holder.text[start:end]
                variable = variable_at(holder.text, start)
                for spelling in sorted(_spellings(value)):
                    if is_distinctive(spelling) or re.fullmatch(_PIN, spelling):
                        candidates.append(LocalSecret(spelling, variable, holder.path))
        return candidates

    @cached_property
    def _readable_files(self) -> list[str]:
        if not git_directory(self._disk.root):
            return []
        return [path for path in self._env_files() if self._is_readable(path)]

    @cached_property
    def _holders(self) -> list[Holder]:
        paths = self._readable_files
        if not paths:
            return []
        cache = ScanCache(self._disk.root, "local", self._disk, find_env_secrets)
        holders = cache.scan(paths).holders
        cache.forget_other_files()
        cache.save()
        return holders

    def _is_readable(self, path: str) -> bool:
        """The disk refuses a named pipe, which would block, and a link, which may lead anywhere."""
        try:
            self._disk.read(path, LEARNING_BYTES)
        except Unreadable:
            return False
        return True

    def _env_files(self) -> list[str]:
        paths = []
        for folder, entries in self._disk.walk(_LISTED_DEPTH):
            is_deepest = folder.count("/") + 1 == _LISTED_DEPTH
            for entry in entries:
                if entry.name.startswith(".") and re.fullmatch(_ENV_FILE, entry.name):
                    paths.append(posixpath.join(folder, entry.name))
                elif is_deepest and entry.is_dir(follow_symlinks=False):
                    for name in _USUAL_NAMES:
                        if os.access(os.path.join(entry.path, name), os.F_OK):
                            paths.append(f"{folder}/{entry.name}/{name}")
        return sorted(paths, key=lambda path: (path.count("/"), path))


def _spellings(value: str) -> set[str]:
    """Return the forms in which a learning may give a value: as written, decoded, or without its scheme."""
    spellings = {value}
    if "%" in value:
        from urllib.parse import unquote  # It is slow to load, and few values are percent-encoded.

        spellings.add(unquote(value))
    after_a_scheme = re.fullmatch(_SCHEME_AND_KEY, value)
    if after_a_scheme:
        spellings.add(after_a_scheme[1])
    return spellings
