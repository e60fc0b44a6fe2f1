"""Copying a learner that we know nothing about, and telling when two copies are in one state."""

import dis
import hashlib
import inspect
import io
import pickle
import random
import sys
import warnings
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from itertools import combinations
from types import BuiltinMethodType, FunctionType, ModuleType, SimpleNamespace, new_class

import numpy as np

from mistakebound import InvalidInput, Learner, Sampler
from mistakebound_properties.games.players import Ours

BY_NAME = type, FunctionType, BuiltinMethodType, ModuleType
GENERATORS = random.Random, np.random.Generator, np.random.RandomState
MUTABLE = list, dict, set, deque, bytearray, np.ndarray, SimpleNamespace, *GENERATORS
WHOLE_OBJECT = {"__dict__", "__getstate__", "__reduce__", "__reduce_ex__"}
"""Reading one of these can reveal every attribute."""


def _is_fixed(part: object) -> bool:
    """Whether it is one of the library's immutable objects, such as a potential or a class."""
    ours = type(part).__module__.startswith("mistakebound.")
    return ours and not isinstance(part, Ours | Sampler | tuple)


def _holds_state(function: object) -> bool:
    """Whether a function is tied to something that can change. Copies would all share that."""
    if isinstance(function, BuiltinMethodType):
        return isinstance(function.__self__, MUTABLE)
    if not isinstance(function, FunctionType) or not function.__closure__:
        return False
    steps, outer = dis.get_instructions(function), function.__code__.co_freevars
    values = inspect.getclosurevars(function).nonlocals.values()
    rebinds = any(step.opname == "STORE_DEREF" and step.argval in outer for step in steps)
    return rebinds or any(isinstance(v, MUTABLE) or hasattr(v, "predict") for v in values)


class _Writer(pickle.Pickler):
    """Writes an object's contents as bytes. What copies share is written as its identity."""

    def __init__(self, shared: dict[int, object]) -> None:
        super().__init__(buffer := io.BytesIO(), protocol=5)
        self.buffer, self.shared, self.parts = buffer, shared, list[object]()

    def digest(self, contents: object) -> Hashable:
        """What cannot be written is like nothing else."""
        try:
            self.dump(contents)
        except Exception:
            return object()
        return hashlib.blake2b(self.buffer.getbuffer(), digest_size=20).digest()

    def reducer_override(self, part: object) -> object:  # type: ignore[override]
        if part is int:
            return NotImplemented
        self.parts.append(part)
        if id(part) in self.shared or isinstance(part, BY_NAME):
            owner = getattr(part, "__self__", None) if isinstance(part, BuiltinMethodType) else None
            if owner is None or isinstance(owner, ModuleType):
                self.shared[id(part)] = part  # kept alive, so that its identity stays its own
                return int, (id(part),)
        return NotImplemented


