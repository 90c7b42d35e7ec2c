"""How the learnings of a folder are filed, named and laid out, so that a new one can look like them."""

import posixpath
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from datetime import date
from statistics import fmean
from typing import NamedTuple, TypeVar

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
_SAMPLE_OF_A_SUBFOLDER = 8
_HEADER_LINES = 14
_DATE_IN_NAME = r"(?<!\d)20\d\d([-_]?)[01]\d\1[0-3]\d(?!\d)"  # 2026-01-05, 2026_01_05 or 20260105
# `**Date**: x`, `- **Date:** x` or `| Date | x |`, in parts: before the label, the label, around the value.
_LABELLED = r"([-|] *\**|\**)([A-Za-z][\w ]{0,24}?)(\**:\** +|\** *\| *)[^|]*?( *\|?) *"
_TABLE_RULE = r"\|[-:| ]+"  # |---|:-:|


class _Use(NamedTuple):
    """One example's value of a key."""

    example: Learning
    value: Node


class Habits:
    def __init__(self, repository: Repository, location: Location) -> None:
        """Read a sample of the folder's learnings. `location` is that of any file in the folder."""
        self._repository = repository
        self._preset = location.preset
        self._locations = []
        for other in repository.config.locations(repository.disk.files_in([location.folder])):
            if other.folder == location.folder and other.is_learning and not other.archived:
                self._locations.append(other)
        # Those that stand for categories, the fullest first. There are none if most learnings lie at the top.
        self.subfolders = _list_category_folders(self._locations)
        self._examples: list[Learning] = []
        if self._preset is not THOUGHTS:  # That one has a template of its own.
            self._examples = self._read_sample(self._locations)
        self._uses: dict[str, list[_Use]] = {}  # by key
        for example in self._examples:
            for key, value in example.fields.values():
                self._uses.setdefault(key.text, []).append(_Use(example, value))

    def _read_sample(self, locations: list[Location]) -> list[Learning]:
        """Spread it over the newer half where names tell their age, since habits change."""
        ordered = sorted(locations, key=lambda location: location.name.date)
        middle = len(ordered) // 2
        if len(ordered) > 2 * _SAMPLE and ordered[middle].name.date:
            ordered = ordered[middle:]
        records = [Record(location, self._repository.read) for location in _thin_out(ordered, _SAMPLE)]
        return [record.shown for record in records if record.readable]

    # Filing

    def choose_subfolder(self, category: str) -> str:
        if not self.subfolders:
            return ""
        if not category:
            return "" if self._preset is THOUGHTS else self.subfolders[0]
        for subfolder in self.subfolders:
            if _is_like(subfolder, category):
                return subfolder
        return name_folder(slugify(category, 50))

    def make_file_name(self, slug: str, day: date) -> str:
        template = "%Y-%m-%d-{}" if self._preset.dated_names else "{}"
        if self._preset is not THOUGHTS:
            stems = [posixpath.basename(location.path).rpartition(".")[0] for location in self._locations]
            template = _find_commonest(map(_read_name_template, stems), template)
            with_underscores = [stem for stem in stems if stem.count("_") > stem.count("-")]
            if 2 * len(with_underscores) > len(stems):
                slug = slug.replace("-", "_")
        return f"{day.strftime(template).format(slug)}.md"

    # Keys

    def use_frontmatter(self) -> bool:
        answers = [not example.is_plain for example in self._examples]
        return _find_commonest(answers, self._preset.writes_frontmatter)

    def list_keys(self) -> list[str]:
        """Return those that most learnings with a frontmatter have, in their usual order."""
        with_frontmatter = [example for example in self._examples if not example.is_plain]
        mean_lines = {}
        for key, uses in self._uses.items():
            if with_frontmatter and 2 * len(uses) > len(with_frontmatter):
                mean_lines[key] = fmean(example.document.position(value.start)[0] for example, value in uses)
        return sorted(mean_lines, key=lambda key: mean_lines[key])

    def holds_dates(self, key: str) -> bool:
        are_days = [_is_day(use.value.text) for use in self._uses.get(key, [])]
        return _find_commonest(are_days, default=False)

    def holds_lists(self, key: str) -> bool:
        are_lists = [use.value.kind == "list" for use in self._uses.get(key, [])]
        return _find_commonest(are_lists, default=False)

    def find_opening(self, key: str) -> str:
        """Return its value's usual first character, which tells `"text"`, `[a, b]` and `- a` apart."""
        uses = self._uses.get(key, [])
        return _find_commonest([example.document.text[value.start :][:1] for example, value in uses], "")

    def list_common_values(self, key: str) -> list[str]:
        """Return nothing for a key whose values seldom repeat."""
        counts = Counter(use.value.text for use in self._uses.get(key, []) if use.value.kind == "scalar")
        repeated = {}
        for text, count in counts.most_common(4):
            if count > 1 and re.fullmatch(r"[\w-]+", text):
                repeated[text] = count
        if 2 * sum(repeated.values()) > counts.total():
            return list(repeated)
        return []

    def find_restating_keys(self, subfolder: str) -> dict[str, str]:
        """Return the keys that repeat a subfolder's name, as `type: logic_error` does for `logic-errors`."""
        usual_keys = self.list_keys()
        if not usual_keys:
            return {}
        inside = [location for location in self._locations if location.inner_path.startswith(f"{subfolder}/")]
        counts: Counter[tuple[str, str]] = Counter()
        for example in self._read_sample(_thin_out(inside, _SAMPLE_OF_A_SUBFOLDER)):
            for key, value in example.fields.values():
                if key.text in usual_keys and _is_like(value.text.rpartition("/")[2], subfolder):
                    counts[key.text, value.text] += 1
        # A key's commonest value comes last, and so stays.
        return dict(pair for pair, _ in reversed(counts.most_common()))

    # The body

    def use_title_heading(self) -> bool:
        return _find_commonest([bool(example.heading) for example in self._examples], default=True)

    def find_lesson_heading(self) -> str:
        """Return the heading under which the lesson usually stands, or "" if there is none."""
        if self._preset is THOUGHTS:
            return "Insight"
        counts: Counter[str] = Counter()
        for example in self._examples:
            counts.update(_list_section_titles(example))
        common = [title for title, count in counts.most_common() if 3 * count > len(self._examples)]
        return find_lesson_heading(common) or ""

    def write_header(self, values: dict[str, str]) -> str:
        """Write `values`, by label, in the lines or the table with which notes without frontmatter open."""
        forms = [_read_header_form(example) for example in self._examples]
        *table_head, line_format = _find_commonest([form for form in forms if form], ("**{}**: {}",))
        rows = [line_format.format(label, value) for label, value in values.items() if value]
        return "\n".join([*table_head, *rows])


