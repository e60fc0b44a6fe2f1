"""The tree of a formula, whether it was typed by a user or converted from sympy or z3."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

CONDITIONS = ("<", "<=", ">", ">=", "==", "!=", "and", "or", "not")


def pointing(message: str, source: str, start: int, end: int) -> str:
    """The message, and under it the part of the text that it is about."""
    left = max(start - 40, 0)
    line = "".join(c if c.isprintable() else "?" for c in source[left : left + 90])
    marks = " " * (start - left) + "^" * max(min(end, left + 90) - start, 1)
    return f"at column {start + 1} of the formula, {message}\n  {line}\n  {marks}"


@dataclass(frozen=True, eq=False)
class Node:
    """An operation on some parts. Only a typed formula has a source, and a place in it."""

    operation: str  # "number", "name", or an operation that the evaluator knows
    parts: tuple[Node, ...] = ()
    source: str = ""
    start: int = 0
    end: int = 0
    number: int | Fraction = 0
    key: Hashable = None  # what a name is looked up by: its text, or sympy's symbol

    @cached_property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted({node.text for node in self.walk() if node.operation == "name"}))

    @property
    def is_condition(self) -> bool:
        return self.operation in CONDITIONS

    def walk(self) -> Iterator[Node]:
        """Its parts, from the inside out, and then itself."""
        for part in self.parts:
            yield from part.walk()
        yield self

    def pointing(self, message: str) -> str:
        return pointing(message, self.source, self.start, self.end)
