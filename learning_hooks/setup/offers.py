"""The changes that `init` offers. Each is None where there is nothing to add."""

import re
from collections.abc import Mapping

from learning_hooks.agents.agent import read_instructions
from learning_hooks.agents.instructions import always_files, preamble
from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.schema import Preset
from learning_hooks.core.yaml_edits import append_to_block, append_to_flow, is_flow, lines_after, with_entries
from learning_hooks.core.yaml_tree import Node, quoted, scalar
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.setup.commit_hook import PRE_COMMIT_CONFIG, THOUGHTS_PATTERN, our_hooks, uncovered
from learning_hooks.setup.origin import Origin
from learning_hooks.setup.wiring import our_workflows, read_yaml

WORKFLOW_FILE = ".github/workflows/learnings.yml"
_WORKFLOW = """\
name: Learnings
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  learnings:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: learning-lint
        uses: {action}
"""
# With no URL to install from, the hook runs the command on PATH.
_LOCAL_HOOK = (
    "name: learning-lint",
    "entry: learning-lint check",
    "language: system",
    "require_serial: true",
    "verbose: true",
    "stages: [pre-commit]",
)
_POINTER = [
    "## Learnings",
    "",
    "- Before a task, search what is known: `learning-lint recall QUERY`, or `recall --about PATH`.",
    "- Keep what is verified, would help someone later and is not in the code or docs, above all a"
    ' correction: `learning-lint capture "LESSON" --category CATEGORY`.',
    "- Prefer `--confirm` or `--update` to adding, show the text before saving, and make at most two"
    " unprompted changes in a task.",
]


def _change(path: str, before: Document | None, after: Document) -> Change | None:
    old = before.encode() if before else None
    return None if old == after.encode() else Change(path, old, after.encode())


def config_offer(
    repository: Repository, folders: Mapping[str, Preset], categories: list[str]
) -> Change | None:
    if not folders and not categories:
        return None
    path, before, root = read_yaml(repository, CONFIG_FILE)
    document = before or Document("")
    if categories and not (root and root.get("categories")):
        categories = [*repository.config.categories, *categories]
    document = with_entries(
        document, "folders", [[f"{scalar(folder)}: {preset.name}"] for folder, preset in folders.items()]
    )
    return _change(
        path, before, with_entries(document, "categories", [[f"- {scalar(name)}"] for name in categories])
    )


def _pattern(start: str, folders: list[str]) -> str:
    escaped = (
        re.sub(r"[^\w/ -]", r"\\\g<0>", "" if folder in ("", ".") else f"{folder}/") for folder in folders
    )
    return "|".join([start, *(f"^{folder}" for folder in escaped)])


def hook_offer(repository: Repository, config: Config, origin: Origin | None) -> Change | None:
    path, before, root = read_yaml(repository, PRE_COMMIT_CONFIG)
    document = before or Document("")
    if hooks := our_hooks(root):
        widenings = (_widening(document, hook, config) for hook in hooks)
        return _change(path, before, document.edited(filter(None, widenings)))
    return _change(path, before, with_entries(document, "repos", [_hook_entry(config, origin)]))


def _hook_entry(config: Config, origin: Origin | None) -> list[str]:
    source = (
        [f"- repo: {scalar(origin.url)}", f"  rev: {scalar(origin.revision)}"]
        if origin
        else ["- repo: local"]
    )
    settings = [] if origin else list(_LOCAL_HOOK)
    if config.folders or not origin:
        settings.append(
            f"files: {quoted(_pattern(THOUGHTS_PATTERN, [folder for folder, _ in config.folders]))}"
        )
    return [*source, "  hooks:", "    - id: learning-lint", *(f"      {line}" for line in settings)]


def _widening(document: Document, hook: Node, config: Config) -> Edit | None:
    """What makes an entry that is already there cover every folder."""
    files = hook.get("files")
    pattern = files.text if files else THOUGHTS_PATTERN
    missed = uncovered(config, pattern, "^$", with_thoughts=False)
    if not missed or "\n" in pattern:
        return None
    wider = quoted(_pattern(pattern, missed))
    if files:
        return Edit(files.start, files.end, wider)
    entry = f"files: {wider}"
    return (
        append_to_flow(hook, entry) if is_flow(document, hook) else append_to_block(document, hook, [entry])
    )


def workflow_offer(repository: Repository, origin: Origin | None) -> Change | None:
    if our_workflows(repository) or repository.disk.exists(WORKFLOW_FILE):
        return None
    action = origin and origin.action(repository.git.ask("remote", "get-url", "origin") or "")
    if not action:
        raise Refused("it needs this project's address on GitHub; pass --url URL --rev REV")
    return Change(WORKFLOW_FILE, None, _WORKFLOW.format(action=scalar(action)).encode())


def pointer_offer(repository: Repository) -> Change | None:
    path = next(iter(always_files(repository.disk, repository.config)))
    before = read_instructions(repository.disk, path)
    document = before or Document(preamble(repository.disk, path))
    if "learning-lint recall" in document.text:
        return None
    gap = [""] * bool(document.text.strip())
    return _change(
        path, before, document.edited([lines_after(document, len(document.text), [*gap, *_POINTER])])
    )
