"""The translator is trusted, so its model is run and compared with Python.

Coq cannot compute with reals. The generated files are compiled, unchanged, over rationals instead.

Results must be equal, or within 10⁻²⁰ for bounds and irrational values. The potentials' methods are
reached through the functions that call them.
"""

import os
import re
from collections import Counter
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest
import sympy

import extras
from coq.cases import SCENES, ToyClass, cases
from mistakebound.numbers.reals import Real
from mistakebound.numbers.surds import Surds
from mistakebound.spec import (
    adaboost,
    algorithm_1,
    classical,
    fol,
    multiclass,
    perceptron,
    potentials,
    votes,
)
from mistakebound_proofs.coq.sources import development
from mistakebound_proofs.coq.workshop import opened

extras.program("coqc", "rocq")

HERE = Path(__file__).parent
CASES = list(cases(each=40, seed=1))
MODULES = ["bounds", *(module.__name__.rpartition(".")[2] for module in SCENES)]
ROUNDING = Fraction(1, 10**20)
"""Allowed only for the bounds, and where Python's value is irrational."""

HEADER = f"""\
From Coq Require Import ZArith QArith List.
From Mistakebound Require Import Python Numbers Observed.
From Mistakebound.Spec Require {" ".join(MODULES)}.
Import ListNotations.
Local Open Scope Z_scope.
Set Printing Depth 100000.
"""


def flat(value):
    """As in Observed.v. An irrational number becomes an expression of sympy's."""
    match value:
        case int() | Fraction():
            return [value]
        case Real():
            return [sympy.Rational(value.enclosure(40)[0])]
        case Surds():
            return [sum(a / sympy.sqrt(r) for r, a in value.terms.items())]
        case sympy.Expr():
            return [value]
        case sympy.Basic():
            return [bool(value)]
        case None | ToyClass():
            return flat(value.rows if value else [])
        case potentials.OverHypotheses(N, term):
            return flat((N, term(1, 5)))
        case potentials.OverLabellings(H, term):
            return flat((H, term(2, 1, 5)))
        case list():
            return [len(value), *flat(tuple(value))]
    return [number for part in value for number in flat(part)]


def agree(in_python, in_coq):
    if not isinstance(in_python, sympy.Expr):
        return in_python == in_coq
    close = Fraction(str(in_python.evalf(40)))
    return abs(close - in_coq) <= ROUNDING * max(1, abs(close))


def runnable():
    """Numbers.v loses its import of the reals, and the search that no program can do."""
    files = development()
    numbers = files["Numbers.v"].partition("Section Least.")[0]
    numbers = numbers.replace("Coq Require Export Reals", "Mistakebound Require Export Rationals")
    return {
        **{path: files[path] for path in files if path.startswith(("Spec/", "Python.v"))},
        **{name: (HERE / name).read_text("utf-8") for name in ("Rationals.v", "Observed.v")},
        "Numbers.v": numbers + "Definition least := searched.\n",
    }


def disagreements(files, chosen):
    def evaluate(number):
        share = chosen[number::jobs]
        commands = (f"Eval vm_compute in observed {case.coq}." for case in share)
        workshop.write(f"Cases{number}.v", HEADER + "\n".join(commands))
        return zip(share, workshop.run("coqc", f"Cases{number}.v").split("=")[1:], strict=True)

    with opened(jobs := min(os.cpu_count(), 4)) as workshop:
        workshop.build(files)
        shares = list(workshop.pool.map(evaluate, range(jobs)))
    for case, answer in (pair for share in shares for pair in share):
        found = [Fraction(int(p), int(q)) for p, q in re.findall(r"(-?\d+),\s+(\d+)", answer)]
        expected = flat(case.python)
        if len(found) != len(expected) or not all(map(agree, expected, found)):
            yield case.coq, expected, found


def test_the_model_computes_what_python_does():
    assert list(disagreements(runnable(), CASES)) == []


def test_every_definition_is_called_with_small_and_large_cases():
    defined = set()
    for module in MODULES:
        text = development()[f"Spec/{module}.v"]
        functions = re.sub(r"^Module .*?^End ", "", text, flags=re.M | re.S)
        defined |= {f"{module}.{f}" for f in re.findall(r"^Definition (\w+) [({]", functions, re.M)}
    assert {f"Spec/{module}.v" for module in MODULES} == {p for p in runnable() if "/" in p}
    assert Counter(case.name for case in CASES) == dict.fromkeys(defined, 40)
    assert Counter(case.name for case in CASES if case.large) == dict.fromkeys(defined, 5)


