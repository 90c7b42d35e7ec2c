import re

import pytest
import yaml

from learning_hooks.core.config import Config
from learning_hooks.core.locations import (
    HOOK_PATTERN,
    Location,
    is_kebab_case,
    is_learning_name,
    local_target,
    parse_name,
    relative_to,
    resolve_link,
    slugify,
    thoughts_location,
)
from learning_hooks.core.schema import MEMORY, PLAIN, SCAN_ONLY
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


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("2026-03-19-node.js.md", ("2026-03-19", "node.js", ".md")),
        ("2026-03-19.md", ("2026-03-19", "", ".md")),
        ("2026-03-190.md", ("", "2026-03-190", ".md")),
        ("node-v1.2", ("", "node-v1.2", "")),
        (".gitkeep", ("", ".gitkeep", "")),
    ],
)
def test_a_name_is_split_and_joined_without_loss(name, parts):
    assert parse_name(name) == parts
    assert str(parse_name(name)) == name


@pytest.mark.parametrize(
    ("limit", "slug"), [(13, "one-two-three"), (12, "one-two"), (7, "one-two"), (6, "one"), (2, "on")]
)
def test_a_slug_is_cut_between_words_or_else_inside_its_first(limit, slug):
    assert slugify("One two three", limit) == slug


@pytest.mark.parametrize(
    ("slug", "is_kebab"),
    [("node.js-18", True), ("캐시", True), ("Node", False), ("a_b", False), ("a--b", False)],
)
def test_kebab_case_is_lower_case_words_between_single_hyphens(slug, is_kebab):
    assert is_kebab_case(slug) is is_kebab


@pytest.mark.parametrize(
    ("path", "preset", "is_learning"),
    [
        (".notes/a.md", PLAIN, True),
        (".notes/a.md", SCAN_ONLY, False),
        (".notes/.old/a.md", PLAIN, False),
        (".notes/MEMORY.md", MEMORY, False),
        (".notes/MEMORY.md", PLAIN, True),
        (".notes/README.de.md", PLAIN, False),
    ],
)
def test_an_index_or_a_file_in_a_hidden_subfolder_is_no_learning(path, preset, is_learning):
    assert Location(path, ".notes", preset).is_learning is is_learning


@pytest.mark.parametrize(
    ("folder", "active", "archived"),
    [("archive", "archive/ops/a.md", "archive/archive/ops/a.md"), ("", "a.md", "archive/a.md")],
)
def test_archiving_and_restoring_undo_each_other(folder, active, archived):
    for path in (active, archived):
        location = Location(path, folder, PLAIN)
        assert (location.active_path, location.archived_path) == (active, archived)


def test_restoring_takes_out_one_archive_folder():
    assert Location("docs/_archived/a/archive/b.md", "docs", PLAIN).active_path == "docs/a/archive/b.md"


@pytest.mark.parametrize(
    ("target", "path"),
    [
        ("a.md#top", "a.md"),
        ("a.md?raw=1", "a.md"),
        ("a.py:12-14", "a.py"),
        ("a%20b.md", "a b.md"),
        ("a", "a"),
        *(
            (target, None)
            for target in ("#top", "/a", "~/a", "$HOME/a", "mailto:ana", "localhost:80#top", "...", "…")
        ),
    ],
)
def test_a_link_has_a_path_only_if_it_is_local(target, path):
    assert local_target(target) == path


@pytest.mark.parametrize(
    ("path", "target", "link"),
    [
        ("docs/a.md", "docs/b.md", "b.md"),
        ("docs/a.md", "src/b.py", "../src/b.py"),
        ("a.md", "src/b.py", "src/b.py"),
        ("docs/a.md", "../../b.md", "../../../b.md"),
    ],
)
def test_a_link_leads_back_to_its_target(path, target, link):
    assert relative_to(path, target) == link
    assert resolve_link(path, link) == target
