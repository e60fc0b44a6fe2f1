"""What some tests need beyond a plain install. Without it they are skipped, except under CI."""

import importlib
import os
import shutil

import pytest

EXTRAS = {"matplotlib": "plot", "dask": "cluster", "distributed": "cluster"}
"""Any other module is in the extra `test`."""


def _missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        _missing(f'it needs {name}: pip install ".[{EXTRAS.get(name, "test")}]"')


def program(name, *other_names):
    found = next(filter(None, map(shutil.which, (name, *other_names))), None)
    return found or _missing(f"it needs the program {name}")
