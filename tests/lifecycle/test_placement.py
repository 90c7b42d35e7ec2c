from datetime import date

import pytest

from learning_hooks.core.locations import MAX_SLUG
from learning_hooks.lifecycle.documents import Setting
from learning_hooks.lifecycle.habits import Habits
from learning_hooks.lifecycle.placement import choose_folder, choose_free_location
from learning_hooks.repo.repository import Repository
from tests.notes import SHARED

DAY = date(2026, 4, 1)


def with_files(root, paths, config="", cwd=""):
    for path in [*paths, ".learning-lint.yaml"]:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(config.encode() if path.endswith(".yaml") else b"# Old\n")
    return Repository(str(root), cwd=str(root / cwd))


def place(repository, topic, user="shared", subfolder=""):
    location = choose_folder(repository, user)
    setting = Setting(location, Habits(repository, location), None, (), DAY, "ana", "shop")
    return choose_free_location(repository, setting, subfolder, topic, DAY).path


@pytest.mark.parametrize(
    ("config", "cwd", "folder"),
    [
        ("", "", "thoughts/ana/learnings"),
        ("", "web/src", "web/thoughts/ana/learnings"),
        ("", "notes", "thoughts/ana/learnings"),
        ("folders: {absent: plain, memory: memory, notes: plain}", "", "notes"),
    ],
)
def test_the_folder_is_the_first_configured_one_or_the_nearest_thoughts(tmp_path, config, cwd, folder):
    (tmp_path / "thoughts").mkdir()
    files = ["web/thoughts/a.md", "web/src/a.py", "notes/a.md", "memory/a.md"]
    assert choose_folder(with_files(tmp_path / "shop", files, config, cwd), "ana").folder == folder


@pytest.mark.parametrize(
    ("taken", "topic", "subfolder", "name"),
    [
        ([], "?!", "", "2026-04-01-ana-learning.md"),
        ([], "Zebras", "zoo", "zoo/2026-04-01-ana-zebras.md"),
        ([], "Zebras", "archive", "2026-04-01-ana-zebras.md"),
        ([], "Zebras", "templates", "2026-04-01-ana-zebras.md"),
        (["2026-04-01-ana-Zebras.md"], "Zebras", "", "2026-04-01-ana-zebras-2.md"),
        (["2026-04-01-ana-a.md", "archive/2026-04-01-ana-a-2.md"], "A", "", "2026-04-01-ana-a-3.md"),
    ],
)
def test_a_new_name_is_free_and_is_that_of_a_live_learning(tmp_path, taken, topic, subfolder, name):
    repository = with_files(tmp_path, [f"{SHARED}/{path}" for path in taken])
    assert place(repository, topic, subfolder=subfolder) == f"{SHARED}/{name}"


@pytest.mark.parametrize("topic", ["readme", "con"])
def test_a_name_that_means_something_else_is_not_taken(tmp_path, topic):
    repository = with_files(tmp_path, ["notes/old.md"], "folders: {notes: plain}")
    assert place(repository, topic) == f"notes/{topic}-2.md"


def test_the_author_counts_towards_the_length_of_a_name(tmp_path):
    path = place(with_files(tmp_path, []), "z " * 200)
    assert len(path.removeprefix(f"{SHARED}/2026-04-01-").removesuffix(".md")) in (MAX_SLUG - 1, MAX_SLUG)
