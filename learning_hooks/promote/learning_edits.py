"""Recording promotions, rules and dismissals in a learning's own frontmatter.

Each edit is read back, and refused unless it changed its one key and kept every comment.
"""

from collections.abc import Iterable

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.learning import Learning
from learning_hooks.core.yaml_edits import (
    append_item,
    is_flow,
    remove_field,
    remove_item,
    set_field,
    text_end,
)
from learning_hooks.core.yaml_tree import find_comments
from learning_hooks.core.yaml_writing import scalar

_KEY = "promoted_to"
_WIDTH = 80
_ABSENT = "absent"
_EMPTY_LIST = "[]"
_EMPTY_SPELLINGS = ("", "~", "null", "none", "n/a", _EMPTY_LIST, '""', "''")


def describe_spelling(learning: Learning) -> str:
    """Say how `promoted_to` is written, for the marker to remember until the promotion is undone."""
    field = learning.fields.get(_KEY)
    if field is None:
        return _ABSENT
    if len(field.value.children) == 1 and is_flow(learning.document, field.value):
        return _EMPTY_LIST  # so that a person's list of one stays a list
    source = learning.document.text[field.value.start : text_end(learning.document, field.value)]
    if source.lower() in _EMPTY_SPELLINGS:
        return source
    return "null"


def add_targets(learning: Learning, targets: Iterable[str]) -> Learning:
    new_targets = [target for target in dict.fromkeys(targets) if target not in learning.promoted_to]
    if not new_targets:
        return learning
    edited = learning
    for target in new_targets:
        if edited.promoted_to:
            edited = _apply(edited, append_item(edited.document, _KEY, scalar(target)))
        else:
            edited = _apply(edited, set_field(edited.document, _KEY, scalar(target)))
    if not learning.promoted_to:
        edited = _wrap_long_list(edited)
    _read_back(learning, edited, _KEY, [*learning.promoted_to, *new_targets])
    return edited


def _wrap_long_list(learning: Learning) -> Learning:
    """Give each item of a list that is too long a line of its own, where a formatter will leave it alone."""
    document = learning.document
    key, value = learning.fields[_KEY]
    start, end = document.line_span(key.start)
    if end - start <= _WIDTH or value.end != end or not value.children:
        return learning
    indent = document.newline + " " * (key.start - start + 2)
    items = "".join(f"{indent}- {document.text[item.start : item.end]}" for item in value.children)
    return _apply(learning, Edit(key.end, end, f":{items}"))


def remove_target(learning: Learning, target: str, was: str) -> Learning:
    """Take one entry out of `promoted_to`. `was` is what `describe_spelling` said before it was added."""
    edited = _apply(learning, _plan_removal(learning, target, was))
    remaining = list(learning.promoted_to)
    remaining.remove(target)
    _read_back(learning, edited, _KEY, remaining)
    return edited


def _plan_removal(learning: Learning, target: str, was: str) -> Edit:
    document, field = learning.document, learning.fields[_KEY]
    if len(learning.promoted_to) > 1:
        items = field.value.children
        index = [item.text.strip() for item in items].index(target)
        if len(items) == 2 and is_flow(document, field.value) and was != _EMPTY_LIST:
            other = items[1 - index]
            return set_field(document, _KEY, document.text[other.start : other.end])
        return remove_item(document, _KEY, index)
    if was == _ABSENT:
        removal = remove_field(document, field)
        if not _find_comments_in(document, removal):
            return removal
    if was.lower() in _EMPTY_SPELLINGS:
        return set_field(document, _KEY, was)
    return set_field(document, _KEY, "null")


def with_own_rule(learning: Learning, rule: str) -> Document:
    edited = _apply(learning, set_field(learning.document, "rule", scalar(rule.strip())), "rule")
    _read_back(learning, edited, "rule")
    return edited.document


def dismiss(learning: Learning) -> Learning:
    edited = _apply(learning, set_field(learning.document, "promote", "false"), "promote")
    _read_back(learning, edited, "promote")
    return edited


def lift_dismissal(learning: Learning) -> Learning:
    edited = _apply(learning, remove_field(learning.document, learning.fields["promote"]), "promote")
    _read_back(learning, edited, "promote")
    return edited


def _apply(learning: Learning, edit: Edit, key: str = _KEY) -> Learning:
    """Apply an edit of `key`. A comment that it would take along moves to a line above the key."""
    document = learning.document
    comments = _find_comments_in(document, edit)
    if not comments:
        return Learning(learning.location, document.apply_edits([edit]))
    key_start = learning.fields[key].key.start
    line_start = document.line_span(key_start)[0]
    indent = document.text[line_start:key_start]
    lines = "".join(f"{indent}{comment}{document.newline}" for comment in comments)
    if edit.start < line_start:  # the frontmatter would go, as it holds nothing else
        edit = Edit(line_start, document.next_line(text_end(document, learning.fields[key].value)), "")
    return Learning(learning.location, document.apply_edits([Edit(line_start, line_start, lines), edit]))


def _find_comments_in(document: Document, edit: Edit) -> list[str]:
    return [comment for start, comment in _list_comments(document) if edit.start <= start < edit.end]


def _list_comments(document: Document) -> list[tuple[int, str]]:
    block = document.frontmatter
    if block is None:
        return []
    spans = find_comments(document.text[: block.end], block.nodes)
    return [(start, document.text[start:end].rstrip()) for start, end in spans]


def _read_back(before: Learning, after: Learning, key: str, targets: list[str] | None = None) -> None:
    block = after.document.frontmatter
    is_sound = block is None or block.is_mapping
    has_targets = targets is None or after.promoted_to == targets
    if not (is_sound and has_targets and _list_all_but(before, key) == _list_all_but(after, key)):
        raise Refused(f"`{key}` in {before.path} cannot be edited as it is written; change it by hand")


def _list_all_but(learning: Learning, key: str) -> list[object]:
    """Return everything in a learning that an edit of `key` must leave alone."""
    values = {name: field.value.as_json() for name, field in learning.fields.items() if name != key}
    comments = sorted(comment for _, comment in _list_comments(learning.document))
    return [values, comments, learning.document.body]
