"""The idea of each proof, for a reader who has seen only the claim.

Mathematics stands between dollar signs, and the id of another claim between backticks. The main
lemmas are z3's where z3 has a proof, and otherwise Coq's.
"""

from typing import NamedTuple


class Idea(NamedTuple):
    text: str
    lemmas: dict[str, str]  # what each main lemma says, by its name in the proof


_POTENTIALS = {
    "admissible.binomial": Idea(
        "The potential has a term $B(n, l − e)$ for each hypothesis, where $e$ counts its errors "
        "and $n$ the steps left. The hypothesis is right under one label and wrong under the "
        "other, so by Pascal's rule its terms in the two parts add up to its term in the whole. A "
        "hypothesis with at most $l$ errors adds at least 1, and none adds less than 0.",
        {
            "binomial_term_divides": "Pascal's rule splits one term.",
            "binomial.sums_divide": "By induction on the hypotheses, the sum splits too.",
            "binomial.sum_is_large": "The sum is at least the best hypothesis's term.",
        },
    ),
    "admissible.exponential": Idea(
        "The potential has a term $(1 + β)^{n}·β^{e − l}$ for each hypothesis, where $e$ counts "
        "its errors and $n$ the steps left. A step takes away a factor $1 + β$. The hypothesis is "
        "right under one label and gains a factor $β$ under the other, so its two parts together "
        "put that factor back. A hypothesis with at most $l$ errors adds at least 1.",
        {
            "exponential_term_divides": "One term splits in the ratio 1 to $β$.",
            "exponential.sums_divide": "By induction on the hypotheses, the sum splits too.",
            "exponential.sum_is_large": "The sum is at least the best hypothesis's term.",
        },
    ),
    "admissible.ldim-binomial": Idea(
        "The potential has a term for each labelling that the class can realise: a binomial sum "
        "for its errors, times one for the dimension of the class that it leaves. The next point "
        "extends a labelling in two ways, and one of them lowers the dimension. So Pascal's rule "
        "applies to both factors. The labelling by a hypothesis with at most $l$ errors adds at "
        "least 1.",
        {
            "ldim_binomial_term_divides": "A labelling's extensions do not outweigh it.",
            "ldim_binomial.sums_divide": "By induction, that holds of the sum over labellings.",
            "ldim_binomial.sum_is_large": "The sum is at least the best labelling's term.",
        },
    ),
    "admissible.ldim-exponential": Idea(
        "The potential has a term for each labelling that the class can realise: a factor in $γ$ "
        "for its errors, times one in $β$ for the dimension of the class that it leaves. The "
        "first splits as in `admissible.exponential`. So does the second, at worst, because one "
        "of the two restrictions by a point has a smaller dimension and an empty one adds nothing.",
        {
            "class_factor_divides": "The factor for the dimension splits, or shrinks.",
            "ldim_exponential.sums_divide": "So the two parts add up to at most the whole.",
            "ldim_exponential.sum_is_large": "The sum is at least the best labelling's term.",
        },
    ),
    "littlestone.finite": Idea(
        "A set of rows shatters a tree just if, at some point, both of its sides shatter a tree "
        "that is one level shallower. That is the recursion which computes the dimension. A point "
        "on which the rows disagree leaves fewer rows on each side, so induction on the number of "
        "rows shows that the recursion is right.",
        {
            "saying_restricts": "A restriction keeps just the rows with that label.",
            "deepest_is_right": "The recursion is right on a set if it is on all smaller ones.",
            "table_dimension_is_right": "So it is right on every set of rows.",
        },
    ),
}

