"""Adapters for three public libraries, with the tests that a user would write. Run with pytest."""

from bisect import bisect_right

import pytest
from fenwick import FenwickTree
from river import linear_model as river_models
from sklearn import linear_model as sklearn_models

from mistakebound_oracle import ConformanceError, assert_conforms


class ScikitLearn:
    def __init__(self, features):
        self.model = sklearn_models.Perceptron(shuffle=False)

    def predict(self, point):
        return self.model.predict([point])[0] if hasattr(self.model, "coef_") else -1

    def learn(self, points, labels):
        self.model.partial_fit(points, labels, classes=[-1, 1])
        return [*self.model.coef_[0], self.model.intercept_[0]]


class River:
    def __init__(self, features):
        self.model, self.features = river_models.Perceptron(), features

    def predict(self, point):
        return 1 if self.model.predict_one(dict(enumerate(point))) else -1

    def learn(self, points, labels):
        for point, label in zip(points, labels, strict=True):
            self.model.learn_one(dict(enumerate(point)), label > 0)
        return [*(self.model.weights.get(j, 0) for j in range(self.features)), self.model.intercept]


class Fenwick:
    """The package has prefix sums and no search, so the adapter bisects them."""

    def __init__(self, weights):
        self.tree = FenwickTree(len(weights))
        self.tree.init(weights)

    def set(self, index, weight):
        self.tree[index] = weight

    def total(self):
        return self.tree.prefix_sum(len(self.tree))

    def draw(self, u):
        target, stops = u * self.total(), range(1, len(self.tree) + 1)
        return bisect_right(stops, target, key=self.tree.prefix_sum)


@pytest.mark.parametrize("adapter", [ScikitLearn, River])
def test_perceptron(adapter):
    report = assert_conforms("perceptron", adapter, arithmetic="float64")
    assert report.conventions == {"rule": "plain", "intercept": "last", "tie": "-1"}


def test_fenwick_is_exact_with_fractions():
    assert assert_conforms("sampler", Fenwick).verdict == "exact"


def test_fenwick_drifts_with_floats():
    """It sets a leaf by adding a difference, so [1e16, 1] with leaf 0 set to 0 sums to 0."""
    with pytest.raises(ConformanceError, match="inner sums drift") as caught:
        assert_conforms("sampler", Fenwick, arithmetic="float64")
    assert (caught.value.report.failure.expected, caught.value.report.failure.observed) == (
        "1",
        "0",
    )
