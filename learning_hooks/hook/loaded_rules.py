"""Whether the agent that sent an event already has a learning's promoted rule in its context."""

import posixpath

from learning_hooks.agents.agent import Agent, list_imports, readable_instructions
from learning_hooks.agents.instructions import AGENTS, files_above, measure_usages
from learning_hooks.agents.markers import is_unchanged, promoted_from
from learning_hooks.core.document import Document
from learning_hooks.core.globs import selects
from learning_hooks.hook.event import Event
from learning_hooks.repo.repository import Repository
from learning_hooks.search.record import Record


def has_loaded_rule(event: Event, repository: Repository, record: Record) -> bool:
    """Whether the learning, as it reads today, is promoted to a file that the agent has in its context."""
    if not record.promoted_to or not event.session.loads_instructions(event.subagent):
        return False
    agent = next(agent for agent in AGENTS if agent.name == event.session.NAME)
    loaded_files = _list_loaded_files(event, repository, agent)
    for target in record.promoted_to:
        path = repository.disk.resolve(target) or target
        document = readable_instructions(repository.disk, path)
        if document is None:
            continue
        if path not in loaded_files and not _is_loaded_rule_file(event, agent, path, document):
            continue
        promoted = promoted_from(document, record.path)
        if promoted is None or promoted.item == promoted.end:
            continue
        up_to_rule = Document(document.text[: promoted.end])
        budgets = measure_usages(repository.disk, repository.config, path, up_to_rule)
        is_cut_off = any(usage.is_cut and usage.whose == agent.title for usage in budgets)
        if not is_cut_off and is_unchanged(promoted.marker, record.unmasked):
            return True
    return False


def _list_loaded_files(event: Event, repository: Repository, agent: Agent) -> set[str]:
    disk = repository.disk
    loaded_files = set(files_above(disk, agent, event.path_of(event.cwd)))
    loaded_files.update(disk.resolve(path) or path for path in (agent.user_file, agent.checkout_file) if path)
    if agent.name == "claude":  # Codex follows no import, and looks no deeper than where it started
        for path in _list_paths_read(event):
            loaded_files.update(files_above(disk, agent, posixpath.dirname(path)))
        for path in sorted(loaded_files):
            loaded_files.update(list_imports(disk, path)[0])
    return loaded_files


def _is_loaded_rule_file(event: Event, agent: Agent, path: str, document: Document) -> bool:
    """A rule file loads at the start or, if it lists `paths`, when one of those is read."""
    if not agent.rule_folder or not path.removeprefix("~/").startswith(f"{agent.rule_folder}/"):
        return False
    pairs = document.frontmatter.pairs() if document.frontmatter else []
    for key, value in pairs:
        if key.text == "paths":
            globs = [item.text for item in value.children or [value]]
            return any(selects(globs, read) for read in _list_paths_read(event))
    return True


def _list_paths_read(event: Event) -> list[str]:
    """Only the agent's own tool for reading loads the instructions for a file. The shell does not."""
    if event.data.get("tool_name") != "Read":
        return []
    return [event.path_of(file) for file in event.files]
