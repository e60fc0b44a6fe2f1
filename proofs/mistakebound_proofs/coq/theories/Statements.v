(** The statements, in the ledger's order. Each is named after its claim's id.

    Lower-case modules such as [algorithm_1] are generated from the specification. [Definitions]
    has the other words. An integer stands for itself among the reals. *)

From Coq Require Import ZArith List.
From Mistakebound Require Import Python Numbers.
From Mistakebound.Spec Require notation algorithm_1 potentials multiclass fol perceptron rare_cases.
From Mistakebound.Definitions Require Import
  Claim Abstention Littlestone Chance Fol Perceptron RareCases.
Import ListNotations.
Local Open Scope R_scope.
Local Coercion IZR : Z >-> R.

Definition admissible_binomial :=
  given N l (Phi := potentials.binomial N l), (1 <= N /\ 0 <= l)%Z
  shows at_least_one (experts N) Phi l /\ divides (experts N) Phi eq
  for_instance (N = 3 /\ l = 1)%Z.

Definition admissible_exponential :=
  given N l beta (Phi := potentials.exponential N l beta), (1 <= N /\ 0 <= l)%Z /\ is_rate beta l
  shows at_least_one (experts N) Phi l /\ divides (experts N) Phi eq
  for_instance (N = 3 /\ l = 1)%Z /\ beta = 1 / 8.

Definition admissible_ldim_binomial :=
  given (H : LittlestoneClass) l, (0 <= l)%Z
  shows admissible (setting_of H) (potentials.ldim_binomial H l) l
  for_instance (dimension_of H = 1 /\ l = 1)%Z.

Definition admissible_ldim_exponential :=
  given (H : LittlestoneClass) l beta gamma,
    (0 <= l)%Z /\ is_rate beta (dimension_of H) /\ is_rate gamma l
  shows admissible (setting_of H) (potentials.ldim_exponential H l beta gamma) l
  for_instance (dimension_of H = 1 /\ l = 1)%Z /\ beta = 1 / 8 /\ gamma = 1 / 4.

Definition theorem_1_as_printed :=
  ~ forall Example Summary setting (Phi : Potential Example Summary) k l rounds,
    (0 <= k)%Z /\ admissible setting Phi l /\ has_horizon Phi k /\ within_lies setting l rounds ->
    meets k (algorithm_1.horizon Phi k) (play printed_step Phi k rounds).

Definition theorem_1 :=
  given Example Summary setting (Phi : Potential Example Summary) k l rounds
    (T0 := algorithm_1.horizon Phi k) (run := play algorithm_1.step Phi k rounds),
    (0 <= k)%Z /\ admissible setting Phi l /\ has_horizon Phi k /\ within_lies setting l rounds
  shows predicts_blindly algorithm_1.step Phi /\
    let '(algorithm_1.State.make summary c m) := state run in
    algorithm_1.value Phi T0 summary c < notation.B (T0 + 1 - c) (m + 1) /\
    (mistakes run <= k /\ mistakes run + abstentions run <= T0)%Z
  for_instance (mistakes run = 1 /\ abstentions run = 1)%Z.

Definition theorem_1_sharp :=
  given Example Summary setting (Phi : Potential Example Summary) k l rounds
    (T0 := algorithm_1.horizon Phi k) (run := play algorithm_1.step Phi k rounds),
    (0 <= k)%Z /\ admissible setting Phi l /\ has_horizon Phi k /\ within_lies setting l rounds
  shows meets k (Z.max (T0 - k) 0) run
  for_instance (mistakes run = 1 /\ abstentions run = 1)%Z.

Definition theorem_1_heavier :=
  given Example Summary setting (Phi : Potential Example Summary) k l rounds
    (T0 := algorithm_1.horizon Phi k) (run := play heavier_step Phi k rounds),
    (0 <= k)%Z /\ admissible setting Phi l /\ has_horizon Phi k /\ within_lies setting l rounds
  shows predicts_blindly heavier_step Phi /\ is_majority_vote Phi T0 heavier_step /\
    (mistakes run + abstentions run <= T0)%Z /\ meets k (Z.max (T0 - k) 0) run
  for_instance (mistakes run = 1 /\ abstentions run = 1)%Z.

Definition multiclass :=
  given N k l (Phi : potentials.OverHypotheses.t) rounds
    (T0 := algorithm_1.horizon Phi k) (run := play multiclass.step Phi k rounds),
    (0 <= k)%Z /\ is_finite_potential N l Phi /\ has_horizon Phi k /\
    within_lies_multiclass N l rounds
  shows predicts_blindly multiclass.step Phi /\
    (mistakes run + abstentions run <= T0)%Z /\ meets k (Z.max (T0 - k) 0) run
  for_instance (map snd rounds = [3; 1; 2] /\ mistakes run = 2 /\ abstentions run = 1)%Z.

