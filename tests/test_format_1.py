"""What users stored with the first release, 9a4330f, opens whole. Never edit the stored texts."""

# ruff: noqa: E501

import pytest

from learning_hooks.core.config_file import parse_config
from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from tests.notes import SHARED

# Every setting that its manual gave.
CONFIG = """\
folders:
  .learnings: plain
  docs/solutions: compound
exclude: ["**/drafts/**"]
categories: [patterns, mistakes, technical-gotchas]
rules:
  privacy: error
  private-host: warning
  long-slug: off
promotion:
  target: CLAUDE.md
  max_lines: 150
agent:
  min_messages: 12
distill:
  look_for: [corrections, fixes, workarounds, conventions, decisions, procedures]
  ignore: [typos, one-off-fixes, outages]
"""
USER_CONFIG = """{"user": "ana", "backends": {
  "local": {"enabled": true, "basePath": "thoughts/{user}/learnings/"},
  "qmd": {"enabled": false, "collections": []},
  "agentFs": {"enabled": false, "apiKey": "", "org": "", "drive": ""}}}
"""
# As its init, capture, promote and archive wrote them.
STORED = {
    ".learnings/2027-01-02-pin-the-base-image-by-digest-in-every-dockerfile.md": """\
# Pin the base image by digest in every Dockerfile

**Date**: 2027-01-02
**Category**: patterns

Pin the base image by digest in every Dockerfile.
""",
    "CLAUDE.md": """\
# Shop

Run `make test` before you push.

## Learned rules

<!-- learning-lint: promoted thoughts/shared/learnings/2027-01-02-ana-run-migrations-before-seeding-the-database.md 5e5a7749 added=heading -->
- Run `make migrate` before `src/seed.py`.

## Learnings

- Before a task, search what is known: `learning-lint recall QUERY`, or `recall --about PATH`.
- Keep what is verified, would help someone later and is not in the code or docs, above all a correction: `learning-lint capture "LESSON" --category CATEGORY`.
- Prefer `--confirm` or `--update` to adding, show the text before saving, and make at most two unprompted changes in a task.
""",
    "src/seed.py": "",
    "thoughts/ana/learnings/2027-01-02-never-retry-a-payment-without-its-idempotency-key.md": """\
---
date: 2027-01-02
category: mistakes
topic: 'Never retry a payment without its idempotency key: it charges twice'
project: f1
author: ana
tags: []
promoted_to: null
---

# Never retry a payment without its idempotency key: it charges twice

## Insight

Never retry a payment without its idempotency key: it charges twice.
""",
    "thoughts/shared/learnings/2027-01-02-ana-one-flush-command-now-clears-the-price-of.md": """\
---
date: 2027-01-02
category: patterns
topic: One flush command now clears the price of every currency at once
project: f1
author: ana
tags: []
supersedes: [thoughts/shared/learnings/archive/2027-01-02-ana-cache-flush-by-currency.md]
promoted_to: null
promote: false
---

# One flush command now clears the price of every currency at once

## Insight

One flush command now clears the price of every currency at once.
""",
    "thoughts/shared/learnings/2027-01-02-ana-run-migrations-before-seeding-the-database.md": """\
---
date: 2027-01-02
category: technical-gotchas
topic: Run migrations before seeding the database
project: f1
author: ana
tags: [db, seed]
type: trap
rule: Run `make migrate` before `src/seed.py`.
applies_to: ['src/**/*.{py,sql}']
promoted_to: CLAUDE.md
confirmed: [{date: 2027-01-02, author: bo}]
---

# Run migrations before seeding the database

## Insight

Run migrations before seeding the database.
""",
    "thoughts/shared/learnings/archive/2027-01-02-ana-cache-flush-by-currency.md": """\
---
date: 2027-01-02
category: patterns
topic: 'Cache: flush by currency'
project: f1
author: ana
tags: []
promoted_to: null
---

# Cache: flush by currency

## Insight

Prices are cached per currency, so flush each one after a deploy.
""",
}
PROMOTED = f"{SHARED}/2027-01-02-ana-run-migrations-before-seeding-the-database.md"


@pytest.fixture
def stored(repo, home):
    (home / ".agentic-learnings.json").write_text(USER_CONFIG)
    for path, text in {**STORED, ".learning-lint.yaml": CONFIG, "docs/solutions/.gitkeep": ""}.items():
        repo.write(path, text)
    repo.commit()
    return repo


def test_it_is_clean_and_fixing_changes_nothing(stored):
    before = stored.files()
    result = stored.json("check", "--fix", "--unsafe-fixes")
    assert (result["checked"], result["findings"], result["not_covered"]) == (5, [], [])
    assert stored.files() == before


def test_each_key_keeps_its_meaning():
    location = parse_config(CONFIG, "").locate(PROMOTED)
    learning = Learning(location, Document(STORED[PROMOTED]))
    assert (str(learning.date), learning.category, learning.author) == (
        "2027-01-02",
        "technical-gotchas",
        "ana",
    )
    assert (learning.tags, learning.type, learning.applies_to) == (
        ["db", "seed"],
        "trap",
        ["src/**/*.{py,sql}"],
    )
    assert (learning.promoted_to, learning.confirmed) == (["CLAUDE.md"], [("2027-01-02", "bo")])
    assert learning.rule == "Run `make migrate` before `src/seed.py`."


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("migrations", "migrations"),
        ("payment", "payment"),
        ("digest", "digest"),
        ("flush currency", "one-flush"),
    ],
)
def test_each_live_learning_is_recalled(stored, query, name):
    assert [name in each["path"] for each in stored.json("recall", query)["results"]] == [True]


def test_a_promotion_is_known_and_can_be_undone(stored):
    proposed = [each["path"] for each in stored.json("promote")["proposals"]]
    assert not [path for path in proposed if path == PROMOTED or "one-flush" in path]
    assert stored.lint("promote", PROMOTED, "--undo", "--yes").code == 0
    assert "make migrate" not in stored.read("CLAUDE.md")
    assert "## Learnings" in stored.read("CLAUDE.md")
