import frontmatter
import pytest

from learning_hooks.core.anchors import Anchor
from learning_hooks.repo.git_changes import FileDiff
from learning_hooks.triggers.changed_anchors import find_changed_anchors, find_changed_line
from tests.notes import PATH, note
from tests.search.test_record import record

PAY = """\
import os


def charge(order):
    return 1


def refund(order):
    if order.paid:
        send(order.id, order.total)
    return 2
"""
CHARGE = "def charge(order):\n    return 1\n\n\n"


@pytest.fixture
def shop(repo):
    repo.write("src/pay.py", PAY)
    repo.write(PATH, note("Refund once.", front="applies_to: src/pay.py#refund"))
    repo.commit()
    return repo


def lines_that_speak(repo, *flags):
    return [(item["file"], item["line"]) for item in repo.json("remind", *flags)["related"]]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (PAY.replace("order.total", "order.net"), 10),
        ("import re\n" + PAY.replace("    return 2", "    log()\n    return 2"), 12),
        (PAY.replace("    return 2\n", ""), 10),
        (PAY.replace("refund(order)", "refund(order, why)"), 8),
        (PAY.partition("def refund")[0], 5),
        (PAY.replace("order.total", "order.net").replace("\n", "\r\n"), 10),
        (PAY.replace("return 1", "return refund(order)"), None),
        (PAY + "\n\ndef void():\n    return 2\n", None),
        (PAY.replace("    ", "\t").replace("paid:\n", "paid:\n\n"), None),
        (PAY.replace("order.id, ", "order.id,\n             "), None),
        (PAY.replace(CHARGE, "") + "\n\n" + CHARGE, None),
        ("\ufeff" + PAY.replace("\n", "\r\n"), None),
    ],
)
def test_an_anchor_speaks_at_the_first_changed_line_of_its_definition(shop, text, line):
    shop.write("src/pay.py", text)
    expected = [("src/pay.py", line)] if line else []
    assert lines_that_speak(shop, "--since", "HEAD") == expected
    shop.git("add", ".")
    shop.write("src/pay.py", "# not staged\n")
    assert lines_that_speak(shop) == expected


def test_an_anchor_never_fails_strict(shop):
    shop.write("src/pay.py", PAY.replace("return 2", "return 3"))
    done = shop.lint("remind", "--since", "HEAD", "--strict")
    assert done.code == 0
    assert done.out.startswith("src/pay.py:11: reminder: this changes `refund`\n  Retry limits\n")


def test_it_follows_a_file_that_is_renamed_in_the_same_change(shop):
    shop.git("mv", "src/pay.py", "src/billing.py")
    assert lines_that_speak(shop) == []
    shop.write("src/billing.py", PAY.replace("return 2", "return 3"))
    shop.git("add", ".")
    assert lines_that_speak(shop) == [("src/billing.py", 11)]


def test_a_merge_is_not_reminded_of_what_the_other_branch_changed(shop):
    shop.branch()
    shop.write("src/pay.py", PAY.replace("return 2", "return 3"))
    shop.commit()
    shop.git("switch", "main")
    shop.write("src/pay.py", PAY.replace("import os", "import re"))
    shop.commit()
    shop.git("merge", "--no-commit", "change")
    assert lines_that_speak(shop) == []


def test_a_retired_learning_is_silent(shop):
    shop.write(PATH, note(front="applies_to: src/pay.py#refund\nstatus: superseded"))
    shop.write("src/pay.py", PAY.replace("return 2", "return 3"))
    assert lines_that_speak(shop, "--since", "HEAD") == []


def test_a_promoted_rule_is_scoped_to_the_file(repo):
    repo.write("pay.py", PAY)
    repo.write(
        PATH, note(front="applies_to: [pay.py#refund, pay.py::charge]\nrule: Refund an order only once.")
    )
    repo.lint("promote", PATH, "--yes")
    [rule_file] = (repo.root / ".claude/rules").rglob("*.md")
    assert frontmatter.load(rule_file)["paths"] == ["pay.py"]


def test_a_deleted_file_is_said_to_remove_its_definition(shop):
    shop.git("rm", "src/pay.py")
    assert shop.lint("remind").out.startswith("src/pay.py:1: reminder: this removes `refund`\n")


def test_a_deleted_file_makes_a_learning_stale_once(shop):
    shop.write(PATH, note("Refund once, in `src/pay.py`.", front="applies_to: src/pay.py#refund"))
    shop.branch()
    shop.git("rm", "src/pay.py")
    shop.commit()
    report = shop.lint("summary", "--base", "main").out
    assert report.count("- This change") == 1
    assert "This change deletes `src/pay.py`" in report


@pytest.mark.parametrize(
    ("after", "line"),
    [
        (PAY.replace(CHARGE, ""), 4),
        ("import os\n\n", 1),
        (PAY.replace("return 1\n", "return 1\n    log()\n    log()\n"), 6),
    ],
)
def test_the_line_is_one_that_the_file_has_afterwards(after, line):
    assert find_changed_line(Anchor("pay.py", "charge"), PAY, after) == line


def test_anchors_come_by_file_and_line_and_say_which_are_gone():
    holder = record(note(front="applies_to: [b.py#late, b.py#same, b.py#early, a.py#gone]"))
    after = {"a.py": "", "b.py": "early = 2\nsame = 1\nlate = 2\n"}
    diffs = [
        FileDiff("c.py", "c.py", {1: "gone = 1"}, {}),
        FileDiff("b.py", "b.py", {1: "early = 2", 3: "late = 2"}, {1: "early = 1", 3: "late = 1"}),
        FileDiff("a.py", "a.py", {}, {1: "", 2: "gone = 1"}),
    ]
    changes = find_changed_anchors([holder], diffs, after.__getitem__)
    assert [(change.anchor.name, *change[2:]) for change in changes] == [
        ("gone", "a.py", 1, True),
        ("early", "b.py", 1, False),
        ("late", "b.py", 3, False),
    ]
