"""Where a conjecture is tried: every small setting, and then large ones."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Literal, NamedTuple

import hypothesis
from hypothesis import Phase
from hypothesis import strategies as st

from mistakebound import LimitExceeded, NoHorizon, Undecided, limits
from mistakebound.language.evaluation import Evaluation, TooLarge, Undefined
from mistakebound.language.tree import Node
from mistakebound.numbers.reals import Real, written
from mistakebound_properties.conjectures.conjecture import (
    FORCED,
    Conjecture,
    Quantities,
    Setting,
    Unbounded,
)
from mistakebound_properties.conjectures.guards import MOST_NAMED_BUDGET, guards_of, pointed_at
from mistakebound_properties.conjectures.learners import OnlyLowerBound, Searched, Subject
from mistakebound_properties.harness.drawing import falsify, lowest
from mistakebound_properties.harness.effort import EFFORTS, Effort, shards
from mistakebound_properties.strategies.numbers import magnitudes

Stage = Literal["sweep", "hunt"]
CLOSEST = 3
UNSETTLED_TIES = 10
"""After more in one task the search stops, and the verdict is undecided."""
SHRINKING_SETTINGS, SHRINKING_SEARCHES = 400, 30
"""After so many, or so many of a user's learner, the least counterexample so far is reported."""
MOST_EXPERTS = 10**9


class Reach(NamedTuple):
    """How far to look. The dearer the quantities named, the less far."""

    boxes: tuple[list[tuple[int, int, int]], ...]  # the largest N, k and l, at each effort
    largest: tuple[int, int, int]  # the same for the hunt
    cases: int  # that the hunt decides, at standard effort


ARITHMETIC = Reach(([(16, 6, 6)], [(64, 10, 10)], [(256, 24, 24)]), (MOST_EXPERTS, 100, 30), 600)
OTHER_HORIZONS = Reach(([(4, 4, 4)], [(16, 6, 6)], [(64, 10, 10)]), (MOST_EXPERTS, 30, 12), 120)
BINOMIAL_GAMES = Reach(
    ([(4, 3, 3)], [(3, 6, 6), (16, 5, 3)], [(4, 8, 8), (32, 8, 3)]), (MOST_EXPERTS, 16, 4), 40
)
OTHER_GAMES = Reach(
    ([(2, 3, 3)], [(2, 6, 6), (4, 3, 2)], [(2, 8, 8), (3, 4, 4), (6, 4, 2)]),
    (MOST_EXPERTS, 16, 3),
    20,
)
LARGEST_OPTIMUM = 300, 12, 4


def reach_of(conjecture: Conjecture) -> Reach:
    names = conjecture.names
    binomial = conjecture.term is None and conjecture.potential == "binomial"
    if not names.isdisjoint(FORCED):
        reach = BINOMIAL_GAMES if binomial else OTHER_GAMES
    elif "optimum" in names:
        reach = BINOMIAL_GAMES
    else:
        reach = ARITHMETIC if binomial or "T0" not in names else OTHER_HORIZONS
    return reach._replace(largest=LARGEST_OPTIMUM) if "optimum" in names else reach


def boxes(conjecture: Conjecture, effort: Effort) -> list[tuple[int, int, int]]:
    return reach_of(conjecture).boxes[EFFORTS.index(effort)]


class Close(NamedTuple):
    gap: float
    setting: Setting
    comparison: str
    left: str
    right: str


@dataclass
class Tally:
    """What one task saw. Each setting counts once."""

    held: set[Setting] = field(default_factory=set)
    apart: dict[Setting, str] = field(default_factory=dict)  # and why
    reasons: dict[str, str] = field(default_factory=dict)  # the first message for each
    closest: list[Close] = field(default_factory=list)
    refuted_at: Setting | None = None
    unanswered: Counter[str] = field(default_factory=Counter)  # by kind

    @property
    def gave_up(self) -> bool:
        return self.unanswered[KINDS[Undecided]] > UNSETTLED_TIES

    def judge(self, quantities: Quantities) -> float | None:
        """How much room the statement had at their setting, if it held."""
        setting = quantities.setting
        if self.gave_up or setting in self.apart or setting in self.held:
            return None
        try:
            decision = quantities.decision()
        except (NoHorizon, Undefined, LimitExceeded) as error:
            if hasattr(error, "run"):  # a user's learner raised it, in the middle of a game
                raise
            kind = next(name for kind, name in KINDS.items() if isinstance(error, kind))
            self.apart[setting] = kind
            self.reasons.setdefault(kind, f"at {setting}, {error}")
            self.unanswered[kind] += 1
            return None
        if decision is None:
            self.apart[setting] = OUTSIDE
        elif not decision.holds:
            self.refuted_at = min(setting, self.refuted_at or setting)
        else:
            self.held.add(setting)
            if len(self.closest) < CLOSEST or (decision.gap, setting) < self.closest[-1][:2]:
                sides = written(decision.left), written(decision.right)
                close = Close(decision.gap, setting, decision.comparison.operation, *sides)
                self.closest = sorted([*self.closest, close])[:CLOSEST]
            return decision.gap
        return None


OUTSIDE = "outside the condition"
KINDS = {
    NoHorizon: "no horizon",
    Undefined: "no value",
    Unbounded: "no finite worst case",
    OnlyLowerBound: "only a lower bound",
    TooLarge: "too large",
    Undecided: "an undecided comparison",
    LimitExceeded: "beyond a limit",
}


class Task(NamedTuple):
    conjecture: Conjecture
    stage: Stage
    shard: int


