"""Following an agent's shell commands: which failed, and what was done before they worked."""

import re

from learning_hooks.agents.session import Turn
from learning_hooks.distill.commands import is_new_try, list_actions

_MOST_OPEN = 20  # calls without a result, and failures without a remedy
_MOST_STEPS = 40  # after more, nothing shows that a success was the remedy
_REAL_WORK = 4  # edits, commands and further failures, between a failure and its remedy
PRINTED_FAILURE = (
    r"\b(?:FAIL(?:ED)?\b|ERR!|Traceback \(|[1-9]\d{0,5} failed|command not found|panicked at)"
    r"|(?:[Ee]rror|[Ff]atal|Exception)(?: TS\d+|\[\w+\])?:|\b(?:ERROR|FATAL)\b|[✘✖×] "
)


class Failure:
    """A command that failed, with all its later tries."""

    def __init__(self, command: str) -> None:
        self.command = command
        self.retries = 0  # that failed too
        self.steps: list[Turn] = []  # the edits and commands since
        self.remedy = ""  # the try that worked, once there is one

    @property
    def took_work(self) -> bool:
        return bool(self.remedy) and len(self.steps) + self.retries >= _REAL_WORK


class Attempts:
    """Takes a conversation turn by turn, and ties each failed command to its later tries."""

    def __init__(self) -> None:
        self._calls: dict[str, Turn] = {}  # that have no result yet, by id
        self._open: list[Failure] = []

    def add(self, turn: Turn) -> Failure | None:
        """Give the failure that `turn` begins, repeats or ends."""
        if turn.kind in ("command", "edit"):
            self._calls[turn.call] = turn
            if len(self._calls) > _MOST_OPEN:
                del self._calls[next(iter(self._calls))]
            return None
        if turn.kind not in ("output", "error") or turn.call not in self._calls:
            return None
        call = self._calls.pop(turn.call)
        if call.kind == "command":
            return self._add_command(call, turn)
        if turn.kind == "output":
            self._add_step(call)
        return None

    def _add_command(self, call: Turn, result: Turn) -> Failure | None:
        failed = has_failed(call.text, result.text, result.kind == "error")
        if not list_actions(call.text):
            return Failure(call.text) if failed else None  # a look around has no remedy, and is no step
        tried = [failure for failure in self._open if is_new_try(failure.command, call.text)]
        if tried and failed:
            tried[-1].retries += 1
            return tried[-1]
        for failure in tried:
            failure.remedy = call.text
            self._open.remove(failure)
        self._add_step(call)
        if failed:
            self._open = [*self._open[-_MOST_OPEN:], Failure(call.text)]
            return self._open[-1]
        return tried[0] if tried else None

    def _add_step(self, call: Turn) -> None:
        self._open = [failure for failure in self._open if len(failure.steps) < _MOST_STEPS]
        for failure in self._open:
            failure.steps.append(call)


def has_failed(command: str, output: str, by_status: bool | None) -> bool:
    """An unknown status counts as failure. A good one may be a later command's, as in `make | tail`."""
    if by_status:
        return True
    if not list_actions(command):
        return False
    if by_status is None:
        return True
    may_hide_status = any(mark in command for mark in "|;\n")
    return may_hide_status and bool(re.search(PRINTED_FAILURE, output))
