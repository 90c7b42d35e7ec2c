"""The pull request report."""
