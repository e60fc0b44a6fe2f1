"""Finding the shorthand whose body a term is."""

import inspect
from functools import cache
from typing import Any, NamedTuple

import z3

from mistakebound_proofs.exposition.notation import SHORTHANDS, Shorthand
from mistakebound_proofs.kernel import Term
from mistakebound_proofs.kernel.terms import is_symbol


def is_number(term: Term, value: int | None = None) -> bool:
    numeral = isinstance(term, z3.RatNumRef | z3.IntNumRef)
    return numeral and (value is None or term.as_string() == str(value))


@cache
def pattern_of(shorthand: Shorthand) -> tuple[Term, dict[str, Term]]:
    """Its body on new variables, and those variables by their names."""
    holes = {name: z3.FreshReal(name) for name in inspect.signature(shorthand.body).parameters}
    return shorthand.body(*holes.values()), holes


class _Tree(NamedTuple):
    """A term in plain data, as each look at one of z3's own is slow."""

    head: Any  # a function's name or a number, or else z3's kind of operation
    parts: tuple["_Tree", ...]
    term: Term


_TREES: dict[int, _Tree] = {}
"""By z3's id. Each keeps its term alive, so no id is used again."""


def _tree(term: Term) -> _Tree:
    if (key := term.get_id()) not in _TREES:
        named = term.decl().name() if is_symbol(term) else term.decl().kind()
        head = term.as_string() if is_number(term) else named
        _TREES[key] = _Tree(head, tuple(map(_tree, term.children())), term)
    return _TREES[key]


def _fits(pattern: _Tree, tree: _Tree, filled: dict[str, _Tree | None]) -> bool:
    """`filled` has the pattern's variables, and gains what each must stand for."""
    if pattern.head in filled:
        filled[pattern.head] = filled[pattern.head] or tree
        return filled[pattern.head] is tree
    pairs = zip(pattern.parts, tree.parts, strict=False)
    alike = pattern.head == tree.head and len(pattern.parts) == len(tree.parts)
    return alike and all(_fits(a, b, filled) for a, b in pairs)


@cache
def _patterns() -> list[tuple[Shorthand, _Tree, list[str]]]:
    found = ((shorthand, *pattern_of(shorthand)) for shorthand in SHORTHANDS)
    return [(s, _tree(body), [_tree(h).head for h in holes.values()]) for s, body, holes in found]


def match(term: Term, without: Shorthand | None) -> tuple[Shorthand, list[Term]] | None:
    """The first shorthand that fits, and its arguments."""
    tree = _tree(term)
    for shorthand, pattern, holes in _patterns():
        filled: dict[str, Any] = dict.fromkeys(holes)
        if shorthand is not without and _fits(pattern, tree, filled):
            return shorthand, [part.term for part in filled.values()]
    return None
