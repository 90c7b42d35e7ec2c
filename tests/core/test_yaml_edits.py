import pytest

from learning_hooks.core.document import Document
from learning_hooks.core.errors import Refused
from learning_hooks.core.yaml_edits import (
    append_item,
    append_to_block,
    append_to_flow,
    lines_after,
    remove_field,
    remove_item,
    set_field,
)
from learning_hooks.core.yaml_tree import parse_yaml
from tests.notes import learning


@pytest.fixture(params=["\n", "\r\n"], ids=["LF", "CRLF"])
def document_of(request):
    return lambda front: Document(f"---\n{front}\n---\nText.\n".replace("\n", request.param))


def edited(document, edit):
    return document.apply_edits([edit]).source


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("a: 1", "new", "a: 1\npromoted_to: new"),
        ("  a: 1", "new", "  a: 1\n  promoted_to: new"),
        ("# nothing yet", "new", "# nothing yet\npromoted_to: new"),
        ("Promoted-To:   old  # why\na: 1", "new", "Promoted-To:   new  # why\na: 1"),
        ("promoted_to: # why", "new", "promoted_to: new # why"),
        ("promoted_to:\n  - old\na: 1", "new", "promoted_to: new\na: 1"),
        ("promoted_to: |\n  old\n\na: 1", "new", "promoted_to: new\n\na: 1"),
        ("promoted_to: old", "", "promoted_to:"),
        ("promoted_to: one\npromoted_to: two", "new", "promoted_to: one\npromoted_to: new"),
    ],
)
def test_setting_a_key_changes_only_its_value(document_of, before, value, after):
    document = document_of(before)
    assert edited(document, set_field(document, "promoted_to", value)) == document_of(after).source


@pytest.mark.parametrize(("edit", "line"), [(set_field, "a: new"), (append_item, "a: [new]")])
def test_a_plain_note_gains_frontmatter(edit, line):
    document = Document("Text.\r\n")
    assert edited(document, edit(document, "a", "new")) == f"---\r\n{line}\r\n---\r\nText.\r\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("b: 1", "b: 1\na: [new]"),
        ("a: null", "a: [new]"),
        ("a: []", "a: [new]"),
        ("a: 'one' # why", "a: ['one', new] # why"),
        ("a: 2026-04-02, ana", 'a: ["2026-04-02, ana", new]'),
        ("a: app/[id]/page.ts", 'a: ["app/[id]/page.ts", new]'),
        ("a: [ one, two ]", "a: [ one, two, new ]"),
        ("a:\n- one # why\nb: 1", "a:\n- one # why\n- new\nb: 1"),
        ("a:\n   - one\n   - |\n     two\nb: 1", "a:\n   - one\n   - |\n     two\n   - new\nb: 1"),
        ("a:\n  -\n    one", "a:\n  -\n    one\n  - new"),
    ],
)
def test_an_item_is_added_in_the_style_of_its_list(document_of, before, after):
    document = document_of(before)
    assert edited(document, append_item(document, "a", "new")) == document_of(after).source


@pytest.mark.parametrize(
    ("before", "index", "after"),
    [
        ("a: [x, y, z]", 0, "a: [y, z]"),
        ("a: [x, y, z]", 1, "a: [x, z]"),
        ("a: [x, y, z]", 2, "a: [x, y]"),
        ("a:\n  - |\n    x\n  - y", 0, "a:\n  - y"),
        ("a:\n  - x\n  - >\n    y\nb: 1", 1, "a:\n  - x\nb: 1"),
        ("a:\n  -\n    x\n  - y", 0, "a:\n  - y"),
        ("a:\n  - x # why\n  - y", 0, "a:\n  - y"),
        ("a:\n  - x\n  - y\nb: 1", 1, "a:\n  - x\nb: 1"),
    ],
)
def test_an_item_goes_with_its_comma_or_its_line(document_of, before, index, after):
    document = document_of(before)
    assert edited(document, remove_item(document, "a", index)) == document_of(after).source


@pytest.mark.parametrize(
    ("front", "after"),
    [
        ("a: 1", ""),
        ("a:\n  - 1\nb: 2", "---\nb: 2\n---\n"),
        ("b: 2\na: 1", "---\nb: 2\n---\n"),
        ("# why\na: 1", "---\n# why\n---\n"),
    ],
)
def test_frontmatter_goes_only_with_the_last_thing_in_it(front, after):
    parsed = learning(f"---\n{front}\n---\nText.")
    assert edited(parsed.document, remove_field(parsed.document, parsed.fields["a"])) == f"{after}Text."


@pytest.mark.parametrize(
    ("front", "cause"),
    [
        ("a: &x one\nb: *x", "has a YAML anchor"),
        ("b: &x [one]\na: *x", "is a YAML alias"),
        ("a: one\n  two", "spans lines but is not a list"),
        ("{a: 1}", "not valid `key: value` lines"),
        ("- a", "not valid `key: value` lines"),
        ("a: b: c", "not valid `key: value` lines"),
    ],
)
def test_an_edit_that_could_change_the_meaning_is_refused(document_of, front, cause):
    with pytest.raises(Refused, match=cause):
        append_item(document_of(front), "a", "new")


def test_an_empty_flow_list_takes_its_first_item_inside_the_brackets():
    assert edited(Document("a: []"), append_to_flow(parse_yaml("a: []").root.get("a"), "new")) == "a: [new]"


@pytest.mark.parametrize(
    ("before", "lines", "after"),
    [
        ("a:\n   b: 1\nc: 2\n", ["d:", "  e: 3"], "a:\n   b: 1\n   d:\n     e: 3\nc: 2\n"),
        ("a:\n   b: 1", ["d: 3"], "a:\n   b: 1\n   d: 3\n"),
    ],
)
def test_an_entry_joins_a_mapping_at_its_indentation(before, lines, after):
    document = Document(before)
    assert edited(document, append_to_block(document, parse_yaml(before).root.get("a"), lines)) == after


@pytest.mark.parametrize(("before", "after"), [("", "b\n"), ("a", "a\nb\n"), ("a\n", "a\nb\n")])
def test_a_new_line_starts_on_a_line_of_its_own(before, after):
    assert edited(Document(before), lines_after(Document(before), 0, ["b"])) == after


def test_no_item_is_removed_from_another_keys_list(document_of):
    with pytest.raises(Refused, match="is a YAML alias"):
        remove_item(document_of("b: &x [one, two]\na: *x"), "a", 0)
