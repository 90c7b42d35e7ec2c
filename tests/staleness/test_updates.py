from tests.notes import note, path_of
from tests.repository import Repository, posix_only
from tests.staleness.losses import commit_files, over_history

CONFIRMED = "confirmed: [{date: %s, author: bo}]"
# Each learning cites a file of its own name, before and after that is deleted.
EDITED = {
    "item": ("- Run `X`.\n  It is slow.", "- Run `X`.\n  It is gone."),
    "paragraph": ("Run `X`.\nIt is slow.", "Run `X`.\nIt is gone."),
    "heading": ("## About `X`\n\nIt is slow.", "## Gone: `X`\n\nIt is slow."),
    "code": ("```\ncat X\n```", "```\nrestore X\n```"),
    "second": ("Run `X`.\n\nRead `X`.", "Run `X`.\n\nForget `X`."),
    "swapped": ("Run `db/other.py`.", "Run `X`."),
}
UNTOUCHED = {
    "sibling": ("- Run `X`.\n- It is slow.", "- Run `X`.\n- It is quick."),
    "parent": ("- Slow:\n  - Run `X`.", "- Quick:\n  - Run `X`."),
    "below": ("## About `X`\n\nIt is slow.", "## About `X`\n\nIt is quick."),
    "listing": ("```\nls\ncat X\n```", "```\npwd\ncat X\n```"),
    "paths": ("Run `X` on `a.csv` in `old/`.", "Run `X` on `b.tsv` in `new/`."),
    "numbers": ("1. Run `X`.", "2) Run **`X`**!"),
}


def stale_files(repo):
    return sorted(loss.name for loss in over_history(repo))


def test_only_new_words_in_a_passage_that_cites_it_close_an_item(repo):
    def learnings(version):
        texts = {
            name: pair[version].replace("X", f"db/{name}.py") for name, pair in (EDITED | UNTOUCHED).items()
        }
        return {path_of(name): note(text) for name, text in texts.items()}

    commit_files(repo, learnings(0) | {f"db/{name}.py": name for name in EDITED | UNTOUCHED})
    commit_files(repo, {"db": None})
    commit_files(repo, learnings(1))
    assert stale_files(repo) == sorted(f"db/{name}.py" for name in UNTOUCHED)


def test_a_learning_that_came_after_the_removal_knows_of_it(repo):
    commit_files(repo, {"db/a.py": "a"})
    commit_files(repo, {"db": None})
    commit_files(repo, {path_of("late"): note("Never bring `db/a.py` back.")})
    assert stale_files(repo) == []


def test_an_uncommitted_learning_is_stale_only_if_its_last_date_is_before_the_removal(repo, monkeypatch):
    fronts = {
        "before": "date: 2026-05-03",
        "confirmed_before": CONFIRMED % "2026-05-03",
        "confirmed_since": CONFIRMED % "2026-05-05",
        "same_day": "date: 2026-05-04",
    }
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2026-05-04T12:00:00Z")
    commit_files(repo, {f"db/{name}.py": name for name in [*fronts, "undated"]})
    commit_files(repo, {"db": None})
    for name, front in fronts.items():
        repo.write(path_of(name), note(f"Run `db/{name}.py`.", front))
    repo.write("thoughts/shared/learnings/undated.md", "Run `db/undated.py`.\n")
    assert stale_files(repo) == ["db/before.py", "db/confirmed_before.py"]


@posix_only
def test_a_linked_learning_that_was_committed_after_the_removal_knows_of_it(repo, tmp_path, monkeypatch):
    notes = Repository.create(tmp_path / "notes")
    (repo.root / "thoughts").symlink_to(notes.root)
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-05-04T12:00:00Z")
    commit_files(repo, {"db/a.py": "a"})
    commit_files(repo, {"db": None})
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-05-05T12:00:00Z")
    notes.write(path_of("late").removeprefix("thoughts/"), note("Run `db/a.py`."))
    assert stale_files(repo) == ["db/a.py"]
    notes.commit()
    assert stale_files(repo) == []
