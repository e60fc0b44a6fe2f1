"""`spec.notation.B`, remembered, and refused where it would be too long."""

from functools import lru_cache

from mistakebound.numbers.exact import check_sum_length, has_symbols, integer
from mistakebound.spec.notation import B


@lru_cache(maxsize=1 << 14, typed=True)
def binomial_sum(n: int, k: int) -> int:
    """B(n, k) = C(n, 0) + … + C(n, k), which is 0 for a negative n or k. It takes symbols too."""
    if has_symbols(n) or has_symbols(k):
        from mistakebound import vocabulary

        return vocabulary.B(n, k)
    n, k = integer(n, "n"), integer(k, "k")
    check_sum_length(n, k)
    return B(n, k)
