import pytest

from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import MIB, refuse_over


def test_the_first_byte_over_a_limit_is_refused():
    refuse_over(4 * MIB, 4 * MIB)
    with pytest.raises(Unreadable, match=r"^is over the limit of 4 MiB$"):
        refuse_over(4 * MIB, 4 * MIB + 1)
