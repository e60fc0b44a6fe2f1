"""Explicit examples, and failing cases written out as Python."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import Generic, TypeVar

from hypothesis import example
from msgspec import Struct
from msgspec.structs import astuple

from mistakebound_properties.harness.drawing import Test

Built = TypeVar("Built")


def examples(rows: Iterable[object]) -> Callable[[Test], Test]:
    """An `@example` for each row. A tuple holds the arguments of a test that takes several."""
    explicit = [example(*row) if isinstance(row, tuple) else example(row) for row in rows]
    return lambda test: reduce(lambda test, add: add(test), reversed(explicit), test)


def around(*switches: int) -> list[int]:
    """The sizes at and beside those at which code is likely to change its method."""
    return [switch + step for switch in switches for step in (-1, 0, 1)]


def call(function: Callable[..., object], arguments: Mapping[str, object]) -> str:
    """The call as Python."""
    listed = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
    return f"{function.__name__}({listed})"


class Large(Generic[Built]):
    """A case that is too large to build on import, or to print. It stands as the call to make."""

    def __init__(self, builder: Callable[..., Built], **arguments: object) -> None:
        self.builder, self.arguments = builder, arguments

    def __repr__(self) -> str:
        return call(self.builder, self.arguments)


def built(case: Mapping[str, object]) -> dict[str, object]:
    """A test's arguments, with the large ones made."""
    return {
        name: value.builder(**built(value.arguments)) if isinstance(value, Large) else value
        for name, value in case.items()
    }


def _names(value: object) -> Iterator[Callable[..., object]]:
    """The classes and functions that its `repr` mentions."""
    if isinstance(value, Fraction | Struct):
        yield type(value)
    if isinstance(value, Large):
        yield value.builder
        value = tuple(value.arguments.values())
    if isinstance(value, Struct | tuple | list):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from _names(part)


def program(test: Test, case: Mapping[str, object]) -> str:
    """Python that runs a test on this case alone."""
    needed = {test, *_names(tuple(case.values()))}
    imports = sorted({f"from {name.__module__} import {name.__name__}" for name in needed})
    return "\n".join([*imports, call(test, case)])
