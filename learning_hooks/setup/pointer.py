"""The pointer: three lines in the agents' instruction files that tell them to recall and to capture."""

import re

from learning_hooks.agents.agent import read_instructions
from learning_hooks.agents.instructions import always_files, find_generator_notice, measure_usages, preamble
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.markdown import hidden_spans
from learning_hooks.core.yaml_edits import lines_after
from learning_hooks.repo.repository import Repository
from learning_hooks.setup.team_file import TeamFile
from learning_hooks.setup.wiring import NAME, Offer

_RECALL = f"{NAME} recall"
_POINTER = [
    "- Before a task, search what is known: `learning-lint recall QUERY`, or `recall --about PATH`.",
    "- Keep what is verified, would help someone later and is not in the code or docs, above all a"
    ' correction: `learning-lint capture "LESSON" --category CATEGORY --shared`.',
    "- Prefer `--confirm` or `--update` to adding, show the text before saving, and make at most two"
    " unprompted changes in a task.",
]
# Our line from before it had `--shared`, wherever a formatter has wrapped it.
_PRIVATE_CAPTURE = r'correction:\s+`learning-lint\s+capture\s+"LESSON"\s+--category\s+CATEGORY(?=`)'


def pointer_offer(repository: Repository) -> Offer:
    changes: dict[str, Change] = {}
    remarks: list[str] = []
    for path in always_files(repository.disk, repository.config):
        document = read_instructions(repository.disk, path)
        if document and _RECALL in document.text and not re.search(_PRIVATE_CAPTURE, document.text):
            continue
        try:
            source = _find_source(repository, path)
            offer = _offer_for_file(repository, source)
        except Refused as reason:
            remarks.append(f"{reason}.")
            continue
        if source != path:
            remarks.append(f"{path} is generated from {source}, so run its generator.")
        if offer.remark:
            remarks.append(offer.remark)
        for change in offer.changes:
            changes[change.path] = change
    return Offer(list(changes.values()), "\n".join(remarks))


def _find_source(repository: Repository, path: str) -> str:
    """Return the file that `path` is generated from, or `path` itself if people write it."""
    notice = find_generator_notice(repository.disk, path)
    if notice is None:
        return path
    if notice.source and notice.source.endswith(".md"):
        return notice.source
    raise Refused(f"{path} is generated, so mention `{_RECALL}` and `capture --shared` in its source")


def _offer_for_file(repository: Repository, path: str) -> Offer:
    file = TeamFile(repository, path, preamble(repository.disk, path))
    if _RECALL in file.document.text:
        _make_capture_shared(file)
        return Offer(file.changes())
    _append_pointer(file)
    changes = file.changes()
    budgets = measure_usages(repository.disk, repository.config, path, file.document)
    for usage in budgets:
        if usage.is_cut:
            raise Refused(
                f"{usage.whose} stops reading {path} after {usage.budget.amount:,} bytes, which leaves no"
                f" room to mention `{_RECALL}`; shorten it, and run `{NAME} init` again"
            )
    if budgets and budgets[0].is_over:
        return Offer(changes, f"{path} is then over its budget, at {budgets[0]}.")
    return Offer(changes)


def _make_capture_shared(file: TeamFile) -> None:
    old_lines = re.finditer(_PRIVATE_CAPTURE, file.document.text)
    edits = [Edit(line.end(), line.end(), " --shared") for line in old_lines]
    if edits:
        file.edit(edits, lambda edited: not re.search(_PRIVATE_CAPTURE, edited.text))


def _append_pointer(file: TeamFile) -> None:
    document = file.document
    heading = "## Learnings"
    if re.search(r"(?im)^#+ +learnings\s*$", document.text):
        heading = "## Finding and keeping learnings"
    lines = [heading, "", *_POINTER]
    if document.text.strip():
        lines.insert(0, "")
    try:
        file.edit([lines_after(document, len(document.text), lines)], _shows_pointer)
    except Refused:
        raise Refused(f"{file.name} ends inside a code block or a comment; close that first") from None


def _shows_pointer(document: Document) -> bool:
    """Tell whether the pointer reads as an instruction, and not as code or a comment."""
    offset = document.text.rindex(_POINTER[0]) + len("- ")
    is_hidden = any(start <= offset < end for start, end in hidden_spans(document.text))
    return not is_hidden and not document.in_code(offset)
