"""A sampler that owns its randomness, judged by how often it draws each leaf.

By Chernoff's bound, a leaf's share of m independent draws has m·KL(share ‖ p) > x with chance at
most 2·exp(−x). With x = ln(2·10¹⁵), a million such tests raise a false alarm with chance ≤ 10⁻⁹.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from random import Random

from mistakebound import limits
from mistakebound.numbers.reals import log, total
from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.messages import Reply, Request
from mistakebound_oracle.suite import Case, Convention, Mismatch, Step, Suite, expect
from mistakebound_oracle.suites.sampler import Leaves, Reset, Set

FALSE_ALARM_RATE = Fraction(1, 10**9)
DRAWS = 20_000


class Sampled(Reply, frozen=True):
    indices: tuple[int, ...]


class Sample(Request, frozen=True):
    answer = Sampled
    count: int


class FrequencyModel(Leaves):
    def sample(self, request: Sample, reply: Sampled) -> None:
        m, counts, whole = request.count, Counter(reply.indices), sum(self.weights)
        expect(m > 0 < whole, "a sample needs a count above 0 and some weight")
        if len(reply.indices) != m:
            raise Mismatch("give as many indices as were asked for", m, len(reply.indices))
        for index in counts:
            self.possible(index, "a leaf of positive weight")
        for index, weight in enumerate(self.weights):
            self.checked += 1
            expect(
                self.checked <= limits.STATISTICAL_TESTS.most,
                "the false-alarm rate covers a million tests at most",
            )
            sides = (counts[index], weight / whole), (m - counts[index], 1 - weight / whole)
            surprise = total(seen * log(seen / (m * p)) for seen, p in sides if seen)
            if surprise > log(2 * limits.STATISTICAL_TESTS.most / FALSE_ALARM_RATE):
                rule = f"leaf {index} is drawn in proportion to its weight, up to chance"
                raise Mismatch(rule, weight / whole, Fraction(counts[index], m))


def cases(
    arithmetic: Arithmetic, declared: Convention, chance: Random, count: int
) -> Iterator[Case]:
    lists = [[1, 1], [1], [1, 1, 1, 1], [0, 1], [1, 2, 0, 5, 0]]
    lists += [[1, *chance.choices(range(6), k=chance.randint(1, 9))] for _ in range(count // 10)]
    for number, weights in enumerate(lists):
        steps: list[Step] = [(Reset(tuple(map(Fraction, weights))),), (Sample(DRAWS),)]
        yield Case(
            f"frequencies-{number}", [*steps, (Set(len(weights) - 1, Fraction(7)),), steps[1]]
        )
    huge = Reset((arithmetic.held(Fraction(10**16)), Fraction(1), Fraction(1)))
    yield Case(
        "huge-then-zero", [(huge,), (Set(0, Fraction(0)),), (Sample(DRAWS),)], ("sum-drift",)
    )


SUITE = Suite(
    "sampler",
    Reset | Set | Sample,
    FrequencyModel,
    cases,
    {},
    "statistical",
    "consistent",
    repeatable=False,
)
