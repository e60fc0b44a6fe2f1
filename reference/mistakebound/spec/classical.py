"""Two classical learners that Algorithm 1 generalises, each in its own terms.

Both follow a vote among N experts, never abstain, and learn only from their own mistakes. In an
example x, each expert says −1 or +1. Nothing here is taken from Algorithm 1 or from its potentials,
since the claims compare the two.
"""

from collections.abc import Sequence

from mistakebound.numbers.reals import Value, power, total
from mistakebound.spec.notation import B, first

Example = Sequence[int]

Weights = list[Value]
"""The state of Weighted Majority: a weight for each expert."""

Counts = tuple[list[int], int]
"""The state of Binomial Weights: how many of its mistakes each expert shared, and their number."""


def majority(for_negative: Value, for_positive: Value) -> int:
    """The label with more of the vote. A tie may go either way, and here goes to +1."""
    return -1 if for_negative > for_positive else +1


# Weighted Majority, of Littlestone and Warmuth.


def equal_weights(N: int) -> Weights:
    return [1 for _ in range(N)]


def weight_for(weights: Weights, x: Example, y: int) -> Value:
    """The weight of the experts who say y."""
    return total(w if says == y else 0 for w, says in zip(weights, x, strict=True))


def penalised(beta: Value, weights: Weights, x: Example, y: int) -> Weights:
    """The weight of each expert who was wrong is multiplied by β."""
    return [w if says == y else beta * w for w, says in zip(weights, x, strict=True)]


def weighted_majority_step(
    beta: Value, weights: Weights, x: Example, y: int
) -> tuple[int, Weights]:
    """One round: the prediction on x, and the weights once the label y is known."""
    prediction = majority(weight_for(weights, x, -1), weight_for(weights, x, +1))
    if prediction == y:
        return prediction, weights
    return prediction, penalised(beta, weights, x, y)


# Binomial Weights, of Cesa-Bianchi, Freund, Helmbold and Warmuth. Some expert errs at most l times.


def binomial_weights_bound(N: int, l: int) -> int:
    """q = max{q : 2^q ≤ N·B(q, l)}. Once the inequality fails, it fails for every larger q."""
    return first(lambda q: power(2, q + 1) > N * B(q + 1, l))


def no_counts(N: int) -> Counts:
    return [0 for _ in range(N)], 0


def votes_for(l: int, n: int, errors: list[int], x: Example, y: int) -> int:
    """An expert with e errors casts B(n, l − e) for its label, and B(n, l − e − 1) against it."""
    return sum(
        B(n, l - e) if says == y else B(n, l - e - 1) for e, says in zip(errors, x, strict=True)
    )


def binomial_weights_step(l: int, q: int, counts: Counts, x: Example, y: int) -> tuple[int, Counts]:
    """One round: the prediction on x, and the counts once the label y is known."""
    errors, mistakes = counts
    n = q - mistakes
    prediction = majority(votes_for(l, n, errors, x, -1), votes_for(l, n, errors, x, +1))
    if prediction == y:
        return prediction, counts
    charged = [e if says == y else e + 1 for e, says in zip(errors, x, strict=True)]
    return prediction, (charged, mistakes + 1)
