import pytest

from learning_hooks.core.edits import Edit, merge_spans, splice


def test_edits_apply_in_the_order_of_their_places():
    assert splice("abcdef", [Edit(4, 5, ""), Edit(0, 0, ">"), Edit(1, 3, "X")]) == ">aXdf"


@pytest.mark.parametrize(
    ("spans", "merged"),
    [
        ([(2, 4), (0, 2)], [(0, 2), (2, 4)]),
        ([(0, 9), (2, 4)], [(0, 9)]),
        ([(0, 1), (2, 3), (5, 8), (7, 9)], [(0, 1), (2, 3), (5, 9)]),
    ],
)
def test_spans_are_joined_if_they_overlap_and_not_if_they_only_touch(spans, merged):
    assert merge_spans(spans) == merged
