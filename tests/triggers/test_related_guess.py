import pytest

from learning_hooks.repo.git_changes import FileDiff
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.triggers.related_guess import WholeChange, guess_related
from tests.notes import note, path_of

FILE = "src/sync/ledger.py"
STORY = "The nightly import stalled, and nobody saw it until the morning. " * 15


def found(repo, file=FILE, added=None, removed=(), churn=None, messages="", others=0, **options):
    """With `churn` or `messages`, for a whole change, which touches so many `others`."""
    repo.git("add", "--all")
    lines = (dict(enumerate(each, 1)) for each in (added, removed))
    diffs = [FileDiff(file, file, *lines)] if added else []
    collection, files = Collection(Repository(str(repo.root))), [file, *(f"{at}.c" for at in range(others))]
    change = None
    if churn or messages:
        change = WholeChange(messages, lambda files: churn or {}, list(collection.locations))
    return guess_related(collection, files, diffs, change=change, **options)


@pytest.mark.parametrize(
    ("body", "front", "evidence"),
    [
        ("Sort the rows of `src/sync/ledger.py`.", "", f"is about `{FILE}`"),
        ("Sort the rows of sync/ledger.py.", "", f"is about `{FILE}`"),
        ("Sort the rows of `ledger.py`.", "", f"is about `{FILE}`"),
        (
            f"{STORY}\n\n`{FILE}` reads.\n\nSo ledger.py waits,\nand ledger.py fails.",
            "",
            f"is about `{FILE}`",
        ),
        (STORY, "topic: ledger.py waits", f"is about `{FILE}`"),
        (STORY, "applies_to: src/sync/**", f"applies to `{FILE}`"),
    ],
)
def test_a_learning_that_is_mainly_about_a_file(repo, body, front, evidence):
    repo.write(path_of("a"), note(body, front))
    assert [each.evidence for each in found(repo)] == [evidence]


@pytest.mark.parametrize(
    "body",
    [
        f"{STORY} It ran `{FILE}` too.",
        f"Cap retries.\n\n## Related\n\n- `{FILE}`: the ledger",
        "See `src/sync/`.",
    ],
    ids=["a passing mention", "a reference list", "a folder"],
)
def test_a_weak_tie_is_given_only_when_asked_for(repo, body):
    repo.write(path_of("a"), note(body))
    assert found(repo) == found(repo, added=["colour = 1"]) == []
    assert [each.is_strong for each in found(repo, weak_too=True)] == [False]


@pytest.mark.parametrize("cited", ["ledger.py", "src", "sync/ledger.py"])
def test_a_citation_that_may_mean_another_file_is_no_tie(repo, cited):
    for path in (FILE, "sync/ledger.py"):
        repo.write(path, "")
    repo.write(path_of("a"), note(f"Sort the rows of `{cited}`."))
    assert found(repo, weak_too=True) == []


def test_a_crowded_or_busy_file_needs_the_changed_lines_to_agree(repo):
    repo.write(path_of("a"), note(f"Round `{FILE}` amounts to whole cents.", topic="Round amounts to cents"))
    assert found(repo)
    assert not found(repo, churn={FILE: 0.5})
    for word in ("zebra", "camel", "otter", "heron", "llama"):
        repo.write(path_of(word), note(f"Feed the {word} in `{FILE}`.", topic=word))
    assert found(repo) == found(repo, added=["colour = 1"]) == []
    agreeing = found(repo, added=["cents = round(amount)"], churn={FILE: 0.5})
    assert [each.record.path for each in agreeing] == [path_of("a")]


def test_a_rare_name_in_the_changed_lines_of_code(repo):
    repo.write(path_of("a"), note("Call `listActiveJobs()` once per sweep.", topic="List jobs in bulk"))
    line = ["for (const job of listActiveJobs()) {"]
    evidence = "quotes `listActiveJobs` from the changed lines of `src/a.ts`"
    assert [each.evidence for each in found(repo, "src/a.ts", line)] == [evidence]
    assert found(repo, "notes/plan.md", line) == found(repo, "src/a.ts", [f"  {line[0]}"], line) == []
    for word in ("zebra", "camel", "otter"):
        repo.write(path_of(word), note(f"Feed the {word} before `listActiveJobs()`.", topic=word))
    assert found(repo, "src/a.ts", line) == []


