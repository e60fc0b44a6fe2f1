"""Algorithm 1 and the learners for many labels, round by round against their specifications."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from fractions import Fraction
from itertools import cycle
from random import Random

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

import mistakebound as mb
from mistakebound.fast.multiclass import supports
from mistakebound.hypotheses.finite import finite
from mistakebound.learners.algorithm_1 import ThresholdName
from mistakebound.spec import algorithm_1, multiclass
from mistakebound.spec.potentials import binomial_term
from mistakebound_properties.adversaries.threshold import narrow_run
from mistakebound_properties.cases import signs
from mistakebound_properties.cases.abstention import Ballots, Game, SingletonsCase
from mistakebound_properties.games.contest import contest_with
from mistakebound_properties.games.histograms import Rules, as_advice, score_of
from mistakebound_properties.harness.assertions import assert_same, raises, reached, reached_sizes
from mistakebound_properties.harness.declarations import refines
from mistakebound_properties.harness.examples import Large, around, examples
from mistakebound_properties.refinement.large import against, expert_game, random_table, worst_run
from mistakebound_properties.refinement.side_by_side import SideBySide, assert_plays_as_specified
from mistakebound_properties.strategies.abstention import classes_with_points, sign_strings
from mistakebound_properties.strategies.numbers import long_lists, magnitudes
from mistakebound_properties.strategies.tactics import contradicting

THRESHOLDS = st.sampled_from(["repaired"] * 7 + ["printed"])


@st.composite
def any_game(draw: st.DrawFn, experts: int, spare: int, lies: int, tuned: bool = False) -> Game:
    """Without rounds, up to these sizes. A few have the exponential potential, if N is small."""
    N, l = draw(magnitudes(1, experts)), draw(magnitudes(0, lies))
    game = expert_game(N, l + draw(magnitudes(1, spare)), l)
    if N < 40 and draw(st.integers(0, 3)) == 3:
        beta = draw(st.sampled_from([Fraction(1, 8), None if tuned else Fraction(1, 5)]))
        exponential = replace(game, potential="exponential", beta=beta)
        if (beta or game.budget > 2 * l) and exponential.has_horizon():
            return exponential
    return game


@st.composite
def worst_runs(draw: st.DrawFn) -> Game:
    game = draw(any_game(experts=130, spare=9, lies=4, tuned=True))
    run = worst_run(game, quiet=draw(magnitudes(0, 40)), disguise=draw(st.integers(0, 99)))
    return replace(run, rounds=run.rounds[: draw(st.sampled_from([1, 3, *[999] * 10]))])


@refines(
    "Algorithm1",
    reaches={
        "experts": 10**5,
        "k": 100,
        "l": 30,
        "rounds": 5_000,
        "mistakes": 40,
        "an exact tie": 5,
    },
)
@given(worst_runs(), THRESHOLDS)
@examples(
    (Large(worst_run, game=expert_game(N, k, l), quiet=quiet), "repaired")
    for N, k, l, quiet in [
        *((N, 3, 1, 0) for N in around(64, 256)),
        *[(1, 0, 0, 3), (2, 3, 3, 0), (9, 0, 0, 0), (3, 1, 1, 5_000), (5, 4, 2, 1_100)],
        *[(65, 100, 30, 0), (10_000, 13, 1, 0), (100_000, 5, 0, 0)],
    ]
)
@example(Large(worst_run, game=expert_game(9, 3, 1), quiet=3), "printed")
def test_algorithm_1(case: Game, threshold: ThresholdName) -> None:
    """On the runs that are worst for it, also after many rounds on which every expert is right."""
    assert_plays_as_specified(case, threshold)
    reached("experts", finite(case.hypotheses.build()).size)


@st.composite
def close_votes(draw: st.DrawFn) -> Game:
    game = draw(any_game(experts=130, spare=30, lies=6))
    N = finite(game.hypotheses.build()).size
    halves = st.sampled_from([("+-" * N)[:N], ("--++" * N)[:N], "+" * N, "-" * N])
    return against(game, draw(long_lists(sign_strings(N, 130) | halves, 44)), "heavier")


def even_votes(experts: int, budget: int, lies: int, beta: Fraction | None = None) -> Game:
    """The experts split in halves, or nearly, or not at all."""
    chance, N = np.random.default_rng(experts), experts
    cuts = N // 2 + chance.choice([0, 0, 1, -1, N, -N], min(budget + 8, 24 if N > 999 else 120))
    advice = (signs((cut - chance.permutation(N)).tolist()) for cut in cuts)
    return against(expert_game(N, budget, lies, beta), advice, "heavier")


@refines(
    "Algorithm1 with the heavier label",
    reaches={"experts": 10**4, "k": 100, "l": 30, "−1 where +1 is safe": 8, "a tie": 5},
    cases=20,
)
@given(close_votes(), THRESHOLDS)
@examples(
    (Large(even_votes, experts=N, budget=k, lies=l), "printed" if N == 6 else "repaired")
    for N, k, l in [
        *[(2, 2, 1), (4, 10, 2), (6, 13, 1), (8, 23, 3), (10, 13, 4), (12, 17, 2)],
        *[(2, 9, 3), (4, 21, 5), (14, 30, 4), (16, 25, 3)],
        *[(64, 11, 2), (65, 100, 30), (10_000, 13, 1), (10_001, 57, 17)],
    ]
)
@example(Large(even_votes, experts=6, budget=13, lies=1, beta=Fraction(1, 8)), "printed")
def test_heavier_label(case: Game, threshold: ThresholdName) -> None:
    """On votes that are close, with labels against the learner."""
    assert_plays_as_specified(case, threshold, prefer="heavier")
    reached("experts", finite(case.hypotheses.build()).size)


@st.composite
def littlestone_games(draw: st.DrawFn) -> Game:
    (hypotheses, points), l = draw(classes_with_points()), draw(st.integers(0, 2))
    k = hypotheses.build().dimension + l + draw(st.integers(0, 2))
    name = draw(st.sampled_from(["ldim-binomial", "ldim-binomial", "ldim-exponential"]))
    game = Game(hypotheses=hypotheses, potential=name, budget=k, lies=l)  # type: ignore[arg-type]
    return against(game, draw(long_lists(points, 12)))


def singleton_game(d: int, lies: int, rounds: int) -> Game:
    game = Game(hypotheses=SingletonsCase(d), potential="ldim-binomial", budget=d + lies, lies=lies)
    return against(game, Random(rounds).choices(range(200), k=rounds))


TUNED_ON_A_TABLE = Game(
    hypotheses=random_table(7, 9), potential="ldim-exponential", budget=7, lies=1
)


@refines(
    "Algorithm1 on Littlestone classes",
    reaches={"l": 30, "rounds": 300, "mistakes": 30, "abstentions": 2},
    cases=20,
)
@given(littlestone_games())
@examples(
    Large(singleton_game, d=d, lies=l, rounds=rounds)
    for d, l, rounds in [(0, 30, 140), (1, 1, 300), (1, 6, 30), (4, 0, 12), (2, 2, 25), (3, 1, 12)]
)
@example(Large(against, game=TUNED_ON_A_TABLE, points=[5, 0, 3, 8, 1, 1, 7, 2, 4, 6, 0, 5]))
def test_littlestone_runs(case: Game) -> None:
    """With labels against the learner."""
    assert_plays_as_specified(case)
    reached("d", case.hypotheses.build().dimension)


@refines(
    "Algorithm1 on long runs",
    reaches={"experts": 2**20, "abstentions": 5_000, "mistakes": 256},
    cases=10,
)
@given(N=magnitudes(1, 20_000), spare=magnitudes(2, 9), l=magnitudes(0, 4))
@examples([(5_001, 0, 0), (10_000, 24, 16), (10_001, 23, 17), (10**5, 70, 30)])
@examples([(2**20 + 1, 8, 2), (1, 0, 260)])
def test_long_runs(N: int, spare: int, l: int) -> None:
    """On the worst run at k = l + `spare`, which the specification plays on counts of experts."""
    k, public = l + spare, mb.BinomialPotential(mb.Experts(N), lies=l)
    rules, learner = Rules(public, k, "repaired"), mb.Algorithm1(public, budget=k)
    run, order, T0 = narrow_run(rules, [1]), np.random.default_rng(N).permutation(N), rules.horizon
    for c, ((x, y), counted) in enumerate(zip(as_advice(N, run), run, strict=True), 1):
        assert_same(f"prediction {c}", learner.run([(x[order], y)]), [counted.prediction])
        histogram = enumerate(rules.after(counted.right, counted.wrong))
        value = sum(size * binomial_term(l, e, T0 + 1 - c) for e, size in histogram if size)
        assert_same(f"the potential after round {c}", learner.value, value)
    assert_same("its score", (learner.mistakes, learner.abstentions), score_of(run))
    elsewhere, chance = copy(learner), Random(T0)
    for _ in range(min(T0 * k, 400)):  # states that other runs would pass through
        c, m = chance.randint(0, T0), chance.randint(0, k)
        elsewhere.state = state = learner.state._replace(c=c, m=m)
        expected = algorithm_1.repaired_threshold(T0, c, m), algorithm_1.ceiling(T0, state)
        found = elsewhere.threshold, elsewhere.ceiling
        assert_same(f"the threshold and the ceiling at c = {c}, m = {m}", found, expected)
    reached_sizes(experts=N, k=k, l=l, mistakes=learner.mistakes, abstentions=learner.abstentions)


NAMES: dict[str, Callable[[int], Hashable]] = {
    "integers from 0": lambda y: y - 1,
    "texts": str,
    "tuples": lambda y: (y, "x"),
    "fractions": lambda y: Fraction(-y, 2),
}
"""What the learner may be told that the specification's labels 1, 2, … are called."""


