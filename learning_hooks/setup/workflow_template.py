"""The workflow that `init` writes: one job that reports on pull requests, and one that promotes."""

import re

from learning_hooks.core.yaml_writing import scalar

_WORKFLOW = """\
name: Learnings
on:
  pull_request:
  push:
    branches: [{branch}]
  schedule:
    - cron: "17 6 * * 1" # for boxes that were ticked after the merge
  workflow_dispatch:
permissions: {{}}
jobs:
  learnings:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # for the comment
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: learning-lint
        uses: {action}
  promote:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    concurrency: learning-promotions
    permissions:
      contents: write # for the branch of the promotion pull request
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: learning-lint
        uses: {action}
        with:
          mode: promote
          unasked: 0
"""
# What `init` wrote before there was a promote job.
_REPORT_ONLY = re.compile(
    r"""name: Learnings
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  learnings:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7\.0\.1
        with:
          persist-credentials: false
      - name: learning-lint
        uses: "?[\w./@-]+"?
"""
)


def render_workflow(action: str, default_branch: str) -> str:
    return _WORKFLOW.format(action=scalar(action), branch=scalar(default_branch))


def is_our_earlier_workflow(text: str) -> bool:
    """Tell whether `init` wrote all of this workflow, which has no promote job, and nobody added to it."""
    return bool(_REPORT_ONLY.fullmatch(text.replace("\r\n", "\n")))
