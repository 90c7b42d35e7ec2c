"""Rules about whether the frontmatter can be read at all, and whether YAML drops part of what was written."""

import re
from collections.abc import Iterator
from itertools import pairwise

from learning_hooks.check.rules.rule import Fix, Group, Span, Subject, Violation, fix_by_replacing
from learning_hooks.core.document import Document, Frontmatter, find_frontmatter
from learning_hooks.core.schema import KEYS, THOUGHTS, key_name
from learning_hooks.core.yaml_tree import Node, YamlTooBig
from learning_hooks.core.yaml_writing import quoted, scalar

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
    "unreadable",
    "unclosed-frontmatter",
    "invalid-yaml",
    "not-a-mapping",
    "second-frontmatter",
    "duplicate-key",
    "cut-value",
    "swallowed-text",
)
# What YAML drops after a value: ` #text` on its line, or `#12` on an indented line below.
_DROPPED_AS_COMMENT = r"(?:[ \t]+|[ \t]*\r?\n[ \t]+(?=#\d))(#(?!learning-lint:)[^\r\n]*)"
_LOOSE_KEY = r"(?im)^(?:date|topic|title) *[:=]"
_YAML_LINES = r"\r?\n(?:(?:[\w-]+:|[ \t]+\S|- )[^\n]*\n)++"  # keys, indented lines and items
_REAL_MAPPING = r"[a-z_-]+:|[{\"']"  # how an item starts that is meant as keys and values
_ANCHOR_OR_TAG = r"(?:&(?P<anchor>[\w-]+)|!)\s+[^\"'|>]"  # `&mut borrows` or `! is negation`
_WINDOWS_PATH = r"\b[A-Z]:\\[^\\\"]"
_DELIBERATE_ESCAPE = r"\\[\\\"]"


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
    document = subject.document
    if document.frontmatter:
        return
    astray = find_astray_frontmatter(document)
    if astray is not None:
        advice = "start the file with these keys, between two `---` lines"
        yield Violation("readers never see this frontmatter", document.line_span(astray), advice)
    elif _is_frontmatter_required(subject):
        key = subject.location.preset.topic_key
        advice = f"start the file with `date` and `{key}` between two `---` lines"
        fix = _draft_frontmatter(subject, key)
        yield Violation("the file does not start with frontmatter", document.line_span(0), advice, fix)


def _draft_frontmatter(subject: Subject, topic_key: str) -> Fix | None:
    learning = subject.learning
    # Keys without any dashes may be frontmatter gone wrong too, which a new block would hide.
    if not learning.date or not learning.heading or re.search(_LOOSE_KEY, subject.text):
        return None
    lines = ["---", f"date: {learning.date}", f"{topic_key}: {scalar(learning.heading)}", "---", "", ""]
    return fix_by_replacing((0, 0), subject.document.newline.join(lines), safe=False)


def _is_frontmatter_required(subject: Subject) -> bool:
    config = subject.config
    configured = dict([*config.rules, *config.folder_rules(subject.location).rules])
    return subject.location.preset is THOUGHTS or "missing-frontmatter" in configured


def find_astray_frontmatter(document: Document) -> int | None:
    """Return the start of a block of keys that lacks its opening dashes, or that stands below other text."""
    if document.frontmatter:
        return None
    text = document.text
    if "---" not in text:
        return None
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
    # `Date: 3 May` above a rule is how people head a plain note, so only a key in lower case counts.
    return not KEYS.keys().isdisjoint(_list_keys(source))


