"""What the cache of compiled files keeps. It needs no Coq."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from mistakebound import InvalidInput
from mistakebound_proofs import Unproved
from mistakebound_proofs.coq.cache import (
    BUILDS_KEPT,
    IDLE_SECONDS,
    evict,
    fetch,
    name_for,
    record_build,
    run_folder,
    store,
)

LONG = IDLE_SECONDS + 60


def let_pass(cache, seconds):
    for path in cache.iterdir():
        os.utime(path, (then := path.stat().st_mtime - seconds, then))


def certified(cache, *keys):
    let_pass(cache, 1)
    for key in keys:
        store(cache, key, key.encode())
    record_build(cache, (name_for(key, key.encode()) for key in keys))
    evict(cache)


def keys_in(cache):
    return {file.name.partition("-")[0] for file in cache.glob("*.vo")}


def test_the_last_builds_are_kept_however_old_with_what_they_share(tmp_path):
    numbers = [str(number) for number in range(BUILDS_KEPT + 3)]
    for number in numbers:
        certified(tmp_path, "shared", number)
    assert keys_in(tmp_path) == {"shared", *numbers[3:]}
    let_pass(tmp_path, 1000 * LONG)
    evict(tmp_path)
    assert keys_in(tmp_path) == {"shared", *numbers[3:]}
    assert len(list(tmp_path.glob("build-*"))) == BUILDS_KEPT


def test_a_build_that_is_certified_again_counts_once_and_as_the_latest(tmp_path):
    for number in range(BUILDS_KEPT):
        certified(tmp_path, str(number))
    for key in ["0"] * BUILDS_KEPT + ["new"]:
        certified(tmp_path, key)
    assert keys_in(tmp_path) == {"0", "new", *map(str, range(2, BUILDS_KEPT))}


def test_files_of_no_build_stay_while_they_are_used_and_push_out_nothing(tmp_path):
    certified(tmp_path, "real")
    for key in ("used", "idle"):
        store(tmp_path, key, b"compiled")
    evict(tmp_path)
    assert keys_in(tmp_path) == {"real", "used", "idle"}
    let_pass(tmp_path, LONG)
    assert fetch(tmp_path, "used") == b"compiled"
    evict(tmp_path)
    assert keys_in(tmp_path) == {"real", "used"}


def test_what_killed_runs_and_earlier_releases_left_goes_and_nothing_else(tmp_path):
    (tmp_path / "run-killed" / "Proofs").mkdir(parents=True)
    for name in ("run-killed/Proofs/Roots.v", f"{'a' * 64}-{'b' * 64}.vo", "notes.txt"):
        (tmp_path / name).touch()
    for number in range(BUILDS_KEPT + 1):
        (tmp_path / f"build-{number}.txt").write_bytes(b"notes.txt\n\xff")
    let_pass(tmp_path, LONG)
    with run_folder(tmp_path) as going:
        evict(tmp_path)
        left = {path.name for path in tmp_path.iterdir() if not path.match("build-*")}
    assert left == {going.name, "notes.txt"}


def test_a_run_that_slept_while_its_folder_was_removed_finds_nothing(tmp_path):
    def fail_after(seconds):
        with run_folder(tmp_path):
            let_pass(tmp_path, seconds)
            evict(tmp_path)
            raise Unproved("coqc cannot find a file")

    with pytest.raises(Unproved):
        fail_after(60)
    with pytest.raises(InvalidInput, match="was removed while Coq worked"):
        fail_after(LONG)


def test_overlapping_runs_get_the_right_file_or_none(tmp_path):
    def run(number):
        keys = [str((number + step) % 23) for step in range(3)]
        for key in keys:
            assert fetch(tmp_path, key) in (None, key.encode() * 1000)
            store(tmp_path, key, key.encode() * 1000)
        record_build(tmp_path, (name_for(key, key.encode() * 1000) for key in keys))
        evict(tmp_path)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(run, range(200)))
    let_pass(tmp_path, LONG)
    evict(tmp_path)
    assert 0 < len(keys_in(tmp_path)) <= 3 * BUILDS_KEPT
