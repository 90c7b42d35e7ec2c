"""Values that look like secrets, made at run time so that no file holds one."""

import base64
import random
import string
import uuid

from learning_hooks.secrets.mask import Scan

ALNUM = string.ascii_letters + string.digits
HEX = "0123456789abcdef"


def random_text(length: int, alphabet: str = ALNUM, seed: int = 0) -> str:
    return "".join(random.Random(f"{seed} {length}").choices(alphabet, k=length))


def b64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


TOKEN = "ghp_" + random_text(36)
OPAQUE = random_text(32)
DIGEST = random_text(40, HEX)
UUID = str(uuid.UUID(random_text(32, HEX)))
PASSWORDS = [
    "Walnut." + "Heron52",
    "Walnut" + "Heron" + "47",
    "-".join(["plum", "anvil", "gecko", "81"]),
    ".".join(["plum", "anvil", "gecko7"]),
    ".".join(["Plum", "Anvil", "Gecko7"]),
    random_text(14),
]
STAND_INS = [
    "<password>",
    "$DB_PASSWORD",
    "${TOKEN}",
    "your-secret-here",
    "xxxxxxxx",
    "[REDACTED]",
    "••••••••",
]


def found(text: str) -> list[str]:
    return [text[secret.start : secret.end] for secret in Scan(text).secrets]


def assert_finds_only_real_values(template: str, values: list[str]) -> None:
    """Put each value where the template has a §. A real one is found exactly, and a stand-in never."""
    for value in values:
        for line_end in ("\n", "\r\n"):
            text = template.replace("§", value).replace("\n", line_end)
            assert [(s.start, s.end) for s in Scan(text).secrets] == [
                (text.index(value), text.index(value) + len(value))
            ], text
    for stand_in in STAND_INS:
        assert found(template.replace("§", stand_in)) == []
