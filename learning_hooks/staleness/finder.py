"""Which learnings a run of commits has made stale.

A learning is stale when something that it relies on is gone: an anchor, a cited file, a script that it tells
you to run, or a quoted name that the repository itself defined. Only a removal that git recorded counts,
since a missing path or an unknown name may be an example or a library's.
"""

import re
from collections.abc import Iterator

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.markers import find_promoted, span_of
from learning_hooks.check.rules.suppressions import STALE, find_suppressions
from learning_hooks.core.anchors import Anchor
from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.repo.removals import Removals
from learning_hooks.repo.repository import Repository
from learning_hooks.staleness.citations import Citations
from learning_hooks.staleness.losses import Loss, LossKind, Suspicion
from learning_hooks.staleness.lost_definitions import find_lost_anchors, find_new_homes
from learning_hooks.staleness.lost_files import find_lost_files
from learning_hooks.staleness.lost_names import find_lost_names
from learning_hooks.staleness.lost_scripts import find_lost_scripts
from learning_hooks.staleness.source_words import find_paths_in_use
from learning_hooks.staleness.updates import EarlierVersions

_MOST_LOSSES = 50  # of one learning

Suspicions = dict[str, list[Suspicion]]  # by the file that cites them


class LossFinder:
    def __init__(self, repository: Repository, removals: Removals) -> None:
        self._repository = repository
        self._removals = removals
        self._rules_by_file: dict[str, tuple[Document, dict[str, tuple[int, int]]]] = {}

    def find_in_learnings(self, learnings: list[Learning]) -> dict[str, list[Loss]]:
        """Return the losses of each learning that has any."""
        texts = [Citations(learning) for learning in learnings]
        suspicions = self._suspect_files_and_scripts(texts)
        self._suspect_anchors(texts, suspicions)
        for path, names in find_lost_names(texts, self._removals).items():
            suspicions[path] += names
        return self._confirm(texts, suspicions)

    def find_in_instructions(self, files: list[Learning]) -> dict[str, list[Loss]]:
        """Return the files and scripts that instruction files have lost, outside their promoted rules."""
        texts = [Citations(file, is_instruction_file=True) for file in files]
        suspicions = self._suspect_files_and_scripts(texts)
        for file in files:
            if suspicions[file.path]:
                suspicions[file.path] = _drop_lines(
                    suspicions[file.path], _list_promoted_lines(file.document)
                )
        return self._confirm(texts, suspicions)

    def _suspect_files_and_scripts(self, texts: list[Citations]) -> Suspicions:
        scripts = {script for citations in texts for script in citations.scripts}
        lost_scripts = find_lost_scripts(scripts, self._removals)
        suspicions: Suspicions = {}
        for citations in texts:
            own = list(find_lost_files(citations, self._removals, self._repository.tree))
            for script in citations.scripts.keys() & lost_scripts.keys():
                lines = citations.list_script_lines(script)
                if lines:
                    age, file = lost_scripts[script]
                    own.append(Suspicion(LossKind.SCRIPT, script.name, script.name, lines, age, held_by=file))
            suspicions[citations.learning.path] = own
        return suspicions

    def _suspect_anchors(self, texts: list[Citations], suspicions: Suspicions) -> None:
        """Add the lost anchors. Each takes the place of its file, if that is gone too."""
        departures = find_lost_anchors({anchor for text in texts for anchor in text.anchors}, self._removals)
        new_homes = find_new_homes(list(departures.values()), self._removals)
        if not self._removals.is_complete:
            return
        for citations in texts:
            path = citations.learning.path
            for anchor, (written, line) in citations.anchors.items():
                if anchor not in departures:
                    continue
                new_home = new_homes.get(departures[anchor])
                moved_to = str(Anchor(new_home, anchor.name)) if new_home else None
                of_its_file = [one for one in suspicions[path] if one.name == anchor.path]
                suspicions[path] = [
                    *(one for one in suspicions[path] if one.name != anchor.path),
                    *_drop_lines(of_its_file, {line}),
                    Suspicion(
                        LossKind.ANCHOR, str(anchor), written, [line], departures[anchor].age, None, moved_to
                    ),
                ]

    def _confirm(self, texts: list[Citations], suspicions: Suspicions) -> dict[str, list[Loss]]:
        """Make losses of the suspicions that nobody has suppressed or answered since."""
        for citations in texts:
            learning = citations.learning
            if suspicions[learning.path]:
                in_order = sorted(suspicions[learning.path], key=lambda one: (one.lines[0], one.cited))
                suspicions[learning.path] = _drop_suppressed(learning.document, in_order[:_MOST_LOSSES])
        earlier = EarlierVersions(self._repository, self._removals, suspicions)
        losses_by_path = {}
        for citations in texts:
            learning = citations.learning
            still_open = [
                one for one in suspicions[learning.path] if earlier.is_unchanged_since(learning, one)
            ]
            losses = _merge_spellings([self._describe(learning, suspicion) for suspicion in still_open])
            if losses:
                losses_by_path[learning.path] = losses
        losses_by_path = self._drop_made_files(losses_by_path)
        return {path: _drop_anchors_of_deleted_files(losses) for path, losses in losses_by_path.items()}

    def _drop_made_files(self, losses_by_path: dict[str, list[Loss]]) -> dict[str, list[Loss]]:
        """A file has only left git if it is ignored now, or if the code makes it at run time."""
        deleted: set[str] = set()
        for losses in losses_by_path.values():
            deleted.update(loss.name for loss in losses if loss.kind == LossKind.FILE and not loss.moved_to)
        if not deleted:
            return losses_by_path
        ignored = self._repository.git.list_ignored([*deleted, *(f"{path}/" for path in deleted)])
        made = {path.rstrip("/") for path in ignored}
        made.update(find_paths_in_use(deleted - made, self._removals))
        kept_by_path = {}
        for path, losses in losses_by_path.items():
            kept = [loss for loss in losses if loss.kind != LossKind.FILE or loss.name not in made]
            if kept:
                kept_by_path[path] = kept
        return kept_by_path

    def _describe(self, learning: Learning, suspicion: Suspicion) -> Loss:
        commit = self._removals.commits[suspicion.age]
        moved_to = suspicion.moved_to
        if suspicion.kind is LossKind.FILE:
            moved_to = self._removals.find_destination(suspicion.name)
        return Loss(
            name=suspicion.name,
            line=suspicion.lines[0],
            kind=suspicion.kind,
            moved_to=moved_to,
            held_by=suspicion.held_by,
            commit=commit.id,
            date=commit.date,
            rules=tuple(self._find_rules_citing(learning, suspicion.cited)),
            cited_as=(suspicion.cited,),
        )

    def _find_rules_citing(self, learning: Learning, cited: str) -> Iterator[tuple[str, int]]:
        """Yield the file and line at which a rule promoted from the learning cites the same thing."""
        for target in learning.promoted_to:
            file = self._repository.tree.resolve(target)
            if file is None:
                continue
            document, spans = self._read_rules(file)
            if learning.path in spans:
                start, end = spans[learning.path]
                mention = re.compile(rf"(?<!\w){re.escape(cited)}(?!\w)").search(document.text, start, end)
                if mention:
                    yield file, document.position(mention.start())[0]

    def _read_rules(self, file: str) -> tuple[Document, dict[str, tuple[int, int]]]:
        """Return an instruction file and, by learning, where its rule is. Each file is parsed once."""
        if file not in self._rules_by_file:
            document = readable_instructions(self._repository.tree, file) or Document("")
            spans: dict[str, tuple[int, int]] = {}
            for rule in find_promoted(document):
                spans.setdefault(rule.marker.path, span_of(document, rule))
            self._rules_by_file[file] = (document, spans)
        return self._rules_by_file[file]


