"""Auer, Cesa-Bianchi, Freund and Schapire's EXP3, on K arms with rewards in [0, 1].

Each round draws one arm, sees only its reward, and raises its weight. FOL's sampler is the case
γ = 1/2, in which the arms are the examples and the reward is the learner's loss.
"""

from collections.abc import Sequence

from mistakebound.numbers.reals import exp, total
from mistakebound.spec.notation import Number


def probability(q_i: Number, gamma: Number, K: int) -> Number:
    """p_i, for an arm with the share q_i of the weight. A share γ of the draws explore."""
    return (1 - gamma) * q_i + gamma / K


def distribution(weights: Sequence[Number], gamma: Number) -> Sequence[Number]:
    """p, from which the next arm is drawn."""
    whole = total(weights)
    return [probability(weight / whole, gamma, len(weights)) for weight in weights]


def boost(reward: Number, p_i: Number, gamma: Number, K: int) -> Number:
    """γ/K times the estimate reward/p_i. It is added to the logarithm of the drawn arm's weight."""
    return gamma * reward / (K * p_i)


def reweigh(weights: Sequence[Number], gamma: Number, arm: int, reward: Number) -> Sequence[Number]:
    """The weights after a round. They start as Fraction(1), since int/int is a float."""
    K = len(weights)
    factor = exp(boost(reward, distribution(weights, gamma)[arm], gamma, K))
    return [weights[i] * factor if i == arm else weights[i] for i in range(K)]
