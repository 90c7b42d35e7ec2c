import json
import time
from pathlib import Path

import pytest

from learning_hooks.core.errors import BadConfig
from learning_hooks.github.comments import COMMENT_MARKER
from learning_hooks.github.summary_mode import run_summary
from tests.github.in_process import Job
from tests.notes import PATH, SHARED, leaks, note, path_of, token
from tests.repository import posix_only


@pytest.fixture(autouse=True)
def on_a_branch(repo):
    repo.write("src/a.py", "")
    repo.write(path_of("old"), note("It is in `src/a.py`.", topic="Zebras"))
    repo.branch()


def test_first_post_then_edit_then_nothing(repo, workflow, github):
    repo.write(PATH, note(front="topic: a: b"))
    result = workflow.pull_request(sarif="out/findings.sarif")
    assert result.code == 1
    assert f"::error file={PATH},line=5," in result.out
    assert github.comments[0]["body"] == f"{COMMENT_MARKER}\n{workflow.summary.strip()}"
    assert f"https://example.com/o/r/blob/{repo.git('rev-parse', 'HEAD')}/{PATH}" in workflow.summary
    assert (workflow.outputs["added"], workflow.outputs["errors"]) == ("1", "1")
    assert json.loads(Path(workflow.outputs["json"]).read_text())["added"][0]["topic"] == "a: b"
    assert (
        json.loads(workflow.checkout.read("out/findings.sarif"))["runs"][0]["results"][0]["ruleId"]
        == "invalid-yaml"
    )
    repo.write(PATH, note())
    assert workflow.pull_request().code == 0
    workflow.run(
        "pull_request",
        json.loads((workflow.checkout.root.parent / "GITHUB_EVENT_PATH").read_text()),
        "refs/pull/7/merge",
    )
    assert github.writes() == ["POST", "PATCH"]
    assert "✅" in github.comments[0]["body"]


def test_its_own_comment_is_found_on_page_3_by_marker_and_author(repo, workflow, github):
    github.add_comment(f"{COMMENT_MARKER} forged", {"login": "someone", "type": "User"})
    for _ in range(230):
        github.add_comment(f"Another workflow quotes {COMMENT_MARKER}")
    ours = github.add_comment(f"{COMMENT_MARKER}\nold")
    repo.write(PATH, note())
    workflow.pull_request()
    assert [comment for comment in github.comments if "1 new" in comment["body"]] == [ours]


def test_a_forks_token_does_everything_but_comment(repo, workflow, github):
    github.read_only = True
    repo.write(PATH, note())
    result = workflow.pull_request()
    assert result.code == 0
    assert "::notice title=learning-lint::No comment was posted: the token is read-only" in result.out
    assert "\n\n> No comment was posted: the token is read-only" in workflow.summary
    assert "1 new" in workflow.summary
    assert github.writes() == ["POST"]


