import json
from datetime import date

import frontmatter
import pytest

from learning_hooks import api
from learning_hooks.lifecycle.habits import Habits, find_lesson_heading
from learning_hooks.repo.repository import Repository

TODAY = date.today()
SOLUTION = """---
title: "{0} fail"
problem_type: "{1}"
severity: high
tags:
  - a
created_date: "2026-01-05"
---

## Problem

{0}.

## Solution

Mend {0}.
"""


def folder(repo, settings, files):
    repo.write(".learning-lint.yaml", f"folders: {{notes: {settings}}}")
    for name, text in files.items():
        repo.write(f"notes/{name}", text)


def test_subfolders_keys_and_their_style(repo):
    kinds = {"logic-errors/a": "logic_error", "logic-errors/b": "logic_error", "ui-bugs/c": "ui_bug"}
    folder(repo, "compound", {f"{name}.md": SOLUTION.format(name[-1], kind) for name, kind in kinds.items()})
    result = api.capture(repo.root, "Zebras stall.", category="UI bug", tags=["zoo"])
    assert result.path == "notes/ui-bugs/zebras-stall.md"
    assert repo.rules() == []
    assert repo.read(result.path) == (
        f'---\ntitle: "Zebras stall"\nproblem_type: "ui_bug"\ntags:\n  - zoo\ncreated_date: "{TODAY}"\n'
        "---\n\n## Solution\n\nZebras stall.\n"
    )
    assert result.advice == ["Most learnings here also have:\n  --set severity=VALUE, such as high"]
    unfiled = api.capture(repo.root, "Otters swim.")
    assert unfiled.path == "notes/logic-errors/otters-swim.md"
    assert "logic-errors, ui-bugs" in unfiled.advice[0]
    assert api.capture(repo.root, "Yaks graze.", category="../Build").path == "notes/build/yaks-graze.md"


@pytest.mark.parametrize(
    ("preset", "example", "name"),
    [
        ("plain", "old-one.md", "zebras-stall.md"),
        ("plain", "feedback_old_one.md", "zebras_stall.md"),
        ("compound", "2026-01-05-old.md", f"{TODAY}-zebras-stall.md"),
        ("compound", "old-one-20260105.md", f"zebras-stall-{TODAY:%Y%m%d}.md"),
    ],
)
def test_names(repo, preset, example, name):
    folder(repo, preset, {example: "# Old\n\nText.\n"})
    assert api.capture(repo.root, "Zebras stall.").path == f"notes/{name}"


@pytest.mark.parametrize(
    "header", ["**Date:** {}", "- Date: {}", "| Field | Value |\n|---|---|\n| Date | {} |"]
)
def test_notes_without_frontmatter(repo, header):
    text = "# {}\n\n" + header + "\n\n## What I learned\n\n{}\n"
    folder(repo, "plain", {"old.md": text.format("Old", "2026-01-05", "Text.")})
    path = api.capture(repo.root, "They stall.", topic="Zebras").path
    assert repo.read(path) == text.format("Zebras", TODAY, "They stall.")


def test_frontmatter_is_never_empty(repo):
    folder(repo, "plain", {"old.md": "---\nowner: bo\n---\n\nText.\n"})
    assert repo.read(api.capture(repo.root, "Zebras stall.").path).startswith(
        f"---\ndate: {TODAY}\n---\n\n# Zebras"
    )


