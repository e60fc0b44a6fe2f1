"""AdaBoost with enclosures, against the exact one and against plain arithmetic of 600 digits."""

from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

import mistakebound as mb
from mistakebound import limits
from mistakebound.fast.boosting import _Enclosed, boosted_rounds
from mistakebound.learners.baselines import wrong_sets
from mistakebound.numbers.reals import precision


def problem(seed, size, points):
    chance = Random(seed)
    rows = [chance.choices((-1, 1), k=points) for _ in range(size)]
    rows += [[-label for label in row] for row in rows] + rows[:1]
    return mb.FiniteClass(range(points), rows), list(enumerate(chance.choices((-1, 1), k=points)))


def test_it_makes_the_exact_choices_from_any_round_on():
    enclosed = 0
    for seed in range(40):
        hypotheses, examples = problem(seed, 2 + seed % 9, 5 + seed % 11)
        expected = []
        for ensemble in islice(mb.adaboost(hypotheses, examples), 9):
            expected.append(
                (ensemble.chosen[-1][0], sum(ensemble.predict(x) != y for x, y in examples))
            )
            if not expected[-1][1]:
                break
        wrong = wrong_sets(hypotheses, examples)
        assert boosted_rounds(wrong, 9) == (expected, True)
        for bits in (0, 12):
            found, decided = boosted_rounds(wrong, 9, bits)
            assert found == (expected if decided else expected[: len(found)])
            enclosed += decided and len(found) == 9
    assert enclosed >= 25


def in_decimals(wrong, rounds):
    """Errors within 10⁻⁴⁰⁰ of each other count as tied."""
    weights, margins = [Decimal(1)] * len(wrong[0]), [Decimal(1)] * len(wrong[0])
    for _ in range(rounds):
        whole = sum(weights)
        errors = {
            h: sum(w for w, e in zip(weights, errs, strict=True) if e) / whole
            for h, errs in wrong.items()
        }
        least = min(errors.values())
        h = next(h for h, error in errors.items() if error - least < Decimal("1e-400"))
        odds = (1 - least) / least
        weights = [w * odds if e else w for w, e in zip(weights, wrong[h], strict=True)]
        margins = [m / odds if e else m * odds for m, e in zip(margins, wrong[h], strict=True)]
        yield h, sum(margin <= 1 for margin in margins)


@pytest.mark.parametrize("seed", range(3))
def test_it_goes_far_past_the_exact_limit(seed):
    wrong = wrong_sets(*problem(seed, 12, 40))
    found, decided = boosted_rounds(wrong, 250)
    assert (len(found), decided) == (250, True)
    with localcontext(prec=600):
        assert found == list(in_decimals(wrong, 250))


@pytest.mark.parametrize(("more", "best"), [(1, 1), (0, 0), (-1, 0)])
def test_errors_that_differ_far_below_the_precision_are_told_apart(more, best):
    wrong = {h: [i == h for i in range(4)] for h in range(3)}
    weights = [2**400 + more, 2**400, 2**402, 2**401]
    with precision(64):
        assert _Enclosed(wrong, [(2, Fraction(1, 4))], weights).next_round().hypothesis == best


def test_it_ends_where_nothing_beats_chance():
    for wrong in ({0: [False, False, True]}, {0: [False, False, True], 1: [True, True, True]}):
        assert boosted_rounds(wrong, 5, exact_bits=0) == ([(0, 1)], True)
    assert boosted_rounds({0: [False, True]}, 5) == ([], True)


def test_what_the_precision_cannot_settle_is_said(monkeypatch):
    wrong = wrong_sets(*problem(0, 12, 40))
    whole, _ = boosted_rounds(wrong, 400)
    monkeypatch.setattr(limits.PRECISION, "most", 256)
    found, decided = boosted_rounds(wrong, 400)
    assert not decided
    assert 20 < len(found) < 400
    assert found == whole[: len(found)]
