"""What `init` offers for the user's own settings: their personal folder, their projects and the back ends."""

import os
from typing import Any

from learning_hooks.core.config import USER_CONFIG_FILE
from learning_hooks.core.edits import Change
from learning_hooks.core.locations import slugify
from learning_hooks.core.user_config import DEFAULT_BASE_PATH
from learning_hooks.recall.everywhere import resolve_project
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import main_checkout
from learning_hooks.setup.settings import value_at
from learning_hooks.setup.settings_file import SettingsFile


def unclaimed_folders(repository: Repository) -> dict[str, str]:
    """Return the personal folders by their owners, unless one of them is known to be the user's."""
    folders = {}
    for location in repository.learning_locations():
        if location.personal and location.user:
            folders[location.user] = location.folder
    owners = {slugify(owner, 30) for owner in folders}
    if repository.user_config.user or repository.user() in owners:
        return {}
    return folders


def guess_user(repository: Repository) -> str | None:
    """Name the owner of the one personal folder that seems to be the user's."""
    owners = []
    for owner, folder in unclaimed_folders(repository).items():
        if _is_users_folder(repository, owner, folder):
            owners.append(owner)
    if len(owners) == 1:
        return owners[0]
    return None


def _is_users_folder(repository: Repository, owner: str, folder: str) -> bool:
    """It is theirs if they added most of its notes. Without commits, it is theirs if it bears their name."""
    git = repository.git
    name = git.user_name()
    email = (git.ask("config", "user.email") or "").lower()
    authors = []
    if git.has_commits():
        authors = git.run("log", "--format=%aE %aN", "--diff-filter=A", "--", folder).splitlines()
    if not authors:
        mailbox = email.partition("@")[0].rpartition("+")[2]
        return slugify(owner) in [*slugify(name).split("-"), slugify(mailbox)]
    own_commits = 0
    for author in authors:
        author_email, _, author_name = author.partition(" ")
        if author_email.lower() == email or author_name == name:
            own_commits += 1
    return own_commits > len(authors) / 2


def plan_user(repository: Repository, user: str) -> list[Change]:
    file = SettingsFile(repository, USER_CONFIG_FILE)
    if value_at(file.data, "user") != user:
        file.replace_ours(["user"], user)
    return file.changes()


def plan_project(repository: Repository) -> list[Change]:
    """Add the repository to `projects`. A worktree is soon gone, so its main checkout stands for it."""
    folder = os.path.realpath(main_checkout(repository.root))
    if folder in map(resolve_project, repository.user_config.list_projects()):
        return []
    file = SettingsFile(repository, USER_CONFIG_FILE)
    file.add(["projects"], [folder])
    return file.changes()


def plan_backend(repository: Repository, name: str, settings: dict[str, Any]) -> list[Change]:
    """Store a back end's `settings`. A list among them holds the items that are there already."""
    file = SettingsFile(repository, USER_CONFIG_FILE)
    # Other tools read this file too, and expect these two keys.
    if not file.data:
        file.add(["defaultBackend"], "local")
    if not value_at(file.data, "backends"):
        file.add(["backends"], {"local": {"enabled": True, "basePath": DEFAULT_BASE_PATH}})
    for key, value in settings.items():
        keys = ["backends", name, key]
        stored = value_at(file.data, *keys)
        if isinstance(stored, list):
            new_items = [item for item in value if item not in stored]
            if new_items:
                file.add(keys, new_items)
        elif stored != value:
            file.replace_ours(keys, value)
    return file.changes()
