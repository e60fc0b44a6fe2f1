"""Exact numbers and certified reals."""
