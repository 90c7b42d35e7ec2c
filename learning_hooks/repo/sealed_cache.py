"""A cache file that counts only if it is whole, and was made under the same conditions: its seal."""

import marshal
import os
import sys
import zlib
from collections.abc import Mapping
from typing import Any

from learning_hooks import __version__
from learning_hooks.repo.disk import replace_cache_file

_PACKAGE = os.path.dirname(os.path.dirname(__file__))


def code_version(*folders: str) -> str:
    """Describe the code directly in these folders of the package.

    The version number is not enough, since two installs from git can share one.
    """
    files = []
    for folder in folders:
        for entry in os.scandir(os.path.join(_PACKAGE, folder)):
            if entry.is_file():
                files.append((entry.name, entry.stat().st_size, entry.stat().st_mtime_ns))
    return repr((__version__, sys.version, sorted(files)))


def load_sealed(file: str, seal: str) -> dict[str, Any]:
    """Return the file's entries, or none if it is missing or damaged, or bears another seal."""
    try:
        with open(file, "rb") as stream:
            header = stream.readline()
            content = stream.read()
    except OSError:
        return {}
    if header != _header(seal, content):
        return {}
    return dict(marshal.loads(content))


def save_sealed(file: str, seal: str, entries: Mapping[str, Any]) -> None:
    content = marshal.dumps(dict(entries))
    replace_cache_file(file, _header(seal, content) + content)


def _header(seal: str, content: bytes) -> bytes:
    return f"{seal!a} {zlib.crc32(content)}\n".encode()
