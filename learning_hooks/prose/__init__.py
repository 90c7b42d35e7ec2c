"""Sentences, search terms, and choosing the words that stand for a learning."""
