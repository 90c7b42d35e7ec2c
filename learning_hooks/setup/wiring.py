"""What the commit hook, the workflow and the agents' hooks share: their state, and what `init` offers."""

import posixpath
from collections.abc import Callable, Sequence
from typing import NamedTuple

from learning_hooks.core.edits import Change
from learning_hooks.repo.repository import Repository

NAME = "learning-lint"
INIT = f"{NAME} init"
# Folders whose files are samples, or another project's.
NOT_THE_TEAMS = {"fixtures", "__fixtures__", "testdata", "vendor", "third_party", "node_modules"}


class Wire(NamedTuple):
    """Whether something would really run. A hook that never runs looks like a clean one."""

    wired: bool
    detail: str
    fix: str | None = None  # the command that mends it, where one does

    @classmethod
    def working(cls, detail: str) -> "Wire":
        return cls(wired=True, detail=detail)

    @classmethod
    def broken(cls, detail: str, fix: str | None = None) -> "Wire":
        return cls(wired=False, detail=detail, fix=fix)


class Offer(NamedTuple):
    changes: Sequence[Change] = ()
    remark: str = ""  # what the user should know once it is written
    executable: bool = False


class Coverage:
    """The learnings that a hook or a workflow must not leave out, one for each subfolder."""

    def __init__(self, repository: Repository) -> None:
        locations = repository.learning_locations()
        folders = {location.folder or "." for location in locations}
        listing = None
        if folders:
            listing = repository.git.ask("ls-files", "-z", "-co", "--exclude-standard", "--", *folders)
        paths_in_git = set((listing or "").split("\0"))
        by_subfolder = {}
        for location in locations:
            if location.path in paths_in_git:
                by_subfolder[posixpath.dirname(location.path)] = location
        self._folder_by_sample = {sample.path: sample.folder or "." for sample in by_subfolder.values()}

        # These are ignored, behind a link or in a submodule.
        self.outside_git: list[str] = []
        if listing is not None:
            self.outside_git = sorted(folders - set(self._folder_by_sample.values()))

        configured_folders = [folder for folder, _ in repository.config.folders]
        for folder in configured_folders or ["thoughts/shared/learnings"]:
            self._folder_by_sample[posixpath.join(folder, "2026-01-01-sample.md")] = folder or "."

    def left_out(self, is_checked: Callable[[str], object]) -> list[str]:
        """List the folders that hold a learning whose path `is_checked` rejects."""
        return sorted({folder for path, folder in self._folder_by_sample.items() if not is_checked(path)})
