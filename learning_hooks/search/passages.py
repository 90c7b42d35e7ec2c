"""A learning's visible text in pieces: what is indexed, and the passage that a result shows."""

from collections.abc import Mapping
from itertools import pairwise

from learning_hooks.core.document import Document
from learning_hooks.core.markdown import Markdown, visible_text
from learning_hooks.core.schema import KEYS
from learning_hooks.core.wording import shortened
from learning_hooks.prose.terms import terms
from learning_hooks.search.ranking import Parts
from learning_hooks.secrets.shown import Shown

_LEAD_TERMS = 80
_SNIPPET = 240
_STRETCH = 100  # words


def index_parts(learning: Shown) -> Parts:
    title = terms(visible_text(learning.topic))
    title += [
        term for term in terms(f"{learning.heading} {learning.location.name.slug}") if term not in title
    ]
    nodes = [field.value for key, field in learning.fields.items() if key not in KEYS or KEYS[key].searched]
    summary = [terms(visible_text(each.text)) for node in nodes for each in node.children or [node]]
    lead: list[list[str]] = []
    rest: list[list[str]] = []
    code: list[list[str]] = []
    room = _LEAD_TERMS
    for _, text, is_code in passages_of(learning.document):
        found = terms(text)
        (code if is_code else lead if room > 0 else rest).append(found)
        room -= 0 if is_code else len(found)
    return Parts(
        *(
            "\n".join(" ".join(passage) for passage in part if passage)
            for part in ([title], summary, lead, rest, code)
        )
    )


def openings(learning: Shown, count: int) -> list[str]:
    """Its title, then the first stretches of its summary and prose, each led by the title."""
    title = visible_text(learning.topic)
    said = (learning.rule, learning.read("description") or learning.read("summary") or "")
    summary = visible_text(" ".join([*said, *learning.symptoms, *learning.applies_when])).split()
    stretches = [summary, []] if summary else [[]]
    for _, text, is_code in passages_of(learning.document):
        if not is_code and text[0] != "#":
            stretches[-1] += text.split()
            stretches += [[]] * (len(stretches[-1]) >= _STRETCH // 2)
    return [title, *(f"{title}. {' '.join(words[:_STRETCH])}" for words in stretches[: count - 1] if words)]


def best_passage(learning: Shown, importance: Mapping[str, float], literal: str = "") -> tuple[int, str]:
    """The line and text that best match the query's terms or hold `literal`; else the opening."""
    document = learning.document
    front = visible_text(document.text[: document.body_start], keep_lines=True).split("\n")
    passages = [(line, text) for line, text, _ in passages_of(learning.document) if text.strip("#-=`~ \n")]
    passages = [each for each in passages if each[1][0] != "#"] + [
        each for each in passages if each[1][0] == "#"
    ]
    passages += [(line, text) for line, text in enumerate(front, 1) if text.strip("- ")]

    def worth(text: str) -> float:
        return sum(map(importance.__getitem__, importance.keys() & terms(text))) + 100 * bool(
            literal and literal in text
        )

    titles = [
        (line, text)
        for line, text in passages
        if learning.topic in text and len(text) < len(learning.topic) + 12
    ]
    # The title is shown anyway, so any other passage that matches says more.
    matching = [each for each in passages if each not in titles and worth(each[1])]
    line, text = max(matching or passages or [(1, "")], key=lambda each: worth(each[1]))
    lines = text.split("\n")
    first = max(range(len(lines)), key=lambda at: worth(lines[at])) if len(text) > _SNIPPET else 0
    words = " ".join(lines[first:]).lstrip("#->* ").split()
    if (
        len(lines[first]) > _SNIPPET
        and (skipped := next((at for at, word in enumerate(words) if worth(word)), 0)) > 12
    ):
        words = ["…", *words[skipped - 8 :]]
    return line + first, shortened(" ".join(words[:_SNIPPET]), _SNIPPET)


def passages_of(document: Document) -> list[tuple[int, str, bool]]:
    """Line, text and whether it is code, for each paragraph, list item, heading or block of code."""
    text = visible_text(document.body, keep_lines=True)
    markdown = Markdown(text)
    starts = {block.start: block.kind in ("fence", "code") for block in markdown.blocks}
    line, passages = document.position(document.body_start)[0], []
    edges = sorted({0, *starts, len(text)})
    for start, end in pairwise(edges):
        if piece := text[start:end].strip():
            passages.append((line, piece, starts.get(start, False)))
        line += text.count("\n", start, end)
    return passages