class Copier:
    """Deep copies of one learner, and their states.

    A learner often keeps the last advice until the next round overwrites it, which would make equal
    states look different. So a state consists only of the `live` attributes: those that some round
    has read before it wrote them. `watching` finds those.
    """

    def __init__(self, learner: object) -> None:
        self._kind, self._shared = type(learner), dict[int, object]()
        self.live, self._known, self._written = set[str](), set[str](), set[str]()
        self.revisions = 0  # how often states were found to have left out something that matters
        self._watched = self._watched_kind()
        self._examine(learner)

    def _examine(self, learner: object) -> None:
        """Refuse a learner whose copies would not be apart from it."""
        parts = self._parts(learner)
        if isinstance(learner, Learner):  # its contract is that only `state` changes
            settings = (value for name, value in vars(learner).items() if name != "state")
            self._shared |= {id(value): value for value in settings if not self._can_copy(value)}
        elif tied := next(filter(_holds_state, parts), None):
            raise InvalidInput(
                f"the learner cannot be copied: it holds the function {tied!r}, whose state all "
                "copies would share. Keep the state in attributes, and use methods."
            )
        arrays = {id(part): part for part in parts if isinstance(part, np.ndarray)}.values()
        if len(arrays) < 100 and any(np.shares_memory(*two) for two in combinations(arrays, 2)):
            raise InvalidInput(
                "the learner cannot be copied: one of its arrays is a view of another, and their "
                "copies would not be. Keep one array, and index it where it is used."
            )
        if any(isinstance(part, GENERATORS) for part in parts):
            warnings.warn(
                "the learner holds a random generator. The figures are for its present state, "
                "against an adversary who knows every draw.",
                stacklevel=2,
            )

    def _parts(self, learner: object) -> list[object]:
        """The objects inside it, other than plain data. The library's fixed ones become shared."""
        shared = self._shared

        class Lister(_Writer):
            def reducer_override(self, part: object) -> object:  # type: ignore[override]
                if _is_fixed(part):
                    shared[id(part)] = part
                return super().reducer_override(part)

        with suppress(Exception):  # it may still have a way to copy itself
            (lister := Lister(shared)).dump(learner)
        return lister.parts

    def _can_copy(self, value: object) -> bool:
        try:
            deepcopy(value, dict(self._shared))
        except Exception:
            return False
        return True

    def copy(self, learner: object) -> object:
        try:
            twin = deepcopy(learner, dict(self._shared))
        except Exception as error:
            raise InvalidInput(
                f"the learner cannot be copied: deepcopy raised {error!r}"
            ) from error
        if twin is learner:
            raise InvalidInput("the learner cannot be copied: deepcopy returns the same object")
        return twin

    def state(self, learner: object) -> Hashable:
        """A digest of all that can affect its future, as far as the rounds so far show."""
        if not self._watched or self.live & WHOLE_OBJECT:
            return self.whole_state(learner)
        found = object.__getstate__(learner)  # its dict, its slots, or a pair of both
        pair = found if isinstance(found, tuple) else (found, None)
        attributes = {**(pair[0] or {}), **(pair[1] or {})}
        self._known |= attributes.keys()
        writer = _Writer(self._shared)
        writer.memo = {id(learner): (0, learner)}  # for a part that points back
        return writer.digest(
            [(name, attributes[name]) for name in sorted(self.live & {*attributes})]
        )

    def whole_state(self, learner: object) -> Hashable:
        return _Writer(self._shared).digest(learner)

    def _watched_kind(self) -> type | None:
        """A subclass that reports each use of an attribute, if the class is a plain one."""
        kind, copier = self._kind, self

        def read(learner: object, name: str) -> object:
            if name not in copier._written and name not in copier.live:
                bookkeeping = sys._getframe(1).f_code is Learner.update.__code__
                if not bookkeeping or name not in ("rounds", "mistakes", "abstentions", "audit"):
                    copier.live.add(name)
                    copier.revisions += name in copier._known or name in WHOLE_OBJECT
            return object.__getattribute__(learner, name)

        def write(learner: object, name: str, value: object) -> None:
            object.__setattr__(learner, name, value)
            copier._written.add(name)

        def delete(learner: object, name: str) -> None:
            read(learner, name)
            object.__delattr__(learner, name)

        hooks = {"__getattribute__": read, "__setattr__": write, "__delattr__": delete}
        if any(getattr(kind, name) is not getattr(object, name) for name in (*hooks, "__new__")):
            return None
        try:
            return new_class(
                kind.__name__, (kind,), {}, lambda body: body.update(hooks, __slots__=())
            )
        except Exception:  # it forbids subclasses
            return None

    @contextmanager
    def watching(self, learner: object, new_round: bool) -> Iterator[None]:
        """Note the attributes that the learner reads in this block."""
        if not self._watched:
            yield
            return
        if new_round:
            self._written = set()
        before = set(self._written)
        learner.__class__ = self._watched
        try:
            yield
        finally:
            object.__setattr__(learner, "__class__", self._kind)
            if not new_round:  # each label's update starts from what the prediction wrote
                self._written = before
