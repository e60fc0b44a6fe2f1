"""`predict` and `bandit_predict` of `spec.multiclass`, in one pass over the experts.

The specification works out each label's part from every expert. But the part of y is the part of a
label that nobody advises, plus y's support: what its own experts keep by not erring. So supports
rank the labels as parts do, ties included, and only one part is needed, for the threshold.
"""

from collections.abc import Iterator, Mapping
from typing import Protocol

from mistakebound.numbers.reals import Value, total
from mistakebound.spec.algorithm_1 import ABSTAIN, Potential, State, repaired_threshold
from mistakebound.spec.multiclass import UNADVISED, Example, part
from mistakebound.spec.notation import greatest


class SumOfTerms(Potential, Protocol):
    """A potential that adds up one term for each expert, and whose summary is a tally."""

    def term(self, errors: int, remaining: int) -> Value: ...


def _experts_in(mask: int) -> Iterator[int]:
    bits, expert = f"{mask:b}"[::-1], -1
    while (expert := bits.find("1", expert + 1)) >= 0:
        yield expert


def supports(potential: SumOfTerms, T0: int, state: State, x: Example) -> dict[int, Value]:
    """The support of each advised label, in the order of the first expert to advise it."""
    remaining = T0 - state.c
    kept: dict[int, Value] = {}  # by an expert with so many errors, if it does not err now
    histograms: dict[int, dict[int, int]] = {y: {} for y in x}  # of the errors of y's experts
    for errors, members in state.summary.levels:
        kept[errors] = potential.term(errors, remaining) - potential.term(errors + 1, remaining)
        for expert in _experts_in(members):
            histogram = histograms[x[expert]]
            histogram[errors] = histogram.get(errors, 0) + 1
    # Labels with the same histogram share one object, as no enclosure could show that they tie.
    sums: dict[tuple[tuple[int, int], ...], Value] = {}
    support = {}
    for y, histogram in histograms.items():
        if (counts := tuple(histogram.items())) not in sums:
            sums[counts] = total(count * kept[errors] for errors, count in counts)
        support[y] = sums[counts]
    return support


def favourite(support: Mapping[int, Value]) -> int:
    return greatest(list(support), support.__getitem__)


def rival(support: Mapping[int, Value], best: int) -> int:
    others = [UNADVISED if y == best else y for y in support]
    return greatest(others, lambda y: support.get(y, 0))


def predict(potential: SumOfTerms, T0: int, state: State, x: Example) -> int:
    best = favourite(support := supports(potential, T0, state, x))
    if_wrong = part(potential, T0, state, x, rival(support, best), +1)
    return best if if_wrong < repaired_threshold(T0, state.c, state.m) else ABSTAIN


def bandit_predict(potential: SumOfTerms, T0: int, state: State, x: Example) -> int:
    unanimous = len(set(x)) == 1
    best = x[0] if unanimous else favourite(supports(potential, T0, state, x))
    if_wrong = part(potential, T0, state, x, best, -1)
    return best if if_wrong < repaired_threshold(T0, state.c, state.m) else ABSTAIN
