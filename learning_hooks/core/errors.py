"""Failures that a user can act on, which `main` prints without a traceback."""

from collections.abc import Iterable


class UserError(Exception):
    exit_code = 2


class CannotRun(UserError):
    """Bad usage, bad configuration or a broken environment."""


class BadConfig(CannotRun):
    pass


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


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    import difflib

    return next(iter(difflib.get_close_matches(word[:100].lower(), list(known), 1, cutoff)), None)


def unknown(noun: str, word: str, known: Iterable[str]) -> str:
    """A message for a name that is not in `known`, with the likeliest one."""
    names = sorted(known)
    guess = closest(word, names)
    advice = f'did you mean "{guess}"?' if guess else f"choose from {', '.join(names)}"
    return f'unknown {noun} "{word}"; {advice}'
