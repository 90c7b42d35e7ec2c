"""Writing, confirming and updating a learning. The real rules run first, so no secret reaches the disk."""

import os
import posixpath
import re
from collections.abc import Iterator
from datetime import date
from itertools import count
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
from learning_hooks.core.locations import MAX_SLUG, SHARED, Location, is_learning_name, slugify
from learning_hooks.core.schema import MEMORY, TRIGGER_KEYS, Confirmation, category_name, key_name
from learning_hooks.core.windows_names import is_device_name, name_folder
from learning_hooks.core.yaml_edits import append_item
from learning_hooks.core.yaml_tree import scalar
from learning_hooks.lifecycle.draft_triggers import inherit_triggers, unset_keys
from learning_hooks.lifecycle.drafts import Draft, Setting, new_document, topic_from, updated_document
from learning_hooks.lifecycle.habits import Habits
from learning_hooks.lifecycle.history import LearningHistory
from learning_hooks.promote.proposal import promote_command_for
from learning_hooks.repo.repository import Repository, read_learning
from learning_hooks.repo.revision import full_revision, holder_of, revision
from learning_hooks.repo.root import ancestors, repository_name
from learning_hooks.repo.writer import locked
from learning_hooks.search.backends.mirror import mirror_changes
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.secrets.mask import masked_together
from learning_hooks.staleness.history import CodeHistory
from learning_hooks.triggers.reach import Reach

_FLAGS = {"tags": "--tag TAG", "symptoms": "--symptom TEXT", "category": "--category NAME"}

_MOST_SIMILAR = 3
_SHORTEST_SLUG = 10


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
            "similar": [each._asdict() for each in self.similar],
            "findings": [finding.as_json() for finding in self.findings],
        }


