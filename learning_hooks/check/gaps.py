"""What a run did not cover besides single files, in the words of `check`, `summary` and `status`."""

from collections import Counter
from collections.abc import Collection, Iterable

from learning_hooks.check.finding import Gap
from learning_hooks.check.rules.catalog import Selection
from learning_hooks.core.config import Config
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import SCAN_ONLY
from learning_hooks.core.wording import format_count
from learning_hooks.repo.repository import Repository


def near_misses(config: Config, locations: Iterable[Location]) -> list[Gap]:
    """Name each folder whose files are scanned for secrets and otherwise not checked."""
    own_config = config._replace(also_scanning=())
    files_by_folder: Counter[str] = Counter()
    for location in locations:
        if location.preset is SCAN_ONLY and own_config.locate(location.path) == location:
            files_by_folder[location.folder] += 1
    gaps = []
    for folder, files in files_by_folder.items():
        reason = (
            f"{folder} is not a learnings folder, so its {format_count(files, 'file')} got only the secret"
            " scan; move them to thoughts/USER/learnings, or list the folder under `folders` or `exclude`"
        )
        gaps.append(Gap(folder, reason))
    return gaps


def unscanned_folders(selection: Selection, locations: Iterable[Location]) -> list[Gap]:
    """Name the folders whose secret scan is off. `selection` must not be narrowed by --select or --ignore."""
    folders = {
        location.folder for location in locations if "credential" not in selection.severities(location)
    }
    return [
        Gap(folder, f"the configuration turns the secret scan off in {folder or '.'}")
        for folder in sorted(folders)
    ]


def unreachable_places(repository: Repository) -> list[Gap]:
    """Name the places that the searches so far could not enter."""
    return [Gap(path, reason) for path, reason in repository.disk.unreachable.items()]


def unscanned_env_files(repository: Repository) -> list[Gap]:
    local = repository.secrets.local
    if local is None:
        return []
    return [
        Gap(path, f"{path} {reason}, so its values were not looked for; save it as UTF-8")
        for path, reason in local.list_unscanned().items()
    ]


def absent_folders(repository: Repository) -> list[Gap]:
    return [
        Gap(folder, f"{folder} is configured, but does not exist")
        for folder, _ in repository.config.folders
        if not repository.tree.exists(folder)
    ]


def absent_instructions(repository: Repository, changed: Collection[str] | None) -> list[Gap]:
    """Name the instruction files that a sparse checkout lacks, since they may hold promoted rules."""
    if repository.tree is not repository.disk:
        return []
    absent = repository.disk.files_outside_sparse_checkout()
    if not absent:
        return []
    # Sparse checkouts are rare, and every check would pay for importing the agents.
    from learning_hooks.agents.instructions import is_instruction_file

    if changed is not None:
        absent = absent.intersection(changed)
    paths = sorted(path for path in absent if is_instruction_file(path, repository.config))
    if not paths:
        return []
    files = paths[0]
    if len(paths) > 1:
        files += f" and {format_count(len(paths) - 1, 'more instruction file')}"
    return [Gap(paths[0], f"any promoted rules in {files} are outside the sparse checkout")]
