"""The ways in: a Python adapter, or a command."""

from collections.abc import Sequence
from typing import Any

from mistakebound import InvalidInput
from mistakebound_oracle.arithmetic import ARITHMETICS, EXACT, ArithmeticName
from mistakebound_oracle.candidates import Adapted, Crashed
from mistakebound_oracle.engine import Divergence, Examination, examine, play
from mistakebound_oracle.messages import Hello
from mistakebound_oracle.process import started
from mistakebound_oracle.registry import SUITES
from mistakebound_oracle.report import Report
from mistakebound_oracle.suite import Case, Convention, Suite
from mistakebound_oracle.suites.guarantee import Guarantee, guarantee_suite
from mistakebound_oracle.suites.statistical import SUITE as STATISTICAL
from mistakebound_oracle.text import printable


class ConformanceError(AssertionError):
    """A candidate did not pass. `report` has the details."""

    def __init__(self, report: Report) -> None:
        super().__init__(printable(str(report)))
        self.report = report


def find_suite(name: str, guarantee: Guarantee | None = None, statistical: bool = False) -> Suite:
    if name not in SUITES:
        raise InvalidInput(f"the suites are {', '.join(SUITES)}, not {name!r}")
    if (guarantee and name != "abstention") or (statistical and name != "sampler"):
        raise InvalidInput(
            "a guarantee goes with abstention, and the statistical mode with sampler"
        )
    return guarantee_suite(guarantee) if guarantee else STATISTICAL if statistical else SUITES[name]


def assert_conforms(
    suite: str,
    adapter: Any,
    *,
    arithmetic: ArithmeticName = "exact",
    conventions: Convention | None = None,
    guarantee: Guarantee | None = None,
    statistical: bool = False,
    effort: str = "standard",
    seed: int = 0,
    case: str | None = None,
) -> Report:
    """Check an adapter class against a suite. Return the report, or raise `ConformanceError`."""
    __tracebackhide__ = True
    if arithmetic not in ARITHMETICS:
        raise InvalidInput(f"the arithmetic is one of {', '.join(ARITHMETICS)}, not {arithmetic!r}")
    chosen, candidate = (
        find_suite(suite, guarantee, statistical),
        Adapted(adapter, ARITHMETICS[arithmetic]),
    )
    declared = {key: str(value) for key, value in (conventions or {}).items()}
    report = examine(chosen, candidate, declared, effort=effort, seed=seed, only=case)
    if report.failure:
        again = f"seed={seed}, effort={effort!r}"
        if not guarantee:  # an attack builds on the ones before it
            again += f", case={report.failure.case!r}, conventions={report.assumed}"
        report.failure.replay = f"the same call with {again}"
    if not report.passed:
        raise ConformanceError(report)
    return report


def check_command(
    suite: Suite,
    command: Sequence[str],
    declared: Convention,
    *,
    timeout: float,
    time_limit: float,
    **how: Any,
) -> Report:
    """What is declared here overrides the handshake."""
    examination = Examination(suite, EXACT, declared)
    with started(command, timeout, time_limit) as program:
        played = play(program, [(Hello(1, suite.name, suite.mode),)])
        if played.stopped:
            return examination.failed(Case("handshake", ()), played, Divergence(0, played.stopped))
        declaration = played.transcript[0][1]
        program.arithmetic = ARITHMETICS[declaration.arithmetic]
        its_own = declaration.conventions if suite.options else {}
        try:
            suite.conventions(its_own, [])
        except InvalidInput as error:
            refusal = Divergence(0, Crashed(f"its handshake is wrong: {error}"[:500]))
            return examination.failed(Case("handshake", ()), played, refusal)
        return examine(suite, program, {**its_own, **declared}, **how)
