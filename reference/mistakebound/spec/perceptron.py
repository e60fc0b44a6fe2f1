"""The perceptron. The slides' rule is the normalised one, but they leave the label y out of it."""

from collections.abc import Sequence
from operator import mul
from typing import Any

from mistakebound.numbers.surds import inverse_root

Vector = Sequence[Any]


def origin(features: int) -> Vector:
    """w before the first round."""
    return [0 for _ in range(features)]


def dot(u: Vector, v: Vector) -> Any:
    return sum(map(mul, u, v))


def errs(margin: Any) -> bool:
    """Whether y⟨w, x⟩ = margin is a mistake."""
    return bool(margin <= 0)


def corrected(w: Vector, x: Vector, factor: Any) -> Vector:
    return [w_j + factor * x_j for w_j, x_j in zip(w, x, strict=True)]


def step(w: Vector, x: Vector, y: int, normalised: bool) -> Vector:
    """A mistake adds y·x/‖x‖ under the normalised rule, and y·x under the plain one."""
    if errs(y * dot(w, x)):
        return corrected(w, x, y * inverse_root(dot(x, x)) if normalised else y)
    return w
