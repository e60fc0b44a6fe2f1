"""The ledger's units of work. Each is plain data, so that any process can run it."""

import threading
import traceback
from typing import NamedTuple

import msgspec

from mistakebound_cli.ledger.counterexamples import Counterexample, counterexample
from mistakebound_proofs import THEOREMS, Unproved
from mistakebound_properties.claim import Claim, Effort
from mistakebound_properties.claims import CLAIMS
from mistakebound_properties.search import search, shards

_ALONE = threading.Lock()  # Arb's precision and z3's context are shared by a process's threads


class Task(NamedTuple):
    claim: str
    check: str  # "witness", "proof", or the position of a check
    shard: int = 0


class Outcome(msgspec.Struct):
    tried: int = 0
    met: int = 0
    reached: dict[str, int] = {}
    trusted: list[str] = []
    counterexample: Counterexample | None = None
    problem: str | None = None  # why this decides nothing


def tasks_of(claim: Claim, effort: Effort) -> list[Task]:
    if not claim.true:
        return [Task(claim.id, "witness")]
    checks = range(len(claim.checks))
    proof = [Task(claim.id, "proof")] * (claim.id in THEOREMS)
    return proof + [Task(claim.id, str(c), s) for c in checks for s in range(shards(effort))]


def run_task(task: Task, effort: Effort) -> Outcome:
    claim = CLAIMS[task.claim]
    try:
        with _ALONE:
            if task.check == "witness":
                found = counterexample(claim, claim.witness)
                problem = None if found else "the stored counterexample does not refute the claim"
                return Outcome(1, 1, counterexample=found, problem=problem)
            if task.check == "proof":
                steps, trusted = THEOREMS[claim.id].check()
                return Outcome(steps, steps, trusted=trusted)
            seen = search(claim.judge, claim.checks[int(task.check)], effort, task.shard)
            found = (
                None if seen.counterexample is None else counterexample(claim, seen.counterexample)
            )
            return Outcome(seen.tried, seen.met, dict(seen.reached), [], found, seen.limit)
    except Unproved as error:
        return Outcome(problem=f"the proof fails: {error}")
    except Exception as error:  # one broken check must not hide the other verdicts
        where = traceback.extract_tb(error.__traceback__)[-1]
        return Outcome(problem=f"the check raised {error!r} in {where.name}")
