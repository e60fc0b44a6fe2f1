"""The suites by name, each with the faulty variants that explain its failures."""

from dataclasses import replace
from importlib import import_module

from mistakebound_oracle import faults
from mistakebound_oracle.suite import Suite
from mistakebound_oracle.suites import statistical_fol, statistical_sampler

SUITES: dict[str, Suite] = {
    module.SUITE.name: replace(module.SUITE, faults=module.FAULTS, variants=module.VARIANTS)
    for module in map(import_module, faults.MODULES.values())
}
STATISTICAL: dict[str, Suite] = {"sampler": statistical_sampler.SUITE, "fol": statistical_fol.SUITE}