class Captured(NamedTuple):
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
        self.repository, self._shared, self._dry_run = repository, shared, dry_run
        self._everyone = everyone
        self._checker = Checker(repository)

    def _user(self) -> str:
        user = self.repository.user()
        if not user or user == SHARED:
            raise CannotRun("who is the author? Pass --author, or set git's user.name")
        return user

    def _setting(self, location: Location, author: str = "") -> Setting:
        rules = self.repository.config.folder_rules(location)
        schema = self._checker.around.schema(rules.schema) if rules.schema else None
        habits, project = Habits(self.repository, location), repository_name(self.repository.root)
        return Setting(location, habits, schema, rules.headings, date.today(), author, project)

    def _new_setting(self) -> Setting:
        user = self._user()
        return self._setting(capture_folder(self.repository, SHARED if self._shared else user), user)

    def categories_to_choose(self, prepared: Captured) -> list[str]:
        """For a draft without a category; empty where none is needed."""
        is_missed = any(finding.rule == "missing-category" for finding in prepared.findings)
        return list(self.repository.config.categories) if is_missed else self._new_setting().habits.subfolders

    def prepare(self, draft: Draft) -> Captured:
        """A new learning under a free name, checked but not written."""
        draft, setting = self._complete(draft), self._new_setting()
        # Derived from masked text: a secret that is cut or lower-cased would no longer be recognised.
        text, topic, category, *_ = masked_together(draft.text, draft.topic, draft.category, *_texts(draft))
        whole = Learning(setting.location, Document(text))
        topic = topic or _choose_topic(whole)
        known = {category_name(each): each for each in self.repository.config.categories}
        draft = draft._replace(category=known.get(category_name(draft.category), draft.category))
        day = Learning(setting.location, new_document(draft, topic, setting)).date or setting.day
        subfolder = setting.habits.subfolder(category or whole.category.rpartition("/")[2])
        setting = setting._replace(location=_free_location(self.repository, setting, subfolder, topic, day))
        document = new_document(draft, draft.topic or topic, setting)
        if setting.schema and document.frontmatter:
            # What we added unasked gives way to the team's schema.
            faults = {
                each.node.start for each in setting.schema.breaches(document.frontmatter.root) if each.node
            }
            refused = {
                key.text for key, value in document.frontmatter.pairs() if {key.start, value.start} & faults
            }
            document = new_document(draft, draft.topic or topic, setting, refused - {"category"})
        captured = self._checked(setting.location, None, document)
        advice = [*_advice(setting, draft, document, captured.blocked)]
        if not captured.blocked:
            advice += self._describe_triggers(setting.location, document)
            advice += self._describe_superseded(draft)
        return captured._replace(advice=tuple(advice))

    def _complete(self, draft: Draft) -> Draft:
        """Return the draft with its paths from the root, and with the triggers of what it supersedes."""
        draft = self._from_root(draft.tidied())
        return inherit_triggers(draft, self._read_superseded(draft))

    def _read_superseded(self, draft: Draft) -> list[Learning]:
        locations = filter(None, map(self.repository.config.locate, draft.supersedes))
        return [Record(location, self.repository.read).unmasked for location in locations]

    def _from_root(self, draft: Draft) -> Draft:
        """`applies_to` is read from the root, though it may be typed in a subfolder."""
        disk, here = self.repository.disk, self.repository.relative(".")

        def from_root(glob: str) -> str:
            start = _fixed_start(widen_to_files([glob])[0])
            is_from_here = here and start and not disk.exists(start) and disk.exists(f"{here}/{start}")
            return (
                posixpath.normpath(f"{here}/{glob}")
                if is_from_here or (here and start in (".", ".."))
                else glob
            )

        return draft._replace(applies_to=tuple(map(from_root, draft.applies_to)))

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

    def _checked(self, location: Location, before: bytes | None, document: Document) -> Captured:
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
        findings = [each._replace(fix=None) for each in findings]
        shown_path = findings[0].path if findings else location.path
        return Captured(Change(location.path, before, content), shown_path, findings)

    def similar(self, captured: Captured) -> list[tuple[Record, float]]:
        if captured.blocked:
            return []
        collection = Collection(self.repository, everyone=self._everyone)
        location = self.repository.config.locate(captured.change.path)
        assert location and captured.change.after, "it was prepared for a learnings folder"
        record = collection.make_record(location, lambda _: captured.change.after or b"")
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

    def write_new(self, draft: Draft, prepared: Captured) -> Captured:
        with locked(self.repository.root):
            if self.repository.disk.exists(prepared.change.path):  # taken since, by another capture
                self.repository.disk.forget_listings()
                prepared = self.prepare(draft)
            prepared = self._write(prepared)
        return self._mirrored(prepared)

    def _read_own(self, location: Location) -> Learning:
        if self.repository.is_somebody_elses(location) and not self._everyone:
            raise Refused(
                f"{location.path} is a personal learning of {location.user}; "
                f"add --author {location.user} if that is you, or else --everyone"
            )
        return read_learning(self.repository, location)

    def confirm(self, location: Location, triggers: Draft | None = None) -> Captured:
        """It adds no text, so what is wrong with the learning already does not stand in its way."""
        seen = Confirmation(date.today().isoformat(), self._user())
        with locked(self.repository.root):
            learning = self._read_own(location)
            document, before = learning.document, learning.document.encode()
            record = Record(location, lambda _: before)
            is_stale = bool(CodeHistory(self.repository).losses(record))
            # Once a day is enough, unless it went stale since.
            if is_stale or seen not in learning.confirmed:
                purpose = ", closes: stale" if is_stale else ""
                item = f"{{date: {seen.date}, author: {scalar(seen.author)}{purpose}}}"
                document = document.edited([append_item(document, "confirmed", item)])
            if triggers:
                document = self._apply_draft(Learning(location, document), triggers)
            captured = self._checked(location, before, document)
            new = without_known(captured.findings, self._checker.check(location, before).findings)
            captured = self._write(captured._replace(findings=new))
        return self._mirrored(self._advise_on_new_triggers(captured, learning, document))

    def _apply_draft(self, learning: Learning, draft: Draft) -> Document:
        """Keys are removed first, so that `--unset KEY` with that key's own flag replaces its value."""
        remaining = unset_keys(learning, draft.unset)
        return updated_document(remaining, self._complete(draft), self._setting(learning.location))

    def _advise_on_new_triggers(self, captured: Captured, old: Learning, document: Document) -> Captured:
        new = Learning(old.location, document)
        if captured.blocked or all(old.read(key) == new.read(key) for key in TRIGGER_KEYS):
            return captured
        return captured._replace(advice=tuple(self._describe_triggers(old.location, document)))

    def update(self, location: Location, draft: Draft, expected: str | None, force: bool = False) -> Captured:
        with locked(self.repository.root):
            learning = self._read_own(location)
            before = learning.document.encode()
            current = revision(self.repository.root, location.path, before)
            if expected is None:
                raise CannotRun(f"--update needs --expect REV; {location.path} is at revision {current}")
            if not self._is_revision(location.path, before, expected):
                raise Outdated(location.path, current)
            document = self._apply_draft(learning, draft)
            is_cut = len(document.markdown.blocks) < len(learning.document.markdown.blocks)
            if is_cut and not (
                force or self._dry_run or LearningHistory(self.repository, location).is_in_git()
            ):
                raise Refused(
                    f"this takes passages out of {location.path}, which git could not bring back; "
                    "--diff shows them. Give the whole text, commit it first, or add --force"
                )
            captured = self._write(self._checked(location, before, document))
        return self._mirrored(self._advise_on_new_triggers(captured, learning, document))

    def _is_revision(self, path: str, content: bytes, expected: str) -> bool:
        """`expected` names the content itself, or a commit that has the same."""
        current = full_revision(self.repository.root, path, content)
        if len(expected) >= 7 and current.startswith(expected.lower()):
            return True
        git, inner = holder_of(self.repository.root, path)
        return (
            git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{expected}:{inner}") == current
        )

    def _write(self, captured: Captured) -> Captured:
        if captured.blocked or self._dry_run or captured.change.before == captured.change.after:
            return captured
        self.repository.write([captured.change])
        return captured._replace(written=True)

    def _mirrored(self, captured: Captured) -> Captured:
        if captured.written:
            mirror_changes(self.repository, [captured.change])
        return captured

    def result(self, captured: Captured, similar: list[tuple[Record, float]]) -> CaptureResult:
        content = captured.change.after if captured.written else captured.change.before
        return CaptureResult(
            captured.shown_path,
            captured.written,
            [self.describe_similar(record, score) for record, score in similar],
            revision(self.repository.root, captured.change.path, content) if content else None,
            captured.findings,
            list(captured.advice),
        )


