- &hook
  id: learning-lint
  name: learning-lint
  description: Check the names, frontmatter and text of learnings, and scan them for secrets.
  entry: learning-lint check
  language: python
  # Learnings folders, HumanLayer's too, and near misses of their names; and the files of promoted rules.
  files: '(?i:(^|/)\.?t[hough]{3,5}[ts]{1,2}/(?!searchable/)([^/]+/){0,3}?[._]?l[earn]{2,5}[ings]{2,5}([-_. ][^/]*)?/)|^(global/[^/]+|repos/[^/]+/[^/]+|shared)/learnings/|(^|/)(AGENTS(\.override)?|CLAUDE|GEMINI|SKILL|copilot-instructions)\.md$|\.(mdc|cursorrules|instructions\.md)$|\.claude/rules/.*\.md$'
  # One process costs less than several start-ups, and spreads a large run over the cores itself.
  require_serial: true
  # Without this, the warnings of a hook that passes are never shown.
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
- <<: *hook
  id: learning-lint-fix
  name: learning-lint (fix)
  description: The same, applying safe fixes first.
  entry: learning-lint-fix
- <<: *hook
  id: learning-filename
  name: learning file names
  description: Check only the names of learnings.
  entry: learning-filename
- <<: *hook
  id: learning-frontmatter
  name: learning frontmatter
  description: Check only the frontmatter of learnings.
  entry: learning-frontmatter
- <<: *hook
  id: learning-secrets
  name: secrets in learnings
  description: Scan learnings for secrets and private details only.
  entry: learning-secrets
- id: learning-remind
  name: reminders from learnings
  description: Show the lesson for each staged line that a learning watches for. It blocks only with --strict.
  entry: learning-lint remind --staged
  language: python
  # It reads the staged lines itself, in files of any kind.
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
