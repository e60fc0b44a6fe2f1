"""The ledger's units of work. Each is plain data, so that any process can run it."""

import traceback
from ctypes import ArgumentError
from typing import NamedTuple

import msgspec

from mistakebound_cli.ledger.counterexamples import Counterexample, counterexample
from mistakebound_proofs import THEOREMS, Unproved
from mistakebound_proofs.kernel import Theorem
from mistakebound_proofs.kernel.solver import ONE_THREAD
from mistakebound_properties.claim import Claim, Effort
from mistakebound_properties.claims import CLAIMS, REFINEMENTS
from mistakebound_properties.refinement.harness import compare
from mistakebound_properties.search import search, shards


class Task(NamedTuple):
    subject: str  # a claim's id, or a refinement's name, which claims share
    check: str  # "witness", "proof", "code", or the position of a check
    shard: int = 0


class Outcome(msgspec.Struct):
    tried: int = 0
    met: int = 0
    reached: dict[str, int] = {}
    largest: dict[str, int] = {}
    trusted: list[str] = []
    counterexample: Counterexample | None = None
    problem: str | None = None  # why this decides nothing


def theorem_of(claim: Claim) -> Theorem | None:
    """The proof of the claim's own statement. One of anything else is never counted."""
    theorem = THEOREMS.get(claim.id)
    if theorem and (
        theorem.statement is not claim.formal or theorem.statement.text != claim.statement
    ):
        raise Unproved(f"{theorem.name} proves another statement than {claim.id} makes")
    return theorem


def tasks_of(claim: Claim, effort: Effort) -> list[Task]:
    parts = range(shards(effort))
    code = [Task(r.name, "code", s) for r in dict.fromkeys(claim.code) for s in parts]
    if not claim.true:
        return [Task(claim.id, "witness"), *code]
    proof = [Task(claim.id, "proof")] * (claim.id in THEOREMS)
    checks = [Task(claim.id, str(c), s) for c in range(len(claim.checks)) for s in parts]
    return proof + checks + code


def _run(task: Task, effort: Effort) -> Outcome:
    if task.check == "code":
        compared = compare(REFINEMENTS[task.subject], effort, task.shard)
        counts = compared.cases, compared.cases, dict(compared.hard), compared.largest
        return Outcome(*counts, problem=compared.disagreement)
    claim = CLAIMS[task.subject]
    if task.check == "witness":
        found = counterexample(claim, claim.witness)
        problem = None if found else "the stored counterexample does not refute the claim"
        return Outcome(1, 1, counterexample=found, problem=problem)
    if task.check == "proof" and (theorem := theorem_of(claim)):
        steps, trusted = theorem.check()
        return Outcome(steps, steps, trusted=trusted)
    seen = search(claim.judge, claim.checks[int(task.check)], effort, task.shard)
    found = None if seen.counterexample is None else counterexample(claim, seen.counterexample)
    return Outcome(
        seen.tried, seen.met, dict(seen.reached), counterexample=found, problem=seen.limit
    )


def run_task(task: Task, effort: Effort) -> Outcome:
    try:
        with ONE_THREAD:
            return _run(task, effort)
    except Unproved as error:
        return Outcome(problem=f"the proof fails: {error}")
    except (MemoryError, OSError):  # the machine's faults say nothing about a claim
        raise
    except Exception as error:  # one broken check must not hide the other verdicts
        if isinstance(error, ArgumentError) and "KeyboardInterrupt" in str(error):
            raise KeyboardInterrupt from None  # ctypes wraps one that comes during a call to z3
        where = traceback.extract_tb(error.__traceback__)[-1]
        return Outcome(problem=f"the check raised {error!r} in {where.name}")