def _choose_topic(learning: Learning) -> str:
    """Take the topic that a whole file gives, or else make one from the text."""
    topic_keys = {"topic", "title", learning.location.preset.topic_key}
    if learning.document.frontmatter and (learning.heading or topic_keys & learning.fields.keys()):
        return learning.topic
    return topic_from(learning.document.body)


def _reaches_agents_of(old: Record, new: Record) -> bool:
    """What only one subagent is told is still news to the others."""
    if not old.agents:
        return True
    return bool(new.agents) and set(new.agents).issubset(old.agents)


def _is_split_from(new: Record, old: Record) -> bool:
    """Whether `new` names the longer note `old`, or quotes a passage of it that is not its main lesson."""
    if not new.may_be_part_of(old):
        return False
    if posixpath.basename(old.shown.path) in new.shown.document.text:
        return True
    passage = " ".join(re.sub(r"(?m)^#+ .*", "", new.shown.document.body).split()).rstrip(".")
    is_main_lesson = passage in old.lesson or passage in old.topic
    return not is_main_lesson and passage in " ".join(old.shown.document.body.split())


def _fixed_start(glob: str) -> str:
    """Its first folder or file name, unless that is a pattern."""
    first = glob.partition("/")[0]
    return "" if set(first) & set("*?[{!") else first


def _texts(draft: Draft) -> list[str]:
    """A value may be recognised as a secret in any one of them, and stand bare in another."""
    listed = (*draft.symptoms, *draft.watch_for, *draft.watch_command, *draft.applies_when)
    return [draft.rule, draft.evidence, *listed, *(f"{key}: {value}" for key, value in draft.keys)]


