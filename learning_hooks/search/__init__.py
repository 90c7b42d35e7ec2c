"""The collection of learnings and the questions that span it."""