def kinds_of_vote(case):
    b, exponents, x, y = (case.scene[name] for name in ("b", "exponents", "x", "y"))
    if case.name == "votes.slack_predict":
        if 2 * (b - 1) * case.scene["mu"] == votes.room(b, exponents):
            yield "a vote at half of the room"
    elif case.name == "votes.price_step":
        if case.scene["u"] == votes.chance_of_abstaining(case.scene["a"], exponents, x):
            yield "a coin at the chance"
    elif case.name.endswith("step"):
        yield {0: "a vote abstains", y: "a vote is right"}.get(case.python[0], "a vote errs")
    if case.name.endswith(("favourite", "rival", "opposition", "step")):
        best = votes.support(b, exponents, x, votes.favourite(b, exponents, x))
        if best == votes.rival(b, exponents, x):
            yield "a vote with equal labels" if best else "a vote with no advice"


def kinds_of(case):
    scene, module = case.scene, case.name.partition(".")[0]
    if module == "votes":
        yield from kinds_of_vote(case)
    elif "predict" in case.name:
        potential, T0, state = scene["potential"].python, scene["T0"], scene["state"]
        yield f"{module} {'predicts' if case.python else 'abstains'}"
        if module == "algorithm_1":
            yield type(potential).__name__
            parts = algorithm_1.parts(potential, T0, state, scene["x"])
        else:
            parts = [multiclass.part(potential, T0, state, scene["x"], y, 1) for y in {*scene["x"]}]
        if parts.count(max(parts)) > 1:
            yield f"{module} has equal parts"
        if algorithm_1.repaired_threshold(T0, state.c, state.m) in parts:
            yield f"{module} has a part at the threshold"
    elif case.name.endswith("step") and module == "classical":
        x, y, n = scene["x"], scene["y"], scene["q"] - scene["counts"][1]
        vote = partial(classical.weight_for, scene["weights"])
        if "binomial" in case.name:
            vote = partial(classical.votes_for, scene["l"], n, scene["errors"])
        yield f"{case.name} is {'right' if case.python[0] == y else 'wrong'}"
        if vote(x, -1) == vote(x, 1):
            yield "classical has a tied vote"
    elif case.name == "adaboost.beats_chance" and scene["epsilon"] == 1 - Fraction(1, scene["K"]):
        yield "an error at chance"
    elif case.name == "adaboost.vote":
        supports = [adaboost.support(scene["alphas"], scene["votes"], y) for y in range(scene["K"])]
        if supports.count(max(supports)) > 1:
            yield "adaboost has a tied vote"
    elif case.name == "fol.draw" and scene["u"] == fol.boundary(scene["q"], case.python):
        yield "a draw on a boundary"
    elif case.name.endswith("step") and module == "perceptron":
        yield f"a margin {'off' if perceptron.dot(scene['w'], scene['x']) else 'at'} 0"
    if any(isinstance(number, sympy.Expr) for number in flat(case.python)):
        yield "irrational"


def test_the_cases_reach_the_ties():
    counts = Counter(kind for case in CASES for kind in kinds_of(case))
    assert len(counts) == 28
    assert min(counts.values()) >= 10, counts


MISTRANSLATIONS = [
    ("Numbers.v", "if Rlt_dec x y", "if Rle_dec x y", "algorithm_1.predict"),
    ("Numbers.v", "if Rle_dec x y", "if Rlt_dec x y", "perceptron.step"),
    ("Numbers.v", "if Rle_dec x y", "if Rlt_dec x y", "votes.slack_predict"),
    ("Numbers.v", "if Rlt_dec x y", "if Rle_dec x y", "adaboost.vote"),
    ("Numbers.v", "fold_right Rmin", "fold_right Rmax", "rare_cases.gap"),
    (
        "Python.v",
        "(weight best) (weight option)",
        "(weight option) (weight best)",
        "multiclass.favourite",
    ),
    ("Python.v", "seq 0", "seq 1", "notation.B"),
    ("Spec/bounds.v", "(ln n)", "(sqrt n)", "bounds.REGRET"),
]


@pytest.mark.parametrize(("path", "old", "new", "name"), MISTRANSLATIONS)
def test_a_mistranslation_is_noticed(path, old, new, name):
    files = runnable()
    assert files[path].count(old) == 1
    files[path] = files[path].replace(old, new)
    assert any(disagreements(files, [case for case in CASES if case.name == name]))
