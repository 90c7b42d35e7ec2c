import pytest

from learning_hooks.distill.commands import is_new_try, list_actions, simple_commands, words_shown


@pytest.mark.parametrize(
    ("failed", "later"),
    [
        ("pytest -x", "cd api && uv run pytest 2>&1 | tail -5"),
        ("pytest tests/a.py", "python -m pytest -q"),
        ("pytest", "pytest -p no:cacheprovider"),
        ("python seed.py", "python3 tools/seed.py"),
        ("./migrate.sh", "bash migrate.sh"),
        ("go test ./...", "CGO_ENABLED=0 go test ./..."),
        ("npm install", "npm install --legacy-peer-deps"),
        ("git push", "git pull --rebase && git push -u origin main"),
        ("git commit -m 'Add a cache'", "git commit -m 'feat: add a cache'"),
        ("gh run view 7 --json actor,url", "gh run view 7 --json url"),
        ("python -c 'import shop; print(shop.a, 1, 2)'", "python3 -c 'import shop; print(shop.a, 1, 2, 3)'"),
    ],
)
def test_a_new_try(failed, later):
    assert is_new_try(failed, later)


@pytest.mark.parametrize(
    ("failed", "later"),
    [
        ("go test ./...", "go vet ./..."),
        ("npm run lint", "npm run build"),
        ("pytest a.py", "cat a.py"),
        ("pytest a.py", "pytest b.py"),
        ("pytest a.py", "pytest a.py --collect-only"),
        ("pytest -m unit", "pytest --markers"),
        ("pytest", "pip install pytest"),
        ("make", "make clean"),
        ("cd apps/api && npx tsc", "cd apps/web && npx tsc"),
        ("make -s test", "make -s clean"),
        ("cargo build", "cargo build --help"),
        ("git stash", "git stash list"),
        ("git -C api push", "git -C api fetch"),
        ("make lint && make test", "make test"),
        ("python -c 'import shop'", "python -c 'import sys; print(sys.path)'"),
        ("python3 - <<EOF\nimport shop\nEOF", "python3 - <<EOF\nprint(1 + 2)\nEOF"),
    ],
)
def test_other_work(failed, later):
    assert not is_new_try(failed, later)


@pytest.mark.parametrize(
    ("command", "simple"),
    [
        ("(cd a && make) || echo 'a; b' | tee log; \n", ["cd a", "make", "echo 'a; b'"]),
        ("make \\\ntest 2>&1\nls", ["make  test 2>&1", "ls"]),
        ("python - <<EOF\nimport a\nEOF", ["python - <<EOF"]),
    ],
)
def test_a_command_is_split_into_the_first_program_of_each_pipeline(command, simple):
    assert simple_commands(command) == simple


def test_only_files_that_are_printed_are_shown():
    assert words_shown("cat 'a b.py' c.py; cat d.py > e.py; wc f.py; tail g.py") == ["a b.py", "c.py", "g.py"]


@pytest.mark.parametrize(
    ("command", "actions"),
    [
        ("CI=1 sudo bin/npm run lint -s x > log", [("npm", ["run", "lint", "-s", "x"], ["run", "lint"])]),
        ("ls; pip3.12 install . x", [("pip", ["install", ".", "x"], ["install"])]),
        ("say 'a/b c' a.txt", [("say", ["'a/b c'", "a.txt"], ["'a/b c'"])]),
        ("# make\nCI=1\n> log", []),
    ],
)
def test_an_action_is_a_program_with_its_arguments_and_verbs(command, actions):
    assert list(list_actions(command)) == actions


@pytest.mark.parametrize(
    ("failed", "later", "expected"),
    [
        ("pytest", "pytest --tb=short", True),
        ("pytest", "pytest -q a.py", False),
        ("pytest a.py", "pytest a.py --lf", True),
        ("pytest tests/", "pytest api/tests", True),
        ("cd apps/api && make", "cd 'api/' && make", True),
        ("ls", "ls", False),
    ],
)
def test_options_and_spellings_may_change_but_not_the_files(failed, later, expected):
    assert is_new_try(failed, later) is expected