_ALGORITHM_1 = {
    "theorem-1": Idea(
        "The learner has paid for $c$ mistakes and abstentions, and may make $m$ more mistakes. "
        "Let $n = T₀ − c$, and let $B(n, j)$ count the subsets of at most $j$ out of $n$ things. "
        "The potential $Φ$ stays below a ceiling, $B(n + 1, m + 1) = B(n, m + 1) + B(n, m)$, as it "
        "does at the start by the definition of the horizon $T₀$. A mistake leaves less than the "
        "threshold $B(n, m)$, and an abstention takes at least that much away. Either way $Φ$ is "
        "under the next ceiling. Since $Φ ≥ 1$, there is no mistake at $m = 0$, and neither event "
        "at $n = 0$.",
        {
            "algorithm_1_pays": "A mistake leaves less than the threshold, and an abstention "
            "takes at least that much away.",
            "round_keeps_invariant": "By Pascal's rule, such a round keeps $Φ$ under its ceiling.",
            "invariant_always_holds": "By induction, $Φ$ is under its ceiling in every round.",
        },
    ),
    "theorem-1.sharp": Idea(
        "In `theorem-1` the potential is below $B(n, m + 1) + B(n, m)$, with $n = T₀ − c$. At an "
        "abstention both of its parts reach the threshold $B(n, m)$. So $B(n, m) < B(n, m + 1)$, "
        "which needs $n > m$, that is $c + m < T₀$. And $c + m$ is $k$ plus the abstentions so "
        "far.",
        {
            "algorithm_1_pays": "At an abstention the potential is at least twice the threshold.",
            "round_keeps_invariant": "That fits under the ceiling only if $c + m < T₀$.",
        },
    ),
    "theorem-1.heavier": Idea(
        "The proofs of `theorem-1` and `theorem-1.sharp` need only that a wrong prediction leaves "
        "less than the threshold. That is so of either safe label. And a label that alone is safe "
        "is the heavier one, so no prediction goes against the majority.",
        {
            "algorithm_1_stays_under_ceiling": "The ceiling holds under either rule of choice.",
            "heavier_label_is_the_majority": "A label that alone is safe has the greater part.",
        },
    ),
    "theorem-1.binomial-weights": Idea(
        "As $B(n, k + 1) = 2^{n}$ for $n ≤ k + 1$, the search for $T₀$ is the search for $q$. So "
        "$k ≥ T₀$, and the bound $T₀ − k$ leaves no abstention. Each prediction is then a vote "
        "between the two parts of the potential, and those are the votes of Binomial Weights, "
        "term for term. Both learners change state only at a mistake, so they stay in step.",
        {
            "horizon_is_the_bound": "With $k ≥ q$ there is a horizon, and it is $q$.",
            "votes_are_the_part": "The votes for a label are its part of the potential.",
            "large_budget_follows_the_other": "With $k ≥ T₀$, Algorithm 1 predicts as any "
            "conservative learner whose vote always goes the same way.",
        },
    ),
    "theorem-1.weighted-majority": Idea(
        "With $k ≥ T₀$, the bound $T₀ − k$ leaves no abstention, so each prediction is a vote "
        "between the two parts of the potential. One leads the other by "
        "$(1 + β)^{T₀ − c}·β^{−l}·(1 − β)$ times its lead in Weighted Majority's weight. That "
        "factor is positive, since $β = 1$ has no horizon. Both learners change state only at a "
        "mistake, so they stay in step.",
        {
            "lead_of_parts": "The lead in potential is a multiple of the lead in weight.",
            "rate_of_one_has_no_horizon": "A horizon rules out $β = 1$.",
            "large_budget_follows_the_other": "With $k ≥ T₀$, Algorithm 1 predicts as any "
            "conservative learner whose vote always goes the same way.",
        },
    ),
    "multiclass": Idea(
        "The proof of `theorem-1` needs that a mistake leaves less than the threshold, and that an "
        "abstention takes at least that much away. The first is the learner's rule. At an "
        "abstention some rival of the favourite reaches the threshold, so the part for “not the "
        "favourite” does too. That leaves the favourite, and so any label, at most the rest. Two "
        "parts reach the threshold, which gives $T₀ − k$ as in `theorem-1.sharp`.",
        {
            "labels_are_ranked": "No label has a greater part than the favourite.",
            "multiclass_round_pays": "A mistake or an abstention costs what it does in Theorem 1.",
            "invariant_always_holds": "So the potential stays under Theorem 1's ceiling.",
        },
    ),
    "multiclass.bandit": Idea(
        "No label has a greater part than the favourite. At an abstention the part for “not the "
        "favourite” reaches the threshold, so the true label leaves at most the rest of the "
        "potential. A mistake leaves less than the threshold, and charges only experts who were "
        "wrong. So the proof of `theorem-1` applies.",
        {
            "only_real_errors_are_charged": "An expert who shared a wrong guess was wrong.",
            "multiclass_round_pays": "A mistake or an abstention costs what it does in Theorem 1.",
            "invariant_always_holds": "So the potential stays under Theorem 1's ceiling.",
        },
    ),
    "kwik.algorithm-1": Idea(
        "With $l = 0$ the potential starts at $N$, and $B(N, 1) = N + 1$ exceeds that. So the "
        "horizon is at most $N − 1$, and `theorem-1.sharp` bounds the abstentions by it.",
        {
            "binomial.starts_as_one_term": "At the start, each hypothesis adds the same term.",
            "theorem_1_sharp": "There are at most $k$ mistakes and $max(0, T₀ − k)$ abstentions.",
        },
    ),
    "sayedi-zadimoghaddam-blum": Idea(
        "This is `corollary-1.binomial` at $l = 0$.",
        {"corollary_1_binomial": "The bound for any $l ≤ k$."},
    ),
}

