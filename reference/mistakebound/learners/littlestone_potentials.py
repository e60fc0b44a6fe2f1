"""The paper's Example 3: potentials that add up one term for each way to relabel S.

The sums run over the labellings that the class can realise. `literal` tries all 2^c of them.
The incremental form drops a labelling as soon as it is unrealisable, which leaves at most
B(c, d), and computes one term for all those with the same dimension and errors.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any, Self

from mistakebound.errors import LimitExceeded
from mistakebound.fast.horizon import exponential_horizon, littlestone_horizon
from mistakebound.fast.roots import checked_rate, t2_star, tuned_rate
from mistakebound.hypotheses.littlestone import LittlestoneClass, littlestone
from mistakebound.learners.potentials import Examples
from mistakebound.numbers.exact import Number, binomial_sum, natural
from mistakebound.numbers.reals import Real, Value, power, total

MAX_LITERAL_EXAMPLES = 16
MAX_LABELLINGS = 100_000

Labellings = tuple[tuple[LittlestoneClass, int], ...]
"""For each labelling, the hypotheses that realise it and its errors on S."""


def every_labelling(hypotheses: LittlestoneClass, examples: Examples) -> Iterator[tuple[int, int]]:
    """Ldim(H[ỹ]), as −1 for an empty class, and e(ỹ, S) for each ỹ in {−1, +1}^c."""
    if len(examples) > MAX_LITERAL_EXAMPLES:
        raise LimitExceeded(f"the literal sum takes at most {MAX_LITERAL_EXAMPLES} examples")
    for labelling in product((-1, 1), repeat=len(examples)):
        part: LittlestoneClass | None = hypotheses
        errors = 0
        for (x, y), label in zip(examples, labelling, strict=True):
            part = None if part is None else part.restrict(x, label)
            errors += label != y
        yield -1 if part is None else part.dimension, errors


class SumOverLabellings:
    """What the two potentials share."""

    cap: int | None = None
    """Labellings with more errors than this add nothing."""

    def __init__(self, hypotheses: LittlestoneClass, lies: int) -> None:
        self.hypotheses = littlestone(hypotheses)
        self.lies = natural(lies, "l")

    def term(self, dimension: int, errors: int, remaining: int) -> Value:
        """What one realisable labelling adds."""
        raise NotImplementedError

    def start(self) -> Labellings:
        return ((self.hypotheses, 0),)

    def extend(self, summary: Labellings, x: Any, label: int) -> Labellings:
        if len(summary) > MAX_LABELLINGS:
            raise LimitExceeded(f"the potential has over {MAX_LABELLINGS:,} labellings to track")
        return tuple(
            (rest, errors + (truth != label))
            for part, errors in summary
            for truth in ((label,) if errors == self.cap else (-1, 1))
            if (rest := part.restrict(x, truth)) is not None
        )

    def value(self, summary: Labellings, remaining: int) -> Value:
        merged = Counter((part.dimension, errors) for part, errors in summary)
        return total(count * self.term(d, e, remaining) for (d, e), count in merged.items())


class LittlestoneBinomialPotential(SumOverLabellings):
    """Φ_{c,T}(S) = Σ_ỹ B(T − c, Ldim(H[ỹ]))·B(T − c, l − e(ỹ, S))."""

    def __init__(self, hypotheses: LittlestoneClass, *, lies: int) -> None:
        super().__init__(hypotheses, lies)
        self.cap = self.lies

    def literal(self, examples: Examples, T: int) -> Value:
        n, l = T - len(examples), self.lies
        labellings = every_labelling(self.hypotheses, examples)
        return sum(binomial_sum(n, d) * binomial_sum(n, l - e) for d, e in labellings)

    def term(self, dimension: int, errors: int, remaining: int) -> Value:
        return binomial_sum(remaining, dimension) * binomial_sum(remaining, self.lies - errors)

    def horizon(self, budget: int) -> int:
        return littlestone_horizon(self.hypotheses.dimension, self.lies, budget)


class LittlestoneExponentialPotential(SumOverLabellings):
    """Φ_{c,T}(S) = Σ_ỹ (1 + β)^(T − c)·β^−Ldim(H[ỹ])·(1 + γ)^(T − c)·γ^(e(ỹ, S) − l)."""

    def __init__(
        self, hypotheses: LittlestoneClass, *, lies: int, beta: Number | Real, gamma: Number | Real
    ) -> None:
        super().__init__(hypotheses, lies)
        self.beta = checked_rate(beta, "β", hypotheses.dimension)
        self.gamma = checked_rate(gamma, "γ", self.lies)
        self.cap = None if self.gamma else 0

    @classmethod
    def tuned(cls, hypotheses: LittlestoneClass, *, lies: int, budget: int) -> Self:
        """With β = d/(T₂* − d) and γ = l/(T₂* − l). Corollary 2 prints the two exchanged."""
        d = littlestone(hypotheses).dimension
        root = t2_star(dimension=d, budget=budget, lies=lies)
        return cls(hypotheses, lies=lies, beta=tuned_rate(d, root), gamma=tuned_rate(lies, root))

    def literal(self, examples: Examples, T: int) -> Value:
        n, l, beta, gamma = T - len(examples), self.lies, self.beta, self.gamma
        return total(
            power(1 + beta, n) * power(beta, -d) * power(1 + gamma, n) * power(gamma, e - l)
            for d, e in every_labelling(self.hypotheses, examples)
            if d >= 0
        )

    def term(self, dimension: int, errors: int, remaining: int) -> Value:
        for_class = power(1 + self.beta, remaining) * power(self.beta, -dimension)
        for_lies = power(1 + self.gamma, remaining) * power(self.gamma, errors - self.lies)
        return for_class * for_lies

    def horizon(self, budget: int) -> int:
        d, growth = self.hypotheses.dimension, (1 + self.beta) * (1 + self.gamma)
        return exponential_horizon(lambda t: self.term(d, 0, t), growth, budget)
