from fractions import Fraction
from itertools import product

import pytest
import sympy

import mistakebound as mb
from mistakebound import symbolic
from mistakebound.spec import potentials as spec
from mistakebound.symbolic import B, N, beta, d, e, gamma, k, l, n

RATES = Fraction(1, 3), Fraction(2, 7)


def test_the_terms_are_the_specifications():
    for lies, errors, time, dimension in product(range(3), range(4), (0, 5), (0, 2)):
        at = {l: lies, e: errors, n: time, d: dimension, beta: RATES[0], gamma: RATES[1]}
        assert symbolic.BINOMIAL_TERM.subs(at) == spec.binomial_term(lies, errors, time)
        assert symbolic.EXPONENTIAL_TERM.subs(at) == spec.exponential_term(
            lies, RATES[0], errors, time
        )
        assert symbolic.LDIM_BINOMIAL_TERM.subs(at) == spec.ldim_binomial_term(
            lies, dimension, errors, time
        )
        assert symbolic.LDIM_EXPONENTIAL_TERM.subs(at) == spec.ldim_exponential_term(
            lies, *RATES, dimension, errors, time
        )


def test_the_public_functions_take_symbols():
    assert (mb.binomial_sum(n, 2), mb.binomial_sum(5, k)) == (B(n, 2), B(5, k))
    assert mb.corollary_1_bound(size=N, budget=k, lies=l) == symbolic.COROLLARY_1
    assert mb.corollary_1_bound(size=N, budget=3, lies=2) == 4 * sympy.sqrt(N)
    assert mb.corollary_1_bound(size=k, budget=N, lies=0) == (N + 1) * k ** (1 / (N + 1))
    assert mb.corollary_2_bound(dimension=d, budget=1, lies=0) == 2 * sympy.exp(2 / (2 - d))
    with pytest.raises(mb.InvalidInput, match=r"needs k ≥ 3, not k = 2$"):
        mb.corollary_1_bound(size=N, budget=2, lies=3)


def test_the_sum_can_be_typeset_expanded_and_differentiated():
    assert sympy.latex(B(n, k + 1) ** 2) == r"\binom{n}{\leq k + 1}^{2}"
    assert sympy.latex(B(n, k)) == r"\binom{n}{\leq k}"
    assert B(n, 2).doit() == n**2 / 2 + n / 2 + 1
    assert (B(n, k).doit(), B(sympy.Sum(1, (e, 1, 2)), 5).doit()) == (B(n, k), 4)
    assert sympy.expand(B(2 * n, 2).diff(n)) == 4 * n + 1
    assert B(n, k).diff(n) == sympy.Derivative(B(n, k), n)
    assert B(n, k).rewrite(sympy.Sum).subs({n: 6, k: 2}).doit() == 22
    assert (B(n, -1), B(-1, k), B(sympy.Rational(1, 2), 1)) == (0, 0, sympy.Rational(3, 2))
    assert B(sympy.Rational(1, 2), k).args == (sympy.Rational(1, 2), k)
    assert symbolic.COROLLARY_1.diff(N).subs({N: 4, k: 1, l: 0}) == sympy.Rational(1, 2)


def test_the_sum_at_numbers_without_sympys_cache():
    half = sympy.Rational(1, 2)
    given = [(5, 2), (half, 2), (n, 2), (half, k), (-1, k), (n, -1)]
    found = [B.eval(*map(sympy.sympify, pair)) for pair in given]
    assert found == [16, sympy.Rational(11, 8), None, None, 0, 0]
    assert B(n, 1).fdiff() == 1


def test_a_function_of_the_specification_runs_on_symbols():
    assert symbolic._in_symbols(spec.ldim_binomial_term, l, d, e, n) == B(n, d) * B(n, l - e)
    assert symbolic._in_symbols(spec.exponential_term, 0, beta, e, n) == (1 + beta) ** n * beta**e


def test_a_sum_too_long_to_write_down_is_refused_by_sympy_too():
    with pytest.raises(mb.LimitExceeded, match="sum of binomials"):
        B(10**9, 10**6)
