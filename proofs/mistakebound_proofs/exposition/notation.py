"""How each symbol of the proofs is written, and what it stands for.

A form has #0, #1, … for its arguments. Mathematics stands between dollar signs.

Every new symbol of a proof needs an entry here.
"""

from collections.abc import Callable
from typing import NamedTuple

from mistakebound.spec import algorithm_1
from mistakebound.spec import multiclass as many_labels
from mistakebound_proofs.kernel import Term
from mistakebound_proofs.meanings import read
from mistakebound_proofs.theorems import (
    ceiling,
    corollaries,
    multiclass,
    perceptron,
    regret,
    roots,
    zero_max_loss,
)
from mistakebound_proofs.theorems.ceiling import POTENTIAL, T0
from mistakebound_proofs.trusted import exp

FORMS = {
    "T0": "T₀",
    "empty": "∅",
    "extend": "#0 ∪ ⦃(#1, #2)⦄",
    "value": "Φ(#0; #1)",
    "x": "x_{#0}",
    "y": "y_{#0}",
    "said": "ŷ_{#0}",
    "S": "S_{#0}",
    "c": "c_{#0}",
    "m": "m_{#0}",
    "beta": "β",
    "gamma": "γ",
    "errors": "e_{#1}(#0)",
    "part": "H_{#1}(#0)",
    "restricted": "#0[(#1, #2)]",
    "ln_factorial": "lnfactorial(#0)",
    "start": "∅",
    "after": "#0 ∘ #1",
    "loss": "loss_{#1}(#0)",
    "q": "q_{#1}(#0)",
    "Z": "Z_{#1}(#0)",
    "L": "L_{#1}(#0)",
    "drawn": "i_{#0}",
    "history": "h_{#0}",
    "q_sum": "Q_{#1}(#0)",
    "p_sum": "P_{#1}(#0)",
    "weights": "W_{#2}(#0, #1)",
    "mean_estimate": "E_{#2}(#0, #1)",
    "mean_square": "V_{#1}(#0)",
    "mistake_bound": "C",
    "delta": "δ",
    "chance": "P(A_{#0})",
    "chance_of_any": "P(⋃_{i<#0} A_i)",
    "entry": "#0[#1]",
    "inner": "⟨#0, #1⟩_{#2}",
    "R2": "R²",
    "w": "w_{#0}",
    "point": "x_{#0}",
    "label": "y_{#0}",
    "perceptron_mistakes": "updates(#0)",
    "advice": "x_{#0}[#1]",
    "question": "(#0 ≟ #1)",
    "typical": "L₁(#0)",
    "rare": "L₂(#0)",
    "epsilon": "ε",
    "gap": "c",
    "from_typical": "m₁",
    "from_rare": "m₂",
    "good_ones": "admitted(#0)",
    "binomial.term": "f_{bin}(#1, #2)",
    "binomial.sum": "F_{bin}(#0; #1, #2)",
    "exponential.term": "f_{exp}(#1, #2)",
    "exponential.sum": "F_{exp}(#0; #1, #2)",
    "ldim_binomial.term": "g_{bin}(#0, #1, #2)",
    "ldim_binomial.sum": "G_{bin}(#0; #1, #2)",
    "ldim_exponential.term": "g_{exp}(#0, #1, #2)",
    "ldim_exponential.sum": "G_{exp}(#0; #1, #2)",
}
"""The others are written by their names."""

PHRASES = {
    "assumed": "$#0$ keeps the $l$-mistake assumption",
    "says_plus": "hypothesis $#1$ labels $#0$ positive",
    "normalised": "the rule is normalised",
    "admissible": "the potential is admissible",
    "run": "the rounds follow Algorithm 1",
    "heavier_run": "the rounds follow Algorithm 1 with the heavier label",
    "pays": "every round is paid for",
    "hesitates": "every abstention is a close call",
    "bandit": "the feedback is bandit feedback",
    "asked": "the questions follow the advice",
    "ranked": "the favourite and the rival are the heaviest labels",
    "full_run": "the rounds follow the rule for full feedback",
    "bandit_run": "the rounds follow the rule for bandit feedback",
    "truthful": "the good expert keeps the $l$-mistake assumption",
    "unadvised": "nobody advises $#1$ in round $#0$",
    "ordered": "worse feedback leaves less",
    "is_mixture": "the events are those of the two samples",
    "hypotheses": "the items are hypotheses",
    "labellings": "the items are labellings",
    "is_binomial": "the potential is the binomial one",
    "is_exponential": "the potential is the exponential one",
    "is_ldim_binomial": "the potential is the ldim-binomial one",
    "is_ldim_exponential": "the potential is the ldim-exponential one",
    "is_largest": "no root is above $T*$",
    "is_least": "$T₀$ is least",
    "follows": "the weights follow FOL",
    "counted": "$Z$, $L$ and $M$ are running sums",
    "heavy": "the weights are heavy at $#0$",
    "is_run": "the histories form a run",
    "is_risk": "the risks are those of FOL's vote",
    "bounded": "the risk of example $#0$ is bounded with $#1$ rounds to go",
    "learning": "the weights follow the perceptron",
    "separable": "$u$ separates the examples",
}
"""For what is true or false."""