_VOTES = {
    "slack": Idea(
        "Each expert weighs a power of $b$. Call $1 − Σw$ the room, which starts at $1/2$ or more. "
        "The vote predicts only if a mistake would leave half of the room, and an abstention "
        "multiplies the room by at least $1 + 1/(2b)$. As the room stays between 0 and 1, that "
        "bounds the abstentions by the mistakes. It also keeps every exponent negative. That of "
        "$h$ starts at $−s − 1$, rises at each mistake on which $h$ is right, and falls only when "
        "$h$ errs.",
        {
            "room_after_a_round": "The room's logarithm to base 2 loses at most 1 at a mistake, "
            "and gains at least $1/(2b)$ at an abstention.",
            "exponent_after_a_round": "The exponent of $h$ gains at least the vote's mistake less "
            "its own, if it advises.",
            "bounds_from_any_state": "By induction, both add up over a run.",
        },
    ),
    "slack.bandit": Idea(
        "The proof of `slack` serves any rule with a weight $μ$ such that the wrong experts weigh "
        "at least $μ$, and a mistake adds at most $(b − 1)μ$ to the weights, lowers none and "
        "raises those of the experts who were right. Here $μ$ is all the weight against the "
        "favourite. No label has less against it, and a mistake raises all of it, which includes "
        "whoever was right.",
        {
            "bandit_feedback_is_a_slack_rule": "The bandit's step is such a rule.",
            "slack_rule_bounds_a_run": "Every such rule has both bounds.",
        },
    ),
    "price": Idea(
        "Each expert weighs a power of $b$. Take $Σw/(b − 1)$, less the exponent of $h$. The "
        "coin's chance is such that, in each round, this falls by at least the expected cost less "
        "the error of $h$. By Bernoulli's inequality it never falls below $1/(b − 1)$. The "
        "distance from its start to that floor is the regret.",
        {
            "round_pays_for_itself": "One round's fall covers its expected cost, less the error "
            "of $h$.",
            "cost_from_any_state": "By induction, that adds up over a run.",
            "regret_is_within_the_logarithm": "The regret is at most $ln(N)/ln(b)$.",
        },
    ),
}

