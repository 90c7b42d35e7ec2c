import pytest

from learning_hooks.core.anchors import Anchor
from learning_hooks.staleness.lost_definitions import read_definition
from tests.notes import PATH, note
from tests.staleness.losses import after, commit_files, over_history, said_over_history

REFUND = "def refund(order):\n    return order.total\n"
CHARGE = "def charge(order):\n    return order.price\n"
NOTE = note("Round half up.", "applies_to: [src/pay.py#refund]")
FILES = {"src/pay.py": CHARGE + REFUND, "src/shop.py": "def refund(): pass\n"}
REMOVED = ["src/pay.py#refund was removed"]
MOVED = ["src/pay.py#refund moved to src/money.py#refund"]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"src/pay.py": REFUND.replace("total", "sum")}, []),
        ({"src/pay.py": CHARGE}, REMOVED),
        ({"src/pay.py": None}, REMOVED),
        ({"src/pay.py": CHARGE, "src/shop.py": "def refund(): return 1\n"}, REMOVED),
        ({"src/pay.py": CHARGE, "src/a.py": REFUND, "src/b.py": REFUND}, REMOVED),
        ({"src/pay.py": CHARGE, "src/pay.go": "func refund() {}\n"}, REMOVED),
        ({"src/pay.py": f"from money import refund\n{CHARGE}", "src/money.py": REFUND}, MOVED),
        ({"src/pay.py": None, "lib/pay.py": CHARGE + REFUND}, ["src/pay.py moved to lib/pay.py"]),
    ],
)
def test_what_becomes_of_an_anchor(repo, changes, said):
    assert after(repo, NOTE, changes, FILES) == said


def test_an_anchor_that_never_held_is_not_stale(repo):
    assert after(repo, NOTE, {"src/pay.py": ""}, {"src/pay.py": CHARGE}) == []


def test_a_section_of_markdown(repo):
    text = note(front="applies_to: docs/release.md#Roll back")
    said = after(
        repo, text, {"docs/release.md": "# Release\n"}, {"docs/release.md": "# Release\n## Roll back\n"}
    )
    assert said == ["docs/release.md#Roll back was removed"]


@pytest.mark.parametrize(
    ("definition", "said"), [(REFUND, MOVED), ("def refund(order):\n    pass\n", REMOVED)]
)
def test_in_another_commit_only_the_same_definition_is_a_move(repo, definition, said):
    commit_files(repo, FILES | {PATH: NOTE})
    commit_files(repo, {"src/money.py": definition})
    commit_files(repo, {"src/pay.py": CHARGE})
    assert said_over_history(repo) == said


@pytest.mark.parametrize("separator", ["#", "::"])
def test_fix_moves_the_anchor_and_leaves_its_old_file(repo, separator):
    body = "Charges are in `src/pay.py`."
    text = note(body, f"applies_to: [src/pay.py{separator}refund, src/pay.py#charge]")
    after(repo, text, {"src/pay.py": CHARGE, "src/money.py": REFUND}, FILES)
    repo.lint("review", "--fix")
    assert repo.read(PATH) == note(body, "applies_to: [src/money.py#refund, src/pay.py#charge]")
    assert said_over_history(repo) == []


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (f"RATE = 1\n{REFUND}{CHARGE}", "def refund(order): return order.total"),
        (f"{REFUND}def refund(): pass\n", "def refund(order): return order.total"),
        (CHARGE, ""),
    ],
)
def test_a_definition_is_read_whole_and_without_its_spacing(text, source):
    assert read_definition(Anchor("pay.py", "refund"), text) == source


def test_a_definition_moves_only_within_its_language(repo):
    text = note(front="applies_to: [src/pay.py#refund, src/pay.go#charge, src/shop.py#refund]")
    changes = {"src/pay.py": "", "src/pay.go": "", "src/a.go": "func refund() {}\n", "src/a.py": CHARGE}
    said = after(repo, text, changes, FILES | {"src/pay.go": "func charge() {}\n"})
    assert said == ["src/pay.go#charge was removed", *REMOVED]


def test_a_definition_that_is_rewritten_as_it_moves_has_moved(repo):
    changes = {"src/pay.py": CHARGE, "src/money.py": "RATE = 1\ndef refund(order, rate):\n    pass\n"}
    assert after(repo, NOTE, changes, FILES | {"src/money.py": "RATE = 1\n"}) == MOVED


def test_a_file_that_is_no_longer_text_may_still_define_it(repo):
    assert after(repo, NOTE, {"src/pay.py": REFUND.encode("utf-16")}, FILES) == []


def test_a_definition_that_left_after_its_file_moved_has_the_commit_in_which_it_left(repo):
    commit_files(repo, FILES | {PATH: NOTE})
    commit_files(repo, {"src/pay.py": None, "lib/pay.py": CHARGE + REFUND})
    commit_files(repo, {"lib/pay.py": CHARGE})
    assert [(str(loss), loss.commit) for loss in over_history(repo)] == [
        (*REMOVED, repo.git("rev-parse", "HEAD"))
    ]
