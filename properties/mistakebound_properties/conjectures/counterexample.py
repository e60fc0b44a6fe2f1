"""A setting at which a conjecture fails, as a case of a claim that can be stored and replayed."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated, cast

from msgspec import Meta

from mistakebound import ExponentialPotential, InvalidInput, LimitExceeded, limits
from mistakebound.language.evaluation import Decision, Evaluation
from mistakebound.language.expressions import as_text
from mistakebound.language.tree import Node
from mistakebound.numbers.reals import Real, Value, written
from mistakebound_properties.adversaries.worst_case import Run
from mistakebound_properties.cases import Case, Count, Sign, Signs, signs
from mistakebound_properties.cases.showing import SAID
from mistakebound_properties.conjectures.conjecture import (
    FORCED,
    NAMES,
    Conjecture,
    Quantities,
    Setting,
    forced,
)
from mistakebound_properties.games.histograms import as_advice
from mistakebound_properties.harness.assertions import OutsideHypotheses, Violation, require
from mistakebound_properties.harness.kinds import Claim

LISTED_EXPERTS = 40
"""The advice of more would not fit on a line."""

Move = tuple[tuple[Annotated[int, Meta(ge=0)], ...], Sign]
"""How many of the experts with 0, 1, … errors advise the label, and the label."""
Advised = tuple[tuple[Signs, Sign], ...]
"""Each round's advice and label."""


class Trial(Case, frozen=True):
    """The run is an input, so that a file still replays if a later search would find another."""

    conjecture: Conjecture
    N: Annotated[int, Meta(ge=1, le=2**53 - 1)]
    k: Count
    l: Count
    run: tuple[Move, ...] = ()  # against Algorithm 1
    runs: Annotated[tuple[Advised, ...], Meta(max_length=3)] = ()  # against a user's learner
    searched: bool = False  # it takes the complete search of that learner, and not just the runs


def _decided(conjecture: Conjecture, setting: Setting) -> tuple[Quantities, Decision, str | None]:
    """With the quantity that the run is for, if the decision rests on one."""
    conjecture.validate()
    quantities = Quantities(conjecture, setting, limits.SMALL_SETTING_STEPS)
    if (decision := quantities.decision()) is None:
        raise OutsideHypotheses(f"the claim needs {conjecture.where}")
    named = (name for name in (*decision.comparison.names, *quantities) if name in FORCED)
    return quantities, decision, next(named, None)


def trial_at(conjecture: Conjecture, setting: Setting) -> Trial:
    quantities, _, name = _decided(conjecture, setting)
    run = quantities.runs[name] if name else ()
    moves = tuple((played.right, cast(Sign, played.label)) for played in run)
    return Trial(conjecture, *setting, moves)


def _replayed(quantities: Quantities, moves: tuple[Move, ...], name: str) -> Run:
    run, rules = [], quantities.rules
    histogram, played = rules.start(), rules.played(moves)
    for right, _ in moves:
        fits = len(right) == len(histogram) and all(map(int.__le__, right, histogram))
        require(fits, "a run that splits the experts who are left")
        run.append(latest := next(played))
        histogram = rules.after(latest.right, latest.wrong)
        require(latest.prediction != latest.label, "a run without correct predictions")
        require(any(histogram[: rules.lies + 1]), "a run that keeps the l-mistake assumption")
    require(forced(tuple(run))[name] == quantities[name], f"a run with the most {name}")
    return tuple(run)


def _rounds(quantities: Quantities, run: Run) -> Iterator[dict[str, Value | str]]:
    for played, (negative, positive, threshold) in zip(
        run, quantities.rules.weighed(run), strict=True
    ):
        yield {
            "right": " ".join(map(str, played.right)),
            "wrong": " ".join(map(str, played.wrong)),
            "if -": negative,
            "if +": positive,
            "threshold": threshold,
            "prediction": SAID[played.prediction],
            "label": SAID[played.label],
        }


def _exactly(side: Node, quantities: Quantities) -> str:
    """As a fraction, or else as a formula without names."""
    evaluation = Evaluation(quantities)
    if not isinstance(value := evaluation.value(side), Real):
        return written(value)
    try:
        return as_text(evaluation.expression(side))
    except (LimitExceeded, InvalidInput):
        return re.sub(rf"\b({'|'.join(NAMES)})\b", lambda name: str(quantities[name[0]]), side.text)


def facts_of(
    quantities: Quantities, decision: Decision, with_horizon: bool = False
) -> tuple[dict[str, Value | str], dict[str, Value | str]]:
    """What a counterexample stores of a comparison that fails, and what it only shows."""
    sides, sign = decision.comparison.parts, f" {decision.comparison.operation} "
    facts: dict[str, Value | str] = {
        **{key: quantities[key] for key in NAMES if key in list(quantities)},
        "comparison": sign.join(side.text for side in sides),
        "left": decision.left,
        "right": decision.right,
    }
    given: dict[str, Value | str] = {"statement": quantities.conjecture.text}
    given |= quantities.setting._asdict()
    if with_horizon or "T0" in facts:
        given |= {"T0": quantities["T0"]}
        if isinstance(quantities.potential, ExponentialPotential):
            given["β"] = quantities.potential.beta
    if isinstance(decision.left, Real) or isinstance(decision.right, Real):
        given["exactly"] = sign.join(_exactly(side, quantities) for side in sides)
    return facts, given


def judge(case: Trial) -> None:
    """Raise a `Violation` if the conjecture fails at this setting, and the run is a worst one."""
    setting = Setting(case.N, case.k, case.l)
    about_ours = case.conjecture.learner is None and not case.runs and not case.searched
    require(about_ours, "a learner to play its runs on")
    quantities, decision, name = _decided(case.conjecture, setting)
    require(bool(name) or not case.run, "no run, as it names nothing that a run forces")
    run = _replayed(quantities, case.run, name) if name else ()
    if decision.holds:
        return
    facts, given = facts_of(quantities, decision, with_horizon=bool(name))
    mistakes = accumulate((played.prediction == -played.label for played in run), initial=0)
    states: list[dict[str, Value | str]] = [
        {"c": c, "m": case.k - made} for c, made in enumerate(mistakes)
    ]
    del states[-1]
    if case.N <= LISTED_EXPERTS:
        for state, (advice, _) in zip(states, as_advice(case.N, run), strict=True):
            state["advice"] = signs(advice)
    rounds = list(_rounds(quantities, run)) if run else []
    raise Violation(facts, rounds=rounds, given=given, states=states)


CLAIM = Claim(
    id="conjecture",
    statement="The statement in the case holds.",
    source="its author",
    body=judge,
    checks=(),
    cases=0,
)
