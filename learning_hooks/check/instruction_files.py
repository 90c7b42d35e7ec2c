"""Finding the instruction files, and checking the rules that were promoted into them."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.instructions import AGENTS, is_instruction_file, top_files, usages
from learning_hooks.agents.markers import MARKER_START, Promoted, find_promoted, holds_a_marker, span_of
from learning_hooks.check import lint
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Finding
from learning_hooks.check.rules.rule import Subject
from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import ATTACHMENT_BYTES, INSTRUCTION_BYTES, refuse_over
from learning_hooks.core.locations import MARKDOWN_SUFFIXES, Location, is_markdown
from learning_hooks.core.schema import THOUGHTS
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository

Superseded = Callable[[], dict[str, str]]


def files_with_rules(repository: Repository, also: Iterable[str] = ()) -> list[str]:
    """The agents' own files, any other that holds a marker, and those of `also`. Links are followed."""
    tree, config = repository.tree, repository.config
    where = [tree.commit or "--cached"] if isinstance(tree, GitTree) else ["--untracked"]
    patterns = [f"*{each}" for each in MARKDOWN_SUFFIXES] + [
        f":!{each}" for each in config.listed_folders() if each
    ]
    holders = [
        each
        for each in repository.git.files_holding(MARKER_START, where, patterns)
        if not config.excludes(each)
    ]
    paths = [*top_files(tree, config), *holders, *filter(is_markdown, also)]
    paths += [
        agent.checkout_file for agent in AGENTS if agent.checkout_file and tree.exists(agent.checkout_file)
    ]
    real = dict.fromkeys(filter(None, map(tree.resolve, paths)))
    found = [
        path
        for path in real
        if tree.exists(path) and (not config.locate(path) or may_hold_rules(config, path))
    ]
    tree.preload(found)
    return found


def may_hold_rules(config: Config, path: str) -> bool:
    """Whether its promoted rules are scanned under any configuration with a say, and not the whole file."""
    if not is_markdown(path) or config.locations([path]):
        return False
    return any(
        not each.locate(path) and (is_instruction_file(path, each) or not each.excludes(path))
        for each in (config, *config.also_scanning)
    )


def holders_among(repository: Repository, paths: Iterable[str]) -> list[str]:
    """Those that hold a marker. Each is read, so this finds what a search of the tree would miss."""
    tree, found = repository.tree, []
    pages = sorted(path for path in paths if may_hold_rules(repository.config, path))
    tree.preload(pages)
    for path in pages:
        with suppress(Unreadable):
            found += [path] * holds_a_marker(tree.read(path, ATTACHMENT_BYTES))
    return found


def lines_of_rules(document: Document) -> set[int]:
    """The lines of promoted text. The rest of the file is not ours to judge."""
    spans = {span_of(document, each) for each in find_promoted(document)}
    # A marker that an edit has damaged still shows where its rule is.
    paragraphs = re.finditer(rf"{MARKER_START}.*(?:\n[ \t>]*[^\s>#].*)?", document.text)
    spans.update(each.span() for each in paragraphs if not document.in_code(each.start()))
    return {line for span in spans for line in document.lines_of(*span)}


def is_instructions(repository: Repository, path: str) -> bool:
    """Whether a file outside the learnings folders is one, by its name or by a marker in it."""
    if not repository.tree.exists(path) or repository.tree.spellings(path):
        return False
    if is_instruction_file(path, repository.config):
        return True
    document = readable_instructions(repository.tree, path)
    return bool(find_promoted(document) if document else holders_among(repository, [path]))


def check_instructions(
    checker: Checker,
    changed: Collection[str] | None = None,
    superseded_by: Superseded | None = None,
    named: Collection[str] = (),
) -> list[Checked]:
    """Given `changed` paths, only what those can have caused. Files that are `named` are checked whole."""
    repository = checker.repository
    named = [repository.tree.resolve(path) or path for path in named]
    causes = None if changed is None else {*changed, *named}

    @cache
    def newer() -> dict[str, str]:
        return superseded_by() if superseded_by else _superseded(repository)

    def is_caused(learning: str | None, finding: Finding) -> bool:
        return causes is None or not causes.isdisjoint(
            {finding.path, learning, learning and newer().get(learning)}
        )

    files = files_with_rules(repository, [*named, *holders_among(repository, changed or ())])
    results = [
        Checked([finding for learning, finding in found if is_caused(learning, finding)], secrets)
        for found, secrets in _checked(checker, files, newer)
    ]
    if causes and (edited := causes.intersection(files)):
        results += _lost_rules(checker, edited, causes)
    return results


