"""Stand-ins for the names of `typing` that a check needs. The real ones take a twelfth of a run on one file.

A type checker sees the real ones. At run time only `NamedTuple` has anything to do.
"""

from collections import namedtuple

__all__ = ["TYPE_CHECKING", "Any", "NamedTuple", "Protocol", "TypeVar"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NamedTuple, Protocol, TypeVar
else:
    Any = Protocol = object

    def TypeVar(name):
        return object

    class _AsNamedTuple(type):
        """Turns the body of a class into a `collections.namedtuple` with the same defaults and methods."""

        def __new__(cls, name, bases, body):
            if not bases:  # `NamedTuple` itself
                return super().__new__(cls, name, bases, body)
            fields = type(name, (), body).__annotations__
            made = namedtuple(name, fields, defaults=[body[each] for each in fields if each in body])
            for key in body.keys() - fields:
                setattr(made, key, body[key])
            return made

    class NamedTuple(metaclass=_AsNamedTuple):
        pass
