import json
import re

import pytest
import yaml

from learning_hooks.setup.workflow import Workflows
from tests.notes import PATH, note
from tests.repository import PROJECT, posix_only

FILE = ".github/workflows/ci.yml"
CHECKOUT, ACTION = "{uses: actions/checkout@v7}", "{uses: acme/learning-lint@v1}"


def workflow(on="pull_request", steps=f"{CHECKOUT}, {ACTION}", job=""):
    return f"on: {on}\njobs: {{a: {{{job}steps: [{steps}]}}}}\n"


def filtered(filters):
    return workflow(f"{{pull_request: {{{filters}}}}}")


@pytest.fixture(autouse=True)
def learnings(repo):
    repo.write(PATH, note())
    repo.write("docs/notes/build/a.md", "# A")
    repo.write(".learning-lint.yaml", "folders: {docs/notes: plain}")


@pytest.mark.parametrize(
    "text",
    [
        workflow(),
        workflow("[push, pull_request]"),
        workflow("{pull_request: }"),
        filtered("paths: ['**.md']"),
        filtered("paths: ['**', '!thoughts/**', '**/learnings/**']"),
        filtered("paths-ignore: ['*.md', 'docs/*'], branches: [ma*], types: [opened, synchronize]"),
        workflow(steps=f"{CHECKOUT}, {{run: 'pip install . && learning-lint check --since main'}}"),
        workflow(job="if: \"github.event_name == 'pull_request'\", "),
    ],
)
def test_workflows_that_check_a_pull_request(repo, opened, text):
    repo.write(FILE, text)
    assert Workflows(opened()).wire(None) == (True, FILE, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (workflow("push"), "does not run on pull requests"),
        (filtered("paths: ['thoughts/*', 'docs/**']"), "leaves out thoughts/shared/learnings by"),
        (filtered("paths: ['thoughts/**', 'docs/notes/*']"), "leaves out docs/notes by"),
        (filtered("paths: ['**', '!thoughts/**']"), "leaves out thoughts"),
        (filtered("paths: [thoughts, docs]"), "leaves out docs/notes, thoughts"),
        (filtered("paths-ignore: ['**/*.md']"), "`paths-ignore`"),
        (filtered("types: [closed]"), "`types`"),
        (filtered("types: opened"), "lacks synchronize"),
        (filtered("branches: ['release/**']"), "into main"),
        (workflow(job="if: false, "), "`if: false`"),
        (workflow(job="if: \"${{ github.event_name == 'push' }}\", "), "skips it"),
        (workflow(steps=ACTION), "no actions/checkout"),
        (workflow(steps=f"{CHECKOUT}, {{uses: a/learning-lint@v1, with: {{mode: promote}}}}"), "no workflow"),
        (
            workflow(steps=f"{CHECKOUT}, {{name: learning-lint, run: pip install learning-lint}}"),
            "no workflow",
        ),
        (workflow() + "}", "not valid YAML"),
    ],
)
def test_workflows_that_do_not(repo, opened, text, cause):
    repo.write(FILE, text)
    wire = Workflows(opened()).wire(None)
    assert not wire.wired
    assert cause in wire.detail


def test_a_called_workflow_counts_and_one_in_a_subfolder_does_not(repo, opened):
    repo.write(".github/workflows/old/ci.yml", workflow())
    repo.write(".github/workflows/shared.yml", workflow("workflow_call"))
    assert not Workflows(opened()).wire(None).wired
    repo.write(FILE, "on: pull_request\njobs: {a: {uses: ./.github/workflows/shared.yml}}")
    assert Workflows(opened()).wire(None).wired


def test_init_widens_paths(repo, opened):
    repo.write(FILE, filtered("paths: ['**', '!docs/**']"))
    assert Workflows(opened()).wire(None).fix == "learning-lint init"
    repo.lint("init", "--yes")
    assert "['**', '!docs/**', \"docs/notes/**\"]" in repo.read(FILE)
    assert Workflows(opened()).wire(None).wired


