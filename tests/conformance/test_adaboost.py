"""What is particular to the suite `adaboost`: its many conventions, and its hard cases."""

import json
import math
from fractions import Fraction

import numpy as np
import pytest

from conformance.planted import PLANTED
from conformance.subjects import Booster, report_on, variant
from mistakebound.spec import adaboost as spec
from mistakebound_oracle.arithmetic import ARITHMETICS
from mistakebound_oracle.engine import setting_for
from mistakebound_oracle.playing import steps_of
from mistakebound_oracle.registry import SUITES

SMALL = {"examples": 12, "classes": 4, "rounds": 60}
HEADER = {
    "format": "mistakebound.trace",
    "version": 1,
    "suite": "adaboost",
    "arithmetic": "float64",
}


def report(arithmetic="float64", sizes=SMALL, **traits):
    adapter = variant(Booster, **traits)
    return report_on("adaboost", adapter, arithmetic, sizes=sizes, effort="quick")


@pytest.mark.parametrize(
    ("traits", "conventions"),
    [
        ({}, {}),
        ({"halved": True, "shrinks": True}, {"alpha": "half"}),
        ({"rate": 0.5}, {"learning-rate": "1/2"}),
        ({"rate": 2, "halved": True}, {"alpha": "half", "learning-rate": "2"}),
        ({"normalises": False, "shrinks": True}, {"weights": "proportional"}),
        ({"reports_after": True}, {"weights-from": "after"}),
        ({"at_zero": "finite", "at_chance": "skip"}, {"zero-error": "finite", "chance": "skip"}),
        ({"at_zero": "drop", "at_chance": "restart"}, {"zero-error": "drop", "chance": "restart"}),
        ({"at_zero": "skip", "at_chance": "zero"}, {"zero-error": "skip", "chance": "zero"}),
        ({"at_chance": "negative"}, {"chance": "negative"}),
        ({"at_chance": "flip"}, {"chance": "flip"}),
        (
            {"at_zero": "continue", "pad": 1e-10, "rate": 0.3},
            {"zero-error": "continue", "guard": "small", "learning-rate": "3/10"},
        ),
        ({"at_zero": "continue", "pad": 1e-6}, {"zero-error": "continue", "guard": "small"}),
    ],
)
def test_each_convention_is_named(traits, conventions):
    found = report(**traits)
    assert (found.verdict, found.conventions) == (
        "convention" if conventions else "rounding",
        conventions,
    ), str(found)


def test_any_learning_rate_is_read():
    rate = Fraction(report(rate=math.sqrt(0.5)).conventions["learning-rate"])
    assert math.isclose(rate, math.sqrt(0.5), rel_tol=1e-14)


def test_a_declared_convention_is_binding():
    adapter = variant(Booster, rate=2)
    found = report_on("adaboost", adapter, "float64", conventions={"learning-rate": 1})
    assert found.verdict == "wrong-step"


@pytest.mark.usefixtures("unshrunk")
def test_a_larger_guard_and_coarser_floats_are_no_conventions():
    assert report(at_zero="continue", pad=1e-5).verdict == "wrong-step"
    assert report("float32", number=np.float32).passed
    assert report("float64", number=np.float32).verdict == "wrong-step"


@pytest.mark.parametrize(
    ("name", "case", "sizes"),
    [
        ("ByteLabels", "many-classes", {}),
        ("RoundedAlphasVote", "close-votes", {}),
        ("OnlyFiftyVoters", "weak-rounds", {}),
        ("NeverRescaled", "many-rounds", {"magnitude": 900, "rounds": 900}),
    ],
)
@pytest.mark.usefixtures("unshrunk")
def test_a_fault_that_needs_a_special_case(name, case, sizes):
    report = report_on(*PLANTED[f"adaboost.{name}"], "float64", case=case, sizes=sizes)
    assert report.verdict == "wrong-step"


def exact_errors(reset, fit):
    """Each round's ε in floats, until one is 0 or at chance."""
    weights = [1.0] * len(reset.labels)
    for hypothesis in fit.hypotheses:
        yield (epsilon := spec.error(weights, reset.labels, hypothesis))
        if not 0 < epsilon < 1 - 1 / reset.classes - 1e-9:
            return
        weights = spec.reweigh(weights, reset.labels, hypothesis, spec.odds(epsilon, reset.classes))


@pytest.mark.parametrize("arithmetic", ["exact", "float64"])
def test_the_cases_reach_the_hard_errors_and_start_better_than_chance(arithmetic):
    setting = setting_for(SUITES["adaboost"], ARITHMETICS[arithmetic], {}, {})
    runs, last = [], []
    for case in SUITES["adaboost"].cases(setting):
        (reset,), (fit,) = steps_of(case, setting, ())
        runs.append(errors := list(exact_errors(reset, fit)))
        last.append(errors[-1] - (1 - 1 / reset.classes))
        assert spec.beats_chance(errors[0], reset.classes)
        assert len(set(reset.labels)) == reset.classes
    assert max(map(len, runs)) >= 257
    assert min(error for errors in runs for error in errors if error) < 1e-10
    assert sum(errors[-1] == 0 for errors in runs) >= 5
    assert sum(abs(excess) < 1e-9 for excess in last) >= 5
    assert sum(excess > 0.01 for excess in last) >= 5


