"""Rules about which keys the frontmatter has, what they hold and how they are spelt."""

from collections.abc import Callable, Iterator
from datetime import date

from learning_hooks.check.rules.rule import Fix, Subject, Violation, replacing
from learning_hooks.check.rules.syntax import FRONTMATTER
from learning_hooks.core.errors import Refused, closest
from learning_hooks.core.globs import TOO_INTRICATE, is_too_intricate
from learning_hooks.core.schema import KEYS, category_name, key_name
from learning_hooks.core.yaml_tree import Node, flow_list, plain_value, quoted, scalar

# Near a key of ours in spelling, but keys in their own right.
_OTHER_KEYS = {
    "data",
    "update",
    "updated",
    "rules",
    "role",
    "promoted",
    "promoted_at",
    "promoted_on",
    "promoted_by",
    "superseded",
    "confirmed_by",
    "confirmed_at",
    "project_id",
    "subtitle",
    "subtopic",
    "subcategory",
    "prompt",
    "remote",
    "product",
    "author_id",
    "coauthor",
    "category_id",
    "subtype",
    "applies",
    "applied_to",
}
_UNTYPED = (str, type(None))
_OWN_KEYS = [name for name, key in KEYS.items() if not key.foreign]
_TEXT_KEYS = {name for name, key in KEYS.items() if key.is_text}


def _absent(subject: Subject, *keys: str) -> bool:
    """Whether sound frontmatter gives none of `keys` a value."""
    block = subject.document.frontmatter
    values = (subject.fields[key].value for key in keys if key in subject.fields)
    empty = all(node.is_null or (node.kind == "scalar" and not node.text.strip()) for node in values)
    return bool(block and block.is_mapping and empty)


def _opening(subject: Subject) -> tuple[int, int] | None:
    block = subject.document.frontmatter
    return block.opening if block else None


def _misspelt_keys(subject: Subject) -> dict[str, str]:
    missing = [name for name in _OWN_KEYS if name not in subject.fields]
    unknown = [
        key
        for key in subject.fields
        if key.removesuffix("s") not in KEYS and key not in KEYS and key not in _OTHER_KEYS and len(key) < 20
    ]
    return {key: meant for key in unknown[:100] if (meant := _meant(key, missing))}


def _meant(key: str, known: list[str]) -> str | None:
    letters = sorted(key.lower())
    near = [name for name in known if abs(len(name) - len(key)) <= 2 and len(set(name) ^ set(letters)) <= 3]
    swapped = next((name for name in near if sorted(name) == letters), None)
    return swapped or (closest(key, near, cutoff=0.77) if near else None)


@FRONTMATTER.rule(
    "missing-field",
    "error",
    "`date` or `topic` is missing. `title` counts as `topic`.",
    why="Listings, search and reports name a learning by these two.",
    shows="file",
    bad="---\ndate: 2026-03-19\n---\n\n# Retries",
    good="---\ndate: 2026-03-19\ntopic: Retries\n---\n\n# Retries",
)
def missing_field(subject: Subject) -> Iterator[Violation]:
    learning = subject.learning
    if _absent(subject, "date"):
        yield _missing(subject, "date", str(learning.date or ""))
    if _absent(subject, "topic", "title"):
        yield _missing(subject, "topic", learning.heading and scalar(learning.heading))


def _missing(subject: Subject, key: str, guess: str) -> Violation:
    from learning_hooks.core.yaml_edits import set_field

    fix = None
    if guess and key not in _misspelt_keys(subject).values():
        try:
            fix = Fix((set_field(subject.document, key, guess),), safe=False)
        except Refused:
            fix = None
    example = guess if 0 < len(guess) < 80 else "YYYY-MM-DD" if key == "date" else "what it is about"
    return Violation(f"the frontmatter has no `{key}`", _opening(subject), f"add `{key}: {example}`", fix)


