from learning_hooks.check.diagnostics import full
from tests.notes import PATH, findings, note, token


def test_a_diagnostic():
    assert full(findings(note(front="category: pattern"))) == (
        'error[unknown-category]: "pattern" is not a category\n'
        f" --> {PATH}:5:11\n"
        "  |\n"
        "5 | category: pattern\n"
        "  |           ^^^^^^^\n"
        'help: did you mean "patterns"? (apply with --fix --unsafe-fixes)\n'
    )


def test_the_underline_allows_for_wide_characters():
    assert "  |          ^^^^" in full(findings(note("한글 [a](x.md)")))


def test_a_file_cannot_drive_the_terminal_or_the_runner():
    shown = full(findings(note("\x1b[2J ##[error]x [a](x.md)")))
    assert "\x1b" not in shown
    assert "##[" not in shown


def test_a_secrets_help_leads_with_the_remedy_and_says_what_the_fix_writes(repo):
    value = "-".join(["Plover", "ledge", "4071"])
    repo.write(".gitignore", ".env\n")
    repo.write(".env", f"DB_PASSWORD={value}\n")
    repo.write(PATH, note(f"sudo asks again and takes {value}."))
    remedy, fix = [line for line in repo.lint().out.splitlines() if line.startswith("help: ")]
    assert remedy.startswith("help: write `DB_PASSWORD` instead; if this is a false alarm, end the line with")
    assert fix == "help: --fix --unsafe-fixes replaces the value with REDACTED"
    repo.lint("--fix", "--unsafe-fixes")
    assert "takes REDACTED." in repo.read(PATH)


def test_a_credentials_help_leads_with_the_remedy():
    assert findings(note(f"Use {token()}."))[0].help.startswith("say where the value is kept instead; if ")
