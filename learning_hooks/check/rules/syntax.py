"""Rules about whether the frontmatter can be read at all, and whether YAML drops part of what was written."""

import re
from collections.abc import Iterator
from itertools import pairwise

from learning_hooks.check.rules.rule import Fix, Group, Subject, Violation, replacing
from learning_hooks.core.document import Document, Frontmatter, find_frontmatter
from learning_hooks.core.schema import KEYS, THOUGHTS, key_name
from learning_hooks.core.yaml_tree import Node, YamlTooBig, quoted, scalar

FRONTMATTER = Group("frontmatter", shows="frontmatter")
_GOOD_FILE = "---\ndate: 2026-03-19\ntopic: Retries\n---\n\n# Retries"

UNREADABLE = FRONTMATTER.declare(
    "unreadable",
    "error",
    "The file cannot be read as UTF-8 text, is too large, or is a symbolic link.",
    why="Nothing in it can be checked, secrets included, so this rule cannot be turned off.",
    shows="file",
    bad="caf\\xe9, saved as Latin-1",
    good=_GOOD_FILE,
)
# The rules that find a reader failing on the frontmatter, or losing part of it.
BROKEN_SYNTAX = (
    *("unreadable", "unclosed-frontmatter", "invalid-yaml", "not-a-mapping", "second-frontmatter"),
    *("duplicate-key", "cut-value", "swallowed-text"),
)
_CUT = r"(?:[ \t]+|[ \t]*\r?\n[ \t]+(?=#\d))(#(?!learning-lint:)[^\r\n]*)"


@FRONTMATTER.rule(
    "missing-frontmatter",
    "error",
    "The file does not start with YAML between two `---` lines.",
    why="Readers take the date and topic from there. Outside the `thoughts` preset only a block that has "
    "gone astray is reported, unless you name the rule under `rules`.",
    shows="file",
    bad="# Retries",
    good=_GOOD_FILE,
)
def missing_frontmatter(subject: Subject) -> Iterator[Violation]:
    document, learning = subject.document, subject.learning
    if document.frontmatter:
        return
    astray = find_astray_frontmatter(document)
    if astray is not None:
        advice = "start the file with these keys, between two `---` lines"
        yield Violation("readers never see this frontmatter", document.line_span(astray), advice)
        return
    if not _is_frontmatter_required(subject):
        return
    key, fix = subject.location.preset.topic_key, None
    # Keys without any dashes may be frontmatter gone wrong too, which a new block would hide.
    if (
        learning.date
        and learning.heading
        and not re.search(r"(?im)^(?:date|topic|title) *[:=]", document.text)
    ):
        lines = ("---", f"date: {learning.date}", f"{key}: {scalar(learning.heading)}", "---", "", "")
        fix = replacing((0, 0), document.newline.join(lines), safe=False)
    advice = f"start the file with `date` and `{key}` between two `---` lines"
    yield Violation("the file does not start with frontmatter", document.line_span(0), advice, fix)


def _is_frontmatter_required(subject: Subject) -> bool:
    config, location = subject.config, subject.location
    configured = dict([*config.rules, *config.folder_rules(location).rules])
    return location.preset is THOUGHTS or "missing-frontmatter" in configured


def find_astray_frontmatter(document: Document) -> int | None:
    """Return the start of a block of keys that lacks its opening dashes, or that stands below other text."""
    if document.frontmatter:
        return None
    text = document.text
    dashes = list(re.finditer(r"(?m)^-{3,}[ \t]*\r?$", text))
    if dashes and _holds_our_keys(text[: dashes[0].start()]):
        return len(text) - len(text.lstrip())
    for opening, closing in pairwise(dashes):
        if not _holds_our_keys(text[opening.end() : closing.start()]):
            continue
        # An agent may wrap the whole file in a fence. Any other block in code is an example.
        is_wrapped = re.fullmatch(r"\s*```\w*\s*", text[: opening.start()])
        if is_wrapped or not document.in_code(opening.start()):
            return opening.start()
    return None


def _holds_our_keys(source: str) -> bool:
    """`Date: 3 May` above a rule is how people head a plain note, so only a key in lower case counts."""
    return not KEYS.keys().isdisjoint(_keys_of_block(source))


