"""The best that any deterministic learner can do against N experts with l lies.

The adversary splits the experts. The learner abstains, or predicts and is told it is wrong, which
costs one of its k mistakes. Correct predictions can be left out, as a learner may ignore them and
an adversary need not grant one. Positions are indexed as in `grid`, where the splits of H fill a
box and the other label's outcome is the box's mirror image.
"""

import math
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from mistakebound import InvalidInput, limits
from mistakebound.numbers.exact import natural, shown

LOST, OVER = 1 << 29, -(1 << 29)


class Optimum(NamedTuple):
    abstentions: int
    rounds: int  # mistakes plus abstentions, which may take another learner


def optimum(*, size: int, budget: int, lies: int) -> Optimum:
    """The minimax values when the learner may make `budget` mistakes."""
    size, budget, lies = natural(size, "N", 1), natural(budget, "k"), natural(lies, "l")
    if budget < lies:
        raise InvalidInput(
            f"no learner has a finite bound with k below l. Raise k to {shown(lies)}."
        )
    axes, depth = lies + 1, budget + 2
    limits.MINIMAX_LIES.check(lies)
    limits.MINIMAX_CELLS.check(2 * depth * (size + 1) ** axes)
    limits.MINIMAX_POSITIONS.check(math.comb(size + axes, axes))
    limits.MINIMAX_SPLITS.check(depth * math.comb(size + 2 * axes, size))
    # By cost of a mistake (0 or 1), mistakes left plus 1, and H. A position counts as lost until
    # it is solved, which is right for the one move that leads back to it.
    values = np.full((2, depth) + (size + 1,) * axes, LOST, np.int32)
    values[(...,) + (0,) * axes] = OVER
    cost = np.arange(2, dtype=np.int32).reshape(2, 1, 1)
    for H in combinations_with_replacement(range(size + 1), axes):
        if H[-1]:
            box = (slice(low, high + 1) for low, high in zip((0, *H), H, strict=False))
            one = values[:, :, *box].reshape(2, depth, -1)
            other = one[..., ::-1]
            abstain = 1 + np.maximum(one, other)[:, 1:]
            predict = cost + np.minimum(one, other)[:, :-1]
            values[:, 1:, *H] = np.minimum(abstain, predict).max(axis=-1).clip(0, LOST)  # type: ignore[index]
    return Optimum(*map(int, values[:, -1, *(size,) * axes]))  # type: ignore[arg-type]
