import tomllib

import yaml

CHECK = "learning-lint check --staged"


def test_a_teams_command_of_the_same_name_is_kept(repo):
    repo.write("lefthook.toml", '[pre-commit.commands.learning-lint]\nrun = "npm run lint"\n')
    repo.lint("init", "--yes")
    commands = tomllib.loads(repo.read("lefthook.toml"))["pre-commit"]["commands"]
    assert commands["learning-lint"] == {"run": "npm run lint"}
    assert commands["learning-lint-2"] == {"run": CHECK}


def test_a_name_in_the_local_file_is_taken_too_and_a_reminder_is_not_doubled(repo):
    repo.write("lefthook.yml", "pre-commit:\n  jobs:\n    - run: learning-lint remind --staged\n")
    repo.write("lefthook-local.yml", "pre-commit:\n  jobs:\n    - {name: learning-lint, run: mine}\n")
    repo.lint("init", "--yes")
    jobs = yaml.safe_load(repo.read("lefthook.yml"))["pre-commit"]["jobs"]
    assert jobs[1:] == [{"name": "learning-lint-2", "run": CHECK}]
