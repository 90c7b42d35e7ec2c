import json
from datetime import date

import frontmatter
import pytest

from learning_hooks import api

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
