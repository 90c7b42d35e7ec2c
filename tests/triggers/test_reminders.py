from learning_hooks.triggers.reminders import Reminder, group_by_learning

WATCHED = Reminder("a.md", "src/a.py", 3, "sleep(", "Polling", "Wait for the event.")
ANCHORED = Reminder("b.md", "src/a.py", 9, "", "Refunds", "", "refund")


def test_each_learning_is_one_group_in_the_order_of_its_first_line():
    later = ANCHORED._replace(file="src/z.py")
    assert group_by_learning([ANCHORED, WATCHED, later]) == [[ANCHORED, later], [WATCHED]]


def test_a_watched_line_as_json():
    assert WATCHED.as_json() == {
        "path": "a.md",
        "file": "src/a.py",
        "line": 3,
        "watched": "sleep(",
        "topic": "Polling",
        "lesson": "Wait for the event.",
    }


def test_an_anchor_as_json():
    assert ANCHORED.as_json() == {
        "path": "b.md",
        "file": "src/a.py",
        "line": 9,
        "definition": "refund",
        "tie": "anchor",
        "topic": "Refunds",
        "lesson": "",
    }
