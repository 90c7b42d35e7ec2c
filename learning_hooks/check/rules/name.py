"""Rules about a learning's file name."""

import re
from collections.abc import Iterator
from datetime import date

from learning_hooks.check.rules.rule import Fix, Group, Subject, Violation
from learning_hooks.core.dates import read_day
from learning_hooks.core.locations import MAX_SLUG, SHARED, Name, is_kebab_case, slugify
from learning_hooks.core.windows_names import find_objection_of_windows, is_device_name, name_folder

NAME = Group("name", shows="name", reads="name")

# A date in some other form than ours, such as `20260319` or `19.3.2026`.
_LOOSE_DATE = r"^(?:\d{4}[-_. ]?\d\d?[-_. ]?\d\d?|\d\d?[-_.]\d\d?[-_.]\d{4})(?!\d)"
_CAMEL_CASE_JOINT = r"(?<=[a-z]{2})(?=[A-Z][a-z])"
_OUTSIDE_THE_REPOSITORY = r"[A-Za-z]:/|/|\.\./"


def _offer_new_name(message: str, name: Name) -> Violation:
    if is_device_name(str(name)):
        name = name._replace(slug=f"learning-{name.slug}")
    return Violation(message, help=f"rename it to {name}", fix=Fix(safe=False, new_name=str(name)))


def _read_date(name: Name) -> date | None:
    try:
        return read_day(name.date).date
    except ValueError:
        return None


@NAME.rule(
    "invalid-name",
    "error",
    "The name is not YYYY-MM-DD-slug.md.",
    why="Other tools find and order learnings by this name.",
    bad="retries.md",
    good="2026-03-19-ana-retries.md",
)
def invalid_name(subject: Subject) -> Iterator[Violation]:
    name = subject.location.name
    learning = subject.learning
    if name.date and name.slug:
        return
    message = "the name is not YYYY-MM-DD-slug.md"
    words = re.sub(_LOOSE_DATE, "", name.slug)
    slug = slugify(words) or slugify(learning.topic, MAX_SLUG)
    if learning.date and slug:
        yield _offer_new_name(message, Name(learning.date.isoformat(), slug, ".md"))
    else:
        yield Violation(message, help=f"rename it to YYYY-MM-DD-{slug or 'slug'}.md")


@NAME.rule(
    "impossible-date",
    "error",
    "The date in the name is not a day of the calendar.",
    why="Readers that parse the date fail on it.",
    bad="2026-02-30-ana-retries.md",
    good="2026-03-19-ana-retries.md",
)
def impossible_date(subject: Subject) -> Iterator[Violation]:
    name = subject.location.name
    if name.date and not _read_date(name):
        message = f"{name.date} in the name is not a day of the calendar"
        day = subject.learning.date
        if day:
            yield _offer_new_name(message, name._replace(date=day.isoformat()))
        else:
            yield Violation(message, help="the order is year, month, day")


@NAME.rule(
    "wrong-extension",
    "error",
    "The extension is not .md.",
    why="Tools that look for *.md skip the file without a word.",
    bad="2026-03-19-ana-retries.MD",
    good="2026-03-19-ana-retries.md",
)
def wrong_extension(subject: Subject) -> Iterator[Violation]:
    name = subject.location.name
    if name.extension == ".md":
        return
    message = 'the name lacks ".md"'
    if name.extension:
        message = f'the extension is "{name.extension}", not ".md"'
    yield _offer_new_name(message, name._replace(slug=name.slug.removesuffix(".md"), extension=".md"))


@NAME.rule(
    "case-collision",
    "error",
    "Two names differ only in letter case.",
    why="On macOS and Windows a checkout keeps just one of the two files.",
    bad="2026-03-19-ana-retries.md\n2026-03-19-ana-Retries.md",
    good="2026-03-19-ana-retries.md\n2026-03-19-ana-timeouts.md",
)
def case_collision(subject: Subject) -> Iterator[Violation]:
    folder, _, name = subject.location.path.rpartition("/")
    above, slash, folder_name = folder.rpartition("/")
    folder_spellings = subject.tree.spellings(above).get(folder_name.casefold()) or [folder_name]
    paths = []
    for folder_spelling in folder_spellings:
        spellings = subject.tree.spellings(above + slash + folder_spelling)
        for spelling in spellings.get(name.casefold(), ()):
            paths.append(f"{folder_spelling}/{spelling}")
    # With one spelling on disk, a different one is just how the path was typed.
    if len(paths) > 1:
        twins = [path for path in paths if path != f"{folder_name}/{name}"]
        yield Violation(f"the name differs only in case from {twins[0]}", help="rename or merge one of them")


