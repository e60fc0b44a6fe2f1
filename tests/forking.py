"""A process that imports our dependencies once, and runs each program in a fork of itself.

Most of a new Python's first two seconds go on those imports. Nothing of ours is imported here, so
a program still reads our packages anew, from its own folder first.
"""

import gc
import importlib
import json
import multiprocessing
import os
import subprocess
import sys
from contextlib import contextmanager

LIBRARIES = (
    *("click", "flint", "hypothesis.stateful", "msgspec", "numpy", "pytest", "z3"),
    *("sympy.sets.setexpr", "sympy.tensor.tensor"),  # sympy imports them at its first sum
)
STREAMS = {1: "stdout.txt", 2: "stderr.txt"}


@contextmanager
def forks(home):
    """Gives a function that runs `python -c code arguments` in a folder."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONUTF8": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, __file__], cwd=home, env=environment, **pipes) as server:

        def run(folder, code, *arguments):
            print(json.dumps([str(folder), code, *arguments]), file=server.stdin, flush=True)
            status = int(server.stdout.readline())
            output = ((folder / name).read_text("utf-8") for name in STREAMS.values())
            return subprocess.CompletedProcess([code, *arguments], status, *output)

        yield run


def execute(folder, code, *arguments):
    os.chdir(folder)
    for stream, name in STREAMS.items():
        os.dup2(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), stream)
    sys.path[0], sys.argv = folder, ["-c", *arguments]
    exec(code, {"__name__": "__main__"})


if __name__ == "__main__":
    gc.set_threshold(50_000)
    for library in LIBRARIES:
        importlib.import_module(library)
    gc.freeze()
    for line in sys.stdin:
        child = multiprocessing.get_context("fork").Process(target=execute, args=json.loads(line))
        child.start()
        child.join()
        print(child.exitcode, flush=True)
