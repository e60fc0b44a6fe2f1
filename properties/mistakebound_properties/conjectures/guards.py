"""The settings that a conjecture points at, as `k != 20 or l != 12 or T0 <= 5` does.

A guard is a comparison of N, k and l in plain arithmetic, in the condition or as a part of the
statement. Guards cost next to nothing, so they can say where the dear quantities are worth trying.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import pairwise

from mistakebound import LimitExceeded
from mistakebound.language.evaluation import Evaluation, Undefined
from mistakebound.language.evaluator import RELATIONS
from mistakebound.language.tree import Node
from mistakebound_properties.conjectures.conjecture import Conjecture, Setting

PLAIN = ("name", "+", "-", "*", "/", "negative", *RELATIONS)
MOST_NAMED_BUDGET = 120
"""The largest k, and l, at which a guard is tried."""


def _is_guard(node: Node) -> bool:
    is_plain = all(part.operation in PLAIN for part in node.walk() if part.names)
    return node.operation in RELATIONS and is_plain and set(node.names) <= set(Setting._fields)


def guards_of(conjecture: Conjecture) -> list[Node]:
    parts = (node for tree in conjecture.trees() for node in tree.walk())
    return [node for node in parts if _is_guard(node)]


def _by_guards(node: Node, values: Mapping[str, int]) -> bool | None:
    """Whether it holds, or None if its guards do not settle that."""
    if node.operation in RELATIONS:
        with suppress(Undefined, LimitExceeded):
            return Evaluation(values).decide(node).holds if _is_guard(node) else None
        return None
    parts = {_by_guards(part, values) for part in node.parts}
    if node.operation == "not":
        return None if None in parts else False in parts
    settling = node.operation == "or"
    return settling if settling in parts else None if None in parts else not settling


def _turns(guards: Iterable[Node], name: str, known: Mapping[str, int]) -> set[int]:
    """The values of `name` on both sides of each change in a guard's truth."""
    turns = set[int]()
    for guard in guards:
        if set(guard.names) - set(known) == {name}:
            truths = (_by_guards(guard, {**known, name: v}) for v in range(MOST_NAMED_BUDGET + 1))
            for value, (here, following) in enumerate(pairwise(truths)):
                turns |= {value, value + 1} if here != following else set()
    return turns


def pointed_at(conjecture: Conjecture, sizes: Iterable[int]) -> Iterator[Setting]:
    """With these N, the k and l where guards turn, unless the guards show it to hold there."""
    guards, (*conditions, statement) = guards_of(conjecture), conjecture.trees()

    @cache
    def turns(name: str, **known: int) -> set[int]:
        return _turns(guards, name, known)

    for N in sizes if guards else ():
        size = {"N": N} if any("N" in g.names and len(g.names) > 1 for g in guards) else {}
        for l in sorted(turns("l", **size) or {0, 1, 2}):
            for k in sorted(turns("k", **size, l=l) or {l, l + 2}):
                values = Setting(N, k, l)._asdict()
                outside = any(_by_guards(tree, values) is False for tree in conditions)
                if not outside and not _by_guards(statement, values):
                    yield Setting(N, k, l)
