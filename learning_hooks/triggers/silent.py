"""The learnings that nothing brings up, with what each cites that could become its trigger."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from learning_hooks.core.definitions import Kind, list_definitions
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.safe_text import one_line
from learning_hooks.core.schema import COMPOUND
from learning_hooks.core.tree import read_source
from learning_hooks.core.wording import format_count, shorten
from learning_hooks.prose.error_messages import Quote, says_failure
from learning_hooks.repo.git import log
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record

_LATEST_COMMITS = 300
_MOST_FILES = 5
_MOST_DEFINITIONS = 8
_MOST_ERRORS = 3
_NOT_CODE = (".txt", ".log", ".lock", ".csv")


class SilentLearning(NamedTuple):
    path: str
    topic: str
    changes: int  # how many of the latest commits touched one of its files
    files: list[str]  # that it cites, the busiest first
    definitions: list[str]  # as anchors: what those files define and it quotes
    errors: list[str]

    @property
    def reason(self) -> str:
        if not self.changes:
            return "no trigger and no rule"
        return (
            f"no trigger and no rule, though {format_count(self.changes, 'recent commit')} changed its files"
        )

    def describe(self) -> list[str]:
        """Return the lines that `review --silent` lists under its title and path."""
        lines = [f"- {self.reason}"]
        if self.files:
            lines.append(f"- files: {', '.join(self.files[:_MOST_FILES])}")
        if self.definitions:
            lines.append(f"- definitions: {', '.join(self.definitions)}")
        for error in self.errors:
            lines.append(f"- error: {error}")
        return [one_line(line) for line in lines]


def list_silent_learnings(collection: Collection) -> list[SilentLearning]:
    """Return the current learnings that have no trigger and no rule, those whose files change most first."""
    records = [record for record in collection.current_records() if _is_silent(record)]
    if not records:
        return []
    collection.index_facts("cited", "errors")
    code = _Code(collection.repository)
    learnings = []
    for record in records:
        files = code.find_cited_files(record)
        commits: set[str] = set()
        for file in files:
            commits.update(code.commits_by_file.get(file, ()))
        definitions = code.find_quoted_definitions(record, files)
        learnings.append(
            SilentLearning(record.path, record.topic, len(commits), files, definitions, _list_errors(record))
        )
    return sorted(learnings, key=lambda learning: (-learning.changes, learning.path))


def _is_silent(record: Record) -> bool:
    if record.has_rule or record.promoted_to or record.activation in ("always", "manual"):
        return False
    if record.applies_to or record.watch_for or record.watch_command:
        return False
    # Compound Engineering fills these two keys of every note with prose, which is not written to be matched.
    return record.location.preset is COMPOUND or not (record.symptoms or record.applies_when)


def _list_errors(record: Record) -> list[str]:
    """Return the messages that it quotes, without those that are only a part of an earlier one."""
    errors: list[str] = []
    for fields in record.errors:
        quote = Quote(*fields)
        is_message = says_failure(quote.text) and not quote.is_declared
        if is_message and not any(quote.text in error for error in errors):
            errors.append(quote.text)
    return [shorten(error, 120) for error in errors[:_MOST_ERRORS]]


class _Code:
    """The repository's files other than Markdown, with their definitions and their latest commits."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._list_declared_names = cache(self._read_declared_names)
        self._files_by_name: dict[str, list[str]] = {}
        for path in repository.git.tracked_files() or repository.disk.files(""):
            if not is_markdown(path):
                self._files_by_name.setdefault(path.rpartition("/")[2], []).append(path)
        self.commits_by_file: dict[str, set[str]] = {}
        if repository.git.head():
            for commit in log(repository.git, "--no-renames", "--no-merges", f"-{_LATEST_COMMITS}"):
                for change in commit.changes:
                    self.commits_by_file.setdefault(change.path, set()).add(commit.id)

    def find_cited_files(self, record: Record) -> list[str]:
        """A citation may leave out leading folders, as long as only one file fits it."""
        files = set()
        for citation in record.cited:
            namesakes = self._files_by_name.get(citation.rpartition("/")[2], [])
            fitting = [path for path in namesakes if path.endswith(f"/{citation}")]
            if citation in namesakes:
                files.add(citation)
            elif len(fitting) == 1:
                files.add(fitting[0])
        return sorted(files, key=lambda file: (-len(self.commits_by_file.get(file, ())), file))

    def find_quoted_definitions(self, record: Record, files: list[str]) -> list[str]:
        """Return the anchors of the names that the learning quotes as code, the most quoted first."""
        if not files:
            return []
        document = record.copy().shown.document
        mentions: Counter[str] = Counter()
        for start, end in document.markdown.code:
            mentions.update(re.findall(r"[\w-]+", document.text[start:end]))
        counts: Counter[str] = Counter()
        for file in files:
            for name in self._list_declared_names(file):
                if mentions[name]:
                    counts[f"{file}#{name}"] = mentions[name]
        return [anchor for anchor, _ in counts.most_common(_MOST_DEFINITIONS)]

    def _read_declared_names(self, file: str) -> list[str]:
        if file.endswith(_NOT_CODE):
            return []
        definitions = list_definitions(file, read_source(self._repository.disk, file))
        return [definition.names[-1] for definition in definitions if definition.kind is Kind.DECLARATION]
