"""What each construct of the specification's Python is in Gallina."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from mistakebound_proofs.coq.model.code import (
    BOOL,
    CLASS,
    HYPOTHESES,
    INTEGER,
    REAL,
    Code,
    Lambda,
    Type,
    applied,
    as_type,
    code,
    common,
    element,
    list_of,
)
from mistakebound_proofs.kernel import Unproved
from mistakebound_proofs.kernel.syntax import Body, Pattern, Scope, Syntax

OPERATORS: dict[tuple[type[ast.AST], Type], tuple[str, Type]] = {
    (ast.UAdd, INTEGER): ("{0}", INTEGER),
    (ast.USub, INTEGER): ("(- {0})%Z", INTEGER),
    (ast.Add, INTEGER): ("({0} + {1})%Z", INTEGER),
    (ast.Sub, INTEGER): ("({0} - {1})%Z", INTEGER),
    (ast.Mult, INTEGER): ("({0} * {1})%Z", INTEGER),
    (ast.FloorDiv, INTEGER): ("({0} / {1})%Z", INTEGER),
    (ast.Eq, INTEGER): ("({0} =? {1})%Z", BOOL),
    (ast.Lt, INTEGER): ("({0} <? {1})%Z", BOOL),
    (ast.LtE, INTEGER): ("({0} <=? {1})%Z", BOOL),
    (ast.GtE, INTEGER): ("({1} <=? {0})%Z", BOOL),
    (ast.Gt, INTEGER): ("({1} <? {0})%Z", BOOL),
    (ast.Add, REAL): ("({0} + {1})%R", REAL),
    (ast.Sub, REAL): ("({0} - {1})%R", REAL),
    (ast.Mult, REAL): ("({0} * {1})%R", REAL),
    (ast.Div, REAL): ("({0} / {1})%R", REAL),
    (ast.Pow, REAL): ("(Numbers.raised {0} {1})", REAL),
    (ast.Lt, REAL): ("(Numbers.ltb {0} {1})", BOOL),
    (ast.LtE, REAL): ("(Numbers.leb {0} {1})", BOOL),
    (ast.GtE, REAL): ("(Numbers.leb {1} {0})", BOOL),
    (ast.Gt, REAL): ("(Numbers.ltb {1} {0})", BOOL),
    (ast.And, BOOL): ("(andb {0} {1})", BOOL),
    (ast.Or, BOOL): ("(orb {0} {1})", BOOL),
}

CLASS_METHODS = {
    "restrict": Type("->", (Type("Example"), INTEGER, CLASS)),
    "dimension": INTEGER,
}


@dataclass(frozen=True)
class Record:
    """A NamedTuple or a Protocol of the specification."""

    type: Type


@dataclass(frozen=True)
class Primitive:
    """A function from outside the specification."""

    meaning: Callable[..., Any]


def qualifier(record: Type) -> str:
    return record.head.removesuffix(".t")


def _bound(pattern: Pattern, kind: Type) -> tuple[str, dict[str, Code]]:
    """A pattern's text, and its variables."""
    if isinstance(pattern, str):
        return pattern, {} if pattern == "_" else {pattern: Code(pattern, kind)}
    if len(pattern) == 1:
        return _bound(pattern[0], kind)
    if kind.head != "*" or len(kind.parts) != len(pattern):
        raise Unproved(f"the reader for Coq cannot unpack a {kind} into {pattern}")
    parts = list(map(_bound, pattern, kind.parts))
    names = {name: value for _, bound in parts for name, value in bound.items()}
    return f"({', '.join(text for text, _ in parts)})", names


def _binder(text: str) -> str:
    return f"'{text}" if text.startswith("(") else text


