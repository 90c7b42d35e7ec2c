import pytest

from learning_hooks.agents.agent import comma_list
from learning_hooks.core.config import Config
from learning_hooks.promote.scope import Scope, cited_scope, declared_scope
from learning_hooks.repo.disk import Disk
from tests.notes import PATH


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


@pytest.mark.parametrize(
    ("written", "globs"),
    [
        (["a.py#run"], ["a.py"]),
        (["build/"], ["**/build/**"]),
        (["lib/**/"], ["lib/**"]),
        (["a.py", "."], []),
        (["a.py", "a`b.py", "a\tb.py"], ["**/a.py"]),
        (["a.py", "b{1..9999}.py", "{a,b}" * 30], ["**/a.py"]),
        (["lib/?.py", "lib/*.py"], ["lib/*.py"]),
        (["lib/a/**", "lib/**"], ["lib/**"]),
    ],
)
def test_odd_patterns_are_spelt_out_or_left_out(scope, written, globs):
    assert scope(*written) == Scope(tuple(globs))


@pytest.mark.parametrize(
    ("globs", "folder"),
    [
        ((), ""),
        (("src/api/a.py",), "src/api"),
        (("src/a*/b/**",), "src"),
        (("src/[ab]/**",), "src"),
        ((r"app/\[id\]/**",), "app/[id]"),
        (("src/a/x/**", "src/b/x/**"), "src"),
        (("src/**", "**/*.py"), ""),
    ],
)
def test_the_folder_of_a_scope_holds_every_match(globs, folder):
    assert Scope(globs).folder == folder


@pytest.mark.parametrize(
    ("cited", "globs"),
    [
        (["web/b.ts", "src/api/a.py"], ("src/api/**", "web/**")),
        (["src/api"], ("src/api/**",)),
        (["src/api/a.py", "src/c.py"], ("src/**",)),
        (["app/[id]/page.tsx"], (r"app/\[id\]/**",)),
        (["top.py", "lib/gone.py", PATH], ()),
    ],
)
def test_cited_files_give_their_folders(repo, cited, globs):
    for path in ("src/api/a.py", "src/c.py", "web/b.ts", "app/[id]/page.tsx", "top.py", PATH):
        repo.write(path, "")
    assert cited_scope(cited, Disk(str(repo.root)), Config()) == Scope(globs)
