import pytest

from learning_hooks.agents.agent import comma_list
from learning_hooks.promote.scope import declared_scope
from learning_hooks.repo.disk import Disk


@pytest.fixture
def scope(tmp_path):
    (tmp_path / "src/api").mkdir(parents=True)
    (tmp_path / "src/api/a.py").touch()
    return lambda *patterns: declared_scope(list(patterns), Disk(str(tmp_path)))


@pytest.mark.parametrize(
    ("written", "globs"),
    [
        (["*.py"], ["**/*.py"]),
        (["/*.py", "./a.txt"], ["*.py", "a.txt"]),
        (["src"], ["src/**"]),
        (["lib/a/"], ["lib/a/**"]),
        (["web/*.{ts,tsx}"], ["web/*.ts", "web/*.tsx"]),
        (["app/[id]/[[...slug]]/page.tsx"], [r"app/\[id\]/\[\[...slug\]\]/page.tsx"]),
        (["c/*.[ch]", "db/[0-9]*.sql"], ["c/*.[ch]", "db/[0-9]*.sql"]),
        (['"src/**"', "`src/api/a.py`", "'src/api/**"], ["src/**"]),
        (["src/**/*.py", "*.py", "src/*.ts"], ["**/*.py", "src/*.ts"]),
        (["src/*", "src/**/*.py"], ["src/*", "src/**/*.py"]),
        (["src", "**"], []),
    ],
)
def test_globs_mean_the_same_to_an_agent(scope, written, globs):
    assert list(scope(*written).globs) == globs


def test_a_comma_separated_key_has_neither_backslashes_nor_stray_commas(scope):
    assert comma_list(list(scope("app/[id]/*", "a,b/*").globs)) == "app/[[]id[]]/*,a?b/*"


def test_what_a_format_cannot_say_is_said_in_words(scope):
    found = scope("src/api/**", "src/[id]/*.py", "!*.md")
    assert found.folder == "src"
    assert found.worded("Do.", has_globs=False) == "For `src/api/**`, `src/[id]/*.py` except `**/*.md`: Do."
    assert found.worded("Do.", has_globs=True) == "For all files except `**/*.md`: Do."
