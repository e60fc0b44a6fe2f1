"""A potential that is given by one formula."""

from mistakebound import limits
from mistakebound.fast.term_horizon import term_horizon
from mistakebound.hypotheses.finite import Finite
from mistakebound.learners.potentials import SumOverHypotheses
from mistakebound.numbers.exact import integer, natural
from mistakebound.numbers.reals import Value


class TermPotential(SumOverHypotheses):
    """Φ_{c,T}(S) = Σ_h term(n, e, l), with n = T − c and e = e(h, S). It need not be admissible.

    If the term is built by sums and products from rising lines, powers and binomials of n, a T₀ of
    any size is found, or shown not to exist. For other terms the search ends at 10,000.
    """

    def __init__(self, hypotheses: Finite, *, lies: int, term: object) -> None:
        """`term` is text or a sympy expression."""
        from mistakebound.language import terms

        super().__init__(hypotheses, lies)
        self.formula, self._at = terms.read_term(term), terms.at
        last = terms.last_counted(self.formula, self.lies)
        self.cap = None if last is None else max(last, self.lies)

    def term(self, errors: int, remaining: int) -> Value:
        point = self._at(integer(remaining, "T − c"), integer(errors, "e"), self.lies)
        return point.value(self.formula)

    def horizon(self, budget: int, limit: limits.Limit = limits.HORIZON_STEPS) -> int:
        from mistakebound.language.terms import accelerates

        return term_horizon(
            lambda n: self.hypotheses.size * self.term(0, n),
            lambda n: accelerates(self.formula, self._at(n, 0, self.lies)),
            natural(budget, "k"),
            limit,
        )