MEANINGS = {
    "B": "$B(n, j) = C(n, 0) + … + C(n, j)$, which is 0 for a negative $j$.",
    "C": "$C(t, j)$ is the binomial coefficient, for any real $t$.",
    "ln": "$ln(x)$ is the natural logarithm, and $0·ln(0) = 0$.",
    "k": "$k$ is the budget of mistakes.",
    "l": "$l$ is the most errors that the best hypothesis makes.",
    "N": "$N$ is the size of the class, or 1 for a class known by its dimension.",
    "d": "$d$ is the Littlestone dimension of the class, or 0 for a class known by its size.",
    "T0": "$T₀$ is the horizon.",
    "T*": "$T*$ is $T₁*$ if $d = 0$, and $T₂*$ if $N = 1$.",
    "value": "$Φ(S; n)$ is the paper's $Φ_{c,T}(S)$, where $S$ has $c$ examples and $n = T − c$.",
    "extend": "$S ∪ ⦃(x, y)⦄$ is the sequence $S$ with one more example. A repeat counts again.",
    "assumed": "The $l$-mistake assumption is that some hypothesis errs at most $l$ times.",
    "said": "Algorithm 1's round $t = 0, 1, …$ has the example $x_t$, the label $y_t$ and the "
    "prediction $ŷ_t$, which is 0 for an abstention.",
    "S": "Before round $t$, the learner has kept the examples $S_t$, their number is $c_t$, and "
    "$m_t$ more mistakes are allowed.",
    "beta": "$β$ and $γ$ are the rates of the exponential potentials.",
    "items": "A potential is a sum over $items(S)$ items, numbered from 0.",
    "errors": "$e_j(S)$ is the number of errors of item $j$ on $S$.",
    "best": "$best(S)$ is an item that witnesses the $l$-mistake assumption.",
    "part": "$H_j(S)$ is the part of the class $H$ that realises labelling $j$ of $S$.",
    "restricted": "$H[(x, y)]$ is the part of $H$ that gives $x$ the label $y$.",
    "Ldim": "$Ldim$ is the Littlestone dimension, and $−1$ for the empty class.",
    "advice": "With many labels, $x_t[j]$ is the label that expert $j$ advises in round $t$.",
    "question": "$(x ≟ y)$ is the two-label example that asks whether the label of $x$ is $y$.",
    "favourite": "$favourite(t)$ is the heaviest advised label of round $t$, and $leader(t)$ "
    "an expert who advises it.",
    "rival": "$rival(t)$ is the heaviest other label, or 0 for one that nobody advises, and "
    "$second(t)$ is its place in the advice.",
    "good": "$good$ is an expert who errs at most $l$ times.",
    "crossing": "$crossing(a, b, j, c, s)$ is the root that the intermediate value theorem gives.",
    "n": "FOL has $n$ examples, numbered from 0.",
    "after": "A history $h$ lists the examples drawn so far, and $h ∘ j$ is $h$ followed by $j$.",
    "loss": "$loss_i(h)$ is 1 if the learner's model after $h$ errs on example $i$, and else 0.",
    "q": "$q(h)$ is FOL's distribution after the history $h$.",
    "drawn": "FOL's round $t = 0, 1, …$ has the history $h_t$ and draws the example $i_t$.",
    "T": "$T$ is the number of FOL's rounds.",
    "voters": "$voters$ is the number of models that vote, which the slides call $k$.",
    "mistake_bound": "$C$ is the online learner's mistake bound.",
    "delta": "$δ$ is the chance of failure that is allowed.",
    "losing": "$losing$ is the fewest wrong voters that lose the vote.",
    "risk": "$risk(h, i, τ)$ is the chance of $A_i$ after $h$, with $τ$ rounds to go.",
    "chance": "$A_i$ is the event that FOL's majority errs on example $i$. For the sample "
    "complexity, it is that hypothesis $i$ is bad and yet consistent.",
    "typical": "$L₁(i)$ and $L₂(i)$ are the errors of hypothesis $i$ on $D₁$ and on $D₂$.",
    "epsilon": "$ε$ is the error that is allowed.",
    "gap": "$c$ is the slides' constant, and $nearest$ a hypothesis that sets it.",
    "from_typical": "$m₁$ examples are drawn from $D₁$, and $m₂$ from $D₂$.",
    "target": "$target$ is the hypothesis that labels the examples.",
    "tail": "$tail(k, p, j)$ is the chance of at least $j$ successes in $k$ trials of chance $p$.",
    "entry": "$v[j]$ is coordinate $j$ of the vector $v$.",
    "D": "Vectors have $D$ coordinates.",
    "u": "$u$ is the separator, which the slides call $w*$.",
    "R2": "$R$ bounds the length of an example.",
    "w": "The perceptron's round $t$ has the weights $w_t$, the example $x_t$ and the label $y_t$.",
}