def _keys_of_block(source: str) -> list[str]:
    """Return the keys as they are written, or none if a line is not shaped like frontmatter."""
    keys = []
    for line in source.splitlines():
        if not line.strip() or line[0] in " \t-#":
            continue
        if not re.match(r"[\w-]+:", line):
            return []
        keys.append(line.partition(":")[0])
    return keys


@FRONTMATTER.rule(
    "unclosed-frontmatter",
    "error",
    "The frontmatter has no closing `---` line.",
    why="Readers see no metadata, or swallow the body up to the next rule.",
    shows="file",
    bad="---\ndate: 2026-03-19\ntopic: Retries\n\n# Retries",
    good=_GOOD_FILE,
)
def unclosed_frontmatter(subject: Subject) -> Iterator[Violation]:
    document, block = subject.document, subject.document.frontmatter
    if block and not block.closed:
        entries = re.compile(r"\r?\n(?:(?:[\w-]+:|[ \t]+\S|- )[^\n]*\n)++").match(document.text, block.start)
        fix = entries and replacing((entries.end(), entries.end()), f"---{document.newline}", safe=False)
        yield Violation(
            "the frontmatter is never closed", block.opening, "add a `---` line after its last key", fix
        )


@FRONTMATTER.rule(
    "invalid-yaml",
    "error",
    "The frontmatter is not valid YAML.",
    why="Every reader fails on it. Most often a value starts with a backtick or holds a colon.",
    bad="topic: Cache: stale after deploy",
    good='topic: "Cache: stale after deploy"',
)
def invalid_yaml(subject: Subject) -> Iterator[Violation]:
    document, block = subject.document, subject.document.frontmatter
    if not block or not block.problem:
        return
    for repair in document.repairs:
        yield Violation(
            f"invalid YAML: {repair.cause}", repair.edit[:2], repair.remedy, Fix((repair.edit,), repair.safe)
        )
    if not document.repairs:
        at = min(block.problem.offset, block.end - 1)
        if isinstance(block.problem, YamlTooBig):
            yield Violation(str(block.problem), (at, at + 1), "move the bulk into the body")
        else:
            advice = "check the indentation, dates and quotes here and on the line above"
            yield Violation(f"invalid YAML: {block.problem}", (at, document.line_span(at)[1]), advice)


@FRONTMATTER.rule(
    "not-a-mapping",
    "error",
    "The frontmatter is a list or plain text, not `key: value` lines.",
    why="Readers see no metadata and say nothing.",
    shows="file",
    bad="---\n- 2026-03-19\n- Retries\n---\n\n# Retries",
    good=_GOOD_FILE,
)
def not_a_mapping(subject: Subject) -> Iterator[Violation]:
    block = subject.document.frontmatter
    if block and block.root and block.root.kind != "mapping":
        found = "a list" if block.root.kind == "list" else "plain text"
        advice = "write one `key: value` a line, with a space after the colon"
        yield Violation(
            f"the frontmatter is {found}, not keys and values", (block.root.start, block.root.end), advice
        )


@FRONTMATTER.rule(
    "second-frontmatter",
    "error",
    "A second block of frontmatter follows the first.",
    why="Readers take only the first, and show the second as text, so its title and date are lost.",
    shows="file",
    bad=_GOOD_FILE.replace("\n\n", "\n\n---\ntitle: Cap the retries\n---\n\n"),
    good=_GOOD_FILE,
)
def second_frontmatter(subject: Subject) -> Iterator[Violation]:
    document, first = subject.document, subject.document.frontmatter
    if not first or not first.closed or not document.body.lstrip().startswith("---"):
        return
    second = find_frontmatter(document.body)
    source = document.body[second.start : second.end] if second else ""
    keys = [key_name(key) for key in _keys_of_block(source)]
    if second and not KEYS.keys().isdisjoint(keys):
        span = (first.body_start + second.opening[0], first.body_start + second.opening[1])
        between = (first.end, document.next_line(span[0]))
        fix = replacing(between, "", safe=False) if subject.fields.keys().isdisjoint(keys) else None
        yield Violation("readers never see this second frontmatter", span, "merge it into the first", fix)


