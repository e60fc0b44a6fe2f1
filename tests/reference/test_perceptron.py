from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy

from mistakebound import Perceptron
from mistakebound.learners import perceptron as module
from mistakebound.learners.perceptron import sign_of_surds
from mistakebound.spec.perceptron import printed_step
from reference.subjects import rounds_to


@pytest.mark.parametrize("bits", [1, 48])
@pytest.mark.parametrize("rule", ["plain", "normalised"])
def test_every_sign_is_sympys(rule, bits, monkeypatch):
    monkeypatch.setattr(module, "UNIT_BITS", bits)
    points = [(1, 1), (2, -2), (3, 4), (-4, 3), (1, 2), (-3, -3), (0, 5), (1, 7)]
    labels, random, signs = [1, -1, 1, 1, -1, 1, -1, 1], Random(1), set()
    learner = Perceptron(points, labels, rule=rule)
    for _ in range(6):
        model, w = learner.start(), [0, 0]
        for i in random.choices(range(8), k=8):
            (a, b), y = points[i], labels[i]
            sign = int(sympy.sign(w[0] * a + w[1] * b))
            loss = learner.loss(model, i)
            assert (learner.predict(model, (a, b)), loss) == (sign, y * sign <= 0)
            signs.add((sign, model.updates > 0))
            model = learner.update(model, i, loss)
            norm = sympy.sqrt(a * a + b * b) if rule == "normalised" else sympy.S.One
            w = [w[0] + loss * y * a / norm, w[1] + loss * y * b / norm]
    assert {(-1, True), (0, True), (1, True)} <= signs


def test_an_exact_zero_is_a_mistake_and_the_least_margin_beside_it_is_not():
    big = 10**30
    points = [(3, 4), (-4, 3), (-4 * big + 1, 3 * big), (-4 * big - 1, 3 * big)]
    learner = Perceptron(points, [1] * 4)
    model = learner.update(learner.start(), 0, 1)
    assert [learner.loss(model, i) for i in range(4)] == [0, 1, 0, 1]
    assert learner.update(model, 0, 0) is model
    assert set(map(type, model.vector)) == {int}
    assert (model.updates, model.vector) == (1, (3 * 2**48 // 5, 4 * 2**48 // 5))


def test_surds_cancel_only_within_a_square_class():
    assert sign_of_surds([(1, 2), (2, 3), (0, 5), (-2, 8), (-6, 27)]) == 0
    assert sign_of_surds([(1, 2), (2, 8), (-6, 18), (1, 10**40)]) == 1
    assert sign_of_surds([(665857, 2), (-470832, 1)]) == 1  # by 5·10⁻⁷
    assert sign_of_surds([(1393, 2), (-985, 1)]) == -1
    assert sign_of_surds([]) == 0


def test_lists_arrays_and_text_are_read_alike():
    lists = [[0.1, 0.25], [-3, 0.5]]
    for points in (lists, np.array(lists), np.array(lists, "f4"), [["1/10", ".25"], ["-3", "1/2"]]):
        learner = Perceptron(points, np.array([1, -1]), rule="plain", bias=True)
        model = learner.update(learner.update(learner.start(), 0, 1), 1, 1)
        assert learner.rows == [(2, 5, 20), (60, -10, -20)]
        assert learner.weights(model) == [Fraction(31, 10), Fraction(-1, 4), 0]
        assert [learner.predict(model, (0.25, b)) for b in (3, 3.1, 4)] == [1, 0, -1]


def test_normalised_weights_are_sums_of_unit_vectors():
    learner = Perceptron([(3, 4, 0), (2, 0, 0)], [1, -1])
    model = learner.start()
    for i in (0, 1, 0):
        model = learner.update(model, i, 1)
    first, second, third = learner.weights(model)
    assert rounds_to(first.enclosure(), "0.200000000000")
    assert rounds_to(second.enclosure(), "1.600000000000")
    assert (third, learner.bias) == (0, False)


def test_the_printed_step_adds_the_point_whatever_its_label():
    assert printed_step([1, 0], [3, 4], -1) == [Fraction(8, 5), Fraction(4, 5)]
    assert printed_step([0, 0], [3, 4], 1) == [Fraction(3, 5), Fraction(4, 5)]
    assert printed_step([1, 0], [3, 4], 1) == [1, 0]
    assert printed_step([-2, 0], [3, 4], -1) == [-2, 0]
