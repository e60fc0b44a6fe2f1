"""Formulas: the papers' statements, and users' conjectures and terms.

A formula is data, and nothing here runs it. `syntax` parses a user's text into a `tree`, `formulas`
converts sympy's expressions into one, and `evaluator` gives any tree its exact value. `evaluation`
adds the checks that a user's formula needs. This package imports sympy, so others import it late.
"""
