"""The choice between two safe labels."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest

import mistakebound as mb
from mistakebound.learners.named import named_potential
from mistakebound.spec import algorithm_1 as spec
from mistakebound.spec import potentials


def test_the_two_choices_differ_only_where_both_labels_are_safe_and_minus_is_heavier():
    for if_negative, if_positive, threshold in product(range(4), repeat=3):
        printed = spec.choose(if_negative, if_positive, threshold)
        expected = -1 if if_positive < if_negative < threshold else printed
        assert spec.choose_heavier(if_negative, if_positive, threshold) == expected


def test_a_step_makes_the_choice_that_it_is_given():
    potential = potentials.binomial(2, 1)
    given = potential, spec.horizon(potential, 2), spec.State([1, 1], 1, 1), [-1, -1], -1
    assert spec.step(*given)[0] == +1
    assert spec.step(*given, choice=spec.choose_heavier)[0] == -1


@pytest.mark.parametrize(
    ("options", "said"),
    [({}, [-1, 1]), ({"prefer": "positive"}, [-1, 1]), ({"prefer": "heavier"}, [-1, -1])],
)
def test_experts_who_cannot_be_wrong_any_more(options, said):
    learner = mb.Algorithm1(mb.BinomialPotential(mb.Experts(2), lies=1), budget=2, **options)
    assert learner.run([((-1, -1), 1), ((-1, -1), -1)]) == said
    assert learner.prefer == options.get("prefer", "positive")


def test_binomial_weights_is_no_special_case_with_a_budget_below_q():
    experts = mb.Experts(2)
    assert mb.BinomialWeights(experts, lies=0).bound == 1
    learner = mb.Algorithm1(mb.BinomialPotential(experts, lies=0), budget=0, prefer="heavier")
    assert learner.predict((1, -1)) == mb.Prediction.ABSTAIN


@pytest.mark.parametrize(("name", "beta"), [("binomial", None), ("exponential", Fraction(1, 16))])
def test_the_printed_choice_is_no_majority_vote_even_with_a_budget_of_t0(name, beta):
    potential = named_potential(name, mb.Experts(5), 2, 0, beta, None)
    learners = [mb.Algorithm1(potential, budget=2, prefer=p) for p in ("positive", "heavier")]
    assert learners[0].horizon == 2
    assert [learner.predict((-1, -1, -1, 1, 1)) for learner in learners] == [1, -1]


def test_an_exact_tie_of_irrational_parts_is_decided():
    potential = mb.ExponentialPotential.tuned(mb.Experts(4), lies=1, budget=6)
    learner = mb.Algorithm1(potential, budget=6, prefer="heavier")
    assert isinstance(potential.beta, mb.Real)
    assert max(learner.parts((-1, -1, 1, 1))) < learner.threshold
    assert [learner.predict(x) for x in ((-1, -1, 1, 1), (-1, -1, -1, 1))] == [1, -1]
    summary = potential.start()
    assert potential.value(summary, 3) < potential.value(summary, 4)
    larger = mb.ExponentialPotential.tuned(mb.Experts(4), lies=1, budget=2)
    assert potential.value(summary, 3) != larger.value(summary, 3)


def test_the_same_over_a_littlestone_class():
    constants = mb.FiniteClass([0], [[-1], [1]])
    potential = mb.LittlestoneExponentialPotential.tuned(constants, lies=1, budget=9)
    learner = mb.Algorithm1(potential, budget=9, prefer="heavier")
    assert learner.run([(0, -1), (0, -1)]) == [1, -1]
    summary = potential.start()
    assert potential.value(summary, 3) < potential.value(summary, 4)
    other = mb.LittlestoneExponentialPotential(
        constants, lies=1, beta=potential.beta, gamma=Fraction(1)
    )
    assert potential.value(summary, 3) != other.value(summary, 3)


@pytest.mark.parametrize("prefer", ["negative", None, ["heavier"]])
def test_another_preference_is_refused(prefer):
    with pytest.raises(mb.InvalidInput, match=r"^prefer is 'positive' or 'heavier', not .*"):
        mb.Algorithm1(mb.BinomialPotential(mb.Experts(2), lies=0), budget=0, prefer=prefer)


def test_parts_that_tie_only_because_both_rates_are_the_same():
    hypotheses = mb.FiniteClass(range(4), [(-1, -1, -1, -1), (1, 1, 1, 1), (1, -1, 1, 1)])
    tuned = named_potential("ldim-exponential", hypotheses, 3, 1, None, None)
    rates = {"beta": tuned.beta, "gamma": tuned.beta}
    for potential in (tuned, mb.LittlestoneExponentialPotential(hypotheses, lies=1, **rates)):
        erred = potential.extend(potential.start(), 0, -1)
        if_negative, if_positive = (
            potential.value(potential.extend(erred, 0, y), 5) for y in (-1, 1)
        )
        assert if_negative == if_positive


@pytest.mark.parametrize(("d", "l"), [(1, 1), (2, 1), (1, 2), (2, 2), (2, 3)])
def test_tuned_sums_are_equal_just_where_their_digits_are(d, l):
    potential = mb.LittlestoneExponentialPotential.tuned(mb.Singletons(d), lies=l, budget=d + l)
    kinds = [(mb.Singletons(dimension), errors) for dimension in (0, 1) for errors in (0, 1)]
    values = [
        potential.value(tuple(Counter(dict(zip(kinds, counts, strict=True))).elements()), 4)
        for counts in product(range(4), repeat=4)
        if any(counts)
    ]
    values.sort(key=lambda value: value.enclosure(60))
    close = [b.enclosure(60)[0] - a.enclosure(60)[1] < 1e-40 for a, b in pairwise(values)]
    assert [a == b for a, b in pairwise(values)] == close
    assert sum(close) >= 5