def contradicted(game: Game, labels: int, advice: Sequence[Sequence[int]], bandit: bool) -> Ballots:
    """Labels against one of the two learners. Some are ones that nobody advised."""
    case = Ballots.of(game)
    learner = case.learner(mb.MulticlassBandit) if bandit else case.learner(mb.Multiclass)
    return case.with_rounds(contradicting(contest_with(learner, labels=labels + 1), advice))


@st.composite
def elections(draw: st.DrawFn) -> Ballots:
    game, labels = draw(any_game(experts=70, spare=6, lies=3)), draw(magnitudes(1, 12))
    N = finite(game.hypotheses.build()).size
    votes = st.binary(min_size=70, max_size=70).map(lambda picks: [p % labels for p in picks[:N]])
    even = st.sampled_from([[h % labels for h in range(N)], [0] * N])
    return contradicted(game, labels, draw(long_lists(votes | even, 24)), draw(st.booleans()))


def large_election(
    experts: int,
    labels: int,
    budget: int,
    lies: int,
    rounds: int,
    beta: Fraction | None = None,
    bandit: bool = False,
) -> Ballots:
    """The first vote is tied, if the numbers allow it, and every fourth is unanimous."""
    chance = np.random.default_rng(experts)
    advice = [chance.integers(0, labels if t % 4 < 3 else 1, experts) for t in range(rounds)]
    advice[0] = chance.permutation(experts) % labels
    return contradicted(
        expert_game(experts, budget, lies, beta), labels, [x.tolist() for x in advice], bandit
    )


