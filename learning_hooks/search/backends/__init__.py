"""Optional ways to search the learnings: by meaning, and through other programs."""
