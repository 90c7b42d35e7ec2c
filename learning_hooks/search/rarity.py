"""The one measure of how rare a word is, for ranking, for similarity and for the guess at related ones."""

from math import log

_UNSEEN_TEXTS = 20  # Without them, a word that a small collection shares would count as a common one.


def measure_rarity(holders: int, texts: int) -> float:
    """Return the inverse document frequency of a word that `holders` of `texts` have. It is above 0."""
    return log((texts + _UNSEEN_TEXTS + 1) / (holders + 1))
