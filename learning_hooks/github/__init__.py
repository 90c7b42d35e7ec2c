"""The GitHub Action: its client, its runner and its two modes."""
