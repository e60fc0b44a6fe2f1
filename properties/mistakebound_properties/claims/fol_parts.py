"""The sampler, the perceptron and AdaBoost."""

import math
from fractions import Fraction
from functools import partial
from itertools import accumulate, islice
from typing import Annotated, Any

from hypothesis import strategies as st
from msgspec import Meta

import mistakebound as mb
from mistakebound import statements, vocabulary
from mistakebound.fast.sumtree import SumTree
from mistakebound.numbers.reals import Value, written
from mistakebound.statements import Statement
from mistakebound_properties import refinement
from mistakebound_properties.cases import Case, Label, TableCase, signs
from mistakebound_properties.claim import Claim, Judgement, Sample, require, stated
from mistakebound_properties.claims.rare_cases import SAMPLE_COMPLEXITY
from mistakebound_properties.claims.runs import shown
from mistakebound_properties.fol_cases import Data, Index, Scripted
from mistakebound_properties.literal_sampler import LiteralSampler
from mistakebound_properties.strategies.abstention import table_cases
from mistakebound_properties.strategies.fol import boundary_tapes, hostile_learners, separable_data

Weight = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Indices = Annotated[tuple[Index, ...], Meta(max_length=5_000)]


class TreeEdits(Case, frozen=True):
    leaves: Annotated[tuple[Weight, ...], Meta(min_length=1, max_length=1_000)]
    edits: tuple[tuple[Index, Weight], ...]


def sum_tree(case: TreeEdits) -> Judgement:
    tree, leaves = SumTree(case.leaves), list(case.leaves)
    for index, weight in case.edits:
        tree[index % len(leaves)] = leaves[index % len(leaves)] = weight
    nodes = tree.nodes
    sums = all(nodes[j] == nodes[2 * j] + nodes[2 * j + 1] for j in range(1, tree.width))
    found = all(
        tree.find(start + into) == (i, into)
        for i, (start, weight) in enumerate(zip(accumulate([0, *leaves]), leaves, strict=False))
        if weight
        for into in (0, weight - 1)
    )
    return Judgement(
        sums and found and tree.total == sum(leaves),
        {"total": tree.total, "sum of leaves": sum(leaves)},
        reached={"a zero leaf": 0 in leaves, "spare leaves": tree.width > len(leaves)},
    )


class Taped(Case, frozen=True):
    learner: Scripted
    rounds: Annotated[tuple[Fraction, ...], Meta(max_length=5_000)]  # the tape


def sampler(case: Taped) -> Judgement:
    require(bool(case.rounds), "a round")
    run = mb.run_fol(case.learner, voters=1, tape=case.rounds, trace=True)
    literal, rounds = LiteralSampler(case.learner.size), list[dict[str, Value | str]]()
    for u, index, loss in zip(case.rounds, run.indices or (), run.losses or (), strict=True):
        rounds.append({"u": u, "drawn": index, "literal": literal.draw(u), "loss": loss})
        if loss:
            literal.mistake(index)
    width = max(high - low for low, high in run.q)
    return Judgement(
        all(row["drawn"] == row["literal"] for row in rounds),
        {"mistakes": run.mistakes},
        rounds=rounds,
        reached={"more than 96 bits": 0 < width < Fraction(1, 2**100)},
    )


class Feeding(Case, frozen=True):
    data: Data
    rounds: Indices  # the examples shown, in order


def perceptron(labelled: bool, statement: Statement, case: Feeding) -> Judgement:
    data, learner = case.data, case.data.build()
    require(all(i < learner.size for i in case.rounds), "indices below n")
    require(labelled or data.rule == "normalised", "the slides' normalised rule")
    C = mb.mistake_bound(learner, data.separator)
    if not labelled:  # it adds x, as if every label were +1
        learner = mb.Perceptron(data.points, [1] * learner.size)
    model, rounds = learner.start(), list[dict[str, Value | str]]()
    models = []
    for i in case.rounds:
        models.append(model)
        margin = data.labels[i] * learner.predict(model, data.points[i])
        loss = learner.loss(model, i) if labelled else int(margin <= 0)
        model = learner.update(model, i, loss)
        example, label = shown(data.points[i]), signs([data.labels[i]])
        rounds.append({"example": example, "label": label, "margin sign": margin, "loss": loss})
    reached = {
        "a later margin of exactly 0": any(row["margin sign"] == 0 for row in rounds[1:]),
        "the bound attained": model.updates == C,
        "a thin margin": C > 100,
    }
    holds = statement.holds(data.lengths() | {vocabulary.mistakes: model.updates})
    states = (
        [] if holds else [{"w": f"({', '.join(map(written, learner.weights(m)))})"} for m in models]
    )
    given = {"the direction of w*": shown(data.separator), "rule": data.rule}
    facts = {"mistakes": model.updates, "C": C}
    return Judgement(holds, facts, rounds=rounds, given=given, states=states, reached=reached)


