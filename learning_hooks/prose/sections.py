"""A learning divided as its author divided it, by headings or bold labels, and what each section is for."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from learning_hooks.core.learning import Learning, title_block
from learning_hooks.core.markdown import Block, Markdown
from learning_hooks.prose.passages import Passage, PassageKind, parse_visible_body, read_passages
from learning_hooks.prose.sentences import remove_markup
from learning_hooks.prose.word_lists import METADATA_LABELS, section_kind

LABEL_LEVEL = 7  # a bold label ranks below every heading


class Role(Enum):
    OPENING = "opening"  # the text above the first heading
    PROBLEM = "problem"
    CONTEXT = "context"
    CAUSE = "cause"
    REMEDY = "remedy"
    LESSON = "lesson"
    CAVEAT = "caveat"  # a later correction, or where the advice does not hold
    TOPIC = "topic"  # its heading is none of the usual ones
    ASIDE = "aside"  # bookkeeping, further reading, and what was tried in vain


ADVICE = (Role.REMEDY, Role.LESSON)

# A heading has a role if it opens with one of these, after any words such as "the" or "key".
_NAMES = {
    Role.CAVEAT: r"updates?\b|superseded|deprecat|caveats?\b|exceptions?$|limitations?\b|when not to",
    Role.ASIDE: (
        r"files?\b|(?:changed|modified|affected|related) \w+|verif|validation$|evidence|test(?:s|ing)?$"
        r"|test (?:cov|plan|res|cas)|sources?$|cross-ref|environment$|meta\w*$|(?:table of )?contents$"
        r"|commits?$|investigation|timeline|change ?log|links$|resources$|metrics$|tags$"
        r"|why (?:this|it) (?:work|matter)|when to (?:apply|use)"
    ),
    Role.CAUSE: (
        r"root[- ]causes?|causes?\b|diagnosis|why (?:it|this) (?:happen|broke|fail)|why$"
        r"|根因|原因|원인"
    ),
    Role.PROBLEM: (
        r"problems?\b|symptoms?\b|issues?\b|bugs?\b|errors?$|incident|mistakes?\b|challenges?\b"
        r"|what (?:happened|went wrong|broke|failed)|failures?$|observ|trap\b"
        r"|问题|問題|现象|症状|문제|증상"
    ),
    Role.REMEDY: (
        r"solutions?\b|fix(?:es)?\b|resolution|remed|workaround|how to (?:apply|fix)|recommend|guidance"
        r"|what (?:fixed|(?:actually )?work(?:s|ed)|to do|we did|changed)|how (?:it was|we) (?:fixed|solved)"
        r"|decisions?\b|approach|correct(?:ion)?$|mitigation|patterns?(?: \w+ed)?$|do$"
        r"|解决|解決|修复|対処|해결"
    ),
    Role.LESSON: (
        r"lessons?\b|rules?\b|prevent|take-?aways?|insights?\b|learnings?\b|tl;?dr|conclusions?\b"
        r"|what (?:i|we|was) learn|principles?\b|gotchas?\b|how to (?:avoid|prevent)|next time"
        r"|going forward|bottom line|best practices|guidelines|findings|what this means"
        r"|预防|教训|经验|教訓|예방|교훈|규칙"
    ),
    Role.CONTEXT: r"context|background|overview|summary|situation|goal|purpose|背景|배경|요약",
}
_QUALIFIERS = (
    r"[\W\d]*(?:(?:the|key|core|main|our|final|correct|working|reusable|general|durable|executive|actual"
    r"|critical|important|implemented|applied) )*"
)
_MOST_WORDS_OF_A_NAME = 5  # a longer heading states something, and names no role
_LABEL = re.compile(r"\*\*([^*\n]{2,60}?)(?:[:：]\*\*|\*\*[:：]|(\.)\*\*)\s*|(Root cause|[A-Z][a-z]+):\s+")
_BOLD_LINE = re.compile(r"\*\*([^*\n]{2,80})\*\*[:：]?\s*")
_BEFORE_A_LABEL = re.compile(r"\n(?=\*\*[^*\n]{2,40}(?::\*\*|\*\*:))")
_FIELD = re.compile(r"[-*>| ]*([^\W\d][\w /-]{1,25}?)\**(?:[:：]| \|)\**\s*(.*)")
_FIELD_NAMES = METADATA_LABELS | {
    "last updated",
    "logged",
    "priority",
    "area",
    "pr",
    "branch",
    "commit",
    "id",
}


class Entry(NamedTuple):
    """A passage of a section, and the innermost subheading or label above it."""

    passage: Passage
    subheadings: tuple[str, ...]  # the outermost first
    role: Role  # of the innermost of those that has one; else TOPIC


class Section(NamedTuple):
    heading: str
    role: Role
    entries: list[Entry]


class _Title(NamedTuple):
    level: int
    text: str


@lru_cache(maxsize=2)  # the excerpt and the lesson of one learning ask in turn
def read_sections(learning: Learning) -> list[Section]:
    """Divide the visible text at its outermost headings. The title and empty sections are left out."""
    body = parse_visible_body(learning.document)
    placed = list(_place_passages(body, learning))
    if _has_one_heading_over_all([titles for _, titles in placed]):
        placed = [(passage, titles[1:]) for passage, titles in placed]
    sections: list[Section] = []
    latest: tuple[_Title, ...] | None = None
    for passage, titles in placed:
        if titles[:1] != latest:
            latest = titles[:1]
            heading = titles[0].text if titles else ""
            sections.append(Section(heading, role_of(heading), []))
        subheadings = tuple(title.text for title in titles[1:])
        sections[-1].entries.append(Entry(passage, subheadings, _innermost_role(subheadings)))
    return sections


@lru_cache(maxsize=1024)
def role_of(heading: str) -> Role:
    """Say what a section is for, from its heading or label."""
    if not heading:
        return Role.OPENING
    name, *subject = re.split(r"[:：(]| [-–—] ", heading.lower().replace("’", "'"), maxsplit=1)
    name = name.strip(" .*")
    # "Bug 2: ..." is one of several topics, each with a problem and a remedy of its own.
    if len(name.split()) > _MOST_WORDS_OF_A_NAME or (subject and name[-1:].isdigit()):
        return Role.TOPIC
    is_foreign = section_kind(re.sub(r"^[\W\d]+", "", name)) == "foreign"
    for role, names in _NAMES.items():
        if role is Role.ASIDE and is_foreign:
            return role
        if re.match(f"{_QUALIFIERS}(?:{names})", name):
            return role
    return Role.TOPIC


def drop_metadata(sections: list[Section]) -> list[Section]:
    """Leave out the passages that only give the date, the status and the like."""
    kept = []
    for section in sections:
        entries = [entry for entry in section.entries if not _is_metadata(entry)]
        if entries:
            kept.append(section._replace(entries=entries))
    return kept


def _is_metadata(entry: Entry) -> bool:
    if entry.passage.kind is PassageKind.CODE:
        return False
    if entry.passage.source.startswith("+++\n"):
        return True  # frontmatter in TOML
    fields = [_FIELD.match(line) for line in entry.passage.source.strip().splitlines()[:20]]
    names = {field[1].lower() for field in fields if field}
    if names.isdisjoint(_FIELD_NAMES):
        return False
    return entry.passage.kind is PassageKind.TABLE or all(fields)


def _has_one_heading_over_all(places: list[tuple[_Title, ...]]) -> bool:
    """Say whether one heading holds all the others, and so divides nothing."""
    outermost = {titles[0] for titles in places if titles}
    if len(outermost) != 1 or role_of(outermost.pop().text) is not Role.TOPIC:
        return False
    return any(len(titles) > 1 for titles in places)


def _innermost_role(subheadings: tuple[str, ...]) -> Role:
    roles = [role for role in map(role_of, subheadings) if role is not Role.TOPIC]
    if Role.ASIDE in roles:
        return Role.ASIDE
    return roles[-1] if roles else Role.TOPIC


def _place_passages(body: Markdown, learning: Learning) -> Iterator[tuple[Passage, tuple[_Title, ...]]]:
    """Yield each passage with the headings and the label that it stands under."""
    title = _find_title(body, learning)
    headings: tuple[_Title, ...] = ()
    label: tuple[_Title, ...] = ()
    for passage in read_passages(body):
        if passage.kind is PassageKind.HEADING and passage.depth == 0:
            above = [heading for heading in passage.headings if heading.block != title]
            headings = tuple(_Title(heading.level, remove_markup(heading.text)) for heading in above)
            label = ()
        elif passage.kind is PassageKind.PARAGRAPH and passage.depth == 0:
            for source in _BEFORE_A_LABEL.split(passage.source):
                name, rest = _split_off_label(source)
                if name:
                    label = (_Title(LABEL_LEVEL, name),)
                elif _LABEL.match(source):
                    label = ()  # another label ends the section of this one
                if rest.strip():
                    yield passage._replace(source=rest), headings + label
                    if name and role_of(name) is Role.ASIDE:
                        label = ()  # "**Files:** a.py" labels only its own line
        else:
            yield passage, headings + label


def _find_title(body: Markdown, learning: Learning) -> Block | None:
    """Return the heading that is the title, and so opens no section."""
    title = title_block(body)
    if title is None or not learning.declared_title:
        return title
    # The frontmatter has the title too, so this may be a section such as "Solution".
    _, text = body.heading(title)
    names_a_section = role_of(text) is not Role.TOPIC and len(text.split()) <= 2
    return None if names_a_section or title != body.blocks[0] else title


def _split_off_label(source: str) -> tuple[str, str]:
    """Return the label that opens a section here, if there is one, and the text after it."""
    label = _LABEL.match(source)
    if label:
        name = label[1] or label[3]
        is_a_sentence = label[2] and len(name.split()) > 2
        if role_of(name) is not Role.TOPIC and not is_a_sentence and name.lower() not in _FIELD_NAMES:
            return remove_markup(name), source[label.end() :]
    bold_line = _BOLD_LINE.fullmatch(source)
    if bold_line and not bold_line[1].endswith((".", "。", "!")):
        return remove_markup(bold_line[1]).rstrip(":："), ""
    return "", source
