"""Check, summarise and promote learnings."""

__version__ = "0.3.0"
