"""Proposing, planning and undoing promotions."""
