"""The perceptron's mistake bound, in any dimension and for both rules.

Round t shows the vector point(t). A mistake adds it, labelled, times scale(t), which is 1 under the
plain rule and 1/‖x‖ under the normalised one.
"""

from types import SimpleNamespace
from typing import Any

from z3 import And, If, Or

from mistakebound.learners.perceptron import Model, Perceptron, errs, oriented
from mistakebound_proofs.kernel import (
    Integer,
    Natural,
    Proof,
    Term,
    always,
    constant,
    function,
    lemma,
    summed,
)
from mistakebound_proofs.shipped import shipped
from mistakebound_proofs.trusted import cauchy_schwarz, entry, inner

D, u, R2 = constant("D", Integer), constant("u"), constant("R2")
w, point, label, scale = (function(name, 1) for name in ("w", "point", "label", "scale"))


def is_mistake(t: Term) -> Term:
    return shipped(lambda: errs(label(t) * inner(w(t), point(t), D)))


@summed()
def perceptron_mistakes(t: Natural) -> Term:
    """The rounds among the first m with y⟨w, x⟩ ≤ 0, whatever the reference calls a mistake."""
    return If(label(t) * inner(w(t), point(t), D) <= 0, 1, 0)


@always()
def learning(t: Natural, j: Natural) -> Term:
    """w starts at 0, and each coordinate follows the reference's update."""
    row = oriented([scale(t) * entry(point(t), j)], label(t))
    learner: Any = SimpleNamespace(rows=[row], rule="plain")
    model, loss = Model((entry(w(t), j),), 0, {}), If(is_mistake(t), 1, 0)
    (after,) = shipped(lambda: Perceptron.update(learner, model, 0, loss).vector)
    return And(entry(w(0), j) == 0, entry(w(t + 1), j) == after)


@always()
def separable(t: Natural) -> Term:
    """Each scaled example has margin at least 1 under u, and squared length at most R2."""
    x, a = point(t), scale(t)
    return And(
        And(a > 0, Or(label(t) == 1, label(t) == -1)),
        And(label(t) * a * inner(u, x, D) >= 1, a * a * inner(x, x, D) <= R2),
    )


@lemma
def from_zero(p: Proof, m: Natural) -> None:
    """At the start, both inner products are 0."""
    p.assume(learning.holds())
    unfolded = [inner.unfold(u, w(0), m), inner.unfold(w(0), w(0), m)]
    goal = And(inner(u, w(0), m) == 0, inner(w(0), w(0), m) == 0)
    p.induct(m, goal, base=unfolded, step=[*unfolded, learning(0, m - 1)])


@lemma
def expansion(p: Proof, t: Natural, a: Term, m: Natural) -> None:
    """⟨u, w + a·x⟩ and ‖w + a·x‖², expanded a coordinate at a time."""
    p.assume(learning.holds(), a == If(is_mistake(t), label(t) * scale(t), 0))
    old, new, x = w(t), w(t + 1), point(t)
    moved = p.have(
        Or(m == 0, entry(new, m - 1) == entry(old, m - 1) + a * entry(x, m - 1)), learning(t, m - 1)
    )
    pairs = (u, new), (u, old), (u, x), (new, new), (old, old), (old, x), (x, x)
    u_new, u_old, u_x, new_new, old_old, old_x, x_x = (inner(*pair, m) for pair in pairs)
    unfolded = [inner.unfold(*pair, m) for pair in pairs]
    goal = And(u_new == u_old + a * u_x, new_new == old_old + 2 * a * old_x + a * a * x_x)
    p.induct(m, goal, base=unfolded, step=[*unfolded, moved])


@lemma
def one_update(p: Proof, t: Natural) -> None:
    """A mistake adds at least 1 to ⟨u, w⟩, and at most R² to ‖w‖²."""
    p.assume(D >= 0, learning.holds(), separable.holds())
    old, new, count = w(t), w(t + 1), If(is_mistake(t), 1, 0)
    facts = separable(t), expansion(t, If(is_mistake(t), label(t) * scale(t), 0), D)
    p.show(
        And(
            inner(u, new, D) >= inner(u, old, D) + count,
            inner(new, new, D) <= inner(old, old, D) + count * R2,
        ),
        *facts,
    )


@lemma
def all_updates(p: Proof, t: Natural) -> None:
    """After M mistakes, ⟨u, w⟩ ≥ M and ‖w‖² ≤ M·R²."""
    p.assume(D >= 0, learning.holds(), separable.holds())
    M, unfolded = perceptron_mistakes(t), perceptron_mistakes.unfold(t)
    goal = And(M >= 0, inner(u, w(t), D) >= M, inner(w(t), w(t), D) <= M * R2)
    p.induct(t, goal, base=[unfolded, from_zero(D)], step=[unfolded, one_update(t - 1)])


@lemma
def perceptron(p: Proof, t: Natural) -> None:
    """So M ≤ R²·‖u‖²."""
    p.assume(D >= 0, R2 >= 0, learning.holds(), separable.holds())
    p.show(
        perceptron_mistakes(t) <= R2 * inner(u, u, D), all_updates(t), cauchy_schwarz(u, w(t), D)
    )
