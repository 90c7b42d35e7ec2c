import pytest

from learning_hooks.core.edits import Change
from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.mirror import mirror_changes
from tests.notes import PATH, SHARED, note, path_of
from tests.repository import posix_only
from tests.search.backends.stand_in import configure
from tests.search.backends.test_backend import answer_with, read_calls

pytestmark = posix_only
SOUND = note().encode()


def test_only_real_changes_to_sound_shared_learnings_are_sent(repo, home, tools):
    answer_with(tools, "agent-fs")
    configure(home, agentFs={"enabled": True})
    changes = [
        Change(path_of("gone"), SOUND, None),
        Change(PATH, None, SOUND),
        Change(path_of("same"), SOUND, SOUND),
        Change(path_of("faulty"), None, note(front="date: soon").encode()),
        Change(path_of("mine", "ana"), None, SOUND),
        Change(PATH.replace(SHARED, f"{SHARED}/archive"), None, SOUND),
        Change(f"{SHARED}/data.csv", None, b"1\n"),
        Change("CLAUDE.md", None, SOUND),
    ]
    mirror_changes(Repository(str(repo.root)), changes[::-1])
    assert read_calls(home) == [
        f"--json write /learnings/shop/{PATH}",
        f"--json rm /learnings/shop/{path_of('gone')}",
    ]


@pytest.mark.parametrize(("before", "after"), [(None, SOUND), (SOUND, None)], ids=["new", "deleted"])
def test_a_local_index_hears_once_of_a_personal_learning(repo, home, tools, before, after):
    answer_with(tools, "qmd")
    configure(home, qmd={"enabled": True})
    mirror_changes(Repository(str(repo.root)), [Change(path_of("mine", "ana"), before, after)])
    assert read_calls(home) == ["update", "status"]
