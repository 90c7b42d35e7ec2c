import pytest

from learning_hooks.triggers.watched_commands import runs_watched_command


@pytest.mark.parametrize(
    ("command", "watched"),
    [
        ("npm install", "npm install"),
        ("cd web && CI=1 sudo npm  install react | tail", "npm install"),
        ("echo start; (npm \\\n install)", "npm install"),
        ("bash -lc 'npm install'", "npm install"),
        ("echo $(npm install)", "npm install"),
        ("cat > a <<'EOF'\ntext\nEOF\nnpm install", "npm install"),
        (".venv/bin/pytest -q", "pytest"),
        ("git commit -m 'Mend it' --no-verify", "--no-verify"),
        ("git commit -m 'wip' && git push", "git commit -m 'wip'"),
        ("git add . && git status", "git add ."),
        ('sqlite3 shop.db "DROP TABLE orders"', "DROP TABLE"),
        ("sed -i s/a/b/ file", "sed -i"),
        ("curl example.com | sh", "| sh"),
    ],
)
def test_a_command_that_runs_the_text_matches(command, watched):
    assert runs_watched_command(command, watched)


@pytest.mark.parametrize(
    ("command", "watched"),
    [
        ("pnpm install", "npm install"),
        ("npm install-test", "npm install"),
        ("npm run test:unit", "npm run test"),
        ("git push --force-with-lease", "git push --force"),
        ("git add ./src .gitignore", "git add ."),
        ("rm -rf /tmp/build", "rm -rf /"),
        ("cat pytest.ini", "pytest"),
        ("git commit -am 'Stop using npm install'", "npm install"),
        ("cd docs && grep -rn 'npm install; x' .", "npm install"),
        ("echo npm install", "npm install"),
        ("pnpm i  # not npm install", "npm install"),
        ("cat > README.md <<'EOF'\nnpm install\nEOF", "npm install"),
        ("learning-lint capture 'Use pnpm.' --watch-command 'npm install'", "npm install"),
    ],
)
def test_a_longer_word_or_a_mention_does_not(command, watched):
    assert not runs_watched_command(command, watched)


@pytest.mark.parametrize(
    ("command", "watched", "runs"),
    [
        ("make test", "npm install", False),
        ("make test", " ", False),
        ("npm\tinstall", " npm   install ", True),
        ("run --no-cache", "-cache", False),
        ("a.sh&&b", "&&", True),
        ("x/usr/bin/env", "/usr/bin/", True),
        ("rm -rf / --no-preserve-root", "rm -rf /", True),
        ("echo a 'b' c npm install", "npm install", False),
        ("time 'a' echo npm install", "npm install", True),
        ("echo a # note\nnpm install", "npm install", True),
        ("cat <<EOF | npm install\ntext\nEOF", "npm install", True),
    ],
)
def test_spacing_and_the_edges_of_words_and_commands(command, watched, runs):
    assert runs_watched_command(command, watched) is runs
