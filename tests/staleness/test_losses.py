import pytest

from learning_hooks.staleness.losses import Loss, LossKind


@pytest.mark.parametrize(
    ("loss", "said", "is_fixable"),
    [
        (Loss("a.py", 1, LossKind.FILE), "a.py was deleted", False),
        (Loss("a.py", 1, LossKind.FILE, "b.py"), "a.py moved to b.py", True),
        (Loss("a.py#run", 1, LossKind.ANCHOR), "a.py#run was removed", False),
        (Loss("a.py#run", 1, LossKind.ANCHOR, "b.py#run"), "a.py#run moved to b.py#run", True),
        (
            Loss("seed", 1, LossKind.SCRIPT, None, "Makefile"),
            "the script `seed` was removed from Makefile",
            False,
        ),
        (Loss("run_all", 1, LossKind.IDENTIFIER, None, "a.py"), "`run_all` was removed from a.py", False),
        (Loss("run_all", 1, LossKind.IDENTIFIER, "b.py", "a.py"), "`run_all` moved from a.py to b.py", False),
    ],
)
def test_only_a_moved_file_or_anchor_can_be_fixed(loss, said, is_fixable):
    assert str(loss) == said
    assert loss.is_fixable is is_fixable
