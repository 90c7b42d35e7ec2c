"""Find the secrets in a text.

Cheap tests here decide which readers are worth running. Each is imported only then, because
importing them all and compiling their patterns would take longer than the rest of a check.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from learning_hooks.core.edits import merged_spans
from learning_hooks.core.hidden import hidden_runs
from learning_hooks.secrets.commands import find_in_commands
from learning_hooks.secrets.cues import ONLY_RANDOM, Cue, Expect, faint_cues, find_cues
from learning_hooks.secrets.generated import find_generated
from learning_hooks.secrets.hints import Hints, find_hints
from learning_hooks.secrets.randomness import PLAIN_NAME, find_runs
from learning_hooks.secrets.text import Allowance, Secret, Span, Text, TooDense, occurrences, regex

__all__ = ["UNSCANNED", "Secret", "find_secrets", "is_plain_name"]

UNSCANNED = "too many possible secrets to scan them all"
_MOST_DISGUISES = 2  # on one secret, such as base64 inside percent-encoding
_USER_OR_ESCAPE = r"(?:[^\s@%:]|:(?!//)){0,800}+[@%]"
# In a text's outline: a mark within a long word, or the seam between two strings.
_INTERRUPTION = (
    r"!(?<=a!)(?![ +]{1,2}aa)"  # a quick way past the end of a code span or a quotation
    r"(?:(?=!{0,3}a)(?:(?<=[^ ]{10})|(?=[^ ]{10}))|(?<=aa!)[ +]{0,24}+(?:[a!] {0,24})?!aaa)"
)
_SEAM = r"""["']\s{0,24}+(?:\+|\.\.?|\|\||\\)?\s{0,24}+["'][\w+-]{3}"""
_DIGITS_OR_CAPITALS = r"\D*+\d\D*+\d|(?:[^A-Z]*+[A-Z]){9}"


def is_plain_name(raw: str) -> bool:
    """True of most paths, which then need no scan."""
    return bool(regex(PLAIN_NAME).fullmatch(raw))


def find_secrets(text: Text) -> list[Secret]:
    """The span of every secret's value, in order and without overlaps.

    A text that is too dense to be scanned counts as one secret, of the kind `UNSCANNED`.
    """
    try:
        return _scan(text, text.allowance, _MOST_DISGUISES)
    except TooDense:
        return [Secret(0, len(text.raw), UNSCANNED)]


def _scan(text: Text, allowance: Allowance, disguises: int) -> list[Secret]:
    text.allowance = allowance
    hints = find_hints(text)
    allowance.spend(12 + len(hints["english"]) + 6 * (len(hints["logins"]) + len(hints["phrases"])))
    runs = find_runs(text, hints["runs"])
    cues = find_cues(text, hints["english"], hints["foreign"])
    found: list[Secret] = []
    if runs:
        cues = sorted([*cues, *faint_cues(text, runs)])
        found += _by_shape(text, runs)
    found += _by_syntax(text, runs, cues, hints)
    if cues or hints["logins"]:
        found += _by_cue(text, runs, cues, hints)
    if disguises:
        found += _disguised(text, runs, disguises)
    if not found:
        return []
    allowance.spend(sum(20 + (end - start) // 8 for start, end, _ in found))  # for masking them
    return _merged(found)


def _merged(found: list[Secret]) -> list[Secret]:
    """Join overlapping spans. The kind found first wins, since the more exact readers run first."""
    spans = merged_spans(secret[:2] for secret in found)
    starts = [start for start, _ in spans]
    kinds = {bisect_right(starts, secret.start) - 1: secret.kind for secret in reversed(found)}
    return [Secret(*span, kinds[index]) for index, span in enumerate(spans)]


def _by_shape(text: Text, runs: list[Span]) -> Iterator[Secret]:
    from learning_hooks.secrets.tokens import find_private_keys, find_tokens

    if "PRIVATE KEY" in text.raw or "Private-Lines" in text.raw:
        yield from find_private_keys(text)
    yield from find_tokens(text, runs)


def _by_syntax(text: Text, runs: list[Span], cues: list[Cue], hints: Hints) -> Iterator[Secret]:
    if hints["urls"] or (hints["links"] and (runs or _has_a_telling_link(text, hints["links"]))):
        from learning_hooks.secrets.urls import find_in_urls

        yield from find_in_urls(text)
    if marks := [end - 1 for _, end in hints["commands"]] + _cues_in_commands(text, cues):
        yield from find_in_commands(text, _lines_at(text, marks, 0))
    yield from find_generated(text, hints["generators"])
    if hints["phrases"]:
        from learning_hooks.secrets.sentences import find_recovery_phrases

        yield from find_recovery_phrases(text, sorted(end for _, end in hints["phrases"]))


def _has_a_telling_link(text: Text, links: list[Span]) -> bool:
    return any(regex(_USER_OR_ESCAPE).match(text.raw, end) for _, end in links)


def _cues_in_commands(text: Text, cues: list[Cue]) -> list[int]:
    """Where the cues start that may be a tool's name or its argument."""
    return [
        start
        for start, end, expect in cues
        if expect in (Expect.PASSWORD, Expect.SECRET, Expect.LOGIN)
        or text.raw.endswith(("authtoken", "with-token"), start, end)
        or text.raw.startswith((" 0 ", " 7 "), end)
    ]


def _by_cue(text: Text, runs: list[Span], cues: list[Cue], hints: Hints) -> Iterator[Secret]:
    if cues:
        from learning_hooks.secrets.labels import find_labelled

        yield from find_labelled(text, cues)
    telling = [cue for cue in cues if runs or _may_announce_a_short_value(text, cue)]
    if in_rows := [cue for cue in telling if _may_be_a_cell(text, cue)]:
        from learning_hooks.secrets.tables import find_in_tables

        yield from find_in_tables(text, in_rows)
    if positions := sorted([end for _, end in hints["logins"]] + _cues_of_logins(text, cues)):
        from learning_hooks.secrets.sentences import find_logins

        yield from find_logins(text, positions)
    # In a sentence, only a long random run follows a word for signing in.
    for expect in sorted({cue[2] for cue in telling if runs or cue[2] != Expect.LOGIN}):
        from learning_hooks.secrets.sentences import find_in_sentences

        yield from find_in_sentences(text, [cue for cue in telling if cue[2] == expect])


def _may_announce_a_short_value(text: Text, cue: Cue) -> bool:
    """Away from a label, a key or a token is mostly believed only if it is a long random run."""
    _, end, expect = cue
    if expect == Expect.TOKEN:
        return text.raw.startswith((" is `", " was `", ' is "'), end)
    return expect not in ONLY_RANDOM


def _may_be_a_cell(text: Text, cue: Cue) -> bool:
    start, end, _ = cue
    return "|" in text.raw[max(start - 60, 0) : end + 60] or text.raw.endswith(
        (",", ";", "\t", "  ", ',"'), 0, start
    )


def _cues_of_logins(text: Text, cues: list[Cue]) -> list[int]:
    """Where the cues end that a user's name may follow."""
    return [
        end
        for _, end, expect in cues
        if expect == Expect.LOGIN or text.lower.endswith(("auth", "credential"), 0, end)
    ]


def _disguised(text: Text, runs: list[Span], disguises: int) -> Iterator[Secret]:
    def scan(plain: str) -> list[Secret]:
        return _scan(Text(plain), text.allowance, disguises - 1)

    if runs:
        from learning_hooks.secrets.disguises import find_encoded

        yield from find_encoded(text, runs, scan)
    # Prose may need a soft hyphen between two letters, but a token does not.
    hidden = [(at, at + 1) for at in occurrences(text.raw, "\xad")] if "\xad" in text.unusual else []
    hidden += hidden_runs(text.raw, text.unusual)
    if marks := [*_interruptions(text), *(start for start, _ in hidden)]:
        from learning_hooks.secrets.disguises import find_escaped

        invisible = {character for start, end in hidden for character in text.raw[start:end]}
        yield from find_escaped(text, _lines_at(text, marks, 1), invisible, scan)


def _interruptions(text: Text) -> Iterator[int]:
    """Offsets where an escape, emphasis or a seam between strings breaks into a word."""
    shape = text.outline
    done = 0
    for mark in regex(_INTERRUPTION).finditer(shape):
        at = mark.start()
        if text.raw[at] in "\"'":
            yield from seam.span() if (seam := regex(_SEAM).match(text.raw, at)) else ()
        elif at >= done and len(mark[0]) == 1:
            start = max(shape.rfind(" ", max(at - 40, 0), at) + 1, at - 40)
            done = at + len(shape[at : at + 40].partition(" ")[0])
            # Code and prose are full of such marks, but seldom within a long word that holds digits.
            if done - start >= 20 and regex(_DIGITS_OR_CAPITALS).match(text.raw, start, done):
                yield at


def _lines_at(text: Text, offsets: Iterable[int], margin: int) -> list[Span]:
    """The lines that hold the offsets, with those that a backslash continues, joined where they touch."""
    lines: list[Span] = []
    for at in sorted(offsets):
        if lines and at < lines[-1][1]:
            continue
        start = text.raw.rfind("\n", 0, at) + 1
        floor = lines[-1][1] if lines else 0
        while start > floor + 1 and text.raw.endswith(("\\\n", "\\\r\n"), 0, start):
            start = text.raw.rfind("\n", 0, start - 1) + 1
        if lines and start <= floor + margin:
            start = lines.pop()[0]
        lines.append((start, text.line_end(at, len(text.raw))))
    return lines
