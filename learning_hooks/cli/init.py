"""`learning-lint init`."""

import shlex
import shutil
from collections import Counter
from collections.abc import Callable, Sequence

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.config import USER_CONFIG_FILE
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused, Unreadable
from learning_hooks.core.wording import format_count
from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends import enabled
from learning_hooks.search.backends.backend import BackendFailed
from learning_hooks.search.backends.mirror import send_all
from learning_hooks.setup import coding_agents, survey, user_settings
from learning_hooks.setup.commit_hook import MANAGERS, CommitHook
from learning_hooks.setup.origin import Origin, find_origin, not_on_path
from learning_hooks.setup.pointer import pointer_offer
from learning_hooks.setup.script_hooks import ignores_file_modes, make_executable
from learning_hooks.setup.wiring import INIT, NAME, Offer
from learning_hooks.setup.workflow import Workflows

_PARTS = {
    "config": "configuration",
    "hook": "commit hook",
    "workflow": "workflow",
    "pointer": "pointer for agents",
    "codex": "set-up for Codex",
    "user": "user",
    "project": "entry in `projects`",
}


@click.command()
@click.option("--url", help="learning-lint's own git URL, if it was not installed from one.")
@click.option("--rev", help="The tag or commit of it to pin.")
@click.option("--skip", multiple=True, type=click.Choice(list(_PARTS)), help="Do not offer this part.")
@click.option("--hook-manager", type=click.Choice(MANAGERS), help="Wire this one, not the one in use.")
@click.option("--schema", is_flag=True, help="Draft a JSON Schema from what the notes agree on.")
@click.option("--user", metavar="NAME", help="Say which personal folder, thoughts/NAME, is yours.")
@click.option(
    "--add-project", is_flag=True, help="Let `recall --everywhere` search this repository from others."
)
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
    add_project: bool,
    backends: tuple[str, ...],
    model: str | None,
    yes: bool,
    dry_run: bool,
) -> None:
    """Find the learnings here, and wire up the commit hook, the workflow and the coding agents."""
    if model and "semantic" not in backends:
        raise click.UsageError("--model goes with --backend semantic.")
    as_it_is = Repository.find()
    origin = find_origin(url, rev)
    terminal.mask_with(as_it_is.secrets)
    new_folders = survey.unconfigured_folders(as_it_is)
    # Each offer is made as if the configuration had been accepted.
    config = as_it_is.config._replace(folders=(*as_it_is.config.folders, *new_folders.items()))
    repository = Repository(as_it_is.root, config)
    _say_what_is_here(repository)

    offer_makers: dict[str, Callable[[], Offer]] = {
        "config": lambda: survey.config_offer(repository, new_folders, schema),
        "hook": lambda: CommitHook(repository).offer(origin, hook_manager),
        "workflow": lambda: Workflows(repository).offer(origin),
        "pointer": lambda: pointer_offer(repository),
        "codex": lambda: coding_agents.codex_offer(repository),
    }
    dialogue = _Dialogue(repository, yes, dry_run)
    for part, make_offer in offer_makers.items():
        if part not in skip:
            dialogue.offer(part, make_offer)
    if "user" not in skip:
        dialogue.offer_user(user or user_settings.guess_user(repository))
    if "project" not in skip:
        dialogue.offer_project(add_project)
    for name in enabled.BACKEND_KEYS:
        dialogue.offer_backend(name, name in backends, model if name == "semantic" else None)

    if dialogue.was_declined and (dry_run or not terminal.is_interactive()):
        nothing = "Nothing else" if dialogue.written else "Nothing"
        terminal.say(f"\n{nothing} was written. --yes writes it.")
        return
    if not dialogue.written:
        terminal.say("\nNothing was written." if dialogue.was_declined else "\nNothing to change.")
    _say_next_steps(Repository.find(), origin, hook_manager, "hook" not in skip, dialogue)


def _say_what_is_here(repository: Repository) -> None:
    counts = Counter((location.folder, location.preset.name) for location in repository.learning_locations())
    for (folder, preset), number in counts.items():
        terminal.say(f"Found {format_count(number, 'learning')} in {folder or '.'} ({preset})")
    if not counts:
        terminal.say(f"No learnings yet. `{NAME} capture` writes the first.")
    for reason in repository.disk.unreachable.values():
        terminal.warn(f"not checked: {reason}")
    for agent in coding_agents.agents_found(repository):
        opening = "No agent's files found, so assuming" if agent["assumed"] else "Found"
        if agent["files"]:
            terminal.say(f"{opening} {agent['title']}, whose rules go in {', '.join(agent['files'])}")
        else:
            terminal.say(f"{opening} {agent['title']}, which gets no rules")


