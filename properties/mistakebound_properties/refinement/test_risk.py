"""Exact chances of failure, for FOL and for rare cases, against sums over every outcome."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

import mistakebound as mb
from mistakebound.learners.fol import Sampling
from mistakebound.numbers.exact import least
from mistakebound.numbers.reals import Ball, ball, ends, log, precision
from mistakebound.spec import fol
from mistakebound.spec.notation import B, first
from mistakebound_properties.cases.abstention import TableCase
from mistakebound_properties.cases.fol import Mixture, Scripted
from mistakebound_properties.harness.assertions import assert_same, assert_true, reached_sizes
from mistakebound_properties.harness.declarations import refines
from mistakebound_properties.harness.examples import Large, examples
from mistakebound_properties.refinement.large import every_labelling, random_mixture
from mistakebound_properties.strategies.abstention import long_tables
from mistakebound_properties.strategies.fol import mixtures
from mistakebound_properties.strategies.numbers import magnitudes

CLOSE = Fraction(1, 10**20)
Counts = tuple[int, ...]


def rounds_in_each_stage(learner: Scripted, rounds: int, sampling: Sampling) -> dict[Counts, Ball]:
    """The chance of each way to share the rounds among the learner's stages, a round at a time."""
    n, last = learner.size, learner.mistake_bound

    @cache
    def q(mistakes: Counts) -> Sequence[Ball]:
        if mistakes and sampling == "focused":
            return fol.reweigh(q(mistakes[:-1]), mistakes[-1], 1)
        return list(map(ball, fol.uniform(n)))

    runs: dict[tuple[Counts, Counts], Ball] = {((), (0,) * (last + 1)): Ball(1)}
    for _ in range(rounds):
        before, runs = runs, defaultdict(Ball)
        for (mistakes, stays), chance in before.items():
            stage = len(mistakes)
            stays = (*stays[:stage], stays[stage] + 1, *stays[stage + 1 :])
            wrong = {i: fol.probability(q(mistakes)[i], n) for i in (*learner.stages, ())[stage]}
            runs[mistakes, stays] += chance * (1 - sum(wrong.values()))
            for i, p in wrong.items():
                runs[(*mistakes, i), stays] += chance * p
    shares: dict[Counts, Ball] = defaultdict(Ball)
    for (_, stays), chance in runs.items():
        shares[stays] += chance
    return shares


def chances_of_erring(
    learner: Scripted, rounds: int, voters: int, sampling: Sampling
) -> tuple[Ball, list[Ball]]:
    """That the majority errs somewhere, and on each example, however the voters fall."""
    shares = rounds_in_each_stage(learner, rounds, sampling)
    anywhere, each = Ball(0), {i: Ball(0) for wrong in learner.stages for i in wrong}
    for early in product(range(voters + 1), repeat=len(learner.stages)):
        ballot = (*early, voters - sum(early))  # how many voters come from each stage
        models = [stage for stage, count in enumerate(ballot) for _ in range(count)]
        if ballot[-1] >= 0 and (lost := [i for i in each if fol.majority_errs(learner, models, i)]):
            ways = math.factorial(voters) // math.prod(map(math.factorial, ballot))
            cast = (share * math.prod(map(pow, stays, ballot)) for stays, share in shares.items())
            anywhere += (chance := sum(cast, Ball(0)) * ways / rounds**voters)
            each |= {i: each[i] + chance for i in lost}
    return anywhere, list(each.values())


@st.composite
def scripted_learners(draw: st.DrawFn) -> Scripted:
    n = draw(st.integers(1, 4))
    wrong = st.lists(st.integers(0, n - 1), min_size=1, max_size=2, unique=True).map(tuple)
    return Scripted(n, tuple(draw(st.lists(wrong, min_size=1, max_size=3))))


