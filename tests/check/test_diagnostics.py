from learning_hooks.check.diagnostics import full
from tests.notes import PATH, findings, note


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
