"""What each coding agent loads, sends and records, and the markers on promoted rules."""
