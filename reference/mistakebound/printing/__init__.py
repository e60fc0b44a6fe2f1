"""Formulas written for people: how mathematics is set, and sympy's formulas walked into that."""
