import json
import re

import pytest
import yaml

from learning_hooks.core.errors import Refused
from learning_hooks.setup.origin import Origin
from learning_hooks.setup.wiring import Offer
from learning_hooks.setup.workflow import Workflows
from tests.notes import PATH, note
from tests.repository import PROJECT, posix_only
from tests.setup.plain_folder import PlainFolder, texts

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


ORIGIN = Origin("https://github.com/acme/learning-lint", "v2")
NEVER_FAILS = ", which reports but never fails"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("text", "wired", "detail"),
    [
        (workflow("pull_request_target"), True, ""),
        (workflow(steps=f"{{run: git clone $URL .}}, {ACTION}"), True, ""),
        (workflow(steps=f"{ACTION}, {CHECKOUT}, {ACTION}"), True, ""),
        (
            workflow(steps=f"{{run: make}}, {ACTION}, {CHECKOUT}"),
            False,
            " has no actions/checkout step before ours",
        ),
        (workflow(steps=ACTION, job="if: success(), "), False, " has no actions/checkout step before ours"),
        (workflow(job="continue-on-error: true, "), True, NEVER_FAILS),
        (workflow(steps=f"{CHECKOUT}, {{run: learning-lint, continue-on-error: true}}"), True, NEVER_FAILS),
        (
            workflow(steps=f"{CHECKOUT}, {{uses: a/learning-lint@v1, with: {{fail-on: never}}}}"),
            True,
            NEVER_FAILS,
        ),
        (filtered("branches: [master]"), True, ""),
        (filtered("types: [closed]"), False, " lacks opened and synchronize in its `types`"),
        (filtered("paths: src/**"), False, " leaves out thoughts/shared/learnings by its `paths`"),
    ],
)
def test_what_is_said_of_a_workflow_that_init_would_not_change(folder, text, wired, detail):
    assert Workflows(folder.open({FILE: text})).wire(None) == (wired, FILE + detail, None)


@pytest.mark.parametrize(
    ("condition", "wired", "detail"),
    [
        ("${{ !cancelled() }}", True, ""),
        ("always()", True, ""),
        ("vars.A &&\n  vars.B", True, ", when `vars.A && vars.B`"),
        ("github.event_name == 'push' || vars.A", True, ", when `{}`"),
        ("github.event_name == 'push' || github.event_name == 'pull_request'", True, ", when `{}`"),
        (
            "github.event_name == 'push' || github.event_name == 'schedule'",
            False,
            " skips it on pull requests: `if: {}`",
        ),
        ("github.event_name != 'pull_request'", False, " skips it on pull requests: `if: {}`"),
        ("github.ref == 'refs/heads/main'", False, " skips it on pull requests: `if: {}`"),
    ],
)
def test_a_condition_is_decided_where_it_can_be_and_is_else_quoted(folder, condition, wired, detail):
    text = workflow(steps=f"{CHECKOUT}, {{run: learning-lint, if: {json.dumps(condition)}}}")
    assert Workflows(folder.open({FILE: text})).wire(None) == (wired, FILE + detail.format(condition), None)


def test_a_workflow_that_calls_itself_is_followed_once(folder):
    text = f"on: pull_request\njobs: {{a: {{uses: ./{FILE}}}, b: {{steps: [{CHECKOUT}, {ACTION}]}}}}"
    assert Workflows(folder.open({FILE: text})).wire(None) == (True, FILE, None)


def test_of_two_faulty_workflows_the_one_that_init_can_mend_is_named_and_mended(folder):
    workflows = Workflows(
        folder.open({".github/workflows/a.yml": workflow("push"), FILE: filtered("paths: [src]")})
    )
    assert workflows.wire(None) == (
        False,
        f"{FILE} leaves out thoughts/shared/learnings by its `paths`",
        "learning-lint init",
    )
    assert texts(workflows.offer(None).changes) == {
        FILE: filtered('paths: [src, "thoughts/shared/learnings/**"]')
    }


