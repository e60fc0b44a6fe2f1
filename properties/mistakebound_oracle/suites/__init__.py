"""One module for each component that can be checked.

Each judge's docstring gives the error that it allows a float candidate. With the unit roundoff
u = 2⁻⁵³ or 2⁻²⁴, they write γ(n) = nu/(1 − nu). Where the values are irrational, an exact candidate
gets the bounds of float64. So a tie between sums of logarithms may go either way.
"""
