import pytest

from learning_hooks.core.errors import describe_unknown, find_closest_spelling


@pytest.mark.parametrize(
    ("word", "advice"), [("PLIAN", 'did you mean "plain"?'), ("xyz", "choose from memory, plain")]
)
def test_an_unknown_name_gets_the_likeliest_one_or_else_all(word, advice):
    assert describe_unknown("preset", word, ["plain", "memory"]) == f'unknown preset "{word}"; {advice}'


@pytest.mark.parametrize(("word", "closest"), [("readme.txt", "README.md"), ("xyz", "")])
def test_the_closest_name_keeps_its_own_letter_case(word, closest):
    assert find_closest_spelling(word, ["Makefile", "README.md"]) == closest
