"""Running Coq's programs, in a folder that belongs to one run."""

import subprocess
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from graphlib import TopologicalSorter
from pathlib import Path

from mistakebound import InvalidInput
from mistakebound_proofs.coq.cache import digest, fetch, name_for, run_folder, store, users_cache
from mistakebound_proofs.coq.installation import Coq, Program, installed
from mistakebound_proofs.coq.sources import ROOT, Files
from mistakebound_proofs.kernel import Unproved

STANDARD_LIBRARY = "From Coq Require Bool ConstructiveEpsilon FinFun Lia List Lra Reals ZArith.\n"
"""The parts of it that the proofs rest on."""

_FINGERPRINTS = dict[Coq, bytes]()


class Workshop:
    """Threads start the programs and wait for them. An interruption reaches only the main thread,
    so it cannot come between starting a program and noting it down."""

    def __init__(self, coq: Coq, folder: Path, cache: Path, jobs: int) -> None:
        self.coq, self.folder, self._cache = coq, folder, cache
        self.pool = ThreadPoolExecutor(jobs)
        self.cached = set[str]()
        """The name in the cache of each file that has been built."""
        self._started = list[subprocess.Popen[bytes]]()
        self._starting, self._is_open = threading.Lock(), True

    def close(self) -> None:
        with self._starting:
            self._is_open = False
            for process in self._started:
                process.kill()
        self.pool.shutdown(cancel_futures=True)

    def run(self, program: Program, *arguments: str) -> str:
        """Its answer, apart from its warnings. Call it through `pool`."""
        # Warnings would crowd out coqc's errors, and can end up in an answer that is redirected.
        quietly = ("-w", "-all") if program == "coqc" else ()
        with self._starting:
            if not self._is_open:
                raise CancelledError
            process = subprocess.Popen(
                [*getattr(self.coq, program), *quietly, "-Q", ".", ROOT, *arguments],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
            self._started.append(process)
        output, errors = (stream.decode(errors="replace") for stream in process.communicate())
        status = process.returncode
        if status < 0:  # as when memory runs out, which says nothing about a proof
            raise InvalidInput(f"{program} was ended by signal {-status}, and has decided nothing")
        if status:
            raise Unproved(f"{program} says: {' '.join((errors or output).split())[:600]}")
        return errors + output if program == "coqchk" else output  # it answers on standard error

    def write(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, "utf-8")

    def compile(self, path: str) -> bytes:
        self.run("coqc", "-noglob", path)
        return (self.folder / f"{path}o").read_bytes()

    def _dependencies(self, files: Files) -> dict[str, list[str]]:
        """coqdep writes a rule for make about each file. It may also name files of Coq's own."""
        found = {}
        for line in self.run("coqdep", *files).splitlines():
            targets, _, needs = line.partition(": ")
            if (path := targets.partition(" ")[0].removesuffix("o")) in files:
                sources = (need[:-1] for need in needs.split() if need.endswith(".vo"))
                found[path] = [source for source in sources if source in files]
        return found

    def _fingerprint(self) -> bytes:
        """Once compiled, a file has Coq's version and a hash of each library that it loads. Rocq's
        standard library is a package of its own, and can change while the version does not."""
        if self.coq not in _FINGERPRINTS:
            self.write("Fingerprint.v", STANDARD_LIBRARY)
            _FINGERPRINTS[self.coq] = self.compile("Fingerprint.v")
        return _FINGERPRINTS[self.coq]

    def _from_cache_or_coq(self, path: str, key: str) -> bytes:
        if compiled := fetch(self._cache, key):
            (self.folder / f"{path}o").write_bytes(compiled)
        else:
            store(self._cache, key, compiled := self.compile(path))
        self.cached.add(name_for(key, compiled))
        return compiled

    def build(self, files: Files, advance: Callable[[], object] = lambda: None) -> None:
        """Compile them all, calling `advance` after each."""
        for path, text in files.items():
            self.write(path, text)
        this_coq = self.pool.submit(self._fingerprint).result()
        dependencies = self.pool.submit(self._dependencies, files).result()
        order = TopologicalSorter(dependencies)
        order.prepare()
        compiled, running = dict[str, bytes](), dict[Future[bytes], str]()
        while order.is_active():
            for path in order.get_ready():
                inputs = (compiled[need] for need in dependencies[path])
                key = digest(this_coq, path.encode(), files[path].encode(), *inputs)
                running[self.pool.submit(self._from_cache_or_coq, path, key)] = path
            finished = next(as_completed(running))
            path = running.pop(finished)
            compiled[path] = finished.result()
            order.done(path)
            advance()


@contextmanager
def opened(jobs: int, cache: Path | None = None) -> Iterator[Workshop]:
    """Whatever still runs at the end is killed. It adds to the cache, and evicts nothing."""
    coq, cache = installed(), cache or users_cache()
    with run_folder(cache) as folder, closing(Workshop(coq, folder, cache, jobs)) as workshop:
        yield workshop