def crowded_election(labels: int) -> Ballots:
    """Most experts err at first. Then each names a label of its own, but for a few pairs.

    The first pair has erred, and the next two tie. The label is the first pair's, so that the
    potential shows whom each learner blamed.
    """
    first = [0] * (labels - 1) + [1] * 4
    second = [0, 0, *range(3, labels), 1, 2, 2, 1]
    case = Ballots(labels + 3, "binomial", budget=12, lies=2)
    return case.with_rounds([(first, 1), (second, 0)])


def assert_refuses_only_a_lie_too_many(case: Ballots) -> None:
    """A label that nobody advised is an error for every expert."""
    learner, errors = case.learner(mb.Multiclass), np.zeros(case.size, int)
    for t, (x, y) in enumerate(case.rounds[:40], 1):
        refused = raises(mb.AssumptionViolated, copy(learner).run, [(tuple(x), "nobody's")])
        assert_same(f"whether round {t} has no lie to spare", refused, errors.min() == case.lies)
        learner.run([(tuple(x), y)])
        errors += np.array(list(x)) != y


def assert_supports_add_up(pair: SideBySide, x: list[int]) -> None:
    """A wrong support seldom changes a prediction, so the first label's is compared directly."""
    found = supports(pair.learner.potential, pair.T0, pair.learner.state, x)  # type: ignore[arg-type]
    part, unadvised = (
        multiclass.part(pair.literal, pair.T0, pair.state, x, y, +1)
        for y in (x[0], multiclass.UNADVISED)
    )
    assert_same("a label's part, from its support", unadvised + found[x[0]], part)


