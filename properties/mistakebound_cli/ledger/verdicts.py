"""From the outcomes of tasks to evidence, and from evidence to a verdict."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from typing import Literal, get_args

import msgspec

from mistakebound_cli.ledger import workers
from mistakebound_cli.ledger.checkpoint import Checkpoint
from mistakebound_cli.ledger.counterexamples import Counterexample, find_claim
from mistakebound_cli.ledger.tasks import Outcome, Task, tasks_of
from mistakebound_cli.reading.errata import ERRATA, ORIGINS, Origin
from mistakebound_properties.claim import Claim, Effort, Refinement, Sweep, check_effort
from mistakebound_properties.claims import CLAIMS, REFINEMENTS

Verdict = Literal["refuted", "undecided", "proved", "checked", "tested"]
"""A claim's verdict is the first of these that any of its evidence has."""


class Evidence(msgspec.Struct, omit_defaults=True):
    verdict: Verdict
    summary: str
    cases: int = 0
    reached: dict[str, int] = {}
    trusted: list[str] = []
    counterexample: Counterexample | None = None
    code: str | None = None  # the refinement, if it compares public code with the specification
    prover: Literal["z3", "coq"] | None = None


class Entry(msgspec.Struct):
    id: str
    statement: str
    source: str
    expected: Literal["true", "false"]
    repair: str | None
    verdict: Verdict
    as_expected: bool
    evidence: list[Evidence]
    origin: Origin | None = None  # of a false claim


def weigh(claim: Claim, name: str, outcomes: list[Outcome], effort: Effort) -> Evidence:
    """The evidence of one check, from all its shards."""
    for outcome in outcomes:
        if found := outcome.counterexample:
            facts = ", ".join(f"{key} {value}" for key, value in found.facts.items())
            return Evidence(
                "refuted", f"a counterexample, replayed: {facts}", 1, counterexample=found
            )
    for outcome in outcomes:
        if outcome.problem:
            return Evidence("undecided", outcome.problem)
    met, tried = sum(o.met for o in outcomes), sum(o.tried for o in outcomes)
    if name == "proof":
        trusted = outcomes[0].trusted
        facts = ", ".join(trusted) or "no facts"
        summary = f"of the specification, for all sizes, in {met} solver steps, trusting {facts}"
        return Evidence("proved", summary, trusted=trusted, prover="z3")
    check = claim.checks[int(name)]
    if isinstance(check, Sweep):
        scope = check.scope.format(*check.limits_at(effort))
        return Evidence("checked" if met else "undecided", f"{met:,} cases: {scope}", met)
    counts = sum((Counter(outcome.reached) for outcome in outcomes), Counter[str]())
    reached = {hard: counts[hard] for hard in check.hard}
    if shortfall := check.shortfall(tried, met, reached):
        return Evidence("undecided", shortfall, met, reached)
    return Evidence("tested", f"{met:,} cases: {check.scope}", met, reached)


def weigh_code(refinement: Refinement, outcomes: list[Outcome], effort: Effort) -> Evidence:
    """Whether some public code agreed with its definition, and up to which sizes."""
    for outcome in outcomes:
        if outcome.problem:
            summary = f"{refinement.code} departs from the specification: {outcome.problem}"
            return Evidence("undecided", summary, code=refinement.name)
    cases = sum(outcome.met for outcome in outcomes)
    largest = {key: max(o.largest[key] for o in outcomes) for key in outcomes[0].largest}
    reached = largest | dict(sum((Counter(o.reached) for o in outcomes), Counter[str]()))
    if effort != "quick" and (shortfall := refinement.shortfall(reached)):
        return Evidence("undecided", shortfall, cases, reached, code=refinement.name)
    sizes = ", ".join(f"{key} {_size(most)}" for key, most in largest.items())
    summary = f"{cases:,} cases: {refinement.code}, as specified, up to {sizes}"
    return Evidence("tested", summary, cases, reached, code=refinement.name)


def _size(size: int) -> str:
    return f"{size:,}" if size < 10**9 else f"2^{size.bit_length() - 1}"


def entry(claim: Claim, evidence: list[Evidence]) -> Entry:
    found = {e.verdict for e in evidence}
    verdict: Verdict = next((v for v in get_args(Verdict) if v in found), "undecided")
    if "undecided" in found and not claim.true:  # a witness is only as good as the code it runs
        verdict = "undecided"
    as_expected = verdict != "undecided" and (verdict != "refuted") == claim.true
    expected: Literal["true", "false"] = "true" if claim.true else "false"
    return Entry(
        claim.id,
        claim.statement,
        claim.source,
        expected,
        claim.repair,
        verdict,
        as_expected,
        evidence,
        ERRATA[claim.id].origin if claim.id in ERRATA else None,
    )


def is_certified(entry: Entry) -> bool:
    return any(e.prover == "coq" and e.verdict != "undecided" for e in entry.evidence)


def totals(entries: list[Entry]) -> list[str]:
    """The verdicts counted, with what the papers print apart from our own false claims."""
    counts = Counter(entry.verdict for entry in entries)
    order: tuple[Verdict, ...] = ("proved", "checked", "tested", "refuted", "undecided")
    listed = ", ".join(f"{counts[verdict]} {verdict}" for verdict in order if counts[verdict])
    surprises = ", ".join(entry.id for entry in entries if not entry.as_expected)
    ending = f"Not as expected: {surprises}." if surprises else "All as expected."
    origins = Counter(entry.origin for entry in entries if entry.verdict == "refuted")
    kinds = [f"{origins[origin]} {words}" for origin, words in ORIGINS.items() if origins[origin]]
    lines = [f"Refuted: {', '.join(kinds)}."] * bool(kinds)
    if certified := sum(map(is_certified, entries)):
        lines.append(f"Coq's kernel has checked the theorem for {certified} of the claims.")
    return [*lines, f"{listed}. {ending}"]


def verify(
    ids: Iterable[str] = (),
    *,
    effort: Effort = "standard",
    jobs: int = 1,
    scheduler: str | None = None,
    checkpoint: Path | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Entry]:
    """Gather the evidence for these claims, or for all. `progress` first hears what was resumed."""
    check_effort(effort)
    claims = [find_claim(id) for id in dict.fromkeys(ids) or CLAIMS]
    tasks = list(dict.fromkeys(task for claim in claims for task in tasks_of(claim, effort)))
    store = checkpoint and Checkpoint(checkpoint, f"{workers.fingerprint()}-{effort}", tasks)
    done: dict[Task, Outcome] = dict(store.done) if store else {}
    progress(len(done), len(tasks))
    left = [task for task in tasks if task not in done]
    for task, outcome in workers.run_tasks(left, effort, jobs, scheduler):
        done[task] = outcome
        if store and not (outcome.counterexample or outcome.problem):  # those are looked at again
            store.put(task, outcome)
        progress(len(done), len(tasks))
    if store:
        store.clear()

    def evidence(claim: Claim) -> list[Evidence]:
        found = []
        for (subject, check), shards in groupby(tasks_of(claim, effort), key=lambda task: task[:2]):
            outcomes = [done[task] for task in shards]
            if check == "code":
                found.append(weigh_code(REFINEMENTS[subject], outcomes, effort))
            else:
                found.append(weigh(claim, check, outcomes, effort))
        return found

    return [entry(claim, evidence(claim)) for claim in claims]
