import pytest

from learning_hooks.distill.commands import is_new_try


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
