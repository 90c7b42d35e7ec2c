"""Finding the instruction files, and checking the rules that were promoted into them."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.instructions import AGENTS, SKILL_FILE, is_instruction_file, top_files, usages
from learning_hooks.agents.markers import MARKER_START, find_promoted, holds_a_marker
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
from learning_hooks.core.schema import THOUGHTS
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository

Superseded = Callable[[], dict[str, str]]
Attributed = list[tuple[str | None, Finding]]  # each with the learning whose marker it is about, if any


def files_with_rules(repository: Repository, also: Iterable[str] = ()) -> list[str]:
    """Return the agents' files, any other with a marker, and those of `also`. Links are followed."""
    tree, config = repository.tree, repository.config
    holders = [path for path in _search_for_markers(repository) if not config.excludes(path)]
    paths = [*top_files(tree, config), *holders, *filter(is_markdown, also)]
    paths += [agent.checkout_file for agent in AGENTS if agent.checkout_file]
    real_paths = dict.fromkeys(filter(None, map(tree.resolve, paths)))
    files = [
        path
        for path in real_paths
        if tree.exists(path) and (not config.locate(path) or may_hold_rules(config, path))
    ]
    tree.preload(files)
    return files


def _search_for_markers(repository: Repository) -> list[str]:
    tree, disk = repository.tree, repository.disk
    if isinstance(tree, GitTree):
        patterns = [f":(icase)*{suffix}" for suffix in MARKDOWN_SUFFIXES]
        patterns += [f":(exclude,literal){folder}" for folder in repository.config.listed_folders() if folder]
        holders = repository.git.files_holding(MARKER_START, [tree.commit or "--cached"], patterns)
        return [path for path in holders if may_hold_rules(repository.config, path)]
    paths = set(filter(is_markdown, disk.own_files()))
    # An agent loads its skills even where git ignores them.
    for folder in {folder for agent in AGENTS for folder in agent.skill_folders}:
        skills = (f"{folder}/{name}/{SKILL_FILE}" for name in disk.names_in(folder))
        paths.update(skills)
    return holders_among(repository, paths)


def may_hold_rules(config: Config, path: str) -> bool:
    """Whether its promoted rules are scanned under any configuration with a say, and not the whole file."""
    if not is_markdown(path) or config.locations([path]):
        return False
    return any(
        not each.locate(path) and (is_instruction_file(path, each) or not each.excludes(path))
        for each in (config, *config.also_scanning)
    )


def holders_among(repository: Repository, paths: Iterable[str]) -> list[str]:
    """Return those that hold a marker, and the instruction files that cannot be read and so may hold one."""
    tree, config = repository.tree, repository.config
    pages = sorted(path for path in paths if may_hold_rules(config, path))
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
        if causes is None:
            return True
        new_path = finding.message.rpartition(" renamed to ")[2]
        return not causes.isdisjoint({finding.path, learning, learning and newer().get(learning), new_path})

    files = files_with_rules(repository, [*named, *holders_among(repository, changed or ())])
    results = []
    for result, attributed in _check_each(checker, files, newer):
        caused = [finding for learning, finding in attributed if is_caused(learning, finding)]
        results.append(result._replace(findings=caused))
    if causes and not causes.isdisjoint(files):
        results += _lost_rules(checker, causes.intersection(files), causes)
    return results


def instruction_findings(checker: Checker, superseded_by: Superseded) -> Iterator[tuple[str | None, Finding]]:
    """Each with the learning whose marker it is about, if any."""
    for _, attributed in _check_each(checker, files_with_rules(checker.repository), superseded_by):
        yield from attributed


def _check_each(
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
        budgets = usages(repository.tree, repository.config, path, document)
        if MARKER_START not in document.text and not any(usage.is_over for usage in budgets):
            continue
        subject = Subject(location, document, around)
        hits = lint.apply_rules(subject, checker.selection.severities(location), lint.INSTRUCTIONS)
        result = checker.result_of(subject, hits_about_rules(subject, hits))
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
            return lint.to_findings(subject, [lint.unreadable(error)], checker.selection.severities(location))
    return []


def _attribute_findings(repository: Repository, document: Document, findings: list[Finding]) -> Attributed:
    if not findings:
        return []
    learnings = {document.position(rule.start)[0]: rule.marker.path for rule in find_promoted(document)}
    absent = [path for path in learnings.values() if not repository.tree.exists(path)]
    unseen = _out_of_sight(repository, absent)
    attributed: Attributed = []
    for finding in findings:
        if finding.group != "promotion":
            attributed.append((None, finding._replace(fix=None)))  # `--fix` edits only learnings
            continue
        learning = learnings.get(finding.line) if finding.excerpt else None
        if learning not in unseen:
            attributed.append((learning, finding))
    return attributed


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
    return behind_a_broken_link | repository.disk.ignored_files(rest)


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