def _advice(setting: Setting, draft: Draft, document: Document, blocked: bool) -> Iterator[str]:
    habits, learning = setting.habits, Learning(setting.location, document)

    def flags(keys: list[str]) -> str:
        lacking = {
            key: ", ".join(habits.common_values(key)) for key in keys if key_name(key) not in learning.fields
        }
        return "".join(
            f"\n  {_FLAGS.get(key, f'--set {key}=VALUE')}" + f", such as {values}" * bool(values)
            for key, values in lacking.items()
        )

    if setting.schema and (lacking := flags(setting.schema.required)):
        yield f"The schema asks for:{lacking}"
    if blocked:
        return
    subfolder = setting.location.inner_path.rpartition("/")[0]
    known = ", ".join(habits.subfolders[:20])
    if subfolder and subfolder not in habits.subfolders:
        yield f"The subfolder {subfolder} is new. Move the learning if one of these fits: {known}"
    elif subfolder and not (draft.category or learning.category):
        yield f"Without --category it goes to the fullest subfolder. There are: {known}"
    if habits.has_frontmatter and (lacking := flags([key for key in habits.keys if key != "category"])):
        yield f"Most learnings here also have:{lacking}"
    if empty := [each for each in setting.headings if _is_empty_section(document, each.lstrip("# "))]:
        yield f"Still to be filled in: {', '.join(empty)}"


def _is_empty_section(document: Document, heading: str) -> bool:
    return f"\n## {heading}\n\n## " in f"{document.text}\n## "


class Outdated(Refused):
    def __init__(self, path: str, current: str) -> None:
        super().__init__(f"{path} has changed and is now at revision {current}; read it again, then retry")
        self.revision = current


def capture_folder(repository: Repository, user: str) -> Location:
    """The location of a file in the first configured folder that exists, else in `user`'s own."""
    config = repository.config
    # An agent finds its memories through an index that only it keeps, so none is written there.
    folders = [
        each for each, preset in config.folders if preset is not MEMORY and repository.disk.exists(each)
    ]
    if config.personal_folder and config.personal_folder[1] == user:
        folders.append(config.personal_folder[0])
    folders.append(posixpath.join(_nearest_thoughts(repository), name_folder(user), "learnings"))
    location = config.locate(posixpath.join(folders[0], "new.md"))
    assert location, "each of these is a learnings folder"
    return location


def _nearest_thoughts(repository: Repository) -> str:
    """In a monorepo, that of the package being worked in."""
    inside = (folder for folder in ancestors(repository.cwd) if len(folder) > len(repository.root))
    candidates = (os.path.join(folder, "thoughts") for folder in inside)
    return next((repository.relative(each) for each in candidates if os.path.isdir(each)), "thoughts")


def _free_location(
    repository: Repository, setting: Setting, subfolder: str, topic: str, day: date
) -> Location:
    """Under a name that no file has, in any letter case or in the archive."""
    location = setting.location._replace(path=posixpath.join(setting.location.folder, subfolder, "new.md"))
    if not location.is_learning or location.archived:  # a category such as `templates`
        location = setting.location
    folder = posixpath.dirname(location.path)
    taken = {
        *repository.disk.spellings(folder),
        *repository.disk.spellings(posixpath.dirname(location.archived_path)),
    }
    lead = f"{setting.author}-" if location.user == SHARED else ""

    def numbered(number: int) -> str:
        suffix = f"-{number}" if number > 1 else ""
        words = slugify(topic, max(MAX_SLUG - len(lead + suffix), _SHORTEST_SLUG)) or "learning"
        return setting.habits.file_name(lead + words + suffix, day)

    def is_free(name: str) -> bool:
        return name.casefold() not in taken and is_learning_name(name) and not is_device_name(name)

    name = next(filter(is_free, map(numbered, count(1))))
    return location._replace(path=posixpath.join(folder, name))