@st.composite
def feedings(draw: st.DrawFn) -> Feeding:
    data = draw(separable_data())
    best = tuple(map(Fraction, mb.find_separator(data.build()).direction))
    order = draw(st.permutations(range(len(data.points)))) * draw(st.integers(1, 6))
    return Feeding(Data(data.points, data.labels, best, data.rule), tuple(order))


class Boosting(Case, frozen=True):
    hypotheses: TableCase
    labels: tuple[Label, ...]


def boosting(case: Boosting) -> Judgement:
    require(len(case.labels) == len(case.hypotheses.rows[0]), "a label for each point")
    examples, rounds = list(enumerate(case.labels)), list[dict[str, Any]]()
    for ensemble in islice(mb.adaboost(case.hypotheses.build(), examples), 8):
        error = Fraction(sum(ensemble.predict(x) != y for x, y in examples), len(examples))
        square = math.prod(4 * e * (1 - e) for _, e in ensemble.chosen)
        rounds.append({"epsilon": ensemble.chosen[-1][1], "error": error, "bound squared": square})
    require(bool(rounds), "a hypothesis that beats chance")
    return Judgement(
        all(row["error"] ** 2 <= row["bound squared"] for row in rounds),
        {"rounds": len(rounds)},
        rounds=rounds,
        reached={"ε = 0": rounds[-1]["epsilon"] == 0, "eight rounds": len(rounds) == 8},
    )


@st.composite
def boostings(draw: st.DrawFn) -> Boosting:
    """The class is closed under negation, so some hypothesis nearly always beats chance."""
    rows = draw(table_cases(5, 7)).rows
    labels: Any = draw(st.tuples(*[st.sampled_from([1, -1])] * len(rows[0])))
    negated = tuple(row.translate(str.maketrans("+-", "-+")) for row in rows)
    return Boosting(TableCase(rows + negated), labels)


_WEIGHTS = st.sampled_from([0, 1, 2**53 - 1]) | st.integers(0, 9)
_TREES = st.builds(
    TreeEdits,
    st.lists(_WEIGHTS, min_size=1, max_size=17).map(tuple),
    st.lists(st.tuples(st.integers(0, 16), _WEIGHTS)).map(tuple),
)
_TAPES = hostile_learners(max_mistakes=20, max_wrong=8).flatmap(
    lambda learner: boundary_tapes(learner).map(lambda tape: Taped(learner, tape))
)
_ONE = (Fraction(1),)

CLAIMS = [
    Claim(
        "fol.sum-tree",
        "After any edits, each node of the tree is the sum of its children, and a search finds the "
        "leaf whose interval holds the target, never one of weight 0.",
        "the slides' O(log n) sampler",
        sum_tree,
        [Sample("trees of ≤ 17 leaves", _TREES, ["a zero leaf", "spare leaves"], 100)],
        code=refinement.SAMPLER,
    ),
    Claim(
        "fol.sampler",
        "The tree sampler draws what the slides' O(n) rule draws in real arithmetic.",
        "the slides' O(log n) sampler",
        sampler,
        [Sample("tapes on the boundaries", _TAPES, ["more than 96 bits"], 100)],
        code=refinement.FOL,
    ),
    stated(
        statements.PERCEPTRON_AS_PRINTED,
        "the slides' perceptron",
        partial(perceptron, False),
        [Sample("separable data", feedings(), [], 200)],
        code=refinement.PERCEPTRON,
        witness=Feeding(Data((_ONE,), (-1,), (Fraction(-1),)), (0, 0)),
        repair="perceptron",
    ),
    stated(
        statements.PERCEPTRON,
        "the slides' perceptron, repaired",
        partial(perceptron, True),
        [
            Sample(
                "separable data",
                feedings(),
                ["a later margin of exactly 0", "the bound attained", "a thin margin"],
                150,
            )
        ],
        code=refinement.PERCEPTRON,
    ),
    SAMPLE_COMPLEXITY,
    Claim(
        "adaboost",
        "AdaBoost's training error is at most ∏ 2·√(ε_t·(1 − ε_t)).",
        "Freund and Schapire 1995",
        boosting,
        [Sample("up to 8 rounds on tables", boostings(), ["ε = 0", "eight rounds"], 100)],
        code=refinement.BASELINES,
    ),
]
