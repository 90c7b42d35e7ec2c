"""`learning-lint init`."""

import shlex
import shutil
from collections import Counter
from collections.abc import Callable

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.config import USER_CONFIG_FILE
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused, Unreadable
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.wording import counted
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.writer import apply_changes
from learning_hooks.search.backends import enabled
from learning_hooks.search.backends.backend import BackendFailed
from learning_hooks.setup import offers, survey
from learning_hooks.setup.commit_hook import LEAVES_OUT, commit_hook
from learning_hooks.setup.origin import Origin, find_origin
from learning_hooks.setup.wiring import agent_hooks

_PARTS = ("config", "hook", "workflow", "pointer")


@click.command()
@click.option("--url", help="learning-lint's own git URL, if it was not installed from one.")
@click.option("--rev", help="The tag or commit of it to pin.")
@click.option("--skip", multiple=True, type=click.Choice(_PARTS), help="Do not offer this part.")
@click.option(
    "--backend",
    "backends",
    multiple=True,
    type=click.Choice(list(enabled.BACKEND_KEYS)),
    help="Set up this back end too.",
)
@options.yes
@options.dry_run
def init(
    url: str | None,
    rev: str | None,
    skip: tuple[str, ...],
    backends: tuple[str, ...],
    yes: bool,
    dry_run: bool,
) -> None:
    """Find the learnings here, and offer the config, hook, workflow and a pointer for agents."""
    repository, origin = Repository.find(), find_origin(url, rev)
    folders = survey.unconfigured_folders(repository)
    config = repository.config._replace(folders=(*repository.config.folders, *folders.items()))
    counts = Counter(
        (location.folder, location.preset.name)
        for location in Repository(repository.root, config).learning_locations()
    )
    found = (
        f"Found {counted(number, 'learning')} in {folder} ({preset})"
        for (folder, preset), number in counts.items()
    )
    terminal.say("\n".join(found) or "No learnings yet. `learning-lint capture` writes the first.")
    makers: dict[str, Callable[[], Change | None]] = {
        "config": lambda: offers.config_offer(repository, folders, survey.own_categories(repository)),
        "hook": lambda: offers.hook_offer(repository, config, origin),
        "workflow": lambda: offers.workflow_offer(repository, origin),
        "pointer": lambda: offers.pointer_offer(repository),
    }
    outcomes = [
        _offer(repository, part, make, yes, dry_run) for part, make in makers.items() if part not in skip
    ]
    for name in enabled.BACKEND_KEYS:
        outcomes.append(_offer_backend(Repository.find(), name, name in backends, yes, dry_run))
    if False in outcomes and (dry_run or not terminal.is_interactive()):
        terminal.say("\nNothing was written. --yes writes it.")
    else:
        terminal.say(("" if True in outcomes else "\nNothing to change.") + _next_steps(repository, origin))


def _offer(
    repository: Repository, part: str, make: Callable[[], Change | None], yes: bool, dry_run: bool
) -> bool | None:
    """Whether it was written; None if there was nothing to offer."""
    try:
        change = make()
    except (Refused, Unreadable) as reason:
        terminal.say(f"\nNo {part} is offered: {reason}")
        return None
    if change is None:
        return None
    terminal.say()
    options.show_changes([change])
    if dry_run or not options.agreed(f"Write {change.path}?", yes, default=True):
        return False
    apply_changes(repository.root, [change])
    terminal.say(f"Wrote {change.path}")
    return True


def _offer_backend(repository: Repository, name: str, named: bool, yes: bool, dry_run: bool) -> bool | None:
    backend = enabled.backend_named(repository, name)
    worth_asking = (
        shutil.which(name) and not backend.settings.get("enabled") and not yes and terminal.is_interactive()
    )
    if not named and not worth_asking:
        return None
    # No diff here: the file may hold an API key.
    given = "personal and shared" if backend.takes_personal else "shared"
    terminal.say(f"\n{name} would be enabled in {USER_CONFIG_FILE}, and given the {given} learnings.")
    if dry_run or not options.agreed(f"Set up {name}?", yes, default=named):
        return False
    try:
        settings = backend.set_up(
            repository.disk.learning_folders(repository.config) or ["thoughts/shared/learnings"]
        )
        enabled.send_all(repository, backend)
    except BackendFailed as error:
        raise CannotRun(f"{name} was not set up: {error}") from None
    before = (
        repository.disk.read(USER_CONFIG_FILE, LEARNING_BYTES)
        if repository.disk.exists(USER_CONFIG_FILE)
        else None
    )
    after = repository.user_config.with_backend(enabled.BACKEND_KEYS[name], settings).encode()
    apply_changes(repository.root, [Change(USER_CONFIG_FILE, before, after)])
    terminal.say(f"Enabled {name}")
    return True


def _next_steps(repository: Repository, origin: Origin | None) -> str:
    hook = commit_hook(Repository(repository.root))
    steps = [] if hook.wired else [("pre-commit install", "check at every commit")]
    if LEAVES_OUT in hook.detail:
        terminal.warn(f"the hook will not run everywhere: {hook.detail.rpartition('; ')[2]}")
    steps.append(("learning-lint", "check every learning now"))
    if origin and not agent_hooks(repository).wired:
        steps += [
            (
                f"pipx install {shlex.quote(origin.requirement)}",
                "put the command on PATH, for agents and teammates",
            ),
            (f"claude plugin marketplace add {shlex.quote(origin.url)}", "for Claude Code"),
            ("claude plugin install learning-lint@learning-lint", ""),
        ]
    return "\nNext:\n" + "\n".join(f"  {command}" + (f"  # {why}" if why else "") for command, why in steps)
