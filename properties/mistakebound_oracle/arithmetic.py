"""The three kinds of arithmetic, and how far each may stray. The bounds themselves are exact."""

import math
import struct
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from mistakebound import InvalidInput

ArithmeticName = Literal["exact", "float64", "float32"]


class Arithmetic(NamedTuple):
    name: ArithmeticName
    digits: int  # binary digits, or 0 if there is no rounding

    @property
    def unit(self) -> Fraction:
        """u: one operation errs by at most this, relative to its result."""
        return Fraction(1, 2**self.digits) if self.digits else Fraction(0)

    @property
    def below_one(self) -> Fraction:
        return 1 - Fraction(1, 2 ** (self.digits or 200))

    def held(self, value: Fraction) -> Fraction:
        """The nearest number that the candidate can hold."""
        if not self.digits:
            return value
        form = "<d" if self.digits == 53 else "<f"
        try:
            return Fraction(struct.unpack(form, struct.pack(form, float(value)))[0])
        except OverflowError:
            raise InvalidInput(f"a number is too large for {self.name}") from None

    def error(self, operations: int) -> Fraction:
        """γ_n = nu/(1 − nu): the relative error after n operations, at most 1."""
        spent = operations * self.unit
        return spent / (1 - spent) if 2 * spent < 1 else Fraction(1)

    def sums_exactly(self, terms: Iterable[Fraction]) -> bool:
        """Whether these add up without rounding, in any order and with any signs."""
        sizes = [abs(term) for term in terms if term]
        scale = math.lcm(*(size.denominator for size in sizes))
        whole = [int(size * scale) for size in sizes]
        lowest_bit = min((value & -value for value in whole), default=1)
        return scale.bit_count() == 1 and sum(whole) <= lowest_bit << self.digits


EXACT, FLOAT64 = Arithmetic("exact", 0), Arithmetic("float64", 53)
ARITHMETICS = {kind.name: kind for kind in (EXACT, FLOAT64, Arithmetic("float32", 24))}
