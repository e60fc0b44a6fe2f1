"""Candidates written apart from the reference: honest ones, and one for each kind of fault."""

import math
import random
from fractions import Fraction
from functools import partial
from itertools import count

import numpy as np

from mistakebound_oracle import ConformanceError, assert_conforms


def B(n, k, choose=math.comb):
    return sum(choose(n, i) for i in range(min(n, k) + 1))


def float_choose(n, k):
    return int(math.prod((n - i) / (i + 1) for i in range(k)) + 0.5)


class Abstainer:
    fault, number = None, int

    @classmethod
    def B(cls, n, k):
        return cls.number(B(n, k, float_choose if cls.fault == "float-binomials" else math.comb))

    @classmethod
    def term(cls, n, spare, beta):
        return cls.B(n, spare) if beta is None else (1 + beta) ** n * beta**-spare

    @classmethod
    def horizon(cls, experts, budget, lies, potential, beta=None):
        least = next(
            n for n in count(1) if cls.B(n, budget + 1) > experts * cls.term(n, lies, beta)
        )
        return least - (cls.fault != "horizon-off-by-one")

    def __init__(self, experts, budget, lies, potential="binomial", beta=None):
        self.left = self.horizon(experts, budget, lies, potential, beta)
        self.m, self.spare, self.beta, self.seen = budget, [lies] * experts, beta, set()

    def after(self, label):
        if self.fault == "examples-as-set" and (self.advice, label) in self.seen:
            return self.spare
        return [s - (a != label) for s, a in zip(self.spare, self.advice, strict=True)]

    def predict(self, advice):
        self.advice, self.said = tuple(advice), None
        threshold = self.B(self.left, self.m - (self.fault == "printed-threshold"))
        for label in (-1, 1):
            part = sum(self.term(self.left, spare, self.beta) for spare in self.after(-label))
            if part < threshold or (self.fault == "inclusive-comparison" and part == threshold):
                self.said = label
        return self.said

    def update(self, label):
        if self.said != label or self.fault == "updates-when-right":
            self.spare, self.left = self.after(label), self.left - 1
            self.m -= self.said == -label and self.fault != "budget-not-spent"
            self.seen.add((self.advice, label))


class Majority:
    fault, number, tie, always = None, Fraction, 1, False

    def __init__(self, experts, beta):
        self.weights, self.beta = [self.number(1) / experts] * experts, self.number(beta)

    def predict(self, advice):
        lead = sum(w * a for w, a in zip(self.weights, advice, strict=True))
        self.advice, self.said = advice, 1 if lead > 0 else -1 if lead < 0 else self.tie
        return self.said

    def update(self, label):
        if self.said != label or self.always:
            factor = self.beta**2 if self.fault == "wrong-penalty" else self.beta
            pairs = zip(self.weights, self.advice, strict=True)
            self.weights = [w * factor if a != label else w for w, a in pairs]
            if self.fault != "weights-underflow":
                total = sum(self.weights)
                self.weights = [w / total for w in self.weights]


class Linear:
    fault, number, step, tie, bias, normalised, lazy = None, Fraction, 1, 0, False, False, False

    def __init__(self, features):
        self.w = [self.number(0)] * (features + self.bias)

    def extended(self, point):
        return [self.number(entry) for entry in [*point, *[1] * self.bias]]

    def score(self, w, point):
        return sum(a * b for a, b in zip(w, self.extended(point), strict=True))

    def predict(self, point):
        score = self.score(self.w, point)
        return 1 if score > 0 else -1 if score < 0 else self.tie

    def learn(self, points, labels):
        before = self.w
        for point, y in zip(points, labels, strict=True):
            margin = y * self.score(before if self.fault == "stale-batch" else self.w, point)
            at_zero = self.fault != "strict-margin" and not (self.lazy and self.tie == y)
            at_zero &= not (self.fault == "strict-after-the-first" and any(self.w))
            if margin < 0 or (margin == 0 and at_zero):
                x = self.extended(point)
                y = {"label-dropped": 1, "zero-one-labels": int(y > 0)}.get(self.fault, y)
                size = (
                    self.number(self.step) * y / (np.sqrt(np.dot(x, x)) if self.normalised else 1)
                )
                self.w = [a + size * b for a, b in zip(self.w, x, strict=True)]
        return self.w