def test_a_schema_and_required_headings(repo):
    properties = {
        "date": {"format": "date"},
        "topic": {},
        "category": {},
        "severity": {"enum": ["low", "high"]},
        "ticket": {"type": "string"},
        "teams": {"type": "array"},
        "layout": {"const": 2},
    }
    schema = {"properties": properties, "required": ["severity", "layout"], "additionalProperties": False}
    repo.write("schema.json", json.dumps(schema))
    repo.write(".learning-lint.yaml", "schema: schema.json\nheadings: [Problem, Solution]")
    command = ("capture", "Zebras stall.", "--category", "patterns")
    refused = repo.lint(*command)
    assert refused.code == 1
    assert "low, high" in refused.out
    assert "--set severity=" in refused.out
    result = repo.json(*command, "--set", "severity=low", "--set", "ticket=12", "--set", "teams=ops")
    post = frontmatter.load(repo.root / result["path"])
    own = {"severity": "low", "layout": 2, "ticket": "12", "teams": ["ops"]}
    assert (
        post.metadata
        == {"date": TODAY, "category": "patterns", "topic": "Zebras stall", "promoted_to": None} | own
    )
    assert post.content == "## Problem\n\n## Solution\n\nZebras stall."
    assert result["advice"] == ["Still to be filled in: Problem"]
    assert repo.json("capture", "--confirm", result["path"])["written"]
    assert repo.rules() == []


@pytest.mark.parametrize(
    ("headings", "body"),
    [
        ("", "Zebras stall."),
        ("Problem, Solution", "## Problem\n\nZebras stall.\n\n## Solution"),
        ("Solution, Prevention", "Zebras stall.\n\n## Solution\n\n## Prevention"),
        ("Context, Insight", "## Context\n\n## Insight\n\nZebras stall."),
    ],
)
def test_beside_a_rule_the_text_is_not_filed_as_the_remedy(repo, headings, body):
    folder(repo, f"{{preset: compound, headings: [{headings}]}}", {})
    repo.write("notes/otters.md", "---\ntitle: Otters\ndate: 2026-01-05\n---\n\n## Solution\n\nDry them.\n")
    result = api.capture(repo.root, "Zebras stall.", rule="Feed the herd first.")
    assert frontmatter.load(repo.root / result.path).content == body


