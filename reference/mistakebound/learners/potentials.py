"""The paper's Examples 1 and 2: potentials that add up one term for each hypothesis.

`literal` is `spec.potentials`. `start`, `extend` and `value` compute the same number from a tally,
with one term for all the hypotheses that have the same errors.
"""

from functools import lru_cache
from typing import Self

from mistakebound.fast.horizon import binomial_horizon, exponential_horizon
from mistakebound.fast.roots import t1_star
from mistakebound.fast.tally import AnyTally, tally
from mistakebound.hypotheses.finite import Advice, Finite, finite
from mistakebound.learners.potential import checked_rate
from mistakebound.numbers.arrays import entries
from mistakebound.numbers.exact import Number, check_sum_length, integer, natural, sign
from mistakebound.numbers.reals import Real, Value, made_of, total
from mistakebound.spec import potentials as spec


def as_advice(hypotheses: Finite, examples: spec.Examples) -> spec.Examples:
    """With each example as the labels that the class's members give it, which `spec` takes."""
    members = list(Advice.of_mask(hypotheses.members.bit_length(), hypotheses.members))
    return [
        ([says for says, h in zip(hypotheses.example(x), members, strict=False) if h > 0], sign(y))
        for x, y in entries(examples, "the examples", ordered=False)
    ]


@lru_cache(maxsize=1 << 14)
def _binomial_term(lies: int, errors: int, remaining: int) -> Value:
    check_sum_length(remaining, lies - errors)
    return spec.binomial_term(lies, errors, remaining)


class SumOverHypotheses:
    """What the two potentials share."""

    rates: tuple[str, ...] = ()
    """The names of the rates that it takes."""

    cap: int | None = None
    """Hypotheses with more errors than this add nothing."""

    def __init__(self, hypotheses: Finite, lies: int) -> None:
        self.hypotheses = finite(hypotheses)
        self.lies = natural(lies, "l")

    def term(self, errors: int, remaining: int) -> Value:
        """What one hypothesis adds."""
        raise NotImplementedError

    def literal(self, examples: spec.Examples, T: int) -> Value:
        """Φ_{c,T}(S), a hypothesis at a time."""
        literal = spec.OverHypotheses(self.hypotheses.size, self.term)
        return spec.phi(literal, as_advice(self.hypotheses, examples), integer(T, "T"))

    def start(self) -> AnyTally:
        return tally(self.hypotheses, self.cap)

    def extend(self, summary: AnyTally, x: Advice, label: int) -> AnyTally:
        return summary.after(self.hypotheses.example(x), sign(label))

    def value(self, summary: AnyTally, remaining: int) -> Value:
        histogram = list(summary.histogram())
        terms = (count * self.term(errors, remaining) for errors, count in histogram)
        return made_of(total(terms), self, histogram, remaining)


class BinomialPotential(SumOverHypotheses):
    """Φ_{c,T}(S) = Σ_h B(T − c, l − e(h, S))."""

    def __init__(self, hypotheses: Finite, *, lies: int) -> None:
        super().__init__(hypotheses, lies)
        self.cap = self.lies

    def term(self, errors: int, remaining: int) -> Value:
        return _binomial_term(self.lies, integer(errors, "e"), integer(remaining, "T − c"))

    def horizon(self, budget: int) -> int:
        return binomial_horizon(self.hypotheses.size, self.lies, natural(budget, "k"))


class ExponentialPotential(SumOverHypotheses):
    """Φ_{c,T}(S) = Σ_h (1 + β)^(T − c)·β^(e(h, S) − l).

    A hypothesis with more than l errors still adds to it, whereas it adds nothing to the binomial
    potential. The inequality for T₀ holds only on a bounded window of T, which may be empty.
    """

    rates = ("beta",)

    def __init__(self, hypotheses: Finite, *, lies: int, beta: Number | Real) -> None:
        super().__init__(hypotheses, lies)
        self.beta = checked_rate(beta, "β", self.lies)
        self.cap = None if self.beta else 0

    @classmethod
    def tuned(cls, hypotheses: Finite, *, lies: int, budget: int) -> Self:
        """With Corollary 1's β = l/(T₁* − l), which is irrational unless l = 0."""
        root = t1_star(size=finite(hypotheses).size, budget=budget, lies=lies)
        return cls(hypotheses, lies=lies, beta=spec.tuned_rate(int(lies), root))

    def term(self, errors: int, remaining: int) -> Value:
        return _exponential_term(self, integer(errors, "e"), integer(remaining, "T − c"))

    def horizon(self, budget: int) -> int:
        size, budget = self.hypotheses.size, natural(budget, "k")
        return exponential_horizon(lambda t: size * self.term(0, t), 1 + self.beta, budget)


@lru_cache(maxsize=256)  # few, as a term can be very long
def _exponential_term(potential: ExponentialPotential, errors: int, remaining: int) -> Value:
    return spec.exponential_term(potential.lies, potential.beta, errors, remaining)
