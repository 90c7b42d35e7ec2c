"""Reading files and checking them. The CLI, the hooks and the Action all come through here."""

from collections.abc import Sequence
from typing import NamedTuple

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
from learning_hooks.secrets.mask import Masker


class Checked(NamedTuple):
    findings: list[Finding]
    secrets: list[str]  # suppressed and ignored ones too; only ever for masking and comparing
    promoted: bool = False  # so a change to it may concern an instruction file


class Checker:
    def __init__(
        self, repository: Repository, select: Sequence[str] = (), ignore: Sequence[str] = ()
    ) -> None:
        self.repository = repository
        self.selection = Selection(repository.config, select, ignore)
        self.around = Surroundings(repository.root, repository.config, repository.tree)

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


def merged_findings(results: Sequence[Checked]) -> list[Finding]:
    """One list, in which a value recognised in one file is also hidden where another repeats it."""
    findings = [finding for result in results for finding in result.findings]
    secrets = [value for result in results for value in result.secrets]
    if len(results) < 2 or not secrets or not findings:
        return findings
    hide = Masker(secrets).hide
    return [
        finding._replace(
            message=hide(finding.message),
            help=hide(finding.help),
            excerpt=finding.excerpt and finding.excerpt._replace(text=hide(finding.excerpt.text)),
        )
        for finding in findings
    ]
