"""Secrets that some commit of a range added and that the head no longer shows."""

from collections.abc import Iterable, Sequence

from learning_hooks.agents.markers import holds_a_marker
from learning_hooks.check import lint
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.instruction_files import may_hold_rules
from learning_hooks.check.rule_section import hits_about_rules, secrets_among_rules
from learning_hooks.check.rules.rule import Subject
from learning_hooks.core.document import Document
from learning_hooks.core.errors import CannotRun, Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import THOUGHTS
from learning_hooks.repo.git import FileChange, Git, log
from learning_hooks.repo.git_tree import Blobs

_ADVICE = "deleting it later leaves it in history; rewrite the branch without it"


def past_secrets(
    checker: Checker, revisions: list[str], at_head: Iterable[Checked], under: Sequence[str] = ()
) -> list[Checked]:
    """Check each version that a commit added. A value that was judged `at_head` is not reported again."""
    git, config = checker.repository.git, checker.repository.config
    options = ("-c", "--no-renames", "--full-history", "--topo-order", "--reverse")
    commits = log(git, *options, *revisions, "--", *(path or "." for path in under))
    if git.shallow_boundary().intersection(commit.id for commit in commits):
        raise CannotRun("this shallow clone lacks some of the commits to check; run `git fetch --unshallow`")
    written = [(commit.id, change) for commit in commits for change in commit.changes if change.blob]
    pages = [change.blob for _, change in written if may_hold_rules(config, change.path)]
    with_rules = _with_rules(git, pages)
    versions = []
    for commit_id, change in written:
        locations = config.locations([change.path])
        if change.blob in with_rules and may_hold_rules(config, change.path):
            locations = [Location(change.path, "", THOUGHTS)]
        if locations and "credential" in checker.selection.severities(locations[0]):
            versions.append((commit_id, change, locations[0]))
    blobs = Blobs(git)
    blobs.load(change.blob for _, change, _ in versions)
    known = {value for result in at_head for value in result.judged}
    return [_check_version(checker, blobs, *version, known) for version in versions]


def _with_rules(git: Git, ids: list[str]) -> set[str]:
    if ids and git.is_partial():
        git.sizes(ids)  # which fetches those that are not here
    return {blob for blob, content in git.blobs_at_hand(ids, ATTACHMENT_BYTES) if holds_a_marker(content)}


def _check_version(
    checker: Checker, blobs: Blobs, commit: str, change: FileChange, location: Location, known: set[str]
) -> Checked:
    """Report the secrets that are not `known`, and add them to it."""
    severities = checker.selection.severities(location)
    is_instructions = may_hold_rules(checker.repository.config, location.path)
    try:
        document = Document.of_attachment(location.path, blobs.read(change.blob))
        subject = Subject(location, document, checker.around)
        hits = lint.apply_rules(subject, severities, lint.ATTACHMENT)
        if is_instructions:
            hits = hits_about_rules(subject, hits)
        if hits:
            for blob in change.old_blobs:
                old = Subject(location, Document.of_any_bytes(blobs.read(blob)), checker.around)
                known.update(secrets_among_rules(old) if is_instructions else old.scan.values)
                known.update(old.path_scan.values)
        hits = [hit for hit in hits if not known.issuperset(_values(subject, hit))]
        known.update(value for hit in hits for value in _values(subject, hit))
    except Unreadable as error:
        subject, hits = Subject(location, Document(""), checker.around), [lint.unreadable(error)]
    findings = [
        finding._replace(
            message=f"in commit {commit[:12]}: {finding.message}", help=_ADVICE, fix=None, commit=commit
        )
        for finding in lint.to_findings(subject, hits, severities)
    ]
    return Checked(findings, subject.scan.values)


def _values(subject: Subject, hit: lint.Hit) -> list[str]:
    span = hit.violation.span
    return [subject.text[slice(*span)]] if span else subject.path_scan.values or subject.scan.values
