import pytest


@pytest.mark.parametrize(
    ("flag", "value", "said"),
    [
        ("--applies-to", "src/pay.py#refund", "`src/pay.py#refund` covers lines 2-3."),
        ("--applies-to", "src/p*.py", "`src/p*.py` selects 1 file."),
        ("--applies-to", "src/**", "Too wide: `src/**` selects 13 of 13 files"),
        ("--applies-to", "src/pay.py#refnud", "did you mean `src/pay.py#refund`?"),
        ("--watch-for", "eval(", "`eval(` is in 1 file today, such as src/pay.py."),
        ("--watch-for", "exec(", "`exec(` is in no file today"),
        ("--watch-for", "def ", "Too wide: `def ` is in 13 of 13 such files"),
        ("--watch-command", "npm install", "held once before it runs `npm install`.\n"),
        ("--watch-command", "git", "every use of the program"),
        ("--symptom", "Error: exit code 1", "Too wide: `Error: exit code 1` is in most failures"),
    ],
)
def test_capture_says_what_a_trigger_matches_today(repo, flag, value, said):
    repo.write("src/pay.py", "import os\ndef refund():\n    eval(a)\n")
    for number in range(12):
        repo.write(f"src/m{number}.py", "def retrieval(): ...\n")
    done = repo.lint("capture", "Refunds keep their tax rate.", "--category", "patterns", flag, value)
    assert done.code == 0
    assert said in done.out


def test_an_anchor_typed_in_a_subfolder_is_read_from_the_top(repo):
    repo.write("src/pay.py", "def refund(): ...\n")
    flags = ["--category", "patterns", "--applies-to", "pay.py#refund"]
    assert "`src/pay.py#refund` covers" in repo.lint("capture", "Refund once.", *flags, cwd="src").out
