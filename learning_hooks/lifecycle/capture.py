"""Writing, confirming and updating a learning. The real rules run first, so no secret reaches the disk."""

import posixpath
import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from learning_hooks.check.added_secrets import find_added_secrets
from learning_hooks.check.checker import Checker
from learning_hooks.check.finding import Finding, count_errors
from learning_hooks.check.novelty import without_known
from learning_hooks.check.rules.rule import Subject
from learning_hooks.check.rules.suppressions import LEAK_RULES
from learning_hooks.core.anchors import widen_to_files
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import SHARED, Location
from learning_hooks.core.schema import TRIGGER_KEYS, Confirmation, category_name
from learning_hooks.core.yaml_edits import append_item
from learning_hooks.core.yaml_writing import write_inline
from learning_hooks.lifecycle.advice import advise_on_habits, advise_on_schema
from learning_hooks.lifecycle.documents import Setting, make_document, update_document
from learning_hooks.lifecycle.draft_triggers import inherit_triggers, unset_keys
from learning_hooks.lifecycle.drafts import Draft, make_topic, tidy_draft
from learning_hooks.lifecycle.habits import Habits
from learning_hooks.lifecycle.history import LearningHistory
from learning_hooks.lifecycle.placement import choose_folder, choose_free_location
from learning_hooks.promote.proposal import promote_command_for
from learning_hooks.repo.repository import Repository, read_learning
from learning_hooks.repo.revision import full_revision, holder_of, revision
from learning_hooks.repo.root import repository_name
from learning_hooks.repo.writer import hold_lock
from learning_hooks.search.backends.mirror import mirror_changes
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.secrets.mask import masked_together
from learning_hooks.staleness.history import CodeHistory
from learning_hooks.triggers.reach import Reach

_MOST_SIMILAR = 3


class SimilarLearning(NamedTuple):
    path: str
    topic: str
    score: float
    lesson: str  # empty where the topic says it best
    revision: str  # for `--update PATH --expect REV`


class CaptureResult(NamedTuple):
    path: str
    written: bool
    similar: list[SimilarLearning]
    revision: str | None
    findings: list[Finding]
    advice: list[str]  # on what the folder's other learnings have, and this one lacks

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {
            "similar": [learning._asdict() for learning in self.similar],
            "findings": [finding.as_json() for finding in self.findings],
        }


class CaptureAttempt(NamedTuple):
    """A checked change to one learning, and whether it has been written."""

    change: Change
    shown_path: str
    findings: list[Finding]
    advice: tuple[str, ...] = ()
    written: bool = False

    @property
    def blocked(self) -> bool:
        return bool(count_errors(self.findings))


