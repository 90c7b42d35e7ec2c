"""Searching the user's other repositories too. Only `recall --everywhere` does this, and never a hook."""

import os
from typing import NamedTuple

from learning_hooks.core.config import USER_CONFIG_FILE
from learning_hooks.core.errors import CannotRun, UserError
from learning_hooks.recall.recaller import Match, Question, Recaller, Result, rank_matches
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import main_checkout
from learning_hooks.search.collection import Collection
from learning_hooks.search.ranking import pool_statistics


class Located(NamedTuple):
    root: str  # of the repository from which the result's path starts
    result: Result


def resolve_project(written: str) -> str:
    """Give the real folder of an entry of `projects`. A relative one starts where the settings file is."""
    return os.path.realpath(os.path.join(os.path.expanduser("~"), os.path.expanduser(written)))


def open_projects(home: Collection, question: Question, everyone: bool) -> list[Recaller]:
    """Open this repository and each that the user lists. One that cannot be searched costs a warning."""
    repository = home.repository
    listed = repository.user_config.list_projects()
    if not listed:
        repository.warnings.append(
            f"{USER_CONFIG_FILE} lists no projects; run `learning-lint init --add-project` in each"
        )
    recallers = [Recaller(home, question)]
    opened = {os.path.realpath(main_checkout(repository.root))}
    for written in listed:
        try:
            root = resolve_project(written)
            checkout = os.path.realpath(main_checkout(root))
            if checkout not in opened:
                opened.add(checkout)
                recallers.append(_open_project(root, question, everyone))
        except (UserError, OSError, ValueError) as error:
            repository.warnings.append(f"the project {written} was not searched: {error}")
    return recallers


def _open_project(root: str, question: Question, everyone: bool) -> Recaller:
    if not os.path.isdir(root):
        raise CannotRun(f"there is no such folder; correct `projects` in {USER_CONFIG_FILE}")
    repository = Repository(root)
    repository.add_personal_folder()
    collection = Collection(repository, everyone=everyone)
    if not collection.locations and not collection.left_out:
        raise CannotRun("it has no learnings")
    collection.index_facts()  # so that a fault in its index shows here
    return Recaller(collection, question)


def recall_everywhere(recallers: list[Recaller]) -> list[Located]:
    """Rank the matches of all projects as those of one. The first project is the one in which we run."""
    searches = [recaller.words for recaller in recallers if recaller.words]
    statistics = pool_statistics([search.statistics for search in searches])
    for search in searches:
        search.statistics = statistics
    recaller_by_record = {}
    matches = []
    for recaller in recallers:
        for match in recaller.list_matches():
            recaller_by_record[match.record] = recaller
            matches.append(match)

    best: dict[str, Match] = {}  # by real file, since projects may share a linked folder
    for match in rank_matches(matches):
        if len(best) == recallers[0].question.limit:
            break
        disk = recaller_by_record[match.record].collection.repository.disk
        best.setdefault(os.path.realpath(disk.absolute(match.record.path)), match)

    located = {}
    for recaller in recallers:
        own = [match for match in best.values() if recaller_by_record[match.record] is recaller]
        for match, result in zip(own, recaller.describe_matches(own), strict=True):
            located[match] = Located(recaller.collection.repository.root, _hide_secrets(result, recallers))
    return [located[match] for match in best.values()]


def _hide_secrets(result: Result, recallers: list[Recaller]) -> Result:
    """A value that one project shows to be a secret may stand bare in another."""
    for recaller in recallers:
        hide = recaller.collection.repository.secrets.hide
        result = result._replace(
            path=hide(result.path),
            topic=hide(result.topic),
            snippet=hide(result.snippet),
            stale=hide(result.stale) if result.stale else None,
            retired=hide(result.retired) if result.retired else None,
        )
    return result
