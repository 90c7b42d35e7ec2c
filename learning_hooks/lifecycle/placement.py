"""Choosing the folder and the file name of a new learning."""

import os
import posixpath
from datetime import date

from learning_hooks.core.locations import MAX_SLUG, SHARED, Location, is_learning_name, slugify
from learning_hooks.core.schema import MEMORY
from learning_hooks.core.windows_names import is_device_name, name_folder
from learning_hooks.lifecycle.documents import Setting
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import ancestors

_SHORTEST_SLUG = 10


def choose_folder(repository: Repository, user: str) -> Location:
    """Return the location of a file in the first configured folder that exists, else in `user`'s own."""
    location = repository.config.locate(posixpath.join(_find_folder(repository, user), "new.md"))
    assert location, "it is a learnings folder"
    return location


def _find_folder(repository: Repository, user: str) -> str:
    config = repository.config
    for folder, preset in config.folders:
        # An agent finds its memories through an index that only it keeps, so none is written there.
        if preset is not MEMORY and repository.disk.exists(folder):
            return folder
    if config.personal_folder:
        folder, owner = config.personal_folder
        if owner == user:
            return folder
    return posixpath.join(_find_nearest_thoughts(repository), name_folder(user), "learnings")


def _find_nearest_thoughts(repository: Repository) -> str:
    """In a monorepo, take the `thoughts` folder of the package being worked in."""
    for folder in ancestors(repository.cwd):
        thoughts = os.path.join(folder, "thoughts")
        is_below_root = len(folder) > len(repository.root)
        if is_below_root and os.path.isdir(thoughts):
            return repository.relative(thoughts)
    return "thoughts"


def choose_free_location(
    repository: Repository, setting: Setting, subfolder: str, topic: str, day: date
) -> Location:
    """Return a location whose name no file has, in any letter case or in the archive."""
    location = setting.location._replace(path=posixpath.join(setting.location.folder, subfolder, "new.md"))
    if not location.is_learning or location.archived:  # a category such as `templates`
        location = setting.location
    folder = posixpath.dirname(location.path)
    archive = posixpath.dirname(location.archived_path)
    taken = {*repository.disk.spellings(folder), *repository.disk.spellings(archive)}
    prefix = f"{setting.author}-" if location.user == SHARED else ""
    number = 1
    while True:
        suffix = f"-{number}" if number > 1 else ""
        room = max(MAX_SLUG - len(prefix + suffix), _SHORTEST_SLUG)
        words = slugify(topic, room) or "learning"
        name = setting.habits.make_file_name(prefix + words + suffix, day)
        if name.casefold() not in taken and is_learning_name(name) and not is_device_name(name):
            return location._replace(path=posixpath.join(folder, name))
        number += 1
