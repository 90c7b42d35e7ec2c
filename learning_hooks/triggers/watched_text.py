"""`watch_for`: the added lines that hold a text which a learning watches for."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from learning_hooks.core.anchors import list_globs
from learning_hooks.core.config import Config
from learning_hooks.core.globs import selects, without_catch_alls
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.word_search import WordSearch
from learning_hooks.repo.git_changes import FileDiff
from learning_hooks.search.record import Record


class WatchedLine(NamedTuple):
    record: Record
    file: str
    line: int
    watched: str  # the entry of `watch_for` that the line holds


def find_watched_lines(
    records: Iterable[Record], diffs: Iterable[FileDiff], config: Config
) -> list[WatchedLine]:
    """Return one match for each learning and line, by file and line. `records` are those that may speak."""
    watchers: dict[str, list[Record]] = {}
    for record in records:
        for watched in record.watch_for:
            watchers.setdefault(watched, []).append(record)
    if not watchers:
        return []
    search = WordSearch(watchers)
    watches_file = cache(lambda record, file: is_watched_file(record.applies_to, file))
    matches: dict[tuple[str, int, str], WatchedLine] = {}
    for diff in diffs:
        if config.locate(diff.path):  # a learning quotes what it warns of
            continue
        for number, watched in _find_in_new_lines(search, diff):
            for record in watchers[watched]:
                if watches_file(record, diff.path):
                    match = WatchedLine(record, diff.path, number, watched)
                    matches.setdefault((diff.path, number, record.path), match)
    return [matches[key] for key in sorted(matches)]


def _find_in_new_lines(search: WordSearch, diff: FileDiff) -> Iterator[tuple[int, str]]:
    """Yield each watched text that a new line holds, after the line's number."""
    new_lines = dict(_list_new_lines(diff))
    numbers = list(new_lines)
    line_ends = list(accumulate(len(line) + 1 for line in new_lines.values()))
    # One search of all the lines is much quicker than one of each.
    occurrences = search.find_all("\n".join(new_lines.values()))
    places = [(numbers[bisect_right(line_ends, start)], watched) for start, watched in occurrences]
    for number, watched in dict.fromkeys(places):
        if holds_watched_text(new_lines[number], watched):
            yield number, watched


def holds_watched_text(line: str, watched: str) -> bool:
    """Tell whether the line holds the text other than inside a longer name, as `retrieval(` holds `eval(`.

    An end of the text that is no letter or digit is left open, so `NEXT_PUBLIC_` matches any such name.
    """
    joiners = "_"
    if "-" in watched:
        joiners += "-"  # `--force` is not `--force-with-lease`
    start = line.find(watched)
    while start >= 0:
        end = start + len(watched)
        before = line[max(start - 1, 0) : start]
        after = line[end : end + 1]
        goes_on_before = _continues_name(watched[0], before, joiners)
        goes_on_after = _continues_name(watched[-1], after, joiners)
        if not goes_on_before and not goes_on_after:
            return True
        start = line.find(watched, start + 1)
    return False


def is_watched_file(applies_to: list[str], file: str) -> bool:
    """Tell whether a learning's `watch_for` holds in the file. Globs narrow it, and anchors do not."""
    globs = list_globs(applies_to)
    if is_markdown(file):  # prose mentions code without running it
        return selects(without_catch_alls(globs), file)
    if all(glob.startswith("!") for glob in globs):
        return not globs or selects(["**", *globs], file)
    return selects(globs, file)


def _continues_name(edge: str, neighbour: str, joiners: str) -> bool:
    """Only ASCII counts, since Chinese and Japanese text has no edges between its words."""
    if not (neighbour and neighbour.isascii() and edge.isascii() and edge.isalnum()):
        return False
    return neighbour.isalnum() or neighbour in joiners


def _list_new_lines(diff: FileDiff) -> Iterator[tuple[int, str]]:
    """Yield the added lines, except those that only moved within the file or were indented anew."""
    removed = Counter(line.strip() for line in diff.removed.values())
    for number, line in diff.added.items():
        if removed.get(line.strip()):
            removed[line.strip()] -= 1
        else:
            yield number, line
