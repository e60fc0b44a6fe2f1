"""Gallina terms with their types. The types decide whether arithmetic is in ℤ or in ℝ."""

from dataclasses import dataclass, field
from typing import Any

from mistakebound_proofs.kernel import Unproved
from mistakebound_proofs.kernel.syntax import Body

VARIABLES = {"Example": "Type", "Summary": "Type", "Model": "Type", "classes": "Classes Example"}
"""What a definition may be general in."""


@dataclass(frozen=True)
class Type:
    head: str  # "*" for a tuple, and "->" for a function, whose last part is its result
    parts: tuple["Type", ...] = ()
    fields: dict[str, "Type"] = field(default_factory=dict, compare=False)  # of a record

    def __str__(self) -> str:
        if self.head in ("*", "->"):
            return f"({f' {self.head} '.join(map(str, self.parts))})"
        return f"(@{self.head} {' '.join(map(str, self.parts))})" if self.parts else self.head

    def variables(self) -> set[str]:
        return ({self.head} & VARIABLES.keys()).union(*(part.variables() for part in self.parts))

    def replaced(self, variable: str, by: "Type") -> "Type":
        parts = tuple(part.replaced(variable, by) for part in self.parts)
        fields = {name: kind.replaced(variable, by) for name, kind in self.fields.items()}
        return by if self.head == variable else Type(self.head, parts, fields)


INTEGER, REAL, BOOL = Type("Z"), Type("R"), Type("bool")
HYPOTHESES = Type("Hypotheses", (Type("Example"), Type("classes")))
CLASS = Type("option", (HYPOTHESES,))


def list_of(kind: Type) -> Type:
    return Type("list", (kind,))


@dataclass(frozen=True)
class Code:
    text: str
    type: Type


@dataclass(frozen=True)
class Lambda:
    """It gets its parameter's type from the place where it is used."""

    parameter: str
    body: Body


def applied(function: str, *arguments: str) -> str:
    return f"({function} {' '.join(arguments)})" if arguments else function


def code(value: Any) -> Code:
    """A tuple is kept in parts for as long as can be, so that each can be converted on its own."""
    if isinstance(value, tuple):
        parts = list(map(code, value))
        if len(parts) == 1:
            return parts[0]
        text = f"({', '.join(part.text for part in parts)})"
        return Code(text, Type("*", tuple(part.type for part in parts)))
    if not isinstance(value, Code):
        raise Unproved(f"the reader for Coq cannot use {value} as a value")
    return value


def element(items: Any) -> Type:
    if (kind := code(items).type).head != "list":
        raise Unproved(f"the reader for Coq expects a list, not {code(items).text}")
    return kind.parts[0]


def common(*values: Any) -> Type:
    """The one type that all can take. Integers join the reals."""
    kinds = [code(value).type for value in values]
    return REAL if REAL in kinds else kinds[0]


def as_type(value: Any, kind: Type) -> str:
    """The only conversion is from ℤ to ℝ. Any other difference is left for Coq to reject."""
    if value is None and kind == CLASS:
        return "None"
    if isinstance(value, tuple) and kind.head == "*" and len(value) == len(kind.parts):
        return f"({', '.join(map(as_type, value, kind.parts))})"
    if isinstance(value, Lambda) and kind.head == "->" and len(kind.parts) == 2:
        result = value.body({value.parameter: Code(value.parameter, kind.parts[0])})
        return f"(fun {value.parameter} => {as_type(result, kind.parts[1])})"
    found = code(value)
    if (found.type, kind) == (INTEGER, REAL):
        return applied("IZR", found.text)
    if (found.type, kind) == (list_of(INTEGER), list_of(REAL)):
        return applied("List.map", "IZR", found.text)
    return found.text
