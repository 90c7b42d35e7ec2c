"""`learning-lint status`, as text and as a Mermaid graph."""

import re
from typing import Any

import click

from learning_hooks.cli import terminal
from learning_hooks.core.errors import CannotRun
from learning_hooks.core.wording import format_count, shorten
from learning_hooks.hook.memory import last_fault
from learning_hooks.repo.repository import Repository, working_root
from learning_hooks.setup.status import collect_status

_WIRES = {"hook": "commit hook", "workflow": "workflow", "agent": "agent hooks", "codex": "Codex hooks"}


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "mermaid"]),
    default="text",
    help="mermaid draws the hot spots: what most learnings are about.",
)
def status(form: str) -> None:
    """Show counts, the newest learnings, what is wired up, and the busy folders that have no learning."""
    try:
        repository = Repository.find()
    except CannotRun:
        fault = last_fault(working_root())
        if fault:
            terminal.warn(f"the agent hook is failing too; last fault {fault}")
        raise
    terminal.mask_with(repository.secrets)
    data = collect_status(repository)
    if form == "json":
        terminal.say_json(data)
    elif form == "mermaid":
        terminal.say(_draw_hot_spots(data))
    else:
        terminal.say(_word_overview(data))


def _word_overview(data: dict[str, Any]) -> str:
    """Hot spots and the back ends that are off call for nothing, so only the other formats have them."""
    newest = [learning for learning in data["recent"] if learning["date"]]
    backends = {name: state for name, state in data["backends"].items() if name != "local" and state != "off"}
    sections = {
        "Newest": [f"{learning['date']}  {shorten(learning['topic'], 90)}" for learning in newest],
        "Wiring": [_word_wire(name, wire) for name, wire in data["wiring"].items()],
        "Agents, and where their rules go": [_word_agent(agent) for agent in data["agents"]],
        "Back ends": [f"{name:<12} {state}" for name, state in backends.items()],
        "Often changed, with no learning": [f"{gap['changes']:>5,}  {gap['folder']}" for gap in data["gaps"]],
    }
    paragraphs = [_word_counts(data)]
    for title, lines in sections.items():
        if lines:
            paragraphs.append("\n  ".join([title, *lines]))
    return "\n\n".join(paragraphs)


def _word_counts(data: dict[str, Any]) -> str:
    counts = dict(data["counts"])
    title = format_count(counts.pop("total"), "learning")
    kinds = ", ".join(f"{number:,} {kind}" for kind, number in counts.items() if number)
    if kinds:
        title += f" ({kinds})"
    lines = [f"{number:>5,}  {folder}" for folder, number in data["folders"].items()]
    lines += [f"not checked: {folder}; run `learning-lint init`" for folder in data["unconfigured_folders"]]
    lines += [f"not checked: {gap['reason']}" for gap in data["not_covered"]]
    return "\n  ".join([title, *lines])


def _word_wire(name: str, wire: dict[str, Any]) -> str:
    state = "yes" if wire["wired"] else "NO"
    return f"{_WIRES[name]:<12} {state:<4} {wire['detail']}"


def _word_agent(agent: dict[str, Any]) -> str:
    line = f"{agent['title']:<15} {', '.join(agent['files']) or 'nowhere'}"
    if agent["assumed"]:
        line += "  (assumed, since no agent's files were found)"
    return line


def _draw_hot_spots(data: dict[str, Any]) -> str:
    lines = ["graph LR"]
    node_by_entity = {}
    for number, spot in enumerate(data["hot_spots"]):
        node_by_entity[spot["entity"]] = f"e{number}"
        lines.append(f'e{number}["{_escape_label(spot["entity"])} ({spot["learnings"]})"]')
    for link in data["links"]:
        first, second = link["between"]
        lines.append(f"{node_by_entity[first]} ---|{link['learnings']}| {node_by_entity[second]}")
    return "\n  ".join(lines)


def _escape_label(text: str) -> str:
    return re.sub(r"[^\w ./•…-]", lambda match: f"#{ord(match[0])};", shorten(text, 40))
