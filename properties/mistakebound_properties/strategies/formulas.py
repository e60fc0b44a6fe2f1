"""Formulas and terms, as the text that a user would type."""

from collections.abc import Sequence

from hypothesis import strategies as st

Texts = st.SearchStrategy[str]


def filled(forms: Sequence[str], leaves: Texts, depth: int, **others: Texts) -> Texts:
    """A leaf, or a form with a shallower formula for each `#`, and one of `others` for its key."""

    @st.composite
    def formulas(draw: st.DrawFn, depth: int) -> str:
        form = draw(st.sampled_from([None] * (1 + len(forms) // 6) + [*forms])) if depth else None
        if form is None:
            return draw(leaves)
        named = {key: draw(texts) for key, texts in others.items() if f"{{{key}}}" in form}
        first, *rest = form.format(**named).split("#")
        return first + "".join(draw(formulas(depth - 1)) + text for text in rest)

    return formulas(depth)


def one_of(texts: str) -> Texts:
    return st.sampled_from(texts.split())


RELATIONS = ("<", "<=", "==", "!=", ">=", ">")
NUMBER_FORMS = (
    *("# + #", "# - #", "#*#", "#/#", "-#", "+#", "(# + #)", "(# - #)", "(#)**{small}"),
    *("floor(#)", "ceil(#)", "min(#, #)", "max(#, #)", "min(#, #, #)", "max(#, #, #)"),
    *("sqrt(#)", "exp({small})", "log(#)", "log(#, #)", "B(#, {small})", "C(#, {small})"),
)
"""Some have no brackets, so that precedence matters."""


def numbers(depth: int = 3) -> Texts:
    """In N, k and l. What stands in an exponent is small if k and l are."""
    small = one_of("0 1 2 3 k l -1 -k (k-l) (1/2) (k/3) -(2/3) sqrt(l) 2**-1")
    return filled(NUMBER_FORMS, one_of("0 1 2 N k l N k 3 8 0.1 2.5 1e3 (1/3)"), depth, small=small)


def conditions(depth: int = 2) -> Texts:
    """Comparisons and chains of them, under `not`, `and` and `or`."""
    side, relation = numbers(1), st.sampled_from(RELATIONS)
    links = st.lists(st.builds(" {} {}".format, relation, side), min_size=1, max_size=2)
    comparisons = st.builds(str.__add__, side, links.map("".join))
    return filled(["not #", "# and #", "# or #", "(# or #)", "not (# and #)"], comparisons, depth)


def terms() -> Texts:
    """In n, e and l, rational and defined everywhere. Many are 0 beyond some number of errors."""
    binomials = st.builds(
        "{}({}, {})".format,
        one_of("B C"),
        one_of("n n+1 n-2 2*n 9-n"),
        one_of("l-e l-e+1 3+l-e l-e-1 l-2*e (4*l-2*e)/2 2-e l e l-e*e n-e"),
    )
    others = one_of("1 n 3 (n-3) (30-n) (e+1) (9/8)**n 2**n (1/2)**n (1/3)**(e-l) 2**(9-n)")
    forms = ["(# + #)", "(# - #)", "#*#", "#/3", "#/(n+1)", "(#)**2", "max(#, #)", "min(#, #)"]
    return filled(forms, binomials | others, 2)


ADMISSIBLE_TERMS = (
    "B(n, l-e)",
    "B(n+1, l-e)",
    "B(n+1, l-e+1)",
    "(4/3)**n*(1/3)**(e-l)",
    "B(n, l-e)/2 + (9/8)**n*8**(l-e)/2",
    "3**n",
)


@st.composite
def dented_terms(draw: st.DrawFn, most: int) -> str:
    """An admissible term, changed at one n and e up to `most`. C(0, x) is 1 at 0, and else 0."""
    term, change = draw(st.sampled_from(ADMISSIBLE_TERMS)), draw(one_of("-1/9 +1/9 -1 -99 +99"))
    n = draw(st.integers(0, most))
    return f"{term} {change}*C(0, n-{n})*C(0, e-{draw(st.integers(0, most - n))})"
