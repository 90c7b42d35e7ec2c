"""What a rule is. Declaring one registers it; `explain`, the rules page, SARIF and the tests read that."""

from collections.abc import Callable, Iterable

from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.lazy import cached_property
from learning_hooks.core.learning import Field, Learning
from learning_hooks.core.light_typing import TYPE_CHECKING, NamedTuple
from learning_hooks.core.locations import Location
from learning_hooks.core.tree import Tree
from learning_hooks.repo.local_secrets import LocalSecret, LocalSecrets
from learning_hooks.secrets.mask import Scan

if TYPE_CHECKING:
    from learning_hooks.check.team_schema import TeamSchema


class Surroundings(NamedTuple):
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
        self.root, self.config, self.superseded_by = around.root, around.config, around.superseded_by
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
        """Empty when the YAML is broken: a finding needs true positions."""
        block = self.document.frontmatter
        return self.learning.fields if block and block.is_mapping else {}


class Fix(NamedTuple):
    edits: tuple[Edit, ...] = ()
    safe: bool = True
    new_name: str | None = None
    redacts: str | None = None  # a value whose other copies must go too


def replacing(span: tuple[int, int], text: str, safe: bool = True) -> Fix:
    return Fix((Edit(*span, text),), safe)


class Violation(NamedTuple):
    message: str
    span: tuple[int, int] | None = None  # None: about the file as a whole
    help: str = ""
    fix: Fix | None = None


Check = Callable[[Subject], Iterable[Violation]]


class Rule(NamedTuple):
    name: str
    group: str
    severity: str
    summary: str
    why: str
    shows: str  # what the examples are: "name", "frontmatter", "body", "file" or "instructions"
    bad: str
    good: str
    reads: str  # "name", "learning", "any file" or "instructions"
    check: Check | None  # None: `lint` raises it itself


RULES: dict[str, Rule] = {}


class Group:
    def __init__(self, name: str, shows: str, reads: str = "learning") -> None:
        self.name, self.shows, self.reads = name, shows, reads

    def declare(
        self, name: str, severity: str, summary: str, *, why: str, bad: str, good: str, shows: str = ""
    ) -> Rule:
        RULES[name] = Rule(
            name, self.name, severity, summary, why, shows or self.shows, bad, good, self.reads, None
        )
        return RULES[name]

    def rule(self, name: str, severity: str, summary: str, **prose: str) -> Callable[[Check], Check]:
        def register(check: Check) -> Check:
            RULES[name] = self.declare(name, severity, summary, **prose)._replace(check=check)
            return check

        return register
