"""What is claimed of the specification, as formulas.

A claim's text is typeset from its statement, its judge evaluates the statement on a case, and its
proof must conclude the statement. N, d, k, l and all counts are natural numbers, with N ≥ 1.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from sympy import Eq, Ge, Implies, Max, Rational, Symbol, log

from mistakebound.language.formulas import evaluated
from mistakebound.printing.formulas import typeset
from mistakebound.spec import bounds
from mistakebound.spec.bounds import N, d, delta, k, l, n
from mistakebound.vocabulary import T0, B, abstentions, mistakes


def _listed(texts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


@dataclass(frozen=True, eq=False)
class Statement:
    id: str
    words: str  # the setting, with a place for {shows}, and mathematics between dollar signs
    shows: tuple[Any, ...]
    given: tuple[Any, ...] = ()

    @property
    def text(self) -> str:
        return self.written(typeset, lambda words: words.replace("$", ""))

    def written(self, formula: Callable[[Any], str], prose: Callable[[str], str]) -> str:
        given, shows = (_listed(list(map(formula, part))) for part in (self.given, self.shows))
        before, after = map(prose, self.words.split("{shows}"))
        return (f"Let {given}. " if given else "") + before + shows + after

    def holds(self, values: Mapping[Symbol, Any]) -> bool:
        return all(evaluated(formula, values) for formula in self.shows)


# Definition 1: a potential, and what is left of it under each label of the next example.
Phi, Phi_negative, Phi_positive = Symbol("Φ"), Symbol("Φ₋"), Symbol("Φ₊")
assumed = Symbol("the l-mistake assumption")


def _admissible(name: str, divides: Any, reading: str = "") -> Statement:
    words = f"The {name} potential has parts $Φ₋$ and $Φ₊$ under the two labels, with {{shows}}."
    shows = divides(Phi, Phi_negative + Phi_positive), Implies(assumed, Phi >= 1)
    return Statement(f"admissible.{name}", words + reading, shows)


_RATES = " A rate lies in $(0, 1]$, or is 0 where its $l$ or $d$ is 0."
_REALISABLE = " The sum runs over the labellings that the class can realise."
ADMISSIBLE_BINOMIAL = _admissible("binomial", Eq)
ADMISSIBLE_EXPONENTIAL = _admissible("exponential", Eq, _RATES)
ADMISSIBLE_LDIM_BINOMIAL = _admissible("ldim-binomial", Ge)
ADMISSIBLE_LDIM_EXPONENTIAL = _admissible("ldim-exponential", Ge, _REALISABLE + _RATES)
ADMISSIBLE_SUM_OF_TERMS = _admissible("sum-of-terms", Ge)  # not a claim: it serves users' terms
EMPTY_AS_MINUS_ONE = Statement(
    "admissible.ldim-exponential.empty-as-minus-one",
    "If its sum runs over all labellings, with $Ldim(∅) = −1$, the ldim-exponential potential has "
    "{shows}.",
    ADMISSIBLE_LDIM_EXPONENTIAL.shows,
)

# Algorithm 1, after any number of rounds that keep the l-mistake assumption.
c, m = Symbol("c"), Symbol("m")
T1, T2, has_horizon = Symbol("T₁*"), Symbol("T₂*"), Symbol("a horizon")


def _szb(id: str, words: str, bound: Any, *given: Any) -> Statement:
    """What the paper calls a (k, bound)-SZB guarantee."""
    return Statement(
        id, words + " Algorithm 1 has {shows}.", (mistakes <= k, abstentions <= bound), given
    )


THEOREM_1_AS_PRINTED = _szb(
    "theorem-1.as-printed", "With the printed threshold $B(T₀−c, m−1)$,", T0
)
THEOREM_1 = Statement(
    "theorem-1",
    "With the threshold $B(T₀−c, m)$ and an admissible potential, Algorithm 1 keeps {shows}.",
    (Phi < B(T0 + 1 - c, m + 1), mistakes <= k, mistakes + abstentions <= T0),
)
THEOREM_1_SHARP = _szb("theorem-1.sharp", "Over an admissible potential,", Max(T0 - k, 0))

minority = Symbol("minority predictions")
_TOGETHER = mistakes + abstentions <= T0
_SHARP = (mistakes <= k, _TOGETHER, abstentions <= Max(T0 - k, 0))
MAJORITY_AS_PRINTED = Statement(
    "theorem-1.majority",
    "Predicting $+1$ whenever that is safe, Algorithm 1 has {shows}.",
    (Eq(minority, 0),),
)
THEOREM_1_HEAVIER = Statement(
    "theorem-1.heavier",
    "Predicting the heavier of two safe labels, over an admissible potential, Algorithm 1 has "
    "{shows}.",
    (Eq(minority, 0), *_SHARP),
)

_MANY = "For any number of labels, with the binomial potential or the exponential potential,"
_BANDIT = _MANY + " the bandit learner has {shows}."
MULTICLASS = Statement("multiclass", _MANY + " the multiclass learner has {shows}.", _SHARP)
BANDIT_SHARP = Statement("multiclass.bandit.sharp", _BANDIT, _SHARP)
BANDIT = Statement("multiclass.bandit", _BANDIT, (mistakes <= k, _TOGETHER))

_BINOMIAL, _EXPONENTIAL = "With the binomial potential,", "With the exponential potential"
_BETA = " and $β = l/(T₁* − l)$,"
COROLLARY_1_HORIZON = Statement(
    "corollary-1.binomial.horizon", _BINOMIAL + " {shows}.", (T0 <= bounds.COROLLARY_1,), (k >= l,)
)
COROLLARY_1_BINOMIAL = _szb("corollary-1.binomial", _BINOMIAL, bounds.COROLLARY_1, k >= l)
T1_AS_PRINTED = Statement("t1-star.as-printed", "{shows}.", (T1 <= bounds.PRINTED_T1,), (k >= l,))
T1_STAR = Statement("t1-star", "{shows}.", (T1 <= bounds.COROLLARY_1_REPAIRED,), (k >= l,))
T1_TIGHT = Statement("t1-star.tight", "{shows}.", (T1 <= bounds.TIGHT_T1,), (k >= l,))
T1_HORIZON = Statement(
    "t1-star.horizon",
    _EXPONENTIAL + _BETA + " there is {shows}.",
    (has_horizon, T0 <= T1),
    (k >= l,),
)
COROLLARY_1_AS_PRINTED = _szb(
    "corollary-1.exponential.as-printed", _EXPONENTIAL + _BETA, bounds.COROLLARY_1, k >= l
)
COROLLARY_1_WITH_E = _szb(
    "corollary-1.exponential.with-e", _EXPONENTIAL + _BETA, bounds.PRINTED_T1, k >= l
)
COROLLARY_1_EXPONENTIAL = _szb(
    "corollary-1.exponential", _EXPONENTIAL + _BETA, bounds.COROLLARY_1_REPAIRED, k >= l
)
KWIK = _szb("kwik.algorithm-1", _BINOMIAL, N - 1, Eq(k, 0), Eq(l, 0))
REALISABLE = _szb("sayedi-zadimoghaddam-blum", _BINOMIAL, bounds.COROLLARY_1.subs(l, 0), Eq(l, 0))

_ROOM = k >= l + d
_LDIM_BINOMIAL = "With the ldim-binomial potential,"
_PRINTED_RATES = "With the ldim-exponential potential, $β = l/(T₂* − l)$ and $γ = d/(T₂* − d)$,"
_EXCHANGED_RATES = "With the ldim-exponential potential, $β = d/(T₂* − d)$ and $γ = l/(T₂* − l)$,"
T2_STAR = Statement("t2-star", "{shows}.", (T2 <= bounds.COROLLARY_2,), (_ROOM,))
T2_HORIZON = Statement(
    "t2-star.horizon", _EXCHANGED_RATES + " there is {shows}.", (has_horizon, T0 <= T2), (_ROOM,)
)
COROLLARY_2_HORIZON = Statement(
    "corollary-2.binomial.horizon",
    _LDIM_BINOMIAL + " there is {shows}.",
    (has_horizon, T0 <= bounds.COROLLARY_2),
    (_ROOM,),
)
COROLLARY_2_BINOMIAL = _szb("corollary-2.binomial", _LDIM_BINOMIAL, bounds.COROLLARY_2, _ROOM)
COROLLARY_2_AS_PRINTED = _szb(
    "corollary-2.exponential.as-printed", _PRINTED_RATES, bounds.COROLLARY_2, _ROOM
)
COROLLARY_2_EXPONENTIAL = _szb(
    "corollary-2.exponential", _EXCHANGED_RATES, bounds.COROLLARY_2, _ROOM
)

# FOL, for any example i and any learner that cannot see the tape ahead.
p_i, p_total, loss_i, mean_z_i = map(Symbol, ("p_i", "Σp", "loss_i", "E[z_i]"))
square, mean_square, Z_i = map(Symbol, ("Σq·z²", "E[Σq·z²]", "Z_i"))
T, failure = Symbol("T"), Symbol("P(the majority errs on some example)")

UNBIASED = Statement(
    "fol.unbiased",
    "The estimates are unbiased: on every round, {shows}.",
    (p_i > 0, Eq(p_total, 1), Eq(mean_z_i, loss_i)),
)
VARIANCE = Statement(
    "fol.variance",
    "On every round, with $i$ the example drawn, {shows}.",
    (square <= 4 * n * loss_i, mean_square <= 2 * n),
)
REGRET = Statement(
    "fol.regret",
    "On every run with $M$ mistakes, the sum of an example's estimates is {shows}.",
    (Z_i <= bounds.REGRET,),
)
ZERO_MAX_LOSS = Statement(
    "fol.zero-max-loss",
    "After $T$ rounds of FOL over a learner with mistake bound $C$, {shows}.",
    (failure <= delta,),
    (T >= bounds.ROUNDS, bounds.ENOUGH_VOTERS),
)
ZERO_MAX_LOSS_UNIFORM = Statement(
    "fol.zero-max-loss.uniform",
    "With uniform sampling in place of FOL's, {shows}.",
    ZERO_MAX_LOSS.shows,
    ZERO_MAX_LOSS.given,
)

work, worst_work = Symbol("FOL's work"), Symbol("the work of feeding the worst example")
early = Symbol("P(uniform sampling is done within nC/2 rounds)")
stubborn = Symbol("the stubborn learner")
WORK = (n + bounds.C) * log(2 * n**2 / delta) * (log(n) / log(2) + 4) * 15
RUNTIME = Statement(
    "fol.runtime",
    "At the least $T$ that FOL's theorem allows, {shows}.",
    (
        work <= WORK,
        Implies(stubborn, worst_work >= n * bounds.C),
        Implies(stubborn, early <= Rational(1, 10)),
    ),
    (n >= 2,),
)

from_typical, from_rare = Symbol("m₁"), Symbol("m₂")
misled = Symbol("P(some consistent hypothesis has an error above ε on D₁ or D₂)")
SAMPLE_COMPLEXITY = Statement(
    "sample-complexity",
    "For a class of $N$ hypotheses that has the target, after $m₁$ examples from $D₁$ and $m₂$ "
    "from $D₂$, {shows}.",
    (misled <= delta,),
    (from_typical >= bounds.TYPICAL_EXAMPLES, from_rare >= bounds.RARE_EXAMPLES),
)

PERCEPTRON_AS_PRINTED = Statement(
    "perceptron.as-printed",
    "If $y⟨w*, x⟩ ≥ ‖x‖$ throughout, adding $x/‖x‖$ at each mistake gives {shows}.",
    (mistakes <= bounds.PERCEPTRON.subs(bounds.R_squared, 1),),
)
PERCEPTRON = Statement(
    "perceptron",
    "Adding $y·x$ at each mistake gives {shows}, if $y⟨w*, x⟩ ≥ 1$ and $‖x‖ ≤ R$ throughout. "
    "Adding $y·x/‖x‖$ gives the same with $R = 1$, if $y⟨w*, x⟩ ≥ ‖x‖ > 0$.",
    (mistakes <= bounds.PERCEPTRON,),
)
