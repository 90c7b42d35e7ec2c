import re

import snowballstemmer
from hypothesis import given, settings
from hypothesis import strategies as st

from learning_hooks.prose.stemmer import stem
from tests.repository import PROJECT

ORACLE = snowballstemmer.stemmer("english")
PARTS = """a e o y b d l n t s w x at bl iz past gener inter succ even out sky ies ied sses ed eed ing ly
ational ation ization ogist ogi li bli ful ness ative ical alize ement ion ism ous al er ic ll pp iti ive"""


def test_the_words_of_the_manual_have_snowballs_stems():
    text = " ".join(page.read_text(encoding="utf-8") for page in (PROJECT / "docs").glob("*.md"))
    words = sorted(set(re.findall("[a-z]+", text.lower())))
    assert [stem(word) for word in words] == ORACLE.stemWords(words)


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PARTS.split()), min_size=1, max_size=5).map("".join))
def test_made_up_words_have_snowballs_stems(word):
    assert stem(word) == ORACLE.stemWord(word)


def test_the_exceptions_of_the_algorithm_have_snowballs_stems():
    words = """dying lying vying evening canning inning earring outing outed succeed proceed exceed
    agreed feed added egged offing upped hopping hoping ties cries gas gaps by say cry dyed
    yes skies news pasted talkative"""
    assert [stem(word) for word in words.split()] == ORACLE.stemWords(words.split())
