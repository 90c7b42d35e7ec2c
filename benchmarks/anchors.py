"""Anchors against a parser, on real edits: python -m benchmarks.anchors CLONE...

Every definition of a file that a real commit modified is taken as an anchor: functions, methods, classes,
types and top-level constants. Python's `ast` and tree-sitter say which of them changed, spacing aside.
It needs the packages tree-sitter, tree-sitter-typescript, tree-sitter-go and tree-sitter-rust.
"""

import argparse
import ast
import random
import warnings
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import tree_sitter
import tree_sitter_go
import tree_sitter_rust
import tree_sitter_typescript

from learning_hooks.repo.git import Git, GitFailed
from learning_hooks.repo.git_changes import diffs_between
from learning_hooks.triggers.changed_anchors import find_changed_anchors

LANGUAGES = {".py": "Python", ".ts": "TypeScript", ".tsx": "TypeScript", ".go": "Go", ".rs": "Rust"}
GRAMMARS = {
    ".ts": tree_sitter_typescript.language_typescript,
    ".tsx": tree_sitter_typescript.language_tsx,
    ".go": tree_sitter_go.language,
    ".rs": tree_sitter_rust.language,
}
DEFINING_NODES = {
    *("function_declaration", "generator_function_declaration", "function_signature", "method_definition"),
    *("class_declaration", "abstract_class_declaration", "interface_declaration", "enum_declaration"),
    *("type_alias_declaration", "variable_declarator", "method_declaration", "type_spec", "const_spec"),
    *("var_spec", "function_item", "struct_item", "enum_item", "trait_item", "const_item", "static_item"),
    *("type_item", "macro_definition"),
}
# Their children are definitions of the same scope.
GROUPING_NODES = {
    *("export_statement", "lexical_declaration", "type_declaration", "const_declaration", "var_declaration"),
    "var_spec_list",
}
OWNING_NODES = {"class_declaration", "abstract_class_declaration", "impl_item", "mod_item"}
FILES_PER_COMMIT = 3


class Anchored(NamedTuple):
    """As much of a learning as an anchor needs."""

    path: str
    applies_to: list[str]


def parse_python(body, lines, owner=""):
    """Yield each definition's name and source. As for an anchor, decorators are no part of it."""
    for node in body:
        names = []
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign) and not owner:
            names = [target.id for target in node.targets if isinstance(target, ast.Name)]
        elif isinstance(node, ast.AnnAssign) and not owner and isinstance(node.target, ast.Name):
            names = [node.target.id]
        for name in names:
            yield owner + name, "\n".join(lines[node.lineno - 1 : node.end_lineno])
        if isinstance(node, ast.ClassDef):
            yield from parse_python(node.body, lines, f"{owner}{node.name}.")


def parse_tree(parent, owner=""):
    for node in parent.named_children:
        name = node.child_by_field_name("name")
        if node.type in GROUPING_NODES:
            yield from parse_tree(node, owner)
        if node.type in DEFINING_NODES and name and name.type.endswith("identifier") and name.text != b"_":
            receiver = node.child_by_field_name("receiver")
            prefix = f"{find_type_name(receiver)}." if receiver else owner
            yield prefix + name.text.decode(), node.text.decode()
        body = node.child_by_field_name("body")
        if node.type in OWNING_NODES and body:
            own_name = name.text.decode() if name else find_type_name(node.child_by_field_name("type"))
            yield from parse_tree(body, f"{owner}{own_name}.")


def find_type_name(node):
    if node.type == "type_identifier":
        return node.text.decode()
    for child in node.named_children:
        name = find_type_name(child)
        if name:
            return name
    return ""


def read_definitions(suffix, text):
    """Return each definition's source without white space, by name. Raises SyntaxError."""
    if suffix == ".py":
        pairs = parse_python(ast.parse(text).body, text.split("\n"))
    else:
        tree = tree_sitter.Parser(tree_sitter.Language(GRAMMARS[suffix]())).parse(text.encode())
        if tree.root_node.has_error:
            raise SyntaxError
        pairs = parse_tree(tree.root_node)
    sources = defaultdict(str)
    for name, source in pairs:
        sources[name] += "".join(source.split())
    return sources


def judge_edit(git, commit, diff):
    """Yield each anchor of the file, with whether the parser says that it changed and whether it spoke."""
    texts = []
    for revision in (f"{commit}^", commit):
        texts.append(git.run_bytes("cat-file", "blob", f"{revision}:{diff.path}").decode("utf-8-sig"))
    old, new = (read_definitions(Path(diff.path).suffix, text) for text in texts)
    learnings = [Anchored(name, [f"{diff.path}#{name}"]) for name in old]
    spoken = {change.record.path for change in find_changed_anchors(learnings, [diff], lambda _: texts[1])}
    for name, source in old.items():
        yield name, source != new.get(name), name in spoken


def measure_clone(clone, options, counts):
    git = Git(str(clone))
    chance = random.Random(options.seed)
    patterns = [f"*{suffix}" for suffix in LANGUAGES]
    listing = ("log", "--no-merges", "--diff-filter=M", "--format=%H", "HEAD", "--", *patterns)
    commits = git.run_bytes(*listing, env={"GIT_LITERAL_PATHSPECS": "0"}).decode().split()
    for commit in chance.sample(commits, min(options.commits, len(commits))):
        try:
            diffs = diffs_between(git, "--diff-filter=M", f"{commit}^", commit)
        except GitFailed:  # the clone lacks one of its files
            continue
        diffs = [diff for diff in diffs if Path(diff.path).suffix in LANGUAGES]
        for diff in chance.sample(diffs, min(FILES_PER_COMMIT, len(diffs))):
            try:
                verdicts = list(judge_edit(git, commit, diff))
            except (SyntaxError, UnicodeDecodeError):
                continue
            tally = counts[LANGUAGES[Path(diff.path).suffix]]
            tally["edits"] += 1
            for name, is_changed, has_spoken in verdicts:
                tally[is_changed, has_spoken] += 1
                if options.list and is_changed != has_spoken:
                    print("missed" if is_changed else "spurious", clone, commit[:10], f"{diff.path}#{name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=50, help="how many to draw from each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--list", action="store_true", help="list each disagreement")
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # about other people's code
    counts = defaultdict(Counter)
    for clone in options.clones:
        measure_clone(clone, options, counts)
    print("| Language | Edited files | Rightly silent | Rightly spoke | Missed | Spurious | Right |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for language, tally in sorted(counts.items()):
        right, missed, spurious = tally[True, True], tally[True, False], tally[False, True]
        share = right / max(right + missed + spurious, 1)  # the many that were rightly silent do not count
        cells = (language, tally["edits"], tally[False, False], right, missed, spurious, f"{share:.1%}")
        print("| " + " | ".join(map(str, cells)) + " |")


if __name__ == "__main__":
    main()
