"""What to tell the author about a new learning that lacks what its folder or its schema expects."""

from collections.abc import Iterator

from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.core.schema import key_name
from learning_hooks.lifecycle.documents import Setting
from learning_hooks.lifecycle.drafts import Draft
from learning_hooks.lifecycle.habits import Habits

_FLAGS = {"tags": "--tag TAG", "symptoms": "--symptom TEXT", "category": "--category NAME"}


def advise_on_schema(setting: Setting, document: Document) -> Iterator[str]:
    if setting.schema:
        flags = _suggest_flags(setting.schema.required, Learning(setting.location, document), setting.habits)
        if flags:
            yield f"The schema asks for:{flags}"


def advise_on_habits(setting: Setting, draft: Draft, document: Document) -> Iterator[str]:
    habits = setting.habits
    learning = Learning(setting.location, document)
    subfolder = setting.location.inner_path.rpartition("/")[0]
    known = ", ".join(habits.subfolders[:20])
    if subfolder and subfolder not in habits.subfolders:
        yield f"The subfolder {subfolder} is new. Move the learning if one of these fits: {known}"
    elif subfolder and not (draft.category or learning.category):
        yield f"Without --category it goes to the fullest subfolder. There are: {known}"
    flags = _suggest_flags([key for key in habits.list_keys() if key != "category"], learning, habits)
    if flags and habits.use_frontmatter():
        yield f"Most learnings here also have:{flags}"
    empty = [heading for heading in setting.headings if _is_empty_section(document, heading.lstrip("# "))]
    if empty:
        yield f"Still to be filled in: {', '.join(empty)}"


def _suggest_flags(keys: list[str], learning: Learning, habits: Habits) -> str:
    """Return an indented line for each key that the learning lacks, with the flag that gives it."""
    text = ""
    for key in dict.fromkeys(keys):
        if key_name(key) in learning.fields:
            continue
        text += "\n  " + _FLAGS.get(key, f"--set {key}=VALUE")
        values = habits.list_common_values(key)
        if values:
            text += f", such as {', '.join(values)}"
    return text


def _is_empty_section(document: Document, heading: str) -> bool:
    return f"\n## {heading}\n\n## " in f"{document.text}\n## "
