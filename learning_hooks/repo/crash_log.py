"""The log of a fault in learning-lint itself, written so that a user can attach it to a public report."""

import os
import platform
import re
import traceback

from learning_hooks import __version__
from learning_hooks.core.errors import UserError
from learning_hooks.repo.disk import replace_cache_file
from learning_hooks.secrets.mask import MASK, mask

# An exception can quote part of a secret, which no scan would recognise. So of its message, whatever is in
# quotes is hidden, and so is every word that is not a plain one.
_MAY_BE_DATA = re.compile(r"""['"].*['"]|(?<!\S)(?![A-Za-z][a-z]{0,14}[,.:;]?(?!\S))\S+""", re.DOTALL)


class Crash(Exception):
    """A fault as words, in which form a worker process can send it back."""

    def __init__(self, summary: str, trace: str) -> None:
        super().__init__(summary, trace)
        self.summary = summary
        self.trace = trace


def explain_failure(error: Exception) -> str:
    """Return the message for a failure. Our own fault is logged, and the message names the log."""
    if not is_our_fault(error):
        return _describe_expected(error)
    crash = record_crash(error)
    message = f"a fault in learning-lint, please report it: {crash.summary}"
    versions = f"learning-lint {__version__}, Python {platform.python_version()}, {platform.platform()}"
    log = mask(f"{versions}\n\n{crash.trace}")
    path = os.path.join(os.path.expanduser("~"), ".cache", "learning-lint", "crash.log")
    if replace_cache_file(path, log.encode(errors="backslashreplace")):
        return f"{message}. The traceback is in {path}"
    return f"{message}\n{log}"


def is_our_fault(error: Exception) -> bool:
    return not isinstance(error, UserError | OSError)


def _describe_expected(error: Exception) -> str:
    if isinstance(error, OSError):
        return ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
    return str(error)


def record_crash(error: Exception) -> Crash:
    """Put a fault into words that quote no data. Its notes say which file was being read."""
    if isinstance(error, Crash):
        return error
    frames = traceback.extract_tb(error.__traceback__)
    our_frames = [frame for frame in frames if "learning_hooks" in frame.filename]
    last_frame = (our_frames or frames)[-1]
    module = last_frame.filename.rpartition("learning_hooks")[2][1:]
    notes = getattr(error, "__notes__", [])
    kind = type(error).__name__
    summary = ", ".join([f"{kind} at {module}:{last_frame.lineno}", *notes])
    message = _MAY_BE_DATA.sub(MASK * 3, str(error))
    stack = "".join(frames.format())
    trace = "\n".join([f"Traceback (most recent call last):\n{stack}{kind}: {message}", *notes, ""])
    return Crash(summary, trace)
