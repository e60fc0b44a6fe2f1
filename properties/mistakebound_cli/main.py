"""The entry point. It imports nothing slow until Ctrl-C is taken care of."""

import gc
import io
import os
import sys
import traceback
from contextlib import suppress

from mistakebound_cli.interruption import INTERRUPTED, interruptible


def _complain(text: str) -> None:
    with suppress(OSError, AttributeError):  # standard error may be full, or closed
        sys.stderr.write(text + "\n")


def _status() -> object:
    if sys.stdout is None:
        _complain("Error: cannot write the output: standard output is closed")
        return 2
    try:
        from mistakebound_cli.group import cli

        return cli(prog_name="mistakebound", windows_expand_args=False)  # or 2**n is a wildcard
    except SystemExit as ending:
        return ending.code


def main() -> None:
    gc.set_threshold(50_000)  # imports and searches make many objects, and few of them form cycles
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", os.devnull)  # or it leaves a folder
    streams = [s for s in (sys.stdout, sys.stderr) if isinstance(s, io.TextIOWrapper)]
    for stream in streams:
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        status = interruptible(_status)
    except Exception:  # Python would exit 1, as for a finding
        _complain(f"{traceback.format_exc()}Error: the command failed, and has decided nothing.")
        status = 2
    if status == INTERRUPTED:
        _complain("Interrupted.")
    for stream in streams:
        try:
            stream.flush()
        except OSError:  # or Python tries again on its way out, and changes the status
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    raise SystemExit(status)