class Capturer:
    def __init__(
        self,
        repository: Repository,
        shared: bool = False,
        dry_run: bool = False,
        everyone: bool = False,
    ) -> None:
        """Other people's personal learnings are compared and edited only for `everyone`."""
        self.repository = repository
        self._shared = shared
        self._dry_run = dry_run
        self._everyone = everyone
        self._checker = Checker(repository)

    def _require_user(self) -> str:
        user = self.repository.user()
        if not user or user == SHARED:
            raise CannotRun("who is the author? Pass --author, or set git's user.name")
        return user

    def _make_setting(self, location: Location, author: str = "") -> Setting:
        rules = self.repository.config.folder_rules(location)
        schema = self._checker.around.schema(rules.schema) if rules.schema else None
        habits = Habits(self.repository, location)
        project = repository_name(self.repository.root)
        return Setting(location, habits, schema, rules.headings, date.today(), author, project)

    def _make_new_setting(self) -> Setting:
        user = self._require_user()
        owner = SHARED if self._shared else user
        return self._make_setting(choose_folder(self.repository, owner), user)

    def categories_to_choose(self, prepared: CaptureAttempt) -> list[str]:
        """Return those that a draft without a category could take. There are none if it needs none."""
        if any(finding.rule == "missing-category" for finding in prepared.findings):
            return list(self.repository.config.categories)
        return self._make_new_setting().habits.subfolders

    def prepare(self, draft: Draft) -> CaptureAttempt:
        """Make a new learning under a free name, and check it. Nothing is written."""
        draft = self._complete(draft)
        setting = self._make_new_setting()
        # Names come from masked text: a secret that is cut or lower-cased would no longer be recognised.
        text, topic, category, *_ = masked_together(
            draft.text, draft.topic, draft.category, *_list_other_texts(draft)
        )
        masked = Learning(setting.location, Document(text))
        topic = topic or _choose_topic(masked)
        spellings = {category_name(known): known for known in self.repository.config.categories}
        draft = draft._replace(category=spellings.get(category_name(draft.category), draft.category))

        # A whole file may bring its own date, which its name then takes.
        day = Learning(setting.location, make_document(draft, topic, setting)).date or setting.day
        subfolder = setting.habits.choose_subfolder(category or masked.category.rpartition("/")[2])
        location = choose_free_location(self.repository, setting, subfolder, topic, day)
        setting = setting._replace(location=location)

        document = make_document(draft, draft.topic or topic, setting)
        refused_keys = _list_refused_keys(setting, document) - {"category"}
        if refused_keys:  # What we added unasked gives way to the team's schema.
            document = make_document(draft, draft.topic or topic, setting, refused_keys)
        attempt = self._check(location, None, document)
        advice = list(advise_on_schema(setting, document))
        if not attempt.blocked:
            advice += advise_on_habits(setting, draft, document)
            advice += self._describe_triggers(location, document)
            advice += self._describe_superseded(draft)
        return attempt._replace(advice=tuple(advice))

    def _complete(self, draft: Draft) -> Draft:
        """Return the draft with its paths from the root, and with the triggers of what it supersedes."""
        draft = tidy_draft(draft)
        draft = draft._replace(applies_to=tuple(map(self._spell_from_root, draft.applies_to)))
        return inherit_triggers(draft, self._read_superseded(draft))

    def _read_superseded(self, draft: Draft) -> list[Learning]:
        locations = [self.repository.config.locate(path) for path in draft.supersedes]
        return [Record(location, self.repository.read).unmasked for location in locations if location]

    def _spell_from_root(self, glob: str) -> str:
        """`applies_to` is read from the root, though it may be typed in a subfolder."""
        here = self.repository.relative(".")
        start = _find_fixed_start(widen_to_files([glob])[0])
        if not here or not start:
            return glob
        disk = self.repository.disk
        exists_only_here = not disk.exists(start) and disk.exists(f"{here}/{start}")
        if exists_only_here or start in (".", ".."):
            return posixpath.normpath(f"{here}/{glob}")
        return glob

    def _describe_triggers(self, location: Location, document: Document) -> Iterator[str]:
        return Reach(self.repository, Learning(location, document)).describe_triggers()

    def _describe_superseded(self, draft: Draft) -> Iterator[str]:
        for old in self._read_superseded(draft):
            keys = [key for key in TRIGGER_KEYS if set(old.read(key) or ()) & set(getattr(draft, key))]
            if keys:
                yield f"Kept from the old learning: {', '.join(keys)}. `--unset KEY` leaves one out."
            if old.promoted_to:
                undo = promote_command_for(old.path, "--undo")
                yield f"The old learning's rule stays in {', '.join(old.promoted_to)}; `{undo}` takes it out."

    def _check(self, location: Location, before: bytes | None, document: Document) -> CaptureAttempt:
        try:
            content = document.encode()
        except UnicodeEncodeError:
            raise CannotRun("the text is not valid UTF-8") from None
        findings = self._checker.merged_findings([self._checker.check(location, content)])
        subject = Subject(location, document, self._checker.around)
        leaks = find_added_secrets(subject, before, self.repository.secrets)
        if leaks:
            findings = leaks + [finding for finding in findings if finding.rule not in LEAK_RULES]
        # No fix is on offer for a file that is not written.
        findings = [finding._replace(fix=None) for finding in findings]
        shown_path = findings[0].path if findings else location.path
        return CaptureAttempt(Change(location.path, before, content), shown_path, findings)

    def find_similar(self, attempt: CaptureAttempt) -> list[tuple[Record, float]]:
        """Return the few learnings that a new one may repeat, with their scores."""
        if attempt.blocked:
            return []
        collection = Collection(self.repository, everyone=self._everyone)
        location = self.repository.config.locate(attempt.change.path)
        assert location, "it was prepared for a learnings folder"
        assert attempt.change.after, "it was prepared for a learnings folder"
        record = collection.make_record(location, lambda _: attempt.change.after or b"")
        replaced = {collection.resolve(location, reference) for reference in record.supersedes}
        similar = []
        for other, score in collection.find_similar(record):
            if (
                other.path not in replaced
                and _reaches_agents_of(other, record)
                and not _is_split_from(record, other)
            ):
                similar.append((other, score))
        return similar[:_MOST_SIMILAR]

    def describe_similar(self, record: Record, score: float) -> SimilarLearning:
        current = revision(self.repository.root, record.path, record.unmasked.document.encode())
        return SimilarLearning(record.shown.path, record.topic, round(score, 2), record.lesson, current)

    def write_new(self, draft: Draft, prepared: CaptureAttempt) -> CaptureAttempt:
        with hold_lock(self.repository.root):
            if self.repository.disk.exists(prepared.change.path):  # taken since, by another capture
                self.repository.disk.forget_listings()
                prepared = self.prepare(draft)
            prepared = self._write(prepared)
        return self._mirror(prepared)

    def _read_own(self, location: Location) -> Learning:
        if self.repository.is_somebody_elses(location) and not self._everyone:
            raise Refused(
                f"{location.path} is a personal learning of {location.user}; "
                f"add --author {location.user} if that is you, or else --everyone"
            )
        return read_learning(self.repository, location)

    def confirm(self, location: Location, triggers: Draft | None = None) -> CaptureAttempt:
        """Record that it held true again. What is wrong with it already does not stand in the way."""
        today = date.today()
        seen = Confirmation(today.isoformat(), self._require_user())
        with hold_lock(self.repository.root):
            learning = self._read_own(location)
            document = learning.document
            before = document.encode()
            record = Record(location, lambda _: before)
            is_stale = bool(CodeHistory(self.repository).losses(record))
            # Once a day is enough, unless it went stale since.
            if is_stale or seen not in learning.confirmed:
                entry = {"date": today, "author": seen.author}
                if is_stale:
                    entry["closes"] = "stale"
                document = document.apply_edits([append_item(document, "confirmed", write_inline(entry))])
            if triggers:
                document = self._apply_draft(Learning(location, document), triggers)
            attempt = self._check(location, before, document)
            new = without_known(attempt.findings, self._checker.check(location, before).findings)
            attempt = self._write(attempt._replace(findings=new))
        return self._mirror(self._advise_on_new_triggers(attempt, learning, document))

    def _apply_draft(self, learning: Learning, draft: Draft) -> Document:
        """Keys are removed first, so that `--unset KEY` with that key's own flag replaces its value."""
        remaining = unset_keys(learning, draft.unset)
        return update_document(remaining, self._complete(draft), self._make_setting(learning.location))

    def _advise_on_new_triggers(
        self, attempt: CaptureAttempt, old: Learning, document: Document
    ) -> CaptureAttempt:
        new = Learning(old.location, document)
        if attempt.blocked or all(old.read(key) == new.read(key) for key in TRIGGER_KEYS):
            return attempt
        return attempt._replace(advice=tuple(self._describe_triggers(old.location, document)))

    def update(
        self, location: Location, draft: Draft, expected: str | None, force: bool = False
    ) -> CaptureAttempt:
        with hold_lock(self.repository.root):
            learning = self._read_own(location)
            before = learning.document.encode()
            current = revision(self.repository.root, location.path, before)
            if expected is None:
                raise CannotRun(f"--update needs --expect REV; {location.path} is at revision {current}")
            if not self._is_revision(location.path, before, expected):
                raise Outdated(location.path, current)
            document = self._apply_draft(learning, draft)
            is_cut = len(document.markdown.blocks) < len(learning.document.markdown.blocks)
            may_cut = force or self._dry_run
            if is_cut and not may_cut and not LearningHistory(self.repository, location).is_in_git():
                raise Refused(
                    f"this takes passages out of {location.path}, which git could not bring back; "
                    "--diff shows them. Give the whole text, commit it first, or add --force"
                )
            attempt = self._write(self._check(location, before, document))
        return self._mirror(self._advise_on_new_triggers(attempt, learning, document))

    def _is_revision(self, path: str, content: bytes, expected: str) -> bool:
        """`expected` names the content itself, or a commit that has the same."""
        current = full_revision(self.repository.root, path, content)
        if len(expected) >= 7 and current.startswith(expected.lower()):
            return True
        git, inner = holder_of(self.repository.root, path)
        return (
            git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{expected}:{inner}") == current
        )

    def _write(self, attempt: CaptureAttempt) -> CaptureAttempt:
        if attempt.blocked or self._dry_run or attempt.change.before == attempt.change.after:
            return attempt
        self.repository.write([attempt.change])
        return attempt._replace(written=True)

    def _mirror(self, attempt: CaptureAttempt) -> CaptureAttempt:
        """Tell the back ends. They may be slow, so this is done once the lock is released."""
        if attempt.written:
            mirror_changes(self.repository, [attempt.change])
        return attempt

    def make_result(self, attempt: CaptureAttempt, similar: list[tuple[Record, float]]) -> CaptureResult:
        content = attempt.change.after if attempt.written else attempt.change.before
        return CaptureResult(
            attempt.shown_path,
            attempt.written,
            [self.describe_similar(record, score) for record, score in similar],
            revision(self.repository.root, attempt.change.path, content) if content else None,
            attempt.findings,
            list(attempt.advice),
        )