class Tree:
    fault, number, heap, right = None, Fraction, False, False

    def __init__(self, weights):
        self.size = len(weights)
        self.width = self.size if self.heap else 1 << (self.size - 1).bit_length()
        self.nodes = [self.number(0)] * (2 * self.width)
        for index, weight in enumerate(weights):
            self.set(index, weight)

    def set(self, index, weight):
        nodes, node = self.nodes, self.width + index
        change, nodes[node] = self.number(weight) - nodes[node], self.number(weight)
        while node := node // 2:
            recomputed = nodes[2 * node] + nodes[2 * node + 1]
            nodes[node] = nodes[node] + change if self.fault == "sum-drift" else recomputed

    def total(self):
        last = self.nodes[self.width + self.size - 1]
        return self.nodes[1] - (last if self.fault == "last-leaf-omitted" else 0)

    def draw(self, u):
        nodes, node, target = self.nodes, 1, self.number(u) * self.total()
        while node < self.width or (node == 1 and self.fault == "single-leaf"):
            left, right = [*nodes[2 * node : 2 * node + 2], 0, 0][:2]
            go_left = target < left or (self.right and target == left and left > 0)
            if self.fault == "greedy-descent":
                go_left = left >= right
            go_left |= self.fault == "zero-weight-leaf" and target == 0
            go_left |= right == 0 and self.fault != "leaves-tree"
            node, target = (2 * node, target) if go_left else (2 * node + 1, target - left)
        mass = nodes[node // 2 or 1] if self.fault == "wrong-probability" else [*nodes, 0][node]
        return node - self.width, mass / nodes[1]


class Urn(Tree):
    number, chance = float, random.Random(0)

    def sample(self, count):
        return [self.draw(self.chance.random())[0] for _ in range(count)]


class Focused:
    fault, number, reports = None, np.float64, False

    def __init__(self, examples, voter_rounds):
        self.weights, self.rounds, self.models = np.ones(examples, self.number), voter_rounds, [0]

    def play(self, u, losses):
        n = len(losses)
        explore = {"uniform-sampling": 1, "no-exploration": 0, "little-exploration": 0.4}
        share = explore.get(self.fault, 0.5)
        with np.errstate(all="ignore"):
            p = (1 - share) * self.weights / self.weights.sum() + share / n
            i = min(int(np.searchsorted(np.cumsum(p), self.number(u), side="right")), n - 1)
            self.weights[i] *= np.exp(
                losses[i] / ((1 if self.fault == "wrong-step-size" else 2) * n * p[i])
            )
            if self.fault != "weights-overflow":
                self.weights /= self.weights.sum()
            self.models.append(self.models[-1] + losses[i])
            return (i, self.weights / self.weights.sum()) if self.reports else i

    def voters(self):
        return [self.models[t + (self.fault == "voters-after-update")] for t in self.rounds]


def variant(base, **traits):
    return type(base.__name__, (base,), traits)


BASES = {
    "abstention": Abstainer,
    "weighted-majority": Majority,
    "perceptron": Linear,
    "sampler": Tree,
    "fol": Focused,
}
KINDS = {
    "abstention": "printed-threshold inclusive-comparison horizon-off-by-one examples-as-set "
    "updates-when-right budget-not-spent float-binomials",
    "weighted-majority": "weights-underflow wrong-penalty",
    "perceptron": "strict-margin strict-after-the-first label-dropped zero-one-labels stale-batch",
    "sampler": "sum-drift zero-weight-leaf leaves-tree last-leaf-omitted single-leaf "
    "greedy-descent wrong-probability",
    "fol": "uniform-sampling no-exploration little-exploration wrong-step-size weights-overflow "
    "voters-after-update",
}
SAME_KIND = {
    "strict-after-the-first": "strict-margin",
    "zero-one-labels": "label-dropped",
    "little-exploration": "wrong-step-size",
}

# Each is a suite, an adapter and its arithmetic.
FAULTY = {
    fault: (suite, variant(BASES[suite], fault=fault), "exact")
    if suite == "abstention"
    else (suite, variant(BASES[suite], fault=fault, number=float), "float64")
    for suite, faults in KINDS.items()
    for fault in faults.split()
}


def honest(number, arithmetic):
    made = partial(variant, number=number)
    subjects = {
        "majority": ("weighted-majority", made(Majority)),
        "majority-always": ("weighted-majority", made(Majority, always=True, tie=-1)),
        "perceptron": ("perceptron", made(Linear, bias=True, step="0.1")),
        "perceptron-normalised": ("perceptron", made(Linear, normalised=True)),
        "tree": ("sampler", made(Tree)),
        "heap": ("sampler", made(Tree, heap=True, right=True)),
        "fol": ("fol", made(Focused, reports=True)),
    }
    if arithmetic == "float64":
        subjects["abstention"] = "abstention", made(Abstainer)
    return {f"{name}-{arithmetic}": (*subject, arithmetic) for name, subject in subjects.items()}


HONEST = honest(float, "float64") | honest(np.float32, "float32")


def report_on(suite, adapter, arithmetic="exact", **options):
    if suite == "abstention" and "guarantee" not in options:
        options.setdefault("conventions", {"potentials": "both"})
    try:
        return assert_conforms(suite, adapter, arithmetic=arithmetic, **options)
    except ConformanceError as error:
        return error.report
