"""Definition 1 for the paper's four potentials."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement, product
from typing import Any

from hypothesis import strategies as st
from msgspec.structs import replace

from mistakebound import Algorithm1, limits, statements
from mistakebound.fast.audit import audit
from mistakebound.hypotheses.littlestone import checked_example
from mistakebound.learners.named import PotentialName, over_labellings, rates_of
from mistakebound.numbers.reals import Value
from mistakebound.spec.notation import Ldim
from mistakebound.spec.potentials import Examples, OverLabellings, phi, summary_of
from mistakebound.statements import Statement
from mistakebound_properties import refinement
from mistakebound_properties.cases import (
    ClassCase,
    ExpertsCase,
    Game,
    SingletonsCase,
    Split,
    given_of,
    signs,
)
from mistakebound_properties.claim import (
    Claim,
    Judgement,
    Sample,
    Sweep,
    require,
    stated,
)
from mistakebound_properties.claims.runs import shown
from mistakebound_properties.strategies.abstention import setups
from mistakebound_properties.strategies.sequences import sequences

Formula = Callable[[Any, Examples, int], Value]


def empty_as_minus_one(potential: Any, examples: Examples, T: int) -> Value:
    limits.LITERAL_EXAMPLES.check(len(examples))
    labellings = summary_of(OverLabellings(potential.hypotheses, potential.term), examples)
    value: Value = sum(potential.term(Ldim(H), e, T - len(examples)) for H, e in labellings)
    return value


def admissible(
    name: PotentialName, formula: Formula, statement: Statement, case: Split
) -> Judgement:
    game, T = case.game, case.T
    require(game.potential == name, f"the {name} potential")
    require(len(game.rounds) < T, "c < T")
    require(all(getattr(game, rate) for rate in rates_of(name)), "positive rational rates")
    potential, examples = game.build(), game.sequence()
    sides = [replace(game, rounds=(*game.rounds, (case.point, y))).sequence() for y in (-1, 1)]
    whole, negative, positive = (formula(potential, S, T) for S in (examples, *sides))
    assumed = audit(potential.hypotheses, game.lies)
    for x, label in examples:
        assumed = assumed.after(checked_example(potential.hypotheses, x), label)
    parts = {statements.Phi_negative: negative, statements.Phi_positive: positive}
    return Judgement(
        statement.holds({statements.Phi: whole, statements.assumed: bool(assumed), **parts}),
        {"potential": whole, "if -": negative, "if +": positive, "sum": negative + positive},
        rounds=[{"example": shown(x), "label": signs([y])} for x, y in game.rounds],
        given={key: value for key, value in given_of(game, potential).items() if key != "k"}
        | {"c": len(examples), "T": T, "x": shown(case.point)},
        reached={
            "a repeated example": case.point in {x for x, _ in game.rounds},
            "the last round": len(examples) + 1 == T,
            "a label beyond l lies": not all(
                assumed.after(checked_example(potential.hypotheses, S[-1][0]), S[-1][1])
                for S in sides
            ),
        },
    )


@st.composite
def splits(draw: st.DrawFn, name: PotentialName) -> Split:
    game = draw(setups([name], tuned=False))
    learner = Algorithm1(game.build(), budget=game.budget)
    *rounds, (point, _) = game.with_rounds(draw(sequences(learner, max_rounds=6))).rounds
    T = len(rounds) + draw(st.sampled_from([1, 2, 3, 10, 60]))
    return Split(replace(game, rounds=tuple(rounds)), point, T)


def checks(name: PotentialName) -> list[Sweep | Sample]:
    ldim = over_labellings(name)
    beta = Fraction(1, 2) if "beta" in rates_of(name) else None
    gamma = Fraction(1, 3) if "gamma" in rates_of(name) else None

    def points(most: int, length: int) -> Iterator[Split]:
        for c, size, lies in product(range(length + 1), range(1, most + 1), range(3)):
            hypotheses: ClassCase = SingletonsCase(size) if ldim else ExpertsCase(size)
            domain: list[Any] = (
                [0, 1, 2] if ldim else list(map(signs, product((-1, 1), repeat=size)))
            )
            game = Game(hypotheses=hypotheses, potential=name, lies=lies, beta=beta, gamma=gamma)
            labelled: Any = list(product(domain, (-1, 1)))
            for rounds, x in product(combinations_with_replacement(labelled, c), domain):
                yield Split(replace(game, rounds=rounds), x, c + 2)

    classes = "unions of ≤ {0} singletons on 3 points" if ldim else "N ≤ {0}"
    rates = (f", β = {beta}" if beta else "") + (f", γ = {gamma}" if gamma else "")
    scope = f"every multiset S of ≤ {{1}} examples and every x, for {classes}, l ≤ 2, T = c + 2"
    hard = ["a repeated example", "the last round", "a label beyond l lies"]
    return [
        Sweep(scope + rates, points, [(1, 2), (2, 2), (3, 4 if ldim else 3)]),
        Sample("splits after adaptive runs", splits(name), hard, 60),
    ]


def claim(
    statement: Statement, name: PotentialName, source: str, formula: Formula = phi, **more: Any
) -> Claim:
    code = (
        refinement.LITTLESTONE_POTENTIALS if over_labellings(name) else refinement.FINITE_POTENTIALS
    )
    judge = partial(admissible, name, formula)
    return stated(statement, source, judge, checks(name), code=code, **more)


CLAIMS = [
    claim(statements.ADMISSIBLE_BINOMIAL, "binomial", "Example 1"),
    claim(statements.ADMISSIBLE_EXPONENTIAL, "exponential", "Example 2"),
    claim(statements.ADMISSIBLE_LDIM_BINOMIAL, "ldim-binomial", "Example 3"),
    claim(
        statements.EMPTY_AS_MINUS_ONE,
        "ldim-exponential",
        "Example 3, on one reading",
        empty_as_minus_one,
        witness=Split(
            Game(
                hypotheses=SingletonsCase(1),
                potential="ldim-exponential",
                beta=Fraction(1, 2),
                gamma=Fraction(1, 3),
                rounds=((0, -1), (0, -1)),
            ),
            point=1,
            T=4,
        ),
        repair="admissible.ldim-exponential",
    ),
    claim(statements.ADMISSIBLE_LDIM_EXPONENTIAL, "ldim-exponential", "Example 3"),
]
