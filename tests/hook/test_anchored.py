import pytest

from learning_hooks.agents.writes import Replacement, write_replacements
from learning_hooks.core.anchors import Anchor
from learning_hooks.hook.anchored import is_read, list_edited
from learning_hooks.hook.event import Event
from tests.hook.events import context, send, tool
from tests.notes import PATH, note, path_of
from tests.transcripts import patch

PAY = "def charge():\n    return 1\n\n\ndef refund():\n    log()\n    return 2\n"
LESSON = "Refund an order only once."


@pytest.fixture
def shop(repo):
    repo.write("src/pay.py", PAY)
    repo.write(PATH, note("See `src/pay.py`.", front=f"applies_to: src/pay.py#refund\nrule: {LESSON}"))
    return repo


def edit(repo, old, new, **fields):
    repo.write("src/pay.py", PAY.replace(old, new))
    given = {"file_path": str(repo.root / "src/pay.py"), "old_string": old, "new_string": new}
    return context(send(repo, "PostToolUse", tool_name="Edit", tool_input=given, **fields))


@pytest.mark.parametrize("fields", [{}, {"tool_response": {"originalFile": PAY}}])
def test_an_edit_brings_up_only_the_definition_that_it_changes_and_once(shop, fields):
    assert edit(shop, "return 1", "return 10", **fields) == ""
    told = edit(shop, "    log()\n", "", **fields)
    assert told.startswith("Your edit to src/pay.py changes `refund`")
    assert LESSON in told
    assert edit(shop, "return 2", "return 20", **fields) == ""


@pytest.mark.parametrize(("number", "speaks"), [("1", False), ("2", True)])
def test_a_patch_is_read_alike(shop, number, speaks):
    shop.write("src/pay.py", PAY.replace(number, "30"))
    text = patch(f"*** Update File: src/pay.py\n@@\n-    return {number}\n+    return 30")
    told = context(send(shop, "PostToolUse", tool_name="apply_patch", tool_input={"command": text}))
    assert (LESSON in told) is speaks


@pytest.mark.parametrize(
    ("window", "speaks"),
    [({}, True), ({"limit": 4}, False), ({"offset": 7, "limit": 1}, True), ({"offset": 8}, False)],
)
def test_a_read_must_show_a_line_of_it(shop, window, speaks):
    assert (LESSON in context(tool(shop, "PostToolUse", "Read", "src/pay.py", **window))) is speaks


@pytest.mark.parametrize(
    ("command", "speaks"),
    [
        ("cat src/pay.py", True),
        ("sed -n '1,3p' src/pay.py", False),
        ("nl -ba src/pay.py | sed -n '1,2p;6,9p'", True),
        ("head -n 2 src/pay.py", False),
    ],
)
def test_so_must_a_shell_command(shop, command, speaks):
    given = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_response": {"stdout": "text"}}
    assert (LESSON in context(send(shop, "PostToolUse", **given))) is speaks


def test_an_anchor_that_found_no_room_at_the_read_speaks_at_the_edit(shop):
    for number in range(3):
        shop.write(path_of(f"charge-{number}"), note(front="applies_to: src/pay.py#charge\npriority: 5"))
    assert LESSON not in context(tool(shop, "PostToolUse", "Read", "src/pay.py"))
    assert LESSON in edit(shop, "return 2", "return 20")


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ({"limit": 1}, ["a"]),
        ({"offset": 0, "limit": 2}, ["a", "b"]),
        ({"offset": 2, "limit": 1}, ["b"]),
        ({"offset": 2}, ["b", "c"]),
        ({"offset": "2", "limit": "1"}, ["a", "b", "c"]),
        ({"command": "sed -n 2,2p x.py"}, ["b"]),
        ({"command": "sed -n '1,1p;3,9p' x.py"}, ["a", "c"]),
        ({"command": "head -2 x.py"}, ["a", "b"]),
        ({"command": "cat x.py"}, ["a", "b", "c"]),
    ],
)
def test_a_read_shows_its_first_and_last_line_and_no_more(tmp_path, given, names):
    event = Event({"cwd": str(tmp_path), "tool_name": "Bash", "tool_input": given})
    assert [name for name in "abc" if is_read(Anchor("x.py", name), "a = 1\nb = 2\nc = 3\n", event)] == names


def test_several_writes_to_a_file_are_one_change():
    steps = [("b = 2", "b = 20"), ("b = 20", "b = 2"), ("c = 3", "c = 4")]
    writes = [write_replacements("x.py", [Replacement(*step)]) for step in steps]
    anchors = [Anchor("x.py", name) for name in "abc"]
    assert list_edited(anchors, "a = 1\nb = 2\nc = 4\n", writes) == [Anchor("x.py", "c")]
