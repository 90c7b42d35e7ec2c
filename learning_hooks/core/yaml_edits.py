"""Editing YAML in the style it has, so that comments, layout and every other byte stay."""

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.learning import Field
from learning_hooks.core.schema import key_name
from learning_hooks.core.yaml_tree import Node
from learning_hooks.core.yaml_writing import scalar

_FLOW_SIGNS = ",[]{}?"  # at which a list in brackets would take an unquoted value apart


def set_field(document: Document, key: str, value: str) -> Edit:
    """Set a key to `value`, which is one line of YAML. A file with no frontmatter gains one."""
    newline = document.newline
    block = document.frontmatter
    if block is None:
        return Edit(0, 0, f"---{newline}{key}: {value}{newline}---{newline}")
    field = _find_field(document, key)
    if field is None:
        indent = ""
        if block.root:
            _, column = document.position(block.root.start)
            indent = " " * (column - 1)
        return Edit(block.end, block.end, f"{indent}{key}: {value}{newline}")
    if document.text.startswith("&", field.value.start):
        raise Refused(f"`{key}` has a YAML anchor, which other keys may rely on; remove it first")
    colon = document.text.index(":", field.key.end) + 1
    if field.value.start == field.value.end:
        return Edit(colon, colon, f" {value}")
    if not value or "\n" in document.text[colon : field.value.start]:
        return Edit(colon, text_end(document, field.value), f" {value}".rstrip())
    return Edit(field.value.start, text_end(document, field.value), value)


def append_item(document: Document, key: str, item: str) -> Edit:
    """Add `item`, one flow value, to a list in the style it has. A lone value becomes a list."""
    field = _find_field(document, key) if document.frontmatter else None
    if field is None or field.value.is_null or (field.value.kind == "list" and not field.value.children):
        return set_field(document, key, f"[{item}]")
    node = field.value
    if node.kind != "list":
        written = document.text[node.start : text_end(document, field.value)]
        if "\n" in written:
            raise Refused(f"`{key}` spans lines but is not a list; make it one first")
        if node.plain and any(sign in written for sign in _FLOW_SIGNS):
            written = scalar(written)
        return set_field(document, key, f"[{written}, {item}]")
    _refuse_an_alias(document, key, node)
    if is_flow(document, node):
        return append_to_flow(node, item)
    return append_to_block(document, node, [f"- {item}"])


def remove_item(document: Document, key: str, index: int) -> Edit:
    """Remove one item of a list of two or more."""
    field = _find_field(document, key)
    assert field, "the caller read the list"
    _refuse_an_alias(document, key, field.value)
    items = field.value.children
    if not is_flow(document, field.value):
        start, _ = document.line_span(document.text.rindex("-", 0, items[index].start))
        return Edit(start, document.next_line(text_end(document, items[index])), "")
    if index:
        return Edit(items[index - 1].end, items[index].end, "")
    return Edit(items[0].start, items[1].start, "")


def remove_field(document: Document, field: Field) -> Edit:
    """Frontmatter that held nothing else goes with it."""
    block = document.frontmatter
    assert block, "the field is in it"
    start, _ = document.line_span(field.key.start)
    end = document.next_line(text_end(document, field.value))
    if not document.text[block.start : start].strip() and end == block.end:
        return Edit(block.opening[0], block.body_start, "")
    return Edit(start, end, "")


def text_end(document: Document, node: Node) -> int:
    """Return where a node's text ends. A `|` block's node ends later, after its last line break."""
    return len(document.text[: node.end].rstrip())


def _refuse_an_alias(document: Document, key: str, node: Node) -> None:
    """The items of an alias stand under another key, which an edit would change too."""
    if document.text.startswith("*", node.start):
        raise Refused(f"`{key}` is a YAML alias of another key's list; write the list out first")


def _find_field(document: Document, key: str) -> Field | None:
    block = document.frontmatter
    if not block or not block.is_mapping or (block.root and is_flow(document, block.root)):
        raise Refused(
            "the frontmatter is not valid `key: value` lines; run `learning-lint check --fix` first"
        )
    for name, value in reversed(block.pairs()):  # Of a repeated key, the last one counts.
        if key_name(name.text) == key:
            return Field(name, value)
    return None


def is_flow(document: Document, node: Node) -> bool:
    return document.text[node.start] in "[{"


def append_to_flow(node: Node, item: str) -> Edit:
    if not node.children:
        return Edit(node.start + 1, node.start + 1, item)
    end = node.children[-1].end
    return Edit(end, end, f", {item}")


def append_to_block(document: Document, node: Node, lines: list[str]) -> Edit:
    """Add one entry, given as unindented lines, to a mapping or a list. A list's starts with its dash."""
    first_entry = node.children[0].start
    if node.kind == "mapping":
        line_start, _ = document.line_span(first_entry)
    else:
        line_start, _ = document.line_span(document.text.rindex("-", 0, first_entry))
        first_entry = document.text.index("-", line_start)
    indent = " " * (first_entry - line_start)
    return lines_after(document, text_end(document, node), [indent + line for line in lines])


def lines_after(document: Document, offset: int, lines: list[str]) -> Edit:
    """Insert new lines below the one that holds `offset`."""
    start = document.next_line(offset)
    text = "".join(line + document.newline for line in lines)
    if start > 0 and document.text[start - 1] != "\n":  # The file lacks its last line break.
        text = document.newline + text
    return Edit(start, start, text)
