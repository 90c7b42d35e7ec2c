"""The promoted rules that could leave an instruction file which is over its budget."""

from datetime import date, timedelta
from typing import NamedTuple

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.instructions import measure_usages
from learning_hooks.agents.markers import find_promoted
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.promote.planning import Planner
from learning_hooks.promote.proposal import promote_command_for
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record

_TIME_TO_BE_CONFIRMED = timedelta(days=30)


class Trimmable(NamedTuple):
    path: str  # of the learning
    file: str
    reason: str


def list_trimmable_rules(collection: Collection) -> list[Trimmable]:
    """List the rules that scoping would take out of a full file, and those that nothing has borne out."""
    if not collection.find_with("promoted_to"):
        return []  # and every Markdown file need not be searched for rules
    repository = collection.repository
    planner = Planner(repository, repository.secrets)
    rules = []
    for file in files_with_rules(repository):
        document = readable_instructions(repository.tree, file)
        if document is None or not find_promoted(document):
            continue
        budgets = measure_usages(repository.tree, repository.config, file, document)
        if not budgets or not budgets[0].is_over:
            continue
        for record in collection.records(promoted.marker.path for promoted in find_promoted(document)):
            advice = _advise(collection, planner, record)
            if advice:
                reason = f"{file} is over budget ({budgets[0]}); this rule {advice}"
                rules.append(Trimmable(record.path, file, reason))
    return rules


def _advise(collection: Collection, planner: Planner, record: Record) -> str | None:
    if record.activation == "always":
        return None
    undo = promote_command_for(record.path, "--undo")
    globs = planner.find_saving_scope(record)
    if globs:
        return f"could be scoped to {', '.join(globs)}: `{undo}`, then promote it `--as scoped-rule`"
    if record.retired:
        return f"could be retired, as its learning is {record.retired}: `{undo}`"
    is_recent = record.date > (date.today() - _TIME_TO_BE_CONFIRMED).isoformat()
    if is_recent or record.confirmations or collection.find_similar(record):
        return None
    return f"could be retired, as its learning was never confirmed or rediscovered: `{undo}`"
