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
