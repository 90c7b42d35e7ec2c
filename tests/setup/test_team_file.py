import os

import pytest

from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.setup.team_file import TeamFile
from tests.repository import posix_only
from tests.setup.plain_folder import PlainFolder, texts


def anything(document):
    return True


def add_a_line(repository, name):
    file = TeamFile(repository, name)
    file.edit([Edit(0, 0, "ours\n")], anything)
    return file.changes()


def test_an_edit_that_loses_text_is_refused(repo, opened):
    file = TeamFile(opened(), repo.write("a", "one # why\n"))
    with pytest.raises(Refused):
        file.edit([Edit(0, 9, "one, two")], anything)
    assert file.changes() == []


def test_an_edit_that_does_not_read_back_is_refused(repo, opened):
    file = TeamFile(opened(), repo.write("a", "one\n"))
    with pytest.raises(Refused):
        file.edit([Edit(0, 0, "two\n")], lambda document: False)
    assert file.changes() == []


@posix_only
def test_the_file_behind_a_link_is_the_one_that_changes(repo, opened):
    (repo.root / "link").symlink_to(repo.write("tools/real", "theirs\n"))
    [change] = add_a_line(opened(), "link")
    assert change[:3] == ("tools/real", b"theirs\n", b"ours\ntheirs\n")


@posix_only
def test_a_dangling_link_is_refused(repo, opened):
    (repo.root / "link").symlink_to("gone")
    with pytest.raises(Refused, match="does not exist"):
        add_a_line(opened(), "link")


def test_a_hard_link_is_refused(repo, opened):
    os.link(repo.root / repo.write("real", "theirs\n"), repo.root / "link")
    with pytest.raises(Refused, match="hard link"):
        add_a_line(opened(), "link")


def test_a_link_that_is_checked_out_as_text_is_refused(repo, opened):
    blob = repo.git("hash-object", "-w", repo.write("link", "tools/real"))
    repo.git("update-index", "--add", "--cacheinfo", "120000", blob, "link")
    with pytest.raises(Refused, match="plain file"):
        add_a_line(opened(), "link")


def test_a_file_outside_a_sparse_checkout_is_not_taken_for_new(repo, opened):
    repo.write("tools/hook", "theirs\n")
    repo.commit()
    repo.git("sparse-checkout", "set", "src")
    with pytest.raises(Refused, match="sparse"):
        add_a_line(opened(), "tools/hook")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.mark.parametrize(("new", "ours"), [("ab", ""), ("[a, b]", ""), ("new", "ab")])
def test_text_may_be_replaced_if_all_of_it_stays_or_it_is_ours(folder, new, ours):
    file = TeamFile(folder.open({"a": "<ab>\n"}), "a")
    file.edit([Edit(1, 3, new)], anything, ours)
    assert texts(file.changes()) == {"a": f"<{new}>\n"}


@pytest.mark.parametrize("new", ["ab", "baa", ""])
def test_each_character_must_stay_in_its_order(folder, new):
    with pytest.raises(Refused):
        TeamFile(folder.open({"a": "aab"}), "a").edit([Edit(0, 3, new)], anything)


def test_a_file_that_is_no_text_is_refused_by_name(folder):
    with pytest.raises(Refused, match=r"^hook "):
        TeamFile(folder.open({"hook": b"\xff\x00"}), "hook")
