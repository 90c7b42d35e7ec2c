"""Capturing, archiving, restoring and reviewing learnings."""
