"""Every way in which one part of a statement is changed: a bound, a relation or a hypothesis."""

from dataclasses import replace

import sympy

OTHER_RELATION = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "<="}


def changed_formulas(formula):
    """Each side moved both ways, the relation eased or sharpened, and the relation turned round."""
    if isinstance(formula, sympy.Implies):
        condition, consequence = formula.args
        yield consequence
        yield from (sympy.Implies(condition, other) for other in changed_formulas(consequence))
    elif formula.is_Relational:
        left, right, relation = formula.lhs, formula.rhs, formula.rel_op
        yield sympy.Rel(left, right + 1, relation)
        yield sympy.Rel(left, right - 1, relation)
        yield sympy.Rel(left, right, OTHER_RELATION[relation])
        yield sympy.Rel(left, right, "<" if relation in (">", ">=") else ">")


def changed_parts(formulas):
    for place, formula in enumerate(formulas):
        before, after = formulas[:place], formulas[place + 1 :]
        yield (*before, *after)
        yield from ((*before, other, *after) for other in changed_formulas(formula))


def changes(statement):
    setting = statement.setting
    for assumes in changed_parts(setting.assumes):
        if assumes or statement.given:
            yield replace(statement, setting=replace(setting, assumes=assumes))
    for given in changed_parts(statement.given):
        yield replace(statement, given=given)
    for shows in changed_parts(statement.shows):
        if shows and {*shows, *setting.ensures} != {*statement.shows, *setting.ensures}:
            yield replace(statement, shows=shows)
