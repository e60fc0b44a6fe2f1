"""The sampler, the perceptron, the sample sizes for rare cases, and AdaBoost."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, islice, product
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import mistakebound as mb
from mistakebound import statements, vocabulary
from mistakebound.fast.sumtree import SumTree
from mistakebound.numbers.reals import Value, written
from mistakebound.numbers.surds import sign_of, value_of
from mistakebound.spec import bounds, perceptron
from mistakebound.statements import Statement
from mistakebound_properties.cases.abstention import TableCase
from mistakebound_properties.cases.fol import Boosting, Data, Feeding, Mixture, Taped, TreeEdits
from mistakebound_properties.cases.showing import SAID, shown
from mistakebound_properties.claims.runs import every_table
from mistakebound_properties.harness.assertions import (
    Facts,
    Values,
    Violation,
    assert_holds,
    reached,
    require,
    require_given,
    steer,
)
from mistakebound_properties.harness.declarations import claim
from mistakebound_properties.harness.kinds import Sweep
from mistakebound_properties.literal_sampler import LiteralSampler
from mistakebound_properties.refinement import (
    BASELINES,
    FOL,
    PERCEPTRON,
    RARE_CASES,
    SAMPLER,
    VC_SIZES,
)
from mistakebound_properties.strategies.abstention import table_cases
from mistakebound_properties.strategies.fol import (
    boostings,
    boundary_tapes,
    hostile_learners,
    mixtures,
    separable_data,
)

TREE = "the slides' O(log n) sampler"


@st.composite
def edited_trees(draw: st.DrawFn) -> TreeEdits:
    weights = st.sampled_from([0, 1, 2**53 - 1]) | st.integers(0, 9)
    leaves = draw(st.lists(weights, min_size=1, max_size=17))
    return TreeEdits(tuple(leaves), tuple(draw(st.lists(st.tuples(st.integers(0, 16), weights)))))


@claim("fol.sum-tree", source=TREE, code=SAMPLER, cases=100, hard=["a zero leaf", "spare leaves"])
@given(edited_trees())
def test_fol_sum_tree(case: TreeEdits) -> None:
    """After any edits, each node of the tree is the sum of its children, and a search finds the
    leaf whose interval holds the target, never one of weight 0.
    """
    tree, leaves = SumTree(case.leaves), list(case.leaves)
    for index, weight in case.edits:
        tree[index % len(leaves)] = leaves[index % len(leaves)] = weight
    reached("a zero leaf", 0 in leaves)
    reached("spare leaves", tree.width > len(leaves))
    nodes, starts = tree.nodes, list(accumulate([0, *leaves]))
    adds_up = all(nodes[j] == nodes[2 * j] + nodes[2 * j + 1] for j in range(1, tree.width))
    ends = ((i, into) for i, weight in enumerate(leaves) if weight for into in (0, weight - 1))
    finds = all(tree.find(starts[i] + into) == (i, into) for i, into in ends)
    if not (adds_up and finds and tree.total == sum(leaves)):
        raise Violation({"total": tree.total, "sum of leaves": sum(leaves)})


@st.composite
def taped_learners(draw: st.DrawFn) -> Taped:
    learner = draw(hostile_learners(max_mistakes=20, max_wrong=8))
    return Taped(learner, draw(boundary_tapes(learner)))


@claim("fol.sampler", source=TREE, code=FOL, cases=100, hard=["more than 96 bits"])
@given(taped_learners())
def test_fol_sampler(case: Taped) -> None:
    """The tree sampler draws what the slides' O(n) rule draws in real arithmetic."""
    require(bool(case.rounds), "a round")
    run = mb.run_fol(case.learner, voters=1, tape=case.rounds, trace=True)
    literal, rounds = LiteralSampler(case.learner.size), list[Facts]()
    for u, index, loss in zip(case.rounds, run.indices or (), run.losses or (), strict=True):
        rounds.append({"u": u, "drawn": index, "literal": literal.draw(u), "loss": loss})
        literal.reweigh(index, loss)
    reached("more than 96 bits", 0 < max(high - low for low, high in run.q) < Fraction(1, 2**100))
    if any(row["drawn"] != row["literal"] for row in rounds):
        raise Violation({"mistakes": run.mistakes}, rounds=rounds)


@st.composite
def feedings(draw: st.DrawFn) -> Feeding:
    """Separable data with its widest separator, shown up to six times over."""
    data = draw(separable_data())
    widest = tuple(map(Fraction, mb.find_separator(data.build()).direction))
    order = draw(st.permutations(range(len(data.points)))) * draw(st.integers(1, 6))
    return Feeding(replace(data, separator=widest), tuple(order))


class Shown(NamedTuple):
    """One round of a perceptron: w before it, the sign of y⟨w, x⟩, and whether w was updated."""

    weights: Callable[[], Sequence[Value]]
    margin: int
    loss: int


