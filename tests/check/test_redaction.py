from tests.notes import PATH, fixed, leaks, note, path_of, rules, token


def test_redaction_is_unsafe_and_takes_every_copy():
    password = "-".join(["Plover", "ledge", "4071"])
    text = note(
        f"The staging password is `{password}`.\n\nI typed {password} twice.", f"topic: Use {token()}"
    )
    assert fixed(text) == text
    redacted = fixed(text, unsafe=True)
    assert password not in redacted
    assert not leaks(token(), redacted)
    assert rules(redacted) == []


def test_redaction_takes_a_short_copy_and_those_in_other_learnings(repo):
    short, long = "Zq7" + "-k2x", "-".join(["Plover", "ledge", "4071"])
    repo.write(
        PATH, note(f"The password is `{short}`. Type {short} now.\n\nThe staging password is `{long}`.")
    )
    other = repo.write(path_of("other"), note(f"Type {long.upper()} or {short}; not x{short}.", topic="A: b"))
    for arguments in (["--diff"], ["--diff", other], [other]):
        assert long.lower() not in repo.lint(*arguments).text.lower()
    assert f"Redacted a copy in {other}" in repo.lint("--fix", "--unsafe-fixes", PATH).out
    assert short not in repo.read(PATH)
    assert f"Type REDACTED or REDACTED; not x{short}." in repo.read(other)


def test_a_plain_word_is_not_redacted_inside_names_and_paths(repo):
    others = "Charting lives in `src/charting/` as charting_service."
    repo.write(PATH, note(f"```\nPG_PASSWORD=charting\n```\n\n{others}"))
    repo.lint("check", "--fix", "--unsafe-fixes")
    assert repo.read(PATH) == note(f"```\nPG_PASSWORD=REDACTED\n```\n\n{others}")
