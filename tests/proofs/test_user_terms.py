"""`proved` for a user's term, against exact evaluation at points that the prover never saw."""

from collections import Counter
from random import Random

import pytest

from mistakebound import InvalidInput
from mistakebound.analysis.term_conditions import probe, sweep
from mistakebound.language.terms import read_term
from mistakebound.symbolic import BINOMIAL_TERM
from mistakebound_proofs import Unproved, check_term
from mistakebound_proofs.user_terms.argument import prove


@pytest.mark.parametrize(
    "term",
    [
        "(4/3)**n * (1/3)**(e-l)",
        "B(n+1, l-e)",
        BINOMIAL_TERM,
        "B(n+2, l-e+1)/3",
        "B(n+5000, l-e)",
        "B(n, l-e)/2 + (4/3)**n * (1/3)**(e-l)/2",
        "B(n, l-e) + B(n-1, l-e)",
        "C(n, l-e) + B(n, l-e-1)",
        "(3/2)**(n-1) * (1/2)**(e-l-1)",
        "2**20000 * 3**n * 2**e",
        "exp(n/2 + l - e)",
        "(1 + 1/sqrt(2))**n * sqrt(2)**(l-e)",
        "((l+2)/(l+1))**n * (l+1)**(l-e)",
        "(l+1) * B(2*n, l-e) * 1.1**n",
        "min(B(n+1, l-e), 2**n)",
        "3**n + 1",
        "2**n * max(1, min(l, ceil(floor(l)/2)))",
        "4**n/3**n * 3**l/3**e",
        "2*B(n, l-e) - B(n, l-e-1)",
        "B(n, l-e) + B(n+1, l-e) + B(n+2, l-e) + B(n+3, l-e+1) + B(n+4, l-e+2) + 2**n",
        "B(n, l-e)/sqrt(2) + (1 - 1/sqrt(2))*B(n+1, l-e)",
    ],
    ids=str,
)
def test_an_admissible_term_is_proved(term):
    found = check_term(term)
    assert (found.verdict, found.counterexample) == ("proved", None)
    assert "sympy" in found.summary


@pytest.mark.parametrize(
    "term",
    [
        "(9/8)**n * (1/4)**(e-l)",
        "(1 + 1/10**9 - 1/10**40)**n * (10**9)**(l-e)",
        "(1 + 1/sqrt(2) - 1/10**40)**n * sqrt(2)**(l-e)",
        "B(n+2, l-e+1)/4",
        "B(n-1, l-e)",
        "B(n, min(l-e, 10**6))",
        "B(min(n, 10**7), l-e)",
        "2**n * 10**9 * (1/2)**l",
        "10**9 * 2**n * (999/1000)**e",
        "B(n, l-e) - C(n, e-l-10**5)",
        "3**n * (1 - n/10**8)",
        "2**n * (n - 10**7)/(n - 10**7)",
        "2**n + 0*log(10**7 - n)",
        "B(n/2, l-e)",
        "(-2)**n",
        "B(n, l-e) * min(1, 20/(n+l+1))",
        "B(n, l-e) * min(1, 10**9/((n+1)*(l+1)))",
        "2**n + 0*sqrt(20/(n+l+1) - 1)",
        "2**n + 0*(20/(n+l+1) - 1)**n",
        "2**n + 0*B(n/2, 1)",
        "B(n, l-e)/sqrt(2) + (1 - 1/sqrt(2) - 1/10**50)*B(n+1, l-e)",
        "2*B(n, l-e) - B(n+1, l-e)",
    ],
)
def test_the_prover_alone_refuses_a_term_that_fails_somewhere(term):
    with pytest.raises(Unproved):
        prove(read_term(term))


def test_generated_sums_are_proved_exactly_when_no_point_refutes_them():
    random, seen = Random(0), Counter()

    def summand():
        a, b, q = random.randint(0, 3), random.randint(-1, 2), random.randint(1, 9)
        kinds = [
            f"B(n+{a}, l-e+{b})",
            f"(1+{random.choice([1, 1, 1, 2, 0.9])}/{q})**(n+{a})*{q}**(l-e+{b})",
        ]
        return f"{random.choice(['1/7', '1/3', '1/2', '1', '5'])}*{random.choice(kinds)}"

    for _ in range(24):
        term = read_term(" + ".join(summand() for _ in range(random.randint(1, 3))))
        refuted = sweep(term, 10, 200_000).refutation
        try:
            proved = bool(prove(term))
        except Unproved:
            proved = False
        assert proved != bool(refuted or probe(term, 300)[0]), term.source
        seen[proved] += 1
    assert min(seen[True], seen[False]) >= 5


def test_a_term_that_is_neither_proved_nor_refuted_is_checked():
    found = check_term("2**(n*n)")
    assert (found.verdict, found.trusted) == ("checked", ())
    assert "T + l ≤ 50" in found.summary
    assert check_term("2**n * (n+1)**2000").verdict == "checked"


def test_a_term_is_refuted_near_or_far():
    assert check_term("(9/8)**n * (1/4)**(e-l)").counterexample.T == 1
    assert check_term("B(n, min(l-e, 20))").counterexample.lies == 21
    assert check_term("B(min(n, 5000), l-e)").counterexample.T == 5001


def test_a_term_without_a_value_is_bad_input():
    with pytest.raises(InvalidInput, match="divisor is 0 when n = 0"):
        check_term("2**n * (n/n)")