def instruction_findings(checker: Checker, superseded_by: Superseded) -> Iterator[tuple[str | None, Finding]]:
    """Each with the learning whose marker it is about, if any."""
    for found, _ in _checked(checker, files_with_rules(checker.repository), superseded_by):
        yield from found


def _checked(
    checker: Checker, files: list[str], superseded_by: Superseded
) -> Iterator[tuple[list[tuple[str | None, Finding]], list[str]]]:
    repository, around = checker.repository, checker.around._replace(superseded_by=superseded_by)
    for path in files:
        if not (document := readable_instructions(repository.tree, path)):
            yield [(None, each) for each in _unreadable(checker, path)], []
            continue
        promoted = find_promoted(document)
        if MARKER_START in document.text or any(
            each.is_over for each in usages(repository.tree, repository.config, path, document)
        ):
            subject = Subject(Location(path, "", THOUGHTS), document, around)
            result = checker.check_subject(subject, lint.INSTRUCTIONS + lint.ATTACHMENT)
            yield list(_attributed(repository, document, promoted, result.findings)), result.secrets


def _unreadable(checker: Checker, path: str) -> list[Finding]:
    """Only for a file with promoted rules, which would otherwise pass as checked."""
    content, location = b"", Location(path, "", THOUGHTS)
    try:
        content = checker.repository.tree.read(path, ATTACHMENT_BYTES)
        refuse_over(INSTRUCTION_BYTES, len(content))
        Document.decode(content)
    except Unreadable as error:
        if holds_a_marker(content):
            subject = Subject(location, Document(""), checker.around)
            return lint.to_findings(subject, [lint.unreadable(error)], checker.selection.severities(location))
    return []


def _attributed(
    repository: Repository, document: Document, promoted: list[Promoted], findings: list[Finding]
) -> Iterator[tuple[str | None, Finding]]:
    learnings = {document.position(each.start)[0]: each.marker.path for each in promoted}
    ours = lines_of_rules(document)
    unseen = _out_of_sight(
        repository, [each for each in learnings.values() if not repository.tree.exists(each)]
    )
    for finding in findings:
        learning = learnings.get(finding.line) if finding.excerpt else None
        if finding.group == "secrets":
            if finding.line in ours:
                yield None, finding._replace(fix=None)
        elif learning not in unseen:
            yield learning, finding


def _out_of_sight(repository: Repository, absent: list[str]) -> set[str]:
    """Learnings that are kept outside git, so that their absence from this checkout says nothing."""
    tree = repository.tree
    inside = [path for path in absent if repository.config.locate(path) and ".." not in path.split("/")]
    behind_a_broken_link = {
        path
        for path in inside
        if not tree.exists(posixpath.dirname(path))
        and any(tree.is_link(path[:at]) for at, character in enumerate(path) if character == "/")
    }
    rest = [path for path in inside if path not in behind_a_broken_link]
    return behind_a_broken_link | (repository.git.ignored(rest) if rest else set())


def _lost_rules(checker: Checker, edited: set[str], checked_already: set[str]) -> list[Checked]:
    """An edit to an instruction file can take out the rule of a learning that did not change."""
    return [
        result._replace(findings=[each for each in result.findings if each.rule == "lost-rule"])
        for learning in _learnings_with(
            checker.repository, *(each.lower().encode(errors="replace") for each in edited)
        )
        if learning.path not in checked_already and edited.intersection(learning.promoted_to)
        for result in [checker.check(learning.location)]
    ]


def _superseded(repository: Repository) -> dict[str, str]:
    from learning_hooks.core.references import LearningNames

    claims = [(each.location, each.supersedes) for each in _learnings_with(repository, b"supersedes")]
    return LearningNames({each.path: each for each in repository.learning_locations()}).superseded_by(claims)


def _learnings_with(repository: Repository, *texts: bytes) -> Iterator[Learning]:
    """Looking for one of `texts` first spares nearly all of them the parser."""
    locations = repository.learning_locations()
    repository.preload(locations)
    for location in locations:
        with suppress(Unreadable):
            content = repository.read(location.path)
            if any(each in content.lower() for each in texts):
                yield Learning(location, Document.decode(content))
