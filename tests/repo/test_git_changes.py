from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import (
    FileChange,
    FileDiff,
    changes_between,
    diffs_between,
    list_blobs,
    log,
    read_patch,
    touched_paths,
)


def test_added_and_removed_lines_whatever_they_and_the_names_hold(repo):
    odd = "src/a b é.ts"
    repo.git("config", "diff.noprefix", "true")
    repo.git("config", "diff.interHunkContext", "9")
    repo.write(odd, "one\r\n-- two\r\nthree\r\nfour")
    repo.write("gone.py", "x\n")
    repo.write("old.py", "".join(f"line {number}\n" for number in range(20)))
    repo.branch()
    repo.write(odd, "one\r\n++ b/two\r\nthree\r\ndiff --git a b\r\n@@ -1 +1 @@")
    repo.git("rm", "gone.py")
    repo.git("mv", "old.py", "new.py")
    repo.write("new.py", repo.read("new.py") + "more\n")
    repo.write("image.png", b"\0\1")
    repo.commit()
    assert diffs_between(Git(str(repo.root)), "main", "HEAD") == [
        FileDiff("gone.py", "gone.py", {}, {1: "x"}),
        FileDiff("new.py", "old.py", {21: "more"}, {}),
        FileDiff(odd, odd, {2: "++ b/two", 4: "diff --git a b", 5: "@@ -1 +1 @@"}, {2: "-- two", 4: "four"}),
    ]


PATCH = """\
diff --git a/a.py b/a.py
--- a/a.py
+++ b/a.py
@@ -3,5 +7,6 @@ def pay():
-one
-two
+three
 kept
 kept too
-four
\\ No newline at end of file
+five
+six
diff --git a/logo.png b/logo.png
Binary files differ
diff --git a/b.py b/b.py
--- /dev/null
+++ "b/caf\\303\\251\\t.py"
@@ -0,0 +1 @@
+seven
"""


def test_context_lines_count_on_both_sides_of_a_patch():
    assert read_patch(PATCH) == [
        FileDiff("a.py", "a.py", {7: "three", 10: "five", 11: "six"}, {3: "one", 4: "two", 7: "four"}),
        FileDiff("café\t.py", "café\t.py", {1: "seven"}, {}),
    ]


def test_each_change_has_its_paths_and_the_blobs_on_both_sides(repo):
    lines = "".join(f"line {number}\n" for number in range(9))
    repo.write("gone", "x\n")
    repo.write("old", lines + "line 9\n")
    start = repo.commit()
    for path in ("gone", "old"):
        (repo.root / path).unlink()
    repo.write("new", lines + "last 9\n")
    repo.git("add", "--all")
    gone, old, new = repo.git("rev-parse", "HEAD:gone", "HEAD:old", ":new").split()
    link = repo.run("git", "hash-object", "-w", "--stdin", stdin="new").out.strip()
    repo.git(
        "update-index", "--add", "--cacheinfo", f"120000,{link},link", "--cacheinfo", f"160000,{start},module"
    )
    changes = changes_between(Git(str(repo.root)), "--cached")
    assert changes == [
        FileChange("D", "gone", "gone", "", (gone,)),
        FileChange("A", "link", "link", link, (), is_pointer=True),
        FileChange("A", "module", "module", "", (), is_pointer=True),
        FileChange("R", "new", "old", new, (old,), likeness=90),
    ]
    assert touched_paths(changes) == {"gone", "link", "module", "new", "old"}
    assert list_blobs(changes) == [gone, link, old, new]


def test_the_log_gives_each_commit_its_own_details_and_changes(repo):
    repo.git("add", repo.write("a", "one"))
    repo.git(
        "commit",
        "--message",
        ":tada: Start",
        "--author",
        "Bo Lee <bo@example.com>",
        "--date",
        "2026-03-19T12:00:00",
    )
    repo.git("add", repo.write("b", "two"))
    repo.git("commit", "--message", "Go on", "--date", "2026-03-20T12:00:00")
    newer, older, one, two = repo.git("rev-parse", "HEAD", "HEAD^", ":a", ":b").split()
    git = Git(str(repo.root))
    assert log(git) == [
        (newer, "2026-03-20", "Ana", "Go on", [FileChange("A", "b", "b", two, ())]),
        (older, "2026-03-19", "Bo Lee", ":tada: Start", [FileChange("A", "a", "a", one, ())]),
    ]
    repo.write("a", "edited on disk")
    assert changes_between(git, "HEAD") == [FileChange("M", "a", "a", "", (one,))]
