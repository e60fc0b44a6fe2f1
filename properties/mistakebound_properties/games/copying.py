"""Copying a learner that we know nothing about, and writing down what it holds."""

import dis
import hashlib
import inspect
import io
import pickle
import random
import warnings
import weakref
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from enum import Enum
from fractions import Fraction
from itertools import combinations
from numbers import Number
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType, NoneType

import numpy as np

from mistakebound import InvalidInput, Learner, Sampler
from mistakebound_properties.games.players import Ours

ATOMS = {int, float, bool, str, Fraction, NoneType, np.int64, np.float64}
PLAIN = Number | str | bytes | range | None | Enum | type | ModuleType | np.generic | np.ufunc
WEAK: tuple[type, ...] = weakref.ref, *weakref.ProxyTypes
BY_VALUE = np.ndarray, np.dtype, np.generic, tuple, Number
GENERATORS = random.Random, np.random.Generator, np.random.RandomState


def _is_fixed(part: object) -> bool:
    """Whether it cannot change, so that all copies may share it."""
    if isinstance(part, tuple | frozenset):
        return all(map(_is_fixed, part))
    if isinstance(part, BuiltinMethodType):
        return _is_fixed(part.__self__)
    if isinstance(part, FunctionType):
        steps, outer = dis.get_instructions(part), part.__code__.co_freevars
        rebinds = outer and any(s.opname == "STORE_DEREF" and s.argval in outer for s in steps)
        held = inspect.getclosurevars(part).nonlocals.values() if outer else ()
        return not rebinds and all(value is part or _is_fixed(value) for value in held)
    ours = type(part).__module__.startswith("mistakebound.") and not isinstance(
        part, Ours | Sampler
    )
    return ours or type(part) is object or isinstance(part, PLAIN)


def _is_tied(part: object) -> bool:
    """Whether `deepcopy` would leave it pointing at something that can change."""
    if isinstance(part, (FunctionType, BuiltinMethodType)):
        return not _is_fixed(part)
    wraps_a_method = callable(part) and isinstance(getattr(part, "__wrapped__", 0), MethodType)
    return wraps_a_method or isinstance(part, WEAK)


def _views(parts: Iterable[object]) -> Iterator[object]:
    """The arrays that overlap another. Their copies would not."""
    arrays = {id(part): part for part in parts if isinstance(part, np.ndarray)}.values()
    if len(arrays) < 100 and any(array.base is not None for array in arrays):
        yield from (one for two in combinations(arrays, 2) if np.shares_memory(*two) for one in two)


class Contents(pickle.Pickler):
    """All that some object holds, written out. What copies share stands as its identity."""

    def __init__(self, held: object, shared: dict[int, object], owner: object = None) -> None:
        super().__init__(written := io.BytesIO(), protocol=5)
        self._shared, self.parts = shared, list[object]()  # all but plain data
        self.memo = {id(owner): (0, owner)}  # a part may point back at its learner
        self.digest: Hashable = object()  # what cannot be written is like nothing else
        with suppress(Exception):
            self.dump(held)
            self.digest = hashlib.blake2b(written.getbuffer(), digest_size=20).digest()
        in_arrays = sum(part.nbytes for part in self.parts if isinstance(part, np.ndarray))
        self.bulk = max(written.tell() - in_arrays, 0) + in_arrays // 16  # arrays are quick to copy

    def reducer_override(self, part: object) -> object:  # type: ignore[override]
        if part is int:
            return NotImplemented
        if id(part) not in self._shared:
            if not isinstance(part, BY_VALUE) and _is_fixed(part):
                self._shared[id(part)] = part  # kept alive, so that its identity stays its own
            else:
                self.parts.append(part)
                return (int, ()) if _is_tied(part) else NotImplemented
        return int, (id(part),)


class Copier:
    """Deep copies of one learner. It refuses one whose copies would not be apart from it."""

    def __init__(self, learner: object) -> None:
        self._shared = {id(marker): marker for marker in _markers(type(learner))}
        parts = self.contents(learner).parts
        if isinstance(learner, Learner):  # its contract is that only `state` changes
            settings = (value for name, value in vars(learner).items() if name != "state")
            awkward = (
                *filter(self._is_uncopyable, settings),
                *filter(_is_tied, parts),
                *_views(parts),
            )
            self._shared |= {id(part): part for part in awkward}
        self.check(self.contents(learner))
        if any(isinstance(part, GENERATORS) for part in parts):
            warnings.warn(
                "the learner holds a random generator. The figures are for its present state, "
                "against an adversary who knows every draw.",
                stacklevel=2,
            )

    def contents(self, held: object, owner: object = None) -> Contents:
        return Contents(held, self._shared, owner)

    def check(self, contents: Contents) -> None:
        for part in filter(_is_tied, contents.parts):
            raise InvalidInput(
                f"the learner cannot be copied: it holds {part!r}, which is tied to something that "
                "all copies would share. Keep the state in attributes, and use methods."
            )
        for _ in _views(contents.parts):
            raise InvalidInput(
                "the learner cannot be copied: one of its arrays is a view of another, and their "
                "copies would not be. Keep one array, and index it where it is used."
            )

    def _is_uncopyable(self, value: object) -> bool:
        try:
            deepcopy(value, dict(self._shared))
        except Exception:
            return True
        return False

    def copy(self, learner: object) -> object:
        done = dict(self._shared)
        for value in getattr(learner, "__dict__", {}).values():  # many times faster than deepcopy
            if type(value) in (list, set, tuple) and set(map(type, value)) <= ATOMS:
                done[id(value)] = copy(value)
        try:
            twin = deepcopy(learner, done)
        except Exception as error:
            raise InvalidInput(
                f"the learner cannot be copied: deepcopy raised {error!r}"
            ) from error
        if twin is learner:
            raise InvalidInput("the learner cannot be copied: deepcopy returns the same object")
        return twin


def _markers(kind: type) -> Iterator[object]:
    """The empty objects that its code names, such as UNSET. It may test for them with `is`."""
    members = [member for base in kind.__mro__[:-1] for member in vars(base).values()]
    modules = {id(m.__globals__): m.__globals__ for m in members if isinstance(m, FunctionType)}
    for value in (*members, *(value for names in modules.values() for value in names.values())):
        maker: object = type(value).__new__
        plain = maker is object.__new__ and not hasattr(type(value), "predict")
        if type(value) is object or (plain and getattr(value, "__dict__", None) == {}):
            yield value
