"""Data, learners and tapes that are hard for FOL and for anything that imitates it in floats."""

from fractions import Fraction

from hypothesis import strategies as st

from mistakebound import OnlineLearner
from mistakebound.spec.perceptron import dot
from mistakebound_properties.cases import Sign
from mistakebound_properties.cases.abstention import TableCase
from mistakebound_properties.cases.fol import Boosting, Data, Mixture, Scripted, stubborn
from mistakebound_properties.literal_sampler import LiteralSampler

SIGNS: tuple[Sign, ...] = (1, -1)
NEGATED = str.maketrans("+-", "-+")


@st.composite
def separable_data(
    draw: st.DrawFn, *, max_size: int = 8, max_features: int = 3, max_entry: int = 9
) -> Data:
    """`points`, `labels`, a `separator` through the origin, and a `rule`.

    Among the points are copies (many, so that the others are rare), ones barely off the
    hyperplane, and ones at right angles to the last, whose margin is exactly 0 once it is learnt.
    """
    features = draw(st.integers(2, max_features))
    entries = st.tuples(*[st.integers(-max_entry, max_entry)] * max_features)
    vectors = entries.map(lambda row: list(row[:features]))  # so `features` can shrink alone
    separator = draw(vectors)
    separator[0] = separator[0] or 1
    rows: list[list[int]] = []
    kinds = st.sampled_from(["any", "right angle", "thin", "copy", "copies"])
    for kind, row in draw(st.lists(st.tuples(kinds, vectors), min_size=1, max_size=max_size)):
        if kind == "thin":
            row[0] = -dot(separator[1:], row[1:]) // separator[0]
        elif rows and kind == "right angle":
            row = [-rows[-1][1], rows[-1][0]] + [0] * (features - 2)
        elif rows and kind != "any":
            row = rows[-1]
        if dot(separator, row) == 0:
            row = [row[0] + 1, *row[1:]]
        rows += [row] * (max_size // 2 if kind == "copies" else 1)
    scale = draw(st.sampled_from([1, 10, 3]))
    return Data(
        tuple(tuple(Fraction(entry, scale) for entry in row) for row in rows[:max_size]),
        tuple(1 if dot(separator, row) > 0 else -1 for row in rows[:max_size]),
        tuple(map(Fraction, separator)),
        draw(st.sampled_from(["normalised", "plain"])),
    )


@st.composite
def hostile_learners(
    draw: st.DrawFn, *, max_size: int = 8, max_mistakes: int = 12, max_wrong: int = 2
) -> Scripted:
    """Learners that keep their `mistake_bound` by being wrong where they are seldom asked."""
    size = draw(st.integers(1, max_size))
    if draw(st.booleans()):
        return stubborn(size, draw(st.integers(0, max_mistakes)))
    wrong = st.sets(st.integers(0, size - 1), min_size=1, max_size=max_wrong)
    return Scripted(
        size, tuple(draw(st.lists(wrong.map(sorted).map(tuple), max_size=max_mistakes)))
    )


@st.composite
def boundary_tapes(
    draw: st.DrawFn, learner: OnlineLearner, *, max_rounds: int = 20
) -> tuple[Fraction, ...]:
    """Tapes for FOL over this learner, with entries on or a hair from where the draw changes."""
    n, tape = learner.size, []
    sampler, model = LiteralSampler(n), learner.start()
    moves = st.tuples(
        st.integers(0, n), st.sampled_from([0, 8, 55, 110, 110, 250, 250]), st.booleans()
    )
    for count, bits, above in draw(st.lists(moves, min_size=1, max_size=max_rounds)):
        u = Fraction(count, n)  # exactly on a boundary until the first mistake
        if bits:
            low, high = sampler.boundary(count, bits)
            u = Fraction((high if above else low) * 2**bits // 1 + (2 if above else -1), 2**bits)
        tape.append(min(max(u, Fraction(0)), 1 - Fraction(1, 2**300)))
        index = sampler.draw(tape[-1])
        if loss := learner.loss(model, index):
            sampler.mistake(index)
        model = learner.update(model, index, loss)
    return tuple(tape)


def with_negations(table: TableCase) -> TableCase:
    """So that some hypothesis nearly always beats chance."""
    return TableCase(table.rows + tuple(row.translate(NEGATED) for row in table.rows))


@st.composite
def boostings(draw: st.DrawFn, tables: st.SearchStrategy[TableCase]) -> Boosting:
    """A class that is closed under negation, and any labels."""
    table = draw(tables)
    labels = st.tuples(*[st.sampled_from([1, -1])] * len(table.rows[0]))
    return Boosting(with_negations(table), draw(labels))


@st.composite
def mixtures(draw: st.DrawFn, tables: st.SearchStrategy[TableCase]) -> Mixture:
    """Two distributions that differ widely, with points that one of them never gives."""
    table = draw(tables)
    weights = st.tuples(*[st.sampled_from([1, 0, 3, 40])] * (len(table.rows[0]) - 1))
    small = st.sampled_from([Fraction(1, 4), Fraction(1, 10), Fraction(1, 30)])
    return Mixture(table, (40, *draw(weights)), (*draw(weights), 3), draw(small), draw(small))


@st.composite
def conflicting_data(draw: st.DrawFn) -> Data:
    """A few points, each 1 off a hyperplane, so that learning one tends to unlearn another.

    The first may be repeated, which makes the others rare. R²·‖w*‖² is at most 21.
    """

    def examples(least: int, most: int) -> st.SearchStrategy[tuple[int, int, Sign]]:
        return st.tuples(st.integers(least, most), st.integers(-2, 2), st.sampled_from(SIGNS))

    opposed = [draw(examples(3, 4)), draw(examples(-2, -1))]
    drawn = opposed + draw(st.lists(examples(-4, 4), min_size=1, max_size=2))
    drawn += drawn[:1] * draw(st.integers(0, 2))
    scale = draw(st.sampled_from([1, 10, 3]))
    return Data(
        tuple(tuple(Fraction(y * entry, scale) for entry in (1, a, b)) for a, b, y in drawn),
        tuple(y for _, _, y in drawn),
        (Fraction(1), Fraction(0), Fraction(0)),
        draw(st.sampled_from(["normalised", "plain"])),
    )
