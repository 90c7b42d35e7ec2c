import os
import time
from pathlib import Path

import pytest

from learning_hooks.hook.memory import (
    Conversation,
    keep_thoughts,
    kept_thoughts,
    last_conversation,
    last_fault,
    record_fault,
)
from learning_hooks.repo.root import state_folder
from tests.notes import token


@pytest.fixture
def root(tmp_path):
    return str(tmp_path)


def age(root, pattern, days):
    then = time.time() - days * 24 * 3600
    for path in Path(state_folder(root)).glob(pattern):
        os.utime(path, (then, then))


def test_a_deed_is_new_once_in_each_conversation(root):
    deeds = [("one", "given", "a"), ("one", "given", "b"), ("one", "seen", "a"), ("two", "given", "a")]
    firsts = [Conversation(root, name).first_time(deed, what) for name, deed, what in deeds * 2]
    assert firsts == [True] * 4 + [False] * 4


def test_one_kind_of_deed_is_counted_and_forgotten_alone(root):
    conversation = Conversation(root, "one")
    assert conversation.count("given") == 0
    for deed, what in [("given", "a"), ("given", "b"), ("seen", "a")]:
        conversation.first_time(deed, what)
    assert conversation.count("given") == 2
    conversation.forget("given")
    assert conversation.when("given", "a") is None
    assert conversation.count("seen") == 1


def test_the_latest_numbers_are_kept(root):
    conversation = Conversation(root, "one")
    assert conversation.read_numbers("read") == []
    conversation.keep_numbers("read", 1000, 2)
    conversation.keep_numbers("read", 30, 4)
    assert conversation.read_numbers("read") == [30, 4]


@pytest.mark.parametrize(("days", "is_kept"), [(1, True), (365, False)])
def test_a_start_forgets_old_conversations_but_never_its_own(root, days, is_kept):
    other, resumed = Conversation(root, "other"), Conversation(root, "resumed")
    other.start()
    resumed.start()
    age(root, "conversations/*", days)
    resumed.start()
    assert resumed.count("started") == 1
    assert other.count("started") == is_kept


def test_finding_no_thoughts_differs_from_not_having_looked(root):
    assert kept_thoughts(root) is None
    keep_thoughts(root, set())
    assert kept_thoughts(root) == []
    keep_thoughts(root, {"web/thoughts", "café/thoughts"})
    assert kept_thoughts(root) == ["café/thoughts", "web/thoughts"]


def test_a_fault_is_kept_masked_until_it_is_old(root):
    record_fault(root, f"bad value {token()}")
    assert last_fault(root).partition(": ")[2].startswith("bad value ")
    assert token() not in last_fault(root)
    age(root, "fault", 365)
    assert last_fault(root) is None


def test_the_day_of_the_last_conversation(root):
    assert last_conversation(root) is None
    Conversation(root, "one").start()
    noon = time.mktime((2026, 3, 19, 12, 0, 0, 0, 0, -1))
    os.utime(Path(state_folder(root), "conversations"), (noon, noon))
    assert last_conversation(root) == "2026-03-19"