_COROLLARIES = {
    "corollary-1.binomial": Idea(
        "By `theorem-1.sharp` there are at most $T₀ − k$ abstentions, or none. For $n > k$, the "
        "ratio of $B(n, k + 1)$ to $B(n, l)$ is at least $((n − k)/(k + 1))^{k − l + 1}$. At "
        "$n = T₀$ it is at most $N$, or the horizon would be shorter. Solving for $T₀ − k$ gives "
        "the bound.",
        {
            "binomial_horizon_exists": "With $k ≥ l$ there is a horizon.",
            "ratio_of_sums_is_large": "Each step from $B(n, l)$ to $B(n, k + 1)$ gains a factor "
            "of at least $(n − k)/(k + 1)$.",
            "horizon_less_k_is_within_bound": "So $T₀ − k$ is within the bound.",
        },
    ),
    "t1-star": Idea(
        "$T₁*$ is the largest root of $B(T, K) = N·(eT/l)^{l}$, where $K = k + 1$. Write "
        "$r = K − l$, and take $T$ above the bound. Then $C(T, K)$ falls short of $T^{K}/K!$ by a "
        "factor of at most $exp(r²/(2K))$, while the right side is at most "
        "$N·(2T/K)^{l}·exp(K − r²/(2K))$. With $K! ≤ K^{K}/2^{K − 1}$, the left side is the "
        "greater, so no root lies there.",
        {
            "left_side_is_large": "The lower bound on the left side, in logarithms.",
            "right_side_has_slack": "The right side has the factor $exp(r²/(2K))$ to spare.",
            "left_side_wins_past_bound": "Above the bound, the left side is the greater.",
        },
    ),
    "t1-star.tight": Idea(
        "The argument is that of `t1-star`, with Stirling's bound on $(k + 1)!$ in place of the "
        "cruder one. Above the first term of the maximum, the equation's left side is close to "
        "$T^{k + 1}/(k + 1)!$. Above the second as well, it exceeds the right side.",
        {
            "left_side_is_large": "The lower bound on the left side, in logarithms.",
            "right_side_has_slack": "The right side has enough to spare for what that loses.",
        },
    ),
    "t1-star.horizon": Idea(
        "$T₁*$ is at least $3l$, which leaves enough slack in $(1 + β)^{n}/β^{l} ≤ (en/l)^{l}$ to "
        "round $T₁*$ up to the next integer $n$. So the starting potential at $n$ is at most the "
        "right side of the equation for $T₁*$. Past the largest root, the left side $B(n, k + 1)$ "
        "exceeds that. So there is a horizon, and it is at most $n − 1$.",
        {
            "root_is_large": "The root is at least $3l$, because $8 ≤ 3e$.",
            "tuned_factor_is_small": "The inequality for the tuned rate holds at $n$.",
            "left_side_wins_past_root": "Above the largest root, the left side is the greater.",
        },
    ),
    "corollary-1.exponential": Idea(
        "Three bounds are chained. The abstentions are at most $T₀$ by `theorem-1.sharp`, "
        "$T₀ ≤ T₁*$ as in `t1-star.horizon`, and $T₁*$ is within the bound of `t1-star`.",
        {
            "exponential_horizon_is_below_root": "There is a horizon, and $T₀ ≤ T₁*$.",
            "root_is_within_bound": "No root of the equation lies above the bound.",
        },
    ),
    "t2-star": Idea(
        "$T₂*$ is the largest root of $B(T, k + 1) = (eT/d)^{d}·(eT/l)^{l}$. For a given "
        "$s = d + l$, the right side is greatest at $d = l$, where it is $(2eT/s)^{s}$. From there "
        "the estimates of `t1-star` apply, with $N = 1$ and $s$ for $l$. Above the bound the left "
        "side is the greater, so no root lies there.",
        {
            "equal_halves_are_least": "$d^{d}·l^{l}$ is least when $d = l$.",
            "left_side_wins_past_bound": "Above the bound, the left side is the greater.",
        },
    ),
    "t2-star.horizon": Idea(
        "As in `t1-star.horizon`, round $T₂*$ up to the next integer $n$. The two factors of the "
        "starting potential are then at most $(en/d)^{d}$ and $(en/l)^{l}$. Past the largest root, "
        "$B(n, k + 1)$ exceeds their product. So there is a horizon, and it is at most $n − 1$.",
        {
            "root_is_large": "The root is at least $3·max(d, l)$.",
            "tuned_factor_is_small": "Each factor is within its bound at $n$.",
            "left_side_wins_past_root": "Above the largest root, the left side is the greater.",
        },
    ),
    "corollary-2.binomial.horizon": Idea(
        "Let $n$ be the next integer above the bound. The starting potential there is "
        "$B(n, d)·B(n, l)$, which Sauer's inequality bounds by $(en/d)^{d}·(en/l)^{l}$. By the "
        "estimates of `t2-star`, $B(n, k + 1)$ exceeds that. So the horizon is at most $n − 1$.",
        {
            "left_side_wins_past_bound": "Above the bound, $B(n, k + 1)$ exceeds that product.",
            "binomials_fit_past_bound": "So it exceeds the starting potential.",
        },
    ),
    "corollary-2.binomial": Idea(
        "The potential is admissible, so by `theorem-1.sharp` the abstentions are at most $T₀$. "
        "And $T₀$ is within the bound by `corollary-2.binomial.horizon`.",
        {
            "ldim_binomial.is_admissible": "Theorem 1 applies to this potential.",
            "ldim_binomial_horizon_is_within_bound": "There is a horizon within the bound.",
        },
    ),
    "corollary-2.exponential": Idea(
        "With $β$ tuned by $d$ and $γ$ by $l$, the two factors of the starting potential are at "
        "most $(en/d)^{d}$ and $(en/l)^{l}$ at the next integer $n$ above $T₂*$. So $T₀ ≤ T₂*$. "
        "The abstentions are at most $T₀$ by `theorem-1.sharp`, and `t2-star` bounds $T₂*$.",
        {
            "ldim_exponential_horizon_is_below_root": "There is a horizon, and $T₀ ≤ T₂*$.",
            "root_is_within_bound": "No root of the equation lies above the bound.",
        },
    ),
}

