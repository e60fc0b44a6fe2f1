"""The part of Python in which `spec` is written. This is the one reader of its source.

It knows assignment, `if`, `for`, `return`, arithmetic, comparisons, tuples, calls and
comprehensions. It refuses all else, so no line is ever skipped. A subclass says what each construct
means: `reader` makes z3 terms, and `coq.model` makes Gallina.
"""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any, TypeAlias

from mistakebound_proofs.kernel.laziness import refuse_late_evaluation
from mistakebound_proofs.kernel.solver import Unproved

Scope: TypeAlias = Mapping[str, Any]
Pattern: TypeAlias = "str | tuple[Pattern, ...]"
Body: TypeAlias = Callable[[Scope], Any]
"""Code that is waiting for values of the names in a pattern."""


def refusal(node: ast.AST) -> Unproved:
    return Unproved(f"the reader does not understand `{ast.unparse(node)}` in the specification")


def without_docstring(definition: ast.FunctionDef | ast.ClassDef | ast.Module) -> list[ast.stmt]:
    return definition.body[ast.get_docstring(definition) is not None :]


def body_of(function: ast.FunctionDef) -> list[ast.stmt]:
    refuse_late_evaluation(function)
    return without_docstring(function)


def pattern_of(target: ast.expr) -> Pattern:
    match target:
        case ast.Name(name):
            return name
        case ast.Tuple([_, _, *_] as targets):
            return tuple(map(pattern_of, targets))
    raise refusal(target)


def _assigned(*nodes: ast.AST) -> list[str]:
    names = (part for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name))
    return list(dict.fromkeys(name.id for name in names if isinstance(name.ctx, ast.Store)))


class Syntax(ABC):
    @abstractmethod
    def integer(self, number: int) -> Any: ...

    @abstractmethod
    def operate(self, operator: type[ast.AST], *operands: Any) -> Any: ...

    @abstractmethod
    def either(self, condition: Any, yes: Any, no: Any) -> Any: ...

    @abstractmethod
    def attribute(self, owner: Any, name: str) -> Any: ...

    @abstractmethod
    def item(self, items: Any, index: Any) -> Any: ...

    @abstractmethod
    def singleton(self, only: Any) -> Any: ...

    @abstractmethod
    def call(self, function: Any, *arguments: Any, **keywords: Any) -> Any: ...

    @abstractmethod
    def function(self, parameter: str, body: Body) -> Any: ...

    @abstractmethod
    def let(self, pattern: Pattern, value: Any, body: Body) -> Any: ...

    @abstractmethod
    def each(self, pattern: Pattern, items: Any, bodies: Sequence[Body]) -> Any:
        """The list that has, for each item in turn, the value of each body."""

    def loop(self, pattern: Pattern, items: Any, before: Scope, body: Body) -> Any:
        """The last values of the variables in `before`. The body gives their next ones."""
        raise Unproved("the reader for z3 does not understand `for`")

    def unless_none(self, name: str, value: Any, if_none: Any, body: Body) -> Any:
        raise Unproved("the reader for z3 does not understand `is None`")

    def run(self, block: Sequence[ast.stmt], scope: Scope) -> Any:
        def then(rest: Sequence[ast.stmt]) -> Body:
            return lambda bound: self.run(rest, {**scope, **bound})

        match block:
            case [ast.Return(ast.expr() as value)]:
                return self.value(value, scope)
            case [ast.Assign([target], value), *rest]:
                return self.let(pattern_of(target), self.value(value, scope), then(rest))
            case [ast.AugAssign(ast.Name(name) as target, operator, value), *rest]:
                changed = self.value(ast.BinOp(target, operator, value), scope)
                return self.let(name, changed, then(rest))
            case [ast.If(test, [ast.Return()] as branch, []), *rest]:
                branches = self.run(branch, scope), self.run(rest, scope)
                return self.either(self.value(test, scope), *branches)
            case [ast.For(target, source, body, []), *rest] if _is_plain_loop(target, body, scope):
                names = _assigned(*body)
                state = ast.parse(", ".join(names), mode="eval").body
                again = then([*body, ast.Return(state)])
                before = {name: scope[name] for name in names}
                after = self.loop(pattern_of(target), self.value(source, scope), before, again)
                return self.let(pattern_of(state), after, then(rest))
        raise refusal(block[0] if block else ast.Pass())

    def value(self, node: ast.expr, scope: Scope) -> Any:
        def value(node: ast.expr) -> Any:
            return self.value(node, scope)

        def then(node: ast.expr) -> Body:
            return lambda bound: self.value(node, {**scope, **bound})

        match node:
            case ast.Constant(number) if type(number) is int:
                return self.integer(number)
            case ast.Constant(None | True | False as constant):
                return constant
            case ast.Name(name) if name in scope:
                return scope[name]
            case ast.Attribute(owner, name):
                return self.attribute(value(owner), name)
            case ast.UnaryOp(operator, operand):
                return self.operate(type(operator), value(operand))
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return self.operate(type(operator), value(left), value(right))
            case ast.BoolOp(operator, operands):
                return reduce(partial(self.operate, type(operator)), map(value, operands))
            case ast.IfExp(ast.Compare(ast.Name(name) as tested, [ast.Is()], [other]), yes, no) if (
                value(other) is None
            ):
                return self.unless_none(name, value(tested), value(yes), then(no))
            case ast.IfExp(test, yes, no):
                return self.either(value(test), value(yes), value(no))
            case ast.Tuple([_, _, *_] as parts):  # one part alone is likely a stray comma
                return tuple(map(value, parts))
            case ast.List([only]):
                return self.singleton(value(only))
            case ast.Subscript(items, index):
                return self.item(value(items), value(index))
            case ast.Lambda(ast.arguments([], [ast.arg(name)], None, [], [], None, []), body):
                return self.function(name, then(body))
            case ast.Call(function, arguments, keywords) if all(k.arg for k in keywords):
                named = {str(keyword.arg): value(keyword.value) for keyword in keywords}
                return self.call(value(function), *map(value, arguments), **named)
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self._comprehension(item, loops, scope)
        raise refusal(node)

    def _comprehension(self, item: ast.expr, loops: list[ast.comprehension], scope: Scope) -> Any:
        """One loop over a list, and perhaps a second over a tuple that is written out."""
        match loops:
            case [ast.comprehension(target, source, [], 0)]:
                blocks: list[list[ast.stmt]] = [[ast.Return(item)]]
            case [
                ast.comprehension(target, source, [], 0),
                ast.comprehension(inner, ast.Tuple([_, *_] as options), [], 0),
            ]:
                blocks = [[ast.Assign([inner], option), ast.Return(item)] for option in options]
            case _:
                raise refusal(loops[-1])

        def body(block: list[ast.stmt]) -> Body:
            return lambda bound: self.run(block, {**scope, **bound})

        return self.each(pattern_of(target), self.value(source, scope), list(map(body, blocks)))


def _is_plain_loop(target: ast.expr, body: list[ast.stmt], scope: Scope) -> bool:
    """It only gives new values to variables that have one, and its own variable is a new one."""
    assigns = all(isinstance(line, ast.Assign | ast.AugAssign) for line in body)
    fresh = not any(name in scope for name in _assigned(target))
    return assigns and fresh and all(name in scope for name in _assigned(*body))
