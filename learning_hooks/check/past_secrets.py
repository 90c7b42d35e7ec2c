"""Secrets that some commit of a range added and that the head no longer shows."""

from collections.abc import Iterable, Sequence

from learning_hooks.agents.markers import holds_a_marker
from learning_hooks.check import lint
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.instruction_files import lines_of_rules, may_hold_rules
from learning_hooks.check.rules.rule import Subject
from learning_hooks.core.document import Document
from learning_hooks.core.errors import CannotRun, Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import THOUGHTS
from learning_hooks.repo.git import FileChange, Git, log
from learning_hooks.repo.git_tree import Blobs
from learning_hooks.secrets.mask import Scan

_ADVICE = "deleting it later leaves it in history; rewrite the branch without it"


def past_secrets(
    checker: Checker, revisions: list[str], at_head: Iterable[Checked], under: Sequence[str] = ()
) -> list[Checked]:
    """A value that is in the files `at_head` is reported there, or suppressed there."""
    git, config = checker.repository.git, checker.repository.config
    commits = log(
        git,
        "-c",
        "--no-renames",
        "--full-history",
        "--topo-order",
        "--reverse",
        *revisions,
        "--",
        *(path or "." for path in under),
    )
    if git.shallow_boundary().intersection(commit.id for commit in commits):
        raise CannotRun("this shallow clone lacks some of the commits to check; run `git fetch --unshallow`")
    changes = (change for commit in commits for change in commit.changes)
    with_rules = _with_rules(
        git, [each.blob for each in changes if each.blob and may_hold_rules(config, each.path)]
    )
    touched = [
        (commit.id, change, location)
        for commit in commits
        for change in commit.changes
        if change.blob
        for location in config.locations([change.path])
        or [Location(change.path, "", THOUGHTS)]
        * (change.blob in with_rules and may_hold_rules(config, change.path))
        if "credential" in checker.selection.severities(location)
    ]
    blobs = Blobs(git)
    blobs.load(change.blob for _, change, _ in touched)
    known = {value for result in at_head for value in result.secrets}
    return [
        _added_by(checker, blobs, commit, change, location, known) for commit, change, location in touched
    ]


def _with_rules(git: Git, ids: list[str]) -> set[str]:
    if ids and git.is_partial():
        git.sizes(ids)  # which fetches those that are not here
    return {blob for blob, content in git.blobs_at_hand(ids, ATTACHMENT_BYTES) if holds_a_marker(content)}


def _added_by(
    checker: Checker, blobs: Blobs, commit: str, change: FileChange, location: Location, known: set[str]
) -> Checked:
    severities = checker.selection.severities(location)
    try:
        subject = Subject(
            location, Document.of_attachment(blobs.read(change.blob, ATTACHMENT_BYTES)), checker.around
        )
        hits = lint.apply_rules(subject, severities, lint.ATTACHMENT)
        if hits and may_hold_rules(checker.repository.config, location.path):
            ours, position = lines_of_rules(subject.document), subject.document.position
            hits = [
                hit for hit in hits if not hit.violation.span or position(hit.violation.span[0])[0] in ours
            ]
            hits = [hit for hit in hits if hit.rule.group == "secrets"]
        if hits:
            for old in change.old_blobs:
                known.update(
                    Scan(Document.of_any_bytes(blobs.read(old)).text).values, subject.path_scan.values
                )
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
