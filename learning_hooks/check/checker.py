"""Reading files and checking them. The CLI, the hooks and the Action all come through here."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from learning_hooks.check import lint
from learning_hooks.check.finding import Finding
from learning_hooks.check.rules.catalog import Selection
from learning_hooks.check.rules.rule import Subject, Surroundings
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES, LEARNING_BYTES, refuse_over
from learning_hooks.core.locations import Location
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.workers import map_on_all_cores
from learning_hooks.secrets.mask import Masker, Scan

if TYPE_CHECKING:
    from learning_hooks.check.team_schema import TeamSchema

# Letters with digits, a number that is no year, capitals in the middle of a word, or a passphrase.
_ODD_WORD = (
    r"\b(?!(?:19|20)\d\d\b)(?=[A-Za-z]{0,99}\d|\w{0,99}[a-z][A-Z]{2})[A-Za-z\d]{4,}"
    r"|(?<![\w/-])(?:[A-Za-z]+(?:[-_!@#$%&*+][A-Za-z]+){2,}|[A-Za-z]+[!@#$%&*+][A-Za-z]+|[A-Za-z]{16,})\b"
)
_MOST_WORDS = 50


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

    def subject(self, location: Location, content: bytes | None = None) -> Subject:
        """The file at `location`, or `content` as if it were there. Raises Unreadable."""
        limit = LEARNING_BYTES if location.is_learning else ATTACHMENT_BYTES
        if content is None:
            # Git stores only a link's name, so a linked attachment has nothing to leak.
            has_content = location.is_learning or not self.repository.tree.is_link(location.path)
            content = self.repository.tree.read(location.path, limit) if has_content else b""
        refuse_over(limit, len(content))
        document = Document.decode(content) if location.is_learning else Document.of_attachment(content)
        return Subject(location, document, self.around)

    def check(self, location: Location, content: bytes | None = None) -> Checked:
        try:
            return self.check_subject(self.subject(location, content))
        except Unreadable as error:
            subject = Subject(location, Document(""), self.around)
            severities = self.selection.severities(location)
            hits = lint.apply_rules(
                subject, severities, lint.NAME_ONLY if location.is_learning else lint.ATTACHMENT
            )
            findings = lint.to_findings(subject, [lint.unreadable(error), *hits], severities)
            findings[0] = findings[0]._replace(line=error.line, end_line=error.line)
            return Checked(findings, subject.path_scan.values)

    def check_subject(self, subject: Subject, reads: tuple[str, ...] | None = None) -> Checked:
        severities = self.selection.severities(subject.location)
        hits = lint.apply_rules(subject, severities, reads or lint.reads_of(subject.location))
        promoted = subject.location.is_learning and bool(subject.learning.promoted_to)
        return Checked(
            lint.to_findings(subject, hits, severities),
            subject.scan.values + subject.path_scan.values,
            promoted,
        )

    def check_all(self, locations: Sequence[Location]) -> list[Checked]:
        self.repository.preload(locations)
        if len(locations) == 1 or self.repository.tree is not self.repository.disk:
            return [self.check(location) for location in locations]

        return map_on_all_cores(self.check, locations, "Checking")

    def merged_findings(self, results: Sequence[Checked]) -> list[Finding]:
        """One list, in which a value recognised in one file is also hidden where another repeats it."""
        findings = [finding for result in results for finding in result.findings]
        masker = self.masker(results, [text for finding in findings for text in finding.texts()])
        return [finding.hidden_by(masker.hide) for finding in findings] if masker else findings

    def masker(self, results: Sequence[Checked], shown: list[str]) -> Masker:
        """It knows the secrets of `results`, and those of other learnings that `shown` may repeat."""
        values = [value for result in results for value in result.secrets]
        return Masker(
            values if self.sees_everything else [*values, *self._secrets_elsewhere("\n".join(shown))]
        )

    def _secrets_elsewhere(self, shown: str) -> Iterator[str]:
        # Scanning every learning would slow a hook, so only those are scanned that share an odd word.
        words = {word.encode() for word in re.findall(_ODD_WORD, shown)} if shown else set()
        if not words:
            return
        locations = self.repository.learning_locations()
        self.repository.preload(locations)
        for location in locations:
            with suppress(Unreadable):
                content = self.repository.read(location.path)
                if len(words) > _MOST_WORDS or any(word in content for word in words):
                    yield from Scan(Document.of_any_bytes(content).text).values
