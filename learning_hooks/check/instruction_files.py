"""Find the instruction files, and check the rules that were promoted into them."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.instructions import (
    AGENTS,
    SKILL_FILE,
    is_instruction_file,
    measure_usages,
    top_files,
)
from learning_hooks.agents.markers import MARKER_START, find_damaged_markers, find_promoted, holds_a_marker
from learning_hooks.check import lint
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.finding import Finding
from learning_hooks.check.rule_section import hits_about_rules, secrets_among_rules
from learning_hooks.check.rules.rule import Subject
from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Missing, Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import ATTACHMENT_BYTES, INSTRUCTION_BYTES, refuse_over
from learning_hooks.core.locations import MARKDOWN_SUFFIXES, Location, is_markdown
from learning_hooks.core.references import LearningNames
from learning_hooks.core.schema import THOUGHTS
from learning_hooks.core.tree import Tree
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository

Superseded = Callable[[], dict[str, str]]  # gives, by a learning's path, that of the one which supersedes it
Attributed = list[tuple[str | None, Finding]]  # each with the learning whose marker it is about, if any


def files_with_rules(repository: Repository, also: Iterable[str] = ()) -> list[str]:
    """Return the agents' files, any other with a marker, and those of `also`. Links are followed."""
    holders = [path for path in _search_for_markers(repository) if not repository.config.excludes(path)]
    return _list_own_files_and(repository, [*holders, *also])


def _list_own_files_and(repository: Repository, also: Iterable[str]) -> list[str]:
    """Return the agents' files and those of `also`, as far as they exist. Links are followed."""
    tree = repository.tree
    config = repository.config
    paths = list(top_files(tree, config))
    paths += [path for path in also if is_markdown(path)]
    paths += [agent.checkout_file for agent in AGENTS if agent.checkout_file]
    files = []
    for real_path in dict.fromkeys(tree.resolve(path) for path in paths):
        if not real_path or not tree.exists(real_path):
            continue
        if not config.locate(real_path) or may_hold_rules(config, real_path):
            files.append(real_path)
    tree.preload(files)
    return files


def _search_for_markers(repository: Repository) -> list[str]:
    tree = repository.tree
    if isinstance(tree, GitTree):
        patterns = [f":(icase)*{suffix}" for suffix in MARKDOWN_SUFFIXES]
        patterns += [f":(exclude,literal){folder}" for folder in repository.config.listed_folders() if folder]
        holders = tree.search(MARKER_START, patterns)
        return [path for path in holders if may_hold_rules(repository.config, path)]
    paths = set(repository.disk.own_files())
    # An agent loads its skills even where git ignores them.
    for agent in AGENTS:
        for folder in agent.skill_folders:
            paths.update(f"{folder}/{name}/{SKILL_FILE}" for name in repository.disk.names_in(folder))
    return holders_among(repository, paths)


def may_hold_rules(config: Config, path: str) -> bool:
    """Tell whether some configuration with a say has the file's promoted rules scanned, and not all of it."""
    if not is_markdown(path) or config.locations([path]):
        return False
    for candidate in (config, *config.also_scanning):
        if candidate.locate(path):
            continue
        if is_instruction_file(path, candidate) or not candidate.excludes(path):
            return True
    return False


def holders_among(repository: Repository, paths: Iterable[str]) -> list[str]:
    """Return those that hold a marker, and the instruction files that cannot be read and so may hold one."""
    tree = repository.tree
    config = repository.config
    pages = sorted(path for path in paths if is_markdown(path))
    # Locating many paths at once takes one look at each folder, and most pages may be learnings.
    learnings = {location.path for location in config.locations(pages)}
    pages = [path for path in pages if path not in learnings and may_hold_rules(config, path)]
    tree.preload(pages)
    holders = []
    for path in pages:
        try:
            may_hold_one = holds_a_marker(tree.read(path, ATTACHMENT_BYTES))
        except Missing:
            may_hold_one = False
        except Unreadable:
            may_hold_one = is_instruction_file(path, config)
        if may_hold_one:
            holders.append(path)
    return holders


def is_instructions(repository: Repository, path: str) -> bool:
    """Tell whether a file outside the learnings folders is an instruction file, by its name or a marker."""
    if not repository.tree.exists(path) or repository.tree.spellings(path):  # Only a folder has spellings.
        return False
    if is_instruction_file(path, repository.config):
        return True
    document = readable_instructions(repository.tree, path)
    if document is None:
        return bool(holders_among(repository, [path]))
    return bool(find_promoted(document))


def check_instructions(
    checker: Checker,
    changed: Collection[str] | None = None,
    superseded_by: Superseded | None = None,
    named: Collection[str] = (),
) -> list[Checked]:
    """Check the promoted rules. Given `changed` paths, report only what those can have caused.

    The files that are `named` count as changed.
    """
    repository = checker.repository
    named = [repository.tree.resolve(path) or path for path in named]
    superseded_by = cache(superseded_by or partial(_find_superseded, repository))
    given = [*named, *holders_among(repository, changed or ())]
    if changed is None or any(map(repository.config.locate, changed)):
        files = files_with_rules(repository, given)
    else:  # Only a learning bears on the rules of other files, so the search for those is spared.
        files = _list_own_files_and(repository, given)
    if changed is None:
        return [
            result._replace(findings=[finding for _, finding in attributed])
            for result, attributed in _check_files(checker, files, superseded_by)
        ]

    causes = {*changed, *named}
    results = []
    for result, attributed in _check_files(checker, files, superseded_by):
        caused = []
        for learning, finding in attributed:
            if not causes.isdisjoint(_list_possible_causes(finding, learning, superseded_by)):
                caused.append(finding)
        results.append(result._replace(findings=caused))
    edited_files = causes.intersection(files)
    if edited_files:
        results += _check_for_lost_rules(checker, edited_files, causes)
    return results