def test_gitlab(repo, opened):
    repo.write(".gitlab-ci.yml", "a: {script: [!reference [.b, script]]}\n")
    printed = repo.lint("init", "--yes", "--url", "https://github.com/acme/learning-lint", "--rev", "v1").out
    assert "docs/ci.md" in printed
    assert not repo.exists(".github")
    for only, wired in (("main", False), ("merge_requests", True)):
        repo.write(".gitlab-ci.yml", f"a: {{script: [learning-lint check], only: [{only}]}}\n")
        assert Workflows(opened()).wire(None).wired == wired


def example(page, language):
    text = (PROJECT / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"(?s)```{language}\n(.*?)```", text)[1]


@posix_only
def test_the_documented_gitlab_job_reports_everything_and_fails_only_for_the_change(repo, opened):
    repo.write(".gitlab-ci.yml", example("ci.md", "yaml"))
    assert repo.run("check-jsonschema", "--builtin-schema", "vendor.gitlab-ci", ".gitlab-ci.yml").code == 0
    assert Workflows(opened()).wire(None).wired
    script = "\n".join(yaml.safe_load(example("ci.md", "yaml"))["learnings"]["script"])
    base = repo.commit()
    repo.write(PATH, note(front="topic: a: b"))
    repo.commit()
    for given, code in (("", 0), (base, 1)):
        assert repo.run("bash", "-ec", script, env={"CI_MERGE_REQUEST_DIFF_BASE_SHA": given}).code == code
        assert [each["check_name"] for each in json.loads(repo.read("gl-code-quality-report.json"))] == [
            "invalid-yaml"
        ]


def test_the_documented_problem_matcher_reads_our_lines(repo):
    [task] = json.loads(example("ci.md", "json"))["tasks"]
    repo.write(PATH, note(front="topic: a: b"))
    printed = repo.lint(*task["command"].split()[1:]).out
    [found] = re.findall(task["problemMatcher"]["pattern"]["regexp"], printed, re.M)
    assert found[:5] == (PATH, "5", "8", "error", "invalid-yaml")


FROM = ("--url", "https://github.com/acme/learning-lint", "--rev", "v2")
OUR_FILE = ".github/workflows/learnings.yml"
EARLIER_WORKFLOW = """\
name: Learnings
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  learnings:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: learning-lint
        uses: "acme/learning-lint@v1"
"""


def test_init_writes_both_jobs_with_the_least_permissions(repo, opened):
    repo.git("switch", "--create", "trunk")
    repo.lint("init", "--yes", *FROM)
    written = yaml.load(repo.read(OUR_FILE), yaml.BaseLoader)
    jobs = written["jobs"]
    assert written["on"]["push"] == {"branches": ["trunk"]}
    assert written["permissions"] == {}
    assert jobs["learnings"]["permissions"] == {"contents": "read", "pull-requests": "write"}
    assert jobs["promote"]["permissions"] == {"contents": "write", "pull-requests": "write"}
    assert jobs["promote"]["steps"][-1]["with"] == {"mode": "promote", "unasked": "0"}
    assert Workflows(opened()).wire(None) == (True, OUR_FILE, None)


def test_the_workflow_that_init_wrote_earlier_gains_the_promote_job(repo):
    repo.write(OUR_FILE, EARLIER_WORKFLOW)
    repo.lint("init", "--yes", *FROM)
    assert "mode: promote" in repo.read(OUR_FILE)
    assert repo.read(OUR_FILE).count("acme/learning-lint@v2") == 2


def test_a_workflow_that_somebody_added_to_is_left_and_the_missing_job_is_named(repo):
    repo.write(OUR_FILE, f"# Ours.\n{EARLIER_WORKFLOW}")
    assert "mode: promote" in repo.lint("init", "--yes", *FROM).out
    assert repo.read(OUR_FILE) == f"# Ours.\n{EARLIER_WORKFLOW}"


def test_the_readme_shows_the_jobs_that_init_writes(repo):
    def outline(workflow):
        jobs = workflow["jobs"].values()
        return [
            (job["if"], job["permissions"], job.get("concurrency"), job["steps"][-1].get("with"))
            for job in jobs
        ]

    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    shown = re.search(rf"(?s)# {OUR_FILE}\n(.*?)```", readme)[1]
    repo.lint("init", "--yes", *FROM)
    assert outline(yaml.safe_load(shown)) == outline(yaml.safe_load(repo.read(OUR_FILE)))
