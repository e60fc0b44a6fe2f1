"""The suites by name, each with the faulty variants that explain its failures."""

from dataclasses import replace

from mistakebound_oracle.faults import abstention, fol, perceptron, sampler, weighted_majority
from mistakebound_oracle.suite import Suite
from mistakebound_oracle.suites import statistical_fol, statistical_sampler

SUITES: dict[str, Suite] = {
    module.SUITE.name: replace(module.SUITE, variants=module.VARIANTS)
    for module in (abstention, weighted_majority, perceptron, sampler, fol)
}
STATISTICAL: dict[str, Suite] = {"sampler": statistical_sampler.SUITE, "fol": statistical_fol.SUITE}
