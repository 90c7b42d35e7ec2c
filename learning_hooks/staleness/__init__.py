"""Learnings and instructions that rely on something which is gone from the repository."""
