import pytest

from tests.notes import PATH, note

DOCS = "../../../docs/migrations.md"
LINKED = "Always follow [the checklist](docs/migrations.md) when adding a migration."


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (note(f"Always follow [the checklist]({DOCS}) when adding a migration."), LINKED),
        (note(f'Always follow [the *checklist*]({DOCS} "Hidden") when adding a migration.'), LINKED),
        (note(f"Always follow [the checklist][c] when adding a migration.\n\n[c]: {DOCS}"), LINKED),
        (note("Always follow [the checklist](docs/migrations.md) when adding a migration."), LINKED),
        (note("It broke.", f"rule: Always follow [the checklist]({DOCS}) when adding a migration."), LINKED),
        (
            note(f"Always read [the guide]({DOCS}#order) before a migration."),
            "Always read [the guide](docs/migrations.md#order) before a migration.",
        ),
        (
            note(f"Always read [`docs/migrations.md`]({DOCS}) first."),
            "Always read `docs/migrations.md` first.",
        ),
        (
            note("Always check the docs against [the docs](https://example.com/@v2/a_(b)) before a release."),
            "Always check the docs against [the docs](https://example.com/%40v2/a_%28b%29) before a release.",
        ),
        (
            note(
                f"We lost [the checklist]({DOCS}) on Monday.\n\nAlways print the checklist before a deploy."
            ),
            "Always print the checklist before a deploy.",
        ),
        (note("Always write `[a](../b.md)` in the index."), "Always write `[a](../b.md)` in the index."),
    ],
)
def test_a_rule_keeps_the_address_of_its_link(repo, text, rule):
    repo.write("docs/migrations.md", "# Checklist\n")
    repo.write(PATH, text)
    assert repo.json("promote", PATH)["proposals"][0]["text"] == rule


def test_a_new_address_reaches_the_rule(repo):
    repo.write(PATH, note("Always follow [the checklist](https://example.com/v1) before a deploy."))
    repo.lint("promote", PATH, "--yes")
    repo.write(PATH, repo.read(PATH).replace("v1", "v2"))
    assert repo.rules() == ["drifted-rule"]
    repo.lint("promote", "--sync", "--yes")
    assert "(https://example.com/v2)" in repo.read("CLAUDE.md")
