"""Running tasks here, on several cores or on a Dask cluster, and resuming an interrupted run."""

import hashlib
import importlib
import importlib.metadata
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

import msgspec

from mistakebound import InvalidInput
from mistakebound_oracle.extras import optional
from mistakebound_oracle.files.text import write_whole
from mistakebound_oracle.ledger.tasks import Outcome, Task, run_task
from mistakebound_properties.claim import Effort

PACKAGES = ("mistakebound", "mistakebound_properties", "mistakebound_proofs", "mistakebound_oracle")
LIBRARIES = ("hypothesis", "numpy", "python-flint", "sympy", "z3-solver")


@cache
def fingerprint() -> str:
    """Of the source, the libraries that decide verdicts, and the version of Python."""
    versions = [sys.version_info[:2], *map(importlib.metadata.version, LIBRARIES)]
    digest = hashlib.sha256(repr(versions).encode())
    for package in PACKAGES:
        root = Path(importlib.import_module(package).__path__[0])
        for path in sorted(root.rglob("*.py")):
            digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


class Checkpoint:
    """One file for each finished task, named for the code that ran it."""

    def __init__(self, folder: Path, effort: Effort) -> None:
        self._folder, self._prefix = folder, f"{fingerprint()}-{effort}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidInput(f"cannot use {folder} for --checkpoint: {error.strerror}") from None

    def _path(self, task: Task) -> Path:
        return self._folder / f"{self._prefix}-{task.claim}-{task.check}-{task.shard}.json"

    def get(self, task: Task) -> Outcome | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._path(task).read_bytes(), type=Outcome)
        return None

    def put(self, task: Task, outcome: Outcome) -> None:
        write_whole(self._path(task), msgspec.json.encode(outcome))

    def clear(self, tasks: list[Task]) -> None:
        for task in tasks:
            self._path(task).unlink(missing_ok=True)
        with suppress(OSError):
            self._folder.rmdir()  # only if nothing else is in it


def _remote(task: Task, effort: Effort, code: str) -> tuple[Task, Outcome]:
    if fingerprint() != code:
        raise InvalidInput("a worker has other code or libraries. Install the same on every one.")
    return task, run_task(task, effort)


def run_tasks(
    tasks: list[Task], effort: Effort, jobs: int, scheduler: str | None
) -> Iterator[tuple[Task, Outcome]]:
    """In the order in which they finish."""
    if jobs == 1 and scheduler is None:
        yield from ((task, run_task(task, effort)) for task in tasks)
        return
    joblib = optional("joblib", "cluster" if scheduler else "parallel")
    with ExitStack() as stack:
        if scheduler is not None:
            distributed = optional("distributed", "cluster")
            try:
                client = stack.enter_context(distributed.Client(scheduler, timeout=10))
            except (OSError, ValueError) as error:
                raise InvalidInput(
                    f"cannot reach a Dask scheduler at {scheduler}: {error}"
                ) from None
            stack.enter_context(joblib.parallel_config(backend="dask", client=client))
        parallel = joblib.Parallel(
            -1 if scheduler else jobs, batch_size=1, return_as="generator_unordered"
        )
        yield from parallel(joblib.delayed(_remote)(task, effort, fingerprint()) for task in tasks)
