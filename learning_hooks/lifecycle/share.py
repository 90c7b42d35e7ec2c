"""Moving a personal learning to the team's folder."""

import posixpath
from typing import NamedTuple

from learning_hooks.check.checker import Checker
from learning_hooks.check.finding import Finding
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import MAX_SLUG, SHARED, Location, local_target, resolve_link, slugify
from learning_hooks.lifecycle.archive import plan_move
from learning_hooks.lifecycle.placement import choose_folder
from learning_hooks.repo.repository import Repository, read_learning
from learning_hooks.repo.root import is_outside


class Sharing(NamedTuple):
    path: str  # the learning's new one
    changes: list[Change]
    findings: list[Finding]  # of the learning as it would be there
    private_files: list[str]  # those that it links to and that teammates do not have


def plan_sharing(repository: Repository, location: Location, everyone: bool = False) -> Sharing:
    """Plan the move, with the links, references and markers that follow it, and check the result."""
    if not location.personal:
        raise Refused(f"{location.path} is shared already")
    if location.archived:
        raise Refused(f"{location.path} is archived; `learning-lint restore` brings it back first")
    learning = read_learning(repository, location)
    destination = _choose_destination(repository, learning)
    _refuse_if_taken(repository, destination)
    changes = plan_move(repository, location, destination.path, everyone)
    findings = Checker(repository).check(destination, changes[0].after).findings
    # A personal note may never have been committed, so a value that another file labels is new to the team.
    has_labelled_secret = any(finding.group == "secrets" for finding in findings)
    if not has_labelled_secret and repository.secrets.new_copies("", learning.document.text):
        raise Refused(
            f"{location.path} holds a value that another file shows to be a secret; remove it first"
        )
    return Sharing(destination.path, changes, findings, _list_private_files(repository, learning))


def _choose_destination(repository: Repository, learning: Learning) -> Location:
    location = learning.location
    team = _find_team_folder(repository, location)
    name = location.name
    if team.user == SHARED and name.date:
        # The author in the name keeps two people's files on one topic and day apart.
        author = slugify(learning.author or location.user or "", 30)
        if not f"{name.slug}-".startswith(f"{author}-"):
            slug = f"{author}-{name.slug}"
            if len(slug) > MAX_SLUG:
                slug = slugify(slug, MAX_SLUG)
            name = name._replace(slug=slug)
    subfolder = posixpath.dirname(location.inner_path)
    return team._replace(path=posixpath.join(team.folder, subfolder, str(name)))


def _find_team_folder(repository: Repository, personal: Location) -> Location:
    """Take the `shared` folder beside the personal one, unless the team keeps its notes elsewhere."""
    for_new_notes = choose_folder(repository, SHARED)
    thoughts = posixpath.dirname(posixpath.dirname(personal.folder))
    neighbour = repository.config.locate(posixpath.join(thoughts, SHARED, "learnings", "new.md"))
    if neighbour is None or neighbour.user != SHARED or is_outside(neighbour.path):
        return for_new_notes
    if for_new_notes.user == SHARED or repository.disk.exists(neighbour.folder):
        return neighbour
    return for_new_notes


def _refuse_if_taken(repository: Repository, destination: Location) -> None:
    """A name is taken in any letter case, and by an archived learning too."""
    for path in (destination.path, destination.archived_path):
        folder, name = posixpath.split(path)
        if name.casefold() in repository.disk.spellings(folder):
            raise Refused(f"{path} already exists; rename one of the two first")


def _list_private_files(repository: Repository, learning: Learning) -> list[str]:
    paths = set()
    for link in learning.document.markdown.links:
        target = local_target(link.target)
        if target and repository.disk.exists(resolve_link(learning.path, target)):
            paths.add(resolve_link(learning.path, target))
    paths.discard(learning.path)
    outside = {path for path in paths if is_outside(path)}
    return sorted(outside | repository.git.list_ignored(sorted(paths)))
