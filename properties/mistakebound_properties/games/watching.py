"""Finding which attributes of a learner can affect its future.

A learner often keeps the last advice until the next round overwrites it, which would make equal
states look different. An attribute is *live* only if some round reads it before writing it.
"""

import sys
from abc import ABCMeta
from collections.abc import Iterator
from contextlib import contextmanager
from types import new_class
from typing import Generic

from mistakebound import Learner

WHOLE_OBJECT = {"__dict__", "__getstate__", "__reduce__", "__reduce_ex__"}
"""Reading one of these can reveal every attribute."""
COUNTS = "rounds", "mistakes", "abstentions", "audit"
"""`Learner.update` keeps these up, which is no use of them."""
HOOKS = "__getattribute__", "__setattr__", "__delattr__"


def _is_plain(kind: type) -> bool:
    """Whether all its state is in attributes, and a subclass of it would go unnoticed."""
    bases = (base for base in kind.__mro__ if base not in (object, Generic))
    usual = all(getattr(kind, name) is getattr(object, name) for name in (*HOOKS, "__new__"))
    quiet = type(kind) in (type, ABCMeta) and all("__init_subclass__" not in vars(b) for b in bases)
    return usual and quiet


class Watcher:
    def __init__(self, kind: type) -> None:
        self.live, self._known, self._written = set[str](), set[str](), set[str]()
        self.revisions = 0  # how often earlier states turned out to have left something out
        self._kind, self._watched = kind, self._subclass(kind) if _is_plain(kind) else None

    def _use(self, name: str) -> None:
        if name not in self._written and name not in self.live:
            self.live.add(name)
            self.revisions += name in self._known or name in WHOLE_OBJECT

    def _subclass(self, kind: type) -> type:
        def is_counting(name: str) -> bool:
            return name in COUNTS and sys._getframe(2).f_code is Learner.update.__code__

        def read(learner: object, name: str) -> object:
            if name not in self.live and name not in self._written and not is_counting(name):
                self._use(name)
            return object.__getattribute__(learner, name)

        def write(learner: object, name: str, value: object) -> None:
            object.__setattr__(learner, name, value)
            if name == "__class__":  # what it reads from now on cannot be seen
                self._use("__dict__")
            elif not is_counting(name):
                self._written.add(name)

        def delete(learner: object, name: str) -> None:
            self._use(name)
            object.__delattr__(learner, name)

        body = dict(zip(HOOKS, (read, write, delete), strict=True), __slots__=())
        return new_class(kind.__name__, (kind,), {}, lambda names: names.update(body))

    @contextmanager
    def watching(self, learner: object, new_round: bool) -> Iterator[None]:
        """Note what the learner reads and writes in this block."""
        if new_round:
            self._written = set()
        if self._watched and type(learner) is self._kind:
            learner.__class__ = self._watched
        try:
            yield
        finally:
            if type(learner) is self._watched:
                object.__setattr__(learner, "__class__", self._kind)

    def what_matters(self, learner: object) -> list[tuple[str, object]] | None:
        """Its live attributes, as far as the rounds so far show. None if all of it may matter."""
        if not self._watched or self.live & WHOLE_OBJECT:
            return None
        found = object.__getstate__(learner)  # its dict, its slots, or a pair of both
        pair = found if isinstance(found, tuple) else (found, None)
        attributes = {**(pair[0] or {}), **(pair[1] or {})}
        self._known |= attributes.keys()
        return [(name, attributes[name]) for name in sorted(self.live & attributes.keys())]
