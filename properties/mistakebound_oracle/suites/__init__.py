"""One module for each component that can be checked."""

from mistakebound_oracle.suite import Suite
from mistakebound_oracle.suites import (
    abstention,
    fol,
    perceptron,
    sampler,
    weighted_majority,
)

SUITES: dict[str, Suite] = {
    module.SUITE.name: module.SUITE
    for module in (abstention, weighted_majority, perceptron, sampler, fol)
}
