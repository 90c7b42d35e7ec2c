from tests.notes import PATH, note, token


def test_prek_blocks_a_secret(repo, program):
    repo.lint("init", "--yes", "--url", ".", "--rev", "x", "--skip", "hook")
    repo.write(
        ".pre-commit-config.yaml",
        "repos: [{repo: local, hooks: [{id: a, name: a, entry: learning-lint check --staged,"
        " language: system, pass_filenames: false}]}]",
    )
    assert repo.run(program("prek"), "install").code == 0
    repo.write(PATH, note(token()))
    repo.git("add", "--all")
    assert "error[credential]" in repo.run("git", "commit", "--message", "Learn").text
