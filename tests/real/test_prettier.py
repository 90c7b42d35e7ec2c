"""Promoted files, and the learnings behind them, after the real Prettier."""

import pytest

from tests.notes import note, path_of

LONG = "Always cap *retries* at three when `queue_depth > 100`, or worker_pool starves * 2."
STEPS = "## Steps\n\n1) Run `make dist`.\n1) Tag the __commit__.\n1) Push it:"
STEPS += "\n\n   ```js\n   push('v1',{force:false})\n   ```"
NOTES = {
    path_of("retries"): note(f"{LONG}\n\n|a|b|\n|-|-|\n|1|2|\n\nTitle\n===\n\n* one\n* two"),
    path_of("fonts"): note("Never inline web fonts in emails.", topic="Fonts"),
    path_of("pools"): note(
        "Always close the pool before exit.", "applies_to: ['*.py', 'app/[id]/**']", "Pools"
    ),
    path_of("release"): note(STEPS, "type: workflow\napplies_when: 'cutting: a release'", "Releasing"),
}
OWN = ("CLAUDE.md", "GEMINI.md", ".cursor/rules/a.mdc", ".github/copilot-instructions.md")


@pytest.fixture
def prettier(repo, program):
    for path, text in (NOTES | dict.fromkeys(OWN, "# Shop\n")).items():
        repo.write(path, text)
    return lambda *options: repo.run(program("prettier"), "--parser", "markdown", *options, "**/*.{md,mdc}")


@pytest.mark.parametrize(
    "options", [[], ["--prose-wrap=always", "--print-width=40", "--single-quote", "--tab-width=4"]]
)
def test_formatting_is_no_drift_and_undo_takes_out_every_rule(repo, prettier, options):
    assert repo.lint("promote", "--yes").code == 0
    assert repo.read("GEMINI.md").count("\n- ") == 3
    unformatted = repo.files()
    assert prettier("--write", *options).code == 0
    assert repo.files() != unformatted
    assert repo.rules() == []
    repo.write(path_of("fonts"), repo.read(path_of("fonts")).replace("emails", "letters"))
    assert repo.lint("promote", path_of("fonts"), "--yes").code == 0
    assert "emails" not in repo.read("GEMINI.md")
    assert prettier("--check", *options).code == 0
    for path in NOTES:
        assert repo.lint("promote", path, "--undo", "--yes").code == 0
    assert {path: text for path, text in repo.files().items() if path not in NOTES} == dict.fromkeys(
        OWN, b"# Shop\n"
    )


def test_where_prettier_is_configured_a_promotion_passes_its_check(repo, prettier):
    repo.write(".prettierrc", "{}")
    prettier("--write")
    assert repo.lint("promote", "--yes").code == 0
    result = prettier("--check")
    assert result.code == 0, result.text
