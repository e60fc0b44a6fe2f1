"""The paper's Examples 1 and 2: potentials that add up one term for each hypothesis.

`literal` is the paper's formula. `start`, `extend` and `value` compute the same number from a
tally of the errors, one example at a time.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from mistakebound.fast.horizon import binomial_horizon, exponential_horizon
from mistakebound.fast.roots import checked_rate, t1_star, tuned_rate
from mistakebound.fast.tally import AnyTally, tally
from mistakebound.hypotheses.finite import Advice, Finite, finite
from mistakebound.numbers.exact import Number, binomial_sum, natural
from mistakebound.numbers.reals import Real, Value, power, total

Examples = Sequence[tuple[Any, int]]


def errors_of_each(hypotheses: Finite, examples: Examples) -> Iterable[int]:
    """e(h, S) for each h. S is a sequence: a repeated example counts again."""
    members = hypotheses.members
    advice = [(hypotheses.example(x), y) for x, y in examples]
    for h in range(members.bit_length()):
        if members >> h & 1:
            yield sum(says[h] != y for says, y in advice)


class SumOverHypotheses:
    """What the two potentials share."""

    cap: int | None = None
    """Hypotheses with more errors than this add nothing."""

    def __init__(self, hypotheses: Finite, lies: int) -> None:
        self.hypotheses = finite(hypotheses)
        self.lies = natural(lies, "l")

    def term(self, errors: int, remaining: int) -> Value:
        """What one hypothesis adds."""
        raise NotImplementedError

    def start(self) -> AnyTally:
        return tally(self.hypotheses, self.cap)

    def extend(self, summary: AnyTally, x: Advice, label: int) -> AnyTally:
        return summary.after(self.hypotheses.example(x), label)

    def value(self, summary: AnyTally, remaining: int) -> Value:
        return total(count * self.term(errors, remaining) for errors, count in summary.histogram())


class BinomialPotential(SumOverHypotheses):
    """Φ_{c,T}(S) = Σ_h B(T − c, l − e(h, S))."""

    def __init__(self, hypotheses: Finite, *, lies: int) -> None:
        super().__init__(hypotheses, lies)
        self.cap = self.lies

    def literal(self, examples: Examples, T: int) -> Value:
        c, l = len(examples), self.lies
        return sum(binomial_sum(T - c, l - e) for e in errors_of_each(self.hypotheses, examples))

    def term(self, errors: int, remaining: int) -> Value:
        return binomial_sum(remaining, self.lies - errors)

    def horizon(self, budget: int) -> int:
        return binomial_horizon(self.hypotheses.size, self.lies, budget)


class ExponentialPotential(SumOverHypotheses):
    """Φ_{c,T}(S) = Σ_h (1 + β)^(T − c)·β^(e(h, S) − l)."""

    def __init__(self, hypotheses: Finite, *, lies: int, beta: Number | Real) -> None:
        super().__init__(hypotheses, lies)
        self.beta = checked_rate(beta, "β", self.lies)
        self.cap = None if self.beta else 0

    @classmethod
    def tuned(cls, hypotheses: Finite, *, lies: int, budget: int) -> Self:
        """With Corollary 1's β = l/(T₁* − l), which is irrational unless l = 0."""
        root = t1_star(size=finite(hypotheses).size, budget=budget, lies=lies)
        return cls(hypotheses, lies=lies, beta=tuned_rate(lies, root))

    def literal(self, examples: Examples, T: int) -> Value:
        c, l, beta = len(examples), self.lies, self.beta
        errors = errors_of_each(self.hypotheses, examples)
        return total(power(1 + beta, T - c) * power(beta, e - l) for e in errors)

    def term(self, errors: int, remaining: int) -> Value:
        return power(1 + self.beta, remaining) * power(self.beta, errors - self.lies)

    def horizon(self, budget: int) -> int:
        size = self.hypotheses.size
        return exponential_horizon(lambda t: size * self.term(0, t), 1 + self.beta, budget)
