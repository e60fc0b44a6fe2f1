"""What the exact code is timed against: the same algorithms in float64, written to be fast."""

import math
from random import Random

import numpy as np


def weighted_majority(advice, labels, *, every_round):
    """With β = 1/2. The best expert errs twice, so the weights need no normalising."""
    weights, factors, mistakes = np.ones(advice.shape[1]), np.empty(advice.shape[1]), 0
    for said, label in zip(advice, labels, strict=True):
        factors[:] = said
        wrong = (1 if weights @ factors >= 0 else -1) != label
        mistakes += wrong
        if wrong or every_round:
            factors *= label / 4
            factors += 3 / 4
            weights *= factors
    return mistakes


def sum_tree(n, rounds):
    """FOL's sampler with a mistake on every round."""
    width, draw = 1 << (n - 1).bit_length(), Random(0).random
    nodes = [0.0] * width + [1.0] * n + [0.0] * (width - n)
    for node in range(width - 1, 0, -1):
        nodes[node] = nodes[2 * node] + nodes[2 * node + 1]
    for _ in range(rounds):
        total = nodes[1]
        target, extra, node = 2 * total * draw(), total / n * width, 1
        while node < width:
            node += node
            extra /= 2
            if target >= (left := nodes[node] + extra):
                target -= left
                node += 1
        change = nodes[node] * math.expm1(1 / (1 + n * nodes[node] / total))
        while node:
            nodes[node] += change
            node >>= 1
    return nodes[1]


def _favourite(said, weights):
    """The heaviest label, its weight, the next one's, and that of all."""
    sums = np.bincount(said, weights, minlength=2).tolist()
    second, first = sorted(sums)[-2:]
    return sums.index(first), first, second, sum(sums)


def slack_vote(slack, advice, labels, bandit=False):
    b = max(2, math.ceil((2 * advice.shape[1]) ** (1 / (slack + 1))))
    weights = np.full(advice.shape[1], float(b) ** -(slack + 1))
    for said, label in zip(advice, labels, strict=True):
        best, first, second, whole = _favourite(said, weights)
        if 2 * (b - 1) * (whole - first if bandit else second) > 1 - whole:
            weights *= np.where(said == label, 1, 1 / b)
        elif best != label:
            weights *= np.where(said != best if bandit else said == label, b, 1)
    return weights


def priced_vote(price, advice, labels):
    b, draw, abstentions = (1 - price) / price, Random(0).random, 0
    weights = np.full(advice.shape[1], b ** -math.floor(math.log(advice.shape[1], b)))
    for said, label in zip(advice, labels, strict=True):
        best, _, second, _ = _favourite(said, weights)
        abstentions += draw() < (q := second / (1 - price))
        if q < 1 and best != label:
            weights *= np.where(said == label, b, 1)
        else:
            weights *= np.where(said == label, 1, 1 / b)
    return abstentions
