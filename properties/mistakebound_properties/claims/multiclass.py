"""Many labels, with full and with bandit feedback: the first of the paper's open questions."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Annotated, Any, Literal

from hypothesis import strategies as st
from msgspec import Meta
from msgspec.structs import replace

import mistakebound as mb
from mistakebound import statements, vocabulary
from mistakebound.language.formulas import evaluated
from mistakebound.spec import bounds
from mistakebound.statements import Statement
from mistakebound_properties import refinement
from mistakebound_properties.adversaries.many_labels import (
    TACTICS,
    Position,
    adaptive_run,
    every_score,
    play_round,
)
from mistakebound_properties.cases import Case, Count, ExpertsCase, Game, given_of
from mistakebound_properties.claim import Claim, Judgement, Sample, Sweep, require, stated
from mistakebound_properties.claims.runs import finite_parameters
from mistakebound_properties.strategies.abstention import has_horizon, setups

Word = Annotated[str, Meta(pattern=r"^[a-z]+\Z", max_length=1_000)]
Letter = Annotated[str, Meta(pattern=r"^[a-z]\Z")]


class Ballots(Case, frozen=True):
    """A round is a letter from each expert, and the label. A missing rate is the corollary's."""

    size: Annotated[int, Meta(ge=1, le=1_000)]
    potential: Literal["binomial", "exponential"]
    budget: Count = 0
    lies: Count = 0
    beta: Fraction | None = None
    rounds: Annotated[tuple[tuple[Word, Letter], ...], Meta(max_length=5_000)] = ()

    def game(self) -> Game:
        sizes: Any = {"budget": self.budget, "lies": self.lies, "beta": self.beta}
        return Game(hypotheses=ExpertsCase(self.size), potential=self.potential, **sizes)

    def learner(self, kind: Any) -> Any:
        require(has_horizon(self.game()), "a horizon")
        require(
            all(len(advice) == self.size for advice, _ in self.rounds), "a label from each expert"
        )
        return kind(self.game().build(), budget=self.budget)


def guarantee(kind: Any, statement: Statement, case: Ballots) -> Judgement:
    now, rounds, states = Position.start(case.learner(kind)), [], []
    for advice, label in case.rounds:
        states.append({"c": now.learner.state.c, "m": now.learner.state.m})
        said = copy(now.learner).predict(list(advice))
        rounds.append({"example": advice, "prediction": said or "abstain", "label": label})
        if not (after := now.after(advice, label)):
            raise mb.AssumptionViolated(len(rounds), case.lies)
        now = after
    learner = now.learner
    values = {
        bounds.k: case.budget,
        vocabulary.T0: learner.horizon,
        vocabulary.mistakes: learner.mistakes,
        vocabulary.abstentions: learner.abstentions,
    }
    last = statement.shows[-1]
    others = evaluated(last.lhs, values) - learner.abstentions
    facts = {
        "horizon": learner.horizon,
        "mistakes": learner.mistakes,
        "abstentions": learner.abstentions,
        "abstentions allowed": evaluated(last.rhs, values) - others,
    }
    reached = {
        "three labels advised": any(len(set(advice)) > 2 for advice, _ in case.rounds),
        "a label that nobody advised": any(label not in advice for advice, label in case.rounds),
        "an abstention": learner.abstentions > 0,
        "all mistakes spent": learner.mistakes == case.budget > 0,
        "a run of T₀ mistakes and abstentions": learner.state.c == learner.horizon > 1,
    }
    return Judgement(
        statement.holds(values),
        facts,
        rounds=rounds,
        given=given_of(case.game(), learner.potential),
        states=states,
        reached=reached,
    )


def _settings(size: int, budget: int, lies: int) -> Iterator[Ballots]:
    for p in finite_parameters(size, budget, lies):
        yield Ballots(p.size, "binomial", p.budget, p.lies)
        exponential = Ballots(p.size, "exponential", p.budget, p.lies, Fraction(1, 4))
        if has_horizon(exponential.game()):
            yield exponential


def exhaustive(kind: Any) -> Sweep:
    def expand(case: Ballots) -> Iterator[Ballots]:
        runs = every_score(case.learner(kind), labels=case.size + 1).values()
        return (replace(case, rounds=tuple(run)) for run in runs)

    scope = (
        "the worst of all sequences over any labels, for the binomial potential and the "
        "exponential one with β = 1/4, N ≤ {0}, k ≤ {1}, l ≤ {2}"
    )
    return Sweep(scope, _settings, [(3, 1, 0), (3, 2, 1), (4, 3, 1)], expand)


