"""The `recall` command: one answer from the search, the triggers, the back ends and other projects."""
