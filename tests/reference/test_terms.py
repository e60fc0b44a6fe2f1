"""Potentials that are given by a term, against the specification's literal sums."""

from fractions import Fraction

import pytest

import mistakebound as mb
from mistakebound import limits
from mistakebound.analysis import term_conditions as conditions
from mistakebound.analysis.term_conditions import Point, broken_at, broken_in_game, probe, sweep
from mistakebound.language.terms import accelerates, at, last_counted, read_term
from mistakebound.spec import potentials as spec
from mistakebound.symbolic import EXPONENTIAL_TERM, beta


def potential(term, N=1, l=0):
    return mb.TermPotential(mb.Experts(N), lies=l, term=term)


def meter(most=10**6):
    return limits.Meter(limits.Limit(most, "over {0}"))


@pytest.mark.parametrize(
    ("N", "k", "l"), [(10**18, 3, 3), (10**6, 5, 2), (10**9, 30, 30), (1, 0, 0)]
)
def test_a_far_horizon_takes_few_steps(N, k, l):
    expected = mb.horizon(mb.BinomialPotential(mb.Experts(N), lies=l), k)
    assert potential("B(n, l-e)", N, l).horizon(k, limits.Limit(300 + 30 * l)) == expected


def test_the_papers_term_in_symbols_is_the_papers_potential():
    assert mb.horizon(potential(EXPONENTIAL_TERM.subs(beta, Fraction(1, 8)), 8, 1), 2) == 11


def test_a_missing_horizon_says_what_to_do():
    way_on = "for every T. Raise k, or make the term grow more slowly.$"
    with pytest.raises(
        mb.NoHorizon,
        match=f"^no horizon exists: the potential is at least B\\(T, k\\+1\\) {way_on}",
    ):
        mb.horizon(potential("2**n"), 3)
    with pytest.raises(mb.LimitExceeded, match=r"up to the limit of 10,000 steps.*raise k from 0"):
        mb.horizon(potential("max(2*n, 2)"), 0)
    assert potential("max(7, 0)").horizon(0, limits.Limit(6)) == 6
    assert potential("max(7, -n)").horizon(0, limits.Limit(6)) == 6
    with pytest.raises(mb.LimitExceeded):
        potential("max(7, -n)").horizon(0, limits.Limit(5))


@pytest.mark.parametrize(
    ("term", "last"),
    [
        ("B(n, l-e)", 3), ("C(n, 2+l-e)", 5), ("B(n, -(2*e) + l)", 1), ("B(n, (2*l - e*2)/2)", 3),
        ("B(n, l-e) + B(n, l-e+1)", 4), ("B(n, l-e+1) - B(n, l-e)", 4), ("B(n, l-e)*B(n, 1-e)", 1),
        ("2**n*B(n, l-e)/3", 3), ("B(n, l-e) + 1", None), ("1/B(n, l-e)", None), ("B(n, l)", None),
        ("B(n, e)", None), ("B(n, n-e)", None), ("B(n, l-e*e)", None), ("B(n, 6/(e+1))", None),
        ("2**n*3", None), ("2**B(n, l-e)", None),
    ],
)  # fmt: skip
def test_experts_are_dropped_only_where_the_term_is_zero(term, last):
    tree = read_term(term)
    assert last_counted(tree, 3) == last
    assert potential(term, l=3).cap == (last and max(last, 3))
    if last:
        assert [at(9, e, 3).value(tree) != 0 for e in (last, last + 1, last + 5)] == [
            True,
            False,
            False,
        ]


@pytest.mark.parametrize(
    ("term", "shown"),
    [
        *((term, True) for term in [
            "0", "l", "n - 2", "n/3", "n*n", "n**3", "n**0", "2**n/7", "1**n", "(1/2)**(1 - n)",
            "1**-n", "exp(n/2)",
            "exp(n - n)", "B(n - 2, l) + C(2*n, 2)", "sqrt(2)*2**n", "2**(n - 9)", "2**(n/2)",
            "n*n/(1/2)", "(1/2)**(n - n)",
        ]),
        *((term, False) for term in [
            "-1", "-sqrt(2)", "n - 3", "9 - n", "9 - n/2", "n*n*-1", "n*n/-1", "-1*2**n", "1/n",
            "n**-1", "n**(1/2)",
            "(1/2)**n", "2**-n", "(-2)**n", "0**-(-n)*0**n", "exp(-n)", "exp(n*n)", "B(n - 3, l)",
            "B(n*n, l)", "B(9, n)",
            "n**n", "2**n - n", "min(n, 5)", "(9 - n)**2", "(3/2)**(-n/2)", "(1/2)**(n/2)",
        ]),
    ],
)  # fmt: skip
def test_which_forms_are_known_to_accelerate(term, shown):
    tree = read_term(term)
    assert accelerates(tree, at(2, 0, 2)) == shown


