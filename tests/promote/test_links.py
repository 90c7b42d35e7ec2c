import pytest

from learning_hooks.promote.links import relink_from_root, restore_links
from learning_hooks.repo.disk import Disk
from tests.notes import PATH, SHARED, learning, note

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


@pytest.mark.parametrize(
    ("address", "from_root"),
    [
        ("#why", f"{PATH}#why"),
        ("there.md#why", f"{SHARED}/there.md#why"),
        ("./absent.md", f"{SHARED}/absent.md"),
        ("absent.md", "absent.md"),
        ("<../../../my docs/é.md>", "my%20docs/é.md"),
        ("https://example.com/a?b=c&d#e", "https://example.com/a?b=c&d#e"),
    ],
)
def test_an_address_is_spelt_from_the_top_folder(repo, address, from_root):
    repo.write(f"{SHARED}/there.md", "")
    relinked = relink_from_root(f"Read [it]({address}).", learning(note()), Disk(str(repo.root)))
    assert relinked == f"Read [it]({from_root})."


@pytest.mark.parametrize(
    ("body", "text", "linked"),
    [
        ("Read [one](a.md) and [two](b.md).", "Read one and two.", "Read [one](a.md) and [two](b.md)."),
        (
            "Read [two](b.md) last.\n\nRead [one](a.md) now.",
            "Read one now. Read two last.",
            "Read [one](a.md) now. Read [two](b.md) last.",
        ),
        ("Then [read it](a.md) now.", "then Read it now.", "then [Read it](a.md) now."),
        ("Read [the guide](a.md).\n\nRead the [guide](b.md).", "Read the guide.", "Read [the guide](a.md)."),
        ("Read [the guide](a.md) first.", "Read the guide last.", "Read the guide last."),
        ("Skip [the guide](a.md) first.", "Read the guide first.", "Read the guide first."),
        ("Run [seed](a.md) first.", "Run `make; run seed first`.", "Run `make; run seed first`."),
        ("Read [ ](a.md) it.", "Read it.", "Read it."),
        ("Read ![the chart](a.png) first.", "Read the chart first.", "Read the chart first."),
    ],
)
def test_words_are_linked_once_and_only_where_they_stand_as_in_their_sentence(tmp_path, body, text, linked):
    assert restore_links(text, learning(note(body)), Disk(str(tmp_path))) == linked
