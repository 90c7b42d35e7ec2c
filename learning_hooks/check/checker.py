"""Reading files and checking them. The CLI, the hooks and the Action all come through here."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from learning_hooks.check import lint
from learning_hooks.check.finding import Finding
from learning_hooks.check.rules.catalog import Selection
from learning_hooks.check.rules.rule import Subject, Surroundings
from learning_hooks.check.rules.syntax import UNREADABLE
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES, LEARNING_BYTES, refuse_over
from learning_hooks.core.locations import Location
from learning_hooks.core.tree import Tree
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.workers import map_on_all_cores
from learning_hooks.secrets.mask import Scan

if TYPE_CHECKING:
    from learning_hooks.check.team_schema import TeamSchema


class Checked(NamedTuple):
    """The result of checking one file."""

    findings: list[Finding]
    secrets: list[str]  # suppressed and ignored ones too; only ever for masking and comparing
    promoted: bool = False  # so a change to it may concern an instruction file
    judged: Sequence[str] = ()  # the secrets that were reported or suppressed, and not merely seen

    def was_read(self) -> bool:
        return all(finding.rule != UNREADABLE.name for finding in self.findings)


class Checker:
    def __init__(
        self, repository: Repository, select: Sequence[str] = (), ignore: Sequence[str] = ()
    ) -> None:
        self.repository = repository
        self.sees_everything = False  # `check/run.py` sets it when the results will cover every learning
        self.selection = Selection(repository.config, select, ignore)
        self.around = Surroundings(
            repository.root,
            repository.config,
            repository.tree,
            cache(self._load_schema),
            local_secrets=repository.secrets.local,
        )

    def _load_schema(self, path: str) -> "TeamSchema":
        # The validator is a heavy library, and most repositories have no schema.
        from learning_hooks.check.team_schema import TeamSchema

        return TeamSchema(self.repository.tree, path)

    def load_schemas(self) -> "list[TeamSchema]":
        """Return every configured schema. Raise BadConfig for a broken one, even if no file needs it."""
        config = self.repository.config
        paths = [config.schema]
        paths += [rules.schema for _, rules in config.own_rules]
        return [self.around.schema(path) for path in paths if path]

    def subject(self, location: Location, content: bytes | None = None, tree: Tree | None = None) -> Subject:
        """Read the file at `location`, or take `content` as if it were there. Raise Unreadable.

        `tree` answers what the rules ask about other files.
        """
        limit = LEARNING_BYTES if location.is_learning else ATTACHMENT_BYTES
        if content is None:
            content = self._read(location, limit)
        refuse_over(limit, len(content))
        if location.is_learning:
            document = Document.decode(content)
        else:
            document = Document.of_attachment(location.path, content)
        return Subject(location, document, self.around, tree)

    def _read(self, location: Location, limit: int) -> bytes:
        if not location.is_learning and self.repository.tree.is_link(location.path):
            return b""  # Git stores only a link's name, so a linked attachment has nothing to leak.
        return self.repository.tree.read(location.path, limit)

    def check(self, location: Location, content: bytes | None = None, tree: Tree | None = None) -> Checked:
        """Check one file. The arguments are those of `subject`."""
        try:
            return self.check_subject(self.subject(location, content=content, tree=tree))
        except Unreadable as error:
            return self._check_unreadable(location, error, tree)
        except Exception as error:
            error.add_note(f"while checking {location.path}")
            raise

    def check_subject(self, subject: Subject) -> Checked:
        severities = self.selection.severities(subject.location)
        hits = lint.apply_rules(subject, severities, lint.choose_reads(subject.location))
        return self.make_result(subject, hits)

    def make_result(self, subject: Subject, hits: list[lint.Hit]) -> Checked:
        severities = self.selection.severities(subject.location)
        secrets = subject.secret_values()
        is_promoted = subject.location.is_learning and bool(subject.learning.promoted_to)
        judged = secrets if "credential" in severities else ()
        return Checked(lint.to_findings(subject, hits, severities), secrets, is_promoted, judged)

    def check_all(self, locations: Sequence[Location]) -> list[Checked]:
        self.repository.preload(locations)
        return map_on_all_cores(self.check, locations, "Checking")

    def _check_unreadable(self, location: Location, error: Unreadable, tree: Tree | None) -> Checked:
        """Report that the file cannot be read, and check its name."""
        subject = Subject(location, Document(""), self.around, tree)
        severities = self.selection.severities(location)
        reads = lint.NAME_ONLY if location.is_learning else lint.ATTACHMENT
        hits = lint.apply_rules(subject, severities, reads)
        findings = lint.to_findings(subject, [lint.report_unreadable(error), *hits], severities)
        findings[0] = findings[0]._replace(line=error.line, end_line=error.line)
        return Checked(findings, subject.path_scan.values + self._scan_any_bytes(location))

    def _scan_any_bytes(self, location: Location) -> list[str]:
        """Return the secrets of a file that is not UTF-8, since another file may repeat them."""
        try:
            content = self.repository.tree.read(location.path, ATTACHMENT_BYTES)
        except Unreadable:
            return []
        return Scan(Document.of_any_bytes(content).text).values

    def share_secrets(self, results: Sequence[Checked], scanned: Collection[str] = ()) -> None:
        """Add what the results found to the known secrets. The files in `scanned` are then not read again."""
        values = []
        for result in results:
            values += result.secrets
        self.repository.secrets.add(values, scanned, is_every_file=self.sees_everything)

    def merged_findings(self, results: Sequence[Checked]) -> list[Finding]:
        """Join the results' findings, with each known secret hidden wherever one of them repeats it."""
        self.share_secrets(results)
        findings = []
        for result in results:
            findings += result.findings
        if not findings or not self.repository.secrets.masker():
            return findings
        return [finding.hidden_by(self.repository.secrets.hide) for finding in findings]
