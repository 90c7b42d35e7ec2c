import pytest

from learning_hooks import api
from tests.notes import PATH, note, path_of, token

RULE = "Always cap the importer's retries at *three*."


def promoted(repo, *arguments, body=RULE):
    repo.write(PATH, note(body))
    assert repo.lint("promote", PATH, "--yes", *arguments).code == 0


def edit(repo, path, old, new):
    assert old in repo.read(path)
    repo.write(path, repo.read(path).replace(old, new))


def list_findings(repo, *paths):
    return [(finding.path, finding.rule) for finding in api.check(repo.root, paths).findings]


@pytest.mark.parametrize("target", ["GEMINI.md", "docs/rules.md", "api/AGENTS.md", ".cursor/rules/a.mdc"])
def test_drift_is_found_in_any_target_and_by_its_name(repo, target):
    promoted(repo, "--to", target)
    assert list_findings(repo, target) == []
    edit(repo, PATH, "three", "five")
    assert (
        list_findings(repo)
        == list_findings(repo, target)
        == list_findings(repo, PATH)
        == [(target, "drifted-rule")]
    )
    (repo.root / PATH).unlink()
    repo.commit()
    assert list_findings(repo) == [(target, "drifted-rule")]


@pytest.mark.parametrize(
    ("old", "new", "drifts"),
    [
        ("*three*", "_three_", False),
        ("retries at", "retries\nat", False),
        ("1) Wait", "2. Wait", False),
        ("```", "~~~", False),
        ("Always", "<!-- learning-lint: ignore[stale] kept on purpose -->\nAlways", False),
        ("`n > 3`", "`n >= 3`", True),
        ("`n > 3`", "`n - 3`", True),
        ("Wait", "Do not wait", True),
        ("author: ana", "author: ana\nstatus: deprecated", True),
    ],
)
def test_only_a_change_of_meaning_is_drift(repo, old, new, drifts):
    promoted(repo, body=f"{RULE}\n\n1) Wait if `n > 3`.\n\n```sh\nmake\n```")
    edit(repo, PATH, old, new)
    assert (("CLAUDE.md", "drifted-rule") in list_findings(repo)) == drifts


def test_a_learning_that_git_ignores_is_not_gone(repo):
    repo.write(".gitignore", "thoughts/\n")
    promoted(repo)
    (repo.root / PATH).unlink()
    assert list_findings(repo) == []


def test_a_wiped_rule_is_reported_by_the_change_that_wiped_it(repo):
    promoted(repo)
    repo.branch()
    repo.write("CLAUDE.md", "# Shop\n\nRun the tests before you push.\n")
    assert list_findings(repo) == list_findings(repo, "CLAUDE.md") == [(PATH, "lost-rule")]
    repo.commit()
    assert [finding.rule for finding in api.summary(repo.root, "main").findings] == ["lost-rule"]
    assert repo.lint("promote", PATH, "--force", "--yes").code == 0
    assert list_findings(repo) == []


@pytest.mark.parametrize(
    "said", ["- Always cap the importer's retries at three.", "- We have retry limits.", PATH]
)
def test_a_rule_that_a_person_promoted_by_hand_is_not_lost(repo, said):
    repo.write(PATH, note(RULE, "promoted_to: CLAUDE.md"))
    repo.write("CLAUDE.md", f"# Shop\n\n{said}\n")
    assert list_findings(repo) == []


@pytest.mark.parametrize(
    ("files", "over"),
    [
        ({"CLAUDE.md": "line\n" * 201}, True),
        ({"AGENTS.md": "line\n" * 600}, False),
        ({"AGENTS.md": "é" * 16385}, True),
        ({".cursor/rules/a.mdc": "line\n" * 500}, False),
        ({".cursor/rules/a.mdc": "line\n" * 501}, True),
        ({"GEMINI.md": "line\n" * 51, ".learning-lint.yaml": "promotion: {max_lines: 50}"}, True),
        ({"CLAUDE.md": "line\n" * 201, ".learning-lint.yaml": "promotion: {max_lines: 300}"}, False),
    ],
)
def test_budgets_are_each_agents_own(repo, files, over):
    for path, text in files.items():
        repo.write(path, text)
    assert list_findings(repo) == [(next(iter(files)), "over-budget")] * over


def test_a_promoted_rule_is_scanned_for_secrets_and_the_rest_of_its_file_is_not(repo):
    repo.write("CLAUDE.md", f"Theirs: {token(1)}\n")
    promoted(repo)
    assert list_findings(repo) == []
    edit(repo, "CLAUDE.md", "retries at", f"retries with {token()} at")
    result = repo.lint("check", "CLAUDE.md")
    assert result.code == 1
    assert "CLAUDE.md:6" in result.out
    assert token() not in result.text


def test_redaction_takes_the_copy_in_a_promoted_rule_which_stays_ours(repo):
    value = "-".join(["Plover", "ledge", "4071"])
    promoted(repo, body=f"Always type {value} at the staging prompt.")
    repo.write(path_of("access"), note(f"The staging password is `{value}`.", topic="Access"))
    assert value not in repo.lint("check", "--fix", "--unsafe-fixes").text
    assert not any(value.encode() in content for content in repo.files().values())
    assert repo.lint("promote", PATH, "--undo", "--yes").code == 0
    assert not repo.exists("CLAUDE.md")


def test_promoted_rules_that_cannot_be_read_do_not_pass_as_checked(repo):
    promoted(repo)
    repo.write("CLAUDE.md", repo.files()["CLAUDE.md"] + b"caf\xe9\n")
    repo.write("AGENTS.md", b"caf\xe9\n")
    assert list_findings(repo) == [("CLAUDE.md", "unreadable")]


@pytest.mark.parametrize(("old", "new"), [("-->\n", "--> "), ("-->\n", "--> Note.\n"), ("<!--", "> <!--")])
def test_a_rule_is_scanned_though_its_marker_was_damaged(repo, old, new):
    promoted(repo)
    edit(repo, "CLAUDE.md", old, new)
    edit(repo, "CLAUDE.md", "importer's", token())
    assert list_findings(repo) == [("CLAUDE.md", "drifted-rule"), ("CLAUDE.md", "credential")]
