"""Playing cases, narrowing down the conventions, and shrinking a failure."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

from mistakebound import InvalidInput, limits
from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.candidates import Candidate, Crashed, TimedOut
from mistakebound_oracle.faults import FAULTS
from mistakebound_oracle.messages import Request, on_wire
from mistakebound_oracle.report import Failure, Report, shown
from mistakebound_oracle.suite import (
    Case,
    Convention,
    Mismatch,
    Model,
    Step,
    Suite,
    Transcript,
)

RANDOM_CASES = {"quick": 15, "standard": 60, "deep": 600}


class Played(NamedTuple):
    """A case as far as it got. If it was cut short, the last request has None for its reply."""

    steps: Sequence[Step]
    transcript: Transcript
    stopped: Mismatch | Crashed | None = None


class Divergence(NamedTuple):
    position: int  # in the transcript
    error: Mismatch | Crashed


class BadRequest(InvalidInput):
    """The request at `position` of a transcript is outside the suite's definitions."""

    position: int


def play(candidate: Candidate, steps: Any) -> Played:
    transcript: Transcript = []

    def ask(request: Request) -> Any:
        transcript.append((request, None))
        transcript[-1] = request, candidate.ask(request)
        return transcript[-1][1]

    done = [] if callable(steps) else steps
    try:
        if callable(steps):
            done.extend(steps(ask))
        else:
            for step in steps:
                for request in step:
                    ask(request)
    except (Mismatch, Crashed) as error:
        return Played(done, transcript, error)
    return Played(done, transcript)


def follow(model: Model, played: Played) -> Divergence | None:
    for position, (request, reply) in enumerate(played.transcript):
        if reply is None and played.stopped:
            return Divergence(position, played.stopped)
        try:
            model.step(request, reply)
        except Mismatch as mismatch:
            return Divergence(position, mismatch)
        except InvalidInput as error:
            refusal = BadRequest(str(error))
            refusal.position = position
            raise refusal from None
    return None


class Examination:
    """One model for each convention that has explained every reply so far."""

    def __init__(self, suite: Suite, arithmetic: Arithmetic, declared: Convention) -> None:
        self.suite, self.arithmetic, self.declared, self.cases = suite, arithmetic, declared, 0
        self.models = self._fresh(suite.conventions(declared, []))

    def _fresh(self, conventions: Iterable[Convention]) -> list[Model]:
        return [self.suite.model(convention, self.arithmetic) for convention in conventions]

    @staticmethod
    def _judge(models: list[Model], played: Played) -> tuple[list[Model], Divergence | None]:
        """The models that pass, or else those that get furthest and where they stop."""
        results = [(model, follow(model, played)) for model in models]
        if passing := [model for model, divergence in results if not divergence]:
            return passing, None
        failing = [(model, divergence) for model, divergence in results if divergence]
        last = max((divergence for _, divergence in failing), key=lambda d: d.position)
        return [model for model, d in failing if d.position == last.position], last

    def take(self, played: Played) -> Divergence | None:
        if not self.cases:
            answered = [exchange for exchange in played.transcript if exchange[1]]
            self.models = self._fresh(self.suite.conventions(self.declared, answered))
        self.cases += 1
        self._before = [model.convention for model in self.models]
        self.models, divergence = self._judge(self.models, played)
        return divergence

    def shrink(
        self, candidate: Candidate, played: Played, found: Divergence
    ) -> tuple[Played, Divergence]:
        """Drop runs of steps, halving their length, for as long as no convention fits."""
        steps, budget = (
            list(played.steps[: _round(played, found) + 1]),
            limits.SHRINKING_REQUESTS.most,
        )
        width = len(steps) // 2
        while width:
            end, size = len(steps), len(steps)
            while end > 1 and budget > 0:
                start = max(end - width, 1)
                attempt = play(candidate, steps[:start] + steps[end:])
                budget -= len(attempt.transcript) * len(self._before)
                if isinstance(attempt.stopped, Crashed):
                    return played, found
                with suppress(BadRequest):
                    if again := self._judge(self._fresh(self._before), attempt)[1]:
                        played, found = attempt, again
                        steps = list(attempt.steps[: _round(attempt, again) + 1])
                end = min(start, len(steps))
            width = width // 2 or int(len(steps) < size)
        return played, found

    def report(self, failure: Failure | None = None, verdict: str | None = None) -> Report:
        best = min(self.models, key=lambda model: model.excused)
        known = self._before if failure and self.cases else [m.convention for m in self.models]
        assumed = {k: v for k, v in best.convention.items() if all(c[k] == v for c in known)}
        covered = {key: best.convention[key] for key in self.suite.coverage}
        assumed |= covered
        departures = self.suite.departures(assumed if failure else best.convention)
        matching = (
            "convention" if departures else "rounding" if best.excused or best.rounded else "exact"
        )
        verdict = verdict or (self.suite.passing or matching if best.checked else "nothing-checked")
        counts = self.cases, best.checked, best.excused, best.rounded
        return Report(
            self.suite.name,
            verdict,
            self.arithmetic.name,
            departures,
            assumed,
            *counts,
            failure,
            covered,
        )

    def failed(self, case: Case, played: Played, found: Divergence) -> Report:
        error, upto = found.error, played.transcript[: found.position + 1]
        exchanges = [
            {"request": on_wire(request, self.arithmetic)}
            | ({} if reply is None else {"reply": on_wire(reply, self.arithmetic)})
            for request, reply in upto
        ]
        if isinstance(error, Crashed):
            verdict = "timeout" if isinstance(error, TimedOut) else "crash"
            error = Mismatch("each request gets one reply of the protocol", None, str(error))
        else:
            verdict = "guarantee-broken" if error.broken_guarantee else "wrong-step"
            if upto[-1][1] is not None:
                error.fault = error.fault or self.suite.diagnose(upto, self.arithmetic)
        cause = FAULTS[error.fault] if error.fault else None
        if not cause and case.catches and verdict != "timeout":
            cause = "perhaps " + "; or ".join(FAULTS[fault] for fault in case.catches)
        values = shown(error.expected), shown(error.observed)
        failure = Failure(
            case.name, _round(played, found), error.rule, *values, error.fault, cause, exchanges
        )
        return self.report(failure, verdict)


def _round(played: Played, found: Divergence) -> int:
    return sum(end <= found.position for end in accumulate(map(len, played.steps)))


def examine(
    suite: Suite,
    candidate: Candidate,
    declared: Convention,
    *,
    effort: str = "standard",
    seed: int = 0,
    only: Iterable[Case] | str | None = None,
    progress: Callable[[], object] = lambda: None,
) -> Report:
    """Play the suite's cases, or `only` the named one, or `only` the given ones."""
    if effort not in RANDOM_CASES:
        raise InvalidInput(f"the effort is one of {', '.join(RANDOM_CASES)}, not {effort!r}")
    examination = Examination(suite, candidate.arithmetic, declared)
    cases: Iterable[Case] = suite.cases(
        candidate.arithmetic, declared, Random(seed), RANDOM_CASES[effort]
    )
    if isinstance(only, str):
        if not (cases := [case for case in cases if case.name == only]):
            raise InvalidInput(f"{suite.name} has no case {only!r} at this effort")
    elif only is not None:
        cases = only
    for case in cases:
        played = play(candidate, case.steps)
        if found := examination.take(played):
            if suite.repeatable and not isinstance(played.stopped, Crashed):
                played, found = examination.shrink(candidate, played, found)
            return examination.failed(case, played, found)
        progress()
    return examination.report()