@FRONTMATTER.rule(
    "duplicate-key",
    "error",
    "A key is given twice.",
    why="Readers keep the last value and drop the other without a word.",
    bad="tags: [queue]\ntags: [retries]",
    good="tags: [queue, retries]",
)
def duplicate_key(subject: Subject) -> Iterator[Violation]:
    document, block = subject.document, subject.document.frontmatter
    for node in block.nodes if block else ():
        if node.kind != "mapping" or len({key.text for key in node.children[::2]}) * 2 == len(node.children):
            continue
        first: dict[str, tuple[Node, Node]] = {}
        for key, value in node.pairs():
            first_key, first_value = first.setdefault(key.text, (key, value))
            if first_key is key:
                continue
            line = document.line_span(key.start)
            repeated = document.text[first_key.start : first_value.end] == document.text[slice(*line)].strip()
            fix = replacing((line[0], document.next_line(key.start)), "") if repeated else None
            message = f"`{key.text}` is already set on line {document.position(first_key.start)[0]}"
            yield Violation(message, (key.start, key.end), "keep one, or merge the two", fix)


@FRONTMATTER.rule(
    "cut-value",
    "error",
    "An unquoted value is cut short at ` #`.",
    why="YAML takes the rest of the line for a comment, so readers lose it.",
    bad="topic: fixed in PR #12 by retrying",
    good='topic: "fixed in PR #12 by retrying"',
)
def cut_value(subject: Subject) -> Iterator[Violation]:
    block, text = subject.document.frontmatter, subject.text
    if not block or text.find("#", block.start, block.end) < 0:
        return
    from learning_hooks.core.yaml_repair import without_comment

    one_word_values = {
        id(field.value) for name, field in subject.fields.items() if name in KEYS and KEYS[name].one_word
    }
    sentence_starts = _sentence_starts(block, text)
    for node in block.nodes:
        cut = node.plain and re.compile(_CUT).match(text, node.end)
        if not cut or _is_comment(node, cut[1]) or (not node.text and "\n" in cut[0]):
            continue
        start = sentence_starts.get(id(node), node.start if node.text else cut.start(1))
        source = without_comment(text[start : cut.end()])
        span, message = (cut.start(1), start + len(source)), 'YAML drops everything from " #" on as a comment'
        is_one_word = id(node) in one_word_values or isinstance(node.value, bool | None)
        if node.text and is_one_word and "`" not in node.text:
            yield Violation(
                message,
                span,
                "if it is a comment, add a space after `#`",
                replacing((span[0], span[0] + 1), "# "),
            )
        else:
            yield Violation(
                message, span, "put the whole value in quotes", replacing((start, span[1]), quoted(source))
            )


def _is_comment(node: Node, rest: str) -> bool:
    inside_code = node.text.count("`") % 2 and "`" in rest
    return not rest[1:2].strip() and not inside_code


def _sentence_starts(block: Frontmatter, text: str) -> dict[int, int]:
    """For items such as `- TypeError: x is #1`, which YAML takes for a mapping, where the item starts."""
    items = (
        item
        for node in block.nodes
        if node.kind == "list"
        for item in node.children
        if len(item.pairs()) == 1
    )
    return {
        id(item.children[1]): item.start
        for item in items
        if not re.match(r"[a-z_-]+:|[{\"']", text[item.start : item.start + 60])
    }


@FRONTMATTER.rule(
    "swallowed-text",
    "error",
    "YAML takes part of a value for its own syntax.",
    why="It drops a first word starting with `&` or `!`, and turns the `\\t` of a Windows path into a tab.",
    bad="topic: &mut borrows end at the last use",
    good='topic: "&mut borrows end at the last use"',
)
def swallowed_text(subject: Subject) -> Iterator[Violation]:
    block = subject.document.frontmatter
    whole = subject.text[block.start : block.end] if block else ""
    if not block or not ("&" in whole or "!" in whole or "\\" in whole):
        return
    aliases = set(re.findall(r"\*([\w-]+)", whole))
    for node in (node for node in block.nodes if node.kind == "scalar" and not node.plain):
        span = (node.start, node.end)
        source = subject.text[node.start : node.end]
        word = re.match(r"(?:&([\w-]+)|!)\s+[^\"'|>]", source)
        if word and word[1] not in aliases and isinstance(node.value, str):
            yield Violation(
                "YAML drops the first word", span, "put the value in quotes", replacing(span, quoted(source))
            )
        elif (
            source[0] == '"'
            and re.search(r"\b[A-Z]:\\[^\\\"]", source)
            and not re.search(r"\\[\\\"]", source)
        ):
            yield Violation(
                "in double quotes, a backslash starts an escape",
                span,
                "use single quotes",
                replacing(span, quoted(source[1:-1])),
            )
