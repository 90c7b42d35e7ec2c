"""Recording promotions, rules and dismissals in a learning's own frontmatter."""

from collections.abc import Iterable

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.learning import Learning
from learning_hooks.core.yaml_edits import append_item, remove_field, remove_item, set_field, value_end
from learning_hooks.core.yaml_tree import scalar

_KEY = "promoted_to"
_WIDTH = 80
_ABSENT = "absent"
_EMPTY_SPELLINGS = ("", "~", "null", "none", "n/a", "[]", '""', "''")


def promoted_to_source(learning: Learning) -> str:
    """How an empty `promoted_to` is written, for the marker to remember."""
    field = learning.fields.get(_KEY)
    if field is None:
        return _ABSENT
    source = learning.document.text[field.value.start : value_end(learning.document, field)]
    return source if source.lower() in _EMPTY_SPELLINGS else "null"


def with_targets(learning: Learning, targets: Iterable[str]) -> Document:
    was_empty = not learning.promoted_to
    for target in targets:
        if target not in learning.promoted_to:
            edit = append_item if learning.promoted_to else set_field
            document = learning.document.edited([edit(learning.document, _KEY, scalar(target))])
            learning = Learning(learning.location, document)
    return _wrapped(learning) if was_empty else learning.document


def _wrapped(learning: Learning) -> Document:
    """A list too long for its line, with one item a line, where a formatter will leave it alone."""
    document, (key, value) = learning.document, learning.fields[_KEY]
    start, end = document.line_span(key.start)
    if end - start <= _WIDTH or value.end != end or not value.children:
        return document
    indent = document.newline + " " * (key.start - start + 2)
    items = "".join(f"{indent}- {document.text[each.start : each.end]}" for each in value.children)
    return document.edited([Edit(key.end, end, f":{items}")])


def with_own_rule(learning: Learning, rule: str) -> Document:
    return learning.document.edited([set_field(learning.document, "rule", scalar(rule.strip()))])


def without_target(learning: Learning, target: str, was: str) -> Document:
    document, field = learning.document, learning.fields[_KEY]
    if len(learning.promoted_to) > 1:
        index = [item.text.strip() for item in field.value.children].index(target)
        others = [item for at, item in enumerate(field.value.children) if at != index]
        if len(others) == 1 and document.text[field.value.start] == "[":
            return document.edited(
                [set_field(document, _KEY, document.text[others[0].start : others[0].end])]
            )
        return document.edited([remove_item(document, _KEY, index)])
    if was == _ABSENT:
        return document.edited([remove_field(document, field)])
    return document.edited([set_field(document, _KEY, was if was.lower() in _EMPTY_SPELLINGS else "null")])


def dismissed(learning: Learning) -> Document:
    return learning.document.edited([set_field(learning.document, "promote", "false")])


def undismissed(learning: Learning) -> Document:
    return learning.document.edited([remove_field(learning.document, learning.fields["promote"])])