def test_a_long_name_is_enough_in_a_learning_that_is_mainly_about_it(repo):
    repo.write(path_of("a"), note(f"{STORY[:650]}\n\n`reconcileLedger` must not run beside `onClose`."))
    assert found(repo, "src/a.ts", ["reconcileLedger(day)"])
    assert not found(repo, "src/a.ts", ["onClose()"])


def test_a_long_learning_about_a_file_needs_the_changed_lines_to_agree(repo):
    repo.write(path_of("a"), note(STORY * 4, "topic: ledger.py stalls the nightly import until morning"))
    assert found(repo)
    assert found(repo, added=["nightly_import.stall(morning)"])
    assert not found(repo, added=["colour = 1"])


def test_a_page_of_documentation_is_further_reading_unless_the_title_speaks_of_it(repo):
    repo.write(
        path_of("a"), note("Pass `--fail` to curl. See `docs/glossary.md`.", topic="curl hides errors")
    )
    repo.write(path_of("b"), note("Sort `docs/glossary.md` by hand.", topic="The glossary has an order"))
    assert [each.record.path for each in found(repo, "docs/glossary.md")] == [path_of("b")]


def test_a_change_to_very_long_lines_is_no_mere_spacing(repo):
    repo.write(path_of("a"), note(f"Sort the rows of `{FILE}`."))
    assert found(repo, added=["x" * 2000])
    assert not found(repo, added=["", " x"], removed=["x"])


def test_in_a_whole_change_a_long_learning_must_fit_its_purpose(repo):
    body = f"{STORY * 4} In `{FILE}`, `batch.commit(rows)` waits for the lock."
    repo.write(path_of("a"), note(body, topic="The import stalls on a lock"))
    repo.write(FILE, "")
    lines = ["nightly = waits_until(morning)"]
    assert found(repo, added=lines)
    assert not found(repo, added=lines, messages="Restyle the page")
    assert found(repo, added=lines, messages="Stop the import stalling on its lock")
    with_code = found(repo, added=[*lines, "batch.commit(rows)"], messages="Restyle", weak_too=True)
    without = found(repo, added=[*lines, "rows.commit(batch)"], messages="Restyle", weak_too=True)
    assert with_code[0].score > without[0].score
    (repo.root / FILE).unlink()
    assert not found(repo, added=lines, messages="Stop the import stalling on its lock")


@pytest.mark.parametrize(
    ("length", "others", "is_given"), [(0, 9, True), (650, 2, True), (650, 3, False)], ids=str
)
def test_a_short_learning_about_a_file_is_enough_for_a_small_change(repo, length, others, is_given):
    repo.write(path_of("a"), note(f"Sort the rows of `{FILE}`. {STORY[:length]}"))
    assert bool(found(repo, added=["colour = 1"], messages="Restyle", others=others)) == is_given


def test_applies_to_needs_no_purpose_and_comes_before_the_best_guess(repo):
    repo.write(FILE, "")
    repo.write(path_of("a"), note(STORY * 4, "applies_to: src/sync/**"))
    body = f"In `{FILE}`, `ledger.round(cents)` must round whole cents. " * 20
    repo.write(path_of("b"), note(body, topic="Round the ledger to cents"))
    declared, guessed = found(repo, added=["ledger.round(cents)"], messages="Round to cents", others=9)
    assert declared.record.path == path_of("a")
    assert guessed.score > declared.score


@pytest.mark.parametrize("everything", ["'*'", "'**/*'", "['**', '!docs/**']"])
def test_a_learning_that_applies_to_everything_is_not_on_every_pull_request(repo, everything):
    repo.write(FILE, "")
    repo.write(path_of("a"), note(STORY, f"applies_to: {everything}"))
    assert not found(repo, added=["colour = 1"], messages="Restyle")
    assert found(repo, added=["colour = 1"])