@pytest.mark.parametrize(
    ("origin", "fix"), [(ORIGIN, "learning-lint init"), (None, "learning-lint init --url URL --rev REV")]
)
def test_other_files_that_cannot_be_read_are_not_our_concern(folder, origin, fix):
    files = {
        FILE: "uses: ./.github/workflows/a.yml\n}",
        ".github/workflows/a.yml": b"\xff\x00",
        ".gitlab-ci.yml": "",
    }
    assert Workflows(folder.open(files)).wire(origin) == (False, "no workflow runs learning-lint", fix)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({FILE: workflow("push")}, f"{FILE} does not run on pull requests"),
        ({FILE: workflow() + "}"}, f"{FILE} is not valid YAML at line 3"),
        ({OUR_FILE: "on: push\n"}, f"{OUR_FILE} is there already, and does not run learning-lint"),
    ],
)
def test_no_workflow_is_offered_beside_a_faulty_one_or_over_another(folder, files, reason):
    with pytest.raises(Refused, match=f"^{reason}$"):
        Workflows(folder.open(files)).offer(ORIGIN)


@pytest.mark.parametrize(("path", "origin"), [(OUR_FILE, None), (FILE, ORIGIN)])
def test_the_promote_job_is_added_only_to_our_file_and_only_with_a_revision(folder, path, origin):
    offer = Workflows(folder.open({path: EARLIER_WORKFLOW})).offer(origin)
    assert not offer.changes
    assert offer.remark.startswith("No workflow runs the Action with `mode: promote`")


def test_our_earlier_workflow_keeps_its_line_endings_and_is_then_complete(folder):
    offer = Workflows(folder.open({OUR_FILE: EARLIER_WORKFLOW.replace("\n", "\r\n")})).offer(ORIGIN)
    text = texts(offer.changes)[OUR_FILE]
    assert set(re.findall(r"\r?\n", text)) == {"\r\n"}
    assert "branches: [main]" in text
    assert "Allow GitHub Actions to create and approve pull requests" in offer.remark
    assert Workflows(folder.open({OUR_FILE: text})).offer(ORIGIN) == Offer()


@pytest.mark.parametrize("ref", ["refs/heads/master", "refs/remotes/origin/master"])
def test_promotions_follow_the_usual_branch_and_not_the_one_checked_out(repo, opened, ref):
    repo.git("switch", "--create", "change")
    repo.git("update-ref", ref, repo.commit())
    assert "branches: [master]" in texts(Workflows(opened()).offer(ORIGIN).changes)[OUR_FILE]


def test_the_remotes_default_branch_is_the_one_that_counts(repo, opened):
    repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/develop")
    assert "branches: [develop]" in texts(Workflows(opened()).offer(ORIGIN).changes)[OUR_FILE]
    repo.write(FILE, filtered("branches: [main]"))
    assert Workflows(opened()).wire(None).detail == f"{FILE} leaves out pull requests into develop"


@pytest.mark.parametrize(
    ("text", "wired", "detail"),
    [
        ("a: {script: [make]}\nb: {script: learning-lint}", True, ".gitlab-ci.yml, job b"),
        (
            "a: {script: [learning-lint], when: manual}",
            False,
            "the job a in .gitlab-ci.yml does not start on merge requests",
        ),
        (
            ".a: {script: [learning-lint]}",
            False,
            "no job in .gitlab-ci.yml runs learning-lint; its docs/ci.md has one to copy",
        ),
    ],
)
def test_a_gitlab_job_counts_only_if_it_starts_by_itself(folder, text, wired, detail):
    assert Workflows(folder.open({".gitlab-ci.yml": text})).wire(None) == (wired, detail, None)


@pytest.mark.parametrize(
    ("rules", "wired"),
    [
        ("""{if: $CI_PIPELINE_SOURCE == "merge_request_event"}""", True),
        ("""{if: $CI_PIPELINE_SOURCE == "merge_request_event", when: never}, {when: always}""", False),
        ("{if: $CI_MERGE_REQUEST_IID, when: manual}", False),
        ("{if: $CI_MERGE_REQUEST_DRAFT, when: never}, {if: $CI_MERGE_REQUEST_ID}", True),
    ],
)
def test_a_gitlab_rule_may_keep_the_job_from_merge_requests(folder, rules, wired):
    text = f"a: {{script: [learning-lint], rules: [{rules}]}}"
    assert Workflows(folder.open({".gitlab-ci.yml": text})).wire(None).wired is wired
