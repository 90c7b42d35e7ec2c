import pytest

from tests.notes import PATH, leaks, note, path_of, token
from tests.repository import Repository


def test_a_secret_that_was_added_and_removed_is_found_once_with_its_commit(repo):
    repo.branch()
    repo.write(PATH, note(token()))
    first = repo.commit()
    repo.write(PATH, note(f"Still {token()}"))
    repo.commit()
    repo.git("rm", PATH)
    repo.commit()
    result = repo.lint("--since", "main", "--format", "json")
    [finding] = result.json["findings"]
    assert result.code == 1
    assert finding["commit"] == first
    assert first[:12] in finding["message"]
    assert not leaks(token(), result.out)


def test_a_value_suppressed_at_the_head_is_suppressed_before(repo):
    repo.branch()
    repo.write(PATH, note(token()))
    repo.commit()
    repo.write(PATH, note(f"{token()} <!-- learning-lint: ignore[credential] revoked -->"))
    repo.commit()
    assert repo.rules("--since", "main") == []


def test_removing_an_old_secret_is_not_adding_one(repo):
    repo.write(PATH, note(token()))
    repo.branch()
    for body in (f"Edited. {token()}", "Removed."):
        repo.write(PATH, note(body))
        repo.commit()
    assert repo.rules("--since", "main") == []


def test_a_shallow_clone_says_what_to_do(repo, tmp_path):
    repo.branch()
    repo.commit()
    repo.commit()
    repo.git("clone", "--depth=1", "--no-single-branch", repo.root.as_uri(), str(tmp_path / "clone"))
    result = Repository(tmp_path / "clone").lint("--since", "origin/main")
    assert result.code == 2
    assert "git fetch --unshallow" in result.err


def promoted_on_a_branch(repo, target):
    repo.write(PATH, note("Always run the deploy script first."))
    assert repo.lint("promote", PATH, "--to", target, "--yes").code == 0
    repo.branch()
    return repo.read(target), repo.read(target).replace("script", f"script with {token()}")


def verdicts(repo):
    results = repo.lint("--since", "main"), repo.lint("summary", "--base", "main")
    assert not any(leaks(token(), result.text) for result in results)
    return [result.code for result in results]


@pytest.mark.parametrize("target", ["CLAUDE.md", "docs/rules.md"])
def test_a_secret_in_a_promoted_rule_of_an_earlier_commit_is_found(repo, target):
    _, leaking = promoted_on_a_branch(repo, target)
    repo.write(target, leaking)
    repo.commit()
    assert repo.rules("--since", "main") == ["credential"]
    repo.git("rm", target)
    repo.commit()
    assert verdicts(repo) == [1, 1]


def test_the_rest_of_an_instruction_file_is_not_judged_in_earlier_commits_either(repo):
    clean, _ = promoted_on_a_branch(repo, "CLAUDE.md")
    for text in (f"{token()}\n\n{clean}", clean):
        repo.write("CLAUDE.md", text)
        repo.commit()
    assert verdicts(repo) == [0, 0]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".learning-lint.yaml", 'exclude: ["**/*.md"]'),
        (".learning-lint.yaml", "folders: {docs: plain}\nexclude: [docs/**]"),
        (".gitattributes", "*.md -diff"),
    ],
)
def test_a_change_cannot_hide_its_promoted_rules(repo, path, text):
    repo.write("docs/rules.md", promoted_on_a_branch(repo, "docs/rules.md")[1])
    repo.write(path, text)
    repo.commit()
    assert verdicts(repo) == [1, 1]
    assert [finding["commit"] for finding in repo.json("--since", "main")["findings"]] == [None]


def test_rules_are_scanned_where_git_has_no_learnings(repo):
    repo.write(".gitignore", "thoughts/\n")
    repo.write("CLAUDE.md", promoted_on_a_branch(repo, "CLAUDE.md")[1].replace("- Always", "Always"))
    repo.commit()
    assert verdicts(repo) == [1, 1]


@pytest.mark.parametrize("target", ["CLAUDE.md", "docs/rules.md"])
def test_rules_saved_as_utf_16_are_refused(repo, target):
    repo.write(target, promoted_on_a_branch(repo, target)[1].encode("utf-16"))
    repo.commit()
    assert verdicts(repo) == [1, 1]
    assert repo.rules(target) == ["unreadable"]


def test_a_new_suppression_in_a_rule_is_pointed_out(repo):
    leaking = promoted_on_a_branch(repo, "CLAUDE.md")[1]
    repo.write(
        "CLAUDE.md", leaking.replace("first.", "first. <!-- learning-lint: ignore[credential] old -->")
    )
    repo.commit()
    assert "a new suppression" in repo.lint("summary", "--base", "main").out


@pytest.mark.parametrize("holder", ["CLAUDE.md", "unscanned/a.md"])
def test_a_copy_that_the_head_does_not_report_hides_no_earlier_one(repo, holder):
    repo.write(".learning-lint.yaml", "folders: {unscanned: {preset: plain, rules: {secrets: off}}}")
    repo.write("CLAUDE.md", "# Shop\n")
    repo.lint("promote", repo.write(path_of("rule"), note("Always cap retries at three.")), "--yes")
    repo.branch()
    repo.write(PATH, note(token()))
    repo.commit()
    repo.git("rm", PATH)
    repo.write(holder, f"Deploy with {token()}\n\n" + repo.read("CLAUDE.md"))
    repo.commit()
    assert repo.rules("--since", "main") == ["credential"]
    assert repo.lint("summary", "--base", "main").code == 1


def test_redacting_the_file_leaves_the_error_about_its_history(repo):
    repo.branch()
    repo.write(PATH, note(token()))
    commit = repo.commit()
    findings = repo.json("check", "--since", "main", "--fix", "--unsafe-fixes")["findings"]
    assert [finding["commit"] for finding in findings] == [commit]
