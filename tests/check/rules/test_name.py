import pytest

from tests.notes import SHARED, note, rules


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("2026-03-19-ana-node.js-v1.2.md", []),
        ("Notes.MD", ["invalid-name", "wrong-extension"]),
        ("2026-3-19-ana-x.md", ["invalid-name"]),
        ("2026-03-19.md", ["invalid-name"]),
        ("2026-13-01-ana-x.md", ["impossible-date"]),
        ("2026-03-19-ana-x.txt", ["wrong-extension"]),
        ("2026-03-19-ana-node-v1.2", ["wrong-extension"]),
        ("2026-03-19-ana--x.md", ["slug-style"]),
    ],
)
def test_names(name, expected):
    assert rules(note(), f"{SHARED}/{name}") == expected


def test_a_first_name_stands_for_the_author():
    assert rules(note(front="author: Ana Example")) == []
