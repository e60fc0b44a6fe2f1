from itertools import count

import pytest

import mistakebound as mb
from mistakebound import limits
from mistakebound_properties.adversaries.attack import attack
from reference.subjects import binomial, thresholds


@pytest.mark.parametrize(
    ("learner", "examples", "mistakes", "abstentions"),
    [
        (mb.Halving(mb.Experts(5)), None, 2, 0),
        (mb.KwikEnumeration(mb.Experts(4)), None, 0, 3),
        (mb.StandardOptimal(thresholds(9)), None, 3, 0),
        (mb.StandardOptimal(mb.Singletons(2)), range(3), 2, 0),
        (mb.BinomialWeights(mb.Experts(2), lies=2), None, 5, 0),
        (mb.WeightedMajority(mb.Experts(2), lies=1), None, 3, 0),
    ],
)
def test_the_classical_worst_cases_are_found(learner, examples, mistakes, abstentions):
    found = attack(learner, examples=examples, cutoff=9)
    assert (found.mistakes, found.abstentions, found.cut_off) == (mistakes, abstentions, False)
    assert learner.rounds == 0
    learner.run(found.rounds_witness)
    assert (learner.mistakes, learner.abstentions) == (mistakes, abstentions)


def test_an_endless_run_is_cut_off_and_says_so():
    found = attack(mb.Algorithm1(binomial(1, 0), budget=0, threshold="printed"), cutoff=1200)
    assert (found.abstentions, found.cut_off) == (1200, True)


def test_what_cannot_be_searched_is_refused(monkeypatch):
    with pytest.raises(mb.InvalidInput, match="give the learner an l"):
        attack(mb.WeightedMajority(mb.Experts(2)))
    with pytest.raises(mb.LimitExceeded, match="at most 16 experts"):
        attack(mb.Halving(mb.Experts(17)))
    with pytest.raises(mb.LimitExceeded, match="400,000 moves"):
        attack(mb.StandardOptimal(mb.Singletons(1)), examples=count())
    monkeypatch.setattr(limits.ATTACK_MOVES, "most", 20)
    with pytest.raises(mb.LimitExceeded, match="20 moves"):
        attack(mb.Halving(mb.Experts(4)))