@NAME.rule(
    "windows-name",
    "warning",
    "Windows cannot have the name of the file, or of a folder above it.",
    why="Git for Windows refuses to check out a commit that holds such a path.",
    bad="aux/2026-03-19-ana-retries.md",
    good="auxiliary/2026-03-19-ana-retries.md",
)
def windows_name(subject: Subject) -> Iterator[Violation]:
    path = subject.location.path
    if re.match(_OUTSIDE_THE_REPOSITORY, path):  # Nobody checks it out there.
        return
    for name in path.split("/"):
        objection = find_objection_of_windows(name)
        if not objection:
            continue
        advice = "rename it"
        if name == subject.location.user and is_device_name(name):
            advice = f'rename it to "{name_folder(name)}", which stays the same person\'s folder'
        yield Violation(f'Windows cannot check this file out, since "{name}" {objection}', help=advice)
        return


@NAME.rule(
    "long-slug",
    "warning",
    f"The slug is over {MAX_SLUG} characters.",
    why="Long names are cut off in listings, and reach the path limit on Windows.",
    bad="2026-03-19-ana-why-the-importer-retries-too-eagerly-when-the-queue-is-cold.md",
    good="2026-03-19-ana-importer-retries.md",
)
def long_slug(subject: Subject) -> Iterator[Violation]:
    name = subject.location.name
    if name.date and len(name.slug) > MAX_SLUG:
        message = f"the slug has {len(name.slug)} characters; the limit is {MAX_SLUG}"
        yield Violation(message, help="keep the few words that tell this learning from the others")


@NAME.rule(
    "slug-style",
    "warning",
    "The slug is not kebab-case.",
    why="Capitals, spaces and underscores make names harder to type, link and guess.",
    bad="2026-03-19-ana-Retry_Limits.md",
    good="2026-03-19-ana-retry-limits.md",
)
def slug_style(subject: Subject) -> Iterator[Violation]:
    name = subject.location.name
    if subject.location.preset.dated_names and not name.date:
        return  # `invalid-name` reports that.
    if not name.slug or is_kebab_case(name.slug):
        return
    message = "the slug is not kebab-case"
    slug = slugify(re.sub(_CAMEL_CASE_JOINT, " ", name.slug))
    if slug:
        yield _offer_new_name(message, name._replace(slug=slug))
    else:
        yield Violation(message)


@NAME.rule(
    "missing-author",
    "warning",
    "A shared learning's slug does not start with its author.",
    why="The author in the name keeps two people's files on one topic and day apart.",
    bad="2026-03-19-retries.md",
    good="2026-03-19-ana-retries.md",
)
def missing_author(subject: Subject) -> Iterator[Violation]:
    name = subject.location.name
    if subject.location.user != SHARED or not name.date or not name.slug:
        return
    slugs = [slugify(author, 30) for author in subject.learning.read("author") or []]
    authors = [slug for slug in slugs if slug]
    first_word = slugify(name.slug).partition("-")[0]
    if authors and not any(_is_name_of(author, first_word) for author in authors):
        message = f'the slug of a shared learning starts with its author, "{authors[0]}"'
        yield _offer_new_name(message, name._replace(slug=f"{authors[0]}-{name.slug}"))


def _is_name_of(author: str, word: str) -> bool:
    """Tell whether `word` stands for an author such as `ana-lee`: `ana`, `lee` or `analee`."""
    return word in author.split("-") or word == author.replace("-", "")


@NAME.rule(
    "date-mismatch",
    "warning",
    "The name and `date` give different days.",
    why="Listings sort by one and show the other. A timestamp may be a day off, for its time zone.",
    bad="2025-03-19-ana-retries.md",
    good="2026-03-19-ana-retries.md",
)
def date_mismatch(subject: Subject) -> Iterator[Violation]:
    in_name = _read_date(subject.location.name)
    day = subject.learning.read("date")
    if not in_name or not day or "date" not in subject.fields:
        return
    allowed_days = 1 if day.time else 0
    if abs((in_name - day.date).days) > allowed_days:
        node = subject.fields["date"].value
        message = f"`date` is {day.date}, but the name says {in_name}"
        yield Violation(message, (node.start, node.end), "correct whichever is wrong")
