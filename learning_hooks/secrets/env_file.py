"""Find the secrets in a `.env` file."""

import re

from learning_hooks.secrets.mask import Scan, find_spans
from learning_hooks.secrets.text import Span

# Such as `export API_TOKEN="value"  # remark`, whose groups are the name, the quote and the value.
_ASSIGNMENT = r"""[\s#]*(?:export\s+)?([\w.-]+)\s*[=:]\s*(["']?)(.*?)\2(?:\s+#.*|\s*)$"""
_NAME_OF_A_SECRET = r"(?i)(?:secret|token|passphrase|password)$"
_LONGEST_LINE = 1000


def find_env_secrets(text: str) -> list[Span]:
    """Return where the scanner's findings stand, and the values that only a `.env` file shows to be secret.

    In prose, `SECRET=plum_anvil_7fc63a` is often the name of a secret that is kept elsewhere. Here it is the
    secret itself, so it is judged as a password would be.
    """
    spans = set(find_spans(text))
    for line in re.finditer(r"[^\n]+", text):
        assignment = _parse_assignment(line[0])
        if assignment is None or not re.search(_NAME_OF_A_SECRET, assignment[1]):
            continue
        value = assignment[3].replace(".", "-")  # Only in code would a dot make it a reference.
        if value in Scan(f'password = "{value}"').values:
            spans.add((line.start() + assignment.start(3), line.start() + assignment.end(3)))
    return sorted(spans)


def variable_at(text: str, position: int) -> str:
    """Return the name that the line at `position` assigns to, or "" if it is no assignment."""
    line_start = text.rfind("\n", 0, position) + 1
    assignment = _parse_assignment(text[line_start:position])
    return assignment[1] if assignment else ""


def _parse_assignment(line: str) -> re.Match[str] | None:
    if len(line) > _LONGEST_LINE:
        return None
    return re.match(_ASSIGNMENT, line)
