"""FOL's estimates, and its regret on every run.

A history h is the examples drawn so far. The learner is any function loss(h, i) of the history,
which is what it means not to see the tape ahead. p, z and the step are the reference's formulas.
"""

from z3 import And, If, Implies, Or

from mistakebound.analysis.literal_sampler import log_step, loss_estimate, sampling_probability
from mistakebound_proofs.kernel import (
    Integer,
    Natural,
    Proof,
    Term,
    always,
    constant,
    function,
    lemma,
    summed,
)
from mistakebound_proofs.theorems.analysis import compare, ln_tangent
from mistakebound_proofs.trusted import convexity, exp, exponential, increasing, ln

n, start = constant("n", Integer), constant("start")
after, loss = function("after", 2), function("loss", 2)
Z, L, M = function("Z", 2), function("L", 2), function("M", 1)
weight = function("weight", 2)
drawn, history = function("drawn", 1, Integer), function("history", 1)


@summed()
def mass(h: Term, i: Natural) -> Term:
    """The weights of the first m examples."""
    return weight(h, i)


q = function("q", 2)


def chance_of(h: Term, i: Term) -> Term:
    return sampling_probability(q(h, i), n)


def estimate(h: Term, j: Term, i: Term) -> Term:
    """Entry i of z when example j is drawn."""
    return If(i == j, loss_estimate(loss(h, i), chance_of(h, i)), 0)


@always()
def weighted(h: Term, i: Natural) -> Term:
    """The weight of example i is exp(η·Z_i), q is the weights normalised, and losses are 0 or 1."""
    weights = And(weight(h, i) == exp(log_step(Z(h, i), n)), q(h, i) * mass(h, n) == weight(h, i))
    return And(weights, Or(loss(h, i) == 0, loss(h, i) == 1))


@always()
def counted(h: Term, j: Natural, i: Natural) -> Term:
    """Z_i sums the estimates, L_i the losses on example i, and M the losses on those drawn."""
    return And(
        And(Z(start, i) == 0, Z(after(h, j), i) == Z(h, i) + estimate(h, j, i)),
        And(L(start, i) == 0, L(after(h, j), i) == L(h, i) + loss(h, i)),
        And(M(start) == 0, M(after(h, j)) == M(h) + loss(h, j)),
    )


FOL = And(n >= 1, weighted.holds(), counted.holds())


@lemma
def slides_update(p: Proof, h: Term, j: Natural, i: Natural) -> None:
    """These are the slides' weights: each starts at 1, and is multiplied by exp(η·z)."""
    p.assume(FOL)
    step, now = log_step(estimate(h, j, i), n), log_step(Z(h, i), n)
    logs = p.have(
        And(log_step(Z(start, i), n) == 0, log_step(Z(after(h, j), i), n) == now + step),
        counted(h, j, i),
    )
    weights = [
        p.have(weight(x, i) == exp(log_step(Z(x, i), n)), weighted(x, i))
        for x in (start, h, after(h, j))
    ]
    goal = And(weight(start, i) == 1, weight(after(h, j), i) == weight(h, i) * exp(step))
    p.show(goal, logs, *weights, exponential(now, step), increasing(0, 0))


@lemma
def part_of_mass(p: Proof, h: Term, i: Natural, m: Natural) -> None:
    """Weights are positive, so none exceeds their sum."""
    p.assume(FOL)
    signs = [
        p.have(
            Implies(j >= 0, weight(h, j) > 0), weighted(h, j), increasing(log_step(Z(h, j), n), 0)
        )
        for j in (i, m - 1)
    ]
    goal = And(weight(h, i) > 0, mass(h, m) >= If(i < m, weight(h, i), 0))
    p.induct(m, goal, base=[mass.unfold(h, m), *signs], step=[mass.unfold(h, m), *signs])


@lemma
def in_range(p: Proof, h: Term, i: Natural) -> None:
    """q_i > 0, and the loss is 0 or 1."""
    p.assume(FOL)
    p.show(
        And(mass(h, n) > 0, q(h, i) > 0, Or(loss(h, i) == 0, loss(h, i) == 1)),
        part_of_mass(h, 0, n),
        part_of_mass(h, i, n),
        weighted(h, i),
    )


