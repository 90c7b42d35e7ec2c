import pytest

from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.triggers.silent import SilentLearning, list_silent_learnings
from tests.notes import PATH, note, path_of


def test_the_notes_whose_files_change_most_come_first_with_what_they_cite(repo):
    repo.write("src/calm.py", "")
    repo.write(path_of("calm"), note("See `src/calm.py`."))
    body = "In `pay.py`, `refund()` fails with `ValueError: charge has already been refunded`."
    repo.write(path_of("pay"), note(body))
    for number in range(3):
        repo.write("src/pay.py", f"def refund():\n    return {number}\ndef void(): ...\n")
        repo.commit()
    busy, calm = repo.json("review", "--silent")["items"]
    assert (busy["path"], busy["kind"], busy["changes"]) == (path_of("pay"), "silent", 3)
    assert busy["definitions"] == ["src/pay.py#refund"]
    assert busy["errors"] == ["ValueError: charge has already been refunded"]
    assert calm["files"] == ["src/calm.py"]
    assert "- definitions: src/pay.py#refund" in repo.lint("review", "--silent").out


@pytest.mark.parametrize(
    "front",
    [
        "rule: Cap retries.",
        "applies_to: src/**",
        "applies_when: releasing",
        "watch_for: retry(",
        "watch_command: npm i",
        "symptoms: too many retries",
        "activation: always",
        "status: superseded",
    ],
)
def test_a_note_that_can_speak_or_is_retired_is_not_silent(repo, front):
    repo.write(PATH, note(front=front))
    assert repo.json("review", "--silent")["items"] == []


def test_the_prose_of_compound_engineering_is_no_trigger(repo):
    repo.write(".learning-lint.yaml", "folders: {docs/solutions: compound}\n")
    repo.write(
        "docs/solutions/a.md", "---\ntitle: Retries\nsymptoms: [The page felt slow]\n---\n\nCap them.\n"
    )
    assert repo.json("review", "--silent")["counts"] == {"silent": 1}


def test_a_plain_review_leaves_them_out(repo):
    repo.write(PATH, note("The gateway is slow on Mondays."))
    assert repo.json("review")["items"] == []


def test_only_a_name_that_one_file_defines_and_a_sentence_quotes_is_offered(repo):
    repo.write("src/pay.py", "logger = 1\nLIMIT = 3\nclass Till:\n    def refund(self): ...\n")
    repo.write("src/ship.py", "logger = 2\n")
    repo.write("web/pay.ts", "function refund() {}\n")
    repo.write(PATH, note("In `src/pay.py`, `refund` writes to `logger`.\n\n```python\nprint(LIMIT)\n```"))
    repo.commit()
    assert repo.json("review", "--silent")["items"][0]["definitions"] == ["src/pay.py#refund"]


def test_a_comment_or_a_diagram_is_not_offered_as_an_error(repo):
    lines = [
        "# No cleanup: the files remain",
        "| -> NO: Continue to the next step |",
        "Symptom 4: an error is treated as content",
        "fatal: the remote end hung up on the till",
    ]
    repo.write(PATH, note("```\n" + "\n".join(lines) + "\n```"))
    assert repo.json("review", "--silent")["items"][0]["errors"] == [lines[-1]]


def list_silent(repo):
    return list_silent_learnings(Collection(Repository(str(repo.root))))


def test_a_silent_learning_lists_only_what_it_has():
    assert SilentLearning(PATH, "Retries", 0, [], [], []).describe() == ["- no trigger and no rule"]
    assert SilentLearning(
        PATH, "Retries", 2, ["a.py", "b.py"], ["a.py#pay"], ["E: x", "E: y"]
    ).describe() == [
        "- no trigger and no rule, though 2 recent commits changed its files",
        "- files: a.py, b.py",
        "- definitions: a.py#pay",
        "- error: E: x",
        "- error: E: y",
    ]


def test_a_promoted_or_manual_learning_is_not_silent(repo):
    repo.write(path_of("promoted"), note(front="promoted_to: CLAUDE.md"))
    repo.write(path_of("manual"), note(front="activation: manual"))
    repo.write(PATH, note())
    assert list_silent(repo) == [(PATH, "Retry limits", 0, [], [], [])]


def test_its_files_are_those_that_one_citation_fits_the_busiest_first(repo):
    for path in ("a/util.py", "b/util.py", "pay.py", "a/pay.py", "a/till.py", "docs/guide.md"):
        repo.write(path, "")
    repo.commit()
    repo.write("pay.py", "# Pays.\n")
    repo.commit()
    repo.write(PATH, note("See `util.py`, `till.py`, `pay.py`, `src/gone.py` and `docs/guide.md`."))
    [silent] = list_silent(repo)
    assert (silent.files, silent.changes) == (["pay.py", "a/till.py"], 2)


def test_the_most_quoted_definition_comes_first_and_a_log_defines_nothing(repo):
    repo.write("pay.py", "def charge(): ...\ndef refund(): ...\ndef void(): ...\n")
    repo.write("out/run.log", "def charge(): ...\n")
    repo.write(PATH, note("In `pay.py`, `charge` calls `refund`. See `out/run.log` for `refund`."))
    assert list_silent(repo)[0].definitions == ["pay.py#refund", "pay.py#charge"]


def test_an_error_that_is_part_of_an_earlier_one_is_not_offered_again(repo):
    short = "ValueError: charge has already been refunded"
    other = "KeyError: the till has no drawer for that coin"
    repo.write(PATH, note(f"It fails with `{short} twice`.\n\nThen with `{short}`.\n\nOr with `{other}`."))
    assert list_silent(repo)[0].errors == [f"{short} twice", other]


def test_a_name_that_is_only_mentioned_where_another_is_defined_is_not_offered(repo):
    repo.write("pay.py", "def charge(refund): ...\n")
    repo.write(PATH, note("In `pay.py`, mind `refund`."))
    assert list_silent(repo)[0].definitions == []
