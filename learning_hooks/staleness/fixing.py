"""`review --fix`: giving a learning the new paths of what has moved, and nothing else."""

import re
import shlex
from collections.abc import Sequence

from learning_hooks.check.checker import Checker
from learning_hooks.check.moves import Moves, list_citation_edits
from learning_hooks.check.novelty import new_findings
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.globs import matches
from learning_hooks.core.learning import Learning
from learning_hooks.core.yaml_tree import Node
from learning_hooks.core.yaml_writing import scalar
from learning_hooks.staleness.old_commits import belongs_to_old_commit

_SPECIAL_TO_A_SHELL = re.compile(r"""[\s()\[\]{}$&;<>|*?'"]""")
_COMMAND_SPAN = re.compile(r"`[\w./-]+ ")
_SHELL_FENCE = re.compile(r"(?:```|~~~)[`~]* *(?:sh|bash|zsh|shell|console)\b")


def rewrite_moved_paths(checker: Checker, learning: Learning, moves: Moves) -> Change:
    """Return the change that gives the learning the new paths.

    The result is read back first. Raises Refused if it would differ in anything but those paths.
    """
    document = learning.document
    edits = _list_edits(learning, moves)
    front_edits = [edit for edit in edits if edit.start < document.body_start]
    body_edits = [_quote_for_a_shell(document, edit) for edit in edits if edit.start >= document.body_start]
    if front_edits:
        front_edits = _keep_yaml_valid(learning, moves, front_edits)
    rewritten = Learning(learning.location, document.apply_edits([*front_edits, *body_edits]))
    _read_back(checker, learning, rewritten, moves)
    return Change(learning.path, document.encode(), rewritten.document.encode())


def _list_edits(learning: Learning, moves: Moves) -> list[Edit]:
    edits = list_citation_edits(learning, moves)
    return [edit for edit in edits if not belongs_to_old_commit(learning.document, edit.start, edit.end)]


def _quote_for_a_shell(document: Document, edit: Edit) -> Edit:
    """Quote a new path such as `app/(shop)/page.tsx` where it is a bare word of a command."""
    code = document.markdown.find_code(edit.start)
    if code is None or not _SPECIAL_TO_A_SHELL.search(edit.text):
        return edit
    is_command = _COMMAND_SPAN.match(document.text, code[0]) or _SHELL_FENCE.match(document.text, code[0])
    line_before = document.text[max(code[0], document.line_span(edit.start)[0]) : edit.start]
    is_quoted = line_before.count('"') % 2 == 1 or line_before.count("'") % 2 == 1
    if is_command and not is_quoted:
        return edit._replace(text=shlex.quote(edit.text))
    return edit


def _keep_yaml_valid(learning: Learning, moves: Moves, edits: list[Edit]) -> list[Edit]:
    """Return edits after which each value of the frontmatter reads as it did, but for the new paths."""
    document = learning.document
    if document.frontmatter is None or document.frontmatter.problem:
        raise Refused("its frontmatter is not valid YAML; run `learning-lint check --fix` first")
    nodes = document.frontmatter.nodes
    values = [_rewrite_value(learning, node, moves) for node in nodes]
    if _has_values(document.apply_edits(edits), nodes, values):
        return edits
    # A new path holds a character that means something in YAML, so the values that change are quoted anew.
    quoting_edits = []
    for node, value in zip(nodes, values, strict=True):
        if value != node.text:
            end = node.start + len(document.text[node.start : node.end].rstrip())
            quoting_edits.append(Edit(node.start, end, scalar(value)))
    if not _has_values(document.apply_edits(quoting_edits), nodes, values):
        raise Refused("the new path cannot be put into its frontmatter safely; edit it by hand")
    return quoting_edits


def _rewrite_value(learning: Learning, node: Node, moves: Moves) -> str:
    value = Document(node.text)
    if not any(old.rpartition("/")[2] in node.text for old in moves):
        return node.text
    return value.apply_edits(_list_edits(Learning(learning.location, value), moves)).source


def _has_values(document: Document, old_nodes: list[Node], values: list[str]) -> bool:
    """Tell whether the frontmatter has these values, in the shape and with the types of `old_nodes`."""
    if document.frontmatter is None or document.frontmatter.problem:
        return False
    nodes = document.frontmatter.nodes
    if [node.text for node in nodes] != values:
        return False
    return list(map(_describe_shape, nodes)) == list(map(_describe_shape, old_nodes))


def _describe_shape(node: Node) -> tuple[str, int, type]:
    return node.kind, len(node.children), type(node.value)


def _read_back(checker: Checker, before: Learning, after: Learning, moves: Moves) -> None:
    if _describe_markup(after.document) != _describe_markup(before.document):
        raise Refused("the new path would change how its Markdown reads; edit it by hand")
    for old, new in zip(before.applies_to, after.applies_to, strict=True):
        if new != old and new == moves.get(old) and "#" not in new and not matches(new, new):
            raise Refused(f"as a pattern under `applies_to`, {new} would not select itself; edit it by hand")
    old_result = checker.check(before.location, before.document.encode())
    new_result = checker.check(after.location, after.document.encode())
    findings = new_findings(old_result, new_result)
    new_errors = sorted({finding.rule for finding in findings if finding.severity == "error"})
    if new_errors:
        raise Refused(f"with the new path, `check` would find {', '.join(new_errors)}; edit it by hand")


def _describe_markup(document: Document) -> tuple[Sequence[str], int, int, int]:
    markdown = document.markdown
    kinds: list[str] = [block.kind for block in markdown.blocks]
    return kinds, len(markdown.code), len(markdown.links), document.body.count("`")
