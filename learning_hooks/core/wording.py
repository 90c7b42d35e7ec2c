"""Small pieces of English that messages share."""


def format_count(number: int, noun: str, plural: str = "") -> str:
    """Return a count with its noun, such as "1 file" or "1,200 files"."""
    if number == 1:
        return f"1 {noun}"
    plural = plural or f"{noun}s"
    return f"{number:,} {plural}"


def shorten(text: str, limit: int) -> str:
    """Return `text` as one line of at most `limit` characters."""
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    return line[: limit - 1].rstrip() + "…"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
