"""Whole games, as cases: a class, parameters, and a sequence that was aimed at the learner."""

from hypothesis import strategies as st

from mistakebound import Algorithm1, Multiclass, MulticlassBandit
from mistakebound.learners.algorithm_1 import Preference
from mistakebound.learners.named import over_labellings
from mistakebound_properties.cases.abstention import Ballots, ExpertsCase, Game
from mistakebound_properties.strategies.abstention import setups
from mistakebound_properties.strategies.sequences import draw_sequence


@st.composite
def games(draw: st.DrawFn, empty: st.SearchStrategy[Game], prefer: Preference = "positive") -> Game:
    """Games for Algorithm 1, from those without rounds that `setups` gives."""
    game = draw(empty)
    learner = Algorithm1(game.build(), budget=game.budget, prefer=prefer)
    most = 10 if over_labellings(game.potential) else 20
    return game.with_rounds(draw_sequence(draw, learner, most))


_EXPERTS = st.sampled_from([3, 4, 5, 8, 2, 1, 24]).map(ExpertsCase)
_SETUPS = setups(["binomial", "binomial", "exponential"], classes=_EXPERTS)


@st.composite
def ballots(
    draw: st.DrawFn, kind: type[Multiclass | MulticlassBandit], labels: tuple[int, ...] = (3, 4, 9)
) -> Ballots:
    """Games for a learner with many labels, which has one of these numbers of them."""
    case = Ballots.of(draw(_SETUPS))
    count = draw(st.sampled_from(labels))
    return case.with_rounds(draw_sequence(draw, case.learner(kind), 10, labels=count))
