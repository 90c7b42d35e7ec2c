"""What a rule is. Declaring one registers it; `explain`, the rules page, SARIF and the tests read that."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.learning import Field, Learning
from learning_hooks.core.locations import Location
from learning_hooks.core.tree import Tree
from learning_hooks.repo.local_secrets import LocalSecret, LocalSecrets
from learning_hooks.secrets.mask import Scan

if TYPE_CHECKING:
    from learning_hooks.check.team_schema import TeamSchema

Span = tuple[int, int]  # the start and the end of some text
# What a rule looks at. "markdown" is a learning or an instruction file, and "any file" an attachment too.
Reads = Literal["name", "learning", "markdown", "instructions", "any file"]
# What a rule's examples are examples of.
Shows = Literal["name", "frontmatter", "body", "file", "instructions"]


class Surroundings(NamedTuple):
    """What the rules can know about the repository. All the files of a run share it."""

    root: str  # absolute
    config: Config
    tree: Tree
    schema: Callable[[str], "TeamSchema"]  # by its path
    superseded_by: Callable[[], dict[str, str]] = dict  # called only when needed: it reads every learning
    local_secrets: LocalSecrets | None = None  # None where `.env` files are not read


class Subject:
    """The file that a rule looks at."""

    def __init__(
        self, location: Location, document: Document, around: Surroundings, tree: Tree | None = None
    ) -> None:
        self.location = location
        self.document = document
        self.text = document.text
        self.learning = Learning(location, document)
        self.around = around
        self.root = around.root
        self.config = around.config
        self.tree = tree or around.tree
        self.scan = Scan(document.text)
        self.path_scan = Scan(location.path)

    def secret_values(self) -> list[str]:
        """List the secrets in the file's name and text, suppressed ones too."""
        return self.scan.values + self.path_scan.values + [secret.value for secret in self.local_secrets]

    @cached_property
    def local_secrets(self) -> list[LocalSecret]:
        """The values of the project's `.env` files that the file's name or text holds."""
        if self.around.local_secrets is None:
            return []
        return self.around.local_secrets.find_in(f"{self.location.path}\n{self.text}")

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The frontmatter's entries by key. Broken YAML has none, since a finding needs true positions."""
        block = self.document.frontmatter
        if block is None or not block.is_mapping:
            return {}
        return self.learning.fields


class Fix(NamedTuple):
    edits: tuple[Edit, ...] = ()
    safe: bool = True
    new_name: str | None = None
    redacts: str | None = None  # a value whose other copies must go too


def fix_by_replacing(span: Span, text: str, *, safe: bool = True) -> Fix:
    return Fix((Edit(*span, text),), safe)


class Violation(NamedTuple):
    message: str
    span: Span | None = None  # None if it is about the file as a whole
    help: str = ""
    fix: Fix | None = None


Check = Callable[[Subject], Iterable[Violation]]


class Rule(NamedTuple):
    name: str
    group: str
    severity: str
    summary: str
    why: str
    shows: Shows
    bad: str
    good: str
    reads: Reads
    check: Check | None  # None if `lint.py` reports it itself


RULES: dict[str, Rule] = {}


class Group:
    """A group of rules, with what its members have in common."""

    def __init__(self, name: str, shows: Shows, reads: Reads = "learning") -> None:
        self.name = name
        self.shows = shows
        self.reads = reads

    def declare(
        self,
        name: str,
        severity: str,
        summary: str,
        *,
        why: str,
        bad: str,
        good: str,
        shows: Shows | None = None,
    ) -> Rule:
        """Register a rule that has no function of its own."""
        shows = shows or self.shows
        RULES[name] = Rule(name, self.name, severity, summary, why, shows, bad, good, self.reads, check=None)
        return RULES[name]

    def rule(self, name: str, severity: str, summary: str, **prose: Any) -> Callable[[Check], Check]:
        """Return a decorator that registers a function as a rule. The arguments are those of `declare`."""

        def register(check: Check) -> Check:
            RULES[name] = self.declare(name, severity, summary, **prose)._replace(check=check)
            return check

        return register