@FRONTMATTER.rule(
    "unknown-category",
    "error",
    "`category` is not one of the repository's categories.",
    why="Filters by category miss the learning. Set your own list with `categories` in the configuration.",
    bad="category: pattern",
    good="category: patterns",
)
def unknown_category(subject: Subject) -> Iterator[Violation]:
    category = subject.learning.category
    known = {category_name(name): name for name in subject.config.categories}
    if category and "category" in subject.fields and category not in known:
        node = subject.fields["category"].value
        span, message = (node.start, node.end), f'"{node.text}" is not a category'
        partial = [
            name for name in known if category.rstrip("s") in name.replace("s-", "-").rstrip("s").split("-")
        ]
        if guess := closest(category, known, 0.7) or (len(partial) == 1 and partial[0]):
            fix = replacing(span, scalar(known[guess]), safe=False)
            yield Violation(message, span, f'did you mean "{known[guess]}"?', fix)
        else:
            yield Violation(
                message, span, f"use one of {', '.join(known.values())}, or add it to `categories`"
            )


@FRONTMATTER.rule(
    "invalid-value",
    "error",
    "A key that we understand has the wrong shape or is out of range.",
    why="Readers ignore the value or fail on it. A date with two readings, as 01/02/2026, is refused.",
    bad="priority: high",
    good="priority: 50",
)
def invalid_value(subject: Subject) -> Iterator[Violation]:
    for key, (_, node) in subject.fields.items():
        if key not in _OWN_KEYS or node.is_null or (node.kind == "scalar" and not node.text.strip()):
            continue
        try:
            KEYS[key].read(node)
        except ValueError as error:
            span, source = (node.start, node.end), subject.text[node.start : node.end]
            advice, fix = "write it as YYYY-MM-DD" if key == "date" else "", None
            if key in ("topic", "title") and source[0] in "[{" and "\n" not in source:
                advice, fix = (
                    "if the brackets are part of it, add quotes",
                    replacing(span, quoted(source), False),
                )
            yield Violation(f"`{key}` {error}", span, advice, fix)


@FRONTMATTER.rule(
    "schema",
    "error",
    "The frontmatter breaks the JSON Schema that the configuration names for its folder.",
    why="The team's tools and filters rely on those keys and values.",
    bad="severity: banana",
    good="severity: high",
)
def schema(subject: Subject) -> Iterator[Violation]:
    path, block = subject.config.folder_rules(subject.location).schema, subject.document.frontmatter
    if not path or (block and not block.is_mapping):
        return
    for node, message, advice, nearest in subject.around.schema(path).breaches(block.root if block else None):
        span = (node.start, node.end) if node else None
        fix = replacing(span, scalar(nearest), safe=False) if span and nearest else None
        yield Violation(message, span, advice, fix)


@FRONTMATTER.rule(
    "missing-category",
    "warning",
    "There is no `category`.",
    why="The category says why the learning matters, and ranks it for promotion.",
    shows="file",
    bad="---\ndate: 2026-03-19\ntopic: Retries\n---\n\n# Retries",
    good="---\ndate: 2026-03-19\ntopic: Retries\ncategory: patterns\n---\n\n# Retries",
)
def missing_category(subject: Subject) -> Iterator[Violation]:
    if _absent(subject, "category") and subject.config.categories:
        advice = f"add one of {', '.join(subject.config.categories[:12])}"
        yield Violation("the frontmatter has no `category`", _opening(subject), advice)


@FRONTMATTER.rule(
    "misspelt-key",
    "warning",
    "An unknown key is nearly one that we understand.",
    why="Unknown keys are kept and ignored, so a typo has no effect at all.",
    bad="aplies_to: src/**",
    good="applies_to: src/**",
)
def misspelt_key(subject: Subject) -> Iterator[Violation]:
    for written, meant in _misspelt_keys(subject).items():
        key = subject.fields[written].key
        span = (key.start, key.end)
        yield Violation(
            f"`{written}` is not a known key", span, f"did you mean `{meant}`?", replacing(span, meant, False)
        )


@FRONTMATTER.rule(
    "intricate-pattern",
    "warning",
    "A pattern under `applies_to` is too intricate to be matched.",
    why="Matching it could take minutes, so it matches no file.",
    bad="applies_to: src/*a*b*c*d*.py",
    good="applies_to: src/*.py",
)
def intricate_pattern(subject: Subject) -> Iterator[Violation]:
    if "applies_to" in subject.fields and any(map(is_too_intricate, subject.learning.applies_to)):
        node = subject.fields["applies_to"].value
        yield Violation("a pattern here matches no file", (node.start, node.end), TOO_INTRICATE)


