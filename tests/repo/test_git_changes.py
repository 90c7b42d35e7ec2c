from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import FileDiff, diffs_between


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
