import pytest

from tests.notes import PATH, note, path_of, token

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
