"""What ba37177 wrote with `capture` and `promote`, byte for byte. Never edit the stored texts."""

# ruff: noqa: E501

CAPTURED = {
    "AGENTS.md": """\
# Shop
""",
    "CLAUDE.md": """\
# Shop

Run `make test` before you push.
""",
    "thoughts/ana/learnings/2027-01-02-payment-retries.md": """\
---
date: 2027-01-02
category: mistakes
topic: Payment retries
project: shop
author: ana
tags: []
promoted_to: null
---

# Payment retries

## Insight

Never retry a payment without its idempotency key.
""",
    "thoughts/shared/learnings/2027-01-02-ana-clean-the-build.md": """\
---
date: 2027-01-02
category: patterns
topic: Clean the build
project: shop
author: ana
tags: []
type: workflow
activation: manual
promoted_to: null
---

# Clean the build

## Steps

1. Stop the server.
2. Remove the output:

   ```sh
   rm -rf $OUT /build
   ```

3. Start the server.
""",
    "thoughts/shared/learnings/2027-01-02-ana-fonts-in-mail.md": """\
---
date: 2027-01-02
category: human-nudges
topic: Fonts in mail
project: shop
author: ana
tags: []
promoted_to: null
---

# Fonts in mail

## Insight

The receipt was clipped, because the inlined font made it too large.
""",
    "thoughts/shared/learnings/2027-01-02-ana-gateway-timeout.md": """\
---
date: 2027-01-02
category: technical-gotchas
topic: Gateway timeout
project: shop
author: ana
tags: [http, pay]
type: trap
applies_when:
  - tuning the gateway
watch_for: [timeout=15]
symptoms:
  - upstream timed out
priority: 5
promoted_to: null
---

# Gateway timeout

## Insight

Always set the gateway timeout to 1.5 seconds when `queue_depth > 100`.
""",
    "thoughts/shared/learnings/2027-01-02-ana-one-flush.md": """\
---
date: 2027-01-02
category: patterns
topic: One flush
project: shop
author: ana
tags: []
supersedes: [thoughts/shared/learnings/2027-01-02-ana-price-cache.md]
promoted_to: null
promote: false
---

# One flush

## Insight

One flush command now clears every currency.
""",
    "thoughts/shared/learnings/2027-01-02-ana-price-cache.md": """\
---
date: 2027-01-02
category: patterns
topic: Price cache
project: shop
author: ana
tags: []
promoted_to: null
---

# Price cache

## Insight

Prices are cached per currency, so flush each one after a deploy.
""",
    "thoughts/shared/learnings/2027-01-02-ana-seed-order.md": """\
---
date: 2027-01-02
category: mistakes
topic: Seed order
project: shop
author: ana
tags: []
rule: Run `make migrate` before `src/seed.py`.
applies_to: ['src/**/*.{py,sql}']
promoted_to: null
confirmed: [{date: 2027-01-02, author: bo}]
---

# Seed order

## Insight

Seeding failed on an empty database.
""",
}
# The files that its promotions then changed or made.
PROMOTED = {
    ".agents/skills/clean-the-build/SKILL.md": """\
---
name: clean-the-build
description: Clean the build
disable-model-invocation: true
---

<!-- learning-lint: promoted thoughts/shared/learnings/2027-01-02-ana-clean-the-build.md 5c6ff9:7ba999 added=skill -->

# Clean the build

1. Stop the server.
2. Remove the output:

   ```sh
   rm -rf $OUT /build
   ```

3. Start the server.
""",
    ".claude/rules/seed-order.md": """\
---
paths:
  - "src/**/*.py"
  - "src/**/*.sql"
---

<!-- learning-lint: promoted thoughts/shared/learnings/2027-01-02-ana-seed-order.md 0d1843:2b2ac8:4ac659 added=whole -->

- Run `make migrate` before `src/seed.py`.
""",
    ".claude/skills/clean-the-build/SKILL.md": """\
---
name: clean-the-build
description: Clean the build
disable-model-invocation: true
---

<!-- learning-lint: promoted thoughts/shared/learnings/2027-01-02-ana-clean-the-build.md 5c6ff9:7ba999 added=skill -->

# Clean the build

1. Stop the server.
2. Remove the output:

   ```sh
   rm -rf $OUT /build
   ```

3. Start the server.
""",
    "AGENTS.md": """\
# Shop

## Learned rules

<!-- learning-lint: promoted thoughts/shared/learnings/2027-01-02-ana-gateway-timeout.md cc16a9:fb089c -->
- Always set the gateway timeout to 1.5 seconds when `queue_depth > 100`.
<!-- learning-lint: promoted thoughts/shared/learnings/2027-01-02-ana-seed-order.md 0d1843:a61e24 -->
- For `src/**/*.py`, `src/**/*.sql`: Run `make migrate` before `src/seed.py`.
<!-- learning-lint: promoted thoughts/shared/learnings/2027-01-02-ana-fonts-in-mail.md 0b4dcc:cfd295 -->
- Link to web fonts; never inline them.
""",
    "CLAUDE.md": """\
# Shop

Run `make test` before you push.

## Learned rules

<!-- learning-lint: promoted thoughts/shared/learnings/2027-01-02-ana-gateway-timeout.md cc16a9:fb089c -->
- Always set the gateway timeout to 1.5 seconds when `queue_depth > 100`.
<!-- learning-lint: promoted thoughts/shared/learnings/2027-01-02-ana-fonts-in-mail.md 0b4dcc:cfd295 -->
- Link to web fonts; never inline them.
""",
    "thoughts/shared/learnings/2027-01-02-ana-clean-the-build.md": """\
---
date: 2027-01-02
category: patterns
topic: Clean the build
project: shop
author: ana
tags: []
type: workflow
activation: manual
promoted_to:
  - .claude/skills/clean-the-build/SKILL.md
  - .agents/skills/clean-the-build/SKILL.md
---

# Clean the build

## Steps

1. Stop the server.
2. Remove the output:

   ```sh
   rm -rf $OUT /build
   ```

3. Start the server.
""",
    "thoughts/shared/learnings/2027-01-02-ana-fonts-in-mail.md": """\
---
date: 2027-01-02
category: human-nudges
topic: Fonts in mail
project: shop
author: ana
tags: []
promoted_to: [CLAUDE.md, AGENTS.md]
---

# Fonts in mail

## Insight

The receipt was clipped, because the inlined font made it too large.
""",
    "thoughts/shared/learnings/2027-01-02-ana-gateway-timeout.md": """\
---
date: 2027-01-02
category: technical-gotchas
topic: Gateway timeout
project: shop
author: ana
tags: [http, pay]
type: trap
applies_when:
  - tuning the gateway
watch_for: [timeout=15]
symptoms:
  - upstream timed out
priority: 5
promoted_to: [CLAUDE.md, AGENTS.md]
---

# Gateway timeout

## Insight

Always set the gateway timeout to 1.5 seconds when `queue_depth > 100`.
""",
    "thoughts/shared/learnings/2027-01-02-ana-seed-order.md": """\
---
date: 2027-01-02
category: mistakes
topic: Seed order
project: shop
author: ana
tags: []
rule: Run `make migrate` before `src/seed.py`.
applies_to: ['src/**/*.{py,sql}']
promoted_to: [.claude/rules/seed-order.md, AGENTS.md]
confirmed: [{date: 2027-01-02, author: bo}]
---

# Seed order

## Insight

Seeding failed on an empty database.
""",
}
