"""What a learning or an instruction file relies on, and has lost."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from learning_hooks.core.locations import Location


class Located(Protocol):
    """Whatever stands for a learning, such as a `Record`. Its text is read from the repository."""

    @property
    def location(self) -> Location: ...


class LossKind(StrEnum):
    FILE = "file"  # or folder
    ANCHOR = "anchor"
    SCRIPT = "script"
    IDENTIFIER = "identifier"


class Loss(NamedTuple):
    name: str  # the path, the anchor, the script or the identifier
    line: int  # the first that cites it
    kind: LossKind
    moved_to: str | None = None  # a path, or for an anchor its new anchor
    held_by: str | None = None  # the file that defined the script or the identifier
    commit: str = ""
    date: str = ""
    rules: tuple[tuple[str, int], ...] = ()  # promoted rules that cite it too: file and line
    cited_as: tuple[str, ...] = ()  # a path may be written with or without its leading folders

    def __str__(self) -> str:
        subject = self.name
        if self.kind == LossKind.IDENTIFIER:
            subject = f"`{self.name}`"
        if self.kind == LossKind.SCRIPT:
            subject = f"the script `{self.name}`"
        if self.moved_to and self.held_by:
            return f"{subject} moved from {self.held_by} to {self.moved_to}"
        if self.moved_to:
            return f"{subject} moved to {self.moved_to}"
        if self.held_by:
            return f"{subject} was removed from {self.held_by}"
        if self.kind == LossKind.ANCHOR:
            return f"{subject} was removed"
        return f"{subject} was deleted"

    @property
    def is_fixable(self) -> bool:
        """Whether `review --fix` can mend it. Where a name has moved, its file may be cited for more."""
        return bool(self.moved_to) and self.kind != LossKind.IDENTIFIER


class Suspicion(NamedTuple):
    """Something that a text cites and that is gone. It is a loss unless the text has been updated since."""

    kind: LossKind
    name: str
    cited: str  # as the text spells it
    lines: list[int]
    age: int  # of the commit that removed it
    held_by: str | None = None
    moved_to: str | None = None
