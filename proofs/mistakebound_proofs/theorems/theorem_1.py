"""Theorem 1 for every admissible potential, budget and sequence, by an inductive invariant.

The potential is three unknown functions. Each round is `spec.algorithm_1.step`.
"""

from types import SimpleNamespace
from typing import Any

from z3 import And, If, Implies, Or

from mistakebound import statements, vocabulary
from mistakebound.spec import algorithm_1 as spec
from mistakebound.spec import bounds
from mistakebound_proofs import runs
from mistakebound_proofs.kernel import (
    Integer,
    Natural,
    Proof,
    Term,
    always,
    constant,
    function,
    lemma,
    proves,
    summed,
)
from mistakebound_proofs.meanings import FUNCTIONS, read
from mistakebound_proofs.trusted import binomials, counting, pascal

k, T0 = constant("k", Integer), constant("T0", Integer)
empty, extend, value = constant("empty"), function("extend", 3), function("value", 2)
assumed = function("assumed", 1, bool)  # some hypothesis errs at most l times on this sequence
POTENTIAL: Any = SimpleNamespace(start=lambda: empty, extend=extend, value=value)

x, y, said, S = (function(name, 1) for name in ("x", "y", "said", "S"))
c, m = function("c", 1, Integer), function("m", 1, Integer)


def state(t: Term) -> spec.State:
    return spec.State(S(t), c(t), m(t))


def long_enough(T: Term) -> Term:
    """The condition of which T₀ is the first instance."""
    return read(spec.horizon, POTENTIAL, k).holds(T)


@always()
def admissible(s: Term, x: Term, n: Natural) -> Term:
    """Definition 1, where n = T − c: Φ ≥ 1, and an example's two parts add up to at most Φ."""
    parts = value(extend(s, x, -1), n) + value(extend(s, x, 1), n)
    return And(Implies(assumed(s), value(s, n) >= 1), parts <= value(s, n + 1))


@always()
def run(t: Natural) -> Term:
    """Each round is the specification's step, and the examples keep the l-mistake assumption."""
    prediction, following = read(spec.step, POTENTIAL, T0, state(t), x(t), y(t))
    pairs = zip(
        (*state(0), *state(t + 1)), (*read(spec.start, POTENTIAL, k), *following), strict=True
    )
    examples = And(Or(y(t) == 1, y(t) == -1), assumed(S(t)))
    return And(examples, said(t) == prediction, *(a == b for a, b in pairs))


@summed()
def mistakes(t: Natural) -> Term:
    """The rounds among the first m on which it said the wrong label."""
    return If(said(t) == -y(t), 1, 0)


@summed()
def abstentions(t: Natural) -> Term:
    """The rounds among the first m on which it said no label."""
    return If(Or(said(t) == 1, said(t) == -1), 0, 1)


def potential(t: Term) -> Term:
    return read(spec.value, POTENTIAL, T0, S(t), c(t))


def quantities(t: Term = 0) -> dict[Any, Term]:
    return FUNCTIONS | {
        bounds.k: k,
        vocabulary.T0: T0,
        statements.has_horizon: And(T0 >= 0, long_enough(T0)),
        statements.Phi: potential(t),
        statements.c: c(t),
        statements.m: m(t),
        vocabulary.mistakes: mistakes(t),
        vocabulary.abstentions: abstentions(t),
    }


def invariant(t: Term) -> Term:
    return And(
        potential(t) < read(spec.ceiling, T0, state(t)),
        And(c(t) >= 0, c(t) <= T0, m(t) >= 0),
        And(mistakes(t) == k - m(t), abstentions(t) == c(t) - mistakes(t)),
        Or(abstentions(t) == 0, abstentions(t) <= T0 - k),
    )


def setting() -> list[Term]:
    return [k >= 0, T0 >= 0, long_enough(T0), admissible.holds(), run.holds()]


@lemma
def round_keeps_invariant(p: Proof, t: Natural) -> None:
    """With n = T₀ − c, the ceiling is B(n, m+1) + B(n, m). A mistake leaves less than the second
    term. An abstention takes away at least that much, so it leaves less than the first.
    """
    p.assume(admissible.holds(), run.holds(), invariant(t))
    n = T0 - c(t)
    p.show(
        invariant(t + 1),
        *(run(t), run(t + 1), admissible(S(t), x(t), n), admissible(S(t + 1), 0, n)),
        *(pascal(n, m(t) + 1), counting(n, m(t), m(t) + 1), counting(n, 0, m(t) + 1)),
        *(binomials(n, 0), mistakes.unfold(t + 1), abstentions.unfold(t + 1)),
    )


@lemma
def invariant_always_holds(p: Proof, t: Natural) -> None:
    """The potential stays below its ceiling, which it starts below by the definition of T₀."""
    p.assume(*setting())
    counts = mistakes.unfold(t), abstentions.unfold(t)
    p.induct(t, invariant(t), base=[run(0), *counts], step=[round_keeps_invariant(t - 1)])


RUNS = runs.algorithm_1("binomial", "ldim-exponential")


@proves(statements.THEOREM_1, quantities, RUNS)
def theorem_1(p: Proof, goal: Term, t: Natural) -> None:
    """Under the ceiling, at most k mistakes, and at most T₀ mistakes and abstentions together."""
    p.assume(*setting())
    p.show(goal, invariant_always_holds(t))


@proves(statements.THEOREM_1_SHARP, quantities, RUNS)
def theorem_1_sharp(p: Proof, goal: Term, t: Natural) -> None:
    """An abstention needs c + m < T₀, and c + m is k plus the abstentions so far."""
    p.assume(*setting())
    p.show(goal, invariant_always_holds(t))