@summed()
def q_sum(h: Term, i: Natural) -> Term:
    """q₀ + … + q_{m−1}."""
    return q(h, i)


@summed()
def p_sum(h: Term, i: Natural) -> Term:
    """p₀ + … + p_{m−1}."""
    return chance_of(h, i)


@lemma
def partial_sums(p: Proof, h: Term, m: Natural) -> None:
    """The partial sums of q and p."""
    p.assume(FOL)
    unfolded = [total.unfold(h, m) for total in (mass, q_sum, p_sum)]
    goal = And(q_sum(h, m) * mass(h, n) == mass(h, m), 2 * n * p_sum(h, m) == n * q_sum(h, m) + m)
    share = p.have(
        Implies(m >= 1, q(h, m - 1) * mass(h, n) == weight(h, m - 1)), weighted(h, m - 1)
    )
    p.induct(m, goal, base=unfolded, step=[*unfolded, share])


@lemma
def distributions(p: Proof, h: Term) -> None:
    """q and p each add up to 1."""
    p.assume(FOL)
    p.show(And(q_sum(h, n) == 1, p_sum(h, n) == 1), partial_sums(h, n), in_range(h, 0))


@summed()
def mean_estimate(h: Term, i: Term, j: Natural) -> Term:
    """The expectation of z_i, over the first m draws j."""
    return chance_of(h, j) * estimate(h, j, i)


@lemma
def partial_mean(p: Proof, h: Term, i: Natural, m: Natural) -> None:
    """Only the draw of i itself adds to the expectation of z_i."""
    p.assume(FOL)
    cancels = p.have(chance_of(h, i) * estimate(h, i, i) == loss(h, i), in_range(h, i))
    unfolded = mean_estimate.unfold(h, i, m)
    p.induct(
        m,
        mean_estimate(h, i, m) == If(i < m, loss(h, i), 0),
        base=[unfolded],
        step=[unfolded, cancels],
    )


@lemma
def unbiased(p: Proof, h: Term, i: Natural) -> None:
    """p is a distribution, under which z_i has expectation loss_i."""
    p.assume(FOL, i < n)
    goal = And(chance_of(h, i) > 0, p_sum(h, n) == 1, mean_estimate(h, i, n) == loss(h, i))
    p.show(goal, in_range(h, i), distributions(h), partial_mean(h, i, n))


def square(h: Term, j: Term) -> Term:
    """Σ_i q_i·z_i² when j is drawn, which has one term."""
    return q(h, j) * estimate(h, j, j) * estimate(h, j, j)


@summed()
def mean_square(h: Term, j: Natural) -> Term:
    """The expectation of Σ_i q_i·z_i², over the first m draws j."""
    return chance_of(h, j) * square(h, j)


@lemma
def one_square(p: Proof, h: Term, j: Natural) -> None:
    """p_j is at least q_j/2 and at least 1/(2n)."""
    p.assume(FOL)
    p.show(
        And(square(h, j) <= 4 * n * loss(h, j), chance_of(h, j) * square(h, j) <= 2), in_range(h, j)
    )


@lemma
def partial_squares(p: Proof, h: Term, m: Natural) -> None:
    """Each draw adds at most 2 to the expectation."""
    p.assume(FOL)
    unfolded = mean_square.unfold(h, m)
    p.induct(m, mean_square(h, m) <= 2 * m, base=[unfolded], step=[unfolded, one_square(h, m - 1)])


@lemma
def variance(p: Proof, h: Term, j: Natural) -> None:
    """Σ_i q_i·z_i² is at most 4n·loss whatever is drawn, and at most 2n in expectation."""
    p.assume(FOL)
    p.show(
        And(square(h, j) <= 4 * n * loss(h, j), mean_square(h, n) <= 2 * n),
        one_square(h, j),
        partial_squares(h, n),
    )


@lemma
def one_weight_moves(p: Proof, h: Term, j: Natural, m: Natural) -> None:
    """A round changes only the drawn example's weight. At first, m weights sum to m."""
    p.assume(FOL)
    new = after(h, j)
    same = p.have(
        Implies(
            m >= 1,
            And(weight(start, m - 1) == 1, Or(m - 1 == j, weight(new, m - 1) == weight(h, m - 1))),
        ),
        *(slides_update(h, j, m - 1), increasing(0, 0)),
    )
    goal = And(
        mass(start, m) == m,
        mass(new, m) == mass(h, m) + If(j < m, weight(new, j) - weight(h, j), 0),
    )
    unfolded = [mass.unfold(x, m) for x in (start, h, new)]
    p.induct(m, goal, base=unfolded, step=[*unfolded, same])


