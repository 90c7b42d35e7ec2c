"""What users stored with release 0.2.2, ba37177, opens whole."""

import pytest

from learning_hooks.core.config_file import parse_config
from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from tests.format_2 import CAPTURED, PROMOTED
from tests.notes import SHARED
from tests.test_format_1 import USER_CONFIG

# Every setting that its manual gave.
CONFIG = """\
folders:
  docs/solutions: compound
  docs/notes: {preset: plain, headings: [Problem], rules: {privacy: off}}
exclude: ["**/drafts/**", "!**/drafts/2026-*"]
categories: [patterns, mistakes, technical-gotchas, human-nudges]
schema: schema.json
rules:
  privacy: error
  long-slug: off
promotion:
  agents: [claude, codex]
  target: [CLAUDE.md, AGENTS.md]
  max_lines: 150
agent:
  min_messages: 12
  on_prompt: false
distill:
  look_for: [corrections, fixes]
  ignore: [typos]
"""
OTHER_FILES = {
    ".learning-lint.yaml": CONFIG,
    "schema.json": '{"required": ["author"]}',
    "docs/solutions/.gitkeep": "",
    "docs/notes/.gitkeep": "",
    "src/seed.py": "",
}
TIMEOUT, SEED, CLEAN, FONTS = (
    f"{SHARED}/2027-01-02-ana-{slug}.md"
    for slug in ("gateway-timeout", "seed-order", "clean-the-build", "fonts-in-mail")
)
SKILL = ".claude/skills/clean-the-build/SKILL.md"


@pytest.fixture
def stored(repo, home):
    (home / ".agentic-learnings.json").write_text(USER_CONFIG)
    for path, text in (OTHER_FILES | CAPTURED | PROMOTED).items():
        repo.write(path, text)
    repo.commit()
    return repo


def edit(repo, path, old, new):
    assert old in repo.read(path)
    repo.write(path, repo.read(path).replace(old, new))


def test_it_is_clean(stored):
    result = stored.json("check", "--strict")
    assert (result["checked"], result["findings"], result["not_covered"]) == (7, [], [])


@pytest.mark.parametrize(
    "command", ["check --fix --unsafe-fixes", "promote --sync --yes", f"promote {SEED} --yes"]
)
def test_mending_changes_nothing(stored, command):
    before = stored.files()
    assert stored.lint(*command.split()).code == 0
    assert stored.files() == before


def test_each_setting_keeps_its_meaning():
    config = parse_config(CONFIG, "")
    assert list(config.promotion_agents) == ["claude", "codex"]
    assert list(config.promotion_target) == ["CLAUDE.md", "AGENTS.md"]
    assert config.promotion_max_lines == 150


@pytest.mark.parametrize(
    ("path", "key", "value"),
    [
        (TIMEOUT, "tags", ["http", "pay"]),
        (TIMEOUT, "type", "trap"),
        (TIMEOUT, "watch_for", ["timeout=15"]),
        (TIMEOUT, "symptoms", ["upstream timed out"]),
        (TIMEOUT, "applies_when", ["tuning the gateway"]),
        (TIMEOUT, "priority", 5),
        (TIMEOUT, "promoted_to", ["CLAUDE.md", "AGENTS.md"]),
        (SEED, "rule", "Run `make migrate` before `src/seed.py`."),
        (SEED, "applies_to", ["src/**/*.{py,sql}"]),
        (SEED, "confirmed", [("2027-01-02", "bo")]),
        (CLEAN, "activation", "manual"),
    ],
)
def test_each_key_keeps_its_meaning(path, key, value):
    learning = Learning(parse_config(CONFIG, "").locate(path), Document(PROMOTED[path]))
    assert getattr(learning, key) == value


@pytest.mark.parametrize(
    ("query", "name"), [("gateway", "timeout"), ("payment", "retries"), ("currency", "one-flush")]
)
def test_each_live_learning_is_recalled(stored, query, name):
    assert [name in result["path"] for result in stored.json("recall", query)["results"]] == [True]


def test_undoing_every_promotion_restores_every_byte(stored):
    for path in (TIMEOUT, SEED, CLEAN, FONTS):
        assert stored.lint("promote", path, "--undo", "--yes").code == 0
    assert stored.files() == {path: text.encode() for path, text in (OTHER_FILES | CAPTURED).items()}


def test_a_formatter_draws_no_warning(stored):
    edit(stored, "CLAUDE.md", "- Always set the", "\n* Always set\n  the")
    edit(stored, CLEAN, "3. Start", "1. Start")
    assert stored.rules() == []


def test_a_changed_word_is_drift(stored):
    edit(stored, SEED, "make migrate", "make schema")
    assert stored.rules() == ["drifted-rule", "drifted-rule"]


@pytest.mark.parametrize("command", ["--sync", CLEAN])
def test_an_edit_that_its_digests_cannot_see_is_still_carried_over(stored, command):
    edit(stored, CLEAN, "$OUT /build", '"$OUT"/build')
    assert stored.lint("promote", command, "--yes").code == 0
    assert 'rm -rf "$OUT"/build' in stored.read(SKILL)


def test_sync_leaves_punctuation_that_a_person_changed_in_the_rule(stored):
    edit(stored, "CLAUDE.md", "1.5 seconds", "15 seconds")
    assert [item["reason"] for item in stored.json("promote", "--sync", "--yes")["left"]] == [
        "a person reworded it"
    ]
    assert "15 seconds" in stored.read("CLAUDE.md")


def test_sync_rewrites_a_drafted_rule(stored):
    edit(stored, TIMEOUT, "1.5 seconds", "two seconds")
    assert stored.lint("promote", "--sync", "--yes").code == 0
    assert "two seconds" in stored.read("AGENTS.md")


def test_sync_leaves_wording_that_was_given_by_hand(stored):
    edit(stored, FONTS, "The receipt", "Never use fonts in emails. The receipt")
    assert stored.lint("promote", "--sync", "--yes").code == 1
    assert stored.read("CLAUDE.md") == PROMOTED["CLAUDE.md"]
