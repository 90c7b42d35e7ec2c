"""Reading files and checking them. The CLI, the hooks and the Action all come through here."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, zip_longest

from learning_hooks.check import lint
from learning_hooks.check.finding import Finding
from learning_hooks.check.rules.catalog import Selection
from learning_hooks.check.rules.rule import Subject, Surroundings
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.light_typing import TYPE_CHECKING, NamedTuple
from learning_hooks.core.limits import ATTACHMENT_BYTES, LEARNING_BYTES, refuse_over
from learning_hooks.core.locations import Location
from learning_hooks.core.tree import Tree
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.workers import map_batches_on_all_cores
from learning_hooks.secrets.mask import Masker, Scan

if TYPE_CHECKING:
    from learning_hooks.check.team_schema import TeamSchema

# Letters with digits, a number that is no year, capitals in the middle of a word, or a passphrase.
_ODD_WORD = (
    r"\b(?!(?:19|20)\d\d\b)(?=[A-Za-z]{0,99}\d|\w{0,99}[a-z][A-Z]{2})[A-Za-z\d]{4,}"
    r"|(?<![\w/-])(?:[A-Za-z]+(?:[-_!@#$%&*+][A-Za-z]+){2,}|[A-Za-z]+[!@#$%&*+][A-Za-z]+|[A-Za-z]{16,})\b"
)
_MOST_WORDS = 50
_CHARACTERS_AT_ONCE = 200_000  # which bounds the memory that a batch takes


class Checked(NamedTuple):
    findings: list[Finding]
    secrets: list[str]  # suppressed and ignored ones too; only ever for masking and comparing
    promoted: bool = False  # so a change to it may concern an instruction file


class Checker:
    def __init__(
        self, repository: Repository, select: Sequence[str] = (), ignore: Sequence[str] = ()
    ) -> None:
        self.repository = repository
        self.sees_everything = False  # set when the results will cover every learning
        self.selection = Selection(repository.config, select, ignore)
        self.around = Surroundings(repository.root, repository.config, repository.tree, cache(self._schema))

    def _schema(self, path: str) -> "TeamSchema":
        from learning_hooks.check.team_schema import TeamSchema

        return TeamSchema(self.repository.tree, path)

    def schemas(self) -> "list[TeamSchema]":
        """All that are configured. Raises BadConfig for a broken one, even if no file needs it."""
        config = self.repository.config
        paths = [config.schema, *(rules.schema for _, rules in config.own_rules)]
        return [self.around.schema(path) for path in paths if path]

    def subject(self, location: Location, content: bytes | None = None, tree: Tree | None = None) -> Subject:
        """The file at `location`, or `content` as if it were there. Raises Unreadable.

        `tree` answers what the rules ask about other files.
        """
        is_learning = location.is_learning
        limit = LEARNING_BYTES if is_learning else ATTACHMENT_BYTES
        if content is None:
            # Git stores only a link's name, so a linked attachment has nothing to leak.
            has_content = is_learning or not self.repository.tree.is_link(location.path)
            content = self.repository.tree.read(location.path, limit) if has_content else b""
        refuse_over(limit, len(content))
        document = Document.decode(content) if is_learning else Document.of_attachment(content)
        return Subject(location, document, self.around, tree)

    def check(self, location: Location, content: bytes | None = None) -> Checked:
        try:
            return self.check_subject(self.subject(location, content))
        except Unreadable as error:
            return self._unreadable(location, error)

    def check_subject(self, subject: Subject, reads: tuple[str, ...] | None = None) -> Checked:
        severities = self.selection.severities(subject.location)
        hits = lint.apply_rules(subject, severities, reads or lint.reads_of(subject.location))
        return _checked(subject, hits, severities)

    def check_all(self, locations: Sequence[Location]) -> list[Checked]:
        self.repository.preload(locations)
        if self.repository.tree is not self.repository.disk:
            return self.check_batch(locations)
        return map_batches_on_all_cores(self.check_batch, locations, "Checking")

    def check_batch(self, locations: Sequence[Location], trees: Sequence[Tree] = ()) -> list[Checked]:
        """`trees`, if given, has for each file the one that answers its rules."""
        results: dict[int, Checked] = {}
        waiting: dict[int, Subject] = {}
        size = 0
        for at, (location, tree) in enumerate(zip_longest(locations, trees)):
            try:
                waiting[at] = self.subject(location, tree=tree)
                size += len(waiting[at].text)
            except Unreadable as error:
                results[at] = self._unreadable(location, error, tree)
            is_last = at == len(locations) - 1
            if is_last or size > _CHARACTERS_AT_ONCE:
                results.update(zip(waiting, self._check_subjects(waiting.values()), strict=True))
                waiting, size = {}, 0
        return [results[at] for at in range(len(locations))]

    def _check_subjects(self, subjects: Iterable[Subject]) -> Iterator[Checked]:
        def rules_for(subject: Subject) -> tuple[dict[str, str], tuple[str, ...]]:
            return self.selection.severities(subject.location), lint.reads_of(subject.location)

        for (severities, reads), group in groupby(subjects, rules_for):
            alike = list(group)
            for subject, hits in zip(alike, lint.apply_to_each(alike, severities, reads), strict=True):
                yield _checked(subject, hits, severities)

    def _unreadable(self, location: Location, error: Unreadable, tree: Tree | None = None) -> Checked:
        subject = Subject(location, Document(""), self.around, tree)
        severities = self.selection.severities(location)
        hits = lint.apply_rules(
            subject, severities, lint.NAME_ONLY if location.is_learning else lint.ATTACHMENT
        )
        findings = lint.to_findings(subject, [lint.unreadable(error), *hits], severities)
        findings[0] = findings[0]._replace(line=error.line, end_line=error.line)
        return Checked(findings, subject.path_scan.values)

    def merged_findings(self, results: Sequence[Checked], scanned: Collection[str] = ()) -> list[Finding]:
        """One list, in which a value recognised in one file is also hidden where another repeats it."""
        findings = [finding for result in results for finding in result.findings]
        masker = self.masker(results, (text for finding in findings for text in finding.texts()), scanned)
        if not masker:
            return findings
        return [
            each.hidden_by(masker.hide) if masker.may_hide("\n".join(each.texts())) else each
            for each in findings
        ]

    def masker(
        self, results: Sequence[Checked], shown: Iterable[str], scanned: Collection[str] = ()
    ) -> Masker:
        """It knows the secrets of `results`, and those of other learnings that `shown` may repeat.

        The files in `scanned` are among the results, and are not read again.
        """
        values = [value for result in results for value in result.secrets]
        if not self.sees_everything:
            values += self._secrets_elsewhere("\n".join(shown), scanned)
        return Masker(values)

    def _secrets_elsewhere(self, shown: str, scanned: Collection[str]) -> Iterator[str]:
        # Scanning every learning would slow a hook, so only those are scanned that share an odd word.
        words = {word.encode() for word in re.findall(_ODD_WORD, shown)} if shown else set()
        if not words:
            return
        locations = [each for each in self.repository.learning_locations() if each.path not in scanned]
        self.repository.preload(locations)
        for location in locations:
            try:
                content = self.repository.read(location.path)
            except Unreadable:
                continue
            if len(words) > _MOST_WORDS or any(word in content for word in words):
                yield from Scan(Document.of_any_bytes(content).text).values


def _checked(subject: Subject, hits: list[lint.Hit], severities: dict[str, str]) -> Checked:
    promoted = subject.location.is_learning and bool(subject.learning.promoted_to)
    secrets = subject.scan.values + subject.path_scan.values
    return Checked(lint.to_findings(subject, hits, severities), secrets, promoted)
