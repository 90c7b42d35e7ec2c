"""`learning-lint init`."""

import os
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
from learning_hooks.repo.writer import apply_changes, split_link_warning
from learning_hooks.search.backends import enabled
from learning_hooks.search.backends.backend import BackendFailed
from learning_hooks.setup import coding_agents, survey
from learning_hooks.setup.commit_hook import MANAGERS, CommitHook
from learning_hooks.setup.wiring import INIT, NAME, Offer, Origin, find_origin, not_on_path
from learning_hooks.setup.workflow import Workflows

_PARTS = {
    "config": "configuration",
    "hook": "commit hook",
    "workflow": "workflow",
    "pointer": "pointer for agents",
    "codex": "set-up for Codex",
    "user": "user",
}


@click.command()
@click.option("--url", help="learning-lint's own git URL, if it was not installed from one.")
@click.option("--rev", help="The tag or commit of it to pin.")
@click.option("--skip", multiple=True, type=click.Choice(list(_PARTS)), help="Do not offer this part.")
@click.option("--hook-manager", type=click.Choice(MANAGERS), help="Wire this one, not the one in use.")
@click.option("--schema", is_flag=True, help="Draft a JSON Schema from what the notes agree on.")
@click.option("--user", metavar="NAME", help="Say which personal folder, thoughts/NAME, is yours.")
@click.option(
    "--backend",
    "backends",
    multiple=True,
    type=click.Choice(list(enabled.BACKEND_KEYS)),
    help="Set up this back end too.",
)
@click.option("--model", metavar="NAME|FOLDER", help="The embedding model of the semantic back end.")
@options.yes
@options.dry_run
def init(
    url: str | None,
    rev: str | None,
    skip: tuple[str, ...],
    hook_manager: str | None,
    schema: bool,
    user: str | None,
    backends: tuple[str, ...],
    model: str | None,
    yes: bool,
    dry_run: bool,
) -> None:
    """Find the learnings here, and wire up the commit hook, the workflow and the coding agents."""
    if model and "semantic" not in backends:
        raise click.UsageError("--model goes with --backend semantic.")
    found, origin = Repository.find(), find_origin(url, rev)
    options.hide_secrets_of(found)
    folders = survey.unconfigured_folders(found)
    # Each offer is made as if the configuration had been accepted.
    repository = Repository(
        found.root, found.config._replace(folders=(*found.config.folders, *folders.items()))
    )
    _say_what_is_here(repository)
    makers: dict[str, Callable[[], Offer]] = {
        "config": lambda: survey.config_offer(repository, folders, schema),
        "hook": lambda: CommitHook(repository).offer(origin, hook_manager),
        "workflow": lambda: Workflows(repository).offer(origin),
        "pointer": lambda: coding_agents.pointer_offer(repository),
        "codex": lambda: coding_agents.codex_offer(repository),
    }
    dialogue = _Dialogue(repository, yes, dry_run)
    for part, make in makers.items():
        if part not in skip:
            dialogue.offer(part, make)
    if "user" not in skip and (user := user or survey.likely_user(repository)):
        dialogue.offer_user(user)
    for name in enabled.BACKEND_KEYS:
        dialogue.offer_backend(name, name in backends, model if name == "semantic" else None)
    if dialogue.was_declined and (dry_run or not terminal.is_interactive()):
        terminal.say("\nNothing was written. --yes writes it.")
        return
    if not dialogue.written:
        terminal.say("\nNothing was written." if dialogue.was_declined else "\nNothing to change.")
    _say_next_steps(Repository.find(), origin, hook_manager, skip, dialogue.written)


def _say_what_is_here(repository: Repository) -> None:
    counts = Counter((each.folder, each.preset.name) for each in repository.learning_locations())
    for (folder, preset), number in counts.items():
        terminal.say(f"Found {counted(number, 'learning')} in {folder or '.'} ({preset})")
    if not counts:
        terminal.say(f"No learnings yet. `{NAME} capture` writes the first.")
    for reason in repository.disk.unreachable.values():
        terminal.warn(f"not checked: {reason}")
    for agent in coding_agents.agents_found(repository):
        how = "No agent's files found, so assuming" if agent["assumed"] else "Found"
        reads = f"whose rules go in {', '.join(agent['files'])}" if agent["files"] else "which gets no rules"
        terminal.say(f"{how} {agent['title']}, {reads}")


