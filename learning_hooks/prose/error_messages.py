"""How programs word an error, and which part of a message is the same every time.

`quoted_errors.py` reads a learning with this, and `triggers/error_output.py` a command's output.
"""

import re
from typing import NamedTuple

LONGEST_LINE = 600
FEW_WORDS = 3  # So few must be all of a message.

# How programs word a failure, in lower case.
FAILURE_WORDS = (
    r"error|exception|fail|fatal|panic|warn|n't\b|\b(?:cannot|no|not|unable|invalid|unknown|missing|must"
    r"|denied|refused|unexpected|expected|undefined|unsupported|unrecogni[sz]ed|exceeded|timed out"
    r"|required|violat\w+|e(?:noent|acces|perm|exist|conn\w+|addr\w+|notdir|pipe|mfile))\b"
)
# So many things end in these that they say nothing alone.
STOCK_PHRASE = (
    r"(?:e[a-z]+ )?(?:no such file or directory|file exists|(?:command )?not found|operation not permitted"
    r"|permission denied|internal server error|connection (?:refused|timed out))"
)
ERROR_CODE = r"\b(?:[A-Z]{1,4}\d{3,5}|ERR_[A-Z_]{4,})\b"  # TS2307, ERR_REQUIRE_ESM
PLACEHOLDER = r"<[\w -]{1,30}>|\$?\{[\w.]{1,40}\}|\$\w+|%[sdvq]\b"  # <name>, ${name}, $name, %s
QUOTED_NAME = r"""(?<!\w)(?:'[^'\s]{1,200}'|"[^"\s]{1,200}"|`[^`\s]{1,200}`)"""  # one word in any quotes
# "command failed with exit code 1". Every failure has one, so only an unusual number says something.
_EXIT_STATUS = (
    r"(?:\b(?:command|process|script) [a-z]{2,9}ed )?(?:\bwith )?"
    r"\bexit(?:ed)?(?: with)?(?: non-zero)?(?: exit)? (?:code|status):? \d\b"
)
_PATH_OR_PLACE = r"[/\\]|\.\w{1,4}[:(]\d"  # src/a.py, a.py:3 or a.ts(4
# The last word of `error: some-name` or `code ENOENT`, or the class in `E   pkg.SomeError: `.
_NAMED_ERROR = r"(?m)(?i:error:|code) ([\w-]{1,80})\r?$|^(?:E +|Uncaught )?(?:[\w.]{1,200}\.)?(\w{1,80}): "


class Quote(NamedTuple):
    """An error message that a learning quotes."""

    words: str  # those that are the same every time, separated by spaces
    text: str
    is_declared: bool  # by `symptoms` or the title, and not merely found in the text


def says_failure(text: str) -> bool:
    return bool(re.search(FAILURE_WORDS, text.lower()))


def is_sentence(line: str) -> bool:
    """Tell whether it opens as a program's message does, and as a command does not."""
    return bool(re.match(r"[A-Z]\w+ [a-z]", line))


def list_error_names(text: str) -> list[str]:
    """Return the words that stand where a program names its error."""
    return [at_the_end or at_the_start for at_the_end, at_the_start in re.findall(_NAMED_ERROR, text)]


def list_stable_words(text: str) -> list[str]:
    """Return the words that are the same every time: no path, number or placeholder."""
    tokens = re.sub(rf"{PLACEHOLDER}|{_EXIT_STATUS}", " ", _fold(text)).split()
    kept = [token for token in tokens if not re.search(_PATH_OR_PLACE, token)]
    return [word for word in re.findall(r"[^\W_]+", " ".join(kept)) if not word[0].isdigit()]


def spell_out(text: str) -> str:
    """Put a space around every word and number, to find one text in another whatever their punctuation."""
    return " ".join(["", *re.findall(r"\w+", _fold(text)), ""])


def _fold(text: str) -> str:
    return text.lower().replace("can't", "cannot")
