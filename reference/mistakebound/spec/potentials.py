"""The paper's four potentials, and the rates that its corollaries choose. Throughout, n = T − c.

S is a sequence, so a repeated example counts again.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mistakebound.numbers.reals import Value, exp, power, total
from mistakebound.spec.algorithm_1 import Potential, Summary
from mistakebound.spec.notation import B, Class, Example, Ldim, real_B, restricted

Examples = Sequence[tuple[Example, int]]
Labellings = list[tuple[Class, int]]


def summary_of(potential: Potential, S: Examples) -> Summary:
    summary = potential.start()
    for x, y in S:
        summary = potential.extend(summary, x, y)
    return summary


def phi(potential: Potential, S: Examples, T: int) -> Value:
    """Φ_{c,T}(S), where c is the length of S."""
    return potential.value(summary_of(potential, S), T - len(S))


class OverHypotheses(NamedTuple):
    """Σ_h term(e(h, S), n) for N hypotheses, where x[h] is the label that h gives to x."""

    N: int
    term: Callable[[int, int], Value]

    def start(self) -> list[int]:
        """The summary lists e(h, S), the errors of each h on S."""
        return [0 for _ in range(self.N)]

    def extend(self, errors: list[int], x: Sequence[int], y: int) -> list[int]:
        return [e if says == y else e + 1 for e, says in zip(errors, x, strict=True)]

    def value(self, errors: list[int], n: int) -> Value:
        return total(self.term(e, n) for e in errors)


class OverLabellings(NamedTuple):
    """Σ_ỹ term(Ldim(H[ỹ]), e(ỹ, S), n), over the labellings ỹ of S that H can realise."""

    H: Class
    term: Callable[[int, int, int], Value]

    def start(self) -> Labellings:
        """The summary lists H[ỹ] and e(ỹ, S) for all 2^c labellings."""
        return [(self.H, 0)]

    def extend(self, labellings: Labellings, x: Example, y: int) -> Labellings:
        return [
            (restricted(H, x, label), e if label == y else e + 1)
            for H, e in labellings
            for label in (-1, +1)
        ]

    def value(self, labellings: Labellings, n: int) -> Value:
        return total(self.term(Ldim(H), e, n) if Ldim(H) >= 0 else 0 for H, e in labellings)


def binomial_term(l: int, e: int, n: int) -> Value:
    return B(n, l - e)


def exponential_term(l: int, beta: Value, e: int, n: int) -> Value:
    return power(1 + beta, n) * power(beta, e - l)


def ldim_binomial_term(l: int, d: int, e: int, n: int) -> Value:
    return B(n, d) * B(n, l - e)


def ldim_exponential_term(l: int, beta: Value, gamma: Value, d: int, e: int, n: int) -> Value:
    return power(1 + beta, n) * power(beta, -d) * (power(1 + gamma, n) * power(gamma, e - l))


def binomial(N: int, l: int) -> OverHypotheses:
    """Example 1."""
    return OverHypotheses(N, partial(binomial_term, l))


def exponential(N: int, l: int, beta: Value) -> OverHypotheses:
    """Example 2."""
    return OverHypotheses(N, partial(exponential_term, l, beta))


def ldim_binomial(H: Class, l: int) -> OverLabellings:
    """Example 3, the first potential."""
    return OverLabellings(H, partial(ldim_binomial_term, l))


def ldim_exponential(H: Class, l: int, beta: Value, gamma: Value) -> OverLabellings:
    """Example 3, the second potential."""
    return OverLabellings(H, partial(ldim_exponential_term, l, beta, gamma))


def growth(T: Value, j: int) -> Value:
    """(eT/j)^j, which is 1 for j = 0."""
    return power(exp(1) * T / j, j) if j > 0 else 1


def root_equation(N: int, k: int, l: int, d: int, T: Value) -> tuple[Value, Value]:
    """Its two sides. T₁* is the largest real root for d = 0, and T₂* the largest for N = 1."""
    return real_B(T, k + 1), N * growth(T, d) * growth(T, l)


def tuned_rate(j: int, root: Value) -> Value:
    """Corollary 1's β is `tuned_rate(l, T₁*)`."""
    return j / (root - j) if j > 0 else 0  # type: ignore[return-value]


def tuned_rates(d: int, l: int, root: Value) -> tuple[Value, Value]:
    """β and γ from T₂*. Corollary 2 prints the two exchanged."""
    return tuned_rate(d, root), tuned_rate(l, root)