def _list_refused_keys(setting: Setting, document: Document) -> set[str]:
    """Return the keys whose name or value the team's schema refuses."""
    block = document.frontmatter
    if not setting.schema or not block:
        return set()
    faults = {breach.node.start for breach in setting.schema.breaches(block.root) if breach.node}
    return {key.text for key, value in block.pairs() if key.start in faults or value.start in faults}


def _choose_topic(learning: Learning) -> str:
    """Take the topic that a whole file gives, or else make one from the text."""
    topic_keys = {"topic", "title", learning.location.preset.topic_key}
    if learning.document.frontmatter and (learning.heading or topic_keys & learning.fields.keys()):
        return learning.topic
    return make_topic(learning.document.body)


def _reaches_agents_of(old: Record, new: Record) -> bool:
    """What only one subagent is told is still news to the others."""
    if not old.agents:
        return True
    return bool(new.agents) and set(new.agents).issubset(old.agents)


def _is_split_from(new: Record, old: Record) -> bool:
    """Tell whether `new` names the longer note `old`, or is a passage of it other than its main lesson."""
    if not new.may_be_part_of(old):
        return False
    if posixpath.basename(old.shown.path) in new.shown.document.text:
        return True
    passage = " ".join(re.sub(r"(?m)^#+ .*", "", new.shown.document.body).split()).rstrip(".")
    is_main_lesson = passage in old.lesson or passage in old.topic
    return not is_main_lesson and passage in " ".join(old.shown.document.body.split())


def _find_fixed_start(glob: str) -> str:
    """Return its first folder or file name, unless that is a pattern."""
    first = glob.partition("/")[0]
    return "" if set(first) & set("*?[{!") else first


def _list_other_texts(draft: Draft) -> list[str]:
    """A value may be recognised as a secret in any one of them, and stand bare in another."""
    texts = [draft.rule, draft.evidence]
    for key in TRIGGER_KEYS:
        texts += getattr(draft, key)
    return texts + [f"{key}: {value}" for key, value in draft.keys]


class Outdated(Refused):
    def __init__(self, path: str, current: str) -> None:
        super().__init__(f"{path} has changed and is now at revision {current}; read it again, then retry")
        self.revision = current
