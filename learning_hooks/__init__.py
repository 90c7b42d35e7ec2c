"""Check, summarise and promote learnings."""

__version__ = "0.2.2"