@refines("failure_probability", reaches={"examples": 100, "rounds": 600, "voters": 130}, cases=20)
@given(
    learner=scripted_learners(),
    rounds=st.integers(1, 8),
    voters=st.integers(1, 4),
    sampling=st.sampled_from(["focused", "focused", "uniform"]),
)
@example(Scripted(100, ((49, 98),)), 40, 65, "focused")
@example(Scripted(200, ((34, 199),)), 600, 1, "focused")
@example(Scripted(20, ((1, 19), (2, 18))), 33, 6, "uniform")
@example(Scripted(2, ((0,), (0, 1), (1,), (0, 1), (0,))), 8, 2, "focused")
@example(Scripted(2, ((0, 1),)), 9, 130, "focused")
@examples(
    (Scripted(4, stages), 14, 1, "focused" if number % 3 else "uniform")
    for number, stages in enumerate(product([(0, 3), (2,)], [(1, 2), (3,)], [(0, 2), (3, 2)]))
)
def test_failure_probabilities(
    learner: Scripted, rounds: int, voters: int, sampling: Sampling
) -> None:
    """Both methods enclose the chance, and neither is wider or narrower than it should be."""
    with precision(128):
        anywhere, each = chances_of_erring(learner, rounds, voters, sampling)
    (low, high), alone = ends(anywhere), [ends(chance)[0] for chance in each]
    allowed = {"exact": (low, high), "union": (max(alone), min(sum(alone), 1))}
    for method, (lower, upper) in allowed.items():
        risk = mb.failure_probability(
            learner,
            rounds=rounds,
            voters=voters,
            sampling=sampling,
            method=method,  # type: ignore[arg-type]
        )
        assert_true(risk.lower <= high and low <= risk.upper, f"{method} encloses the chance")
        slack = lower - risk.lower, risk.upper - upper
        assert_true(min(slack) >= -CLOSE, f"{method} is as wide as its argument needs")
        if method == "exact" or len(learner.stages) == 1:
            assert_true(max(slack) <= CLOSE, f"{method} is tight")
    reached_sizes(examples=learner.size, rounds=rounds, voters=voters)


def vc_dimension(rows: Sequence[str]) -> int:
    def shatters(size: int) -> bool:
        subsets = combinations(range(len(rows[0])), size) if 2**size <= len(rows) else ()
        return any(len({tuple(row[x] for x in xs) for row in rows}) == 2**size for xs in subsets)

    return first(lambda size: not shatters(size + 1))


def chance_that_one_survives(
    bad: frozenset[frozenset[int]], draws: list[list[Fraction]]
) -> Fraction:
    """A bad hypothesis is the points where it is wrong. Each draw is from its own distribution."""
    scale = math.lcm(*(mass.denominator for masses in draws for mass in masses))
    after = cache(lambda left, x: frozenset(wrong for wrong in left if x not in wrong))
    survivors = Counter({bad: 1})  # the bad hypotheses that still fit, and in how many ways
    for masses in draws:
        before, survivors = survivors, Counter()
        whole = enumerate(int(mass * scale) for mass in masses)
        for (left, ways), (x, mass) in product(before.items(), whole):
            survivors[after(left, x)] += ways * mass
    return Fraction(sum(ways for left, ways in survivors.items() if left), survivors.total())


# The second hypothesis errs on the rare cases with a chance of exactly ε, which is not bad.
RARE_ERROR_OF_EPSILON = Mixture(
    TableCase(("---", "-+-", "--+")), (3, 0, 1), (0, 1, 3), Fraction(1, 4), Fraction(1, 7)
)


