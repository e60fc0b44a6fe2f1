"""`@claim` and `@refines`, which go on top of a test and enter it in the ledger.

Called with no case, as pytest does, the decorated test runs all its cases, and fails too if they
were too easy. Called with one, it runs that case alone.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from itertools import product
from typing import cast

import pytest
from hypothesis import is_hypothesis_test

from mistakebound.statements import Statement
from mistakebound_properties.cases import Case
from mistakebound_properties.errata import ERRATA
from mistakebound_properties.harness.assertions import Violation
from mistakebound_properties.harness.drawing import Test
from mistakebound_properties.harness.effort import Plan
from mistakebound_properties.harness.examples import built, program
from mistakebound_properties.harness.kinds import Check, Claim, Property, Refinement, Sweep
from mistakebound_properties.harness.running import Arguments, Run, shortfall
from mistakebound_properties.refinement import STATEMENTS


def claim(
    statement: Statement | str,
    *,
    source: str,
    code: Sequence[str] = (),
    cases: int = 60,
    hard: Sequence[str] = (),
    counterexample: Case | None = None,
    repair: str | None = None,
) -> Callable[[Test], Test]:
    """A claim: a formal statement, or else an id, whose statement is then the test's docstring.

    The test takes one argument, `case`, and raises `Violation` where the claim fails. A false claim
    has a `counterexample`, and the id of the true claim that is its `repair`.

    The test's name is `test_` and the id, with `_` for each `.` and `-`. `source` says where the
    claim comes from, for the ledger. `cases` is how many a standard run draws. `code` names groups
    of refinements, and a formal statement gets the evaluator's without naming it. A `parametrize`
    over `case` counts as a sweep.
    """

    def declare(test: Test) -> Test:
        formal = statement if isinstance(statement, Statement) else None
        checks: list[Check] = list(getattr(test, "sweeps", ()))
        if listed := [cast(Case, variant["case"]) for variant in _variants(test) if variant]:
            checks.append(_listed(listed))
        declared = Claim(
            id=formal.id if formal else str(statement),
            statement=formal.text if formal else " ".join((test.__doc__ or "").split()),
            formal=formal,
            source=source,
            code=(*code, *STATEMENTS) if formal else code,
            body=_body(test),
            checks=[*checks, "drawn"] if is_hypothesis_test(test) else checks,
            cases=cases,
            hard=hard,
            witness=counterexample,
            repair=repair,
        )
        if counterexample is None:
            return _for_pytest(test, declared)
        reason = f"{ERRATA[declared.id].title}. What holds instead: {repair}"
        expected = pytest.mark.xfail(reason=reason, raises=Violation, strict=True)
        return expected(
            _for_pytest(test, declared, replace(declared, checks=[_listed([counterexample])]))
        )

    return declare


def refines(code: str, *, reaches: Mapping[str, int], cases: int = 30) -> Callable[[Test], Test]:
    """A refinement of the named code. Its `@example`s must reach the sizes in `reaches`."""

    def declare(test: Test) -> Test:
        declared = Refinement(
            code=code,
            body=_body(test),
            checks=["drawn", "explicit"],
            cases=cases,
            reaches=reaches,
            variants=_variants(test),
        )
        return _for_pytest(test, declared)

    return declare


def _listed(cases: Sequence[Case]) -> Sweep[Case]:
    return Sweep("those that the test lists", lambda: cases, [()] * 3)


def _body(test: Test) -> Test:
    return test.hypothesis.inner_test if is_hypothesis_test(test) else test  # type: ignore[attr-defined]


def _variants(test: Test) -> list[Arguments]:
    """Each combination of arguments that its `parametrize` marks give, which name one each."""
    marks = (mark for mark in getattr(test, "pytestmark", ()) if mark.name == "parametrize")
    options = {mark.args[0]: mark.args[1] for mark in marks}
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]


def _for_pytest(test: Test, declared: Property, to_run: Property | None = None) -> Test:
    parameters = inspect.signature(declared.body).parameters

    @wraps(test)
    def run(*positional: object, **named: object) -> None:
        __tracebackhide__ = True
        arguments = dict(zip(parameters, positional, strict=False)) | named
        if len(arguments) == len(parameters):
            declared.body(**built(arguments))
        else:
            _run_every_check(to_run or declared, arguments)

    from_pytest = [parameters[name] for name in _variants(test)[0]]
    vars(run).update(declared=declared, __signature__=inspect.Signature(from_pytest))
    return run


def _run_every_check(test: Property, variant: Arguments) -> None:
    __tracebackhide__ = True
    plan = Plan.of_profile()
    for check in test.checks_at(plan.effort):
        run = Run(test, check, plan, variant)
        try:
            run.execute()
        except Exception as error:
            if run.failing is not None:
                error.add_note(f"To run the failing case alone:\n{program(test.body, run.failing)}")
            raise
        if problem := shortfall(test, check, run.counts):
            pytest.fail(f"undecided: {problem}", pytrace=False)
