"""The conftest.py of the mutated copy: it tries each mutant in a fork of one pytest session.

mutmut's own loop starts pytest afresh for every mutant, which takes several times as long.
"""

import gc
import json
import os
import resource
import signal
from functools import _lru_cache_wrapper
from pathlib import Path
from random import Random

import pytest
from _pytest.runner import runtestprotocol
from hypothesis import Phase, settings

settings.register_profile("mutation", phases=[Phase.generate])  # a kill needs no shrinking
settings.load_profile("mutation")


@pytest.fixture
def examples():
    return Path(os.environ["EXAMPLES"])


def passes(items):
    pairs = zip(items, [*items[1:], None], strict=True)
    return not any(r.failed for a, b in pairs for r in runtestprotocol(a, log=False, nextitem=b))


def verdict(mutant, items, seconds):
    if not items:
        return "survived"
    if not (child := os.fork()):
        try:
            from mutmut.mutation.trampoline import set_mutant_under_test

            resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
            signal.setitimer(signal.ITIMER_PROF, 1 + 3 * seconds)  # CPU time, so load cannot kill
            set_mutant_under_test(mutant)
            os._exit(0 if passes(items) else 1)
        finally:
            os._exit(2)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {0: "survived", 1: "killed", -signal.SIGPROF: "timeout"}.get(code, "crashed")


def pytest_runtestloop(session):
    if "VERDICTS" not in os.environ:
        return None
    import mistakebound

    assert Path.cwd() in Path(mistakebound.__file__).parents
    assert passes(session.items), "the tests must pass without a mutant"
    for item in gc.get_objects():  # what a cache remembers would hide a mutant
        if isinstance(item, _lru_cache_wrapper) and item.__module__.startswith("mistakebound"):
            item.cache_clear()
    gc.freeze()
    stats = json.loads(Path("mutmut-stats.json").read_text())
    seconds, items = stats["duration_by_test"], {item.nodeid: item for item in session.items}
    metas = sorted(Path().rglob("*.meta"))
    mutants = [name for meta in metas for name in json.loads(meta.read_text())["exit_code_by_key"]]
    Random(0).shuffle(mutants)  # so that an unfinished run is a fair sample
    with open(os.environ["VERDICTS"], "a", buffering=1) as verdicts:
        for mutant in mutants:
            if f"{mutant} " in Path(verdicts.name).read_text():
                continue
            function = mutant.partition("__mutmut_")[0]
            tests = sorted(
                stats["tests_by_mangled_function_name"].get(function, ()), key=seconds.get
            )
            found = verdict(mutant, [items[test] for test in tests], sum(map(seconds.get, tests)))
            print(mutant, found, file=verdicts)
    return True