Definition multiclass_bandit :=
  given N k l (Phi : potentials.OverHypotheses.t) rounds
    (T0 := algorithm_1.horizon Phi k) (run := play multiclass.bandit_step Phi k rounds),
    (0 <= k)%Z /\ is_finite_potential N l Phi /\ has_horizon Phi k /\
    within_lies_multiclass N l rounds
  shows predicts_blindly multiclass.bandit_step Phi /\ is_bandit multiclass.bandit_step Phi /\
    (mistakes run <= k /\ mistakes run + abstentions run <= T0)%Z
  for_instance (map snd rounds = [3; 1; 2] /\ mistakes run = 2 /\ abstentions run = 1)%Z.

Definition corollary_1_binomial :=
  given N k l rounds (Phi := potentials.binomial N l),
    (0 <= l <= k)%Z /\ within_lies (experts N) l rounds
  shows has_horizon Phi k /\
    meets k ((k + 1) * Rpower N (1 / (k - l + 1))) (play algorithm_1.step Phi k rounds)
  for_instance (N = 3 /\ k = 2 /\ l = 1 /\ len rounds = 2)%Z.

Definition t1_star :=
  given N k l, (1 <= N /\ 0 <= l <= k)%Z
  shows exists T, is_largest_root N k l 0 T /\
    T <= (k + 1) * Rpower (exp (k + 1) * N) (1 / (k - l + 1))
  for_instance (N = 3 /\ k = 2 /\ l = 1)%Z.

Definition t1_star_tight :=
  given N k l T, (1 <= N /\ 0 <= l <= k)%Z /\ is_largest_root N k l 0 T
  shows T <= (k + 1) *
    Rmax (1 + ((k + 1) / (k - l + 1)) ^ 2) (Rpower (exp 1 * sqrt (k + 1) * N) (1 / (k - l + 1)))
  for_instance (N = 3 /\ k = 2 /\ l = 1)%Z.

Definition t1_star_horizon :=
  given N k l T (Phi := potentials.exponential N l (potentials.tuned_rate l T)),
    (1 <= N /\ 0 <= l <= k)%Z /\ is_largest_root N k l 0 T
  shows has_horizon Phi k /\ algorithm_1.horizon Phi k <= T
  for_instance (N = 3 /\ k = 2 /\ l = 1)%Z.

Definition corollary_1_exponential :=
  given N k l T rounds (Phi := potentials.exponential N l (potentials.tuned_rate l T)),
    (0 <= l <= k)%Z /\ is_largest_root N k l 0 T /\ within_lies (experts N) l rounds
  shows meets k ((k + 1) * Rpower (exp (k + 1) * N) (1 / (k - l + 1)))
    (play algorithm_1.step Phi k rounds)
  for_instance (N = 3 /\ k = 2 /\ l = 1 /\ len rounds = 2)%Z.

Definition t2_star :=
  given d k l, (0 <= d /\ 0 <= l /\ l + d <= k)%Z
  shows exists T, is_largest_root 1 k l d T /\ T <= (k + 1) * exp ((k + 1) / (k + 1 - l - d))
  for_instance (d = 2 /\ k = 3 /\ l = 1)%Z.

Definition t2_star_horizon :=
  given (H : LittlestoneClass) k l T (d := dimension_of H) (rates := potentials.tuned_rates d l T)
    (Phi := potentials.ldim_exponential H l (fst rates) (snd rates)),
    (0 <= l /\ l + d <= k)%Z /\ is_largest_root 1 k l d T
  shows has_horizon Phi k /\ algorithm_1.horizon Phi k <= T
  for_instance (d = 1 /\ k = 2 /\ l = 1)%Z.

Definition corollary_2_binomial_horizon :=
  given (H : LittlestoneClass) k l (d := dimension_of H) (Phi := potentials.ldim_binomial H l),
    (0 <= l /\ l + d <= k)%Z
  shows has_horizon Phi k /\
    algorithm_1.horizon Phi k <= (k + 1) * exp ((k + 1) / (k + 1 - l - d))
  for_instance (d = 1 /\ k = 2 /\ l = 1)%Z.

