from collections import Counter

import numpy as np
import pytest

from mistakebound import Algorithm1, AssumptionViolated, Experts
from mistakebound.fast import tally as tallies
from mistakebound.fast.packed_tally import PackedTally
from mistakebound.fast.tally import Tally, tally
from mistakebound.hypotheses.finite import Advice
from reference.subjects import advised, binomial, random_rows


@pytest.mark.parametrize(("size", "cap"), [(1, 0), (3, 2), (64, 1), (70, 0), (700, 3)])
def test_both_tallies_count_each_experts_errors(size, cap):
    forms = [Tally.start(Experts(size), cap), PackedTally.start(Advice.of([1] * size), cap)]
    errors = np.zeros(size, int)
    for t, said in enumerate(random_rows(size, 32, size)):
        advice, after = Advice.of(said), {y: errors + np.not_equal(said, y) for y in (-1, 1)}
        for y, counts in after.items():
            expected = sorted(Counter(counts[counts <= cap].tolist()).items())
            for form in (form.after(advice, y) for form in forms):
                assert (list(form.histogram()), bool(form)) == (expected, bool(expected))
            assert forms[0].after(advice, y).levels == forms[1].after(advice, y).levels
        if t % 4:  # a conservative learner asks about examples that it does not keep
            forms, errors = [form.after(advice, (-1) ** t) for form in forms], after[(-1) ** t]
    assert not any(forms)


def test_packed_tallies_with_the_same_errors_are_one_state():
    start = PackedTally.start(Advice.of([1, 1, 1]), 1)
    a, b = Advice.of([1, -1, 1]), Advice.of([1, 1, -1])
    assert len({start.after(a, 1).after(b, 1), start.after(b, 1).after(a, 1)}) == 1
    assert start.after(a, 1) not in (start, start.after(b, 1), None)
    assert hash(start) != hash(start.after(a, 1))


def test_only_many_experts_with_few_lies_are_packed():
    cases = [(10_000, 16), (9_999, 16), (10_000, 17), (10_000, None)]
    assert [type(tally(Experts(n), cap)) for n, cap in cases] == [PackedTally, Tally, Tally, Tally]


def test_algorithm_1_plays_alike_on_either_tally(monkeypatch):
    sequence, runs = advised(0, 300, 2, 40), []
    for packed_from in (1, 301):
        monkeypatch.setattr(tallies, "PACKED_FROM", packed_from)
        learner = Algorithm1(binomial(300, 2), budget=3)
        runs.append((learner.run(sequence), learner.value))
        with pytest.raises(AssumptionViolated, match="round 41"):
            learner.run([([1] * 300, -1)])
    assert runs[0] == runs[1]
