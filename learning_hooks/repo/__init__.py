"""A repository on disk and in git, and the one way to write to it."""
