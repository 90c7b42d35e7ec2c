import pytest

from tests.notes import PATH, note
from tests.staleness.losses import (
    BODY,
    GONE,
    JOBS,
    STORY,
    after,
    commit_files,
    over_history,
    said_over_history,
)


def test_a_librarys_name_is_not_the_repositorys_own(repo):
    files = {"src/jobs.ts": "import { listActiveJobs } from 'queue'\nlistActiveJobs()\n"}
    assert after(repo, note(BODY), {"src/jobs.ts": ""}, files) == []


def test_a_name_that_now_comes_from_a_library_is_not_gone(repo):
    assert after(repo, note(BODY), {"src/jobs.ts": "import { listActiveJobs } from 'queue'\n"}) == []


def test_a_comment_does_not_keep_a_name_alive(repo):
    assert after(repo, note(BODY), {"src/jobs.ts": "// listActiveJobs is gone\n"}) == [GONE]


def test_a_call_in_a_code_block_counts_and_its_home_is_no_test(repo):
    changes = {"src/jobs.ts": "", "src/a.test.ts": None}
    assert after(repo, note("```\nawait listActiveJobs()\n```"), changes, {"src/a.test.ts": JOBS}) == [GONE]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (note(f"{STORY}Call `listActiveJobs()` once."), []),
        (note(f"{STORY}Call `listActiveJobs()` once.\n\nSee `jobs.ts`."), [GONE]),
        (note(f"{STORY}`listActiveJobs()` was slow.\n\nSee `jobs.ts`."), []),
        (note(STORY, "rule: Call `listActiveJobs()` once."), [GONE]),
        (note(f"{STORY}Call `listActiveJobs()` once.", topic="listActiveJobs is slow"), [GONE]),
    ],
)
def test_a_long_learning_must_cite_the_file_or_be_about_the_name(repo, text, said):
    assert after(repo, text, {"src/jobs.ts": ""}) == said


def test_a_name_that_is_given_with_its_file_has_moved(repo):
    text = note("Call `listActiveJobs()` in `src/jobs.ts`.")
    said = after(repo, text, {"src/jobs.ts": "", "src/queue.ts": JOBS, "src/empty.ts": ""})
    assert said == ["`listActiveJobs` moved from src/jobs.ts to src/queue.ts"]


def test_a_name_that_moved_with_its_file_is_one_item(repo):
    text = note("Call `listActiveJobs()` in `src/jobs.ts`.")
    assert after(repo, text, {"src/jobs.ts": None, "lib/jobs.ts": JOBS}) == [
        "src/jobs.ts moved to lib/jobs.ts"
    ]


def test_the_commit_that_removed_it_is_found_among_many(repo):
    commit_files(repo, {"src/jobs.ts": ""})
    commit_files(repo, {"src/jobs.ts": JOBS})
    commit_files(repo, {PATH: note(BODY)})
    for number in range(3):
        commit_files(repo, {"src/jobs.ts": f"{JOBS}// {number}\n"})
    commit_files(repo, {"src/jobs.ts": ""})
    removal = repo.git("rev-parse", "HEAD")
    for number in range(9):
        commit_files(repo, {"src/jobs.ts": f"// {number}\n"})
    assert [loss.commit for loss in over_history(repo)] == [removal]


def test_a_name_that_came_on_a_branch_beside_other_edits(repo):
    filler = "// line\n" * 9
    commit_files(repo, {"src/jobs.ts": filler})
    repo.git("switch", "-c", "jobs")
    commit_files(repo, {"src/jobs.ts": filler + JOBS, PATH: note(BODY)})
    repo.git("switch", "main")
    commit_files(repo, {"src/jobs.ts": "// top\n" + filler})
    repo.git("merge", "--no-edit", "jobs")
    commit_files(repo, {"src/jobs.ts": filler})
    assert said_over_history(repo) == [GONE]


def test_a_name_is_followed_into_the_file_that_moved(repo):
    after(repo, note(BODY), {"src/jobs.ts": None, "lib/jobs.ts": JOBS})
    commit_files(repo, {"lib/jobs.ts": ""})
    assert said_over_history(repo) == ["`listActiveJobs` was removed from lib/jobs.ts"]


def test_a_name_has_moved_only_if_it_is_given_with_that_file_and_went_in_one_commit(repo):
    def define(*names):
        return "".join(f"def {name}(): pass\n" for name in names)

    body = "Call `run_a` in `src/jobs.py`.\n\nCall `run_b` from `src/cli.py`.\n\nCall `run_c` in `jobs.py`."
    commit_files(repo, {PATH: note(body), "src/jobs.py": define("run_a", "run_b", "run_c")})
    commit_files(repo, {"src/early.py": define("run_c")})
    commit_files(repo, {"src/jobs.py": "", "src/queue.py": define("run_a", "run_b")})
    assert said_over_history(repo) == ["`run_a` moved from src/jobs.py to src/queue.py"]


def test_a_long_learning_is_not_told_that_a_name_in_passing_has_moved(repo):
    text = note(f"{STORY}Call `listActiveJobs()` in `src/jobs.ts`.")
    assert after(repo, text, {"src/jobs.ts": "", "src/queue.ts": JOBS}) == []


def test_a_long_learning_relies_on_a_plain_word_that_it_calls(repo):
    text = note(f"{STORY}Call `flush()` in `src/db.py`, and never `close`.")
    said = after(repo, text, {"src/db.py": ""}, {"src/db.py": "def flush(): pass\ndef close(): pass\n"})
    assert said == ["`flush` was removed from src/db.py"]


def test_of_two_files_that_defined_a_name_the_one_that_had_it_last_is_told(repo):
    commit_files(repo, {PATH: note(BODY), "src/a.ts": JOBS, "src/jobs.ts": JOBS})
    commit_files(repo, {"src/a.ts": ""})
    commit_files(repo, {"src/jobs.ts": ""})
    assert said_over_history(repo) == [GONE]


def test_a_file_that_is_no_longer_text_hides_no_loss_in_another(repo):
    changes = {"src/a.ts": b"\0", "src/jobs.ts": ""}
    files = {"src/a.ts": "export function warmCache() {}\n"}
    assert after(repo, note(f"{BODY} Call `warmCache()`."), changes, files) == [GONE]


def test_a_name_that_came_with_a_later_edit_of_the_learning_is_followed(repo):
    commit_files(repo, {PATH: note("Sweep often."), "src/jobs.ts": "// none yet\n"})
    commit_files(repo, {"src/jobs.ts": JOBS})
    commit_files(repo, {PATH: note(BODY)})
    commit_files(repo, {"src/jobs.ts": ""})
    assert said_over_history(repo) == [GONE]
