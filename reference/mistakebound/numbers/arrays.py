"""Lists, arrays and tables, read by position from what a caller passes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from mistakebound.errors import InvalidInput
from mistakebound.numbers.exact import shown


def entries(values: Any, name: str, ordered: bool = True) -> Iterable[Any]:
    """The entries of a list, an array or a Series, or the rows of a DataFrame.

    It refuses what would be misread: a mapping, whose keys would be taken for its values, a masked
    entry, and a set where the order matters.
    """
    if isinstance(values, list | tuple) or (type(values) is np.ndarray and values.ndim):
        return values
    if np.ma.is_masked(values):
        raise InvalidInput(f"{name} must have no masked entry. Fill it in, or leave it out.")
    if hasattr(values, "columns") and hasattr(values, "items"):  # each column keeps its own type
        return list(zip(*(column.to_numpy() for _, column in values.items()), strict=True))
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if isinstance(values, np.ndarray) and values.ndim:
        return np.asarray(values)
    if isinstance(values, Mapping):
        found = f"a mapping ({type(values).__name__})"
    elif isinstance(values, set | frozenset) and ordered:
        found = "a set, which has no order"
    elif isinstance(values, str | np.ndarray) or not isinstance(values, Iterable):
        found = shown(values)
    else:
        return values
    raise InvalidInput(f"{name} must be a list or an array, not {found}")


def rounds_of(sequence: Any) -> Iterator[tuple[Any, Any]]:
    """The pairs of an example and its label, from what a learner's `run` is given."""
    for number, pair in enumerate(entries(sequence, "the sequence", ordered=False), 1):
        try:
            x, label = pair
        except (TypeError, ValueError):
            raise InvalidInput(
                f"the sequence must hold pairs (advice, label), but round {number} is "
                f"{shown(pair)}. For a table, give zip(table[experts].to_numpy(), table[label])."
            ) from None
        yield x, label