class _Dialogue:
    def __init__(self, repository: Repository, yes: bool, dry_run: bool) -> None:
        self._repository, self._yes, self._dry_run = repository, yes, dry_run
        self.written: list[str] = []
        self.was_declined = False

    def _agrees(self, question: str, default: bool = True) -> bool:
        agrees = not self._dry_run and options.agreed(question, self._yes, default)
        self.was_declined |= not agrees
        return agrees

    def _write(self, changes: list[Change]) -> None:
        for path in apply_changes(self._repository.root, changes):
            terminal.warn(split_link_warning(path))
        self.written += [change.path for change in changes]

    def offer(self, part: str, make: Callable[[], Offer]) -> None:
        try:
            offer = make()
        except (Refused, Unreadable) as reason:
            terminal.say(f"\nNo {_PARTS[part]} is offered: {reason}")
            return
        paths = ", ".join(change.path for change in offer.changes)
        if paths or offer.remark:
            terminal.say()
        if paths:
            options.show_changes(offer.changes)
            if not self._agrees(f"Write {paths}?"):
                return
            self._write(list(offer.changes))
            for change in offer.changes if offer.executable else ():
                os.chmod(self._repository.disk.absolute(change.path), 0o755)
            terminal.say(f"Wrote {paths}")
        if offer.remark:
            terminal.say(offer.remark)

    # These two show no diff: the user's file may hold an API key.

    def offer_user(self, user: str) -> None:
        if changes := survey.user_offer(self._repository, user).changes:
            terminal.say(f'\n`user` would be "{user}" in {USER_CONFIG_FILE}, so thoughts/{user} is yours.')
            if self._agrees("Set it?"):
                self._write(list(changes))
                terminal.say(f"Wrote {USER_CONFIG_FILE}")

    def offer_backend(self, name: str, named: bool, model: str | None) -> None:
        may_ask = not self._yes and terminal.is_interactive() and name != "semantic" and shutil.which(name)
        if not named and not may_ask:
            return
        repository = Repository.find()
        backend = enabled.backend_named(repository, name, model=model)
        if not named and backend.settings.get("enabled"):
            return
        given = "personal and shared" if backend.takes_personal else "shared"
        terminal.say(f"\n{name} would be enabled in {USER_CONFIG_FILE}, and given the {given} learnings.")
        if not self._agrees(f"Set up {name}?", default=named):
            return
        disk = repository.disk
        if name == "semantic":
            terminal.note(
                f"Fetching the model and reading {counted(len(repository.learning_locations()), 'learning')}…"
            )
        try:
            settings = backend.set_up(
                disk.learning_folders(repository.config) or ["thoughts/shared/learnings"]
            )
            enabled.send_all(repository, backend)
        except BackendFailed as error:
            raise CannotRun(f"{name} was not set up: {error}") from None
        before = disk.read(USER_CONFIG_FILE, LEARNING_BYTES) if disk.exists(USER_CONFIG_FILE) else None
        after = repository.user_config.with_backend(enabled.BACKEND_KEYS[name], settings).encode()
        self._write([Change(USER_CONFIG_FILE, before, after)])
        terminal.say(f"Enabled {name}")


def _say_next_steps(
    repository: Repository,
    origin: Origin | None,
    manager: str | None,
    skip: tuple[str, ...],
    written: list[str],
) -> None:
    steps: dict[str, str] = {}
    if (absent := not_on_path()) and absent.fix:
        steps[absent.fix] = "put the command on PATH, for hooks and agents"
    hook = CommitHook(repository)
    if hook.git_hook is None:
        terminal.say("\nThis is not a git repository. Run `git init`, and then this command again.")
        return
    own = [path for path in written if not path.startswith(("~", ".git/"))]
    if own := sorted(set(own) - repository.git.ignored(own)):
        steps[shlex.join(["git", "add", *own])] = ""
    if "hook" not in skip and not (wire := hook.wire(manager)).wired:
        if wire.fix in (None, INIT):
            terminal.warn(f"commits are not checked: {wire.detail}")
        else:
            steps.setdefault(str(wire.fix), "check at every commit")
    if repository.learning_locations():
        steps[NAME] = "check every learning now"
    if owners := survey.unclaimed_folders(repository):
        steps[f"{INIT} --user NAME"] = f"if one of these folders is yours: {', '.join(owners)}"
    if coding_agents.uses(repository, "claude"):
        claude = coding_agents.claude_hooks(repository, origin)
        if origin and claude.fix:
            steps.setdefault(claude.fix, "for Claude Code")
    if steps:
        terminal.say("\nNext:")
    for command, why in steps.items():
        terminal.say(f"  {command}" + (f"  # {why}" if why else ""))
