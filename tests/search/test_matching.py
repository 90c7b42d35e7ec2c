import pytest

from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.search.matching import for_error, for_prompt
from tests.notes import PATH, note, path_of


def given(function, repo, text):
    return [each.path for each in function(Collection(Repository(str(repo.root))), text)]


def test_a_declared_symptom_comes_first_and_a_retired_learning_never(repo):
    repo.write(PATH, note(front="symptoms: database is locked"))
    repo.write(path_of("quotes"), note("The job failed with `database is locked`."))
    repo.write(path_of("old"), note(front="symptoms: database is locked\nstatus: stale"))
    assert given(for_error, repo, "Error: database is locked") == [PATH, path_of("quotes")]
    assert given(for_error, repo, "") == []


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
    assert given(for_prompt, repo, prompt) == expected


@pytest.mark.parametrize(
    ("output", "notes", "expected"),
    [
        ("a.ts(4,1): error TS2307: Cannot find module '/ci/dist/pump/static'", 1, 1),
        ("a.ts(4,1): error TS2307: Cannot find module 'pump/static'", 3, 0),
        ("a.ts(4,1): error TS2307: Cannot find module 'valve'\npump/static built", 1, 0),
        ("pump/static(4,1): error TS2307: Cannot find module 'valve'", 1, 0),
        ("a.ts(4,1): error TS2322: 'pump/static' is not a number", 1, 0),
    ],
)
def test_an_error_that_is_quoted_in_two_pieces(repo, output, notes, expected):
    for number in range(notes):
        repo.write(path_of(str(number)), note("The build gave `TS2307`.\n\nIt lacked `../pump/static`."))
    assert len(given(for_error, repo, output)) == expected


@pytest.mark.parametrize(
    ("text", "output", "is_given"),
    [
        (note("`Module not found: .../dist/pump.ts`"), 'error: Module not found "/opt/a/dist/pump.ts"', True),
        (
            note("`Module not found: .../dist/pump.ts`"),
            'error: Module not found "/opt/a/dist/seal.ts"',
            False,
        ),
        (
            note('`bin/pump-ctl` gave "No such file or directory"'),
            "/a/bin/pump-ctl: No such file or directory",
            True,
        ),
        (note(front="symptoms: 401 on /api/pumps/mine"), "GET /api/pumps/mine 401", True),
        (note(front="symptoms: 401 on /api/pumps/mine"), "GET /api/pumps/mine 404", False),
        (
            note("`prime_pump` in `pump.py` gave `SealError`."),
            "pump.py:3: in prime_pump\nSealError: dry",
            True,
        ),
        (note("`prime_pump` in `pump.py` gave `SealError`."), "pump.py:3: in drain\nSealError: dry", False),
        (note("`prime_pump` in `pump.py` gave `SealError`."), "pump.py:3: in prime_pump\nKeyError: 1", False),
    ],
    ids=range(8),
)
def test_a_common_error_needs_a_name_that_the_learning_gives(repo, text, output, is_given):
    repo.write(PATH, text)
    assert given(for_error, repo, output) == [PATH] * is_given
