import pickle

import mistakebound as mb

PUBLIC = """
    AffineSubspaces Algorithm1 AssumptionViolated BinomialPotential BinomialWeights Experts
    ExponentialPotential FiniteClass Halving HalvingLearner InvalidInput KwikEnumeration Learner
    LimitExceeded LittlestoneBinomialPotential LittlestoneClass LittlestoneExponentialPotential
    MistakeboundError Multiclass MulticlassBandit
    NoHorizon NotSeparable OnlineLearner Perceptron Potential Prediction PricedVote Real
    Sampler Singletons SlackVote SlackVoteBandit SoaDk StandardOptimal TermPotential
    TypicalAndRare Undecided WeightedMajority adaboost
    binomial_sum corollary_1_bound corollary_1_repaired_bound corollary_2_bound exactly
    extended_dimension failure_probability feed_worst find_separator horizon majority mistake_bound
    rational_thresholds run_bandit run_fol seeded_tape shattered_tree t1_star t2_star theorem_rounds
    theorem_voters
"""


def test_the_promised_names_are_exported():
    assert mb.__all__ == PUBLIC.split()
    assert all(callable(getattr(mb, name)) for name in mb.__all__)


def test_errors_can_be_caught_by_kind():
    for error in (mb.NoHorizon, mb.NotSeparable, mb.AssumptionViolated):
        assert {mb.InvalidInput, ValueError, mb.MistakeboundError} <= set(error.__mro__)
    assert {mb.LimitExceeded, mb.MistakeboundError} <= set(mb.Undecided.__mro__)
    assert not issubclass(mb.LimitExceeded, mb.InvalidInput)


def test_errors_survive_a_trip_from_a_worker_process():
    violated = pickle.loads(pickle.dumps(mb.AssumptionViolated(7, 2)))
    inseparable = pickle.loads(pickle.dumps(mb.NotSeparable([1, 4])))
    assert violated.args == (violated.round, violated.lies) == (7, 2)
    assert inseparable.args == (inseparable.examples,) == ([1, 4],)
