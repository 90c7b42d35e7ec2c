"""Which learnings a change to the code brings up: by a watch, by an anchor, or by a guess."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial
from urllib.parse import quote

from learning_hooks.core.errors import Unreadable
from learning_hooks.core.references import is_identifier, names_in
from learning_hooks.core.tree import read_source
from learning_hooks.core.word_search import WordSearch
from learning_hooks.repo.git_changes import FileChange, FileDiff, diffs_between, log, touched_paths
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.summary.comparison import Comparison
from learning_hooks.triggers.changed_anchors import ChangedAnchor, find_changed_anchors
from learning_hooks.triggers.related_guess import Guess, WholeChange, changed_text, guess_related
from learning_hooks.triggers.watched_text import WatchedLine, find_watched_lines

_SPEAKING_KEY = re.compile(r"(?i)[\n{,]\W{0,9}(?:applies.?to|watch.?for|supersede[sd](?:.?by)?)[\"' \t]*:")
_GOES_ON = re.compile(r"(?<=\w)\w", re.ASCII)  # so the clue is only the start of another name
_LATEST_CHANGES = 50
_BUSY = 5  # of those
_PURPOSE = 1500  # characters of commit messages


class CodeChange:
    """The part of a change that is outside the learnings folders."""

    def __init__(
        self,
        collection: Collection,
        comparison: Comparison,
        changes: list[FileChange],
        dropped_scripts: Callable[[], set[str]],
    ) -> None:
        """`dropped_scripts` lists the scripts, targets and recipes that the change takes out."""
        self._dropped_scripts = dropped_scripts
        self._collection = collection
        self._repository = collection.repository
        self._comparison = comparison
        self._changes = changes
        self._touched = touched_paths(changes)
        self.files: set[str] = set()  # none for a run over the whole repository, which has no change
        if comparison.has_base and collection.locations:
            self.files = {path for path in self._touched if not self._repository.config.locate(path)}

    def list_concerned_records(self) -> list[Record]:
        """Return the team's current learnings that the change could bear on."""
        return [record for record in self._concerned.records() if _is_shown(record)]

    def find_watched_lines(self) -> list[WatchedLine]:
        return find_watched_lines(self._list_having("watch_for"), self._diffs, self._repository.config)

    def find_changed_anchors(self) -> list[ChangedAnchor]:
        """A learning that the same change writes or edits is in the report already."""
        records = [record for record in self._list_having("applies_to") if record.path not in self._touched]
        return find_changed_anchors(records, self._diffs, partial(read_source, self._repository.tree))

    def guess_related(self) -> list[Guess]:
        only_moved = [change for change in self._changes if change.old_blobs == (change.blob,)]
        files = self.files - touched_paths(only_moved)
        if not files or not self._concerned.locations:
            return []
        whole = WholeChange(self._read_messages(), self._measure_churn(), list(self._collection.locations))
        guesses = guess_related(self._concerned, sorted(files), self._diffs, change=whole)
        return [
            guess for guess in guesses if guess.record.path not in self._touched and _is_shown(guess.record)
        ]

    def _list_having(self, fact: str) -> list[Record]:
        if not self._diffs:
            return []
        return [record for record in self._concerned.find_with(fact) if _is_shown(record)]

    @cached_property
    def _diffs(self) -> list[FileDiff]:
        if not self.files:
            return []
        locations = self._repository.config.locations(
            [change.path for change in self._changes if change.blob]
        )
        folders = {location.folder for location in locations if location.folder}
        base, head = self._comparison.base, self._comparison.head
        diffs = diffs_between(self._repository.git, base, head, outside=folders)
        return [diff for diff in diffs if diff.path in self.files]

    @cached_property
    def _concerned(self) -> Collection:
        """The few learnings that the code could bear on. CI has no index, so parsing all would be slow."""
        repository = self._repository
        locations = []
        if self.files:
            repository.tree.preload(self._collection.locations)
            clues = _Clues(self.files, self._diffs, repository.tree.exists, self._dropped_scripts())
            for path, location in self._collection.locations.items():
                try:
                    text = repository.read(path).decode(errors="replace")
                except Unreadable:
                    continue
                if clues.are_in(text):
                    locations.append(location)
        # Most changes bring up nothing, so the other learnings are scanned for secrets only once the
        # report has text to mask. That takes a repository whose known secrets are not the report's.
        narrowed = repository.with_tree(repository.tree)
        narrowed.secrets.start_from(locations)
        return Collection(narrowed, locations, everyone=True)

    def _read_messages(self) -> str:
        """Return the subjects of its latest commits and then their bodies, which may not fit."""
        options = (f"-{_LATEST_CHANGES}", "--format=%B", *self._comparison.revisions, "--")
        subjects = []
        bodies = []
        for message in self._repository.git.records("log", *options):
            subject, _, body = message.partition("\n")
            subjects.append(subject)
            bodies.append(body)
        return "\n".join([*subjects, *bodies])[:_PURPOSE]

    def _measure_churn(self) -> dict[str, float]:
        """Return, for each busy file, the share of the latest changes that touched it."""
        options = ("--first-parent", "-m", "--no-renames", f"-{_LATEST_CHANGES}")
        latest = log(self._repository.git, *options, self._comparison.base, "--")
        counts: Counter[str] = Counter()
        for commit in latest:
            counts.update(change.path for change in commit.changes if change.status == "M")
        return {path: count / len(latest) for path, count in counts.items() if count >= _BUSY}


def _is_shown(record: Record) -> bool:
    return not record.location.personal and not record.retired


class _Clues:
    """A learning's text has one of these if a change can remind of it, relate to it or make it stale."""

    def __init__(
        self, files: set[str], diffs: list[FileDiff], exists: Callable[[str], bool], scripts: set[str]
    ) -> None:
        anywhere = {name.partition("%")[0] for name in scripts}  # A pattern rule is cited by its start.
        for file in files:
            folder, _, name = file.rpartition("/")
            anywhere.update((name, quote(name, errors="replace")))
            if "/" in folder:
                anywhere.update((f"{folder}`", f"{folder}/`"))
            parts = file.split("/")
            for depth, part in enumerate(parts, 1):
                if not exists("/".join(parts[:depth])):
                    anywhere.add(part)
        self._quoted: set[str] = set()
        for diff in diffs:
            self._quoted.update(filter(is_identifier, names_in(changed_text(diff))))
            added = names_in("\n".join(diff.added.values()))
            removed = names_in("\n".join(diff.removed.values()))
            anywhere.update(name if is_identifier(name) else f"{name}(" for name in removed - added)
        self._search = WordSearch(anywhere)

    def are_in(self, text: str) -> bool:
        for start, word in self._search.find_all(text):
            if not _GOES_ON.match(text, start + len(word)):
                return True
        if _has_a_speaking_key(text):
            return True
        if not self._quoted:
            return False
        code_spans = " ".join(re.findall(r"`[^`\n]+`", text))
        return not self._quoted.isdisjoint(names_in(code_spans))


def _has_a_speaking_key(text: str) -> bool:
    """Tell whether it may have a key that ties it to code or to another learning."""
    lower = text.lower()
    has_the_word = any(word in lower for word in ("applies", "watch", "supersede"))
    return has_the_word and bool(_SPEAKING_KEY.search(text))
