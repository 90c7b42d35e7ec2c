"""Failures that a user can act on, which `main` prints without a traceback."""

from collections.abc import Iterable


class UserError(Exception):
    """A failure that is no fault of the program."""

    exit_code = 2


class CannotRun(UserError):
    """Bad usage, bad configuration or a broken environment."""


class BadConfig(CannotRun):
    """The configuration file cannot be read, or says something invalid."""


class Refused(UserError):
    """The request was understood and declined; nothing was changed."""

    exit_code = 1


class Unreadable(UserError):
    """One file cannot be taken as text. The message continues "the file ..."."""

    def __init__(self, reason: str, remedy: str = "", line: int = 1) -> None:
        super().__init__(reason)
        self.remedy = remedy
        self.line = line


class Missing(Unreadable):
    """There is no such file to read, though something made it seem so."""


def find_closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the known name that is most like `word`, if one is alike enough."""
    import difflib  # every command loads this module, and few meet a misspelling

    guesses = difflib.get_close_matches(word[:100].lower(), list(known), 1, cutoff)
    return guesses[0] if guesses else None


def find_closest_spelling(word: str, names: Iterable[str], cutoff: float = 0.6) -> str:
    """Return the name that is most like `word` in any letter case, as `names` spells it, or else ""."""
    by_lower_case = {name.lower(): name for name in names}
    nearest = find_closest(word, by_lower_case, cutoff)
    return by_lower_case[nearest] if nearest else ""


def describe_unknown(noun: str, word: str, known: Iterable[str]) -> str:
    """Return the message for a name that is not in `known`, which suggests the likeliest one."""
    names = sorted(known)
    guess = find_closest(word, names)
    if guess:
        return f'unknown {noun} "{word}"; did you mean "{guess}"?'
    return f'unknown {noun} "{word}"; choose from {", ".join(names)}'
