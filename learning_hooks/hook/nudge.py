"""Suggesting, once a conversation, that what it taught be captured."""

import os
import re
from collections.abc import Iterable

from learning_hooks.agents.session import Turn
from learning_hooks.agents.transcripts import read_opening, read_turns
from learning_hooks.core.wording import format_count
from learning_hooks.distill.attempts import Attempts
from learning_hooks.distill.commands import simple_commands
from learning_hooks.hook.event import Event
from learning_hooks.hook.memory import Conversation
from learning_hooks.repo.repository import Repository

_MOST_PATHS = 100  # that git is asked about
_LOOK_BACK_BYTES = 256 * 1024  # for a failure that began before the last Stop
_CAPTURING = r"""[^'"]*learning-lint(?:\.exe)? (?:capture|distill)\b(?!.* --(?:help|dry-run|diff)\b)"""


def suggest_capturing(event: Event) -> str:
    """Word the suggestion if it is due now. Otherwise it is empty."""
    conversation = Conversation(event.root, event.conversation)
    if event.data.get("stop_hook_active") or conversation.when("settled"):
        return ""
    if not os.path.isfile(event.transcript):
        return ""
    if event.session.is_scripted(read_opening(event.transcript)):
        return ""  # nobody could answer, and the agent's reply would replace the run's output
    repository = Repository(event.root)
    repository.add_personal_folder()
    if not event.is_configured and not repository.disk.learning_folders(repository.config, event.thoughts):
        return ""
    progress = _read_progress(event, repository, conversation)
    if progress.has_captured:
        conversation.first_time("settled")
        return ""
    if progress.has_mended:
        reason = "A command failed in this conversation and took some work to mend"
    elif progress.prompts >= repository.config.agent_min_messages:
        reason = f"The user has typed {format_count(progress.prompts, 'message')} in this conversation"
    else:
        return ""
    if not conversation.first_time("settled") or _has_new_learning(repository, conversation.when("started")):
        return ""
    return (
        f"{reason}, and no learning was captured. If it taught something about this project that would help"
        " next time, offer in one sentence to capture it with the `learn` skill (`learning-lint distill`)."
        " Write nothing unless the user agrees."
    )


def _read_progress(event: Event, repository: Repository, conversation: Conversation) -> "_Progress":
    """Stop comes after every turn, so only what is new in the transcript is read."""
    size = os.path.getsize(event.transcript)
    start, earlier_prompts = 0, 0
    kept = conversation.read_numbers("read")
    if len(kept) == 2 and kept[0] <= size:
        start, earlier_prompts = kept
    progress = _Progress(event, repository)
    progress.read(read_turns(event.transcript, max(start - _LOOK_BACK_BYTES, 0), start))
    progress.prompts = earlier_prompts
    progress.read(read_turns(event.transcript, start, size))
    conversation.keep_numbers("read", size, progress.prompts)
    return progress


class _Progress:
    """Follows a transcript, to see whether it is long, mended a failure or captured a learning."""

    def __init__(self, event: Event, repository: Repository) -> None:
        self._event = event
        self._config = repository.config
        self._attempts = Attempts()
        self._capturing_calls: set[str] = set()  # they count once they have worked
        self.prompts = 0
        self.has_mended = False
        self.has_captured = False

    def read(self, turns: Iterable[Turn]) -> None:
        for turn in turns:
            if turn.kind == "prompt":
                self.prompts += 1
            failure = self._attempts.add(turn)
            if failure and failure.took_work:
                self.has_mended = True
            if self._is_capture(turn):
                self._capturing_calls.add(turn.call)
            elif turn.kind in ("output", "error", "rejection") and turn.call in self._capturing_calls:
                self._capturing_calls.remove(turn.call)
                if turn.kind != "error":  # a user who rejects it has answered too
                    self.has_captured = True

    def _is_capture(self, turn: Turn) -> bool:
        if turn.kind == "edit":
            location = self._config.locate(self._event.path_of(turn.text))
            return location is not None and location.is_learning
        if turn.kind != "command" or "learning-lint" not in turn.text:
            return False
        return any(re.match(_CAPTURING, command) for command in simple_commands(turn.text))


def _has_new_learning(repository: Repository, since: float | None) -> bool:
    """A subagent or another terminal may have written one. One that came with a pull is committed."""
    if since is None:
        return False
    paths = [location.path for location in repository.learning_locations()]
    recent = [path for path in paths if os.lstat(repository.disk.absolute(path)).st_mtime > since]
    if not recent:
        return False
    return repository.git.ask("status", "--porcelain", "--ignored", "--", *recent[:_MOST_PATHS]) != ""
