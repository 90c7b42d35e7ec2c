"""How the learnings of a folder are filed, named and laid out, so that a new one can look like them."""

import posixpath
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import TypeVar

from learning_hooks.core.dates import read_day
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location, slugify
from learning_hooks.core.schema import THOUGHTS
from learning_hooks.core.windows_names import name_folder
from learning_hooks.core.yaml_tree import Node
from learning_hooks.prose.word_lists import section_kind
from learning_hooks.repo.repository import Repository
from learning_hooks.search.record import Record

Choice = TypeVar("Choice", bound=Hashable)

_SAMPLE = 24
_HEADER_LINES = 14
_DATE_IN_NAME = r"(?<!\d)20\d\d([-_]?)[01]\d\1[0-3]\d(?!\d)"
# `**Date**: x`, `- **Date:** x` or `| Date | x |`, in parts: before the label, the label, around the value.
_LABELLED = r"([-|] *\**|\**)([A-Za-z][\w ]{0,24}?)(\**:\** +|\** *\| *)[^|]*?( *\|?) *"


def _usual(choices: Iterable[Choice], otherwise: Choice) -> Choice:
    return next((choice for choice, _ in Counter(choices).most_common(1)), otherwise)


class Habits:
    def __init__(self, repository: Repository, location: Location) -> None:
        """`location` is that of any file in the folder."""
        self._repository, self._preset = repository, location.preset
        found = repository.config.locations(repository.disk.files_in([location.folder]))
        self._locations = [
            each
            for each in found
            if each.folder == location.folder and each.is_learning and not each.archived
        ]

    # Filing

    @cached_property
    def subfolders(self) -> list[str]:
        """Those that stand for categories, the fullest first. None where most learnings lie at the top."""
        counts = Counter(each.inner_path.rpartition("/")[0].partition("/")[0] for each in self._locations)
        named = [name for name, _ in counts.most_common() if re.search(r"[^\W\d]", name)]
        return named if 2 * sum(counts[name] for name in named) > len(self._locations) else []

    def subfolder(self, category: str) -> str:
        if not self.subfolders:
            return ""
        if not category:
            return "" if self._preset is THOUGHTS else self.subfolders[0]
        for subfolder in self.subfolders:
            if _is_like(subfolder, category):
                return subfolder
        return name_folder(slugify(category, 50))

    def file_name(self, slug: str, day: date) -> str:
        template = "%Y-%m-%d-{}" if self._preset.dated_names else "{}"
        if self._preset is not THOUGHTS:
            stems = [posixpath.basename(each.path).rpartition(".")[0] for each in self._locations]
            template = _usual(map(_name_template, stems), template)
            if 2 * sum(stem.count("_") > stem.count("-") for stem in stems) > len(stems):
                slug = slug.replace("-", "_")
        return f"{day.strftime(template).format(slug)}.md"

    # Layout. The thoughts preset has a template of its own.

    def _sample(self, locations: list[Location]) -> list[Learning]:
        """Spread over the newer half where names tell their age, since habits change."""
        ordered = sorted(locations, key=lambda each: each.name.date)
        if len(ordered) > 2 * _SAMPLE and ordered[len(ordered) // 2].name.date:
            ordered = ordered[len(ordered) // 2 :]
        records = (Record(each, self._repository.read) for each in ordered[:: len(ordered) // _SAMPLE + 1])
        return [record.shown for record in records if record.readable]

    @cached_property
    def _examples(self) -> list[Learning]:
        return [] if self._preset is THOUGHTS else self._sample(self._locations)

    @cached_property
    def has_frontmatter(self) -> bool:
        return _usual((not each.is_plain for each in self._examples), self._preset.writes_frontmatter)

    @cached_property
    def has_title_heading(self) -> bool:
        return _usual((bool(each.heading) for each in self._examples), True)

    @cached_property
    def _values(self) -> dict[str, list[tuple[Learning, Node]]]:
        found: dict[str, list[tuple[Learning, Node]]] = {}
        for example in self._examples:
            for key, value in example.fields.values():
                found.setdefault(key.text, []).append((example, value))
        return found

    @cached_property
    def keys(self) -> list[str]:
        """Those that most learnings have, in their usual order."""
        count = sum(not each.is_plain for each in self._examples)
        usual = {key: found for key, found in self._values.items() if 2 * len(found) > count > 0}

        def place(key: str) -> float:
            lines = [each.document.position(value.start)[0] for each, value in usual[key]]
            return sum(lines) / len(lines)

        return sorted(usual, key=place)

    def holds_dates(self, key: str) -> bool:
        return _usual((_is_day(value.text) for _, value in self._values.get(key, ())), False)

    def holds_lists(self, key: str) -> bool:
        return _usual((value.kind == "list" for _, value in self._values.get(key, ())), False)

    def opening(self, key: str) -> str:
        """Its value's usual first character, which tells `"text"`, `[a, b]` and `- a` apart."""
        return _usual(
            (each.document.text[value.start :][:1] for each, value in self._values.get(key, ())), ""
        )

    def common_values(self, key: str) -> list[str]:
        """Empty for a key whose values seldom repeat."""
        counts = Counter(value.text for _, value in self._values.get(key, ()) if value.kind == "scalar")
        repeated = [
            text for text, count in counts.most_common(4) if count > 1 and re.fullmatch(r"[\w-]+", text)
        ]
        return repeated if 2 * sum(counts[text] for text in repeated) > counts.total() else []

    def restating(self, subfolder: str) -> dict[str, str]:
        """Keys that only repeat the subfolder's name, as `problem_type: logic_error` does `logic-errors`."""
        inside = [each for each in self._locations if each.inner_path.startswith(f"{subfolder}/")]
        examples = self._sample(inside[:: len(inside) // 8 + 1]) if self._examples else []
        pairs = (
            (key.text, value.text)
            for each in examples
            for key, value in each.fields.values()
            if key.text in self.keys and _is_like(value.text.rpartition("/")[2], subfolder)
        )
        return dict(reversed([pair for pair, _ in Counter(pairs).most_common()]))

    @cached_property
    def lesson_heading(self) -> str:
        """The heading under which the lesson usually stands; empty if there is none."""
        if self._preset is THOUGHTS:
            return "Insight"
        counts = Counter(title for each in self._examples for title in dict.fromkeys(_sections(each)))
        common = [title for title, count in counts.most_common() if 3 * count > len(self._examples)]
        return heading_for_lesson(common) or ""

    def header(self, values: dict[str, str]) -> str:
        """`values` by label, in the lines or the table with which notes without frontmatter open."""
        lines = _usual(filter(None, map(_header_form, self._examples)), ("**{}**: {}",))
        rows = [lines[-1].format(label, value) for label, value in values.items() if value]
        return "\n".join([*lines[:-1], *rows])


def heading_for_lesson(headings: list[str]) -> str | None:
    return next(
        (each for kind in ("answer", "rule") for each in headings if section_kind(each) == kind), None
    )


def _is_like(one: str, other: str) -> bool:
    return slugify(one).removesuffix("s") == slugify(other).removesuffix("s")


def _is_day(text: str) -> bool:
    with suppress(ValueError):
        return bool(read_day(text))
    return False


def _name_template(stem: str) -> str:
    if found := re.match(rf"{_DATE_IN_NAME}([-_])", stem):
        return "%Y{0}%m{0}%d{1}{{}}".format(*found.groups())
    if found := re.search(rf"(?<=[-_]){_DATE_IN_NAME}$", stem):
        return "{{}}{1}%Y{0}%m{0}%d".format(found[1], stem[found.start() - 1])
    return "{}"


def _sections(learning: Learning) -> Iterator[str]:
    markdown = learning.document.markdown
    headings = (markdown.heading(block) for block in markdown.blocks if block.kind == "heading")
    return (title for level, title in headings if level == 2)


def _header_form(learning: Learning) -> tuple[str, ...]:
    """A table's head, if there is one, and the format of the line that gives the date."""
    lines = [line.rstrip() for line in learning.document.body.split("\n", _HEADER_LINES)[:_HEADER_LINES]]
    for at, line in enumerate(lines):
        found = re.fullmatch(_LABELLED, line[:200])
        if found and found[2].lower() == "date":
            rule = next((row for row in range(1, at) if re.fullmatch(r"\|[-:| ]+", lines[row])), 0)
            head = lines[rule - 1 : rule + 1] if rule and line.startswith("|") else []
            parts = (*head, f"{found[1]}{{}}{found[3]}{{}}{found[4]}")
            return tuple(re.sub(r"-{4,}", "---", re.sub(" +", " ", each)) for each in parts)
    return ()
