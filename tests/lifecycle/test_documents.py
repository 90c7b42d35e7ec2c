from datetime import date

import frontmatter
import pytest

from learning_hooks.lifecycle.documents import Setting, make_document, update_document
from learning_hooks.lifecycle.drafts import Draft
from learning_hooks.lifecycle.habits import Habits
from learning_hooks.repo.repository import Repository
from tests.notes import PATH, learning, note

SETTING = Setting(None, None, None, (), None, "ana", "shop")


@pytest.mark.parametrize(
    ("body", "text", "after"),
    [
        ("# A\n\nOld.\n\n## Context\n\nKept.", "New.", "# A\n\nNew.\n\n## Context\n\nKept."),
        ("# A\n\n**Date**: x\n\nOld.", "New.", "# A\n\n**Date**: x\n\nNew."),
        ("Old.", "New.", "New."),
        ("Old.\n\n- kept\n\n```\nkept\n```", "New.", "New.\n\n- kept\n\n```\nkept\n```"),
        ("# A\n\n## Insight\n\nOld.", "# B\n\nNew.", "# B\n\nNew."),
        ("Old.", note("Whole."), "Whole."),
    ],
)
def test_what_the_text_replaces(body, text, after):
    crlf = learning(note(body).replace("\n", "\r\n"))
    assert update_document(crlf, Draft(text), SETTING).source == note(after).replace("\n", "\r\n")


def test_a_new_topic_renames_a_heading_that_repeats_it():
    before = learning(note("# Retry limits\n\nText."))
    assert update_document(before, Draft(topic="Caps"), SETTING).source == note(
        "# Caps\n\nText.", topic="Caps"
    )


DAY = date(2026, 4, 1)
TEMPLATE = "date: 2026-04-01\ntopic: Zebras\nproject: shop\nauthor: ana\n"


@pytest.fixture
def setting(tmp_path):
    """Make the setting of `thoughts/`, or of a folder with this preset and these notes."""

    def make(preset=None, examples=(), headings=()):
        if preset:
            (tmp_path / ".learning-lint.yaml").write_bytes(f"folders: {{notes: {preset}}}".encode())
            (tmp_path / "notes").mkdir()
        for number, text in enumerate(examples):
            (tmp_path / "notes" / f"{number}.md").write_bytes(text.encode())
        repository = Repository(str(tmp_path))
        location = repository.config.locate("notes/new.md" if preset else PATH)
        return Setting(location, Habits(repository, location), None, headings, DAY, "ana", "shop")

    return make


def test_a_new_learning_has_the_templates_keys_and_then_the_given_ones(setting):
    draft = Draft(" They stall.\n", category="patterns", agent=["tester"], priority=0, symptoms=["slow"])
    assert make_document(draft, "Zebras", setting()).text == (
        "---\ndate: 2026-04-01\ncategory: patterns\ntopic: Zebras\nproject: shop\nauthor: ana\ntags: []\n"
        "symptoms: [slow]\nagent: tester\npriority: 0\npromoted_to: null\n---\n\n## Insight\n\nThey stall.\n"
    )


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        (["high"], "high"),
        (["12"], 12),
        (["-1.5"], -1.5),
        (["007"], "007"),
        (["1.10"], "1.10"),
        (["false"], False),
        (["no"], "no"),
        (["2026-01-05"], date(2026, 1, 5)),
        (["2026-13-45"], "2026-13-45"),
        (["[a, 1]"], ["a", "1"]),
        (["[a, [b]]"], "[a, [b]]"),
        (["[a] or [b]"], "[a] or [b]"),
        (["a", "b"], ["a", "b"]),
        ([3], 3),
    ],
)
def test_a_teams_value_is_text_unless_it_is_exactly_something_else(setting, typed, value):
    draft = Draft("They stall.", keys=[("own", each) for each in typed])
    assert frontmatter.loads(make_document(draft, "Zebras", setting()).text)["own"] == value


@pytest.mark.parametrize(("typed", "line"), [("ops", "teams: [ops]"), ("[ops, pay]", "teams: [ops, pay]")])
def test_a_key_that_holds_lists_in_the_folder_gets_a_list(setting, typed, line):
    here = setting("plain", ["---\ntitle: Old\nteams: [a]\n---\n\nText.\n"])
    document = make_document(Draft("They stall.", keys=[("teams", typed)]), "Zebras", here)
    assert document.text == f"---\ntitle: Zebras\n{line}\n---\n\nThey stall.\n"


@pytest.mark.parametrize(
    ("draft", "headings", "body"),
    [
        (Draft("They stall.", topic="Zebras"), [], "# Zebras\n\n## Insight\n\nThey stall."),
        (Draft("# Herds\n\nThey stall.", topic="Zebras"), [], "# Herds\n\nThey stall."),
        (Draft("## Why\n\nDust."), ["## Fix", "why"], "## Why\n\nDust.\n\n## Fix"),
        (Draft("They stall."), ["Alpha", "Beta"], "## Alpha\n\nThey stall.\n\n## Beta"),
    ],
)
def test_the_title_and_the_headings_of_a_new_learning(setting, draft, headings, body):
    document = make_document(draft, "Zebras", setting(headings=headings))
    assert frontmatter.loads(document.text).content == body