@pytest.fixture
def habits(tmp_path):
    """Make the habits of a folder, from its files by name or from a list of texts."""

    def make(files, preset="plain"):
        if isinstance(files, list):
            files = {f"note{number}.md": text for number, text in enumerate(files)}
        (tmp_path / ".learning-lint.yaml").write_bytes(f"folders: {{notes: {preset}}}".encode())
        for name, text in files.items():
            (tmp_path / "notes" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "notes" / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        repository = Repository(str(tmp_path))
        return Habits(repository, repository.config.locate("notes/new.md"))

    return make


def with_keys(*fronts):
    return [f"---\n{front}\n---\n\nText.\n" for front in fronts]


def named(names):
    return {f"{name}.md": "# Old\n" for name in names.split()}


@pytest.mark.parametrize(
    ("names", "subfolders"),
    [
        ("api/a ui/b ui/deep/c top", ["ui", "api"]),
        ("api/a ui/b top", ["api", "ui"]),
        ("api/a top", []),
        ("2026/a 2026/b ui/c", []),
        ("archive/a archive/b ui/c README", ["ui"]),
    ],
)
def test_subfolders_are_categories_only_if_most_learnings_are_in_one(habits, names, subfolders):
    assert habits(named(names)).subfolders == subfolders


@pytest.mark.parametrize(
    ("preset", "category", "subfolder"),
    [
        ("plain", "", "bugs"),
        ("thoughts", "", ""),
        ("thoughts", "Bug", "bugs"),
        ("plain", "New One", "new-one"),
    ],
)
def test_the_subfolder_of_a_category(habits, preset, category, subfolder):
    assert habits(named("api/a bugs/b bugs/c"), preset).choose_subfolder(category) == subfolder


@pytest.mark.parametrize(
    ("names", "name"),
    [
        ("a_b c-d", "new-one.md"),
        ("a_b c_d e-f", "new_one.md"),
        ("2026_01_05_a", "2026_04_01_new_one.md"),
        ("a_b_20260105", "new_one_20260401.md"),
        ("a 20260105-b 20260106-c", "20260401-new-one.md"),
    ],
)
def test_a_name_takes_the_form_that_most_have(habits, names, name):
    assert habits(named(names)).make_file_name("new-one", date(2026, 4, 1)) == name


def test_the_usual_keys_are_those_of_more_than_half_in_their_order(habits):
    fronts = ["z: 1\nhalf: 1\na: 1", "z: 1\nhalf: 1\na: 1", "z: 1\na: 1", "z: 1\nrare: 1"]
    assert habits([*with_keys(*fronts), "# Plain\n", "# Plain\n"]).list_keys() == ["z", "a"]


@pytest.mark.parametrize(
    ("values", "common"),
    [
        (["low", "high", "high", "low", "high", "odd"], ["high", "low"]),
        (["high", "high", "a"], ["high"]),
        (["high", "high", "a", "b"], []),
        (["two words", "two words"], []),
        (["high", "high", "[a]", "[b]"], ["high"]),
    ],
)
def test_values_are_suggested_only_if_most_are_repeated_words(habits, values, common):
    assert habits(with_keys(*(f"own: {value}" for value in values))).list_common_values("own") == common


def test_the_kind_and_the_style_of_a_key(habits):
    found = habits(with_keys('seen: 2026-01-05\nbad: soon\nteams: [a]\nowner: "bo"'))
    keys = ["seen", "bad", "teams", "owner", "absent"]
    assert [key for key in keys if found.holds_dates(key)] == ["seen"]
    assert [key for key in keys if found.holds_lists(key)] == ["teams"]
    assert [found.find_opening(key) for key in keys[2:]] == ["[", '"', ""]


def test_a_usual_key_that_repeats_the_subfolder_takes_its_commonest_spelling(habits):
    texts = with_keys("kind: UI bug\nrare: ui-bug\nx: 1", "kind: ui_bug\nx: 1", "kind: ui_bug\nx: 1")
    found = habits({f"ui-bugs/note{number}.md": text for number, text in enumerate(texts)})
    assert found.find_restating_keys("ui-bugs") == {"kind": "ui_bug"}


@pytest.mark.parametrize(
    ("texts", "heading"),
    [
        (["## Solution\n", "Text.\n"], "Solution"),
        (["## Solution\n\n## Solution\n", "Text.\n", "Text.\n"], ""),
        (["### Solution\n"], ""),
    ],
)
def test_the_lessons_heading_is_one_that_is_common(habits, texts, heading):
    assert habits(texts).find_lesson_heading() == heading


def test_a_heading_for_the_answer_is_preferred_to_one_for_a_rule():
    assert find_lesson_heading(["Problem", "Prevention", "Solution"]) == "Solution"
    assert find_lesson_heading(["Problem", "Prevention"]) == "Prevention"
    assert find_lesson_heading(["Problem"]) is None


@pytest.mark.parametrize(
    ("example", "header"),
    [
        ("Owner: bo\n- **Date:**   2026-01-05\n", "- **Date:** today"),
        ("| Key  | Is |\n|------|----|\n| Date | x  |\n", "| Key | Is |\n|---|---|\n| Date | today |"),
        ("| Date | x |\n", "| Date | today |"),
        ("Text.\n", "**Date**: today"),
    ],
)
def test_a_header_is_written_like_the_line_that_gives_the_date(habits, example, header):
    assert habits([example]).write_header({"Date": "today", "Tags": ""}) == header


@pytest.mark.parametrize(("name", "keys"), [("2026-{:02}-{:02}-a.md", ["new"]), ("n{:02}{:02}.md", ["old"])])
def test_in_a_large_folder_newer_habits_win_where_names_tell_the_age(habits, name, keys):
    old, new = with_keys("old: 1", "new: 1")
    files = {
        name.format(month, day): old if month < 4 else new for month in range(1, 6) for day in range(1, 21)
    }
    assert habits(files).list_keys() == keys


def test_an_unreadable_note_sets_no_example(habits):
    assert habits([b"\xff\x00", b"\xff\x00", *with_keys("a: 1")]).use_frontmatter()
