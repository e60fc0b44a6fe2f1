"""Running Coq's programs, in a folder that belongs to one run.

Compiled files are shared between runs through a cache. Each is kept under a hash of all that went
into it and a hash of itself, so one that is stale or damaged is never used.
"""

import hashlib
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from graphlib import TopologicalSorter
from pathlib import Path

import platformdirs

from mistakebound import InvalidInput
from mistakebound_proofs.coq.sources import ROOT, Files
from mistakebound_proofs.kernel import Unproved

PROGRAMS = ("coqc", "coqdep", "coqchk")


def usable_cache() -> Path:
    """The user's cache. It is refused if it cannot be written, or if there is no Coq."""
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        raise InvalidInput(
            f"this needs Coq 8.16, and {missing[0]} is not on the PATH. On Debian 12, install it "
            "with: sudo apt-get install coq"
        )
    cache = platformdirs.user_cache_path("mistakebound") / "coq"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache).close()
    except OSError as error:
        raise InvalidInput(
            f"cannot use {cache} for Coq's files: {error.strerror}. Set XDG_CACHE_HOME to a folder "
            "that can be written."
        ) from None
    return cache


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


class Workshop:
    """Threads start the programs and wait for them. An interruption reaches only the main thread,
    so it cannot come between starting a program and noting it down."""

    def __init__(self, folder: Path, cache: Path, jobs: int) -> None:
        self.folder, self._cache, self.pool = folder, cache, ThreadPoolExecutor(jobs)
        self._started = list[subprocess.Popen[bytes]]()
        self._starting, self._is_open = threading.Lock(), True

    def close(self) -> None:
        with self._starting:
            self._is_open = False
            for process in self._started:
                process.kill()
        self.pool.shutdown(cancel_futures=True)

    def run(self, program: str, *arguments: str) -> str:
        """What it prints. Call it through `pool`."""
        with self._starting:
            if not self._is_open:
                raise CancelledError
            process = subprocess.Popen(
                [program, "-Q", ".", ROOT, *arguments],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            self._started.append(process)
        output, status = process.communicate()[0].decode(errors="replace"), process.returncode
        if status < 0:  # as when memory runs out, which says nothing about a proof
            raise InvalidInput(f"{program} was ended by signal {-status}, and has decided nothing")
        if status:
            raise Unproved(f"{program} says: {' '.join(output.split())[:600]}")
        return output

    def write(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(exist_ok=True)
        (self.folder / path).write_text(text, "utf-8")

    def compile(self, path: str) -> bytes:
        self.run("coqc", "-noglob", path)
        return (self.folder / f"{path}o").read_bytes()

    def _dependencies(self, files: Files) -> dict[str, list[str]]:
        """coqdep writes a rule for make about each file."""
        found = {}
        for line in self.run("coqdep", *files).splitlines():
            targets, _, needs = line.partition(": ")
            if (path := targets.partition(" ")[0].removesuffix("o")) in files:
                found[path] = [need[:-1] for need in needs.split() if need.endswith(".vo")]
        return found

    def _from_cache_or_coq(self, path: str, key: str) -> bytes:
        for stored in self._cache.glob(f"{key}-*.vo"):
            if stored.stem == f"{key}-{_digest(compiled := stored.read_bytes())}":
                (self.folder / f"{path}o").write_bytes(compiled)
                return compiled
        compiled = self.compile(path)
        (self._cache / f"{key}-{_digest(compiled)}.vo").write_bytes(compiled)
        return compiled

    def build(self, files: Files, advance: Callable[[], object] = lambda: None) -> None:
        """Compile them all, calling `advance` after each."""
        for path, text in {**files, "Empty.v": ""}.items():
            self.write(path, text)
        # An empty file, once compiled, has Coq's version and a hash of its prelude.
        this_coq = self.pool.submit(self.compile, "Empty.v").result()
        dependencies = self.pool.submit(self._dependencies, files).result()
        order = TopologicalSorter(dependencies)
        order.prepare()
        compiled, running = dict[str, bytes](), dict[Future[bytes], str]()
        while order.is_active():
            for path in order.get_ready():
                inputs = (compiled[need] for need in dependencies[path])
                key = _digest(this_coq, path.encode(), files[path].encode(), *inputs)
                running[self.pool.submit(self._from_cache_or_coq, path, key)] = path
            finished = next(as_completed(running))
            path = running.pop(finished)
            compiled[path] = finished.result()
            order.done(path)
            advance()


@contextmanager
def opened(jobs: int, cache: Path | None = None) -> Iterator[Workshop]:
    """Whatever still runs at the end is killed."""
    cache = cache or usable_cache()
    with (
        tempfile.TemporaryDirectory(prefix="run-", dir=cache) as folder,
        closing(Workshop(Path(folder), cache, jobs)) as workshop,
    ):
        yield workshop