def assert_few_updates(statement: Statement, case: Feeding, run: Sequence[Shown]) -> None:
    data, updates = case.data, sum(step.loss for step in run)
    C = mb.mistake_bound(data.build(), data.separator)
    reached("a later margin of exactly 0", any(step.margin == 0 for step in run[1:]))
    reached("the bound attained", updates == C)
    reached("a thin margin", C > 100)
    steer(min(C, 200))
    if not statement.holds({**data.lengths(), vocabulary.mistakes: updates}):
        examples = (
            {"example": shown(data.points[i]), "label": SAID[data.labels[i]]} for i in case.rounds
        )
        raise Violation(
            {"mistakes": updates, "C": C},
            rounds=[
                {**example, "margin sign": step.margin, "loss": step.loss}
                for example, step in zip(examples, run, strict=True)
            ],
            given={"the direction of w*": shown(data.separator), "rule": data.rule},
            states=[{"w": f"({', '.join(map(written, step.weights()))})"} for step in run],
        )


ONE, HALF = Fraction(1), Fraction(1, 2)


@claim(
    statements.PERCEPTRON_AS_PRINTED,
    source="the slides' perceptron",
    code=PERCEPTRON,
    cases=200,
    counterexample=Feeding(Data(points=((ONE,),), labels=(-1,), separator=(-ONE,)), rounds=(0, 0)),
    repair="perceptron",
)
@given(feedings())
def test_perceptron_as_printed(case: Feeding) -> None:
    """The slides' update, which leaves out the label, has the perceptron's mistake bound."""
    data, run = case.data, []
    require(max(case.rounds, default=0) < data.build().size, "indices below n")
    require(data.rule == "normalised", "the slides' normalised rule")
    w = perceptron.origin(len(data.points[0]))
    for i in case.rounds:
        x, y = data.points[i], data.labels[i]
        following = perceptron.printed_step(w, x, y)
        weights = partial(list[Value], map(value_of, w))
        run.append(Shown(weights, y * sign_of(perceptron.dot(w, x)), int(following is not w)))
        w = following
    assert_few_updates(statements.PERCEPTRON_AS_PRINTED, case, run)


@claim(
    statements.PERCEPTRON,
    source="the slides' perceptron, repaired",
    code=PERCEPTRON,
    cases=150,
    hard=["a later margin of exactly 0", "the bound attained", "a thin margin"],
)
@given(feedings())
def test_perceptron(case: Feeding) -> None:
    """With the label put back, both rules have it."""
    learner, run = case.data.build(), []
    require(all(i < learner.size for i in case.rounds), "indices below n")
    model = learner.start()
    for i in case.rounds:
        margin = case.data.labels[i] * learner.predict(model, case.data.points[i])
        run.append(Shown(partial(learner.weights, model), margin, learner.loss(model, i)))
        model = learner.update(model, i, run[-1].loss)
    assert_few_updates(statements.PERCEPTRON, case, run)


def small_mixtures(points: int, whole: int) -> Iterator[Mixture]:
    """Only where a hypothesis differs from the target matters, so the target says − everywhere."""
    weights = [w for w in product(range(whole + 1), repeat=points) if sum(w) == whole]
    tables = (table for table in every_table(points, 2**points) if "+" not in table.rows[0])
    for table, typical, rare in product(tables, weights, weights):
        yield Mixture(table, typical, rare, Fraction(1, 4), Fraction(1, 10))


every_small_mixture = Sweep(
    "every class on {0} points, and all masses in multiples of 1/{1}, at ε = 1/4, δ = 1/10",
    small_mixtures,
    [(2, 2), (2, 4), (3, 4)],
)


def learning_problem(case: Mixture) -> mb.TypicalAndRare:
    require(any(case.typical) and any(case.rare), "distributions with some mass")
    return case.build()


def outcome(problem: mb.TypicalAndRare, delta: Fraction, m1: int, m2: int) -> tuple[Values, Facts]:
    """What comes of m₁ typical and m₂ rare examples."""
    failure, (d1, d2) = problem.failure_probability(m1, m2), problem.vc_dimensions()
    reached("a rare case that D₁ misses", problem.failure_probability(m1, 0) > delta)
    reached("0 < d₂ < d₁", 0 < d2 < d1)
    values: Values = {
        bounds.N: len(problem.errors),
        bounds.H1: len(problem.good_on_typical),
        bounds.epsilon: problem.epsilon,
        bounds.delta: delta,
        bounds.gap: problem.c,
        statements.d1: d1,
        statements.d2: d2,
        statements.from_typical: m1,
        statements.from_rare: m2,
        statements.misled: failure,
    }
    return values, {"c": problem.c, "from D1": m1, "from D2": m2, "failure": failure}


