"""The one way in for a formula, whether typed, stored or built with sympy."""

from collections.abc import Sequence
from functools import lru_cache

import sympy

from mistakebound.errors import InvalidInput
from mistakebound.language.evaluation import Evaluation
from mistakebound.language.expressions import as_text
from mistakebound.language.syntax import parsed
from mistakebound.language.tree import Node
from mistakebound.numbers.exact import shown


def read(formula: object, names: Sequence[str], condition: bool, stored: bool = False) -> Node:
    """Its tree. A part without names is worked out at once, so that `9**9**9` is refused here."""
    if isinstance(formula, bool | sympy.logic.boolalg.BooleanAtom):
        raise InvalidInput(
            f"the formula has already been worked out to {formula}. Write it as text, or use "
            "sympy.Eq for == and symbols without assumptions."
        )
    if not isinstance(formula, str | sympy.Basic):
        raise InvalidInput(f"a formula is text or a sympy expression, not {shown(formula)}")
    text = formula if isinstance(formula, str) else as_text(formula)
    return _read(text, tuple(names), condition, stored)


@lru_cache(maxsize=256)
def _read(text: str, names: tuple[str, ...], condition: bool, stored: bool) -> Node:
    tree = parsed(text, names, condition, stored)
    for node in tree.walk():
        if not node.names and not node.is_condition:
            Evaluation({}).value(node)
    return tree
