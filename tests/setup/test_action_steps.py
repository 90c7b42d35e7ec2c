import pytest

from learning_hooks.setup.action_steps import lacks_promote_job, list_workflow_files, uses_action
from tests.setup.plain_folder import PlainFolder

REPORTS = "jobs: {a: {steps: [{uses: acme/learning-lint@v1}]}, b: {steps: [{run: make}]}}"
PROMOTES = "jobs: {a: {steps: [{uses: acme/learning-lint@v1, with: {mode: ' Promote '}}]}}"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("step", "is_ours"),
    [
        ({"uses": "Acme/Learning-Lint@v1"}, True),
        ({"uses": "acme/fork@v1", "name": "learning-lint"}, True),
        ({"uses": "acme/other@v1", "name": "Lint"}, False),
        ({"run": "make", "name": "learning-lint"}, False),
        ("learning-lint", False),
    ],
)
def test_our_step_is_known_by_its_action_or_by_the_name_that_init_gives_it(step, is_ours):
    assert uses_action(step) is is_ours


def test_only_the_yaml_files_at_the_top_of_the_folder_are_workflows(folder):
    disk = folder.open({f"ci/{name}": "" for name in ("b.yml", "a.yaml", "c.yml.old", "old/d.yml")}).disk
    assert list_workflow_files(disk, "ci") == ["ci/a.yaml", "ci/b.yml"]


@pytest.mark.parametrize(
    ("files", "lacks"),
    [
        ({}, False),
        ({".gitea/workflows/a.yml": REPORTS}, True),
        ({".github/workflows/a.yml": REPORTS, ".forgejo/workflows/b.yml": PROMOTES}, False),
        ({".github/workflows/a.yml": REPORTS, ".github/workflows/b.yml": PROMOTES + "}"}, True),
        ({".github/workflows/a.yml": REPORTS, ".github/workflows/b.yml": b"\xff\x00"}, True),
    ],
    ids=["no workflow", "reports only", "promotes elsewhere", "beside broken YAML", "beside no text"],
)
def test_the_promote_job_may_be_in_any_workflow_that_can_run(folder, files, lacks):
    assert lacks_promote_job(folder.open(files).disk) is lacks
