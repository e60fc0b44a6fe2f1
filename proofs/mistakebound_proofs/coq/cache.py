"""The folder through which runs share compiled files, and the rule for what it keeps.

    KEY-HASH.vo       a compiled file, under a hash of all that went into it and a hash of itself
    build-HASH.txt    the names of the compiled files of one certified build
    run-*/            the folder of one run, into which it copies what it needs

There are no locks. A file that is stale or damaged is never used, and one that another run has just
removed is compiled again.
"""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from mistakebound import InvalidInput
from mistakebound_proofs.kernel import Unproved

BUILDS_KEPT = 4

IDLE_SECONDS = 3600
"""Until then, what belongs to no certified build may be of use to a run that is still going, or to
the next try after one that failed."""

INTACT = "intact"
"""An empty file in a run's folder, which is the first to go if another run removes the folder."""


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def users_cache() -> Path:
    """It is refused if it cannot be written."""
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


def name_for(key: str, compiled: bytes) -> str:
    return f"{key}-{digest(compiled)}.vo"


def fetch(cache: Path, key: str) -> bytes | None:
    """The compiled file with that key, if it is there and whole. It counts as used now."""
    for stored in cache.glob(f"{key}-*.vo"):
        with suppress(OSError):
            if stored.name == name_for(key, compiled := stored.read_bytes()):
                os.utime(stored)
                return compiled
    return None


def store(cache: Path, key: str, compiled: bytes) -> None:
    (cache / name_for(key, compiled)).write_bytes(compiled)


@contextmanager
def run_folder(cache: Path) -> Iterator[Path]:
    """A run that slept for long can find its folder gone. That says nothing about a proof."""
    with tempfile.TemporaryDirectory(prefix="run-", dir=cache) as name:
        folder = Path(name)
        (folder / INTACT).touch()
        try:
            yield folder
        except (Unproved, OSError):
            if (folder / INTACT).exists():
                raise
            raise InvalidInput(f"{folder} was removed while Coq worked in it. Run again.") from None


def record_build(cache: Path, names: Iterable[str]) -> None:
    """Note that these compiled files make up the latest certified build."""
    listing = "\n".join(sorted(names)).encode()
    with suppress(OSError):
        (cache / f"build-{digest(listing)}.txt").write_bytes(listing)


def _last_used(cache: Path, pattern: str) -> dict[Path, float]:
    times = {}
    for path in cache.glob(pattern):
        with suppress(OSError):
            times[path] = path.stat().st_mtime
    return times


def _files_of(builds: Iterable[Path]) -> set[str]:
    names = set[str]()
    for build in builds:
        with suppress(OSError):
            names.update(build.read_text("ascii", errors="replace").split())
    return names


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def evict(cache: Path) -> None:
    """Keep the last few certified builds. Earlier ones go now, and all else once it is idle."""
    long_ago = time.time() - IDLE_SECONDS
    certified = _last_used(cache, "build-*.txt")
    latest_first = sorted(certified, key=certified.__getitem__, reverse=True)
    recent, earlier = latest_first[:BUILDS_KEPT], latest_first[BUILDS_KEPT:]
    kept, superseded = _files_of(recent), _files_of(earlier)
    for file, used in _last_used(cache, "*-*.vo").items():
        if file.name not in kept and (file.name in superseded or used < long_ago):
            _remove(file)
    for build in earlier:
        _remove(build)
    for folder, used in _last_used(cache, "run-*").items():
        if used < long_ago:
            _remove(folder / INTACT)
            shutil.rmtree(folder, ignore_errors=True)
