"""A cache file that counts only if it is whole, and was made under the same conditions: its seal."""

import marshal
import zlib
from collections.abc import Mapping

from learning_hooks.core.light_typing import Any
from learning_hooks.repo.disk import replace_cache_file


def load_sealed(file: str, seal: str) -> dict[str, Any]:
    """Empty if the file is missing or damaged, or bears another seal."""
    try:
        with open(file, "rb") as stream:
            header, content = stream.readline(), stream.read()
    except OSError:
        return {}
    return dict(marshal.loads(content)) if header == _header(seal, content) else {}


def save_sealed(file: str, seal: str, entries: Mapping[str, Any]) -> None:
    content = marshal.dumps(dict(entries))
    replace_cache_file(file, _header(seal, content) + content)


def _header(seal: str, content: bytes) -> bytes:
    return f"{seal!a} {zlib.crc32(content)}\n".encode()
