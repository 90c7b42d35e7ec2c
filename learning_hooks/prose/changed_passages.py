"""The excerpt of a changed learning: the passages that were added or reworded."""

from itertools import dropwhile

from learning_hooks.prose.excerpt import EXCERPT_CHARACTERS, MOST_ENTRIES, MOST_SECTIONS, read_own_words
from learning_hooks.prose.quoting import Quotation
from learning_hooks.prose.reading_order import plan_changes
from learning_hooks.prose.sections import Entry, Section, drop_metadata, read_sections
from learning_hooks.prose.sharing_room import MAIN_SHARE, Claim, Part, fill_room
from learning_hooks.secrets.shown import Shown


def quote_changes(old: Shown, new: Shown) -> tuple[Part, ...]:
    """Quote the passages that were added or reworded. Dates and statuses count if nothing else changed."""
    old_sections = [read_own_words(old), *read_sections(old)]
    new_sections = [read_own_words(new), *read_sections(new)]
    old_passages = _collect_passages(old_sections)
    old_lines = set(old.document.body.splitlines())
    old_sentences = _collect_lost_sentences(old_sections, _collect_passages(new_sections))
    for sections in (drop_metadata(new_sections), new_sections):
        changed = [section for section in sections if not _collect_passages([section]) <= old_passages]
        claims = []
        for section in changed[:MOST_SECTIONS]:
            quotation = Quotation(
                [_skip_old_code(entry, old_passages, old_lines) for entry in section.entries]
            )
            steps = plan_changes(quotation, old_passages, old_sentences)
            claims.append(Claim(section.heading, quotation, steps, MAIN_SHARE))
        if claims:
            return fill_room(claims, EXCERPT_CHARACTERS)
    return ()


def _skip_old_code(entry: Entry, old_passages: set[str], old_lines: set[str]) -> Entry:
    """Start a changed listing at its first new line, since only the opening of a long one is quoted."""
    passage = entry.passage
    if not passage.source.startswith(("```", "~~~")) or passage.line in old_passages:
        return entry
    fence, *code = passage.source.split("\n")
    rest = list(dropwhile(lambda line: line in old_lines, code))
    if len(rest) in (0, len(code)):
        return entry
    return entry._replace(passage=passage._replace(source="\n".join([fence, "…", *rest])))


def _collect_passages(sections: list[Section]) -> set[str]:
    passages: set[str] = set()
    for section in sections:
        passages.update(entry.passage.line for entry in section.entries)
    return passages


def _collect_lost_sentences(old_sections: list[Section], new_passages: set[str]) -> set[str]:
    """Return the sentences of the passages that were reworded or removed."""
    entries = []
    for section in old_sections:
        entries += [entry for entry in section.entries if entry.passage.line not in new_passages]
    lost = Quotation(entries[:MOST_ENTRIES])
    return {lost.text_of(piece) for piece in lost.pieces_of(range(len(lost.lines)))}