@pytest.mark.parametrize(
    ("draft", "text"),
    [
        (
            Draft("# Herds\n\nThey stall.", category="zoo", tags=["a", "b"]),
            "# Herds\n\n**Date**: 2026-04-01\n**Category**: zoo\n**Tags**: a, b\n\nThey stall.\n",
        ),
        (Draft("They stall."), "# Zebras\n\n**Date**: 2026-04-01\n\nThey stall.\n"),
    ],
)
def test_a_folder_without_frontmatter_gets_labelled_lines(setting, draft, text):
    assert make_document(draft, "Zebras", setting("plain")).text == text


def test_a_key_that_no_label_can_hold_brings_a_frontmatter(setting):
    document = make_document(Draft("They stall.", rule="Feed them."), "Zebras", setting("plain"))
    assert frontmatter.loads(document.text)["rule"] == "Feed them."


def test_a_category_is_kept_in_a_folder_whose_notes_have_none(setting):
    here = setting("plain", ["---\ntitle: Old\n---\n\nText.\n"])
    document = make_document(Draft("They stall.", topic="Zebras", category="zoo"), "Zebras", here)
    assert document.text == "---\ntitle: Zebras\ncategory: zoo\n---\n\nThey stall.\n"


@pytest.mark.parametrize(
    ("front", "left_out", "after"),
    [
        ("date: 2026-01-05\n", [], "date: 2026-01-05\n"),
        ("rule: Feed them.\n", [], f"rule: Feed them.\n{TEMPLATE}"),
        ("author: bo\n", ["project"], "author: bo\ndate: 2026-04-01\ntopic: Zebras\n"),
        ("- no mapping\n", [], "- no mapping\n"),
    ],
)
def test_only_a_whole_file_without_a_date_gains_the_keys_that_it_lacks(setting, front, left_out, after):
    document = make_document(Draft(f"---\n{front}---\n\nText.\n"), "Zebras", setting(), left_out)
    assert document.text == f"---\n{after}---\n\nText.\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "# A\n\n## Lesson\n\nOld.\n\n### More\n\nOld.\n\n## Context\n\nKept.\n",
            "# A\n\n## Lesson\n\nNew.\n\n## Context\n\nKept.\n",
        ),
        ("## Insight\n## Context\n", "## Insight\n\nNew.\n\n## Context\n"),
        ("## Context\n\nKept.\n\n## Insight", "## Context\n\nKept.\n\n## Insight\n\nNew.\n"),
        ("# Insight\n\nOld.\n\n## Context\n\nKept.\n", "# Insight\n\nNew.\n\n## Context\n\nKept.\n"),
        ("Old.\n\n## Context\n\nKept.\n", "New.\n\n## Context\n\nKept.\n"),
        ("## Context\n\nKept.\n", "New.\n\n## Context\n\nKept.\n"),
    ],
)
def test_plain_text_replaces_the_main_section_and_no_other(before, after):
    assert update_document(learning(before), Draft("New."), SETTING).text == after


@pytest.mark.parametrize(
    ("before", "draft", "after"),
    [
        ("tags: [a]", Draft(tags=["a", "b"]), "tags: [a, b]"),
        ("symptoms: slow", Draft(symptoms=["slow"]), "symptoms: slow"),
        ("applies_to: a.py", Draft(applies_to=["a.py"]), "applies_to: a.py"),
        ("applies_to: a.py, b.py", Draft(applies_to=["b.py"]), "applies_to: [a.py, b.py]"),
        ("applies_to:\n  - a\n  - b", Draft(applies_to=["c"]), "applies_to:\n  - a\n  - b\n  - c"),
        ("title: Old", Draft(topic="New"), "title: New"),
        ("category: a", Draft(category="b", priority=0), "category: b\npriority: 0"),
    ],
)
def test_an_update_sets_single_values_and_adds_what_a_list_lacks(before, draft, after):
    updated = update_document(learning(f"---\n{before}\n---\n\nText.\n"), draft, SETTING)
    assert updated.text == f"---\n{after}\n---\n\nText.\n"


def test_a_new_topic_leaves_a_heading_that_says_more():
    body = "# Retry limits of the importer\n\nText."
    assert update_document(learning(note(body)), Draft(topic="Caps"), SETTING).text == note(
        body, topic="Caps"
    )


def test_a_new_topic_renames_the_title_on_a_notes_first_line():
    assert (
        update_document(learning("# Old\n\nText.\n"), Draft(topic="Caps"), SETTING).body.strip()
        == "# Caps\n\nText."
    )
