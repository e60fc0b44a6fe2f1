"""The games as plain memoised recursions over histograms, sharing no code with the product."""

import math
from functools import cache
from itertools import count, product


@cache
def B(n, k):
    return sum(math.comb(n, i) for i in range(k + 1)) if n >= 0 else 0


def splits(histogram):
    """What each split leaves if the label is −1 and if it is +1. Beyond l errors, experts drop."""

    def after(right, wrong):
        return tuple(a + b for a, b in zip(right, (0, *wrong), strict=False))

    for positive in product(*(range(n + 1) for n in histogram)):
        negative = tuple(n - p for n, p in zip(histogram, positive, strict=True))
        yield after(negative, positive), after(positive, negative)


def worst(size, k, l, *, per_mistake=0, per_abstention=1):
    """The most that advice can cost Algorithm 1 with the binomial potential."""
    T0 = next(T for T in count() if B(T + 1, k + 1) > size * B(T + 1, l))

    @cache
    def cost(histogram, c, m):
        terms, threshold, most = [B(T0 - c, l - e) for e in range(l + 1)], B(T0 - c, m), 0
        for pair in splits(histogram):
            parts = [sum(n * t for n, t in zip(h, terms, strict=True)) for h in pair]
            prediction = 1 if parts[0] < threshold else -1 if parts[1] < threshold else 0
            for label, left in zip((-1, 1), pair, strict=True):
                if any(left) and prediction != label:
                    price = per_mistake if prediction else per_abstention
                    most = max(most, price + cost(left, c + 1, m - abs(prediction)))
        return most

    return cost((size, *[0] * l), 0, k)


def minimax(size, k, l, per_mistake):
    """The best learner's cost, where the adversary may also grant a correct prediction."""

    @cache
    def value(histogram, m):
        if not any(histogram):
            return -math.inf
        if m < 0:
            return math.inf
        most = 0
        for pair in splits(histogram):
            if histogram in pair:  # the learner must follow, or the round repeats for ever
                other = pair[pair[0] == histogram]
                if other != histogram:
                    most = max(most, per_mistake + value(other, m - 1))
                continue
            abstain = 1 + max(value(left, m) for left in pair)
            predict = (
                max(value(a, m), per_mistake + value(b, m - 1)) for a, b in (pair, pair[::-1])
            )
            most = max(most, min(abstain, *predict))
        return most

    return value((size, *[0] * l), k)
