"""`learning-lint status`, as text and as a Mermaid graph."""

import re
from typing import Any

import click

from learning_hooks.cli import terminal
from learning_hooks.core.errors import CannotRun
from learning_hooks.core.wording import counted, shortened
from learning_hooks.hook.memory import last_fault
from learning_hooks.repo.repository import Repository, working_root
from learning_hooks.setup.status import overview

_WIRES = {"hook": "commit hook", "workflow": "workflow", "agent": "agent hooks", "codex": "Codex hooks"}


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "mermaid"]),
    default="text",
    help="mermaid draws the busiest entities.",
)
def status(form: str) -> None:
    """Show counts, the newest learnings, what is wired up, hot spots and gaps."""
    try:
        repository = Repository.find()
    except CannotRun:
        if fault := last_fault(working_root()):
            terminal.warn(f"the agent hook is failing too; last fault {fault}")
        raise
    data = overview(repository)
    if form == "json":
        terminal.say_json(data)
    else:
        terminal.say(mermaid(data) if form == "mermaid" else overview_text(data))


def overview_text(data: dict[str, Any]) -> str:
    counts = dict(data["counts"])
    total = counted(counts.pop("total"), "learning")
    parts = ", ".join(f"{number:,} {word}" for word, number in counts.items() if number)
    sections = {
        f"{total} ({parts})" if parts else total: [
            *(f"{number:>5,}  {folder}" for folder, number in data["folders"].items()),
            *(f"not checked: {folder}; run `learning-lint init`" for folder in data["unconfigured_folders"]),
            *(f"not checked: {gap['reason']}" for gap in data["not_covered"]),
        ],
        "Newest": [
            f"{each['date']}  {shortened(each['topic'], 90)}" for each in data["recent"] if each["date"]
        ],
        "Wiring": [
            f"{_WIRES[name]:<12} {'yes' if wire['wired'] else 'NO':<4} {wire['detail']}"
            for name, wire in data["wiring"].items()
        ],
        "Agents, and where their rules go": [
            f"{each['title']:<15} {', '.join(each['files']) or 'nowhere'}"
            + "  (assumed, since no agent's files were found)" * each["assumed"]
            for each in data["agents"]
        ],
        "Back ends": [f"{name:<12} {state}" for name, state in data["backends"].items()],
        "Hot spots": [
            f"{each['learnings']:>5,}  {each['entity']}"
            for each in data["hot_spots"][:8]
            if each["learnings"] > 1
        ],
        "Often changed, with no learning": [
            f"{each['changes']:>5,}  {each['folder']}" for each in data["gaps"]
        ],
    }
    shown = (item for at, item in enumerate(sections.items()) if item[1] or not at)
    return "\n\n".join("\n  ".join([title, *lines]) for title, lines in shown)


def mermaid(data: dict[str, Any]) -> str:
    nodes = {each["entity"]: f"e{number}" for number, each in enumerate(data["hot_spots"])}
    lines = [
        f'{nodes[each["entity"]]}["{_label(each["entity"])} ({each["learnings"]})"]'
        for each in data["hot_spots"]
    ]
    lines += [
        f"{nodes[each['between'][0]]} ---|{each['learnings']}| {nodes[each['between'][1]]}"
        for each in data["links"]
    ]
    return "\n  ".join(["graph LR", *lines])


def _label(text: str) -> str:
    return re.sub(r"[^\w ./•…-]", lambda found: f"#{ord(found[0])};", shortened(text, 40))
