"""Standard output and error. What comes from files is masked and made inert on its way out."""

import os
import sys
from collections.abc import Callable

from learning_hooks.core.safe_text import log_safe, to_json
from learning_hooks.secrets.mask import mask, masked_data

# Hides the values that the working repository's learnings show to be secrets, once there is one.
hide_known: Callable[[str], str] = str


def _masked(text: str) -> str:
    return hide_known(mask(text))


def write(text: str) -> None:
    """For text that a formatter has already masked and escaped."""
    if text:
        print(text)


def say(text: str = "") -> None:
    print(log_safe(_masked(text)))


def note(text: str) -> None:
    print(log_safe(_masked(text)), file=sys.stderr)


def warn(text: str) -> None:
    note(f"warning: {text}")


def say_json(data: object) -> None:
    print(to_json(masked_data(data, _masked)))


def is_interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def wants_colour(choice: str = "auto") -> bool:
    """The flag, then the environment, then the terminal."""
    if choice != "auto":
        return choice == "always"
    if os.environ.get("NO_COLOR"):
        return False
    # Windows' old console, which sets none of these, prints the escape codes as text.
    is_able = os.name != "nt" or not {"WT_SESSION", "TERM_PROGRAM", "TERM"}.isdisjoint(os.environ)
    is_terminal = is_able and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return bool(os.environ.get("FORCE_COLOR")) or is_terminal