class _Dialogue:
    """Shows each offer, asks, and writes what was accepted."""

    def __init__(self, repository: Repository, yes: bool, dry_run: bool) -> None:
        self._repository = repository
        self._yes = yes
        self._dry_run = dry_run
        self.written: list[str] = []
        self.new_scripts: list[str] = []
        self.was_declined = False

    def offer(self, part: str, make_offer: Callable[[], Offer]) -> None:
        try:
            offer = make_offer()
        except (Refused, Unreadable) as reason:
            terminal.say(f"\nNo {_PARTS[part]} is offered: {reason}")
            return
        if offer.changes or offer.remark:
            terminal.say()
        if offer.changes:
            paths = [change.path for change in offer.changes]
            options.show_changes(offer.changes)
            if not self._agrees(f"Write {', '.join(paths)}?"):
                return
            self._write(offer.changes)
            if offer.executable:
                make_executable(self._repository, paths[0])
                self.new_scripts += paths
            terminal.say(f"Wrote {', '.join(paths)}")
        if offer.remark:
            terminal.say(offer.remark)

    def offer_user(self, user: str | None) -> None:
        """No diff is shown, since the user's file may hold an API key."""
        if not user:
            return
        changes = user_settings.plan_user(self._repository, user)
        if not changes:
            return
        terminal.say(f'\n`user` would be "{user}" in {USER_CONFIG_FILE}, so thoughts/{user} is yours.')
        if self._agrees("Set it?"):
            self._write(changes)
            terminal.say(f"Wrote {USER_CONFIG_FILE}")

    def offer_project(self, is_named: bool) -> None:
        """One client's notes must not surface in another's repository unasked, so --yes is not enough."""
        may_ask = terminal.is_interactive() and not self._yes and not self._dry_run
        if not is_named and not may_ask:
            return
        changes = user_settings.plan_project(self._repository)
        if not changes:
            return
        terminal.say(
            f"\n`projects` in {USER_CONFIG_FILE} would list this repository, so that `recall --everywhere`"
            " shows its learnings in your other ones."
        )
        if self._dry_run:
            self.was_declined = True
        elif is_named or click.confirm("List it?", default=False):
            self._write(changes)
            terminal.say(f"Wrote {USER_CONFIG_FILE}")

    def offer_backend(self, name: str, is_named: bool, model: str | None) -> None:
        """A back end that was not named is offered only on a terminal, and only if its program is there."""
        may_ask = not self._yes and terminal.is_interactive() and name != "semantic" and shutil.which(name)
        if not is_named and not may_ask:
            return
        repository = Repository.find()
        backend = enabled.make_backend(repository, name, model=model)
        if not is_named and backend.settings.get("enabled"):
            return
        given = "personal and shared" if backend.takes_personal else "shared"
        terminal.say(f"\n{name} would be enabled in {USER_CONFIG_FILE}, and given the {given} learnings.")
        if not self._agrees(f"Set up {name}?", default=is_named):
            return
        if name == "semantic":
            learnings = format_count(len(repository.learning_locations()), "learning")
            terminal.note(f"Fetching the model and reading {learnings}…")
        folders = repository.disk.learning_folders(repository.config) or ["thoughts/shared/learnings"]
        try:
            settings = backend.set_up(folders)
            send_all(repository, backend)
        except BackendFailed as error:
            raise CannotRun(f"{name} was not set up: {error}") from None
        self._write(user_settings.plan_backend(repository, enabled.BACKEND_KEYS[name], settings))
        terminal.say(f"Enabled {name}")

    def _agrees(self, question: str, default: bool = True) -> bool:
        if not self._dry_run and options.ask_consent(question, self._yes, default):
            return True
        self.was_declined = True
        return False

    def _write(self, changes: Sequence[Change]) -> None:
        self._repository.write(changes)
        self.written += [change.path for change in changes]


def _say_next_steps(
    repository: Repository, origin: Origin | None, manager: str | None, wants_hook: bool, dialogue: _Dialogue
) -> None:
    hook = CommitHook(repository)
    if hook.git_hook.path is None:
        terminal.say("\nThis is not a git repository. Run `git init`, and then this command again.")
        return
    purposes: dict[str, str] = {}  # by command
    missing_command = not_on_path()
    if missing_command and missing_command.fix:
        purposes[missing_command.fix] = "put the command on PATH, for hooks and agents"
    purposes |= _list_staging_steps(repository, dialogue)
    wire = hook.wire(manager)
    if wants_hook and not wire.wired:
        if wire.fix and wire.fix != INIT:
            purposes.setdefault(wire.fix, "check at every commit")
        else:
            terminal.warn(f"commits are not checked: {wire.detail}")
    if repository.learning_locations():
        purposes[NAME] = "check every learning now"
    owners = user_settings.unclaimed_folders(repository)
    if owners:
        purposes[f"{INIT} --user NAME"] = f"if one of these folders is yours: {', '.join(owners)}"
    if origin and coding_agents.uses(repository, "claude"):
        plugin_fix = coding_agents.claude_hooks(repository, origin).fix
        if plugin_fix:
            purposes.setdefault(plugin_fix, "for Claude Code")
    _say_commands(purposes)


def _list_staging_steps(repository: Repository, dialogue: _Dialogue) -> dict[str, str]:
    paths = {path for path in dialogue.written if not path.startswith(("~", ".git/"))}
    paths -= repository.git.list_ignored(sorted(paths))
    purposes = {}
    if paths:
        purposes[shlex.join(["git", "add", *sorted(paths)])] = ""
    scripts = sorted(paths.intersection(dialogue.new_scripts))
    if scripts and ignores_file_modes(repository):
        purposes[shlex.join(["git", "add", "--chmod=+x", *scripts])] = "so that teammates' git runs it"
    return purposes


def _say_commands(purposes: dict[str, str]) -> None:
    if purposes:
        terminal.say("\nNext:")
    for command, purpose in purposes.items():
        terminal.say(f"  {command}  # {purpose}" if purpose else f"  {command}")
