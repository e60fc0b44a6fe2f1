"""Where a conjecture about someone's own learner is tried. Each setting takes a whole search."""

from collections.abc import Iterator
from itertools import chain, product

from mistakebound_properties.conjectures.conjecture import Conjecture, Setting
from mistakebound_properties.conjectures.learners import Searched, Subject
from mistakebound_properties.conjectures.search import (
    Stage,
    Tally,
    constants_in,
    named_settings,
    within,
)
from mistakebound_properties.harness.effort import Effort

BOXES = {
    "quick": [(3, 3, 1)],
    "standard": [(4, 4, 1), (3, 6, 2)],
    "deep": [(6, 6, 1), (4, 8, 2), (2, 8, 4)],
}
"""The largest N, k and l of the settings that are all tried."""
LANDMARKS = [(6, 0), (5, 1), (100, 1), (10, 2), (10, 1), (100, 0), (1_000, 0), (1_000, 1)]
"""The first N and l beyond those."""
LARGE_SEARCHES = {"quick": 3, "standard": 8, "deep": 40}
MOST_EXPERTS, MOST_LIES, MOST_BUDGET = 10_000, 30, 120


def _has_k(conjecture: Conjecture, subject: Subject) -> bool:
    return subject.has_budget or not conjecture.names.isdisjoint(("k", "T0", "optimum"))


def learner_boxes(conjecture: Conjecture, subject: Subject, effort: Effort) -> list[Setting]:
    """If neither the learner nor the statement has a k, it stays at 0."""
    return [Setting(N, k * _has_k(conjecture, subject), l) for N, k, l in BOXES[effort]]


def _named(conjecture: Conjecture, subject: Subject, small: set[Setting]) -> Iterator[Setting]:
    """The setting that the conjecture singles out, if it does."""
    has_k = _has_k(conjecture, subject)
    found = named_settings(conjecture, small, MOST_EXPERTS, most=100)
    if len(named := {Setting(N, k * has_k, l) for N, k, l in found if l <= MOST_LIES}) == 1:
        yield from named


def _large(conjecture: Conjecture, subject: Subject) -> Iterator[Setting]:
    """The landmarks, and then a wider grid, for a condition that those do not meet."""
    has_k, named = _has_k(conjecture, subject), constants_in(conjecture.trees()[:-1])
    yield from (Setting(N, (l + 2) * has_k, l) for N, l in LANDMARKS)

    def up_to(most: int, *usual: int) -> list[int]:
        return sorted({*usual, *[number for number in named if 0 < number <= most][-9:]})

    sizes = up_to(MOST_EXPERTS, *range(1, 9), 16, 32, 100, 1_000, MOST_EXPERTS)
    budgets = up_to(MOST_BUDGET, *range(13)) if has_k else [0]
    for l, N, k in product(up_to(MOST_LIES, *range(5)), sizes, budgets):
        yield Setting(N, k, l)


def run_stage(conjecture: Conjecture, subject: Subject, stage: Stage, effort: Effort) -> Tally:
    tally, small = Tally(), within(learner_boxes(conjecture, subject, effort))
    settings = chain(_named(conjecture, subject, small), _large(conjecture, subject))
    large = (setting for setting in settings if setting not in small)
    most = len(subject.found) + LARGE_SEARCHES[effort]
    for setting in sorted(small) if stage == "sweep" else large:
        tally.judge(Searched(conjecture, setting, subject))
        if tally.refuted_at or (stage == "hunt" and len(subject.found) >= most):
            break
    return tally
