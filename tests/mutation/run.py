"""Mutation testing of reference/, on a copy in the directory given. Exits 1 below 95% killed.

mutmut writes the mutants and finds the tests that reach each; judge.py tries them. A run resumes
from verdicts.txt in that directory, and lists the survivors in survivors.diff.
"""

import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
TARGET = 0.95


def judge(verdicts):
    """mutmut knows a source root only by the name src."""
    for source, copy in (("reference", "src"), ("tests/reference", "tests/reference")):
        shutil.copytree(ROOT / source, copy, dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", ".")
    shutil.copy(ROOT / "tests/extras.py", "tests")
    shutil.copy(ROOT / "tests/mutation/judge.py", "tests/conftest.py")
    Path("mutants/mutmut-stats.json").unlink(missing_ok=True)
    verdicts.touch()
    os.environ |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "OPENBLAS_NUM_THREADS": "1"}
    os.environ["EXAMPLES"] = str(ROOT / "docs/examples")
    subprocess.run([sys.executable, "-m", "mutmut", "run", "*.x_majority__mutmut_1"], check=True)
    options = "-q --tb=no --assert=plain --capture=no --ignore=tests/reference/test_long_runs.py"
    environment = os.environ | {"VERDICTS": str(verdicts), "PYTHONPATH": "src"}
    command = [sys.executable, "-m", "pytest", *options.split()]
    subprocess.run(command, cwd="mutants", env=environment, check=True)


def report(verdicts):
    from mutmut.mutation.diff_apply import get_diff_for_mutant

    found = dict(line.split() for line in verdicts.read_text().splitlines())
    alive = sorted(name for name in found if found[name] not in ("killed", "timeout"))
    killed = len(found) - len(alive)
    print(dict(Counter(found.values())))
    print(f"Killed {killed} of {len(found)}: {killed / len(found):.1%}.", flush=True)
    Path("survivors.diff").write_text("".join(f"# {n}\n{get_diff_for_mutant(n)}\n" for n in alive))
    return killed >= TARGET * len(found)


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    judge(verdicts := Path("verdicts.txt").resolve())
    sys.exit(not report(verdicts))
