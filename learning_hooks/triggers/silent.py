"""The learnings that nothing brings up, with what each cites that could become its trigger."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from itertools import chain
from typing import NamedTuple

from learning_hooks.core.anchors import Anchor
from learning_hooks.core.definitions import Kind, list_definitions
from learning_hooks.core.languages import Language, find_language
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.safe_text import one_line
from learning_hooks.core.schema import COMPOUND
from learning_hooks.core.tree import read_source
from learning_hooks.core.wording import format_count, shorten
from learning_hooks.prose.error_messages import Quote, says_failure
from learning_hooks.repo.git_changes import log
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.triggers.error_output import Output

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
    definitions: list[str]  # as anchors: what it quotes, and only one file defines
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
    files_by_record = {record: code.find_cited_files(record) for record in records}
    quoted = {record: code.find_quoted_definitions(record, files_by_record[record]) for record in records}
    commonplace = code.find_commonplace(chain.from_iterable(quoted.values()))
    learnings = []
    for record, files in files_by_record.items():
        commits: set[str] = set()
        for file in files:
            commits.update(code.commits_by_file.get(file, ()))
        definitions = [str(anchor) for anchor in quoted[record] if anchor not in commonplace]
        definitions = definitions[:_MOST_DEFINITIONS]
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
    """Return the errors that it quotes, without those that are only a part of an earlier quote."""
    earlier: list[str] = []
    errors = []
    for fields in record.errors:
        quote = Quote(*fields)
        if _is_printed_error(quote) and not any(quote.text in text for text in earlier):
            errors.append(quote.text)
        if not quote.is_declared:
            earlier.append(quote.text)
    return [shorten(error, 120) for error in errors[:_MOST_ERRORS]]


def _is_printed_error(quote: Quote) -> bool:
    """Tell whether it opens with a label such as `KeyError:`, and the agent hook would know it in output."""
    label, _, message = quote.text.partition(": ")
    if quote.is_declared or not message or not says_failure(label):
        return False
    is_comment_or_diagram = not label[0].isalnum()
    return not is_comment_or_diagram and Output(quote.text).score_quote(quote) > 0


class _Code:
    """The repository's files other than Markdown, with their definitions and their latest commits."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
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

    def find_quoted_definitions(self, record: Record, files: list[str]) -> list[Anchor]:
        """Return the anchors of the names that its sentences quote as code, the most quoted first.

        A listing does not count, since it also holds names that are beside the point.
        """
        if not files:
            return []
        document = record.copy().shown.document
        mentions: Counter[str] = Counter()
        for start, end in document.markdown.code:
            if not document.markdown.in_code_block(start):
                mentions.update(re.findall(r"[\w-]+", document.text[start:end]))
        counts: Counter[Anchor] = Counter()
        for file in files:
            for name in self._find_declared_names(file, mentions):
                counts[Anchor(file, name)] = mentions[name]
        return [anchor for anchor, _ in counts.most_common()]

    def find_commonplace(self, anchors: Iterable[Anchor]) -> set[Anchor]:
        """Return those whose name another file in the same language defines too, as many do `logger`."""
        in_question: dict[Language, dict[str, set[Anchor]]] = {}
        for anchor in anchors:
            in_question.setdefault(find_language(anchor.path), {}).setdefault(anchor.name, set()).add(anchor)
        commonplace: set[Anchor] = set()
        for file in chain.from_iterable(self._files_by_name.values()):
            anchors_by_name = in_question.get(find_language(file), {})
            for name in self._find_declared_names(file, anchors_by_name):
                commonplace.update(anchor for anchor in anchors_by_name[name] if anchor.path != file)
                if anchors_by_name[name] <= commonplace:
                    del anchors_by_name[name]
        return commonplace

    def _find_declared_names(self, file: str, names: Container[str]) -> list[str]:
        """Return those of `names` that the file declares, in its order. Only lines with one are parsed."""
        if not names or file.endswith(_NOT_CODE):
            return []
        text = read_source(self._repository.disk, file)
        spelt = tuple(word for word in set(re.findall(r"[\w-]+", text)) if word in names)
        if not spelt:
            return []
        declared = []
        for definition in list_definitions(file, text, spelt):
            if definition.kind is Kind.DECLARATION and definition.names[-1] in names:
                declared.append(definition.names[-1])
        return list(dict.fromkeys(declared))
