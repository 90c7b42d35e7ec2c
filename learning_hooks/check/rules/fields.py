"""Rules about which keys the frontmatter has, what they hold and how they are spelt."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from learning_hooks.check.rules.rule import Fix, Span, Subject, Violation, fix_by_replacing
from learning_hooks.check.rules.syntax import FRONTMATTER
from learning_hooks.core.errors import Refused, find_closest
from learning_hooks.core.globs import TOO_INTRICATE, is_too_intricate
from learning_hooks.core.schema import KEYS, category_name, key_name
from learning_hooks.core.yaml_tree import Node, plain_value
from learning_hooks.core.yaml_writing import flow_list, quoted, scalar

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
_OWN_KEYS = {name: key for name, key in KEYS.items() if not key.foreign}
_TEXT_KEYS = {name for name, key in KEYS.items() if key.is_text}
_UNTYPED = (str, type(None))
_LONGEST_KEY = 19  # Longer ones are no misspelling of ours.
_MOST_UNKNOWN_KEYS = 100
_LONGEST_EXAMPLE = 79
_LONGEST_NUMBER = 99


def _is_blank(node: Node) -> bool:
    return node.is_null or (node.kind == "scalar" and not node.text.strip())


def _lacks_value(subject: Subject, *keys: str) -> bool:
    """Tell whether the frontmatter is sound and gives none of `keys` a value."""
    block = subject.document.frontmatter
    if block is None or not block.is_mapping:
        return False
    return all(_is_blank(subject.fields[key].value) for key in keys if key in subject.fields)


def _span_of_opening(subject: Subject) -> Span | None:
    block = subject.document.frontmatter
    return block.opening if block else None


def _find_misspelt_keys(subject: Subject) -> dict[str, str]:
    """Return the key that was probably meant, by each unknown key that is nearly one of ours."""
    absent = [name for name in _OWN_KEYS if name not in subject.fields]
    unknown = [key for key in subject.fields if _may_be_misspelt(key)]
    meant_by_key = {}
    for key in unknown[:_MOST_UNKNOWN_KEYS]:
        meant = _guess_key(key, absent)
        if meant:
            meant_by_key[key] = meant
    return meant_by_key


def _may_be_misspelt(key: str) -> bool:
    is_known = key in KEYS or key.removesuffix("s") in KEYS or key in _OTHER_KEYS
    return not is_known and len(key) <= _LONGEST_KEY


def _guess_key(key: str, candidates: list[str]) -> str | None:
    letters = sorted(key.lower())
    near = []
    for name in candidates:
        if abs(len(name) - len(key)) <= 2 and len(set(name).symmetric_difference(letters)) <= 3:
            near.append(name)
    for name in near:
        if sorted(name) == letters:  # Two letters are swapped.
            return name
    if not near:
        return None
    return find_closest(key, near, cutoff=0.77)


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
    if _lacks_value(subject, "date"):
        guess = str(learning.date) if learning.date else ""
        yield _report_missing(subject, "date", guess, "YYYY-MM-DD")
    if _lacks_value(subject, "topic", "title"):
        guess = scalar(learning.heading) if learning.heading else ""
        yield _report_missing(subject, "topic", guess, "what it is about")


def _report_missing(subject: Subject, key: str, guess: str, example: str) -> Violation:
    """Report that `key` is missing. The advice shows `guess` if there is a short one, and else `example`."""
    # Most checks need no editor of YAML, and every one would pay for the import.
    from learning_hooks.core.yaml_edits import set_field

    fix = None
    if guess and key not in _find_misspelt_keys(subject).values():
        with suppress(Refused):
            fix = Fix((set_field(subject.document, key, guess),), safe=False)
    if guess and len(guess) <= _LONGEST_EXAMPLE:
        example = guess
    advice = f"add `{key}: {example}`"
    return Violation(f"the frontmatter has no `{key}`", _span_of_opening(subject), advice, fix)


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
    if not category or "category" not in subject.fields:
        return
    spellings = {category_name(name): name for name in subject.config.categories}
    if category in spellings:
        return
    node = subject.fields["category"].value
    span = (node.start, node.end)
    message = f'"{node.text}" is not a category'
    guess = _guess_category(category, list(spellings))
    if guess:
        fix = fix_by_replacing(span, scalar(spellings[guess]), safe=False)
        yield Violation(message, span, f'did you mean "{spellings[guess]}"?', fix)
    else:
        yield Violation(
            message, span, f"use one of {', '.join(spellings.values())}, or add it to `categories`"
        )


def _guess_category(category: str, known: list[str]) -> str | None:
    """Return the category that is spelt nearly so, or else the only one that has it as a word."""
    nearest = find_closest(category, known, 0.7)
    if nearest:
        return nearest
    holders = []
    for name in known:
        singular_words = name.replace("s-", "-").rstrip("s").split("-")
        if category.rstrip("s") in singular_words:
            holders.append(name)
    return holders[0] if len(holders) == 1 else None


@FRONTMATTER.rule(
    "invalid-value",
    "error",
    "A key that we understand has the wrong shape or is out of range.",
    why="Readers ignore the value or fail on it. A date with two readings, as 01/02/2026, is refused.",
    bad="priority: high",
    good="priority: 50",
)
def invalid_value(subject: Subject) -> Iterator[Violation]:
    for key, field in subject.fields.items():
        if key not in _OWN_KEYS or _is_blank(field.value):
            continue
        try:
            KEYS[key].read(field.value)
        except ValueError as error:
            yield _report_invalid(subject, key, field.value, f"`{key}` {error}")


def _report_invalid(subject: Subject, key: str, value: Node, message: str) -> Violation:
    span = (value.start, value.end)
    source = subject.text[value.start : value.end]
    if key == "date":
        return Violation(message, span, "write it as YYYY-MM-DD")
    if key in ("topic", "title") and source.startswith(("[", "{")) and "\n" not in source:
        fix = fix_by_replacing(span, quoted(source), safe=False)
        return Violation(message, span, "if the brackets are part of it, add quotes", fix)
    return Violation(message, span)


@FRONTMATTER.rule(
    "schema",
    "error",
    "The frontmatter breaks the JSON Schema that the configuration names for its folder.",
    why="The team's tools and filters rely on those keys and values.",
    bad="severity: banana",
    good="severity: high",
)
def schema(subject: Subject) -> Iterator[Violation]:
    path = subject.config.folder_rules(subject.location).schema
    block = subject.document.frontmatter
    if not path or (block and not block.is_mapping):
        return
    root = block.root if block else None
    for breach in subject.around.schema(path).breaches(root):
        if breach.node is None:
            yield Violation(breach.message, help=breach.help)
            continue
        span = (breach.node.start, breach.node.end)
        fix = None
        if breach.nearest:
            fix = fix_by_replacing(span, scalar(breach.nearest), safe=False)
        yield Violation(breach.message, span, breach.help, fix)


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
    if _lacks_value(subject, "category") and subject.config.categories:
        advice = f"add one of {', '.join(subject.config.categories[:12])}"
        yield Violation("the frontmatter has no `category`", _span_of_opening(subject), advice)


@FRONTMATTER.rule(
    "misspelt-key",
    "warning",
    "An unknown key is nearly one that we understand.",
    why="Unknown keys are kept and ignored, so a typo has no effect at all.",
    bad="aplies_to: src/**",
    good="applies_to: src/**",
)
def misspelt_key(subject: Subject) -> Iterator[Violation]:
    for written, meant in _find_misspelt_keys(subject).items():
        key = subject.fields[written].key
        span = (key.start, key.end)
        fix = fix_by_replacing(span, meant, safe=False)
        yield Violation(f"`{written}` is not a known key", span, f"did you mean `{meant}`?", fix)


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
    if block is None or not block.is_mapping:
        return
    typed = [node for node in block.nodes if node.plain and not isinstance(node.value, _UNTYPED)]
    if "date" in subject.fields:
        typed = [node for node in typed if node is not subject.fields["date"].value]
    if not typed:
        return
    key_by_node = {}
    for key, field in subject.fields.items():
        for node in (field.value, *field.value.children):
            key_by_node[id(node)] = key
    for node in typed:
        violation = _check_typed_value(node, key_by_node.get(id(node)))
        if violation:
            yield violation


def _check_typed_value(node: Node, key: str | None) -> Violation | None:
    """Check a number, boolean or date. `key` is the top-level key that has it as its value or as an item."""
    meaning = "a number"
    if len(node.text) <= _LONGEST_NUMBER:
        meaning = str(node.value).lower()
    is_changed = meaning != node.text.lower() and not isinstance(node.value, date)
    must_be_text = key in _TEXT_KEYS
    if not must_be_text and (not is_changed or key in ("promote", "promoted_to")):
        return None
    if not is_changed:
        meaning = f"a {_name_type(node.value)}, not as text"
    span = (node.start, node.end)
    fix = None
    if key != "priority":
        safe = must_be_text or not isinstance(node.value, bool)  # `draft: no` may well be meant as false.
        fix = fix_by_replacing(span, f'"{node.text}"', safe=safe)
    return Violation(f"YAML reads {node.text} as {meaning}", span, "if it is text, put it in quotes", fix)


def _name_type(value: object) -> str:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, date):
        return "date"
    return "number"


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
            yield _report_key_spelling(subject, name, key)
        if name not in _RESPELLERS or value.kind != "scalar" or not value.text.strip():
            continue
        if subject.learning.read(name) is None:
            continue  # `invalid-value` reports that.
        standard = _RESPELLERS[name](subject, value.text)
        if standard:
            span = (value.start, value.end)
            fix = None
            if subject.text[value.start] not in "&!*|>":  # an anchor, a tag, an alias or a block
                fix = fix_by_replacing(span, standard)
            yield Violation(f'"{value.text}" is read as {standard}', span, f"write `{name}: {standard}`", fix)


def _report_key_spelling(subject: Subject, name: str, key: Node) -> Violation:
    block = subject.document.frontmatter
    pairs = block.pairs() if block else []
    names = [key_name(other.text) for other, _ in pairs]
    span = (key.start, key.end)
    fix = None
    if names.count(name) == 1:  # Otherwise the fix would make a duplicate key.
        fix = fix_by_replacing(span, name)
    return Violation(f"`{key.text}` is read as `{name}`", span, f"write `{name}`", fix)


def _respell_date(subject: Subject, written: str) -> str | None:
    day = subject.learning.read("date")
    if written.strip().startswith(str(day.date)):
        return None
    standard = f"{day.date} {day.time.lstrip(' ,T').removeprefix('at ')}".strip()
    try:
        plain_value(standard)
    except ValueError:
        return None  # YAML would choke on this time of day.
    return standard


def _respell_category(subject: Subject, written: str) -> str | None:
    meant = category_name(written)
    for standard in subject.config.categories:
        if category_name(standard) == meant:
            return None if standard == written else scalar(standard)
    return None


def _respell_activation(subject: Subject, written: str) -> str | None:
    standard = subject.learning.activation
    return None if standard == written else standard


def _respell_applies_to(subject: Subject, written: str) -> str | None:
    patterns = subject.learning.applies_to
    return flow_list(patterns) if len(patterns) > 1 else None


def _respell_tags(subject: Subject, written: str) -> str | None:
    return flow_list(subject.learning.tags)


def _respell_promoted_to(subject: Subject, written: str) -> str | None:
    return None if subject.learning.promoted_to else "null"


# Each takes a readable scalar of its key, and returns the standard spelling, or None if it has that already.
_RESPELLERS: dict[str, Callable[[Subject, str], str | None]] = {
    "date": _respell_date,
    "category": _respell_category,
    "activation": _respell_activation,
    "applies_to": _respell_applies_to,
    "tags": _respell_tags,
    "promoted_to": _respell_promoted_to,
}