@pytest.mark.parametrize(
    ("term", "condition", "N", "l", "c", "T"),
    [
        ("(9/8)**n * (1/4)**(e-l)", "divisibility", 1, 0, 0, 1),
        ("B(n, l-e)/2", "lower bound", 1, 0, 0, 0),
        ("2**n * (1/2)**e", "lower bound", 1, 1, 1, 1),
        ("B(n, min(l-e, 2))", "divisibility", 1, 3, 0, 3),
        ("3*B(n, l-e) - C(n, e-l-2)/4", "lower bound", 10, 0, 2, 2),
        ("3*B(n, l-e) - C(n, e-l-2)/4*sqrt(2)", "lower bound", 7, 0, 2, 2),
        ("B(n, l-e)*3**n + C(0, e-l-3)", "divisibility", 4, 0, 2, 3),
        ("B(n, l-e) + C(0, e-l-3)", "divisibility", 2, 0, 2, 3),
    ],
)
def test_a_refutation_breaks_definition_1_within_the_assumption(term, condition, N, l, c, T):
    found = sweep(read_term(term), 8, 200_000).refutation
    assert (found.condition, found.experts, found.lies, found.c, found.T) == (condition, N, l, c, T)
    ours, S = potential(term, N, l), found.examples
    assert min(spec.summary_of(spec.binomial(N, l), S)) == found.first_errors <= l
    sides = [ours.literal([*S, ((1,) * N, y)], T) for y in (-1, 1)] if found.parts else [1]
    assert list(map(float, [found.left, *(found.parts or [1])])) == list(
        map(float, [ours.literal(S, T), *sides])
    )
    assert found.left < found.right == sum(sides)


def test_a_refutation_in_words():
    def words(term, *point):
        return str(broken_at(read_term(term), Point(*point), meter())).split("\n  ")

    assert words("1", 1, 2, 3) == [
        "divisibility fails for N = 1 and l = 3, at c = 2, T = 3",
        "S = [((-1,), 1), ((-1,), 1)]",
        "Φ(S) = 1",
        "but an x on which every expert says +1 splits it into 1 + 1 = 2",
    ]
    assert words("1 - e", 0, 25, 0)[1:] == [
        "S = 25 labels +1. The first expert errs on 0, and the others on all",
        "Φ(S) = -23",
        "but it must be at least 1, as the first expert is within l errors",
    ]
    assert words("0", 0, 25, 25)[1] == "S = 25 labels +1. The first expert errs on 25"
    assert words("0", 0, 24, 24)[1].startswith("S = [")
    huge = broken_at(read_term("2 - e/2*(2 + 1/10**30)"), Point(0, 2, 0), meter())
    assert (huge.experts, huge.examples, huge.left < 1) == (10**30 + 2, None, True)
    assert len(huge._replace(experts=50_000).examples) == 2


def test_a_sweep_counts_its_points_and_stops_at_its_limit():
    binomial, tied = read_term("B(n, l-e)"), read_term("(1 + 1/sqrt(2))**n * sqrt(2)**(l-e)")
    assert sweep(binomial, 3, 200_000) == (None, 20, 3)
    assert sweep(binomial, 9, 17) == (None, 11, 2)
    assert sweep(binomial, 9, 5) == (None, 4, 1)
    assert sweep(read_term("B(n, min(l-e, 0))"), 9, 200_000)[1:] == (8, 1)
    assert sweep(tied, 9, 5 * conditions.TIE_STEPS).size == 2
    with pytest.raises(mb.LimitExceeded):
        sweep(binomial, 9, 4)


def test_far_points_find_what_a_sweep_cannot():
    term = read_term("B(min(n, 777), l-e)")
    assert sweep(term, 12, 200_000).refutation is None
    found, count = probe(term, 200_000)
    assert (found.T, found.lies, found.c) == (778, 1, 0)
    assert probe(term, 50)[0] is None
    assert 20 < probe(term, 50)[1] < 50 < count
    points = set(conditions.far_points(read_term("2**n")))
    assert {(10**6, 10**4 - 3, 10**4), (0, 1_100, 1_000), (3, 100, 10**6)} <= points
    assert min(e for _, e, _ in points) == 0
    assert probe(read_term("2**n"), 200_000) == (
        None,
        sum(n <= 10**4 for n, _, _ in points),
    )


def test_a_game_is_examined_up_to_its_horizon_and_no_further():
    late = read_term("B(min(n, 7), l-e)")
    assert broken_in_game(late, 1, 6, spent := meter()) is None
    assert spent.spent == 2 * (1 + 2 + 3 * 6) - 3
    assert broken_in_game(late, 1, 7, meter()).T == 8
    deep = read_term("2**n - 2**n*2*C(0, e-5)")
    assert [bool(broken_in_game(deep, 0, T0, meter())) for T0 in (3, 4)] == [False, True]
    for horizon in (10**30, 2_000):
        with pytest.raises(mb.LimitExceeded):
            broken_in_game(read_term("2**n"), 0, horizon, spent := meter())
        assert not spent.spent


def test_the_copies_just_outweigh_the_first_expert():
    found = broken_at(
        read_term("3**n * C(0, e) + n*C(0, e-1) + C(0, e-3)*sqrt(2)**2/2"), Point(2, 2, 0), meter()
    )
    assert (found.experts, found.left < found.right) == (7, True)


def test_the_far_points_and_their_count():
    sizes = {n for n, _, _ in conditions.far_points(read_term("n + 55"))}
    assert sizes == {0, 1, 2, 10, 55, 56, 100, 1_000, 10**4, 10**6}
    assert {
        n
        for n, _, _ in conditions.far_points(
            read_term("max(" + ", ".join(map(str, range(20, 34, 2))) + ")")
        )
    } & {21, 22} == {22}
    assert probe(read_term("0"), 200_000)[1] == 1
    zero = "((sqrt(3 + 2*sqrt(2)) - sqrt(2))*3**(1/200) - 3**(1/200))"
    assert probe(read_term(f"2**n*(1 + {zero})"), 3 * conditions.TIE_STEPS) == (
        None,
        0,
    )


def test_the_form_is_judged_for_an_expert_without_errors():
    assert accelerates(read_term("sqrt(2)/2"), at(0, 0, 0))
    assert accelerates(read_term("log(2) * 0"), at(0, 0, 0))
