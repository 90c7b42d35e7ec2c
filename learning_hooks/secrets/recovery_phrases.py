"""Find the twelve or more plain words that restore a wallet, after a name for them."""

from collections.abc import Iterator

from learning_hooks.core.edits import merge_spans
from learning_hooks.secrets.text import Secret, Span, Text, regex

NAMES_OF_PHRASES = (
    "mnemonic", "seed phrase", "recovery phrase", "backup phrase", "wallet phrase", "secret phrase",
    "backup words", "recovery words", "wallet seed",
)  # fmt: skip

_PHRASE = r"(?<![\w-])[a-z]{3,8}(?:,?[ \n]{1,2}[a-z]{3,8}\b){11,27}"
_REACH = 400
# A sentence of twelve words can hardly avoid these, and the wallet word list has none of them.
_GRAMMAR = frozenset(
    ["the", "and", "for", "are", "was", "not", "but", "with", "from", "has", "its", "should"]
)


def find_recovery_phrases(text: Text, names: list[Span]) -> Iterator[Secret]:
    for start, end in merge_spans((name_end, name_end + _REACH) for _, name_end in names):
        for phrase in regex(_PHRASE).finditer(text.raw, start, end):
            words = phrase[0].replace(",", "").split()
            # Development chains publish phrases that repeat one word.
            if _GRAMMAR.isdisjoint(words[-12:]) and len(set(words)) >= 10:
                yield Secret(phrase.start(), phrase.end(), "recovery phrase")
