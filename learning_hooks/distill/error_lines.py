"""Finding the lines that say what went wrong, in the output of a command that failed."""

import re

from learning_hooks.prose.error_messages import FAILURE_WORDS

MOST_LINES = 4
_READ_CHARACTERS = 400  # of each line
# What the client puts above the output.
_HEADER = (
    r"(?:Error: )?Exit code \d+$|Chunk ID: |Wall time: |Process exited with |Original token count: |Output:$"
)
# Quoted source, stack frames, tests that passed, counts, and a runner that reports how another program ended.
_NOISE = (
    r"(?:^|\s)\d+ *[|│]|^\s*at \S|^Traceback \(|\(pass\)|\bPASS(?:ED)?\b|[✓✔]|\b\d+ (?:fail|errors?)$"
    r"|(?i:\bexit(?:ed)?(?: with)?(?: exit)? (?:(?:code|status):? |\()\d)"
)
# How compilers, runtimes, test runners and shells mark the message itself.
_MARKED = (
    r"(?:\w(?:Error|Exception)|(?i:\b(?:error|fatal|panic)))(?: [A-Z]+\d+|\[\w+\])?: *\S"
    r"|\b(?:ERROR|FATAL|ERR!|CONFLICT|npm error|panicked at)\W+\w|^E  +\S|[✘✖×❌] +\w"
    r"|\.\w+:\d+(?::\d+)?: \S|^ *\d+:\d+ +error |^(?:\S*/)?(?:zsh|bash|sh|\(eval\)):"
)
_COMPLAINT = rf"[\w./-]+: .*(?:{FAILURE_WORDS})"  # as in `rg: unrecognized flag`
_CONTINUATION = r"(?:\S+: +)?\s*(?i:expected|received|actual|left|right|got|want)\b"


def find_error_lines(output: str) -> list[str]:
    """List the few lines that tell most, the most telling first."""
    lines = _list_lines(output)
    marked = []
    suspect = []
    for number, line in enumerate(lines):
        start = line[:_READ_CHARACTERS]
        if re.search(_NOISE, start):
            continue
        if _is_marked(start):
            marked.append(_join_continuation(lines, number))
        elif re.search(FAILURE_WORDS, start.lower()):
            suspect.append(_join_continuation(lines, number))
    marked = _drop_repeats(marked)
    suspect = _drop_repeats(suspect)
    if not marked and len(lines) <= MOST_LINES:
        return lines
    if not marked:
        return _drop_repeats([*suspect[: MOST_LINES - 1], *lines[-1:], *lines[:1]])[:MOST_LINES]
    # The first error is mostly the cause of the others, but a traceback ends with the one that was raised.
    best = _drop_repeats([marked[0], marked[-1], *marked[1:MOST_LINES]])
    best += [line for line in suspect[:MOST_LINES] if line not in "".join(best)][:2]
    return best[:MOST_LINES]


def _list_lines(output: str) -> list[str]:
    lines = [line.strip() for line in output.splitlines()]
    return [line for line in lines if re.search(r"\w", line) and not re.match(_HEADER, line)]


def _is_marked(line: str) -> bool:
    return bool(re.search(_MARKED, line) or re.match(_COMPLAINT, line.lower()))


def _join_continuation(lines: list[str], number: int) -> str:
    """Add what a line announces with a colon, and the values that an assertion compared."""
    joined = lines[number]
    for following in lines[number + 1 : number + 3]:
        if not joined.endswith(":") and not re.match(_CONTINUATION, following):
            break
        joined += f" {following}"
    return joined


def _drop_repeats(lines: list[str]) -> list[str]:
    """Keep the first of the lines that differ only in their numbers."""
    first_by_wording: dict[str, str] = {}
    for line in lines:
        first_by_wording.setdefault(re.sub(r"\d+", "", line), line)
    return list(first_by_wording.values())