Definition corollary_2_binomial :=
  given (H : LittlestoneClass) k l rounds (d := dimension_of H),
    (0 <= l /\ l + d <= k)%Z /\ within_lies (setting_of H) l rounds
  shows meets k ((k + 1) * exp ((k + 1) / (k + 1 - l - d)))
    (play algorithm_1.step (potentials.ldim_binomial H l) k rounds)
  for_instance (d = 1 /\ k = 2 /\ l = 1 /\ len rounds = 2)%Z.

Definition corollary_2_exponential :=
  given (H : LittlestoneClass) k l T rounds (d := dimension_of H)
    (rates := potentials.tuned_rates d l T),
    (0 <= l /\ l + d <= k)%Z /\ is_largest_root 1 k l d T /\ within_lies (setting_of H) l rounds
  shows meets k ((k + 1) * exp ((k + 1) / (k + 1 - l - d)))
    (play algorithm_1.step (potentials.ldim_exponential H l (fst rates) (snd rates)) k rounds)
  for_instance (d = 1 /\ k = 2 /\ l = 1 /\ len rounds = 2)%Z.

Definition kwik_algorithm_1 :=
  given N rounds, within_lies (experts N) 0 rounds
  shows meets 0 (N - 1) (play algorithm_1.step (potentials.binomial N 0) 0 rounds)
  for_instance (N = 3 /\ len rounds = 1)%Z.

Definition sayedi_zadimoghaddam_blum :=
  given N k rounds, (0 <= k)%Z /\ within_lies (experts N) 0 rounds
  shows meets k ((k + 1) * Rpower N (1 / (k + 1)))
    (play algorithm_1.step (potentials.binomial N 0) k rounds)
  for_instance (N = 3 /\ k = 1 /\ len rounds = 1)%Z.

Definition fol_unbiased :=
  given A tape i (now := after A tape), is_learner A /\ is_tape tape /\ (0 <= i < size A)%Z
  shows 0 < p now i /\ is_distribution (next_draw now) /\ is_drawn_with_chance_p now i /\
    mean (next_draw now) (fun drawn => z now drawn i) = loss_on now i
  for_instance (size A = 2 /\ M now = 1)%Z.

Definition fol_variance :=
  given A tape i (now := after A tape) (n := size A), is_learner A /\ is_tape tape /\ (0 <= i < n)%Z
  shows square now i <= 4 * n * loss_on now i /\ mean (next_draw now) (square now) <= 2 * n
  for_instance (n = 2 /\ M now = 1)%Z.

Definition fol_regret :=
  given A tape i (now := after A tape) (n := size A), is_learner A /\ is_tape tape /\ (0 <= i < n)%Z
  shows estimates now i <= 2 * M now + 2 * n * ln n
  for_instance (n = 2 /\ M now = 1)%Z /\ 0 < estimates now i.

Definition fol_zero_max_loss :=
  given A C delta (T k : Z) (n := size A),
    is_learner A /\ has_mistake_bound A C /\ 0 < delta < 1 /\
    8 * exp 1 / (exp 1 - 1) * (C + n * ln (2 * n ^ 2 / delta)) <= T /\
    (2 * n / delta) ^ 2 <= Rpower (4 / 3) k
  shows failure A T k <= delta
  for_instance n = 2%Z /\ C = 1 /\ delta = 1 / 10 /\ failure A 1 1 = 1.

Definition perceptron_as_printed :=
  ~ forall u rounds, separates true 1 u rounds ->
    perceptron_mistakes perceptron.printed_step (perceptron.origin (len u)) rounds <= squared u.

Definition perceptron :=
  given normalised R_squared u rounds (step := fun w x y => perceptron.step w x y normalised)
    (mistakes := perceptron_mistakes step (perceptron.origin (len u)) rounds),
    separates normalised R_squared u rounds
  shows mistakes <= R_squared * squared u
  for_instance normalised = true /\ (len u = 2 /\ mistakes = 2)%Z.

Definition sample_complexity :=
  given P epsilon delta (from_typical from_rare : Z) (N := len (class P))
    (H1 := rare_cases.count_good_on_typical (both_errors P) epsilon)
    (c := rare_cases.gap (both_errors P) epsilon),
    is_mixture P /\ 0 < epsilon < 1 /\ 0 < delta < 1 /\
    ln (2 * N / delta) / epsilon <= from_typical /\ ln (2 * H1 / delta) / c <= from_rare
  shows chance_of_misleading P epsilon from_typical from_rare <= delta
  for_instance (N = 2 /\ H1 = 2)%Z /\ c = 1 / 2 /\ chance_of_misleading P epsilon 1 1 = 1 / 2.
