import pytest

from tests.notes import PATH, note, path_of, token

WATCHING = "watch_for: mock.module(\nrule: Use `spyOn`; a module mock leaks into other files."
LINE = "mock.module('db')\n"


def places(repo, *arguments):
    return [(each["file"], each["line"]) for each in repo.json("remind", *arguments)["reminders"]]


def test_a_staged_line_gets_the_lesson_and_blocks_only_with_strict(repo):
    repo.write(PATH, note(front=WATCHING, topic="Module mocks leak"))
    repo.write("a.ts", f"one\n{LINE}")
    repo.commit()
    repo.write("a.ts", f"one\n  {LINE}two\nmock.module('{token()}')\n")
    code, out, err = repo.lint("remind", "--staged", "--strict")
    assert code == 0
    assert out == ""
    assert err.startswith("No lines are staged")
    repo.git("add", "--all")
    result = repo.lint("remind", "--staged")
    assert result.code == 0
    assert repo.lint("remind", "--strict").code == 1
    assert result.out.splitlines() == [
        "a.ts:4: reminder: this line adds `mock.module(`",
        "  Module mocks leak",
        "  Use `spyOn`; a module mock leaks into other files.",
        f"  {PATH}",
    ]


def test_since_covers_commits_edits_and_new_files_but_not_the_base(repo):
    repo.write(PATH, note(front=WATCHING))
    repo.write("old.ts", LINE)
    repo.branch()
    repo.write("a.ts", LINE)
    repo.commit()
    repo.write("a.ts", f"{LINE}mock.module('x')\n")
    repo.write("new.ts", f"\n{LINE}")
    assert places(repo, "--since", "main") == [("a.ts", 1), ("a.ts", 2), ("new.ts", 2)]


@pytest.mark.parametrize(
    ("front", "files"),
    [
        ("", ["lib/b.ts", "src/a.ts"]),
        ("applies_to: src/**", ["src/a.ts"]),
        ("applies_to: ['!src/**']", ["lib/b.ts"]),
        ("applies_to: ['**']", ["lib/b.ts", "src/a.ts"]),
        ("applies_to: docs/*.md", ["docs/c.md"]),
        ("status: deprecated", []),
    ],
)
def test_which_files_count(repo, front, files):
    repo.write(PATH, note(LINE, f"{WATCHING}\n{front}".strip()))
    repo.write(path_of("theirs", "bo"), note(front=WATCHING))
    for path in ("src/a.ts", "lib/b.ts", "docs/c.md"):
        repo.write(path, LINE)
    repo.git("add", "--all")
    assert places(repo, "--staged") == [(file, 1) for file in files]


@pytest.mark.parametrize("arguments", [["--since", "nowhere"], ["--staged", "--since", "main"]])
def test_what_cannot_be_looked_at_is_no_clean_result(repo, arguments):
    repo.commit()
    assert repo.lint("remind", *arguments).code == 2


def test_it_is_silent_about_harmless_lines(repo):
    repo.write(PATH, note(front=WATCHING))
    repo.write("a.ts", "spyOn(db)\n")
    repo.git("add", "--all")
    assert repo.lint("remind", "--strict") == (0, "", "")


@pytest.mark.parametrize(("watched", "lines"), [('"$(which "', [2]), (">\n  $(which \ntags: []", [1, 2])])
def test_a_space_at_the_end_of_a_quoted_text_counts(repo, watched, lines):
    repo.write(PATH, note(front=f"watch_for: {watched}"))
    repo.write("a.sh", "a=$(which)\nb=$(which git)\n")
    repo.git("add", "--all")
    assert [each["line"] for each in repo.json("remind")["reminders"]] == lines


def test_a_commit_that_only_renames_gets_no_remark(repo):
    repo.write("a.sh", "true\n")
    repo.commit()
    repo.git("mv", "a.sh", "b.sh")
    assert tuple(repo.lint("remind")) == (0, "", "")


def test_outside_git_there_is_no_change_to_look_at(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("remind") == (2, "", "error: this is not a git repository, so it has no change to look at\n")


def test_only_a_terminal_is_told_that_there_are_no_reminders(repo, run):
    repo.write(PATH, note(front=WATCHING))
    repo.commit()
    repo.write("a.bin", f"\0\n{LINE}")
    assert run("remind", "--since", "HEAD", "--strict") == (0, "", "")
    assert run("remind", "--since", "HEAD", answers=[]) == (0, "No reminders.\n", "")


def test_a_learning_is_told_once_below_all_its_lines(repo, run):
    repo.write(PATH, note(front=WATCHING))
    repo.commit()
    repo.write("a.ts", LINE * 2)
    assert run("remind", "--since", "HEAD").out.splitlines() == [
        "a.ts:1: reminder: this line adds `mock.module(`",
        "a.ts:2: reminder: this line adds `mock.module(`",
        "  Retry limits",
        "  Use `spyOn`; a module mock leaks into other files.",
        f"  {PATH}",
    ]