_SLIDES = {
    "fol.unbiased": Idea(
        "FOL's weights $q$ stay positive and add up to 1, so the same is true of "
        "$p_i = q_i/2 + 1/(2n)$. The estimate $z_i$ is the loss on example $i$ over $p_i$ if that "
        "example is drawn, and else 0. It is drawn with chance $p_i$, so the two cancel.",
        {
            "invariant_throughout": "The weights are a distribution in every round.",
            "draws_follow_p": "A uniform draw picks example $i$ with chance $p_i$.",
            "only_own_draw_counts": "No other draw adds to the expectation of $z_i$.",
        },
    ),
    "fol.variance": Idea(
        "Only the drawn example $i$ has an estimate, which is its loss over its chance $p_i$. So "
        "the sum is $q_i/p_i²$ times that loss. As $p_i$ is at least $q_i/2$ and at least "
        "$1/(2n)$, this is at most $4n$. Weighted by $p_i$, each of the $n$ draws adds at most 2.",
        {
            "one_square_is_small": "The bounds for one draw.",
            "mean_square_is_small": "By induction, their sum over the draws.",
        },
    ),
    "fol.regret": Idea(
        "$Z_i$ sums the estimates of the loss on example $i$, and $M$ counts the learner's "
        "mistakes. The updates multiply the weight $q_i$ by $exp(Z_i/(2n))$ in all. A mistake "
        "raises the sum of the weights by a factor of at most $exp(1/n)$, so normalising costs at "
        "most $exp(M/n)$. As $q_i$ starts at $1/n$ and never passes 1, the bound follows.",
        {
            "total_weight_rises_little": "A mistake raises the sum by a factor of at most "
            "$exp(1/n)$.",
            "invariant_throughout": "So $q_i ≥ exp(Z_i/(2n) − M/n)/n$ in every round.",
            "estimates_are_small": "With $q_i ≤ 1$, that bounds $Z_i$.",
        },
    ),
    "fol.zero-max-loss": Idea(
        "Fix an example $i$. Let $L_i$ count the models that err on it, and let $Z_i$ be FOL's "
        "estimate of that count. If $L_i ≤ T/4$, Hoeffding's bound makes a wrong majority "
        "unlikely. Otherwise $L_i$ is far above $Z_i$, which `fol.regret` keeps small on every "
        "run. That is unlikely too, as $X = exp(((1 − 1/e)·L_i − Z_i)/(2n))$ starts at 1 and does "
        "not grow in expectation. Each case adds at most $δ/(2n)$ to the chance, and a union "
        "bound over the $n$ examples gives $δ$.",
        {
            "final_risk_is_under_ceiling": "After the last round, either the vote is safe or "
            "$X ≥ 2n/δ$.",
            "mean_factor_is_at_most_one": "A draw does not raise $X$ in expectation.",
            "risk_is_always_under_ceiling": "By induction backwards over the rounds, the chance "
            "of losing example $i$ is at most $(1 + X)·δ/(2n)$.",
            "any_example_is_seldom_lost": "The union bound.",
        },
    ),
    "fol.perceptron": Idea(
        "Whatever FOL draws, the perceptron is shown a sequence of examples that $w*$ separates. "
        "So the bound of `perceptron` holds on every run. Mistakes are whole, so it may be rounded "
        "down to $C$, and `fol.zero-max-loss` applies.",
        {
            "perceptron_has_mistake_bound": "The bound holds for any order of the examples.",
            "bound_rounds_down": "A mistake bound may be rounded down.",
        },
    ),
    "perceptron": Idea(
        "A mistake adds at least 1 to $⟨w*, w⟩$, and at most $R²$ to $‖w‖²$. After $M$ mistakes, "
        "the Cauchy–Schwarz inequality gives $M² ≤ ‖w*‖²·M·R²$.",
        {
            "mistake_gains_on_separator": "What one mistake does to the two quantities.",
            "mistakes_gain_on_separator": "By induction, $⟨w*, w⟩ ≥ M$ and $‖w‖² ≤ M·R²$.",
        },
    ),
    "sample-complexity": Idea(
        "A hypothesis with an error of at least $a$ fits $m$ examples with a chance of at most "
        "$exp(−a·m)$. A bad hypothesis either errs by more than $ε$ on $D₁$, or is in $H₁$ and "
        "errs by at least $c$ on $D₂$. So the typical sample catches the first kind and the rare "
        "sample the second. In the union bound, each kind gets half of $δ$.",
        {
            "erring_hypothesis_seldom_fits": "The chance that one hypothesis fits a sample.",
            "one_hypothesis_seldom_misleads": "One of the two samples catches a bad hypothesis.",
            "any_hypothesis_seldom_misleads": "The union bound.",
        },
    ),
    "sample-complexity.vc": Idea(
        "Draw a second sample of the same size $m$. At least half the time, a hypothesis with an "
        "error of $ε$ or more misses $εm/2$ of it. Swap the two samples' examples at random. All "
        "those misses land in the second with a chance of at most $2^{−εm/2}$, and by Sauer's "
        "lemma at most $B(2m, d)$ hypotheses differ on the examples. Apply this to the class with "
        "$ε$ on $D₁$, and to $H₁$ with $c$ on $D₂$.",
        {
            "ghost_is_often_missed": "The second sample shows the error at least half the time.",
            "swaps_seldom_leave_any_lopsided": "After the swaps, it is seldom that any hypothesis "
            "fits the first sample and misses much of the second.",
            "misleading_splits": "A bad hypothesis hides its error from one of the two "
            "distributions' samples.",
        },
    ),
}

IDEAS = _POTENTIALS | _ALGORITHM_1 | _VOTES | _COROLLARIES | _SLIDES
