"""The one way in which `init` edits a file of somebody else's: it only adds, and it reads the result back."""

import os
from collections.abc import Callable, Sequence

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Refused, Unreadable
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.repo.git import LINK_MODE
from learning_hooks.repo.repository import Repository


class TeamFile:
    """A file as it is on disk, with the edits that have been accepted so far."""

    def __init__(self, repository: Repository, name: str, text_if_new: str = "") -> None:
        """Read the file, through any link. Raises Refused if it is there and is not text."""
        self.name = name
        self._repository = repository
        self._on_disk = read_document(repository, name)
        self._is_edited = False
        self.document = self._on_disk or Document(text_if_new)

    @property
    def is_new(self) -> bool:
        return self._on_disk is None

    def edit(self, edits: Sequence[Edit], reads_back: Callable[[Document], bool], ours: str = "") -> None:
        """Accept `edits` if they lose no text and the result passes `reads_back`. Raises Refused.

        `ours` is a stretch of the file that the edits may replace, because we wrote it or it says nothing.
        """
        loses_text = False
        for edit in edits:
            removed = self.document.source[edit.start : edit.end]
            if removed not in ours and not _is_subsequence(removed, edit.text):
                loses_text = True
        edited = self.document.apply_edits(edits)
        if loses_text or not reads_back(edited):
            raise self.unsafe_to_edit()
        self.document = edited
        self._is_edited = True

    def unsafe_to_edit(self) -> Refused:
        return Refused(f"{self.name} is laid out in a way that cannot be edited safely")

    def changes(self) -> list[Change]:
        """Return what there is to write. A link stays a link, so the change names the file behind it."""
        if not self._is_edited:
            return []
        before = None
        if self._on_disk is not None:
            before = self._on_disk.encode()
        return [Change(self._real_path(), before, self.document.encode())]

    def _real_path(self) -> str:
        disk = self._repository.disk
        path = disk.resolve(self.name)
        if path is None:
            raise Refused(f"{self.name} is a link that leads out of the repository")
        if self.is_new:
            if disk.is_link(self.name):
                raise Refused(f"{self.name} is a link to {path}, which does not exist")
            if disk.exists(path):
                raise Refused(f"{self.name} lies outside this sparse checkout")
            return path
        # The writer replaces a file, so its other names would keep the old text.
        if os.stat(disk.absolute(path)).st_nlink > 1:
            raise Refused(f"{self.name} is a hard link, and an edit would part it from its other names")
        if self._is_link_stored_as_text(path):
            raise Refused(f"{self.name} is a link that this checkout holds as a plain file")
        return path

    def _is_link_stored_as_text(self, path: str) -> bool:
        """Without symbolic links, as on Windows, git checks one out as a file that holds its target."""
        if "\n" in self._repository.disk.read(path, INSTRUCTION_BYTES).decode():
            return False
        entry = self._repository.git.ask("ls-files", "--stage", "--", path) or ""
        return entry.startswith(LINK_MODE)


def read_document(repository: Repository, path: str) -> Document | None:
    """Read a file through any link, or return None if there is none. Raises Refused if it is not text."""
    real_path = os.path.realpath(repository.disk.absolute(path))
    if not os.path.exists(real_path):
        return None
    try:
        return Document.decode(repository.disk.read(real_path, INSTRUCTION_BYTES))
    except Unreadable as error:
        raise Refused(f"{path} {error}") from None


def _is_subsequence(old: str, new: str) -> bool:
    """Tell whether `new` can be made from `old` by insertions alone."""
    position = 0
    for character in old:
        position = new.find(character, position) + 1
        if position == 0:
            return False
    return True