def _list_possible_causes(finding: Finding, learning: str | None, superseded_by: Superseded) -> list[str]:
    """List the files in which a change can bring about the finding."""
    paths = [finding.path]
    _, is_renamed, new_path = finding.message.rpartition(" renamed to ")
    if is_renamed:
        paths.append(new_path)
    if learning:
        paths.append(learning)
        if learning in superseded_by():
            paths.append(superseded_by()[learning])
    return paths


def instruction_findings(checker: Checker, superseded_by: Superseded) -> Iterator[tuple[str | None, Finding]]:
    """Yield each finding in the instruction files, after the learning whose marker it is about, if any."""
    for _, attributed in _check_files(checker, files_with_rules(checker.repository), superseded_by):
        yield from attributed


def _check_files(
    checker: Checker, files: list[str], superseded_by: Superseded
) -> Iterator[tuple[Checked, Attributed]]:
    repository = checker.repository
    around = checker.around._replace(superseded_by=superseded_by)
    for path in files:
        location = Location(path, "", THOUGHTS)
        document = readable_instructions(repository.tree, path)
        if document is None:
            findings = _report_unreadable(checker, location)
            yield Checked(findings, []), [(None, finding) for finding in findings]
            continue
        budgets = measure_usages(repository.tree, repository.config, path, document)
        if MARKER_START not in document.text and not any(usage.is_over for usage in budgets):
            continue
        subject = Subject(location, document, around)
        hits = lint.apply_rules(subject, checker.selection.severities(location), lint.INSTRUCTIONS)
        result = checker.make_result(subject, hits_about_rules(subject, hits))
        if result.judged:
            result = result._replace(judged=secrets_among_rules(subject))
        yield result, _attribute_findings(repository, document, result.findings)


def _report_unreadable(checker: Checker, location: Location) -> list[Finding]:
    """Give an error for a file that has promoted rules, or of which nobody can tell."""
    content = None
    try:
        content = checker.repository.tree.read(location.path, ATTACHMENT_BYTES)
        refuse_over(INSTRUCTION_BYTES, len(content))
        Document.decode(content)
    except Missing:
        return []
    except Unreadable as error:
        if content is None or holds_a_marker(content):
            subject = Subject(location, Document(""), checker.around)
            return lint.to_findings(
                subject, [lint.report_unreadable(error)], checker.selection.severities(location)
            )
    return []


def _attribute_findings(repository: Repository, document: Document, findings: list[Finding]) -> Attributed:
    """Pair each finding with its learning, and drop those about a learning that this checkout cannot see."""
    if not findings:
        return []
    learning_by_line = {}
    for rule in find_promoted(document):
        line, _ = document.position(rule.start)
        learning_by_line[line] = rule.marker.path
    for start, path in find_damaged_markers(document).items():
        if repository.config.locate(path):
            line, _ = document.position(start)
            learning_by_line[line] = path
    absent = [path for path in learning_by_line.values() if not repository.tree.exists(path)]
    out_of_sight = _find_out_of_sight(repository, absent)
    attributed: Attributed = []
    for finding in findings:
        if finding.group != "promotion":
            attributed.append((None, finding._replace(fix=None)))  # `--fix` edits only learnings.
        elif finding.excerpt is None:  # It is about the whole file.
            attributed.append((None, finding))
        elif learning_by_line.get(finding.line) not in out_of_sight:
            attributed.append((learning_by_line.get(finding.line), finding))
    return attributed


def _find_out_of_sight(repository: Repository, absent: list[str]) -> set[str]:
    """Return the learnings that are kept outside git, so that their absence here says nothing."""
    inside = [path for path in absent if repository.config.locate(path) and ".." not in path.split("/")]
    behind_a_broken_link = {path for path in inside if _is_behind_a_broken_link(repository.tree, path)}
    rest = [path for path in inside if path not in behind_a_broken_link]
    return behind_a_broken_link | repository.disk.ignored_files(rest)


def _is_behind_a_broken_link(tree: Tree, path: str) -> bool:
    folder = posixpath.dirname(path)
    if tree.exists(folder):
        return False
    while folder.strip("/"):
        if tree.is_link(folder):
            return True
        folder = posixpath.dirname(folder)
    return False


def _check_for_lost_rules(checker: Checker, edited: set[str], checked_already: set[str]) -> list[Checked]:
    """Check the learnings that were promoted to the `edited` files, where an edit can take their rule out."""
    names = [path.lower().encode(errors="replace") for path in edited]
    results = []
    for learning in _read_learnings_holding(checker.repository, names):
        if learning.path in checked_already or edited.isdisjoint(learning.promoted_to):
            continue
        result = checker.check(learning.location)
        lost = [finding for finding in result.findings if finding.rule == "lost-rule"]
        results.append(result._replace(findings=lost))
    return results


def _find_superseded(repository: Repository) -> dict[str, str]:
    newer_learnings = _read_learnings_holding(repository, [b"supersedes"])
    claims = [(learning.location, learning.supersedes) for learning in newer_learnings]
    names = LearningNames({location.path: location for location in repository.learning_locations()})
    return names.superseded_by(claims)


def _read_learnings_holding(repository: Repository, texts: list[bytes]) -> Iterator[Learning]:
    """Yield the learnings that hold one of the lower-case `texts`. That spares nearly all the parser."""
    locations = repository.learning_locations()
    repository.preload(locations)
    for location in locations:
        try:
            content = repository.read(location.path)
            lower_case = content.lower()
            if any(text in lower_case for text in texts):
                yield Learning(location, Document.decode(content))
        except Unreadable:
            continue
