import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.github.commits import find_comparison
from tests.github.in_process import Job
from tests.notes import PATH, note, path_of, token
from tests.repository import Repository

NOTHING = "0" * 40


@pytest.fixture
def leak(repo):
    """A branch whose secret lies deeper than the first fetch reaches, off a base that has moved on."""
    repo.write(path_of("old"), note(topic="Zebras"))
    repo.branch()
    repo.write(PATH, note(token()))
    commit = repo.commit()
    repo.write(PATH, note())
    for _ in range(55):
        repo.commit()
    repo.git("switch", "main")
    repo.write(path_of("theirs"), note(topic="Camels"))
    repo.commit()
    repo.git("switch", "change")
    return commit


def test_a_shallow_pull_request(workflow, leak):
    result = workflow.pull_request()
    assert (result.code, workflow.outputs["added"]) == (1, "1")
    assert leak[:12] in result.out


@pytest.mark.parametrize(
    "before", ["main~1", NOTHING, "f" * 40, None], ids=["push", "new branch", "forced", "merge group"]
)
def test_other_events(repo, workflow, github, leak, before):
    repo.git("push", str(workflow.remote.root), "change")
    head = repo.git("rev-parse", "HEAD")
    event = {"ref": "refs/heads/change", "before": repo.git("rev-parse", before or "main"), "after": head}
    group = {"merge_group": {"base_sha": event["before"], "head_sha": head}}
    result = workflow.run("push", event, "change") if before else workflow.run("merge_group", group, "change")
    assert (result.code, workflow.outputs["added"], github.writes()) == (1, "1", [])
    assert leak[:12] in result.out


def test_the_first_push_of_all(repo, workflow):
    repo.write(PATH, note())
    assert (
        workflow.run("push", {"ref": "refs/heads/main", "before": NOTHING, "after": repo.commit()}).code == 0
    )
    assert workflow.outputs["added"] == "1"


def test_commits_that_cannot_be_fetched_are_exit_2_with_the_remedy(repo, workflow):
    event = {"merge_group": {"base_sha": "f" * 40, "head_sha": repo.commit()}}
    result = workflow.run("merge_group", event, fail_on="never")
    assert result.code == 2
    assert "fetch-depth: 0" in result.out


def test_a_branch_with_no_common_history(repo, workflow):
    repo.commit()
    repo.git("switch", "--orphan", "alone")
    repo.write(PATH, note())
    event = {"ref": "refs/heads/alone", "before": NOTHING, "after": repo.commit()}
    repo.git("push", str(workflow.remote.root), "alone")
    assert (workflow.run("push", event, "alone").code, workflow.outputs["added"]) == (0, "1")


EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"


@pytest.fixture
def job(repo, tmp_path, github):
    return Job(repo, tmp_path, github)


def push(before, after, branch="main"):
    return "push", {"ref": f"refs/heads/{branch}", "before": before, "after": after}


def pull_request(base, head):
    return "pull_request", {"pull_request": {"base": {"sha": base}, "head": {"sha": head}}}


def test_what_is_compared_on_the_default_branch(repo, job):
    first, last = repo.commit(), repo.commit()
    assert job.run(find_comparison, "schedule") == (EMPTY_TREE, last, [])
    assert job.run(find_comparison, *push(first, last)) == (first, last, [last, f"^{first}"])
    assert job.run(find_comparison, *push(first, NOTHING, "deleted")) == (last, last, [])
    assert job.run(find_comparison, *push(NOTHING, last)) == (EMPTY_TREE, last, [last])
    assert job.log == []
    assert job.run(find_comparison, *push("f" * 40, last)) == (EMPTY_TREE, last, [last])
    assert job.log == [
        "::notice title=learning-lint::The commit before this push is gone or unrelated,"
        " so the whole branch is checked."
    ]


def test_a_pull_request_is_compared_as_its_trial_merge_only_if_that_is_checked_out(repo, job):
    start, base = repo.commit(), repo.commit()
    repo.git("switch", "--detach", start)
    head = repo.commit("Theirs")
    assert job.run(find_comparison, *pull_request(base, head)) == (start, head, [head, f"^{base}"])
    repo.git("switch", "--detach", base)
    repo.git("merge", "--no-edit", head)
    merge = repo.git("rev-parse", "HEAD")
    assert job.run(find_comparison, *pull_request(start, head)) == (base, merge, [head, f"^{base}"])


def test_commits_must_be_named_by_their_ids(job):
    with pytest.raises(CannotRun, match="does not name its commits by their ids"):
        job.run(find_comparison, *pull_request("main", "f" * 40))


def test_a_full_clone_gets_the_commits_that_it_lacks_and_stays_full(repo, job, tmp_path):
    base = repo.commit()
    repo.git("clone", repo.root.as_uri(), str(tmp_path / "clone"))
    head = repo.commit()
    comparison = job.run(find_comparison, *pull_request(base, head), path=str(tmp_path / "clone"))
    assert comparison == (base, head, [head, f"^{base}"])
    assert Repository(tmp_path / "clone").git("rev-parse", "--is-shallow-repository") == "false"


def test_a_first_push_is_fetched_with_its_whole_history(repo, job, tmp_path):
    first, last = repo.commit(), repo.commit()
    repo.git("clone", "--depth=1", repo.root.as_uri(), str(tmp_path / "clone"))
    job.run(find_comparison, *push(NOTHING, last), path=str(tmp_path / "clone"))
    assert Repository(tmp_path / "clone").git("rev-list", last).split() == [last, first]


def test_a_new_branch_is_checked_whole_while_the_remote_has_no_default_branch(repo, job, tmp_path):
    last = repo.commit()
    repo.git("branch", "--move", "first")
    repo.git("clone", repo.root.as_uri(), str(tmp_path / "clone"))
    comparison = job.run(find_comparison, *push(NOTHING, last, "first"), path=str(tmp_path / "clone"))
    assert comparison == (EMPTY_TREE, last, [last])
