"""What a coding agent is told at each of its events."""
