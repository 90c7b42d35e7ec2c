"""Standard output and error. Every command prints through here, where its text is masked and made inert."""

import os
import sys
from contextvars import ContextVar

from learning_hooks.core.errors import UserError
from learning_hooks.core.safe_text import log_safe, to_json
from learning_hooks.repo.known_secrets import KnownSecrets
from learning_hooks.secrets.mask import mask, masked_data

_known_secrets: ContextVar[KnownSecrets | None] = ContextVar("known_secrets", default=None)


def mask_with(secrets: KnownSecrets) -> None:
    """Name the secrets of the repository that the running command works in."""
    _known_secrets.set(secrets)


def _hide_known_secrets(text: str) -> str:
    secrets = _known_secrets.get()
    if secrets is None:
        return text
    try:
        return secrets.hide(text)
    except (UserError, OSError):
        return text  # The learnings cannot be listed, which `text` may be about to say.


def _mask(text: str) -> str:
    return _hide_known_secrets(mask(text))


def write(text: str) -> None:
    """Print what a formatter has escaped. It is not scanned, since the files that it quotes have been."""
    if text:
        print(_hide_known_secrets(text))


def say(text: str = "") -> None:
    print(log_safe(_mask(text)))


def note(text: str) -> None:
    print(log_safe(_mask(text)), file=sys.stderr)


def warn(text: str) -> None:
    note(f"warning: {text}")


def say_json(data: object) -> None:
    print(to_json(masked_data(data, _mask)))


def is_interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def wants_colour(choice: str = "auto") -> bool:
    """The flag decides, then the environment, then the terminal."""
    if choice != "auto":
        return choice == "always"
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    # Windows' old console, which sets none of these, prints the escape codes as text.
    if os.name == "nt" and {"WT_SESSION", "TERM_PROGRAM", "TERM"}.isdisjoint(os.environ):
        return False
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
