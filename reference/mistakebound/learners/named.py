"""The paper's four potentials by name. A rate that is left out is the corollary's."""

from fractions import Fraction
from typing import Any, Literal

from mistakebound.learners.littlestone_potentials import (
    LittlestoneBinomialPotential,
    LittlestoneExponentialPotential,
)
from mistakebound.learners.potentials import BinomialPotential, ExponentialPotential

PotentialName = Literal["binomial", "exponential", "ldim-binomial", "ldim-exponential"]


def named_potential(
    name: PotentialName,
    hypotheses: Any,
    budget: int,
    lies: int,
    beta: Fraction | None = None,
    gamma: Fraction | None = None,
) -> Any:
    if name == "binomial":
        return BinomialPotential(hypotheses, lies=lies)
    if name == "ldim-binomial":
        return LittlestoneBinomialPotential(hypotheses, lies=lies)
    if name == "exponential":
        if beta is None:
            return ExponentialPotential.tuned(hypotheses, lies=lies, budget=budget)
        return ExponentialPotential(hypotheses, lies=lies, beta=beta)
    rates: Any = {"beta": beta, "gamma": gamma}
    if beta is None or gamma is None:
        tuned = LittlestoneExponentialPotential.tuned(hypotheses, lies=lies, budget=budget)
        rates = {key: getattr(tuned, key) if rate is None else rate for key, rate in rates.items()}
    return LittlestoneExponentialPotential(hypotheses, lies=lies, **rates)
