"""The translation of `spec` into Gallina. It is trusted code, so tests also run what it writes.

The model differs from Python in these ways:

- `int` is ℤ, and every other number is a real. The annotations in `spec` say which is which.
- Where Python raises an error, the model has a default. x/0 and an entry past the end of a list are
  0, and `zip` stops at the shorter list. A search that never ends gives −1. So the theorems are
  about runs that raise nothing.
- `x ** y` is exp(y·ln x), which is right for a positive x.
"""
