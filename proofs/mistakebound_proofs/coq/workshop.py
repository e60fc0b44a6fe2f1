"""Running Coq's programs, in a folder that belongs to one run.

Compiled files are shared between runs through a cache. Each is kept under a hash of all that went
into it and a hash of itself, so one that is stale or damaged is never used.
"""

import asyncio
import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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
    def __init__(self, folder: Path, cache: Path, jobs: int) -> None:
        self.folder, self._cache, self._slots = folder, cache, asyncio.Semaphore(jobs)

    async def run(self, program: str, *arguments: str) -> str:
        """What it prints. It is killed if the run is given up."""
        async with self._slots:
            process = await asyncio.create_subprocess_exec(
                *(program, "-Q", ".", ROOT, *arguments),
                cwd=self.folder,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
            try:
                output = (await process.communicate())[0].decode(errors="replace")
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                status = await process.wait()
        if status < 0:  # as when memory runs out, which says nothing about a proof
            raise InvalidInput(f"{program} was ended by signal {-status}, and has decided nothing")
        if status:
            raise Unproved(f"{program} says: {' '.join(output.split())[:600]}")
        return output

    def write(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(exist_ok=True)
        (self.folder / path).write_text(text, "utf-8")

    async def compile(self, path: str) -> bytes:
        await self.run("coqc", "-noglob", path)
        return (self.folder / f"{path}o").read_bytes()

    async def _dependencies(self, files: Files) -> dict[str, list[str]]:
        """coqdep writes a rule for make about each file."""
        found = {}
        for line in (await self.run("coqdep", *files)).splitlines():
            targets, _, needs = line.partition(": ")
            if (path := targets.partition(" ")[0].removesuffix("o")) in files:
                found[path] = [need[:-1] for need in needs.split() if need.endswith(".vo")]
        return found

    async def _from_cache_or_coq(self, path: str, key: str) -> bytes:
        for stored in self._cache.glob(f"{key}-*.vo"):
            if stored.stem == f"{key}-{_digest(compiled := stored.read_bytes())}":
                (self.folder / f"{path}o").write_bytes(compiled)
                return compiled
        compiled = await self.compile(path)
        (self._cache / f"{key}-{_digest(compiled)}.vo").write_bytes(compiled)
        return compiled

    async def build(self, files: Files, advance: Callable[[], object] = lambda: None) -> None:
        """Compile them all, calling `advance` after each."""
        for path, text in {**files, "Empty.v": ""}.items():
            self.write(path, text)
        this_coq = await self.compile("Empty.v")  # it has the version, and a hash of the prelude
        dependencies = await self._dependencies(files)
        tasks: dict[str, asyncio.Task[bytes]] = {}

        async def build_one(path: str) -> bytes:
            inputs = [await tasks[need] for need in dependencies[path]]
            key = _digest(this_coq, path.encode(), files[path].encode(), *inputs)
            compiled = await self._from_cache_or_coq(path, key)
            advance()
            return compiled

        for path in TopologicalSorter(dependencies).static_order():
            tasks[path] = asyncio.create_task(build_one(path))
        await asyncio.gather(*tasks.values())


@contextmanager
def opened(jobs: int) -> Iterator[Workshop]:
    cache = usable_cache()
    with tempfile.TemporaryDirectory(prefix="run-", dir=cache) as folder:
        yield Workshop(Path(folder), cache, jobs)
