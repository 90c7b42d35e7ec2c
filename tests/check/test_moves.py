import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning_hooks.check.moves import _reroute
from learning_hooks.core.locations import relative_to, resolve_link
from tests.notes import SHARED, note, path_of

FOLDERS = st.sampled_from(
    ["", "src/", "docs/", "docs/notes/", "docs/notes/ops/", "docs/notes/ops/db/", "docs/notes/ui/"]
)


@given(FOLDERS, FOLDERS, st.integers(0, 4), st.sampled_from(["", "./"]), st.booleans())
def test_a_link_of_any_form_still_arrives_and_comes_back_as_it_was(here, there, climb, dot, holder_moves):
    path, target = f"{here}a.md", f"{there}b.md"
    climb = min(climb, here.count("/"))
    link = dot + "../" * climb + relative_to(resolve_link(path, "../" * climb + "_"), target)
    new_path = path.replace("notes/", "notes/archive/") if holder_moves else path
    new_target = target if holder_moves else target.replace("notes/", "notes/archive/")
    moved = _reroute(link, path, new_path, new_target)
    assert resolve_link(new_path, moved) == new_target
    restored = _reroute(moved, new_path, path, target)
    # Where the move made a detour the shortest way, nothing tells that it ever was one.
    if restored != link:
        assert moved == dot + relative_to(new_path, new_target)
        assert restored == dot + relative_to(path, target)


def test_images_and_odd_links_follow_an_archived_learning(repo):
    path = f"{SHARED}/ops/2026-03-19-ana-b.md"
    links = (
        '<img alt="x" src="{0}a.png"> ![x]({0}a%20b.png "t") [x](<{0}a b.png>) [r](src/a.py) `<img src="c">`'
    )
    for name in (f"{SHARED}/ops/a.png", f"{SHARED}/ops/a b.png", "src/a.py"):
        repo.write(name, "")
    repo.write(path, note(links.format("")).replace("\n", "\r\n"))
    repo.write("site/page.mdx", f'<a href="/{path}">it</a>\n\n[it]: ../{path}\n')
    before = repo.files()
    assert repo.lint("archive", path).code == 0
    assert links.format("../../ops/") in repo.read(path.replace("ops", "archive/ops"))
    assert repo.read("site/page.mdx").count("archive/ops") == 2
    assert repo.lint("restore", path).code == 0
    assert repo.files() == before


def test_a_rename_by_a_fix_carries_every_reference_along(repo):
    old, new = "2026-03-19-ana-Price_Cache", "2026-03-19-ana-price-cache"
    body = "[c]({0}.md#top), [[{0}|it]], `{0}.md` and {1}/{0}.md, but not other/{2}.md."
    repo.write(
        f"{SHARED}/{old}.md", note("See [o](2026-03-19-ana-Other.md).", "rule: Always bump the cache.")
    )
    repo.write(path_of("Other"), note(body.format(old, SHARED, old), f"superseded_by: {old}", "Other"))
    assert repo.lint("promote", f"{SHARED}/{old}.md", "--yes").code == 0
    assert "Updated the name in CLAUDE.md" in repo.lint("check", "--fix", "--unsafe-fixes").out
    assert repo.read(path_of("other")) == note(
        body.format(new, SHARED, old), f"superseded_by: {new}", "Other"
    )
    assert "ana-other.md" in repo.read(f"{SHARED}/{new}.md")
    assert repo.rules() == []
    assert repo.lint("promote", f"{SHARED}/{new}.md", "--undo", "--yes").code == 0
    assert not repo.exists("CLAUDE.md")


@pytest.mark.parametrize(
    ("link", "new_path", "new_target", "expected"),
    [
        ("b.md", "docs/notes/archive/a.md", "docs/notes/b.md", "../b.md"),
        ("./b.md", "docs/notes/a.md", "docs/notes/archive/b.md", "./archive/b.md"),
        ("../../src/b.py", "docs/notes/archive/a.md", "src/b.py", "../../../src/b.py"),
        ("../notes/b.md", "docs/notes/a.md", "docs/notes/archive/b.md", "../notes/archive/b.md"),
        ("../../docs/notes/b.md", "docs/notes/archive/a.md", "docs/notes/b.md", "../../../docs/notes/b.md"),
    ],
)
def test_a_link_keeps_its_way_when_a_file_changes_folder(link, new_path, new_target, expected):
    assert _reroute(link, "docs/notes/a.md", new_path, new_target) == expected


def test_a_move_to_another_folder_leaves_other_paths_and_names_alone(repo):
    old = path_of("retries")
    new = old.replace("learnings/", "learnings/archive/")
    text = "{0} and ./{0}, but not vendor/{1}, {1}.bak or [[2026-03-19-ana-retries]]."
    repo.write(old, note("The [assets](img/) and the [site](https://example.com/a.md)."))
    repo.write(f"{SHARED}/img/a.png", "")
    repo.write("docs/guide.md", text.format(old, old))
    assert repo.lint("archive", old).code == 0
    assert repo.read("docs/guide.md") == text.format(new, old)
    assert repo.read(new) == note("The [assets](../img/) and the [site](https://example.com/a.md).")