class Gallina(Syntax):
    def integer(self, number: int) -> Code:
        return Code(f"{number}%Z", INTEGER)

    def operate(self, operator: type[ast.AST], *operands: Any) -> Code:
        """`/` and `**` on two integers are refused, as Python may make a float of them."""
        kind = common(*operands)
        if (operator, kind) not in OPERATORS:
            raise Unproved(f"the reader for Coq does not understand {operator.__name__} on {kind}")
        form, result = OPERATORS[operator, kind]
        return Code(form.format(*(as_type(operand, kind) for operand in operands)), result)

    def either(self, condition: Any, yes: Any, no: Any) -> Code:
        if (test := code(condition)).type != BOOL:
            raise Unproved(f"the reader takes only a comparison as a condition, not {test.text}")
        kind = common(yes, no)
        return Code(
            f"(if {test.text} then {as_type(yes, kind)}\n   else {as_type(no, kind)})", kind
        )

    def unless_none(self, name: str, value: Any, if_none: Any, body: Body) -> Code:
        other = code(body({name: Code(name, HYPOTHESES)}))
        cases = f"None => {as_type(if_none, other.type)} | Some {name} => {other.text}"
        return Code(f"match {code(value).text} with {cases} end", other.type)

    def attribute(self, owner: Any, name: str) -> Any:
        if isinstance(owner, SimpleNamespace) and name in vars(owner):
            return vars(owner)[name]
        kind = code(owner).type
        if kind == HYPOTHESES and name in CLASS_METHODS:
            return Code(applied(f"Python.{name}", owner.text), CLASS_METHODS[name])
        if name not in kind.fields:
            raise Unproved(f"the reader for Coq knows no attribute {name} of {kind}")
        return Code(applied(f"{qualifier(kind)}.{name}", owner.text), kind.fields[name])

    def item(self, items: Any, index: Any) -> Code:
        if (kind := element(items)) not in (INTEGER, REAL):
            raise Unproved("the reader for Coq indexes only lists of numbers")
        past_the_end = as_type(self.integer(0), kind)
        return Code(applied("Python.item", past_the_end, items.text, code(index).text), kind)

    def singleton(self, only: Any) -> Code:
        return Code(f"[{code(only).text}]", list_of(code(only).type))

    def function(self, parameter: str, body: Body) -> Lambda:
        return Lambda(parameter, body)

    def call(self, function: Any, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(function, Primitive):
            try:
                return function.meaning(*arguments, **keywords)
            except TypeError as error:
                raise Unproved(f"the reader for Coq does not understand a call: {error}") from None
        if isinstance(function, Record):
            kinds = (*function.type.fields.values(), function.type)
            function = Code(f"{qualifier(function.type)}.make", Type("->", kinds))
        if isinstance(function, list):  # with its defaults, and with all its parameters
            function = function[len(arguments) + 1 != len(function[0].type.parts)]
        kind = code(function).type
        if keywords or kind.head != "->" or len(arguments) + 1 != len(kind.parts):
            raise Unproved(f"the reader for Coq does not understand a call of {function.text}")
        return Code(applied(function.text, *map(as_type, arguments, kind.parts)), kind.parts[-1])

    def let(self, pattern: Pattern, value: Any, body: Body) -> Code:
        text, names = _bound(pattern, code(value).type)
        rest = code(body(names))
        return Code(f"(let {_binder(text)} := {code(value).text} in\n   {rest.text})", rest.type)

    def each(self, pattern: Pattern, items: Any, bodies: Sequence[Body]) -> Code:
        text, names = _bound(pattern, element(items))
        values = [body(names) for body in bodies]
        kind = common(*values)
        listed = "; ".join(as_type(value, kind) for value in values)
        how, result = ("List.map", listed) if len(values) == 1 else ("List.flat_map", f"[{listed}]")
        return Code(applied(how, f"(fun {_binder(text)} => {result})", items.text), list_of(kind))

    def loop(self, pattern: Pattern, items: Any, before: Scope, body: Body) -> Code:
        """A variable that starts as an integer is a real throughout if some pass makes it one."""
        text, names = _bound(pattern, element(items))
        start = tuple(before.values())
        kind = code(start).type
        for _ in range(len(start) + 1):
            state, variables = _bound(tuple(before), kind)
            after = code(body(names | variables))
            if after.type == kind:
                step = f"(fun {_binder(state)} {_binder(text)} =>\n   {after.text})"
                return Code(applied("List.fold_left", step, items.text, as_type(start, kind)), kind)
            kind = after.type
        raise Unproved("the reader for Coq finds no one type for the variables of a loop")
