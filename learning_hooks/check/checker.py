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
        self.sees_everything = False  # set when the results will cover every learning
        self.selection = Selection(repository.config, select, ignore)
        self.around = Surroundings(
            repository.root,
            repository.config,
            repository.tree,
            cache(self._schema),
            local_secrets=repository.secrets.local,
        )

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
        document = Document.decode(content) if is_learning else Document.of_attachment(location.path, content)
        return Subject(location, document, self.around, tree)

    def check(self, location: Location, content: bytes | None = None, tree: Tree | None = None) -> Checked:
        """Check one file. The arguments are those of `subject`."""
        try:
            return self.check_subject(self.subject(location, content=content, tree=tree))
        except Unreadable as error:
            return self._unreadable(location, error, tree)
        except Exception as error:
            error.add_note(f"while checking {location.path}")
            raise

    def check_subject(self, subject: Subject) -> Checked:
        severities = self.selection.severities(subject.location)
        return self.result_of(subject, lint.apply_rules(subject, severities, lint.reads_of(subject.location)))

    def result_of(self, subject: Subject, hits: list[lint.Hit]) -> Checked:
        severities = self.selection.severities(subject.location)
        secrets = subject.secret_values()
        return Checked(
            lint.to_findings(subject, hits, severities),
            secrets,
            promoted=subject.location.is_learning and bool(subject.learning.promoted_to),
            judged=secrets if "credential" in severities else (),
        )

    def check_all(self, locations: Sequence[Location]) -> list[Checked]:
        self.repository.preload(locations)
        if self.repository.tree is not self.repository.disk:
            return list(map(self.check, locations))
        return map_on_all_cores(self.check, locations, "Checking")

    def _unreadable(self, location: Location, error: Unreadable, tree: Tree | None = None) -> Checked:
        subject = Subject(location, Document(""), self.around, tree)
        severities = self.selection.severities(location)
        reads = lint.NAME_ONLY if location.is_learning else lint.ATTACHMENT
        hits = lint.apply_rules(subject, severities, reads)
        findings = lint.to_findings(subject, [lint.unreadable(error), *hits], severities)
        findings[0] = findings[0]._replace(line=error.line, end_line=error.line)
        return Checked(findings, subject.path_scan.values + self._secrets_in_any_bytes(location))

    def _secrets_in_any_bytes(self, location: Location) -> list[str]:
        """A file that is not UTF-8 can still give a secret away, which another may repeat."""
        try:
            content = self.repository.tree.read(location.path, ATTACHMENT_BYTES)
        except Unreadable:
            return []
        return Scan(Document.of_any_bytes(content).text).values

    def share_secrets(self, results: Sequence[Checked], scanned: Collection[str] = ()) -> None:
        """Add what the results found to the known secrets. The files in `scanned` are then not read again."""
        values = [value for result in results for value in result.secrets]
        self.repository.secrets.add(values, scanned, is_every_file=self.sees_everything)

    def merged_findings(self, results: Sequence[Checked]) -> list[Finding]:
        """Join the results' findings, with each known secret hidden wherever one of them repeats it."""
        self.share_secrets(results)
        findings = [finding for result in results for finding in result.findings]
        if not findings or not self.repository.secrets.masker():
            return findings
        return [finding.hidden_by(self.repository.secrets.hide) for finding in findings]
