"""The suites by name, each with the faulty variants that explain its failures."""

from dataclasses import replace

from mistakebound_oracle.faults import abstention as faulty_abstention
from mistakebound_oracle.suite import Suite
from mistakebound_oracle.suites import (
    abstention,
    fol,
    perceptron,
    sampler,
    weighted_majority,
)

SUITES: dict[str, Suite] = {
    suite.name: suite
    for suite in (
        replace(abstention.SUITE, variants=faulty_abstention.VARIANTS),
        weighted_majority.SUITE,
        perceptron.SUITE,
        sampler.SUITE,
        fol.SUITE,
    )
}
