"""Moved to `staleness/marks.py`."""

from learning_hooks.staleness.marks import stale_marks

__all__ = ["stale_marks"]
