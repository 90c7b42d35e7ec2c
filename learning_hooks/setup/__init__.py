"""What `init` offers and `status` reports."""