def run_task(task: Task, effort: Effort) -> Tally:
    conjecture, tally = task.conjecture, Tally()

    def look(settings: Iterable[Setting], work: limits.Limit) -> None:
        for setting in islice(settings, task.shard, None, shards(effort)):
            if not tally.refuted_at:
                tally.judge(Quantities(conjecture, setting, work))

    small = within(boxes(conjecture, effort))
    if task.stage == "sweep":
        look(sorted(small), limits.SMALL_SETTING_STEPS)
        return tally
    named = named_settings(conjecture, small, MOST_EXPERTS, reach_of(conjecture).cases // 4)
    look(named, limits.SMALL_SETTING_STEPS if len(named) == 1 else limits.LARGE_SETTING_STEPS)
    look(sorted(set(_landmarks(conjecture, effort)) - {*small, *named}), limits.LARGE_SETTING_STEPS)
    _hunt(conjecture, tally, small, effort, task.shard)
    return tally


def within(boxes: Iterable[tuple[int, int, int]]) -> set[Setting]:
    return {
        Setting(*setting)
        for N, k, l in boxes
        for setting in product(range(1, N + 1), range(k + 1), range(l + 1))
    }


def constants_in(trees: Iterable[Node]) -> list[int]:
    """The numbers in these formulas and their neighbours, where statements tend to turn."""
    parts = (node for tree in trees for node in tree.walk())
    numbers = (Evaluation({}).value(n) for n in parts if not n.names and not n.is_condition)
    values = (math.floor(number) for number in numbers if not isinstance(number, Real))
    return sorted({value + step for value in values for step in (-1, 0, 1)})


def named_settings(
    conjecture: Conjecture, swept: set[Setting], most_experts: int, most: int
) -> list[Setting]:
    """Those beyond the sweep that its guards point at. Of too many, an even sample."""
    constants = constants_in(guard for guard in guards_of(conjecture) if "N" in guard.names)
    sizes = [size for size in constants if 1 <= size <= most_experts][-12:]
    named = sorted(set(pointed_at(conjecture, {2, 100, most_experts, *sizes})) - swept)
    return named[:: len(named) // (most + 1) + 1]


def _landmarks(conjecture: Conjecture, effort: Effort) -> Iterator[Setting]:
    reach, constants = reach_of(conjecture), constants_in(conjecture.trees())
    N, k, l = reach.largest
    dear = reach.cases < OTHER_HORIZONS.cases or effort == "quick"
    sizes = {min(10**power, N) for power in ((3, 9) if dear else range(10))}
    sizes |= {*[size for size in constants if 8 < size <= MOST_EXPERTS][-6:]}
    budgets = [budget for budget in constants if 8 < budget <= MOST_NAMED_BUDGET][-6:]
    pairs = [(0, 0), (3, 0), (8, 1), (k, 0), (k, 2), *[(1, 1), (k, l), (l, l)] * (not dear)]
    yield from (Setting(size, *pair) for size in sizes for pair in pairs)
    for size, budget in product((1, 2, min(1_000, N)), budgets):
        yield from (Setting(size, budget, lies) for lies in (0, 1, budget))


def _hunt(
    conjecture: Conjecture, tally: Tally, small: set[Setting], effort: Effort, shard: int
) -> None:
    """Hypothesis climbs towards little room. A batch that decides few settings is topped up."""
    reach = reach_of(conjecture)
    cases = reach.cases * {"quick": 1, "standard": 4, "deep": 64}[effort] // 4 // shards(effort)
    wanted, (N, k, l) = len(tally.held) + cases // 2, reach.largest
    named = [size for size in constants_in(conjecture.trees()) if 1 <= size <= MOST_EXPERTS]
    sizes = magnitudes(1, N) | st.sampled_from(named) if named else magnitudes(1, N)
    lies, budgets = magnitudes(0, l), magnitudes(0, k)
    roomy = st.builds(lambda n, j, more: Setting(n, min(j + more, k), j), sizes, lies, budgets)

    def refutes(setting: Setting) -> bool:
        if setting not in small:
            gap = tally.judge(Quantities(conjecture, setting, limits.LARGE_SETTING_STEPS))
            if gap is not None and math.isfinite(gap):
                hypothesis.target(-gap)
        return setting == tally.refuted_at

    def enough() -> bool:
        spent = tally.unanswered[KINDS[LimitExceeded]] > 2 * cases
        return bool(tally.refuted_at) or tally.gave_up or spent or len(tally.held) >= wanted

    if not enough():
        settings = roomy | st.builds(Setting, sizes, budgets, lies)
        falsify(settings, refutes, cases, shard, [Phase.generate, Phase.target], enough)


def shrunk(conjecture: Conjecture, setting: Setting, subject: Subject | None = None) -> Setting:
    """The least N, then k, then l that Hypothesis finds at which the statement still fails."""
    meter = limits.Meter(limits.Limit(SHRINKING_SEARCHES if subject else SHRINKING_SETTINGS))

    def fails(numbers: tuple[int, ...]) -> bool:
        meter.count()
        tally, (others, k, l) = Tally(), numbers
        smaller, work = Setting(1 + others, k, l), limits.LARGE_SETTING_STEPS
        if meter.left >= 0 or smaller == setting:
            tally.judge(
                Searched(conjecture, smaller, subject)
                if subject
                else Quantities(conjecture, smaller, work)
            )
        return tally.refuted_at is not None

    others, k, l = lowest((setting.N - 1, setting.k, setting.l), fails)
    return Setting(1 + others, k, l)
