import pickle
import typing

import pytest

from learning_hooks.core import light_typing
from learning_hooks.core.edits import Change


@pytest.mark.parametrize("base", [typing.NamedTuple, light_typing.NamedTuple])
def test_a_named_tuple_is_as_typing_makes_it(base):
    class Span(base):
        """A stretch."""

        start: int
        end: int = 9
        name: str | None = None

        @property
        def length(self):
            return self.end - self.start

        def __str__(self):
            return f"{self.start}-{self.end}"

    span = Span(2)
    assert span == (2, 9, None) and repr(span) == "Span(start=2, end=9, name=None)"
    assert (span._replace(end=5).length, str(span)) == (3, "2-9")
    assert (Span.__doc__, Span.__module__, Span.__bases__) == ("A stretch.", __name__, (tuple,))
    assert typing.get_type_hints(Span) == {"start": int, "end": int, "name": str | None}
    assert not hasattr(span, "__dict__")


def test_a_worker_can_send_one():
    assert type(pickle.loads(pickle.dumps(Change("a.md", None, b"")))) is Change
