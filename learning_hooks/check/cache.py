"""The results of earlier runs, in the git directory. An entry counts only if nothing it rests on has changed.

It rests on the file, on the code and settings, and on what the rules asked about other files. A file with a
secret is never stored, so its value is found afresh on every run and can be masked wherever it recurs.
"""

import os
import zlib
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Excerpt, Finding
from learning_hooks.core.locations import Location
from learning_hooks.repo.disk import Disk
from learning_hooks.repo.root import cache_folder
from learning_hooks.repo.sealed_cache import code_version, load_sealed, save_sealed
from learning_hooks.repo.workers import map_on_all_cores

_CODE_FOLDERS = ("core", "secrets", "check", "check/rules")

# Does the path exist? Does the folder hold names that differ only in letter case?
Question = tuple[Literal["exists", "has clashes"], str]
Answers = dict[Question, bool]


class _Entry(NamedTuple):
    """One file's result, and what it rests on. marshal stores only plain tuples, so findings are such."""

    signature: str
    answers: Answers
    findings: list[tuple[Any, ...]]
    promoted: bool


class _Questions:
    """Asks the disk each question once, however many files rest on the answer."""

    def __init__(self, disk: Disk) -> None:
        self.disk = disk
        self._answers: Answers = {}

    def ask(self, question: Question) -> bool:
        if question not in self._answers:
            kind, path = question
            if kind == "exists":
                self._answers[question] = self.disk.exists(path)
            else:
                self._answers[question] = any(len(names) > 1 for names in self.disk.spellings(path).values())
        return self._answers[question]


class _RecordingTree:
    """Stands in for the disk while one file is checked, and records what the rules ask it."""

    def __init__(self, questions: _Questions) -> None:
        self._questions = questions
        self.answers: Answers = {}
        self.is_complete = True  # until the rules learn something that `answers` does not hold

    def exists(self, path: str) -> bool:
        return self._record(("exists", path))

    def spellings(self, folder: str) -> dict[str, list[str]]:
        # Only names that clash in case matter to a rule, so a new neighbour costs no entry.
        if self._record(("has clashes", folder)):
            self.is_complete = False
        return self._questions.disk.spellings(folder)

    def __getattr__(self, name: str) -> Any:
        """Pass any other call to the disk. Asking that again would cost as much as checking the file."""
        self.is_complete = False
        return getattr(self._questions.disk, name)

    def _record(self, question: Question) -> bool:
        self.answers[question] = self._questions.ask(question)
        return self.answers[question]


def check_with_cache(checker: Checker, locations: Sequence[Location]) -> list[Checked]:
    """Return what `checker.check_all` would for files on disk, checking only those that need it."""
    folder = cache_folder(checker.repository.root)
    if folder is None:
        return checker.check_all(locations)
    cache = _ResultCache(checker, folder)
    results = {}
    unknown = []
    for location in locations:
        result = cache.look_up(location)
        if result is None:
            unknown.append(location)
        else:
            results[location.path] = result

    fresh = map_on_all_cores(cache.check_file, unknown, "Checking")
    for location, (result, signature, answers) in zip(unknown, fresh, strict=True):
        results[location.path] = result
        if signature and answers is not None:
            cache.store(location, result, signature, answers)
    checker.share_secrets(list(results.values()))
    cache.save()
    return [results[location.path] for location in locations]


class _ResultCache:
    def __init__(self, checker: Checker, folder: str) -> None:
        self._checker = checker
        self._questions = _Questions(checker.repository.disk)
        flags = checker.selection.describe_flags()
        # Hooks that select different rules keep a file each.
        self._file = os.path.join(folder, f"results-{zlib.crc32(flags.encode()):08x}")
        self._seal = _describe_conditions(checker)
        stored = load_sealed(self._file, self._seal)
        self._old_entries = {path: _Entry(*fields) for path, fields in stored.items()}
        # A run on every file keeps only the entries that it meets, and so forgets deleted files.
        self._entries = {} if checker.sees_everything else dict(self._old_entries)

    def look_up(self, location: Location) -> Checked | None:
        """Return the file's stored result, or None if there is none that still holds."""
        entry = self._old_entries.get(location.path)
        if entry is None or not self._still_holds(entry, location):
            self._entries.pop(location.path, None)
            return None
        self._entries[location.path] = entry
        return Checked([_unpack(fields) for fields in entry.findings], [], entry.promoted)

    def _still_holds(self, entry: _Entry, location: Location) -> bool:
        if entry.signature != self._sign(location):
            return False
        return all(self._questions.ask(question) == answer for question, answer in entry.answers.items())

    def check_file(self, location: Location) -> tuple[Checked, str, Answers | None]:
        """Return the file's result, its signature, and the answers that it rests on if all are known."""
        signature = self._sign(location)  # Taken first, it cannot vouch for a later write.
        tree: Any = _RecordingTree(self._questions)
        result = self._checker.check(location, tree=tree)
        answers = tree.answers if tree.is_complete else None
        return result, signature, answers

    def _sign(self, location: Location) -> str:
        """Return a text that changes with the file and its preset. It is empty if the file is too fresh."""
        signature = self._checker.repository.disk.signature(location.path)
        if not signature:
            return ""
        return f"{signature} {location.preset.name} {location.folder}"

    def store(self, location: Location, result: Checked, signature: str, answers: Answers) -> None:
        # A run on some files cannot tell whether their excerpts hold a secret known from another.
        if result.secrets or (result.findings and not self._checker.sees_everything):
            return
        findings = [_pack(finding) for finding in result.findings]
        self._entries[location.path] = _Entry(signature, answers, findings, result.promoted)

    def save(self) -> None:
        # Only a run on every file can tell, without more work, that no entry repeats a secret.
        if self._checker.sees_everything and self._checker.repository.secrets.masker():
            for path, entry in list(self._entries.items()):
                if self._repeats_a_secret(path, entry):
                    del self._entries[path]
        if self._entries != self._old_entries:
            save_sealed(self._file, self._seal, {path: tuple(entry) for path, entry in self._entries.items()})

    def _repeats_a_secret(self, path: str, entry: _Entry) -> bool:
        """Tell whether the entry holds a value that another file shows to be a secret."""
        texts = [path]
        texts += [asked_path for _, asked_path in entry.answers]
        for fields in entry.findings:
            texts += _unpack(fields).texts()
        return bool(self._checker.repository.secrets.masker().find("\n".join(texts)))


def _pack(finding: Finding) -> tuple[Any, ...]:
    if finding.excerpt is None:
        return tuple(finding)
    *fields, _, commit = finding
    return (*fields, tuple(finding.excerpt), commit)


def _unpack(packed: tuple[Any, ...]) -> Finding:
    *fields, excerpt, commit = packed
    if excerpt is not None:
        excerpt = Excerpt(*excerpt)
    return Finding._make((*fields, excerpt, commit))


def _describe_conditions(checker: Checker) -> str:
    """Describe all that every result rests on: the code, the settings and the `.env` files."""
    repository = checker.repository
    schemas = [schema.sources for schema in checker.load_schemas()]
    local = repository.secrets.local
    env_files = local.versions() if local else []
    flags = checker.selection.describe_flags()
    return repr((code_version(*_CODE_FOLDERS), repository.root, repository.config, schemas, flags, env_files))