@lemma
def small_rise(p: Proof, size: Term, share: Term, wrong: Term, x: Term) -> None:
    """The step is x = loss/(1 + n·q), and e^x − 1 ≤ x/(1 − x), so q·(e^x − 1) ≤ loss/n."""
    p.assume(size >= 1, share > 0, Or(wrong == 0, wrong == 1))
    p.assume(x == log_step(loss_estimate(wrong, sampling_probability(share, size)), size))
    step = p.have(x * (1 + size * share) == wrong)
    inverse = p.have(And(exp(x) * exp(-x) == 1, exp(x) > 0), exponential(x, -x), increasing(x, 0))
    bound = p.have(exp(x) * (1 - x) <= 1, inverse, p.have(exp(-x) >= 1 - x, convexity(-x)))
    p.show(share * (exp(x) - 1) <= wrong / size, step, bound)


def light(h: Term) -> Term:
    return ln(mass(h, n)) <= ln(n) + M(h) / n


@lemma
def stays_light(p: Proof, h: Term, j: Natural) -> None:
    """So the logarithm of the total weight rises by at most loss/n."""
    p.assume(FOL, j < n, light(h))
    new, x, rise = after(h, j), log_step(estimate(h, j, j), n), loss(h, j) / n
    old_mass, new_mass = mass(h, n), mass(new, n)
    signs = p.have(And(old_mass > 0, new_mass > 0), in_range(h, j), in_range(new, j))
    factor = p.have(
        q(h, j) * (exp(x) - 1) <= rise, in_range(h, j), small_rise(n, q(h, j), loss(h, j), x)
    )
    share = p.have(q(h, j) * old_mass == weight(h, j), weighted(h, j))
    grown = p.have(
        new_mass - old_mass == old_mass * (q(h, j) * (exp(x) - 1)),
        share,
        one_weight_moves(h, j, n),
        slides_update(h, j, j),
    )
    logs = p.have(
        ln(new_mass) - ln(old_mass) <= rise, signs, factor, grown, ln_tangent(old_mass, new_mass)
    )
    p.show(light(new), logs, p.have(M(new) == M(h) + loss(h, j), counted(h, j, j)))


@lemma
def starts_light(p: Proof) -> None:
    """The total weight starts at n."""
    p.assume(FOL)
    p.show(light(start), one_weight_moves(start, 0, n), p.have(M(start) == 0, counted(start, 0, 0)))


@lemma
def light_regret(p: Proof, h: Term, i: Natural) -> None:
    """One weight is at most the total, so Z_i ≤ 2M + 2n·ln n."""
    p.assume(FOL, i < n, light(h))
    x = log_step(Z(h, i), n)
    logs = p.have(
        x <= ln(mass(h, n)),
        part_of_mass(h, i, n),
        p.have(weight(h, i) == exp(x), weighted(h, i)),
        compare(mass(h, n), x),
    )
    p.show(Z(h, i) <= 2 * M(h) + 2 * n * ln(n), logs)


@always()
def is_run(t: Natural) -> Term:
    """history(t) is the history after t draws, which may be any examples at all."""
    return And(
        history(0) == start,
        history(t + 1) == after(history(t), drawn(t)),
        drawn(t) >= 0,
        drawn(t) < n,
    )


@lemma
def always_light(p: Proof, t: Natural) -> None:
    """On every run, the total weight is at most n·exp(M/n)."""
    p.assume(FOL, is_run.holds())
    p.induct(
        t,
        light(history(t)),
        base=[is_run(0), starts_light()],
        step=[is_run(t - 1), stays_light(history(t - 1), drawn(t - 1))],
    )


@lemma
def regret(p: Proof, t: Natural, i: Natural) -> None:
    """On every run, Z_i ≤ 2M + 2n·ln n."""
    p.assume(FOL, is_run.holds(), i < n)
    h = history(t)
    p.show(Z(h, i) <= 2 * M(h) + 2 * n * ln(n), always_light(t), light_regret(h, i))
