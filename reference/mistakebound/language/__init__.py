"""Users' formulas: conjectures, their conditions, and the terms of potentials.

A formula is data. `syntax` builds a tree from a short list of Python's forms, `evaluation` gives
it an exact value, and nothing here runs it. This package imports sympy, so others import it late.
"""
