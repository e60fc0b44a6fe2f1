"""Bad input and hostile sizes. `refusals.txt` pairs each call with all that its caller is told."""

import itertools
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import sympy

import mistakebound as mb
from mistakebound.analysis.literal_sampler import LiteralSampler
from mistakebound.numbers import reals
from mistakebound.numbers.exact import rational
from reference import subjects


def altered(subject, **changes):
    """The subject with some attributes replaced, or removed if they are given as None."""
    parts = {name: getattr(subject, name) for name in dir(subject) if name[0] != "_"} | changes
    return SimpleNamespace(**{name: part for name, part in parts.items() if part is not None})


def rare(hypotheses=None, **changes):
    half = [0.5, 0.5]
    options = {"target": 0, "typical": half, "rare": half, "epsilon": 0.1} | changes
    return mb.TypicalAndRare(hypotheses or subjects.thresholds(3), **options)


def literal_after_a_mistake():
    sampler = LiteralSampler(2)
    sampler.mistake(0)
    return sampler


NAMES = vars(mb) | vars(subjects) | globals()
NAMES |= {"Decimal": Decimal, "Fraction": Fraction, "itertools": itertools, "np": np}
NAMES |= {"sympy": sympy, "reals": reals, "rational": rational}
NAMES |= {"two": mb.Experts(2), "one": mb.Singletons(1), "stubborn": subjects.Stubborn(2, 3)}
NAMES |= {"axes": mb.Perceptron([(1, 0), (0, 1)], [1, 1])}


def paragraphs(name):
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return [block.splitlines() for block in text.split("\n\n") if not block.startswith("#")]


def outcome(call):
    try:
        eval(call, NAMES)
    except mb.MistakeboundError as error:
        return f"{type(error).__name__}: {error}"
    return "accepted"


def set_limit(monkeypatch, path, value):
    module, _, name = path.partition(":")
    owner, _, name = name.rpartition(".")
    holder = import_module(f"mistakebound.{module}")
    monkeypatch.setattr(getattr(holder, owner) if owner else holder, name, value)


REFUSALS, LIMITS = paragraphs("refusals.txt"), paragraphs("limits.txt")


@pytest.mark.parametrize("case", range(len(REFUSALS)))
def test_a_refusal_names_its_cause(case):
    call, message = REFUSALS[case]
    assert outcome(call) == message, call


@pytest.mark.parametrize("case", range(len(LIMITS)))
def test_a_limit_admits_the_work_that_it_allows_and_no_more(case, monkeypatch):
    setting, call, message = LIMITS[case]
    path, needed = setting.split(" = ")
    for value, expected in ((int(needed) - 1, message), (int(needed), "accepted")):
        set_limit(monkeypatch, path, value)
        mb.binomial_sum.cache_clear()
        assert outcome(call) == expected, call
