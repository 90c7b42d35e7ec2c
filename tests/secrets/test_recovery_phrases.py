import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import found

WORDS = [
    "plum",
    "anvil",
    "gecko",
    "river",
    "oak",
    "tiger",
    "lamp",
    "orbit",
    "salt",
    "wagon",
    "zebra",
    "mango",
]
PHRASE = " ".join(WORDS)
PAUSE = "- 1\n" * 60


@pytest.mark.parametrize(
    "phrase", [PHRASE, ", ".join(WORDS), "\n".join(WORDS), " ".join(WORDS[:10] + WORDS[:2])], ids=range(4)
)
def test_twelve_words_after_their_name_are_a_recovery_phrase(phrase):
    assert Scan(f"Mnemonic: {phrase}.").secrets == [(10, 10 + len(phrase), "recovery phrase")]


@pytest.mark.parametrize(
    "text",
    [
        f"Mnemonic: {' '.join(WORDS[:11])}.",
        f"Mnemonic: {'test ' * 11}junk.",
        f"Mnemonic: {PHRASE.replace('plum', 'the')}.",
        f"{PHRASE}. Mnemonic: none.",
        f"Mnemonic:\n{PAUSE * 3}{PHRASE}.",
    ],
    ids=["too few", "repeated", "a sentence", "before the name", "far from the name"],
)
def test_other_words_near_the_name_pass(text):
    assert found(text) == []


def test_a_phrase_with_two_names_is_found():
    assert found(f"Mnemonic (seed phrase): {PHRASE}.") == [PHRASE]


def test_a_later_name_has_its_own_phrase():
    other = " ".join(reversed(WORDS))
    text = f"Mnemonic: no.\n{PAUSE * 2}Mnemonic (seed phrase): {PHRASE}.\n{PAUSE * 2}Mnemonic: {other}."
    assert found(text) == [PHRASE, other]


@pytest.mark.parametrize("between", [".\nMnemonic: ", ".\nThe spare: "])
def test_every_phrase_near_a_name_is_found(between):
    other = " ".join(reversed(WORDS))
    assert found(f"Mnemonic: {PHRASE}{between}{other}.") == [PHRASE, other]
