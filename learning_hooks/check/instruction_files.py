"""Applying the `promotion` rules to instruction files."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache

from learning_hooks.agents.instructions import all_files, readable_instructions
from learning_hooks.agents.markers import find_promoted
from learning_hooks.check import lint
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Finding
from learning_hooks.check.rules.rule import Subject
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location
from learning_hooks.core.references import LearningNames
from learning_hooks.core.schema import THOUGHTS
from learning_hooks.repo.repository import Repository

Superseded = Callable[[], dict[str, str]]


def check_instructions(
    checker: Checker, changed: Collection[str] | None = None, superseded_by: Superseded | None = None
) -> list[Checked]:
    """Given `changed` paths, only what those can have caused."""

    @cache
    def newer() -> dict[str, str]:
        return superseded_by() if superseded_by else _superseded(checker.repository)

    def is_caused(learning: str | None, finding: Finding) -> bool:
        causes = {finding.path, learning, learning and newer().get(learning)}
        return changed is None or not causes.isdisjoint(changed)

    return [
        Checked(
            [
                finding
                for learning, finding in instruction_findings(checker, newer)
                if is_caused(learning, finding)
            ],
            [],
        )
    ]


def instruction_findings(checker: Checker, superseded_by: Superseded) -> Iterator[tuple[str | None, Finding]]:
    """Each with the learning whose marker it is about, if any."""
    repository, around = checker.repository, checker.around._replace(superseded_by=superseded_by)
    for path in all_files(repository.tree, repository.config):
        if document := readable_instructions(repository.tree, path):
            learnings = {
                document.position(each.start)[0]: each.marker.path for each in find_promoted(document)
            }
            for finding in checker.check_subject(
                Subject(Location(path, "", THOUGHTS), document, around), lint.INSTRUCTIONS
            ).findings:
                yield learnings.get(finding.line) if finding.excerpt else None, finding


def _superseded(repository: Repository) -> dict[str, str]:
    locations, claims = {location.path: location for location in repository.learning_locations()}, []
    repository.tree.preload(locations)
    for path, location in locations.items():
        with suppress(Unreadable):
            if b"supersedes" in (content := repository.read(path)).lower():  # spares nearly all the parser
                claims.append((location, Learning(location, Document.decode(content)).supersedes))
    return LearningNames(locations).superseded_by(claims)
