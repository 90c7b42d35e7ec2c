"""The names that Windows cannot give to a file or folder. Git refuses to check one out there."""

import re
from functools import lru_cache

# Each stands for a device, whatever extension follows it.
_DEVICE = r"(?i)(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[1-9¹²³]) *(?:\.|$)"
_FORBIDDEN_CHARACTER = r'[<>:"|?*\\\x00-\x1f]'


def is_device_name(name: str) -> bool:
    return re.match(_DEVICE, name) is not None


def name_folder(slug: str) -> str:
    """Return a name that every system takes, and whose slug is still `slug`."""
    if is_device_name(slug):
        return f"{slug}_"
    return slug


@lru_cache(maxsize=256)  # The same folders stand above file after file.
def find_objection_of_windows(name: str) -> str:
    """Say why Windows cannot have this name, as the end of a sentence. It is empty if Windows can."""
    if is_device_name(name):
        return "is reserved for a device"
    forbidden = re.search(_FORBIDDEN_CHARACTER, name)
    if forbidden:
        return f"holds {forbidden[0]!r}"
    if name.endswith((".", " ")) and name not in (".", ".."):
        return "ends in a dot or a space"
    return ""