def judged(command, file, labels, hypotheses, reply, status=0):
    lines = [
        HEADER,
        {"request": {"op": "reset", "labels": labels, "classes": 2}},
        {"request": {"op": "fit", "hypotheses": hypotheses}, "reply": reply},
    ]
    path = file("".join(json.dumps(line) + "\n" for line in lines), "run.jsonl")
    if status == 2:
        return command.refusal("check", "adaboost", "--trace", path)
    return command.json("check", "adaboost", "--trace", path, status=status)


@pytest.mark.parametrize(
    ("alpha", "status"),
    [(None, 0), (math.inf, 0), ("Infinity", 0), (1, 0), (0, 1), (-math.inf, 1), (math.nan, 1)],
)
def test_the_alpha_of_a_perfect_hypothesis(command, file, alpha, status):
    reply = {"alphas": [alpha], "predictions": [0, 1]}
    assert judged(command, file, [0, 1], [[0, 1]], reply, status)["cases"] == 1


def test_an_infinite_alpha_or_weight_is_wrong_anywhere_else(command, file):
    run = [0, 1, 1], [[0, 1, 0]]
    failure = judged(command, file, *run, {"alphas": [None], "predictions": [0, 1, 0]}, 1)[
        "failure"
    ]
    assert (failure["expected"], failure["observed"]) == (repr(math.log(2)), "infinity")
    reply = {"alphas": [math.log(2)], "predictions": [0, 1, 0], "weights": [[math.inf] * 3]}
    assert "NaN" in judged(command, file, *run, reply, 1)["failure"]["rule"]


def test_a_log_may_start_at_chance(command, file):
    reply = {"alphas": [], "predictions": [0, 0]}
    assert judged(command, file, [0, 1], [[1, 1]], reply)["verdict"] == "exact"


def test_a_tiny_alpha_may_belong_to_a_later_round_at_chance(command, file):
    """Rounding made the first of two such rounds a restart, and let the second be kept."""
    hypotheses = [[1, 0, 1, 1], [1, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 1]]
    reply = {"alphas": [math.log(3), 1e-16, math.log(3)], "predictions": [0, 0, 1, 1]}
    assert judged(command, file, [0, 0, 1, 1], hypotheses, reply)["conventions"] == {
        "chance": "restart"
    }


def test_a_failure_is_called_undecided_if_some_reading_was_not_tried(command, file, monkeypatch):
    """Each repeat of a hypothesis is just at chance, and may or may not have been kept."""

    def rule(repeats):
        hypotheses = [[1, 0, 1, 1]] * (1 + repeats)
        reply = {"alphas": [math.log(3), *[0.0] * repeats], "predictions": [0, 1, 0, 0]}
        return judged(command, file, [0, 0, 1, 1], hypotheses, reply, status=1)["failure"]["rule"]

    monkeypatch.setattr("mistakebound_oracle.suites.adaboost.READINGS", 2)
    assert "undecided" not in rule(1)
    assert "undecided: only 2 ways" in rule(2)


def test_a_log_in_which_weights_are_raised_to_the_machine_epsilon(command, file):
    """Example 0 sinks far below it, and is then missed."""
    labels = [0, 0, 1, 1, 1]
    hypotheses = [[y ^ (i == 1 + t % 4) for i, y in enumerate(labels)] for t in range(90)]
    hypotheses.append([1, 0, 1, 1, 1])
    for floor, conventions in ((0, {}), (2**-52, {"floor": "epsilon"})):
        alphas, predictions, weights = variant(Booster, floor=floor)(labels, 2).fit(hypotheses)
        reply = {"alphas": alphas, "predictions": predictions.tolist()}
        reply["weights"] = np.array(weights).tolist()
        assert judged(command, file, labels, hypotheses, reply)["conventions"] == conventions


@pytest.mark.parametrize(
    ("labels", "hypotheses", "words"),
    [
        ([-1, 1], [[1, 1]], "line 2: a class must be from 0 to 1"),
        ([], [[]], "line 2: give at least one label"),
        ([0, 1], [[0]], "line 3: a hypothesis must have a class for each of the 2 examples"),
        ([0, 1], [], "line 3: give at least one hypothesis"),
    ],
)
def test_a_bad_log_is_refused(command, file, labels, hypotheses, words):
    assert words in judged(command, file, labels, hypotheses, {"alphas": [], "predictions": []}, 2)
