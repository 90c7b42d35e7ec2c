"""Renamed learnings that git does not see: a short file needs only a small edit to look like a new one."""

from collections.abc import Collection

from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.tree import Tree


def pair_by_title(
    config: Config, before: Tree, after: Tree, deleted: Collection[str], added: Collection[str]
) -> dict[str, str]:
    """Return the new path of each deleted learning whose title exactly one added learning has.

    If two deleted learnings share the title, neither is paired.
    """
    deleted_by_title = _group_by_title(config, before, deleted)
    new_paths = {}
    for title, added_paths in _group_by_title(config, after, added).items():
        deleted_paths = deleted_by_title.get(title, [])
        if len(deleted_paths) == 1 and len(added_paths) == 1:
            new_paths[deleted_paths[0]] = added_paths[0]
    return new_paths


def _group_by_title(config: Config, tree: Tree, paths: Collection[str]) -> dict[str, list[str]]:
    locations = [location for location in config.locations(paths) if location.is_learning]
    tree.preload(location.path for location in locations)
    paths_by_title: dict[str, list[str]] = {}
    for location in locations:
        try:
            document = Document.decode(tree.read(location.path, LEARNING_BYTES))
        except Unreadable:
            continue  # `check` reports it
        paths_by_title.setdefault(Learning(location, document).topic, []).append(location.path)
    return paths_by_title
