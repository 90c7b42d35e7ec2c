import pytest

from learning_hooks.core.config import Config
from learning_hooks.core.errors import Missing, Unreadable
from learning_hooks.repo.git import Git
from learning_hooks.repo.git_tree import GitTree
from tests.notes import PATH

LINKS = {"link": "src", "src/up": "../link/a.py", "out": "../a.py", "loop": "loop"}


@pytest.fixture(params=["index", "commit"])
def tree(repo, request):
    files = {"src/a.py": "text", "src2/A.md": "text", PATH: "note"}
    targets = [repo.write(f".git/target-{number}", target) for number, target in enumerate(LINKS.values())]
    blobs = repo.git("hash-object", "-w", *targets).split()
    entries = [
        f"--cacheinfo=120000,{blob},{path}".split("=") for path, blob in zip(LINKS, blobs, strict=True)
    ]
    entries.append(["--cacheinfo", f"160000,{'1' * 40},module"])
    paths = [repo.write(path, text) for path, text in files.items()]
    repo.git("update-index", "--add", *(word for entry in entries for word in entry), *paths)
    repo.write("src/a.py", "edited on disk")
    if request.param == "index":
        return GitTree(Git(str(repo.root)), None)
    repo.git("commit", "--message", "Start")
    return GitTree(Git(str(repo.root)), "HEAD")


def test_only_a_file_within_the_limit_is_read(tree):
    with pytest.raises(Unreadable, match="over the limit"):
        tree.read("src/a.py", 3)
    assert tree.read("src/a.py", 4) == b"text"
    with pytest.raises(Unreadable, match="symbolic link"):
        tree.read("link", 100)
    tree.preload(["src", "module", "gone"])
    for path in ("src", "module", "gone"):
        with pytest.raises(Missing):
            tree.read(path, 100)


def test_paths_are_listed_and_followed_as_git_has_them(tree):
    there = [".", "src", "src/./a.py", "link/unseen", "module/unseen"]
    assert list(filter(tree.exists, [*there, "gone", "src/gone", "src/a.py/gone"])) == there
    resolved = {
        "link/a.py": "src/a.py",
        "link/up": "src/a.py",
        "gone": "gone",
        "out": None,
        "loop": None,
        "..": None,
    }
    assert {path: tree.resolve(path) for path in resolved} == resolved
    assert tree.files("src") == ["src/a.py", "src/up"]
    assert tree.files("") == ["link", "loop", "out", "src/a.py", "src/up", "src2/A.md", PATH]
    assert tree.learning_files(Config()) == [PATH]
    assert tree.spellings("src2") == {"a.md": ["A.md"]}
    assert tree.search("text", ["*.py"]) == ["src/a.py"]


def test_a_name_that_has_moved_is_listed_afresh(repo):
    git = Git(str(repo.root))
    repo.commit()
    assert [GitTree(git, name).files("") for name in ("HEAD", None)] == [[], []]
    repo.write("a", "")
    repo.commit()
    assert [GitTree(git, name).files("") for name in ("HEAD", None)] == [["a"], ["a"]]
