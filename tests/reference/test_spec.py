"""The specification by itself, on values that were worked out apart from it."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
import sympy

import mistakebound as mb
from mistakebound import settings, statements
from mistakebound.learners import named
from mistakebound.numbers.surds import Surds, inverse_root, sign_of
from mistakebound.spec import (
    algorithm_1,
    classical,
    finite_class,
    fol,
    notation,
    perceptron,
    potentials,
)
from reference.subjects import B, Stubborn, rounds_to


def test_the_notation():
    assert [notation.B(n, k) for n in range(-1, 7) for k in range(-1, 8)] == [
        B(n, k) for n in range(-1, 7) for k in range(-1, 8)
    ]
    assert notation.real_B(Fraction(1, 2), 3) == 1 + Fraction(1, 2) - Fraction(1, 8) + Fraction(
        1, 16
    )
    assert [notation.first(lambda i, least=least: i * i >= least) for least in (0, 10)] == [0, 4]
    assert [
        notation.Ldim(notation.restricted(H, 0, 1)) for H in (None, *map(mb.Singletons, (0, 3)))
    ] == [-1, -1, 2]


@pytest.mark.parametrize(
    ("potential", "k", "T0"),
    [
        (potentials.binomial(8, 0), 0, 7),
        (potentials.binomial(100, 0), 1, 13),
        (potentials.binomial(4, 3), 3, 17),
        (potentials.binomial(16, 2), 3, 14),
        (potentials.exponential(8, 1, Fraction(1, 8)), 2, 11),
        (potentials.ldim_binomial(mb.Singletons(1), 1), 2, 7),
        (potentials.ldim_binomial(mb.Singletons(2), 1), 3, 14),
    ],
)
def test_known_horizons(potential, k, T0):
    assert algorithm_1.horizon(potential, k) == T0


def test_the_rates_from_t2_star_give_its_known_horizon():
    root = mb.t2_star(dimension=2, budget=3, lies=1)
    potential = potentials.ldim_exponential(
        mb.Singletons(2), 1, *potentials.tuned_rates(2, 1, root)
    )
    assert algorithm_1.horizon(potential, 3) == 119


@pytest.mark.parametrize(
    ("sizes", "below"), [((2, 3, 3, 0), "37.4030617403"), ((1, 3, 1, 2), "122.4224215095")]
)
def test_the_sides_of_the_equation_cross_at_the_known_roots(sizes, below):
    points = Fraction(below), Fraction(below) + Fraction(1, 10**10)
    assert [
        left > right for left, right in (potentials.root_equation(*sizes, T) for T in points)
    ] == [False, True]


def test_the_printed_threshold_alone_abstains_on_one_perfect_expert():
    potential = potentials.binomial(1, 0)
    start = algorithm_1.start(potential, 0)
    assert algorithm_1.step(potential, 0, start, [-1], -1) == (-1, start)
    assert algorithm_1.predict(potential, 0, start, [1]) == 1
    assert algorithm_1.step(potential, 0, start, [1], 1, algorithm_1.printed_threshold) == (
        0,
        ([0], 1, 0),
    )


def test_a_mistake_spends_the_budget_and_counts_the_errors():
    potential = potentials.binomial(2, 1)
    state = algorithm_1.start(potential, 2)
    assert algorithm_1.step(potential, 3, state, [1, -1], -1) == (1, ([1, 0], 1, 1))


def test_weighted_majority_penalises_only_on_its_own_mistakes():
    third, x = Fraction(1, 3), [1, 1, -1, -1]
    weights = classical.equal_weights(4)
    assert classical.weighted_majority_step(third, weights, x, 1) == (1, [1, 1, 1, 1])
    assert classical.weighted_majority_step(third, weights, x, -1) == (1, [third, third, 1, 1])
    assert classical.weighted_majority_step(third, [third, third, 1], x[:3], 1) == (-1, [third] * 3)


def test_binomial_weights_casts_votes_for_both_labels():
    sizes = [(1, 0), (8, 0), (4, 1), (1, 2), (10**6, 1)]
    assert [classical.binomial_weights_bound(N, l) for N, l in sizes] == [0, 3, 4, 2, 24]
    errors, x = [0, 1, 1, 2], [-1, 1, 1, 1]
    assert [classical.votes_for(1, 3, errors, x, y) for y in (-1, 1)] == [4, 1 + 1 + 1]
    assert classical.binomial_weights_step(1, 4, (errors, 1), x, -1) == (-1, (errors, 1))
    assert classical.binomial_weights_step(1, 4, (errors, 1), x, 1) == (-1, ([1, 1, 1, 2], 2))
    assert classical.binomial_weights_step(1, 4, classical.no_counts(2), [1, -1], -1) == (
        1,
        ([1, 0], 1),
    )


@pytest.mark.parametrize(
    ("normalised", "indices", "losses", "q0"),
    [
        (False, "103421010233", "110110000100", "0.189529342381449"),
        (True, "103421010243", "110110000010", "0.189736841703012"),
    ],
)
def test_a_known_trace_of_fol_over_the_perceptron(normalised, indices, losses, q0):
    points, labels = [(3, 4), (4, -3), (1, 2), (-2, -1), (1, 7)], [1, 1, 1, -1, -1]
    learner = SimpleNamespace(
        loss=lambda w, i: int(perceptron.errs(labels[i] * perceptron.dot(w, points[i]))),
        update=lambda w, i, loss: perceptron.step(w, points[i], labels[i], normalised),
    )
    q, w, played = fol.uniform(5), perceptron.origin(2), []
    for u in (
        Fraction(twentieths, 20) for twentieths in (4, 0, 14, 19, 11, 8, 4, 5, 0, 10, 16, 14)
    ):
        index, loss, q, w = fol.step(learner, q, w, u)
        played.append((index, loss))
    assert played == list(zip(map(int, indices), map(int, losses), strict=True))
    assert rounds_to(q[0].enclosure(), q0)


def test_a_tied_vote_is_an_error():
    learner = Stubborn(2, 1)
    votes = ([0, 1], 0), ([0, 1, 1], 0), ([0, 0, 1], 0), ([0, 0], 1)
    assert [fol.majority_errs(learner, *vote) for vote in votes] == [True, False, True, False]


def test_sums_of_roots_add_scale_and_compare_exactly():
    half, eighth = inverse_root(2), inverse_root(8)
    assert (inverse_root(Fraction(9, 4)), inverse_root(Fraction(2, 3)).terms) == (
        Fraction(2, 3),
        {6: 3},
    )
    assert [
        sign_of(x) for x in (half + -2 * eighth, half + half + -1, 1 + -2 * half, -1, 0, 1)
    ] == [0, 1, -1, -1, 0, 1]
    assert [Surds({4: 3}) <= bound for bound in (1, Fraction(3, 2), 2)] == [False, True, True]


x, y = sympy.symbols("x y")


def test_a_statement_is_told_and_judged_by_the_same_formulas():
    statement = statements.Statement("id", settings.RUNS, (y > 1,), (x > 0, x < y, y < 9))
    assert statement.text == "In the setting “Algorithm 1”, if y > 1, then x > 0, x < y and y < 9."
    assert [statement.holds({x: 2, y: value}) for value in (2, 3, 9)] == [False, True, False]


def test_the_potentials_after_one_example():
    half, S = Fraction(1, 2), [([1, -1, -1], 1)]
    assert potentials.phi(potentials.exponential(3, 2, half), S, 3) == Fraction(9, 4) * (4 + 2 + 2)
    assert potentials.phi(potentials.ldim_binomial(mb.Singletons(1), 1), [(0, 1)], 4) == 4 + 4
    assert [named.over_labellings(name) for name in named.POTENTIALS] == [False, False, True, True]


def test_lengths_that_differ_are_never_cut_to_fit():
    with pytest.raises(ValueError, match="shorter"):
        potentials.binomial(2, 0).extend([0, 0], [1], 1)
    with pytest.raises(ValueError, match="shorter"):
        perceptron.corrected([0, 0], [1], 1)


def test_the_edges_that_the_paper_leaves_open():
    assert (potentials.tuned_rate(0, 0), potentials.growth(5, 0)) == (0, 1)
    potential = potentials.exponential(1, 0, Fraction(1, 2))
    assert [algorithm_1.value(potential, 3, [0], c) for c in (3, 4, 5)] == [Fraction(3, 2), 1, 0]


def test_a_statement_names_its_setting_and_gives_its_own_hypotheses():
    assert statements.KWIK.text == (
        "In the setting “Algorithm 1 over experts”, if Φ is the binomial potential, k = 0 and "
        "l = 0, then mistakes ≤ k and abstentions ≤ N − 1."
    )
    assert statements.REGRET.text == "In the setting “a round of FOL”, Z_i ≤ 2·M + 2·n·ln(n)."


@pytest.mark.parametrize(
    ("statement", "hypothesis"),
    [
        (statements.THEOREM_1, "there is a horizon"),
        (statements.THEOREM_1_SHARP, "the l-mistake assumption holds"),
        (statements.BANDIT, "is told the label when it abstains"),
        (statements.SAMPLE_COMPLEXITY, "finite support"),
    ],
)
def test_a_setting_gives_the_standing_hypotheses(statement, hypothesis):
    assumed = statement.setting.written().partition("It is assumed that")[2].partition(". ")[0]
    assert hypothesis in assumed


def test_the_dimension_of_a_table():
    """Binary search shatters 2^d thresholds to depth d. Singletons never pass 1."""
    for N, d in [(1, 0), (2, 1), (3, 1), (4, 2), (7, 2), (8, 3)]:
        thresholds = [[1 if h <= x else -1 for h in range(N)] for x in range(N)]
        singletons = [[1 if h == x else -1 for h in range(N)] for x in range(N)]
        everyone = finite_class.everyone(N)
        assert finite_class.dimension(thresholds, everyone) == d
        assert finite_class.dimension(singletons, everyone) == min(d, 1)
    copies = [[1, 1, -1]]
    parts = [1, 1, 1], [1, 1, 0], [0, 0, 0]
    assert [finite_class.dimension(copies, part) for part in parts] == [1, 0, -1]
    assert finite_class.saying([0, 1, 1], copies[0], 1) == [0, 1, 0]
