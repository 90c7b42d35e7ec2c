"""The results of earlier runs, in the git directory. An entry counts only if nothing it rests on has changed.

It rests on the file, on the code and settings, and on what the rules asked about other files. A file with a
secret is never stored, so its value is found afresh on every run and can be masked wherever it recurs.
"""

import os
import sys
import zlib
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from learning_hooks import __version__
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Excerpt, Finding
from learning_hooks.core.locations import Location
from learning_hooks.repo.disk import Disk
from learning_hooks.repo.root import cache_folder
from learning_hooks.repo.sealed_cache import load_sealed, save_sealed
from learning_hooks.repo.workers import map_batches_on_all_cores
from learning_hooks.secrets.mask import Masker

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_CODE_FOLDERS = ("core", "secrets", "check", "check/rules")

Ask = Callable[[str, str], bool]  # a question about a path
Answers = list[tuple[str, str, bool]]  # the question, its path, and the answer
Entry = tuple[str, Answers, list[tuple[Any, ...]], bool]  # signature, answers, findings, promoted


class _Witness:
    """Stands in for the tree, and notes what the rules ask it about one file."""

    def __init__(self, disk: Disk, ask: Ask) -> None:
        self._disk, self._ask = disk, ask
        self.answers: Answers | None = []  # None once they asked something that is not worth asking again

    def exists(self, path: str) -> bool:
        answer = self._ask("exists", path)
        if self.answers is not None:
            self.answers.append(("exists", path, answer))
        return answer

    def spellings(self, folder: str) -> dict[str, list[str]]:
        # Only names that clash in case matter to a rule, so a new neighbour costs no entry.
        if self._ask("clashes", folder):
            self.answers = None
        elif self.answers is not None:
            self.answers.append(("clashes", folder, False))
        return self._disk.spellings(folder)

    def __getattr__(self, name: str) -> Any:
        self.answers = None
        return getattr(self._disk, name)


def _answer(disk: Disk, question: str, path: str) -> bool:
    if question == "exists":
        return disk.exists(path)
    return any(len(names) > 1 for names in disk.spellings(path).values())


def check_with_cache(checker: Checker, locations: Sequence[Location]) -> list[Checked]:
    """What `checker.check_all` gives for files on disk."""
    root, choice = checker.repository.root, repr(checker.selection.choice)
    if (folder := cache_folder(root)) is None:
        return checker.check_all(locations)
    # Hooks that select different rules keep a file each.
    file, seal = os.path.join(folder, f"results-{zlib.crc32(choice.encode()):08x}"), _seal(checker, choice)
    stored: dict[str, Entry] = load_sealed(file, seal)
    ask = cache(partial(_answer, checker.repository.disk))
    # Before any file is read.
    signatures = [_signature(checker.repository.disk, each) for each in locations]
    results: dict[str, Checked] = {}
    entries = {} if checker.sees_everything else dict(stored)
    missed = []
    for location, sign in zip(locations, signatures, strict=True):
        entry = stored.get(location.path)
        if entry and entry[0] == sign and all(ask(asked, path) == answer for asked, path, answer in entry[1]):
            results[location.path], entries[location.path] = (
                Checked(list(map(_finding, entry[2])), [], entry[3]),
                entry,
            )
        else:
            missed.append((location, sign))
            entries.pop(location.path, None)
    fresh = _witnessed(checker, ask, [location for location, _ in missed])
    for (location, sign), (result, answers) in zip(missed, fresh, strict=True):
        results[location.path] = result
        # A run on some files cannot tell whether their excerpts hold a secret known from another.
        if (
            sign
            and answers is not None
            and not result.secrets
            and (checker.sees_everything or not result.findings)
        ):
            entries[location.path] = (sign, answers, list(map(_plain, result.findings)), result.promoted)
    masker = Masker(value for result, _ in fresh for value in result.secrets)
    entries = {
        path: entry for path, entry in entries.items() if not (masker and _repeats(entry, path, masker))
    }
    if entries != stored:
        save_sealed(file, seal, entries)
    return [results[location.path] for location in locations]


def _signature(disk: Disk, location: Location) -> str:
    signature = disk.signature(location.path)
    return signature and f"{signature} {location.preset.name} {location.folder}"


def _witnessed(checker: Checker, ask: Ask, locations: list[Location]) -> list[tuple[Checked, Answers | None]]:
    def check(batch: Sequence[Location]) -> list[tuple[Checked, Answers | None]]:
        witnesses: list[Any] = [_Witness(checker.repository.disk, ask) for _ in batch]
        results = checker.check_batch(batch, witnesses)
        return [(result, witness.answers) for result, witness in zip(results, witnesses, strict=True)]

    return map_batches_on_all_cores(check, locations, "Checking")


def _repeats(entry: Entry, path: str, masker: Masker) -> bool:
    """Whether the entry holds a value that another file calls a secret."""
    texts = [
        path,
        *(asked for _, asked, _ in entry[1]),
        *(text for each in entry[2] for text in _finding(each).texts()),
    ]
    return masker.hide(whole := "\n".join(texts)) != whole


def _plain(finding: Finding) -> tuple[Any, ...]:
    return (*finding[:-2], finding.excerpt and tuple(finding.excerpt), finding.commit)


def _finding(plain: tuple[Any, ...]) -> Finding:
    *fields, excerpt, commit = plain
    return Finding._make((*fields, excerpt and Excerpt._make(excerpt), commit))


def _seal(checker: Checker, choice: str) -> str:
    """The settings and the code. Two installs from git can differ and share a version."""
    code = sorted(
        (entry.name, entry.stat().st_size, entry.stat().st_mtime_ns)
        for folder in _CODE_FOLDERS
        for entry in os.scandir(os.path.join(_PACKAGE, folder))
        if entry.is_file()
    )
    repository = checker.repository
    schemas = [schema.sources for schema in checker.schemas()]
    facts = (__version__, sys.version, code, repository.root, repository.config, schemas, choice)
    return repr(facts)
