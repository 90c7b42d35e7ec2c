"""The options of `check`, one for each flag."""

from collections.abc import Sequence
from typing import NamedTuple


class CheckOptions(NamedTuple):
    paths: Sequence[str] = ()
    fix: bool = False
    unsafe_fixes: bool = False
    add_ignores: bool = False
    diff: bool = False
    everyone: bool = False
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    strict: bool = False
    no_cache: bool = False
    preset: str | None = None
    config: str | None = None
    staged: bool = False
    since: str | None = None
    stdin_filename: str | None = None
    format: str = "full"
    color: str = "auto"

    @property
    def rewrites(self) -> bool:
        """Tell whether files are to be edited, for real or as a diff."""
        return self.fix or self.diff or self.add_ignores
