"""Theorem 1 for every admissible potential, budget and sequence, by an inductive invariant.

The potential is three unknown functions. Each round is the reference's `predict` and `update`.
"""

from types import SimpleNamespace
from typing import Any

from z3 import And, If, Implies, Or

from mistakebound.fast.horizon import is_long_enough
from mistakebound.learners.algorithm_1 import Algorithm1, Progress
from mistakebound_proofs.kernel import (
    Integer,
    Natural,
    Proof,
    Term,
    always,
    constant,
    function,
    lemma,
)
from mistakebound_proofs.shipped import shipped
from mistakebound_proofs.trusted import binomials, counting, pascal

k, T0 = constant("k", Integer), constant("T0", Integer)
empty, extend, value = constant("empty"), function("extend", 3), function("value", 2)
assumed = function("assumed", 1, bool)  # some hypothesis errs at most l times on this sequence
POTENTIAL: Any = SimpleNamespace(
    hypotheses=None, lies=None, start=lambda: empty, extend=extend, value=value
)

x, y, S = function("x", 1), function("y", 1), function("S", 1)
c, m = function("c", 1, Integer), function("m", 1, Integer)
mistakes, abstentions = function("mistakes", 1), function("abstentions", 1)


def learner(ask: Any, t: Term = None) -> Any:
    """`ask` applied to the reference's learner: a new one, or the one before round t."""

    def call() -> Any:
        made = Algorithm1(POTENTIAL, budget=k)
        made.state = made.state if t is None else Progress(S(t), c(t), m(t))
        return ask(made)

    return shipped(call, horizon=lambda *_: T0, int=lambda budget: budget)


def long_enough(T: Term) -> Term:
    return shipped(lambda: is_long_enough(POTENTIAL, k, T))


@always()
def admissible(s: Term, x: Term, n: Natural) -> Term:
    """Definition 1, where n = T − c: Φ ≥ 1, and an example's two parts add up to at most Φ."""
    parts = value(extend(s, x, -1), n) + value(extend(s, x, 1), n)
    return And(Implies(assumed(s), value(s, n) >= 1), parts <= value(s, n + 1))


@always()
def run(t: Natural) -> Term:
    """S, c, m and the counts follow the reference's Algorithm 1 on examples x(t) with labels y(t),
    which keep the l-mistake assumption.
    """

    def play(made: Algorithm1) -> tuple[Term, ...]:
        made.run([(x(t), 1 if y(t) > 0 else -1)])
        return *made.state, mistakes(t) + made.mistakes, abstentions(t) + made.abstentions

    def equal(t: Term, state: tuple[Term, ...]) -> list[Term]:
        return [f(t) == v for f, v in zip((S, c, m, mistakes, abstentions), state, strict=True)]

    first = learner(lambda made: (*made.state, made.mistakes, made.abstentions))
    return And(assumed(S(t)), *equal(0, first), *equal(t + 1, learner(play, t)))


def under_ceiling(t: Term) -> Term:
    return learner(lambda made: made.value, t) < learner(lambda made: made.ceiling, t)


def invariant(t: Term) -> Term:
    return And(
        under_ceiling(t),
        And(c(t) >= 0, c(t) <= T0, m(t) >= 0),
        And(mistakes(t) == k - m(t), abstentions(t) == c(t) - mistakes(t)),
        Or(abstentions(t) == 0, abstentions(t) <= T0 - k),
    )


def setting() -> list[Term]:
    return [k >= 0, T0 >= 0, long_enough(T0), admissible.holds(), run.holds()]


@lemma
def one_round(p: Proof, t: Natural) -> None:
    """With n = T₀ − c, the ceiling is B(n, m+1) + B(n, m). A mistake leaves less than the second
    term. An abstention takes away at least that much, so it leaves less than the first.
    """
    p.assume(admissible.holds(), run.holds(), invariant(t))
    n = T0 - c(t)
    p.show(
        invariant(t + 1),
        *(run(t), run(t + 1), admissible(S(t), x(t), n), admissible(S(t + 1), 0, n)),
        *(pascal(n, m(t) + 1), counting(n, m(t), m(t) + 1), counting(n, 0, m(t) + 1)),
        binomials(n, 0),
    )


@lemma
def every_round(p: Proof, t: Natural) -> None:
    """The potential stays below its ceiling, which it starts below by the definition of T₀."""
    p.assume(*setting())
    p.induct(t, invariant(t), base=[run(0)], step=[one_round(t - 1)])


@lemma
def theorem_1(p: Proof, t: Natural) -> None:
    """Under the ceiling, at most k mistakes, and at most T₀ mistakes and abstentions together."""
    p.assume(*setting())
    p.show(
        And(under_ceiling(t), mistakes(t) <= k, mistakes(t) + abstentions(t) <= T0), every_round(t)
    )


@lemma
def theorem_1_sharp(p: Proof, t: Natural) -> None:
    """At most max(T₀ − k, 0) abstentions."""
    p.assume(*setting())
    p.show(abstentions(t) <= If(k < T0, T0 - k, 0), every_round(t))
