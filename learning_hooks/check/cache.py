"""The results of earlier runs, in the git directory. An entry counts only if nothing it rests on has changed.

It rests on the file, on the code and settings, and on what the rules asked about other files. A file with a
secret is never stored, so its value is found afresh on every run and can be masked wherever it recurs.
"""

import os
import zlib
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Excerpt, Finding
from learning_hooks.core.locations import Location
from learning_hooks.repo.disk import Disk
from learning_hooks.repo.root import cache_folder
from learning_hooks.repo.sealed_cache import code_version, load_sealed, save_sealed
from learning_hooks.repo.workers import map_on_all_cores

_CODE_FOLDERS = ("core", "secrets", "check", "check/rules")

Answer = tuple[str, str, bool]  # the question, its path, and the answer
Ask = Callable[[str, str], Answer]  # Files that ask the same share one, which is then stored once.
Answers = list[Answer]
Entry = tuple[str, Answers, list[tuple[Any, ...]], bool]  # signature, answers, findings, promoted


class _Witness:
    """Stands in for the tree, and notes what the rules ask it about one file."""

    def __init__(self, disk: Disk, ask: Ask) -> None:
        self._disk, self._ask = disk, ask
        self.answers: Answers | None = []  # None once they asked something that is not worth asking again

    def exists(self, path: str) -> bool:
        answer = self._ask("exists", path)
        if self.answers is not None:
            self.answers.append(answer)
        return answer[2]

    def spellings(self, folder: str) -> dict[str, list[str]]:
        # Only names that clash in case matter to a rule, so a new neighbour costs no entry.
        if (answer := self._ask("clashes", folder))[2]:
            self.answers = None
        elif self.answers is not None:
            self.answers.append(answer)
        return self._disk.spellings(folder)

    def __getattr__(self, name: str) -> Any:
        self.answers = None
        return getattr(self._disk, name)


def _answer(disk: Disk, question: str, path: str) -> Answer:
    if question == "exists":
        return question, path, disk.exists(path)
    return question, path, any(len(names) > 1 for names in disk.spellings(path).values())


def check_with_cache(checker: Checker, locations: Sequence[Location]) -> list[Checked]:
    """What `checker.check_all` gives for files on disk."""
    root, choice = checker.repository.root, repr(checker.selection.choice)
    if (folder := cache_folder(root)) is None:
        return checker.check_all(locations)
    # Hooks that select different rules keep a file each.
    file, seal = os.path.join(folder, f"results-{zlib.crc32(choice.encode()):08x}"), _seal(checker, choice)
    stored: dict[str, Entry] = load_sealed(file, seal)
    disk = checker.repository.disk
    ask = cache(partial(_answer, disk))
    results: dict[str, Checked] = {}
    entries = {} if checker.sees_everything else dict(stored)
    for location in locations:
        entry = stored.get(location.path)
        if (
            entry
            and entry[0] == _signature(disk, location)
            and all(ask(question, path)[2] == answer for question, path, answer in entry[1])
        ):
            results[location.path] = Checked(list(map(_finding, entry[2])), [], entry[3])
            entries[location.path] = entry
        else:
            entries.pop(location.path, None)
    missed = [each for each in locations if each.path not in results]
    fresh = map_on_all_cores(partial(_check_and_witness, checker, ask), missed, "Checking")
    for location, (result, signature, answers) in zip(missed, fresh, strict=True):
        results[location.path] = result
        # A run on some files cannot tell whether their excerpts hold a secret known from another.
        may_hold_a_secret = result.secrets or (result.findings and not checker.sees_everything)
        if signature and answers is not None and not may_hold_a_secret:
            entries[location.path] = (signature, answers, list(map(_plain, result.findings)), result.promoted)
    checker.share_secrets(list(results.values()))
    # Only a run on every file can tell, without more work, that no entry repeats a secret.
    if checker.sees_everything and checker.repository.secrets.masker():
        hide = checker.repository.secrets.hide
        entries = {path: entry for path, entry in entries.items() if not _repeats(entry, path, hide)}
    if entries != stored:
        save_sealed(file, seal, entries)
    return [results[location.path] for location in locations]


def _signature(disk: Disk, location: Location) -> str:
    signature = disk.signature(location.path)
    return signature and f"{signature} {location.preset.name} {location.folder}"


def _check_and_witness(checker: Checker, ask: Ask, location: Location) -> tuple[Checked, str, Answers | None]:
    """Return a file's result with what it rests on."""
    disk = checker.repository.disk
    signature = _signature(disk, location)  # before the file is read
    witness: Any = _Witness(disk, ask)
    result = checker.check(location, tree=witness)
    return result, signature, witness.answers


def _repeats(entry: Entry, path: str, hide: Callable[[str], str]) -> bool:
    """Whether the entry holds a value that another file calls a secret."""
    texts = [
        path,
        *(asked for _, asked, _ in entry[1]),
        *(text for each in entry[2] for text in _finding(each).texts()),
    ]
    whole = "\n".join(texts)
    return hide(whole) != whole


def _plain(finding: Finding) -> tuple[Any, ...]:
    *fields, excerpt, commit = finding
    return (*fields, excerpt and tuple(excerpt), commit)


def _finding(plain: tuple[Any, ...]) -> Finding:
    *fields, excerpt, commit = plain
    return Finding._make((*fields, excerpt and Excerpt._make(excerpt), commit))


def _seal(checker: Checker, choice: str) -> str:
    """Describe all that every result rests on: the code, the settings and the `.env` files."""
    repository = checker.repository
    schemas = [schema.sources for schema in checker.schemas()]
    local = repository.secrets.local
    local_versions = local.versions() if local else []
    return repr(
        (code_version(*_CODE_FOLDERS), repository.root, repository.config, schemas, choice, local_versions)
    )
