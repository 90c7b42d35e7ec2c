from learning_hooks.check.options import CheckOptions
from learning_hooks.check.run import check_files
from tests.notes import note, path_of

PASSWORD = "-".join(["Plover", "ledge", "4071"])


def test_a_named_file_that_could_not_be_read_still_has_its_secret_hidden_elsewhere(repo):
    repo.write(path_of("a"), note(f"I typed {PASSWORD}; see [a](gone.md)."))
    (repo.root / path_of("b")).write_bytes(note(f"Caf\xe9's password is `{PASSWORD}`.").encode("latin-1"))
    report = check_files(CheckOptions([path_of("a"), path_of("b")]), str(repo.root))
    assert [finding.rule for finding in report.findings] == ["broken-link", "unreadable"]
    assert PASSWORD not in repr(report)