@refines("TypicalAndRare", reaches={"hypotheses": 300, "points": 70, "samples": 300}, cases=20)
@given(
    mixtures(long_tables(size=40, points=6)), st.integers(0, 39), st.integers(0, 9), st.booleans()
)
@example(Large(random_mixture, size=300, points=6), 299, 70, False)
@example(Large(random_mixture, size=4, points=70), 3, 3, True)
@example(Large(random_mixture, size=9, points=5), 4, 300, True)
@example(RARE_ERROR_OF_EPSILON, 0, 2, False)
def test_rare_cases(case: Mixture, target: int, samples: int, tied: bool) -> None:
    """If `tied`, ε is exactly the last point's mass."""
    rows, (D1, D2) = case.hypotheses.rows, case.distributions()
    target, epsilon = target % len(rows), D1[-1] % 1 if tied and D1[-1] % 1 else case.epsilon
    public = mb.TypicalAndRare(
        case.hypotheses.build(), target=target, typical=D1, rare=D2, epsilon=epsilon
    )
    wrong = [frozenset(x for x, y in enumerate(rows[target]) if row[x] != y) for row in rows]
    errors = [(sum(D1[x] for x in some), sum(D2[x] for x in some)) for some in wrong]
    good = [h for h, (typical, _) in enumerate(errors) if typical <= epsilon]
    c = min((errors[h][1] for h in good if errors[h][1] > epsilon), default=1)
    found = public.errors, public.good_on_typical, public.c
    assert_same("the errors, H₁ and c", found, [errors, good, c])
    dimensions = vc_dimension(rows), vc_dimension([rows[h] for h in good])
    assert_same("the VC dimensions", public.vc_dimensions(), dimensions)
    for delta in (case.delta, Fraction(1, 2), Fraction(1, 50_000)):
        sizes = log(2 * len(rows) / delta) / epsilon, log(2 * len(good) / delta) / c
        assert_same("the sample sizes", public.sample_sizes(delta), list(map(math.ceil, sizes)))
    bad = frozenset(some for some, both in zip(wrong, errors, strict=True) if max(both) > epsilon)
    failure = chance_that_one_survives(bad, [D1] * samples + [D2] * (samples // 2))
    assert_same("the chance of failure", public.failure_probability(samples, samples // 2), failure)
    reached_sizes(hypotheses=len(rows), points=len(D1), samples=samples)


def fewest_examples(dimension: int, error: Fraction, delta: Fraction) -> int:
    """Try each m in turn. Where the error is too small for that, bisect.

    Bisection is sound: the bound rises to one peak and then falls, and it starts above 1 unless the
    dimension is 0, where it only falls.
    """

    def is_enough(m: int) -> bool:
        if error * m < 8:
            return False
        p, q = (error * m / 2).as_integer_ratio()
        needed = 4 * B(2 * m, dimension) / delta  # of 2^(p/q)
        return needed**q <= 2**p if q < 100 else log(needed) * q <= log(2) * p

    return first(is_enough) if error >= Fraction(1, 10) else least(is_enough)


@refines("TypicalAndRare.vc_sample_sizes", reaches={"dimension": 8, "examples": 10**100}, cases=20)
@given(
    mixtures(long_tables(size=40, points=6)),
    st.just(1) | magnitudes(1, 2**70),
    st.just(1) | magnitudes(1, 2**70),
    st.sampled_from([None, 0, -1, 1]),
)
@example(Large(every_labelling, points=8), 1, 1, 0)
@example(Large(random_mixture, size=9, points=5), 10**100, 10**100, None)
@example(Large(random_mixture, size=9, points=5), 10**30, 1, -1)
@example(Large(random_mixture, size=1, points=2), 1, 1, None)
def test_vc_sample_sizes(case: Mixture, finer: int, surer: int, tie: int | None) -> None:
    """ε is divided by `finer`, and δ is 9/10 divided by `surer`.

    Unless `tie` is None, δ/2 is then lowered to the bound at some m, or to a hair on either side.
    """
    epsilon, delta = case.epsilon / finer, Fraction(9, 10) / surer
    public = replace(case, epsilon=epsilon).build()
    d1, d2 = public.vc_dimensions()
    if tie is not None:
        halvings = math.ceil(fewest_examples(d1, epsilon, delta) * epsilon / 2)
        bound = Fraction(2 * B(2 * math.ceil(2 * halvings / epsilon), d1), 2**halvings)
        delta = 2 * bound * (1 + Fraction(tie, 10**60))
    sizes = fewest_examples(d1, epsilon, delta), fewest_examples(d2, public.c, delta)
    assert_same("the sample sizes", public.vc_sample_sizes(delta), sizes)
    reached_sizes(dimension=d1, examples=sizes[0])
