"""Definition 1 for the paper's four potentials."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

from hypothesis import strategies as st
from msgspec.structs import replace

from mistakebound import Algorithm1
from mistakebound.fast.audit import audit
from mistakebound.hypotheses.littlestone import checked_example
from mistakebound.learners.littlestone_potentials import every_labelling
from mistakebound.learners.named import PotentialName
from mistakebound.learners.potentials import Examples
from mistakebound.numbers.reals import Value
from mistakebound_properties.cases import ClassCase, ExpertsCase, Game, SingletonsCase, Split, signs
from mistakebound_properties.claim import Claim, Judgement, Sample, Sweep, require
from mistakebound_properties.claims.runs import shown
from mistakebound_properties.strategies.abstention import setups
from mistakebound_properties.strategies.sequences import sequences

Formula = Callable[[Any, Examples, int], Value]


def incremental(potential: Any, examples: Examples, T: int) -> Value:
    summary = potential.start()
    for x, label in examples:
        summary = potential.extend(summary, x, label)
    value: Value = potential.value(summary, T - len(examples))
    return value


def empty_as_minus_one(potential: Any, examples: Examples, T: int) -> Value:
    labellings = every_labelling(potential.hypotheses, examples)
    value: Value = sum(potential.term(d, e, T - len(examples)) for d, e in labellings)
    return value


def admissible(name: PotentialName, formula: Formula = incremental) -> Callable[[Split], Judgement]:
    def judge(case: Split) -> Judgement:
        game, T = case.game, case.T
        require(game.potential == name, f"the {name} potential")
        require(len(game.rounds) < T, "c < T")
        rates = {"exponential": [game.beta], "ldim-exponential": [game.beta, game.gamma]}
        require(all(rates.get(name, [])), "positive rational rates")
        potential, examples = game.build(), game.sequence()
        sides = [replace(game, rounds=(*game.rounds, (case.point, y))).sequence() for y in (-1, 1)]
        whole, negative, positive = (formula(potential, S, T) for S in (examples, *sides))
        assumed = audit(potential.hypotheses, game.lies)
        for x, label in examples:
            assumed = assumed.after(checked_example(potential.hypotheses, x), label)
        divides = whole >= negative + positive if "ldim" in name else whole == negative + positive
        literal = formula is not incremental or whole == potential.literal(examples, T)
        return Judgement(
            divides and literal and (whole >= 1 or not assumed),
            {"potential": whole, "if -": negative, "if +": positive, "sum": negative + positive},
            rounds=[{"example": shown(x), "label": signs([y])} for x, y in game.rounds],
            reached={
                "a repeated example": case.point in {x for x, _ in game.rounds},
                "the last round": len(examples) + 1 == T,
                "a label beyond l lies": not all(
                    assumed.after(checked_example(potential.hypotheses, S[-1][0]), S[-1][1])
                    for S in sides
                ),
            },
        )

    return judge


@st.composite
def splits(draw: st.DrawFn, name: PotentialName) -> Split:
    game = draw(setups([name], tuned=False))
    learner = Algorithm1(game.build(), budget=game.budget)
    *rounds, (point, _) = game.with_rounds(draw(sequences(learner, max_rounds=6))).rounds
    T = len(rounds) + draw(st.sampled_from([1, 2, 3, 10, 60]))
    return Split(replace(game, rounds=tuple(rounds)), point, T)


def checks(name: PotentialName) -> list[Sweep | Sample]:
    ldim = "ldim" in name
    beta = Fraction(1, 2) if "exponential" in name else None
    gamma = Fraction(1, 3) if beta and ldim else None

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


def claim(name: PotentialName, source: str, ending: str) -> Claim:
    statement = f"The {name} potential is at least 1 under the l-mistake assumption, and {ending}."
    if "exponential" in name:
        statement += " A rate lies in (0, 1], or is 0 where its l or d is 0."
    return Claim(f"admissible.{name}", statement, source, admissible(name), checks(name))


CLAIMS = [
    claim("binomial", "Example 1", "its two parts add up to it exactly"),
    claim("exponential", "Example 2", "its two parts add up to it exactly"),
    claim("ldim-binomial", "Example 3", "its two parts add up to at most it"),
    Claim(
        "admissible.ldim-exponential.empty-as-minus-one",
        "The ldim-exponential potential is admissible if its sum runs over all labellings, with "
        "Ldim(∅) = −1.",
        "Example 3, on one reading",
        admissible("ldim-exponential", empty_as_minus_one),
        checks("ldim-exponential"),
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
    claim(
        "ldim-exponential",
        "Example 3",
        "its two parts add up to at most it, if its sum runs over realisable labellings",
    ),
]