@FRONTMATTER.rule(
    "retyped-value",
    "warning",
    "YAML reads an unquoted value as something else.",
    why="`0034` becomes 28, `no` becomes false and `1.10` becomes 1.1.",
    bad="version: 1.10",
    good='version: "1.10"',
)
def retyped_value(subject: Subject) -> Iterator[Violation]:
    block = subject.document.frontmatter
    if not block or not block.is_mapping:
        return
    day = subject.fields["date"].value if "date" in subject.fields else None
    typed = [
        node
        for node in block.nodes
        if not isinstance(node.value, _UNTYPED) and node.plain and node is not day
    ]
    if not typed:
        return
    keys = {
        id(node): key
        for key, field in subject.fields.items()
        for node in (field.value, *field.value.children)
    }
    for node in typed:
        key, meaning = keys.get(id(node)), _meaning(node)
        changed = meaning != node.text.lower() and not isinstance(node.value, date)
        if key in _TEXT_KEYS or (changed and key not in ("promote", "promoted_to")):
            span = (node.start, node.end)
            # `draft: no` may well be meant as false.
            safe = key in _TEXT_KEYS or not isinstance(node.value, bool)
            fix = None if key == "priority" else replacing(span, f'"{node.text}"', safe)
            read_as = meaning if changed else f"a {_type_name(node.value)}, not as text"
            yield Violation(
                f"YAML reads {node.text} as {read_as}", span, "if it is text, put it in quotes", fix
            )


def _meaning(node: Node) -> str:
    return str(node.value).lower() if len(node.text) < 100 else "a number"


def _type_name(value: object) -> str:
    return "boolean" if isinstance(value, bool) else "date" if isinstance(value, date) else "number"


@FRONTMATTER.rule(
    "other-spelling",
    "warning",
    "A key, date, category or tag list is not in its standard spelling.",
    why="We read it as meant, but other tools compare it letter by letter.",
    bad="date: March 19, 2026\ncategory: Technical Gotchas\ntags: queue, retries",
    good="date: 2026-03-19\ncategory: technical-gotchas\ntags: [queue, retries]",
)
def other_spelling(subject: Subject) -> Iterator[Violation]:
    for name, (key, value) in subject.fields.items():
        if key.text != name and name in _OWN_KEYS:
            yield _respelt_key(subject, name, key)
        has_reading = name in _STANDARD and value.kind == "scalar" and subject.learning.read(name) is not None
        if has_reading and value.text.strip() and (standard := _STANDARD[name](subject, value.text)):
            span = (value.start, value.end)
            fix = None if subject.text[value.start] in "&!*|>" else replacing(span, standard)
            yield Violation(f'"{value.text}" is read as {standard}', span, f"write `{name}: {standard}`", fix)


def _respelt_key(subject: Subject, name: str, key: Node) -> Violation:
    block, span = subject.document.frontmatter, (key.start, key.end)
    is_alone = block and sum(key_name(other.text) == name for other, _ in block.pairs()) == 1
    fix = replacing(span, name) if is_alone else None
    return Violation(f"`{key.text}` is read as `{name}`", span, f"write `{name}`", fix)


def _date(subject: Subject, written: str) -> str | None:
    day = subject.learning.read("date")
    if written.strip().startswith(str(day.date)):
        return None
    standard = f"{day.date} {day.time.lstrip(' ,T').removeprefix('at ')}".strip()
    try:
        plain_value(standard)
    except ValueError:
        return None  # YAML would choke on this time of day
    return standard


def _category(subject: Subject, written: str) -> str | None:
    meant = category_name(written)
    standard = next((each for each in subject.config.categories if category_name(each) == meant), written)
    return None if standard == written else scalar(standard)


def _activation(subject: Subject, written: str) -> str | None:
    return None if written == subject.learning.activation else subject.learning.activation


def _applies_to(subject: Subject, written: str) -> str | None:
    return flow_list(subject.learning.applies_to) if len(subject.learning.applies_to) > 1 else None


# By key: the standard spelling of a readable scalar, or None if it has it.
_STANDARD: dict[str, Callable[[Subject, str], str | None]] = {
    "date": _date,
    "category": _category,
    "activation": _activation,
    "applies_to": _applies_to,
    "tags": lambda subject, _: flow_list(subject.learning.tags),
    "promoted_to": lambda subject, _: None if subject.learning.promoted_to else "null",
}
