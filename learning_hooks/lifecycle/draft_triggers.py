"""The triggers of a draft: those that it takes over from an older learning, and those that it removes."""

from collections.abc import Iterable

from learning_hooks.core.document import Document
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.core.learning import Learning
from learning_hooks.core.schema import KEYS, TRIGGER_KEYS, key_name
from learning_hooks.core.yaml_edits import remove_field, remove_item, set_field
from learning_hooks.core.yaml_writing import flow_list
from learning_hooks.lifecycle.drafts import Draft


def has_only_triggers(draft: Draft) -> bool:
    """Tell whether the draft does nothing but add and remove triggers, which a confirmation may do too."""
    if draft != (keep_triggers(draft) or Draft()):
        return False
    return all(_read_unset(typed)[0] in TRIGGER_KEYS for typed in draft.unset)


def keep_triggers(draft: Draft) -> Draft | None:
    """Return a draft of only this one's changes to triggers, or None if it has none."""
    triggers = Draft(**{key: getattr(draft, key) for key in (*TRIGGER_KEYS, "unset")})
    if triggers == Draft():
        return None
    return triggers


def inherit_triggers(draft: Draft, older: Iterable[Learning]) -> Draft:
    """Add the triggers of the learnings that the draft supersedes, except those that it unsets."""
    unwanted = [_read_unset(typed) for typed in draft.unset]
    fields = draft._asdict()
    for learning in older:
        names_agent = draft.agent or Learning(learning.location, Document(draft.text)).read("agent")
        if not names_agent and ("agent", "") not in unwanted:  # else one agent's lesson would reach all
            fields["agent"] = tuple(dict.fromkeys([*fields["agent"], *learning.agents]))
        for key in TRIGGER_KEYS:
            for entry in learning.read(key) or []:
                if entry not in fields[key] and (key, "") not in unwanted and (key, entry) not in unwanted:
                    fields[key] = (*fields[key], entry)
    return Draft(**fields)


def unset_keys(learning: Learning, unset: Iterable[str]) -> Learning:
    """Remove each `KEY`, or the one entry of a list that `KEY=ENTRY` names."""
    for typed in unset:
        key, entry = _read_unset(typed)
        if key == "promoted_to":
            raise Refused("`promoted_to` says where its rule is; `learning-lint promote --undo` removes both")
        if key not in learning.fields and key in KEYS and not entry:
            continue
        if key not in learning.fields:
            raise CannotRun(f"{learning.path} has no `{key}`")
        block = learning.document.frontmatter
        if not block or not block.is_mapping:
            raise Refused("the frontmatter is not valid YAML; run `learning-lint check --fix` first")
        if entry:
            document = _remove_entry(learning, key, entry)
        else:
            document = learning.document.apply_edits([remove_field(learning.document, learning.fields[key])])
        learning = Learning(learning.location, document)
    return learning


def _read_unset(typed: str) -> tuple[str, str]:
    key, _, entry = typed.partition("=")
    return key_name(key), entry


def _remove_entry(learning: Learning, key: str, entry: str) -> Document:
    document = learning.document
    field = learning.fields[key]
    entries = [item.text for item in field.value.children or [field.value]]
    if key in ("applies_to", "tags") and field.value.kind == "scalar":  # one text may list several
        entries = learning.read(key) or []
    if entry not in entries:
        raise CannotRun(f"`{key}` has no entry `{entry}`")
    if len(entries) == 1:
        return document.apply_edits([remove_field(document, field)])
    if field.value.kind == "list":
        return document.apply_edits([remove_item(document, key, entries.index(entry))])
    entries.remove(entry)
    return document.apply_edits([set_field(document, key, flow_list(entries))])
