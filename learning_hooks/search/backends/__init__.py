"""Other programs that can search the learnings too."""
