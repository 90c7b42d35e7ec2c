"""One decorated function for each rule."""
