"""What all learners share: the order of calls, and the audit of the l-mistake assumption."""

from copy import copy
from itertools import product
from random import Random

import numpy as np
import pytest

import mistakebound as mb
from mistakebound.fast.audit import audit
from reference.subjects import binomial

TWO = mb.Experts(2)


@pytest.mark.parametrize(
    "make",
    [
        lambda: mb.Algorithm1(binomial(2, 1), budget=1),
        lambda: mb.Algorithm1(mb.ExponentialPotential(TWO, lies=1, beta="1/4"), budget=3),
        lambda: mb.Algorithm1(mb.LittlestoneBinomialPotential(TWO, lies=1), budget=2),
        lambda: mb.WeightedMajority(TWO, lies=1),
        lambda: mb.BinomialWeights(TWO, lies=1),
        lambda: mb.Halving(TWO),
        lambda: mb.KwikEnumeration(TWO),
        lambda: mb.StandardOptimal(TWO),
        lambda: mb.SoaDk(TWO, budget=1),
    ],
)
def test_a_refused_update_leaves_the_learner_as_it_was(make):
    learner = make()
    learner.run([([1, 1], -1)] * learner.lies + [([1, -1], 1)])
    learner.predict([1, 1])
    before = vars(learner).copy()
    with pytest.raises(mb.AssumptionViolated) as refusal:
        learner.update(-1)
    with pytest.raises(mb.InvalidInput):
        learner.update(0)
    assert (refusal.value.round, refusal.value.lies) == (learner.lies + 2, learner.lies)
    assert vars(learner) == before
    learner.update(1)
    assert learner.rounds == learner.lies + 2


def test_each_prediction_allows_one_update_and_a_refused_example_none():
    learner = mb.Halving(TWO)
    learner.run([([1, 1], 1)])
    with pytest.raises(mb.InvalidInput, match="call predict"):
        learner.update(1)
    learner.predict([1, 1])
    with pytest.raises(mb.InvalidInput, match="advice from 2"):
        learner.predict([1])
    with pytest.raises(mb.InvalidInput, match="call predict"):
        learner.update(1)


def test_a_copy_is_a_fork_and_the_callers_array_is_not_kept():
    learner, advice = mb.Halving(TWO), np.array([1, -1])
    learner.predict(advice)
    advice *= -1
    fork = copy(learner)
    learner.update(1)
    fork.update(-1)
    assert (learner.state, learner.mistakes, fork.state, fork.mistakes) == (0b01, 0, 0b10, 1)


def test_errors_on_rounds_that_a_conservative_learner_skips_still_count():
    learner = mb.Algorithm1(binomial(3, 0), budget=2)
    assert learner.run([([-1, 1, 1], 1), ([1, -1, 1], 1)]) == [1, 1]
    with pytest.raises(mb.AssumptionViolated, match="round 3"):
        learner.run([([1, 1, -1], 1)])


def test_backtracking_agrees_with_trying_every_hypothesis():
    random, verdicts = Random(0), set()
    for most, lies, _ in product(range(3), range(3), range(3)):
        errors = {h: 0 for h in product((-1, 1), repeat=4) if h.count(1) <= most}
        audited = audit(mb.Singletons(most), lies)
        for _ in range(9):
            x, y = random.randrange(4), random.choice((-1, 1))
            errors = {h: e + (h[x] != y) for h, e in errors.items()}
            audited = audited.after(x, y)
            assert bool(audited) == (min(errors.values()) <= lies)
            verdicts.add(bool(audited))
    assert verdicts == {False, True}


def test_a_class_needs_only_restrict_and_dimension():
    class Bit:
        def __init__(self, known=0):
            self.known, self.dimension = known, int(not known)

        def restrict(self, x, label):
            return None if self.known == -x * label else Bit(x * label)

    learner = mb.Algorithm1(mb.LittlestoneBinomialPotential(Bit(), lies=0), budget=1)
    assert learner.run([(1, -1), (-1, 1), (1, -1)]) == [1, 1, -1]