def find_lesson_heading(headings: list[str]) -> str | None:
    """Return the first heading that announces an answer, or else the first that announces a rule."""
    for kind in ("answer", "rule"):
        for heading in headings:
            if section_kind(heading) == kind:
                return heading
    return None


def _find_commonest(choices: Iterable[Choice], default: Choice) -> Choice:
    counts = Counter(choices)
    if not counts:
        return default
    commonest, _ = counts.most_common(1)[0]
    return commonest


def _thin_out(locations: list[Location], most: int) -> list[Location]:
    return locations[:: len(locations) // most + 1]


def _list_category_folders(locations: list[Location]) -> list[str]:
    counts = Counter(posixpath.dirname(location.inner_path).partition("/")[0] for location in locations)
    named = [name for name, _ in counts.most_common() if re.search(r"[^\W\d]", name)]  # not `2026`
    if 2 * sum(counts[name] for name in named) > len(locations):
        return named
    return []


def _is_like(one: str, other: str) -> bool:
    return slugify(one).removesuffix("s") == slugify(other).removesuffix("s")


def _is_day(text: str) -> bool:
    try:
        return bool(read_day(text))
    except ValueError:
        return False


def _read_name_template(stem: str) -> str:
    """Return the form of a file's name, with the codes of `strftime` for its date and `{}` for its words."""
    leading = re.match(rf"{_DATE_IN_NAME}([-_])", stem)
    if leading:
        within_date, after_date = leading.groups()
        return within_date.join(["%Y", "%m", "%d"]) + after_date + "{}"
    trailing = re.search(rf"(?<=[-_]){_DATE_IN_NAME}$", stem)
    if trailing:
        before_date = stem[trailing.start() - 1]
        return "{}" + before_date + trailing[1].join(["%Y", "%m", "%d"])
    return "{}"


def _list_section_titles(learning: Learning) -> list[str]:
    markdown = learning.document.markdown
    headings = [markdown.heading(block) for block in markdown.blocks if block.kind == "heading"]
    return list(dict.fromkeys(title for level, title in headings if level == 2))


def _read_header_form(learning: Learning) -> tuple[str, ...]:
    """Return a table's head, if there is one, and then the format of the line that gives the date."""
    lines = [line.rstrip() for line in learning.document.body.split("\n", _HEADER_LINES)[:_HEADER_LINES]]
    for number, line in enumerate(lines):
        labelled = re.fullmatch(_LABELLED, line[:200])
        if not labelled or labelled[2].lower() != "date":
            continue
        before_label, _, before_value, after_value = labelled.groups()
        form = [before_label + "{}" + before_value + "{}" + after_value]
        if line.startswith("|"):
            form = _find_table_head(lines[:number]) + form
        return tuple(_remove_padding(part) for part in form)
    return ()


def _find_table_head(lines: list[str]) -> list[str]:
    for number in range(1, len(lines)):
        if re.fullmatch(_TABLE_RULE, lines[number]):
            return lines[number - 1 : number + 1]
    return []


def _remove_padding(line: str) -> str:
    return re.sub(r"-{4,}", "---", re.sub(" +", " ", line))
