"""A repository with its configuration: what every command starts from."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from learning_hooks.core.config import USER_CONFIG_FILE, Config
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import BadConfig, CannotRun, Refused, Unreadable
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.locations import Location, slugify
from learning_hooks.core.tree import Tree, with_folders
from learning_hooks.core.windows_names import name_folder
from learning_hooks.repo.disk import Disk
from learning_hooks.repo.git import Git
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.root import CONFIG_FILE, find_root, is_outside, relative_path, working_directory

# Every agent event loads this module, and most end before they need YAML, the secret scan or the writer.
# So those are imported where they are used.
if TYPE_CHECKING:
    from learning_hooks.core.learning import Learning
    from learning_hooks.core.user_config import UserConfig
    from learning_hooks.repo.known_secrets import KnownSecrets


class Repository:
    """A root folder with its configuration, and the tree from which its files are read."""

    def __init__(
        self, root: str, config: Config | None = None, tree: Tree | None = None, cwd: str | None = None
    ) -> None:
        """`tree` is where files are read: the working tree, unless a commit or the index is given."""
        self.root = root
        self.cwd = cwd or root  # where typed paths start
        self.author: str | None = None  # who the user says they are, over any configuration
        self.warnings: list[str] = []  # of what failed without stopping the work, for the caller to show
        self.disk = Disk(root)
        self.tree = tree or self.disk
        if config is None:
            config = read_config(self.tree)
        is_thoughts = os.path.basename(root) == "thoughts" and not self.tree.exists("thoughts")
        self.config = config._replace(root_is_thoughts=is_thoughts)

    @classmethod
    def find(
        cls, paths: Sequence[str] = (), config_path: str | None = None, cwd: str | None = None
    ) -> "Repository":
        """Return the repository that a command with these paths means when it is run in `cwd`."""
        cwd = os.path.abspath(cwd or working_directory())
        root = working_root([os.path.join(cwd, path) for path in paths], cwd)
        config = named_config(config_path, cwd) if config_path else None
        repository = cls(root, config, cwd=cwd)
        if not paths:
            repository.add_personal_folder()
        return repository

    def with_tree(self, tree: Tree) -> "Repository":
        """Return the same repository, with its files read from `tree`."""
        repository = Repository(self.root, self.config, tree, self.cwd)
        repository.git = self.git  # which keeps the objects that it has read
        return repository

    def scan_also_as(self, other: Config) -> None:
        """From now on, scan a file for secrets if this configuration or `other` says so."""
        other = other._replace(root_is_thoughts=self.config.root_is_thoughts)
        if other != self.config:
            self.config = self.config._replace(also_scanning=(*self.config.also_scanning, other))

    def scan_also_as_at(self, commit: str, config_path: str = CONFIG_FILE) -> None:
        """Also scan what the configuration at `commit` does, so a change cannot switch off its own scan."""
        try:
            self.scan_also_as(read_config(GitTree(self.git, commit), config_path))
        except BadConfig:
            self.scan_also_as(Config())  # the change mends it

    @cached_property
    def user_config(self) -> "UserConfig":
        from learning_hooks.core.user_config import UserConfig

        if not self.disk.exists(USER_CONFIG_FILE):
            return UserConfig()
        return UserConfig(_read_settings_text(self.disk, USER_CONFIG_FILE, USER_CONFIG_FILE))

    def user(self) -> str:
        """Return the user's name as a slug, or nothing if nothing says who it is."""
        return slugify(self.author or self.user_config.user or self._git_user_name, 30)

    @cached_property
    def _git_user_name(self) -> str:
        try:
            return self.git.user_name()
        except CannotRun as error:
            self.warnings.append(
                f"git cannot say who you are, so no personal folder counts as yours: {error}"
            )
            return ""

    def is_somebody_elses(self, location: Location) -> bool:
        return location.personal and slugify(location.user or "", 30) != self.user()

    def add_personal_folder(self) -> None:
        """Take in the user's `basePath`, if it is not the usual one."""
        if not self.disk.exists(USER_CONFIG_FILE) or self.user_config.has_usual_base_path:
            return
        user = self.user()
        base_path = self.user_config.base_path
        folder = self.disk.absolute(base_path.replace("{user}", user))
        if not os.path.isdir(folder):
            folder = self.disk.absolute(base_path.replace("{user}", name_folder(user)))
        self.config = self.config._replace(personal_folder=(self.relative(folder), user))

    @cached_property
    def git(self) -> Git:
        return Git(self.root)

    @cached_property
    def secrets(self) -> "KnownSecrets":
        """The secrets that `tree` shows. Unless it is a commit, those of the working tree count too."""
        from learning_hooks.repo.known_secrets import KnownSecrets
        from learning_hooks.repo.local_secrets import LocalSecrets

        if self.tree.commit:
            return KnownSecrets(self.root, {"commit": self.tree}, self._locations_in, None)
        trees = {"disk": self.tree}
        if self.tree is not self.disk:
            trees = {"index": self.tree, "disk": self.disk}
        local = LocalSecrets(self.disk) if self.config.reads_local_secrets() else None
        return KnownSecrets(self.root, trees, self._locations_in, local)

    def write(self, changes: Sequence[Change]) -> list[str]:
        """Apply the changes, unless one would spread a secret. Return the files that were hard links."""
        from learning_hooks.repo.writer import apply_changes, split_link_warning

        self.secrets.refuse_new_copies(changes)
        split_links = apply_changes(self.root, changes)
        self.warnings += map(split_link_warning, split_links)
        self.disk.forget_listings()
        return split_links

    def relative(self, path: str) -> str:
        """Return a path that the user typed as it is from the root, and as the repository spells it."""
        from_root = relative_path(self.root, self.absolute(path))
        if self.tree is not self.disk and self.tree.exists(from_root):
            return from_root
        return self.disk.respell(from_root, settled=with_folders(self.config.listed_folders()))

    def absolute(self, typed: str) -> str:
        return os.path.join(self.cwd, typed)

    def locations(self) -> list[Location]:
        """Return every file in a learnings folder that is not excluded, attachments too."""
        return self._locations_in(self.tree)

    def _locations_in(self, tree: Tree) -> list[Location]:
        return self.config.locations(tree.learning_files(self.config))

    def learning_locations(self) -> list[Location]:
        return [location for location in self.locations() if location.is_learning]

    def read(self, path: str) -> bytes:
        """Return a learning's bytes. Raises Unreadable."""
        return self.tree.read(path, LEARNING_BYTES)

    def preload(self, locations: Sequence[Location]) -> None:
        self.tree.preload(location.path for location in locations)


