"""What brings a learning up: anchors, watched text and watched commands, and how to curate them."""