def _list_promoted_lines(document: Document) -> set[int]:
    lines: set[int] = set()
    for rule in find_promoted(document):
        lines.update(document.lines_of(*span_of(document, rule)))
    return lines


def _drop_lines(suspicions: list[Suspicion], dropped: set[int]) -> list[Suspicion]:
    """Return the suspicions that still have a line without the dropped ones."""
    kept = []
    for suspicion in suspicions:
        lines = [line for line in suspicion.lines if line not in dropped]
        if lines:
            kept.append(suspicion._replace(lines=lines))
    return kept


def _drop_suppressed(document: Document, suspicions: list[Suspicion]) -> list[Suspicion]:
    """A comment covers what its passage cites. One that stands anywhere else covers the whole learning."""
    kept = suspicions
    for suppression in find_suppressions(document):
        if STALE not in suppression.names:
            continue
        lines = set(document.lines_of(*suppression.covers))
        covered = [suspicion for suspicion in suspicions if not lines.isdisjoint(suspicion.lines)]
        if not covered:
            return []
        kept = [suspicion for suspicion in kept if suspicion not in covered]
    return kept


def _drop_anchors_of_deleted_files(losses: list[Loss]) -> list[Loss]:
    """A deleted file is one loss with its definitions, except for those that live on in another file."""
    deleted = [loss.name for loss in losses if loss.kind == LossKind.FILE and not loss.moved_to]
    prefixes = tuple(f"{path}#" for path in deleted)
    kept = []
    for loss in losses:
        went_with_its_file = loss.kind == LossKind.ANCHOR and loss.name.startswith(prefixes)
        if loss.moved_to or not went_with_its_file:
            kept.append(loss)
    return kept


def _merge_spellings(losses: list[Loss]) -> list[Loss]:
    """Make one loss of those that differ only in how the thing is cited."""
    merged: dict[tuple[LossKind, str], Loss] = {}
    for loss in losses:
        first = merged.setdefault((loss.kind, loss.name), loss)
        cited_as = tuple(dict.fromkeys(first.cited_as + loss.cited_as))
        rules = tuple(dict.fromkeys(first.rules + loss.rules))
        merged[loss.kind, loss.name] = first._replace(cited_as=cited_as, rules=rules)
    return list(merged.values())