VARIABLES = {"candidate": "T", "left": "τ", "point": "t", "for_d": "a", "for_l": "b"}


class Shorthand(NamedTuple):
    """Wherever a formula has exactly this body, the form is written in its place."""

    form: str
    body: Callable[..., Term]
    remark: str = ""


def _value(s: Term, c: Term) -> Term:
    return read(algorithm_1.value, POTENTIAL, T0, s, c)


def _part(t: Term, side: int) -> Term:
    return read(algorithm_1.parts, POTENTIAL, T0, ceiling.state(t), ceiling.x(t))[side]


def _prediction(t: Term) -> Term:
    return read(algorithm_1.predict, POTENTIAL, T0, ceiling.state(t), ceiling.x(t))


SHORTHANDS = [
    Shorthand("the invariant holds at round $#0$", ceiling.invariant),
    Shorthand("round $#0$ is paid for", ceiling.payment),
    Shorthand("round $#0$ is a close call if it is an abstention", ceiling.close_call),
    Shorthand("$#0$ is long enough", ceiling.long_enough, "Line 2 of Algorithm 1."),
    Shorthand("prediction(#0)", _prediction, "Lines 5 to 11, with the repaired threshold."),
    Shorthand("Φ₋(#0)", lambda t: _part(t, 0), "What is left if the label is −1."),
    Shorthand("Φ₊(#0)", lambda t: _part(t, 1), "What is left if the label is +1."),
    Shorthand(
        "vote(#0)",
        lambda t: multiclass.in_round(t, many_labels.predict),
        "The prediction with full feedback.",
    ),
    Shorthand(
        "guess(#0)",
        lambda t: multiclass.in_round(t, many_labels.bandit_predict),
        "The prediction with bandit feedback.",
    ),
    Shorthand(
        "left(#0, #1, #2)",
        lambda t, y, a: multiclass.in_round(t, many_labels.part, y, a),
        "What is left if the question about the label y has the answer a.",
    ),
    Shorthand("Φ_{#1,T₀+1}(#0)", _value),
    Shorthand("$T*$ is a root", lambda: roots.IS_ROOT),
    Shorthand("above", lambda: corollaries.ABOVE, "The first integer above the bound."),
    Shorthand("next", lambda: corollaries.NEXT, "The first integer above T*."),
    Shorthand("bound", lambda: roots.BOUND),
    Shorthand("low", lambda: roots.FLOOR),
    Shorthand("main", lambda: roots.MAIN),
    Shorthand("right(#0)", roots.right, "The logarithm of the equation's right side."),
    Shorthand("tuned(#0)", corollaries.tuned, "The corollaries' rate."),
    Shorthand("r", lambda: roots.r, "The summaries of lemmas also write K for k + 1."),
    Shorthand("FOL's invariant holds at $#0$", regret.invariant),
    Shorthand("X_{#1}(#0)", lambda h, i: exp(zero_max_loss.exponent(h, i))),
    Shorthand("z_{#2}(#0, #1)", regret.estimate, "Entry i of the estimate, if example j is drawn."),
    Shorthand("p_{#1}(#0)", regret.chance_of, "The chance that example i is drawn."),
    Shorthand("κ", lambda: zero_max_loss.kappa),
    Shorthand("round $#0$ is a mistake", perceptron.is_mistake),
    Shorthand("‖x_{#0}‖", perceptron.length),
]
"""The first that fits is used."""
