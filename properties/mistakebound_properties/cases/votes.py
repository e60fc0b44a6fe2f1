"""Sequences for the votes that need no l. A round is a letter from each expert, and the label."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from mistakebound_properties.cases import Case, Count
from mistakebound_properties.cases.abstention import Letter, lettered

ABSENT = "-"
Votes: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z-]+\Z", max_length=1_000)]


def advice_of(votes: str) -> list[str | None]:
    """As a vote takes it."""
    return [None if says == ABSENT else says for says in votes]


class Stream(Case, frozen=True, kw_only=True):
    size: Annotated[int, Meta(ge=1, le=1_000)]
    rounds: Annotated[tuple[tuple[Votes, Letter], ...], Meta(max_length=5_000)] = ()

    def with_rounds(self, sequence: Iterable[tuple[object, int]]) -> Self:
        return replace(self, rounds=lettered(sequence))


class SlackStream(Stream, frozen=True, kw_only=True):
    slack: Count = 0


class PricedStream(Stream, frozen=True, kw_only=True):
    price: Fraction


class PricedGame(Case, frozen=True):
    """The game of any learner against experts of whom one errs at most `lies` times."""

    size: Annotated[int, Meta(ge=1, le=8)]
    lies: Annotated[int, Meta(ge=0, le=3)]
    price: Fraction
