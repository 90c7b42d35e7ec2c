"""The linter: its engine, its fixes and its report formats."""
