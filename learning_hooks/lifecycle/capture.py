"""Writing, confirming and updating a learning. The real rules run first, so no secret reaches the disk."""

import os
import posixpath
from datetime import date
from itertools import count
from typing import NamedTuple

from learning_hooks.check.checker import Checker
from learning_hooks.check.finding import Finding, count_errors
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import ARCHIVE, MAX_SLUG, SHARED, Location, Name, is_learning_name, slugify
from learning_hooks.core.schema import Confirmation, category_name
from learning_hooks.core.yaml_edits import append_item
from learning_hooks.core.yaml_tree import scalar
from learning_hooks.lifecycle.drafts import Draft, new_document, topic_from, updated_document
from learning_hooks.repo.repository import Repository, read_learning
from learning_hooks.repo.revision import full_revision, revision
from learning_hooks.repo.root import ancestors, repository_name
from learning_hooks.repo.writer import apply_changes, locked
from learning_hooks.search.backends.enabled import mirror
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.secrets.mask import masked_together

_MOST_SIMILAR = 3
_SHORTEST_SLUG = 10


class SimilarLearning(NamedTuple):
    path: str
    topic: str
    score: float


class CaptureResult(NamedTuple):
    path: str
    written: bool
    similar: list[SimilarLearning]
    revision: str | None
    findings: list[Finding]

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {
            "similar": [each._asdict() for each in self.similar],
            "findings": [finding.as_json() for finding in self.findings],
        }


class Captured(NamedTuple):
    change: Change
    shown_path: str
    findings: list[Finding]
    written: bool = False

    @property
    def blocked(self) -> bool:
        return bool(count_errors(self.findings))

    def result(self, similar: list[tuple[Record, float]]) -> CaptureResult:
        content = self.change.after if self.written else self.change.before
        listed = [SimilarLearning(each.shown.path, each.topic, round(score, 2)) for each, score in similar]
        return CaptureResult(
            self.shown_path, self.written, listed, revision(content) if content else None, self.findings
        )


