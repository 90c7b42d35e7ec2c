# ruff: noqa: E501
"""Learnings and their promotions, byte for byte as version 1 of the format was first written."""

from tests.notes import path_of

PROMOTED = {
    path_of("retries"): """\
---
date: 2026-03-19
category: patterns
topic: Retry limits
author: ana
promoted_to: CLAUDE.md
---

## Rule

When the nightly importer fails:

- Always cap **retries** at three.
""",
    path_of("pools"): """\
---
date: 2026-03-19
category: patterns
topic: Pools
author: ana
applies_to: ['src/**', '*.py']
promoted_to: .claude/rules/pools.md
---

Always close the pool before a worker exits.
""",
    path_of("release"): """\
---
date: 2026-03-19
category: patterns
topic: Releasing
author: ana
type: workflow
promoted_to: .claude/skills/release/SKILL.md
---

## Steps

1. Run `make dist`.
2. Tag the commit.
3. Push the tag.
""",
    "CLAUDE.md": """\
# Shop

## Learned rules

<!-- learning-lint: promoted thoughts/shared/learnings/2026-03-19-ana-retries.md dd3b9369 added=heading -->
- When the nightly importer fails, always cap retries at three.
""",
    ".claude/rules/pools.md": """\
---
paths:
  - "src/**"
  - "*.py"
---

<!-- learning-lint: promoted thoughts/shared/learnings/2026-03-19-ana-pools.md a5309e84 added=whole was=absent -->
- Always close the pool before a worker exits.
""",
    ".claude/skills/release/SKILL.md": """\
---
name: release
description: Releasing
---

<!-- learning-lint: promoted thoughts/shared/learnings/2026-03-19-ana-release.md 78f6b698 added=whole was=absent wrote=75a567af -->
# Releasing

1. Run `make dist`.
2. Tag the commit.
3. Push the tag.
""",
}