@st.composite
def adaptive(draw: st.DrawFn, kind: Any, labels: tuple[int, ...] = (3, 4, 9)) -> Ballots:
    game: Any = draw(setups(["binomial", "binomial", "exponential"], classes=_EXPERTS))
    case = Ballots(game.hypotheses.size, game.potential, game.budget, game.lies, game.beta)
    moves = draw(
        st.lists(st.tuples(st.sampled_from(TACTICS), st.integers(0, 255)), min_size=2, max_size=10)
    )
    run = adaptive_run(case.learner(kind), draw(st.sampled_from(labels)), moves)
    return replace(case, rounds=tuple(run))


_EXPERTS = st.sampled_from([3, 4, 5, 8, 2, 1, 24]).map(ExpertsCase)
HARD = [
    "three labels advised",
    "a label that nobody advised",
    "an abstention",
    "all mistakes spent",
    "a run of T₀ mistakes and abstentions",
]


def checks(kind: Any) -> list[Sweep | Sample]:
    return [exhaustive(kind), Sample("adaptive runs with up to 9 labels", adaptive(kind), HARD, 60)]


def two_labels(case: Ballots) -> Judgement:
    """All three start each round from the heavier-label learner's state, as a tie can part them."""
    require({c for played in case.rounds for c in "".join(played)} <= {"a", "b"}, "the labels a, b")
    heavier = case.learner(partial(mb.Algorithm1, prefer="heavier"))
    others = [case.learner(kind) for kind in (mb.Multiclass, mb.MulticlassBandit)]
    signs, differences, ties = {"a": 1, "b": -1, None: 0}, 0, 0
    for advice, label in case.rounds:
        x, before = [signs[says] for says in advice], heavier.state
        if_negative, if_positive = heavier.parts(x)
        (said,) = heavier.run([(x, signs[label])])
        ties += (tied := if_negative == if_positive)
        for other in others:
            other.state = before
            outcome = signs[play_round(other, advice, label)], other.state
            differences += not tied and outcome != (said, heavier.state)
    reached = {
        "a tie": ties > 0,
        "a mistake": heavier.mistakes > 0,
        "an abstention": heavier.abstentions > 0,
    }
    return Judgement(not differences, {"differences": differences, "ties": ties}, reached=reached)


def _short_sequences(size: int, length: int) -> Iterator[Ballots]:
    for case in _settings(size, 2, 1):
        rounds = [("".join(word[:-1]), word[-1]) for word in product("ab", repeat=case.size + 1)]
        yield from (replace(case, rounds=run) for run in product(rounds, repeat=length))


SOURCE = "the paper's first open question"
CLAIMS = [
    stated(
        statements.MULTICLASS,
        SOURCE,
        partial(guarantee, mb.Multiclass),
        checks(mb.Multiclass),
        code=refinement.MULTICLASS,
    ),
    stated(
        statements.BANDIT_SHARP,
        "a control, which the paper does not claim",
        partial(guarantee, mb.MulticlassBandit),
        checks(mb.MulticlassBandit),
        code=refinement.MULTICLASS,
        witness=Ballots(3, "binomial", budget=1, rounds=(("abc", "a"),)),
        repair="multiclass.bandit",
    ),
    stated(
        statements.BANDIT,
        SOURCE,
        partial(guarantee, mb.MulticlassBandit),
        checks(mb.MulticlassBandit),
        code=refinement.MULTICLASS,
    ),
    Claim(
        "multiclass.two-labels",
        "With two labels, the multiclass learner and the bandit learner both take the step of "
        "Algorithm 1 with the heavier label, unless the two parts are equal.",
        "not in the paper",
        two_labels,
        [
            Sweep(
                "every sequence of {1} rounds for N ≤ {0}, k ≤ 2, l ≤ 1",
                _short_sequences,
                [(2, 1), (2, 2), (3, 3)],
            ),
            Sample(
                "adaptive runs",
                adaptive(mb.Multiclass, (2,)),
                ["a tie", "a mistake", "an abstention"],
                40,
            ),
        ],
        code=(*refinement.MULTICLASS, *refinement.HEAVIER),
    ),
]
