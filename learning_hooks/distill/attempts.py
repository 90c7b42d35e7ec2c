"""Following an agent's shell commands: which failed, and what was done before they worked."""

import re
from typing import NamedTuple

from learning_hooks.agents.session import Turn

_MOST_OPEN = 20  # calls without a result, and failures without a remedy
_MOST_STEPS = 40  # after more, nothing shows that a success was the remedy
_REAL_WORK = 4  # edits, commands and further failures, between a failure and its remedy
_COMMAND_CHARACTERS = 2000
# These fail when there is nothing to see, and print other programs' errors when they work.
_LOOKING = (
    r"(?:ls|cat|bat|nl|head|tail|less|e?grep|rg|find|fd|which|type|command|test|\[|echo|printf|pwd|wc|diff|stat"
    r"|file|tree|sleep|ps|lsof|sed|awk|jq|sort|cd|true|Get-\w+|Select-String"
    r"|git (?:status|diff|log|show|blame|branch|grep|ls-files))(?:\s|$)"
)
_PRINTING = r"(?:cat|bat|nl|head|tail|sed -n|Get-Content) [^>]*$"
PRINTED_FAILURE = (
    r"\b(?:FAIL(?:ED)?\b|ERR!|Traceback \(|[1-9]\d{0,5} failed|command not found|panicked at)"
    r"|(?:[Ee]rror|[Ff]atal|Exception)(?: TS\d+|\[\w+\])?:|\b(?:ERROR|FATAL)\b|[✘✖×] "
)


class Failure(NamedTuple):
    command: str
    outputs: list[str]  # of each time that it failed
    steps: list[Turn]  # the edits and commands since
    remedy: list[str]  # the command that then worked, once there is one

    @property
    def took_work(self) -> bool:
        return bool(self.remedy) and len(self.steps) + len(self.outputs) - 1 >= _REAL_WORK


class Attempts:
    def __init__(self) -> None:
        self._calls: dict[str, Turn] = {}
        self._open: list[tuple[list[str], Failure]] = []

    def add(self, turn: Turn) -> Failure | None:
        """Gives the failure that `turn` begins or ends."""
        if turn.kind in ("command", "edit"):
            self._calls[turn.call] = turn
            if len(self._calls) > _MOST_OPEN:
                del self._calls[next(iter(self._calls))]
        elif turn.kind in ("output", "error") and (call := self._calls.pop(turn.call, None)):
            if call.kind == "command":
                return self._ran(call, turn)
            if turn.kind == "output":
                self._step(call)
        return None

    def _ran(self, call: Turn, result: Turn) -> Failure | None:
        aim = _aim(call.text)
        if not aim:
            return None
        failed = has_failed(call.text, result.text, result.kind == "error")
        same = next((each for each in reversed(self._open) if _is_same_aim(each[0], aim)), None)
        if same and failed:
            same[1].outputs.append(result.text)
            del same[1].outputs[1:-_REAL_WORK]
            return None
        if same:
            self._open.remove(same)
            same[1].remedy.append(call.text)
        self._step(call)
        if failed:
            self._open = [*self._open[-_MOST_OPEN:], (aim, Failure(call.text, [result.text], [], []))]
            return self._open[-1][1]
        return same[1] if same else None

    def _step(self, call: Turn) -> None:
        self._open = [each for each in self._open if len(each[1].steps) < _MOST_STEPS]
        for _, failure in self._open:
            failure.steps.append(call)


def has_failed(command: str, output: str, by_status: bool | None) -> bool:
    """An unknown status counts as failure. A good one may be a later command's, as in `make | tail`."""
    if by_status or not _aim(command):
        return bool(by_status)
    is_hidden = any(mark in command for mark in "|;\n")
    return by_status is None or bool(is_hidden and re.search(PRINTED_FAILURE, output))


def simple_commands(command: str) -> list[str]:
    """The first program of each pipeline, with its arguments. A here-document is left out."""
    script = re.sub(r"(<<.*)\n(?s:.*)", r"\1", command[:_COMMAND_CHARACTERS])
    pieces = re.findall(r"""(\|\|?|&&|;|\n|^)((?:"[^"]*"|'[^']*'|&(?!&)|[^|&;\n])+)""", script)
    return [text.strip(" (){}") for joint, text in pieces if joint != "|" and text.strip()]


def words_shown(command: str) -> list[str]:
    """The arguments of the programs that print a file."""
    printing = (each for each in simple_commands(command) if re.match(_PRINTING, each))
    return ["".join(word) for each in printing for word in re.findall(r"""'(.*?)'|"(.*?)"|(\S+)""", each)[1:]]


def _aim(command: str) -> list[str]:
    """Its words, less options, variables and redirections; none if it only looks at things."""
    acting = " ".join(each for each in simple_commands(command) if not re.match(_LOOKING, each))
    words = (word.rpartition("/")[2] for word in acting.split() if not re.match(r"-|\d?>|\w+=", word))
    return list(filter(None, words))


def _is_same_aim(one: list[str], other: list[str]) -> bool:
    """As `pytest a.py` and `uv run pytest` are, but not `go vet` and `go test`."""
    if one[0] != other[0] and (one[0] in other or other[0] in one):
        return True
    shared, either = {*one} & {*other}, {*one, *other}
    has_same_file = any(re.search(r"\w\.\w", word) for word in shared)
    return shared in ({*one}, {*other}) or len(shared) >= len(either) * (0.3 if has_same_file else 0.6)