@refines(
    "Multiclass and MulticlassBandit",
    reaches={
        "experts": 10**4,
        "labels": 1_000,
        "l": 30,
        "rounds": 1_000,
        "mistakes": 30,
        "an abstention": 8,
        "a tie for the favourite": 5,
    },
    cases=24,
)
@given(elections(), st.sampled_from(list(NAMES)))
@examples(
    (Large(large_election, experts=N, labels=labels, budget=k, lies=l, rounds=rounds), names)
    for (N, labels, k, l, rounds), names in zip(
        [
            *((N, 3, 3, 1, 8) for N in around(64)),
            *((2 * labels, labels, 1 + labels % 2, 1, 9) for labels in range(2, 8)),
            *[(70, 70, 4, 1, 4), (10_001, 3, 5, 1, 4), (9, 4, 100, 30, 140)],
        ],
        cycle(NAMES),
    )
)
@example(
    Large(large_election, experts=3, labels=3, budget=3, lies=2, rounds=1_100, beta=Fraction(1, 5)),
    "texts",
)
@examples(
    (
        Large(
            large_election, experts=N, labels=4, budget=k, lies=l, rounds=T, beta=beta, bandit=True
        ),
        "texts",
    )
    for N, k, l, T, beta in [
        (65, 9, 1, 12, Fraction(1, 5)),
        (64, 5, 2, 12, None),
        (9, 40, 12, 60, None),
    ]
)
@example(Large(crowded_election, labels=1_000), "tuples")
def test_many_labels(case: Ballots, names: str) -> None:
    """With full feedback and with bandit feedback, whatever the labels are called."""
    rounds = [([ord(says) - 96 for says in x], ord(y) - 96) for x, y in case.rounds]  # a is 1
    for learner, step in (
        (case.learner(mb.Multiclass), multiclass.step),
        (case.learner(mb.MulticlassBandit), multiclass.bandit_step),
    ):
        pair = SideBySide(learner, case.game(), step, NAMES[names])
        for t, (x, y) in enumerate(rounds):
            if t < 3 and case.size < 100:
                assert_supports_add_up(pair, x)
            reached("an abstention", not pair.play(x, y, given=list(map(NAMES[names], x))))
    assert_refuses_only_a_lie_too_many(case)
    votes = sorted(Counter(rounds[0][0]).values())
    reached("a tie for the favourite", votes[-2:-1] == votes[-1:])
    reached_sizes(experts=case.size, labels=max(len(set(x)) for x, _ in rounds))
