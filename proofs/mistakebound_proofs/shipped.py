"""Running functions of the reference on symbols, so that the proofs need not restate them."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import z3

from mistakebound_proofs.kernel import Term
from mistakebound_proofs.kernel.terms import real
from mistakebound_proofs.trusted import B, exp, ln, power

_MEANINGS = {
    "binomial_sum": B,
    "power": power,
    "exp": exp,
    "log": ln,
    "Fraction": z3.Q,
    "exact_value": lambda potential, summary, remaining: potential.value(summary, remaining),
}
_MODULES = (
    "learners.algorithm_1",
    "learners.potentials",
    "fast.horizon",
    "learners.littlestone_potentials",
    "analysis.theorem",
)


def shipped(call: Callable[[], Any], **meanings: Any) -> Any:
    """What `call` returns, as a term or a tuple. An `if` on a symbol is followed both ways."""

    def follow(decisions: list[bool]) -> Any:
        asked: list[Term] = []

        def decide(condition: Term) -> bool:
            asked.append(condition if z3.is_bool(condition) else condition != 0)
            return len(asked) > len(decisions) or decisions[len(asked) - 1]

        with patch.object(z3.ExprRef, "__bool__", decide):
            result = call()
        if len(asked) == len(decisions):
            return result
        return _either(
            asked[len(decisions)], follow([*decisions, True]), follow([*decisions, False])
        )

    with ExitStack() as stack:
        stack.enter_context(patch.object(z3.ArithRef, "__pow__", _raised))
        for name in _MODULES:
            stack.enter_context(
                patch.dict(vars(sys.modules[f"mistakebound.{name}"]), _MEANINGS | meanings)
            )
        return follow([])


def _raised(base: Term, exponent: Term) -> Term:
    return base * base if isinstance(exponent, int) and exponent == 2 else power(base, exponent)


def _either(condition: Term, yes: Any, no: Any) -> Any:
    if isinstance(yes, tuple):
        return tuple(_either(condition, a, b) for a, b in zip(yes, no, strict=True))
    if isinstance(yes, bool):
        return z3.If(condition, yes, no)
    return real(yes) if real(yes).eq(real(no)) else z3.If(condition, real(yes), real(no))
