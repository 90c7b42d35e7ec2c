"""Secrets that some commit of a range added and that the head no longer shows."""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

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
from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import Commit, FileChange, log
from learning_hooks.repo.git_tree import Blobs
from learning_hooks.secrets.mask import Scan

_ADVICE = "deleting it later leaves it in history; rewrite the branch without it"


class _Version(NamedTuple):
    """A file as one commit wrote it."""

    commit: str
    change: FileChange
    location: Location


def past_secrets(
    checker: Checker,
    revisions: list[str],
    at_head: Iterable[Checked],
    under: Sequence[str] = (),
    clean: Container[tuple[str, str]] = (),
) -> list[Checked]:
    """Check each version that a commit added. A value that was judged `at_head` is not reported again.

    `clean` holds the path and blob of each version that is known to have no secret.
    """
    commits = _list_commits(checker.repository.git, revisions, under)
    versions = _list_versions(checker, commits)
    versions = [version for version in versions if (version.change.path, version.change.blob) not in clean]
    blobs = Blobs(checker.repository.git)
    blobs.load(version.change.blob for version in versions)
    known: set[str] = set()
    for result in at_head:
        known.update(result.judged)
    results = [_check_version(checker, blobs, version, known) for version in versions]
    return [*results, _scan_replaced_versions(checker, blobs, commits)]


def _scan_replaced_versions(checker: Checker, blobs: Blobs, commits: list[Commit]) -> Checked:
    """Find the secrets of the files as the range found them. Another file may still hold one, unlabelled."""
    paths_by_blob = {}
    written = set()
    for commit in commits:
        for change in commit.changes:
            written.add(change.blob)
            if checker.repository.config.locations([change.path]):
                paths_by_blob.update(dict.fromkeys(change.old_blobs, change.path))
    replaced = [blob for blob in paths_by_blob if blob not in written]
    blobs.load(replaced)
    values = []
    for blob in replaced:
        with suppress(Unreadable):  # It is no part of the change, so there is nothing to report.
            values += Scan(Document.of_attachment(paths_by_blob[blob], blobs.read(blob)).text).values
    return Checked([], values)


def _list_commits(git: Git, revisions: list[str], under: Sequence[str]) -> list[Commit]:
    options = ("-c", "--no-renames", "--full-history", "--topo-order", "--reverse")
    paths = [path or "." for path in under]
    commits = log(git, *options, *revisions, "--", *paths)
    if git.shallow_boundary().intersection(commit.id for commit in commits):
        raise CannotRun("this shallow clone lacks some of the commits to check; run `git fetch --unshallow`")
    return commits


def _list_versions(checker: Checker, commits: list[Commit]) -> list[_Version]:
    """List, oldest first, the versions of learnings, attachments and files with promoted rules."""
    git = checker.repository.git
    config = checker.repository.config
    writes = []
    for commit in commits:
        writes += [(commit.id, change) for change in commit.changes if change.blob]
    pages = [change.blob for _, change in writes if may_hold_rules(config, change.path)]
    pages_with_rules = _select_blobs_with_rules(git, pages)

    versions = []
    for commit_id, change in writes:
        locations = config.locations([change.path])
        if change.blob in pages_with_rules and may_hold_rules(config, change.path):
            locations = [Location(change.path, "", THOUGHTS)]
        if locations and "credential" in checker.selection.severities(locations[0]):
            versions.append(_Version(commit_id, change, locations[0]))
    return versions


def _select_blobs_with_rules(git: Git, ids: list[str]) -> set[str]:
    if not git.kept_blobs.keys() >= set(ids) and git.is_partial():
        git.sizes(ids)  # This fetches the blobs that are not here.
    return {blob for blob, content in git.blobs_at_hand(ids, ATTACHMENT_BYTES) if holds_a_marker(content)}


def _check_version(checker: Checker, blobs: Blobs, version: _Version, known: set[str]) -> Checked:
    """Report the secrets that are not `known`, and add them to it."""
    commit, change, location = version
    try:
        document = Document.of_attachment(location.path, blobs.read(change.blob))
        subject = Subject(location, document, checker.around)
        hits = _find_new_hits(checker, blobs, subject, change, known)
    except Unreadable as error:
        subject = Subject(location, Document(""), checker.around)
        hits = [lint.report_unreadable(error)]
    findings = []
    for finding in lint.to_findings(subject, hits, checker.selection.severities(location)):
        message = f"in commit {commit[:12]}: {finding.message}"
        findings.append(finding._replace(message=message, help=_ADVICE, fix=None, commit=commit))
    return Checked(findings, subject.scan.values)


def _find_new_hits(
    checker: Checker, blobs: Blobs, subject: Subject, change: FileChange, known: set[str]
) -> list[lint.Hit]:
    """Return the hits on values that are neither `known` nor in the file before `change`.

    If there are hits, the values of both versions become `known`.
    Only the secret scan runs, as on an attachment.
    """
    location = subject.location
    hits = lint.apply_rules(subject, checker.selection.severities(location), lint.ATTACHMENT)
    is_instructions = may_hold_rules(checker.repository.config, location.path)
    if is_instructions:
        hits = hits_about_rules(subject, hits)
    if not hits:
        return []
    for blob in change.old_blobs:
        old = Subject(location, Document.of_any_bytes(blobs.read(blob)), checker.around)
        known.update(old.path_scan.values)
        if is_instructions:
            known.update(secrets_among_rules(old))
        else:
            known.update(old.scan.values)
    new_hits = [hit for hit in hits if not known.issuperset(_list_values(subject, hit))]
    for hit in new_hits:
        known.update(_list_values(subject, hit))
    return new_hits


def _list_values(subject: Subject, hit: lint.Hit) -> list[str]:
    """List the secrets that a hit is about. One without a span is about the name, or else the whole text."""
    if hit.violation.span is None:
        return subject.path_scan.values or subject.scan.values
    start, end = hit.violation.span
    return [subject.text[start:end]]
