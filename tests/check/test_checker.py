from learning_hooks.check.checker import Checker
from learning_hooks.check.run import CheckOptions, check_files
from learning_hooks.repo.repository import Repository
from tests.notes import SHARED, note, path_of, token

PASSWORD = "-".join(["Plover", "ledge", "4071"])


def test_files_checked_together_get_what_each_would_alone(repo):
    repo.write(".learning-lint.yaml", "folders: {notes: plain}")
    texts = [
        note(token()),
        note("[a](gone.md)\n\n" + "x " * 70_000),
        note(front="topic: a: b"),
        "\0",
        "Text.",
    ]
    for number, text in enumerate(texts * 2):
        for path in (path_of(f"n{number}"), f"notes/n{number}.md", f"{SHARED}/n{number}.log"):
            repo.write(path, text)
    checker = Checker(Repository(str(repo.root)))
    locations = checker.repository.locations()
    together = checker.check_all(locations)
    assert together == list(map(checker.check, locations))
    assert {"credential", "broken-link", "invalid-yaml", "unreadable"} <= {
        finding.rule for result in together for finding in result.findings
    }


def test_a_named_file_that_could_not_be_read_still_has_its_secret_hidden_elsewhere(repo):
    repo.write(path_of("a"), note(f"I typed {PASSWORD}; see [a](gone.md)."))
    (repo.root / path_of("b")).write_bytes(note(f"Caf\xe9's password is `{PASSWORD}`.").encode("latin-1"))
    report = check_files(CheckOptions([path_of("a"), path_of("b")]), str(repo.root))
    assert [each.rule for each in report.findings] == ["broken-link", "unreadable"]
    assert PASSWORD not in repr(report)
