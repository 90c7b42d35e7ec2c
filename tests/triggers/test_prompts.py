import pytest

from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.triggers.prompts import find_for_prompt
from tests.notes import PATH, note, path_of


def list_given(repo, text):
    return [record.path for record in find_for_prompt(Collection(Repository(str(repo.root))), text)]


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("Please cut the release now", [PATH]),
        ("Who wrote the release notes?", []),
        (
            "Send the invoice webhook straight to the ledger",
            [path_of("hook")],
        ),
        ("Make the invoice logo on the settings page smaller", []),
        ("Cut this paragraph. It is for the release notes.", []),
        ("?", []),
    ],
)
def test_a_prompt_needs_an_occasion_or_a_strong_match(repo, prompt, expected):
    repo.write(PATH, note(front="applies_when: cutting a release"))
    repo.write(path_of("hook"), note("Queue them: the ledger is slow.", topic="Invoice webhooks time out"))
    assert list_given(repo, prompt) == expected


def test_most_words_of_an_occasion_name_it_and_common_words_name_none(repo):
    repo.write(PATH, note(front="applies_when: [feeding zebras near camels, before this]"))
    repo.write(path_of("old"), note(front="applies_when: feeding zebras\nstatus: obsolete"))
    assert list_given(repo, "Feed the zebras and the camels") == [PATH]
    assert list_given(repo, "Feed the zebras\nand the camels") == []
    assert list_given(repo, "Paint the north fence before this") == []


def test_occasions_come_by_priority_and_a_strong_match_is_given_once(repo):
    occasion = "applies_when: invoice webhook"
    repo.write(path_of("hook"), note("The ledger is slow.", occasion, "Invoice webhooks time out"))
    repo.write(path_of("urgent"), note(front=f"{occasion}\npriority: 9"))
    assert list_given(repo, "Invoice webhook ledger time") == [path_of("urgent"), path_of("hook")]


def test_three_words_can_match_strongly_but_never_a_retired_learning(repo):
    repo.write(PATH, note("The ledger is slow.", topic="Invoice webhooks time out"))
    repo.write(path_of("old"), note("Ledger.", "status: obsolete", "Invoice webhook ledger"))
    assert list_given(repo, "Invoice webhook ledger") == [PATH]


def test_only_the_first_4000_characters_are_read(repo):
    repo.write(PATH, note(front="applies_when: zebra"))
    assert list_given(repo, "zebra".rjust(4000)) == [PATH]
    assert list_given(repo, "zebra".rjust(4001)) == []
