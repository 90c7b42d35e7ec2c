"""Documents, learnings, their locations and the configuration."""