class Capturer:
    def __init__(
        self, repository: Repository, author: str | None = None, shared: bool = False, dry_run: bool = False
    ) -> None:
        self.repository, self._author, self._shared, self._dry_run = repository, author, shared, dry_run
        # Named, so that no setting can let a secret through to the disk.
        rules = (*repository.config.rules, ("credential", "error"))
        self._checker = Checker(Repository(repository.root, repository.config._replace(rules=rules)))

    def _user(self) -> str:
        user = self.repository.user(self._author)
        if not user or user == SHARED:
            raise CannotRun("who is the author? Pass --author, or set git's user.name")
        return user

    def prepare(self, draft: Draft) -> Captured:
        """A new learning under a free name, checked but not written."""
        user, day = self._user(), date.today()
        location = capture_folder(self.repository, SHARED if self._shared else user)
        # Derived from masked text: a secret that is cut or lower-cased would no longer be recognised.
        text, topic = masked_together(draft.text, draft.topic)
        whole = Learning(location, Document(text))
        topic = " ".join(topic.split()) or (whole.topic if whole.document.frontmatter else topic_from(text))
        known = {category_name(each): each for each in self.repository.config.categories}
        category = known.get(category_name(draft.category), draft.category)
        draft = draft._replace(
            topic=" ".join(draft.topic.split()) or ("" if whole.document.frontmatter else topic),
            category=category,
        )
        document = new_document(draft, location.preset, day, user, repository_name(self.repository.root))
        day = Learning(location, document).date or day
        location = free_location(self.repository, location, topic, user, day)
        return self._checked(location, None, document)

    def _checked(self, location: Location, before: bytes | None, document: Document) -> Captured:
        try:
            content = document.encode()
        except UnicodeEncodeError:
            raise CannotRun("the text is not valid UTF-8") from None
        # No fix is on offer for a file that is not written.
        findings = [each._replace(fix=None) for each in self._checker.check(location, content).findings]
        shown_path = findings[0].path if findings else location.path
        return Captured(Change(location.path, before, content), shown_path, findings)

    def similar(self, captured: Captured) -> list[tuple[Record, float]]:
        if captured.blocked:
            return []
        collection = Collection(self.repository)
        location = self.repository.config.locate(captured.change.path)
        assert location and captured.change.after, "it was prepared for a learnings folder"
        record = Record(location, lambda _: captured.change.after or b"")
        replaced = {collection.resolve(location, reference) for reference in record.supersedes}
        return [each for each in collection.similar(record) if each[0].path not in replaced][:_MOST_SIMILAR]

    def write_new(self, draft: Draft, prepared: Captured) -> Captured:
        with locked(self.repository.root):
            if self.repository.disk.exists(prepared.change.path):  # taken since, by another capture
                self.repository.disk.forget_listings()
                prepared = self.prepare(draft)
            prepared = self._write(prepared)
        return self._mirrored(prepared)

    def confirm(self, location: Location) -> Captured:
        seen = Confirmation(date.today().isoformat(), self._user())
        with locked(self.repository.root):
            learning = read_learning(self.repository, location)
            document = learning.document
            if seen not in learning.confirmed:
                item = f"{{date: {seen.date}, author: {scalar(seen.author)}}}"
                document = document.edited([append_item(document, "confirmed", item)])
            captured = self._write(self._checked(location, learning.document.encode(), document))
        return self._mirrored(captured)

    def update(self, location: Location, draft: Draft, expected: str | None) -> Captured:
        with locked(self.repository.root):
            learning = read_learning(self.repository, location)
            before = learning.document.encode()
            if expected is None:
                raise CannotRun(
                    f"--update needs --expect REV; {location.path} is at revision {revision(before)}"
                )
            if not self._is_revision(location.path, before, expected):
                raise Outdated(location.path, revision(before))
            captured = self._write(self._checked(location, before, updated_document(learning, draft)))
        return self._mirrored(captured)

    def _is_revision(self, path: str, content: bytes, expected: str) -> bool:
        """`expected` names the content itself, or a commit that has the same."""
        if len(expected) >= 7 and full_revision(content).startswith(expected.lower()):
            return True
        git = self.repository.git
        committed = git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{expected}:{path}")
        return committed is not None and committed == git.ask("hash-object", "--", path)

    def _write(self, captured: Captured) -> Captured:
        if captured.blocked or self._dry_run or captured.change.before == captured.change.after:
            return captured
        apply_changes(self.repository.root, [captured.change])
        self.repository.disk.forget_listings()
        return captured._replace(written=True)

    def _mirrored(self, captured: Captured) -> Captured:
        if captured.written:
            mirror(self.repository, [captured.change])
        return captured


class Outdated(Refused):
    def __init__(self, path: str, current: str) -> None:
        super().__init__(f"{path} has changed and is now at revision {current}; read it again, then retry")
        self.revision = current


def capture_folder(repository: Repository, user: str) -> Location:
    """The location of a file in the first configured folder that exists, else in `user`'s own."""
    config = repository.config
    folders = [folder for folder, _ in config.folders if repository.disk.exists(folder)]
    if config.personal_folder and config.personal_folder[1] == user:
        folders.append(config.personal_folder[0])
    folders.append(posixpath.join(_nearest_thoughts(repository), user, "learnings"))
    location = config.locate(posixpath.join(folders[0], "new.md"))
    assert location, "each of these is a learnings folder"
    return location


def _nearest_thoughts(repository: Repository) -> str:
    """In a monorepo, that of the package being worked in."""
    inside = (folder for folder in ancestors(repository.cwd) if len(folder) > len(repository.root))
    candidates = (os.path.join(folder, "thoughts") for folder in inside)
    return next((repository.relative(each) for each in candidates if os.path.isdir(each)), "thoughts")


def free_location(repository: Repository, location: Location, topic: str, author: str, day: date) -> Location:
    """`location` under a name that no file has, in any letter case or in the archive."""
    taken = {
        *repository.disk.spellings(location.folder),
        *repository.disk.spellings(posixpath.join(location.folder, ARCHIVE)),
    }
    lead = f"{author}-" if location.user == SHARED else ""

    def numbered(number: int) -> str:
        suffix = f"-{number}" if number > 1 else ""
        words = slugify(topic, max(MAX_SLUG - len(lead + suffix), _SHORTEST_SLUG)) or "learning"
        return str(Name(day.isoformat() if location.preset.dated_names else "", lead + words + suffix, ".md"))

    name = next(
        name for name in map(numbered, count(1)) if name.casefold() not in taken and is_learning_name(name)
    )
    return location._replace(path=posixpath.join(location.folder, name))
