import math

import pytest

from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import log
from learning_hooks.repo.removals import Removal, Removals
from tests.repository import Repository


def lines(word, count=20):
    return "".join(f"{word} {number:02}\n" for number in range(count))


def record(repo, *commits):
    """Commit each mapping from paths to texts, a day apart, with one process. None deletes a file."""
    stream = ""
    for day, files in enumerate(commits, 1):
        stream += f"commit refs/heads/main\ncommitter Ana <ana@example.com> {day * 86_400} +0000\ndata 0\n"
        for path, text in files.items():
            stream += f"D {path}\n" if text is None else f"M 644 inline {path}\ndata {len(text)}\n{text}\n"
    assert repo.run("git", "fast-import", stdin=stream).code == 0


def history(repo, renames="--no-renames", deadline=math.inf):
    git = Git(str(repo.root))
    return Removals(git, "HEAD", log(git, renames), lambda path: path.startswith("notes/"), deadline)


def test_what_is_gone_has_the_age_of_its_last_removal(repo):
    record(
        repo,
        dict.fromkeys(
            ["old/a.py", "old/b.py", "lib/b.py", "src/c.py", "xsrc/c.py", "back.py", "notes/a.md"], "text"
        ),
        dict.fromkeys(["old/a.py", "lib/b.py", "back.py", "notes/a.md"]),
        dict.fromkeys(["old/b.py", "xsrc/c.py"]),
        {"back.py": "text"},
    )
    removals = history(repo)
    assert [removals.find_gone(path) for path in ("old/a.py", "old", "back.py", "notes/a.md", "a.py")] == [
        Removal(2, "old/a.py"),
        Removal(1, "old"),
        None,
        None,
        None,
    ]
    assert [removals.find_gone_ending(cited) for cited in ("b.py", "lib/b.py", "ib/b.py", "c.py")] == [
        Removal(1, "old/b.py"),
        Removal(2, "lib/b.py"),
        None,
        None,
    ]
    assert removals.list_gone_names() == {"old", "lib", "xsrc", "a.py", "b.py", "c.py"}
    assert removals.list_revised_ending("src/c.py") == ["src/c.py"]
    assert [removals.find_age_on(f"1970-01-0{day}") for day in (1, 2, 4, 9)] == [4, 3, 1, 0]


@pytest.mark.parametrize("renames", ["--no-renames", "--find-renames"])
def test_a_file_is_followed_through_its_moves_but_not_into_a_split(repo, renames):
    def mostly(word):
        return lines(word, 12) + lines(word.upper(), 8)

    record(
        repo,
        {
            "one.py": lines("a"),
            "same.py": lines("b"),
            "split.py": lines("c"),
            "page.md": lines("d"),
            "lost.py": lines("e"),
        },
        dict.fromkeys(["one.py", "same.py", "split.py", "page.md", "lost.py"])
        | {
            "two.py": lines("a"),
            "src/same.py": mostly("b"),
            "half.py": mostly("c"),
            "notes/a.md": mostly("d"),
            "brief.py": lines("e"),
        },
        {"two.py": None, "three.py": lines("a"), "brief.py": None},
    )
    destinations = {
        "one.py": "three.py",
        "same.py": "src/same.py",
        "page.md": "notes/a.md",
        "split.py": None,
        "lost.py": None,
    }
    removals = history(repo, renames)
    assert {path: removals.find_destination(path) for path in destinations} == destinations


def test_a_folder_went_where_most_of_its_files_did(repo):
    moves = {
        "most/in/a": "new/in/a",
        "most/b": "new/b",
        "most/c": "other/c",
        "half/d": "new/d",
        "half/e": "other/e",
        "renamed/f": "new/g",
    }
    record(
        repo,
        {old: lines(old) for old in moves},
        dict.fromkeys(moves) | {new: lines(old) for old, new in moves.items()},
    )
    removals = history(repo)
    assert [removals.find_destination(folder) for folder in ("most", "most/in", "half", "renamed")] == [
        "new",
        "new/in",
        None,
        None,
    ]


def test_an_earlier_version_of_a_page_is_found_under_its_earlier_name(repo):
    first, second, third = lines("a"), lines("a", 21), lines("a", 22)
    record(
        repo,
        {"notes/old.md": first, "guide.md": lines("b")},
        {"notes/old.md": second},
        {"notes/old.md": None, "notes/new.md": second, "notes/late.md": "late"},
        {"guide.md": None, "docs/guide.md": lines("b")},
        {"notes/new.md": third},
    )
    removals = history(repo)
    versions = [removals.find_blob_before("notes/new.md", age) for age in range(5)]
    versions += [removals.find_blob_before("notes/late.md", age) for age in (1, 2)]
    versions.append(removals.find_blob_before("docs/guide.md", 1))
    texts = removals.read_texts(versions)
    assert [texts.get(blob) for blob in versions] == [
        second,
        second,
        second,
        first,
        None,
        "late",
        None,
        lines("b"),
    ]


def test_a_small_history_is_read_even_past_the_deadline_but_a_large_one_is_not(repo):
    record(repo, {"text": "text", "binary": "a\0b", "large": "a" * 8_000_000})
    removals = history(repo, deadline=-math.inf)
    text, binary, large = (removals.files[name] for name in ("text", "binary", "large"))
    assert removals.read_texts([binary, "", text, "1" * 40]) == {text: "text"}
    assert removals.is_complete
    assert removals.read_texts([large]) == {}
    assert not removals.is_complete


def test_a_clone_that_lacks_blobs_still_follows_exact_moves(repo, tmp_path):
    record(
        repo,
        {"a.py": lines("a"), "b.py": lines("b")},
        {"a.py": None, "b.py": None, "c.py": lines("a"), "d.py": lines("b", 21)},
    )
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = Repository(tmp_path / "clone")
    repo.git("clone", "--filter=blob:none", "--no-checkout", repo.root.as_uri(), str(clone.root))
    clone.git("remote", "set-url", "origin", str(tmp_path / "gone"))
    moves, texts = history(clone), history(clone)
    assert [moves.find_destination(path) for path in ("a.py", "b.py")] == ["c.py", None]
    assert texts.read_texts(texts.files.values()) == {}
    assert (moves.is_complete, texts.is_complete) == (False, False)


def test_a_file_that_went_back_and_forth_and_then_away_has_no_destination(repo):
    record(
        repo,
        {"a.py": lines("a")},
        {"a.py": None, "b.py": lines("a")},
        {"b.py": None, "a.py": lines("a")},
        {"a.py": None},
    )
    assert history(repo).find_destination("b.py") is None