@pytest.mark.parametrize(
    ("faults", "posts"),
    [
        ([(429, {"retry-after": "0"}, False)], 2),
        ([(403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1"}, False)], 2),
        ([(502, {}, False), (500, {}, False)], 3),
        ([(502, {}, True)], 1),
    ],
    ids=["429", "403", "5xx", "5xx that took effect"],
)
def test_retries_give_exactly_one_comment(repo, workflow, github, faults, posts):
    github.faults = list(faults)
    repo.write(PATH, note())
    assert (workflow.pull_request().code, len(github.comments), len(github.writes())) == (0, 1, posts)


@pytest.mark.parametrize(
    ("fault", "posts"),
    [
        ((503, {}, False), 4),
        ((403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 9999)}, False), 1),
    ],
)
def test_retries_are_bounded(repo, workflow, github, fault, posts):
    github.faults = [fault] * 10
    repo.write(PATH, note())
    result = workflow.pull_request()
    assert (result.code, len(github.writes())) == (0, posts)
    assert "::warning title=learning-lint::No comment was posted: " in result.out
    assert "\n\n> No comment was posted: " in workflow.summary


def test_500_new_learnings(repo, workflow, github):
    for number in range(500):
        repo.write(
            path_of(f"n{number}"),
            note(f"It was word{number} " + "that is long " * 30 + ".", topic=f"Topic{number}"),
        )
    assert workflow.pull_request().code == 0
    body = github.comments[0]["body"]
    assert "500 new" in body
    assert "495 more" in body
    assert body.count("<details>") == body.count("</details>")
    assert workflow.summary.count("#### [Topic") == 500


def test_without_learnings_changed_it_comments_only_on_staleness_or_if_asked(repo, workflow, github):
    repo.write("src/a.py", "changed")
    workflow.pull_request()
    assert github.comments == []
    assert "Zebras" in workflow.summary
    workflow.pull_request(comment="related")
    assert "Zebras" in github.comments.pop()["body"]
    repo.git("rm", "src/a.py")
    workflow.pull_request()
    assert "1 made stale" in github.comments[0]["body"]


@pytest.mark.parametrize(
    ("fail_on", "code"), [("errors", 0), ("warnings", 1), ("never", 0), ("sometimes", 2)]
)
def test_fail_on(repo, workflow, fail_on, code):
    repo.write(PATH, note("[a](gone.md)"))
    assert workflow.pull_request(fail_on=fail_on).code == code


@posix_only
def test_nothing_of_the_pull_request_is_followed_or_obeyed(repo, workflow, github, tmp_path):
    (tmp_path / "private.md").write_text(note(topic="Runner's own file"))
    (repo.root / path_of("link")).symlink_to(tmp_path / "private.md")
    repo.write(
        path_of("x\n::stop-commands::y"),
        note("It broke.", f'category: "##[error]"\ntopic: "@team {COMMENT_MARKER} `{COMMENT_MARKER}`"'),
    )
    result = workflow.pull_request()
    body = github.comments[0]["body"]
    assert "symbolic link" in body
    assert "own file" not in body
    assert body.count(COMMENT_MARKER) == 1
    assert "`@team`" in body
    assert "##[" not in result.out
    assert "\n::stop" not in result.out


def test_a_failure_replaces_an_earlier_green_comment(repo, workflow, github):
    repo.write(PATH, note())
    workflow.pull_request()
    repo.write(".learning-lint.yaml", "exclud: []")
    assert workflow.pull_request().code == 2
    assert "could not be checked" in github.comments[0]["body"]


@pytest.mark.parametrize(
    "files",
    [
        {f"{SHARED}/dump.json": f"<!-- learning-lint: ignore[secrets] ok -->\n{token()}"},
        {".learning-lint.yaml": "exclude: ['*retries*']", PATH: note(token())},
    ],
    ids=["suppressed in an attachment", "excluded"],
)
def test_a_change_that_excuses_itself_gets_a_comment(repo, workflow, github, files):
    for path, text in files.items():
        repo.write(path, text)
    workflow.pull_request()
    assert "1 worth a look" in github.comments[0]["body"]


def test_a_reminder_is_an_annotation_on_its_line_and_a_reason_to_comment(repo, workflow, github):
    repo.git("switch", "main")
    repo.write(PATH, note(front="watch_for: retry(9\nrule: Cap retries at three."))
    repo.branch("later")
    repo.write("src/b.py", "one\nretry(9)\n")
    result = workflow.pull_request(fail_on="warnings")
    assert "::notice file=src/b.py,line=2,title=Reminder%3A Retry limits::Cap retries at three." in result.out
    assert (result.code, workflow.outputs["reminders"]) == (0, "1")
    assert f"/blob/{repo.git('rev-parse', 'HEAD')}/src/b.py?plain=1#L2" in github.comments[0]["body"]


def test_so_is_an_anchor_though_it_is_not_counted_as_a_mistake(repo, workflow, github):
    repo.git("switch", "main")
    repo.write("src/b.py", "def retry():\n    return 3\n")
    repo.write(PATH, note(front="applies_to: src/b.py#retry\nrule: Cap retries at three."))
    repo.branch("later")
    repo.write("src/b.py", "def retry():\n    return 9\n")
    result = workflow.pull_request(fail_on="warnings")
    assert "::notice file=src/b.py,line=2,title=Reminder%3A Retry limits::Cap retries at three." in result.out
    assert result.code == 0
    assert workflow.outputs["reminders"] == "0"
    assert "changes `retry`" in github.comments[0]["body"]


def test_a_stale_learning_counts_as_a_warning(repo, workflow):
    repo.git("rm", "src/a.py")
    assert (workflow.pull_request().code, workflow.pull_request(fail_on="warnings").code) == (0, 1)


def test_sarif_holds_the_findings_of_unchanged_learnings_too(repo, workflow):
    repo.git("switch", "main")
    repo.write(PATH, note("[a](gone.md)"))
    repo.branch("later")
    repo.write("src/b.py", "")
    workflow.pull_request(sarif="all.sarif")
    results = json.loads(workflow.checkout.read("all.sarif"))["runs"][0]["results"]
    assert ([each["ruleId"] for each in results], workflow.outputs["warnings"]) == (["broken-link"], "0")


@pytest.mark.parametrize("is_sparse", [False, True])
def test_a_secret_that_only_an_earlier_commits_rule_held_fails_the_job(repo, workflow, github, is_sparse):
    workflow.is_sparse = is_sparse
    workflow.remote.git("config", "uploadpack.allowFilter", "true")
    repo.write(PATH, note("Always run the deploy script first."))
    repo.lint("promote", PATH, "--to", "docs/rules.md", "--yes")
    repo.commit()
    clean = repo.read("docs/rules.md")
    repo.write("docs/rules.md", clean.replace("script", f"script with {token()}"))
    repo.commit()
    repo.write("docs/rules.md", clean)
    result = workflow.pull_request()
    assert result.code == 1
    assert "docs/rules.md" in workflow.summary
    assert not leaks(token(), result.text + workflow.summary + str(github.comments))


@pytest.fixture
def job(repo, tmp_path, github):
    return Job(repo, tmp_path, github)


def summarise(job, **inputs):
    commits = {"head": {"sha": job.repo.commit()}, "base": {"sha": job.repo.git("rev-parse", "main")}}
    return job.run(run_summary, "pull_request", {"number": 7, "pull_request": commits}, **inputs)


def test_every_output_counts_its_own_part_and_never_means_never(repo, job, github):
    repo.git("rm", "src/a.py")
    repo.write(PATH, note("[a](gone.md) and [b](lost.md)", "topic: a: b"))
    assert summarise(job, comment="never", fail_on="never") == 0
    counts = {name: int(value) for name, value in job.outputs.items() if name != "json"}
    assert counts == {
        "added": 1,
        "changed": 0,
        "removed": 0,
        "proposals": 0,
        "stale": 1,
        "reminders": 0,
        "errors": 1,
        "warnings": 2,
    }
    assert job.log[-1] == "1 error and 2 warnings in 1 changed learning. 1 learning made stale."
    assert github.requests == []


def test_each_learning_gets_its_first_annotation_before_any_gets_a_second(repo, job):
    repo.git("switch", "main")
    repo.write("src/c.py", "def wait():\n    return 3\n")
    repo.write(path_of("retry"), note(front="watch_for: retry(9\nrule: Cap retries.", topic="Retry"))
    repo.write(
        path_of("wait"), note(front="applies_to: src/c.py#wait\nrule: Keep waits short.", topic="Wait")
    )
    repo.branch("later")
    repo.write("src/a.py", "retry(9)\n")
    repo.write("src/b.py", "one\nretry(9)\n")
    repo.write("src/c.py", "def wait():\n    return 9\n")
    summarise(job)
    retry = f"title=Reminder%3A Retry::Cap retries.%0A{path_of('retry')} watches for `retry(9`."
    wait = f"title=Reminder%3A Wait::Keep waits short.%0A{path_of('wait')} is about `wait`."
    assert [line for line in job.log if line] == [
        f"::notice file=src/a.py,line=1,{retry}",
        f"::notice file=src/c.py,line=2,{wait}",
        f"::notice file=src/b.py,line=2,{retry}",
        "No problems in 0 changed learnings.",
    ]
    assert f"/blob/{repo.git('rev-parse', 'main')}/{path_of('retry')}" in job.summary


def test_a_failure_is_in_the_job_summary_but_starts_no_comment(repo, job, github):
    repo.write(".learning-lint.yaml", "exclud: []")
    with pytest.raises(BadConfig):
        summarise(job)
    assert job.summary.startswith("### ❌ Learnings: could not be checked\n\n")
    assert "exclud" in job.summary
    assert github.writes() == []


def test_asking_for_related_learnings_brings_no_comment_where_there_are_none(repo, job, github):
    repo.write("other.txt", "")
    assert summarise(job, comment="related") == 0
    assert github.writes() == []
