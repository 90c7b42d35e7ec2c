"""Suggesting, once a conversation, that what it taught be captured."""

import os
import re
from collections.abc import Iterable

from learning_hooks.agents.session import Turn
from learning_hooks.agents.transcripts import read_turns
from learning_hooks.core.wording import counted
from learning_hooks.distill.attempts import Attempts, simple_commands
from learning_hooks.hook.event import Event
from learning_hooks.hook.memory import STARTED, Conversation
from learning_hooks.repo.repository import Repository

_SETTLED, _READ = "settled", "read"
_LOOK_BACK_BYTES = 256 * 1024  # for a failure that began before the last Stop
_CAPTURING = r"""[^'"]*learning-lint(?:\.exe)? (?:capture|distill)\b(?!.* --(?:help|dry-run|diff)\b)"""


def suggestion(event: Event) -> str:
    conversation = Conversation(event.root, event.conversation)
    if (
        event.data.get("stop_hook_active")
        or not os.path.isfile(event.transcript)
        or conversation.when(_SETTLED)
    ):
        return ""
    repository = Repository(event.root)
    repository.add_personal_folder()
    if not event.is_configured and not repository.disk.learning_folders(repository.config, event.thoughts):
        return ""
    # Stop comes after every turn, so only what is new in the transcript is read.
    size, known = os.path.getsize(event.transcript), conversation.numbers(_READ)
    start, prompts = known if len(known) == 2 and known[0] <= size else (0, 0)
    progress = _Progress(event, repository)
    progress.read(read_turns(event.transcript, max(start - _LOOK_BACK_BYTES, 0), start))
    progress.prompts = prompts
    progress.read(read_turns(event.transcript, start, size))
    conversation.keep_numbers(_READ, size, progress.prompts)
    is_due = progress.has_mended or progress.prompts >= repository.config.agent_min_messages
    if not (is_due or progress.has_captured) or not conversation.first_time(_SETTLED):
        return ""
    if progress.has_captured or _has_new_learning(repository, conversation.when(STARTED)):
        return ""
    reason = (
        "A command failed in this conversation and took some work to mend"
        if progress.has_mended
        else f"The user has typed {counted(progress.prompts, 'message')} in this conversation"
    )
    return (
        f"{reason}, and no learning was captured. If it taught something about this project that would help"
        " next time, offer in one sentence to capture it with the `learn` skill (`learning-lint distill`)."
        " Write nothing unless the user agrees."
    )


class _Progress:
    def __init__(self, event: Event, repository: Repository) -> None:
        self._event, self._config, self._attempts = event, repository.config, Attempts()
        self._capturing: set[str] = set()  # calls that count once they have worked
        self.prompts, self.has_mended, self.has_captured = 0, False, False

    def read(self, turns: Iterable[Turn]) -> None:
        for turn in turns:
            self.prompts += turn.kind == "prompt"
            if (failure := self._attempts.add(turn)) and failure.took_work:
                self.has_mended = True
            if self._captures(turn):
                self._capturing.add(turn.call)
            elif turn.kind in ("output", "error", "rejection") and turn.call in self._capturing:
                self._capturing.remove(turn.call)
                self.has_captured |= turn.kind != "error"  # a user who rejects it has answered too

    def _captures(self, turn: Turn) -> bool:
        if turn.kind == "edit":
            location = self._config.locate(self._event.path_of(turn.text))
            return bool(location and location.is_learning)
        is_ours = turn.kind == "command" and "learning-lint" in turn.text
        return is_ours and any(re.match(_CAPTURING, each) for each in simple_commands(turn.text))


def _has_new_learning(repository: Repository, since: float | None) -> bool:
    """As a subagent or another terminal would write it. One that came with a pull is committed."""
    paths = [
        location.path
        for location in (repository.learning_locations() if since else ())
        if since and os.lstat(repository.disk.absolute(location.path)).st_mtime > since
    ]
    return bool(paths) and repository.git.ask("status", "--porcelain", "--ignored", "--", *paths[:100]) != ""
