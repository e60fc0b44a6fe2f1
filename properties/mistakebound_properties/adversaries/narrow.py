"""A search for a bad run that takes no longer for 10⁹ experts than for 10³.

From each histogram it tries four splits. One part is filled to just below the threshold, so that
a mistake follows, or just up to it, so that an abstention does, with the experts taken by ascending
or by descending errors. For each score it keeps the histograms whose potential is greatest. It may
miss the worst run, but the specification replays what it finds, so that run is real.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import nlargest
from itertools import takewhile
from operator import mul
from typing import NamedTuple

from mistakebound import LimitExceeded, limits
from mistakebound_properties.adversaries.result import CountedRound, Histogram, Score
from mistakebound_properties.adversaries.rules import Rules

WIDTHS = (1, 8, 40)
SCORE_STEPS = 40
"""What a score costs, however few its histograms are."""


class Position(NamedTuple):
    value: int
    histogram: Histogram
    move: tuple[Histogram, int] | None = None  # the experts who were right, and the label
    parent: "Position | None" = None


def score_of(run: Sequence[CountedRound]) -> Score:
    return sum(r.prediction == -r.label for r in run), sum(not r.prediction for r in run)


def proved_bounds(rules: Rules) -> Score:
    """By `theorem-1` and `theorem-1.sharp`. The two add up to T₀, so one run can meet all three."""
    return min(rules.budget, rules.horizon), max(rules.horizon - rules.budget, 0)


def narrow_run(
    rules: Rules, widths: Sequence[int] = WIDTHS, limit: limits.Limit = limits.NARROW_STEPS
) -> list[CountedRound]:
    """The run with the most abstentions that it finds, and then the most mistakes."""
    best, goal, meter = (list[CountedRound](), proved_bounds(rules), limits.Meter(limit))
    with suppress(LimitExceeded):
        for width in widths:
            scores = (goal[0] + 1) * (goal[1] + 1)
            meter.limit.check(scores * (SCORE_STEPS + 4 * width * (rules.lies + 1)))
            played = rules.played(_search(rules, width, meter))
            # Rounding can mislead the search into a right prediction, which voids its later moves.
            run = list(takewhile(lambda r: r.prediction != r.label, played))
            best = max(best, run, key=lambda found: score_of(found)[::-1])
            if score_of(best) == goal:
                break
    return best


def _search(rules: Rules, width: int, meter: limits.Meter) -> list[tuple[Histogram, int]]:
    layer = {(0, 0): [Position(0, rules.start())]}
    best_score, best = (0, 0), layer[0, 0][0]
    for _ in range(rules.horizon):
        arrivals: dict[Score, dict[Histogram, Position]] = defaultdict(dict)
        for (mistakes, abstentions), positions in layer.items():
            for erred, child in _children(rules, (mistakes, abstentions), positions, meter):
                arrivals[mistakes + erred, abstentions + (not erred)][child.histogram] = child
        layer = {score: nlargest(width, found.values()) for score, found in arrivals.items()}
        for score, positions in layer.items():
            if score[::-1] > best_score[::-1]:
                best_score, best = score, positions[0]
    moves = []
    while best.move and best.parent:
        moves.append(best.move)
        best = best.parent
    return moves[::-1]


def _children(
    rules: Rules, score: Score, positions: list[Position], meter: limits.Meter
) -> Iterator[tuple[bool, Position]]:
    """Terms that are not integers are rounded up here, which can only mislead the search."""
    levels = max(len(position.histogram) for position in positions)
    fewest = min(next(e for e, count in enumerate(p.histogram) if count) for p in positions)
    exact = [0] * fewest + [rules.term(errors, score) for errors in range(fewest, levels + 1)]
    scale = 1 if all(isinstance(term, int) for term in exact) else 1 << 96
    meter.spend(SCORE_STEPS if scale == 1 else 100 * (levels - fewest))
    terms, threshold = [math.ceil(term * scale) for term in exact], rules.threshold(score) * scale
    gains = [terms[e] - terms[e + 1] for e in range(levels)]
    for position in positions:
        histogram = position.histogram
        meter.spend(4 * len(histogram) * (1 if scale == 1 else 2))
        all_wrong = sum(map(mul, histogram, terms[1:]))
        for order in (range(len(histogram)), reversed(range(len(histogram)))):
            part, room = [0] * len(histogram), threshold - 1 - all_wrong
            for e in order:
                if room > 0 and gains[e] > 0:
                    part[e] = min(histogram[e], room // gains[e])
                    room -= part[e] * gains[e]
            moves = [(True, tuple(part))] if room >= 0 else []
            spare = [e for e, count in enumerate(histogram) if part[e] < count and gains[e] > 0]
            if room >= 0 and spare:
                part[min(spare, key=gains.__getitem__)] += 1
            if room < 0 or spare:
                moves.append((False, tuple(a - b for a, b in zip(histogram, part, strict=True))))
            for erred, right in moves:
                wrong = tuple(a - b for a, b in zip(histogram, right, strict=True))
                child = rules.after(right, wrong)
                value = sum(map(mul, child, terms))
                if any(child[: rules.lies + 1]) and (erred or value >= threshold):
                    yield erred, Position(value, child, (right, -1 if erred else 1), position)
