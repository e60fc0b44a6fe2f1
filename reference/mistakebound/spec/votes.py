"""Three votes that need no l. Each expert weighs a power of b, and the state is the exponents.

A label is an integer other than 0, and an example lists each expert's. The favourite is the advised
label with the most weight. The slack votes predict it when a mistake would use up at most half of
the room that the weights leave below 1. The priced vote abstains by a coin, whose chance grows with
the weight of the favourite's rival.
"""

from collections.abc import Sequence

from mistakebound.numbers.reals import Value, power, total
from mistakebound.spec.algorithm_1 import ABSTAIN
from mistakebound.spec.notation import first, greatest

Example = Sequence[int]
Exponents = Sequence[int]

ABSENT = 0
"""The advice of an expert who gives none."""


def support(b: Value, exponents: Exponents, x: Example, y: int) -> Value:
    """The weight of the experts who advise y. Being absent is no advice."""
    if y == ABSENT:
        return 0
    return total(power(b, e) if says == y else 0 for e, says in zip(exponents, x, strict=True))


def favourite(b: Value, exponents: Exponents, x: Example) -> int:
    """y*. On a tie it is the earliest expert's, and with no advice at all it is an abstention."""
    return greatest(x, lambda y: support(b, exponents, x, y))


def rival(b: Value, exponents: Exponents, x: Example) -> Value:
    """μ, the weight of the next heaviest label, or 0."""
    best = favourite(b, exponents, x)
    others = [ABSENT if says == best else says for says in x]
    return support(b, exponents, others, favourite(b, exponents, others))


def contradicts(says: int, y: int) -> int:
    """1 if an expert advises another label than y, and else 0."""
    return 0 if says == y or says == ABSENT else 1  # noqa: SIM109


def opposition(b: Value, exponents: Exponents, x: Example) -> Value:
    """The bandit's μ: all the weight that advises another label than y*."""
    best = favourite(b, exponents, x)
    return total(
        contradicts(says, best) * power(b, e) for e, says in zip(exponents, x, strict=True)
    )


def raise_right(exponents: Exponents, x: Example, y: int) -> Exponents:
    """Multiply by b the weight of each expert who advised the label y."""
    return [e + 1 if says == y else e for e, says in zip(exponents, x, strict=True)]


def lower_wrong(exponents: Exponents, x: Example, y: int) -> Exponents:
    """Divide by b the weight of each expert who advised another label than y."""
    return [e - contradicts(says, y) for e, says in zip(exponents, x, strict=True)]


def raise_opposition(exponents: Exponents, x: Example, guess: int) -> Exponents:
    """Multiply by b the weight of each expert who advised another label than a wrong guess."""
    return [e + contradicts(says, guess) for e, says in zip(exponents, x, strict=True)]


def slack_base(N: int, s: int) -> int:
    """The least integer b ≥ 2 with b^(s+1) ≥ 2N."""
    return first(lambda b: b >= 2 and power(b, s + 1) >= 2 * N)


def slack_start(N: int, s: int) -> Exponents:
    return [-(s + 1) for _ in range(N)]


def room(b: Value, exponents: Exponents) -> Value:
    """r = 1 − Σw, over all the experts."""
    return 1 - total(power(b, e) for e in exponents)


def slack_predict(b: Value, exponents: Exponents, x: Example, mu: Value) -> int:
    """A mistake would add at most (b − 1)·μ to the weights."""
    return favourite(b, exponents, x) if 2 * (b - 1) * mu <= room(b, exponents) else ABSTAIN


def slack_step(b: Value, exponents: Exponents, x: Example, y: int) -> tuple[int, Exponents]:
    """One round with full feedback: the prediction, and the exponents once the label is known."""
    prediction = slack_predict(b, exponents, x, rival(b, exponents, x))
    if prediction == ABSTAIN:
        return prediction, lower_wrong(exponents, x, y)
    return prediction, exponents if prediction == y else raise_right(exponents, x, y)


def slack_bandit_step(b: Value, exponents: Exponents, x: Example, y: int) -> tuple[int, Exponents]:
    """One round in which only an abstention is told the label."""
    prediction = slack_predict(b, exponents, x, opposition(b, exponents, x))
    if prediction == ABSTAIN:
        return prediction, lower_wrong(exponents, x, y)
    return prediction, exponents if prediction == y else raise_opposition(exponents, x, prediction)


def price_base(a: Value) -> Value:
    """b, where an abstention costs a and a mistake 1."""
    return (1 - a) / a  # type: ignore[return-value]


def price_depth(N: int, a: Value) -> int:
    """c = ⌊log_b N⌋."""
    return first(lambda c: power(price_base(a), c + 1) > N)


def price_start(N: int, a: Value) -> Exponents:
    c = price_depth(N, a)
    return [-c for _ in range(N)]


def price_regret(N: int, a: Value, c: int) -> Value:
    """R, the most by which the expected cost passes the best expert's errors."""
    b = price_base(a)
    return c + (N * power(b, -c) - 1) / (b - 1)  # type: ignore[return-value]


def chance_of_abstaining(a: Value, exponents: Exponents, x: Example) -> Value:
    """q = min(1, μ/(1 − a))."""
    mu = rival(price_base(a), exponents, x)
    return mu / (1 - a) if mu < 1 - a else 1  # type: ignore[return-value]


def price_step(
    a: Value, exponents: Exponents, x: Example, y: int, u: Value
) -> tuple[int, Exponents]:
    """One round, in which every expert gives advice. The coin is a uniform u in [0, 1)."""
    q, best = chance_of_abstaining(a, exponents, x), favourite(price_base(a), exponents, x)
    prediction = ABSTAIN if u < q else best
    if q >= 1 or best == y:
        return prediction, lower_wrong(exponents, x, y)
    return prediction, raise_right(exponents, x, y)
