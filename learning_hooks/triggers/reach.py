"""What a learning's triggers match in the working tree today, in sentences for whoever wrote them."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from learning_hooks.core.anchors import Anchor, parse_anchor
from learning_hooks.core.definitions import find_definitions
from learning_hooks.core.globs import matches
from learning_hooks.core.learning import Learning
from learning_hooks.core.tree import read_source
from learning_hooks.core.wording import format_count
from learning_hooks.repo.repository import Repository
from learning_hooks.triggers.watched_text import holds_watched_text, is_watched_file

_FEW_FILES = 10  # a trigger that matches fewer is not too wide, however small the repository
# Words that most failures print, and that therefore tell none apart.
_ANY_FAILURE = (
    r"(?i)(?:error|exception|fail|failed|failure|fatal|warning|traceback|command|exit|code|[\W\d])+"
)


class Reach:
    def __init__(self, repository: Repository, learning: Learning) -> None:
        self._repository = repository
        self._learning = learning

    def describe_triggers(self) -> Iterator[str]:
        """Yield a line for each trigger. One that cannot work has none: `dead-trigger` speaks of it."""
        for entry in self._learning.applies_to:
            anchor = parse_anchor(entry)
            if anchor:
                yield from self._describe_anchor(anchor)
            elif not entry.startswith("!"):
                yield from self._describe_glob(entry)
        for watched in self._learning.watch_for:
            yield from self._describe_watched_text(watched)
        for command in self._learning.watch_command:
            line = f"An agent is held once before it runs `{command}`."
            if " " not in command and not command.startswith("-"):
                line += " That is every use of the program; add the words that make it a mistake, if some do."
            yield line
        for symptom in self._learning.symptoms:
            if re.fullmatch(_ANY_FAILURE, symptom):
                yield f"Too wide: `{symptom}` is in most failures. Quote the words that only this one prints."

    def _describe_anchor(self, anchor: Anchor) -> Iterator[str]:
        text = read_source(self._repository.disk, anchor.path)
        spans = []
        for definition in find_definitions(anchor.path, text, anchor.name):
            spans.append(f"{definition.first}-{definition.last}")
        if spans:
            yield f"`{anchor}` covers lines {', '.join(spans[:5])}."

    def _describe_glob(self, glob: str) -> Iterator[str]:
        selected = [file for file in self._files if matches(glob, file)]
        if _is_most(len(selected), len(self._files)):
            yield (
                f"Too wide: `{glob}` selects {len(selected):,} of {len(self._files):,} files, so nearly every"
                " change brings this up. Name the definition instead, as in `src/pay.py#refund`."
            )
        elif selected:
            yield f"`{glob}` selects {format_count(len(selected), 'file')}."

    def _describe_watched_text(self, watched: str) -> Iterator[str]:
        if not self._files:
            return
        holders = self._find_files_holding(watched)
        suffixes = {posixpath.splitext(file)[1] for file in holders}
        alike = [file for file in self._files if posixpath.splitext(file)[1] in suffixes]
        if _is_most(len(holders), len(alike)):
            yield (
                f"Too wide: `{watched}` is in {len(holders):,} of {len(alike):,} such files, so nearly every"
                " change brings this up. Watch for text that only the mistake has."
            )
        elif holders:
            yield f"`{watched}` is in {format_count(len(holders), 'file')} today, such as {holders[0]}."
        else:
            yield f"`{watched}` is in no file today; a line that adds it gets a reminder."

    @cached_property
    def _files(self) -> list[str]:
        """The files that git has or would add, except learnings. Outside git there are none."""
        return [
            path for path in self._repository.git.listed_files() if not self._repository.config.locate(path)
        ]

    def _find_files_holding(self, watched: str) -> list[str]:
        repository = self._repository
        holders = []
        for file in repository.git.files_holding(watched, ["--untracked"], []):
            if repository.config.locate(file) or not is_watched_file(self._learning.applies_to, file):
                continue
            if holds_watched_text(read_source(repository.disk, file), watched):
                holders.append(file)
        return holders


def _is_most(count: int, total: int) -> bool:
    return count >= _FEW_FILES and 2 * count > total
