import re

import pytest
import yaml

from learning_hooks.core.config import Config
from learning_hooks.core.locations import HOOK_PATTERN, is_learning_name, slugify, thoughts_location
from tests.repository import PROJECT


@pytest.mark.parametrize(
    "name", ["2026-03-19-readme.md", "Notes.MD", "a.markdown", "a.txt", "2026-03-19-x", "index-drift.md"]
)
def test_learnings(name):
    assert is_learning_name(name)


@pytest.mark.parametrize(
    "name",
    ["README.md", "INDEX.md", "_TEMPLATE.md", ".gitkeep", ".draft.md", "2026-03-19-plot.png", "CLAUDE.md"],
)
def test_other_files(name):
    assert not is_learning_name(name)


@pytest.mark.parametrize(
    ("text", "limit", "slug"),
    [
        ("Don't mock `git`!", None, "dont-mock-git"),
        ("one two three", 9, "one-two"),
        ("캐시 무효화", None, "캐시-무효화"),
        ("हिंदी", None, "हिंदी"),
    ],
)
def test_slugify(text, limit, slug):
    assert slugify(text, limit) == slug


@pytest.mark.parametrize(
    ("path", "user"),
    [
        ("thoughts/global/ana/learnings/a.md", "ana"),
        ("repos/shop/shared/learnings/a.md", "shared"),
        ("global/shared/learnings/ops/a.md", "shared"),
        ("app/thoughts/global/learnings/a.md", "global"),
    ],
)
def test_humanlayers_folders_hold_learnings_and_the_hook_is_given_them(path, user):
    location = Config().locate(path)
    assert location.is_learning
    assert location.user == user
    assert re.search(HOOK_PATTERN, path)


@pytest.mark.parametrize(
    "name",
    [
        "solution-template.md",
        "critical-pattern-template.md",
        "_TEMPLATE.md",
        "templates/bug.md",
        "a/_Templates/b/c.md",
    ],
)
def test_a_template_is_not_a_learning(name):
    assert not thoughts_location(f"thoughts/shared/learnings/{name}").is_learning


@pytest.mark.parametrize(
    "name", ["fix-the-email-template.md", "2026-03-19-helm-template.md", "template-sync-fails.md"]
)
def test_a_learning_may_be_about_a_template(name):
    assert thoughts_location(f"thoughts/shared/learnings/{name}").is_learning


def test_the_hook_manifest_has_the_same_pattern():
    hooks = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    assert hooks[0]["files"] == HOOK_PATTERN