def working_root(paths: Sequence[str] = (), cwd: str | None = None) -> str:
    """Return the root above the working directory, or above `paths` if they all lie elsewhere."""
    cwd = cwd or os.getcwd()
    root = find_root(cwd)
    if paths and (root is None or all(is_outside(relative_path(root, path)) for path in paths)):
        root = find_root(paths[0]) or root
    return root or cwd


def read_config(tree: Tree, path: str = CONFIG_FILE) -> Config:
    """Return the configuration that `tree` has, or the default one. Raises BadConfig."""
    if tree.exists(path):
        return _read_config_file(tree, tree.resolve(path) or path, path)
    misnamed = CONFIG_FILE.replace(".yaml", ".yml")
    if tree.exists(misnamed):
        raise BadConfig(f"{misnamed} would be ignored; rename it to {CONFIG_FILE}")
    return Config()


def named_config(typed: str, cwd: str) -> Config:
    """Return the configuration in a file that the user named. Raises BadConfig."""
    return _read_config_file(Disk(cwd), os.path.realpath(os.path.join(cwd, typed)), typed)


def _read_config_file(tree: Tree, path: str, shown: str) -> Config:
    from learning_hooks.core.config_file import parse_config

    return parse_config(_read_settings_text(tree, path, shown), shown)


def _read_settings_text(tree: Tree, path: str, shown: str) -> str:
    from learning_hooks.core.document import Document

    try:
        return Document.decode(tree.read(path, LEARNING_BYTES)).text
    except Unreadable as error:
        raise BadConfig(f"{shown} {error}") from None


def named_location(repository: Repository, typed: str, must_exist: bool = True) -> Location:
    """Return the learning that the user means by `typed`. Raises CannotRun if there is none.

    That is a path from the working directory, or from the root as our own output gives it, or else the end
    of just one learning's path.
    """
    candidates = []
    for path in (typed, os.path.join(repository.root, typed)):
        location = repository.config.locate(repository.relative(path))
        if location and location.is_learning:
            if os.path.isfile(repository.disk.absolute(location.path)):
                return location
            candidates.append(location)
    if candidates and not must_exist:
        return candidates[0]
    by_ending = [
        location for location in repository.learning_locations() if location.path.endswith(f"/{typed}")
    ]
    if len(by_ending) == 1:
        return by_ending[0]
    if os.path.lexists(repository.absolute(typed)):
        raise CannotRun(f"{typed} is not a learning; they are kept in {repository.config.describe_folders()}")
    raise CannotRun(f"{typed}: no such learning. Give its path, which `learning-lint recall WORDS` finds")


def read_learning(repository: Repository, location: Location) -> "Learning":
    """Read a learning for a command that will change it. Raises Refused if it cannot be read."""
    from learning_hooks.core.document import Document
    from learning_hooks.core.learning import Learning

    try:
        return Learning(location, Document.decode(repository.read(location.path)))
    except Unreadable as error:
        raise Refused(f"{location.path} {error}") from None