@claim(
    statements.SAMPLE_COMPLEXITY,
    source="the slides' refined analysis, for a finite class",
    code=RARE_CASES,
    cases=200,
    hard=["a rare case that D₁ misses"],
)
@every_small_mixture
@given(mixtures(table_cases(12, 6)))
def test_sample_complexity(case: Mixture) -> None:
    """With the stated numbers of typical and rare examples, the exact chance of failure is ≤ δ."""
    problem = learning_problem(case)
    values, facts = outcome(problem, case.delta, *problem.sample_sizes(case.delta))
    assert_holds(statements.SAMPLE_COMPLEXITY, values, facts)


def equally_likely_points(most: int) -> Iterator[Mixture]:
    """ε is so small that one wrong point is a failure."""
    for points in range(1, most + 1):
        same, epsilon = (1,) * points, Fraction(1, points + 1)
        tables = (table for table in every_table(points, points + 1) if "+" not in table.rows[0])
        yield from (Mixture(table, same, same, epsilon, HALF) for table in tables)


SINGLETONS = TableCase(("----", "+---", "-+--", "--+-", "---+"))


@claim(
    statements.SAMPLE_COMPLEXITY_AS_PRINTED,
    source="the slides' refined analysis, taken literally",
    code=RARE_CASES,
    counterexample=Mixture(SINGLETONS, (1, 1, 1, 1), (1, 1, 1, 1), Fraction(1, 5), HALF),
    repair="sample-complexity.vc",
)
@Sweep(
    "every class of up to n + 1 hypotheses on n ≤ {0} equally likely points, at ε = 1/(n + 1)",
    equally_likely_points,
    [(3,), (3,), (4,)],
)
def test_sample_complexity_as_printed(case: Mixture) -> None:
    """VC(H)/ε typical and VC(H₁)/c rare examples succeed at least half the time."""
    require(case.delta == HALF, "δ = 1/2")
    problem = learning_problem(case)
    d1, d2 = problem.vc_dimensions()
    sizes = math.ceil(d1 / problem.epsilon), math.ceil(d2 / problem.c)
    values, facts = outcome(problem, case.delta, *sizes)
    require_given(statements.SAMPLE_COMPLEXITY_AS_PRINTED, values)
    assert_holds(statements.SAMPLE_COMPLEXITY_AS_PRINTED, values, facts)


def with_a_rare_case(case: Mixture) -> Mixture:
    """Add a point that only D₂ gives, and seldom, and a hypothesis that errs there alone."""
    rows = case.hypotheses.rows
    table = TableCase((*(f"{row}-" for row in rows), f"{rows[0]}+"))
    rare = (*case.rare, sum(case.rare) // 50 + 1)
    return Mixture(table, (*case.typical, 0), rare, Fraction(1, 60), case.delta)


@claim(
    statements.SAMPLE_COMPLEXITY_VC,
    source="the slides' refined analysis, with constants and logarithms",
    code=VC_SIZES,
    cases=100,
    hard=["a rare case that D₁ misses", "0 < d₂ < d₁"],
)
@every_small_mixture
@given(mixtures(table_cases(12, 6)) | mixtures(table_cases(12, 5)).map(with_a_rare_case))
def test_sample_complexity_vc(case: Mixture) -> None:
    """At the least sizes that meet the hypotheses, the exact chance of failure is ≤ δ."""
    problem = learning_problem(case)
    values, facts = outcome(problem, case.delta, *problem.vc_sample_sizes(case.delta))
    require_given(statements.SAMPLE_COMPLEXITY_VC, values)
    assert_holds(statements.SAMPLE_COMPLEXITY_VC, values, facts)


@claim(
    "adaboost",
    source="Freund and Schapire 1995",
    code=BASELINES,
    cases=100,
    hard=["ε = 0", "eight rounds"],
)
@given(boostings(table_cases(5, 7)))
def test_adaboost(case: Boosting) -> None:
    """AdaBoost's training error is at most ∏ 2·√(ε_t·(1 − ε_t))."""
    require(len(case.labels) == len(case.hypotheses.rows[0]), "a label for each point")
    examples, rounds = list(enumerate(case.labels)), list[dict[str, Value]]()
    for ensemble in islice(mb.adaboost(case.hypotheses.build(), examples), 8):
        error = Fraction(sum(ensemble.predict(x) != y for x, y in examples), len(examples))
        square = math.prod(4 * e * (1 - e) for _, e in ensemble.chosen)
        rounds.append({"epsilon": ensemble.chosen[-1][1], "error": error, "bound squared": square})
    require(bool(rounds), "a hypothesis that beats chance")
    reached("ε = 0", rounds[-1]["epsilon"] == 0)
    reached("eight rounds", len(rounds) == 8)
    if any(row["error"] ** 2 > row["bound squared"] for row in rounds):
        raise Violation({"rounds": len(rounds)}, rounds=rounds)
