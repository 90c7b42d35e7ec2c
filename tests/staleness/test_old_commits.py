import pytest

from learning_hooks.core.document import Document
from learning_hooks.staleness.old_commits import belongs_to_old_commit

FILE = "src/seed.py"


def is_old(text):
    """Asks about the first mention."""
    text = text.replace("FILE", FILE)
    start = text.index(FILE)
    return belongs_to_old_commit(Document(text), start, start + len(FILE))


@pytest.mark.parametrize(
    "text",
    [
        "Run `git show 3fa9c21:FILE`.",
        "Run `git show 3fa9c21^:./FILE`.",
        "Run `git cat-file -p v1.2:FILE`.",
        "Run `git show stash@{0}:FILE`.",
        "Run `git show <commit>:FILE`.",
        "Run `git checkout 3fa9c21 -- FILE`.",
        "Run `git checkout 3fa9c21 FILE`.",
        "Run `git -C app checkout release -- README.md FILE`.",
        "Run `git restore --source=release FILE`.",
        "Run `git diff v1.0..v1.1 FILE`.",
        "Run `git blame HEAD~20 FILE`.",
        "```sh\ngit checkout v1.2 -- \\\n  FILE\n```",
        "See `FILE@3fa9c21`.",
        "See `FILE` as of commit 3fa9c21.",
        "In `3fa9c21` the loop\nwas still in `FILE`.",
    ],
)
def test_a_path_of_an_old_commit(text):
    assert is_old(text)


@pytest.mark.parametrize(
    "text",
    [
        "Never run `FILE` twice. For the old one, run `git show 3fa9c21:FILE`.",
        "Never run `FILE` twice, and get the old one with `git checkout 3fa9c21 -- FILE`.",
        "It broke in 3fa9c21. Never run `FILE` twice.",
        "- Broken by 3fa9c21\n- Never run `FILE` twice",
        "Run `git diff -- FILE` and `git log FILE`.",
        "Run `git checkout HEAD -- FILE`.",
        "Run `git add FILE`.",
        "Run `git checkout v1.2 && python FILE`.",
        "`FILE` defaced 1234567 rows.",
        "Seeds: FILE",
        "---\ngit_commit: 3fa9c21\napplies_to: FILE\n---\n",
    ],
)
def test_a_path_of_today(text):
    assert not is_old(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3fa9c21 has FILE", True),
        ("Fetch FILE?ref=main", True),
        ("`FILE` is as in `3fa9c21`.", True),
        ("- Other\n- `FILE` as of 3fa9c21\n- Other", True),
        ("```\ngit log\ngit checkout v1.2 FILE\n```", True),
        ("- Never run `FILE` twice\n- Broken by 3fa9c21", False),
        ("Run `FILE` after `git revert 3fa9c21`.", False),
        ("```\ndeploy 3fa9c21 FILE\n```", False),
        ("---\nnote: see FILE at 3fa9c21\n---\n", False),
    ],
)
def test_a_commit_id_bears_only_on_its_own_sentence_of_prose_or_git_command(text, expected):
    assert is_old(text) is expected
