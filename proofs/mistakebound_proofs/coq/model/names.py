"""Names that would mean one thing in Python and another in the model are refused."""

import ast
import builtins
from collections import Counter
from collections.abc import Collection, Iterator

from mistakebound_proofs.kernel import Unproved
from mistakebound_proofs.kernel.laziness import CONSUMERS, bindings

WRITTEN = {
    *("andb", "orb", "Some", "exp", "ln", "sqrt", "powerRZ", "IZR", "Rdiv", "Rmax", "Rmult"),
    *("List", "Numbers", "Python", "Z"),
}
"""The translator writes these terms and modules of Coq's, which a new meaning would capture."""

KNOWN_BY_SPELLING = {"Callable", "NamedTuple", "Protocol", "Sequence", "symbols", *CONSUMERS}


def _defined(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
    else:
        yield from bindings(statement).elements()


def refuse_clashes(module: ast.Module, modules: Collection[str]) -> None:
    """In Python a second meaning would also reach the functions above it."""
    nodes = list(ast.walk(module))
    defined = [name for statement in module.body for name in _defined(statement)]
    imported = [node.name for node in nodes if isinstance(node, ast.alias)]
    methods_too = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    clashes = {
        *(name for name, times in Counter(defined + imported).items() if times > 1),
        *(KNOWN_BY_SPELLING | vars(builtins).keys()).intersection(defined),
        *WRITTEN.intersection([*defined, *methods_too, *bindings(module)]),
        *classes.intersection(modules),
    }
    if clashes:
        raise Unproved(f"the specification gives {min(clashes)} a second meaning")
