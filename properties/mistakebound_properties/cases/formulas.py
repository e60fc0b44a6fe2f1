"""Formulas and terms as a user types them, with the numbers at which they are tried."""

from typing import Annotated

from msgspec import Meta

from mistakebound_properties.cases import Case, Count


class Formulas(Case, frozen=True):
    """Numbers or conditions in N, k and l."""

    texts: tuple[str, ...]
    N: int
    k: int
    l: int
    may_tie: bool = False  # whether two irrational numbers may be equal beyond what sympy can show

    @property
    def values(self) -> dict[str, int]:
        return {"N": self.N, "k": self.k, "l": self.l}


class TermGame(Case, frozen=True):
    """A term in n, e and l, with N, k and l."""

    term: Annotated[str, Meta(max_length=1_000)]
    size: Annotated[int, Meta(ge=1, le=8)]
    budget: Count
    lies: Count
