"""The promoted rules that could leave an instruction file which is over its budget."""

from datetime import date, timedelta
from typing import NamedTuple

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.instructions import usages
from learning_hooks.agents.markers import find_promoted
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.promote.planning import Planner
from learning_hooks.promote.proposal import promote_command_for
from learning_hooks.search.collection import Collection

_TIME_TO_BE_CONFIRMED = timedelta(days=30)


class Trimmable(NamedTuple):
    path: str  # of the learning
    file: str
    reason: str


def trimmable(collection: Collection) -> list[Trimmable]:
    """Those that scoping would take out of the file, and those that nothing has borne out since."""
    repository, found = collection.repository, []
    planner = Planner(repository, lambda text: text)
    lately = (date.today() - _TIME_TO_BE_CONFIRMED).isoformat()
    for file in files_with_rules(repository):
        document = readable_instructions(repository.tree, file)
        paths = [each.marker.path for each in find_promoted(document)] if document else []
        usage = usages(repository.tree, repository.config, file, document)[:1] if document and paths else []
        for record in collection.records(paths) if usage and usage[0].is_over else ():
            if record.activation == "always":
                continue
            undo = promote_command_for(record.path, "--undo")
            if globs := planner.saving_scope(record):
                advice = (
                    f"could be scoped to {', '.join(globs)}: `{undo}`, then promote it `--as scoped-rule`"
                )
            elif record.retired or not (
                record.date > lately or record.confirmations or collection.similar(record)
            ):
                why = f"is {record.retired}" if record.retired else "was never confirmed or rediscovered"
                advice = f"could be retired, as its learning {why}: `{undo}`"
            else:
                continue
            found.append(
                Trimmable(record.path, file, f"{file} is over budget ({usage[0]}); this rule {advice}")
            )
    return found