def _list_keys(source: str) -> list[str]:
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
    document = subject.document
    block = document.frontmatter
    if block is None or block.closed:
        return
    fix = None
    entries = re.compile(_YAML_LINES).match(document.text, block.start)
    if entries:
        fix = fix_by_replacing((entries.end(), entries.end()), f"---{document.newline}", safe=False)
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
    document = subject.document
    block = document.frontmatter
    if block is None or block.problem is None:
        return
    for repair in document.repairs:
        span = (repair.edit.start, repair.edit.end)
        yield Violation(
            f"invalid YAML: {repair.cause}", span, repair.remedy, Fix((repair.edit,), repair.safe)
        )
    if document.repairs:
        return
    start = min(block.problem.offset, block.end - 1)
    if isinstance(block.problem, YamlTooBig):
        yield Violation(str(block.problem), (start, start + 1), "move the bulk into the body")
    else:
        _, line_end = document.line_span(start)
        advice = "check the indentation, dates and quotes here and on the line above"
        yield Violation(f"invalid YAML: {block.problem}", (start, line_end), advice)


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
    if block is None or block.root is None or block.root.kind == "mapping":
        return
    shape = "a list" if block.root.kind == "list" else "plain text"
    advice = "write one `key: value` a line, with a space after the colon"
    yield Violation(
        f"the frontmatter is {shape}, not keys and values", (block.root.start, block.root.end), advice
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
    document = subject.document
    first = document.frontmatter
    if first is None or not first.closed:
        return
    second = find_frontmatter(document.body)
    if second is None:
        return
    keys = [key_name(key) for key in _list_keys(document.body[second.start : second.end])]
    if KEYS.keys().isdisjoint(keys):
        return
    start, end = second.opening
    span = (first.body_start + start, first.body_start + end)
    fix = None
    if subject.fields.keys().isdisjoint(keys):
        between_the_blocks = (first.end, document.next_line(span[0]))
        fix = fix_by_replacing(between_the_blocks, "", safe=False)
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
    block = subject.document.frontmatter
    if block is None:
        return
    for node in block.nodes:
        if node.kind != "mapping":
            continue
        first_entries: dict[str, Span] = {}
        for key, value in node.pairs():
            if key.text in first_entries:
                yield _report_duplicate(subject.document, key, first_entries[key.text])
            else:
                first_entries[key.text] = (key.start, value.end)


def _report_duplicate(document: Document, key: Node, first_entry: Span) -> Violation:
    first_start, first_end = first_entry
    line_start, line_end = document.line_span(key.start)
    fix = None
    if document.text[line_start:line_end].strip() == document.text[first_start:first_end]:
        fix = fix_by_replacing((line_start, document.next_line(key.start)), "")
    first_line, _ = document.position(first_start)
    message = f"`{key.text}` is already set on line {first_line}"
    return Violation(message, (key.start, key.end), "keep one, or merge the two", fix)


@FRONTMATTER.rule(
    "cut-value",
    "error",
    "An unquoted value is cut short at ` #`.",
    why="YAML takes the rest of the line for a comment, so readers lose it.",
    bad="topic: fixed in PR #12 by retrying",
    good='topic: "fixed in PR #12 by retrying"',
)
def cut_value(subject: Subject) -> Iterator[Violation]:
    text = subject.text
    block = subject.document.frontmatter
    if block is None or "#" not in text[block.start : block.end]:
        return
    # Most checks need no repair of YAML, and every one would pay for the import.
    from learning_hooks.core.yaml_repair import without_comment

    message = 'YAML drops everything from " #" on as a comment'
    sentence_starts = _find_sentence_starts(block, text)
    for node in block.nodes:
        cut = _match_cut(node, text)
        if cut is None:
            continue
        hash_sign = cut.start(1)
        start = node.start if node.text else hash_sign
        start = sentence_starts.get(id(node), start)
        whole_value = without_comment(text[start : cut.end()])
        end = start + len(whole_value)
        if _is_whole_without_the_rest(subject, node):
            fix = fix_by_replacing((hash_sign, hash_sign + 1), "# ")
            yield Violation(message, (hash_sign, end), "if it is a comment, add a space after `#`", fix)
        else:
            fix = fix_by_replacing((start, end), quoted(whole_value))
            yield Violation(message, (hash_sign, end), "put the whole value in quotes", fix)


def _match_cut(node: Node, text: str) -> re.Match[str] | None:
    """Match the text that YAML drops after an unquoted value, unless it was surely meant as a comment."""
    if not node.plain:
        return None
    cut = re.compile(_DROPPED_AS_COMMENT).match(text, node.end)
    if cut is None or (not node.text and "\n" in cut[0]):
        return None
    dropped = cut[1]
    is_inside_code = node.text.count("`") % 2 == 1 and "`" in dropped
    has_space_after_hash = not dropped[1:2].strip()
    if has_space_after_hash and not is_inside_code:
        return None
    return cut


def _is_whole_without_the_rest(subject: Subject, node: Node) -> bool:
    """Tell whether the value is one that is never longer than a word, so that what follows is a comment."""
    if not node.text or "`" in node.text:
        return False
    if isinstance(node.value, bool | None):
        return True
    one_word_keys = [name for name, key in KEYS.items() if key.one_word and name in subject.fields]
    return any(subject.fields[name].value is node for name in one_word_keys)


def _find_sentence_starts(block: Frontmatter, text: str) -> dict[int, int]:
    """Find items such as `- TypeError: x is #1`, which YAML takes for a mapping.

    Return where each starts, by the `id` of the node that YAML takes for its value.
    """
    starts = {}
    for node in block.nodes:
        if node.kind != "list":
            continue
        for item in node.children:
            pairs = item.pairs()
            if len(pairs) == 1 and not re.match(_REAL_MAPPING, text[item.start : item.start + 60]):
                _, value = pairs[0]
                starts[id(value)] = item.start
    return starts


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
    if block is None:
        return
    yaml = subject.text[block.start : block.end]
    if "&" not in yaml and "!" not in yaml and "\\" not in yaml:
        return
    aliases = set(re.findall(r"\*([\w-]+)", yaml))
    for node in block.nodes:
        if node.kind != "scalar" or node.plain:
            continue
        span = (node.start, node.end)
        source = subject.text[node.start : node.end]
        first_word = re.match(_ANCHOR_OR_TAG, source)
        if first_word and first_word["anchor"] not in aliases and isinstance(node.value, str):
            fix = fix_by_replacing(span, quoted(source))
            yield Violation("YAML drops the first word", span, "put the value in quotes", fix)
        elif _is_windows_path_in_double_quotes(source):
            fix = fix_by_replacing(span, quoted(source[1:-1]))
            yield Violation("in double quotes, a backslash starts an escape", span, "use single quotes", fix)


def _is_windows_path_in_double_quotes(source: str) -> bool:
    if not source.startswith('"') or re.search(_DELIBERATE_ESCAPE, source):
        return False
    return re.search(_WINDOWS_PATH, source) is not None
