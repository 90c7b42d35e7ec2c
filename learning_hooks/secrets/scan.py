"""Find the secrets in a text, by sending each reader to the places that the hints show."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial

from learning_hooks.core.edits import merge_spans
from learning_hooks.secrets.commands import find_in_commands
from learning_hooks.secrets.cues import find_cues
from learning_hooks.secrets.encoded import find_encoded
from learning_hooks.secrets.escapes import find_escaped
from learning_hooks.secrets.generated import find_generated
from learning_hooks.secrets.hints import Hint, find_hints
from learning_hooks.secrets.labels import find_labelled
from learning_hooks.secrets.logins import find_logins
from learning_hooks.secrets.names import ONLY_RANDOM, Cue, Expect
from learning_hooks.secrets.recovery_phrases import find_recovery_phrases
from learning_hooks.secrets.runs import PLAIN_NAME, find_runs
from learning_hooks.secrets.sentences import find_in_sentences
from learning_hooks.secrets.tables import find_in_tables
from learning_hooks.secrets.text import Allowance, Hints, Secret, Span, Text, TooDense, regex

__all__ = ["UNSCANNED", "Secret", "find_secrets", "is_plain_name"]

UNSCANNED = "too many possible secrets to scan them all"
_MOST_DISGUISES = 2  # on one secret, such as base64 inside percent-encoding
_USER_OR_ESCAPE = r"(?:[^\s@%:]|:(?!//)){0,800}+[@%]"


def is_plain_name(raw: str) -> bool:
    """Tell whether a text is only short words and numbers, as most paths are. Then it needs no scan."""
    return bool(regex(PLAIN_NAME).fullmatch(raw))


def find_secrets(text: Text) -> list[Secret]:
    """Return the span of every secret's value, in order and without overlaps.

    A text that is too dense to be scanned counts as one secret, of the kind `UNSCANNED`.
    """
    try:
        return _scan(text, _MOST_DISGUISES)
    except TooDense:
        return [Secret(0, len(text.raw), UNSCANNED)]


def _scan(text: Text, disguises_left: int) -> list[Secret]:
    hints = find_hints(text)
    english = hints[Hint.ENGLISH_CUE]
    verbs_and_phrases = hints[Hint.LOGIN] + hints[Hint.RECOVERY_PHRASE]
    text.allowance.spend(12 + len(english) + 6 * len(verbs_and_phrases))
    runs = find_runs(text, hints[Hint.RUN])
    cues = find_cues(text, english, hints[Hint.FOREIGN_CUE], runs)

    # The more exact readers come first, since the first to find a value names its kind.
    secrets = list(_find_by_form(text, hints, runs, cues))
    if cues or verbs_and_phrases:
        secrets += _find_by_cue(text, hints, runs, cues)
    if disguises_left:
        scan_undisguised = partial(_scan_undisguised, text.allowance, disguises_left - 1)
        secrets += find_encoded(text, runs, scan_undisguised)
        secrets += find_escaped(text, scan_undisguised)
    if not secrets:
        return []
    for secret in secrets:
        text.allowance.spend(20 + (secret.end - secret.start) // 8)  # for masking it
    return _merge_overlapping(secrets)


def _scan_undisguised(allowance: Allowance, disguises_left: int, plain: str) -> list[Secret]:
    return _scan(Text(plain, allowance), disguises_left)


def _find_by_form(text: Text, hints: Hints, runs: list[Span], cues: list[Cue]) -> Iterator[Secret]:
    """Find what its own shape, or the syntax of a URL or a command, shows to be a secret."""
    # Most notes need neither group of readers, and loading them would slow every commit.
    if runs:
        from learning_hooks.secrets.private_keys import find_private_keys
        from learning_hooks.secrets.tokens import find_tokens

        yield from find_private_keys(text)
        yield from find_tokens(text, runs)
    if _may_hold_a_secret_url(text, hints, runs):
        from learning_hooks.secrets.urls import find_in_urls

        yield from find_in_urls(text)
    if hints[Hint.COMMAND] or cues:
        yield from find_in_commands(text, hints[Hint.COMMAND], cues)
    if hints[Hint.GENERATOR]:
        yield from find_generated(text, hints[Hint.GENERATOR])
    if hints[Hint.RECOVERY_PHRASE]:
        yield from find_recovery_phrases(text, hints[Hint.RECOVERY_PHRASE])


def _may_hold_a_secret_url(text: Text, hints: Hints, runs: list[Span]) -> bool:
    links = hints[Hint.LINK]
    if hints[Hint.SECRET_URL] or (links and runs):
        return True
    return any(regex(_USER_OR_ESCAPE).match(text.raw, end) for _, end in links)


def _find_by_cue(text: Text, hints: Hints, runs: list[Span], cues: list[Cue]) -> Iterator[Secret]:
    """Find what a word of the text calls a secret."""
    yield from find_labelled(text, cues)
    telling = [cue for cue in cues if runs or _may_announce_a_short_value(text, cue)]
    yield from find_in_tables(text, telling)
    yield from find_logins(text, hints[Hint.LOGIN], cues)
    for expect in sorted({cue.expect for cue in telling}):
        # In a sentence, only a long random run follows a word for signing in.
        if runs or expect is not Expect.LOGIN:
            yield from find_in_sentences(text, [cue for cue in telling if cue.expect is expect])


def _may_announce_a_short_value(text: Text, cue: Cue) -> bool:
    """Away from a label, a key or a token is mostly believed only if it is a long random run."""
    if cue.expect is Expect.TOKEN:
        return text.raw.startswith((" is `", " was `", ' is "'), cue.end)
    return cue.expect not in ONLY_RANDOM


def _merge_overlapping(secrets: list[Secret]) -> list[Secret]:
    """Join the spans that overlap. Each keeps the kind of the secret that came first."""
    spans = merge_spans((secret.start, secret.end) for secret in secrets)
    starts = [start for start, _ in spans]
    kinds: dict[int, str] = {}
    for secret in secrets:
        kinds.setdefault(bisect_right(starts, secret.start) - 1, str(secret.kind))
    return [Secret(start, end, kinds[index]) for index, (start, end) in enumerate(spans)]
