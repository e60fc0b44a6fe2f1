"""From a conjecture's tasks to its verdict."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from mistakebound import InvalidInput, LimitExceeded, Undecided
from mistakebound.language.evaluation import TooLarge
from mistakebound.numbers.exact import Number
from mistakebound_properties.conjectures.conjecture import (
    Conjecture,
    Setting,
    Unbounded,
    conjecture_of,
)
from mistakebound_properties.conjectures.counterexample import CLAIM, Trial, trial_at
from mistakebound_properties.conjectures.learner_runs import claim_about, trial_for
from mistakebound_properties.conjectures.learner_search import learner_boxes, run_stage
from mistakebound_properties.conjectures.learners import Factory, Subject
from mistakebound_properties.conjectures.search import (
    CLOSEST,
    KINDS,
    OUTSIDE,
    Close,
    Stage,
    Tally,
    Task,
    boxes,
    run_task,
    shrunk,
)
from mistakebound_properties.harness.assertions import fact_text
from mistakebound_properties.harness.effort import Effort, check_effort, shards
from mistakebound_properties.harness.kinds import Claim

Runner = Callable[[list[Task], Effort], Iterable[tuple[Task, Tally]]]


@dataclass(frozen=True)
class Finding:
    verdict: Literal["checked", "refuted", "undecided"]
    cases: int  # the settings at which the statement was decided
    apart: dict[str, int]  # the others, by why
    reasons: dict[str, str]  # an instance of each
    swept: list[Setting]  # every setting within one of these was tried
    largest: Setting | None  # in each respect, among those at which it held
    closest: list[Close]  # the small settings with the least room, and then the large ones
    counterexample: Trial | None
    complete: list[Setting] | None = None  # for a user's learner: where its search was complete


def _here(tasks: list[Task], effort: Effort) -> Iterable[tuple[Task, Tally]]:
    return ((task, run_task(task, effort)) for task in tasks)


def _refuse_if_too_large(tallies: list[Tally]) -> None:
    """A formula that no setting can evaluate is at fault itself."""
    for tally in tallies:
        if reason := tally.reasons.get(KINDS[TooLarge]):
            raise LimitExceeded(reason)


def investigate(
    conjecture: Conjecture, effort: Effort, run: Runner = _here, subject: Subject | None = None
) -> Finding:
    """About Algorithm 1, or else the `subject`. The order in which tasks finish changes nothing."""
    check_effort(effort)
    tallies, closest, refuted = list[Tally](), list[Close](), None
    stage: Stage
    for stage in ("sweep", "hunt"):
        if subject:
            done = [run_stage(conjecture, subject, stage, effort)]
        else:
            tasks = [Task(conjecture, stage, shard) for shard in range(shards(effort))]
            done = list(map(dict(run(tasks, effort)).__getitem__, tasks))
        tallies += done
        closest += sorted({close for tally in done for close in tally.closest})[:CLOSEST]
        refuted = min((t.refuted_at for t in tallies if t.refuted_at), default=None)
        if refuted:
            refuted = shrunk(conjecture, refuted, subject)
            break
        if not any(tally.held for tally in tallies):
            _refuse_if_too_large(tallies)
    held = set[Setting]().union(*(tally.held for tally in tallies))
    apart = Counter({s: why for tally in tallies for s, why in tally.apart.items()}.values())
    reasons = {why: text for tally in reversed(tallies) for why, text in tally.reasons.items()}
    finished = not refuted and not any(tally.gave_up for tally in tallies)
    bounded = KINDS[Unbounded] not in reasons
    swept = learner_boxes(conjecture, subject, effort) if subject else boxes(conjecture, effort)
    trial = None
    if refuted:
        trial = (
            trial_for(conjecture, refuted, subject) if subject else trial_at(conjecture, refuted)
        )
    return Finding(
        "refuted" if refuted else "checked" if held and finished and bounded else "undecided",
        len(held) + bool(refuted),
        {why: apart[why] for why in (OUTSIDE, *KINDS.values()) if apart[why]},
        reasons,
        [Setting(*box) for box in swept] if finished else [],
        Setting(*map(max, zip(*held, strict=True))) if held else None,
        [] if refuted else closest,
        trial,
        subject.complete() if subject else None,
    )


class Refuted(AssertionError):
    """A conjecture fails at `N`, `k` and `l`, where a comparison has sides `left` and `right`."""

    def __init__(self, trial: Trial, claim: Claim = CLAIM) -> None:
        violation = claim.violation(trial)
        if violation is None:
            raise InvalidInput("the conjecture holds on this trial")
        self.N, self.k, self.l = setting = Setting(trial.N, trial.k, trial.l)
        self.left, self.right = violation.facts["left"], violation.facts["right"]
        self.run = violation.rounds
        rows = [
            ", ".join(f"{key} {fact_text(v)}" for key, v in row.items()) for row in self.run[:20]
        ]
        rows += [f"… and {len(self.run) - 20:,} more rounds"] * (len(self.run) > 20)
        sides = f"{fact_text(self.left)} and {fact_text(self.right)}"
        found = f"in {violation.facts['comparison']}, the sides are {sides}"
        found += f": exactly, {violation.given['exactly']}" if "exactly" in violation.given else ""
        super().__init__(
            "\n  ".join([f"{trial.conjecture.text}: false at {setting}", found, *rows])
        )


def assert_conjecture(
    statement: object,
    *,
    where: object = None,
    potential: Literal["binomial", "exponential"] = "binomial",
    beta: Number | None = None,
    term: object = None,
    effort: Effort = "standard",
    learner: Factory | None = None,
) -> Finding:
    """Return the evidence, or raise `Refuted` or `Undecided`. A formula is text or sympy's.

    `learner` makes your own learner, from those of `experts`, `budget` and `lies` it names.

    With a learner, a setting counts only if its search was complete, or if no worse run could
    change the statement's truth. The others are counted apart as "only a lower bound".

    A sympy symbol is known by its name, so your own will do. sympy's `binomial` is read as C, which
    is 0 for a negative n.

    The evidence has `verdict`, `cases`, `apart`, `swept`, `largest`, `closest` and `complete`,
    which `mistakebound conjecture --help` describes. `Refuted` is an `AssertionError`.
    """
    __tracebackhide__ = True
    check_effort(effort)
    subject = None if learner is None else Subject(learner, effort)
    name = getattr(learner, "__name__", type(learner).__name__) if subject else None
    conjecture = conjecture_of(statement, where, potential, beta, term, name)
    finding = investigate(conjecture, effort, subject=subject)
    if finding.counterexample:
        raise Refuted(finding.counterexample, claim_about(subject) if subject else CLAIM)
    if finding.verdict == "undecided":
        counts = ", ".join(f"{why}: {count:,}" for why, count in finding.apart.items())
        raise Undecided(
            "\n".join([f"the conjecture is undecided ({counts})", *finding.reasons.values()])
        )
    return finding
