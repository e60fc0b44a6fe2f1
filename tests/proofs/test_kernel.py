"""The kernel accepts nothing that does not follow."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import z3

from mistakebound_proofs import THEOREMS
from mistakebound_proofs.kernel import (
    Fact,
    Integer,
    Lemma,
    Natural,
    Term,
    Unproved,
    always,
    function,
    lemma,
    named,
    solver,
    summed,
    trusted,
)

f = function("f", 1)


@summed()
def triangle(i: Natural):
    return i


@always()
def positive_f(x: Term):
    return f(x) > 0


@lemma
def squares(p, x: Integer):
    p.show(x * x >= x)


def false_step(p, x: Term):
    p.show(x * x >= x)


def rests_on_a_false_lemma(p):
    p.show(z3.Q(1, 4) >= z3.Q(1, 2), lemma(false_step)(z3.Q(1, 2)))


def vacuous(p, x: Term):
    p.assume(x > 1, x < 0)
    p.show(x == 5)


def false_base(p, m: Natural):
    unfolded = [triangle.unfold(m)]
    p.induct(m, 2 * triangle(m) == m * (m - 1) + 2, base=unfolded, step=unfolded)


def false_induction_step(p, m: Natural):
    unfolded = [triangle.unfold(m)]
    p.induct(m, triangle(m) == 0, base=unfolded, step=unfolded)


def induction_on_integers(p, m: Integer):
    p.induct(m, m >= 0, base=[], step=[])


def bare_formula(p, x: Term):
    p.show(x > 0, x > 0)


def forged_fact(p, x: Term):
    p.show(x > 0, Fact(x > 0, None))


def late_hypothesis(p, x: Term):
    p.have(x == x)
    p.assume(x > 0)


def generalises_from_one_point(p):
    p.assume(f(0) > 0)
    p.show(positive_f.holds(), positive_f.generalise())


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (false_step, "does not follow"),
        (rests_on_a_false_lemma, "false_step does not follow"),
        (vacuous, "not shown to be satisfiable"),
        (false_base, "step 1 of false_base"),
        (false_induction_step, "step 2 of false_induction_step"),
        (induction_on_integers, "needs a natural"),
        (bare_formula, "neither a lemma nor an earlier step"),
        (forged_fact, "neither a lemma nor an earlier step"),
        (late_hypothesis, "come before"),
        (generalises_from_one_point, "does not follow"),
    ],
)
def test_a_bad_proof_is_refused(body, message):
    with pytest.raises(Unproved, match=message):
        lemma(body).check()


def test_induction_is_a_base_and_a_step():
    @lemma
    def gauss(p, m: Natural):
        unfolded = [triangle.unfold(m)]
        p.induct(m, 2 * triangle(m) == m * (m - 1), base=unfolded, step=unfolded)

    assert gauss.check() == (2, [])


def test_an_integer_lemma_cannot_be_used_at_a_fraction():
    assert squares.check() == (1, [])
    with pytest.raises(TypeError, match="not an integer"):
        squares(z3.Q(1, 2))


def test_a_lemma_cannot_cite_itself():
    @lemma
    def circular(p, x: Term):
        p.show(x > 0, circular(x))

    with pytest.raises(Unproved, match="cites itself"):
        circular.check()


def test_unknown_is_no_proof(monkeypatch):
    monkeypatch.setattr(solver, "EFFORTS", (1,))
    x, y = z3.Reals("x y")
    with pytest.raises(Unproved, match="cannot decide"):
        solver.discharge([x > y, y > 0], x * x * x > y * y * y, "a true step")


def test_trust_cannot_be_added_elsewhere():
    with pytest.raises(Unproved, match="not on the list"):
        trusted(false_step)


def test_a_definition_cannot_be_circular_or_capture_a_variable():
    @named()
    def loop(x: Term):
        return loop(x) + 1

    @lemma
    def captures(p, x: Term):
        @named()
        def hidden(y: Term):
            return x

        p.show(hidden(0) == x, hidden.unfold(0))

    for attempt in (lambda: loop.unfold(0), captures.check):
        with pytest.raises(Unproved, match="may not mention"):
            attempt()


def test_a_name_is_declared_once_and_a_variable_has_a_kind():
    def exp(x: Term):
        return x

    with pytest.raises(TypeError, match="declared twice"):
        named()(exp)
    with pytest.raises(TypeError, match="must be a Term"):
        lemma(lambda p, x: p.show(x * x >= x))


def context_of_a_step():
    with pytest.raises(Unproved) as failure:
        solver.discharge([], z3.Real("x") > 0, "a false step")
    return failure.value.model.ctx


@pytest.mark.parametrize("context", [z3.main_ctx, context_of_a_step])
def test_a_dropped_term_is_not_freed_until_its_context_is_next_used(context):
    """Any thread may drop it, while another is inside z3. A freed term's id goes to the next."""
    context = context()
    dropped = z3.FreshBool(ctx=context)
    sort, its_id = z3.BoolSort(context), dropped.get_id()
    kept = z3.FreshBool(ctx=context)  # z3 holds on to its last result
    del dropped
    assert z3.FreshConst(sort).get_id() not in (its_id, kept.get_id())


def test_a_theorem_is_checked_under_the_lock(monkeypatch):
    is_free = []

    def check(self):
        with ThreadPoolExecutor(1) as other:
            is_free.append(other.submit(solver.ONE_THREAD.acquire, blocking=False).result())
        raise Unproved("no further")

    monkeypatch.setattr(Lemma, "check", check)
    with pytest.raises(Unproved, match="no further"):
        THEOREMS["theorem-1"].check()
    assert is_free == [False]
