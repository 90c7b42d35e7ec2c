"""Suggesting, once a conversation, that what it taught be captured."""

import os
import shlex

from learning_hooks.agents.transcripts import transcript_lines
from learning_hooks.core.wording import counted, shortened
from learning_hooks.distill.conversation import count_prompts
from learning_hooks.hook.event import Event
from learning_hooks.hook.memory import Conversation
from learning_hooks.repo.repository import Repository

_SUGGESTED = "suggested"


def suggestion(event: Event) -> str:
    transcript = os.path.join(event.cwd, os.path.expanduser(event.data.get("transcript_path") or ""))
    conversation = Conversation(event.root, event.conversation)
    if (
        event.data.get("stop_hook_active")
        or not os.path.isfile(transcript)
        or conversation.has_done(_SUGGESTED)
    ):
        return ""
    repository = Repository(event.root)
    enough = repository.config.agent_min_messages
    if (
        not repository.disk.learning_folders(repository.config, event.thoughts)
        or count_prompts(transcript_lines(transcript), enough) < enough
    ):
        return ""
    from learning_hooks.distill.sources import from_transcript, with_cover

    fresh = [
        candidate
        for candidate, cover in with_cover(repository, from_transcript(repository, transcript))
        if not cover
    ]
    if not fresh or not conversation.first_time(_SUGGESTED):
        return ""
    return (
        f"This conversation may hold {counted(len(fresh), 'learning')} worth keeping, such as "
        f'"{shortened(fresh[0].topic, 100)}". Tell the user so in one sentence and offer to capture it '
        f"with /learn (`learning-lint distill {shlex.quote(transcript)}`). Write nothing unless they agree."
    )
