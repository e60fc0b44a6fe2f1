(** What each function of [fol], [perceptron] and [rare_cases] computes.

    The theorems would survive some wrong edits to the specification, such as a smaller step or a
    tie that wins the vote. These lemmas would not. So they stay even where no proof uses them. *)

From Coq Require Import ZArith Bool List Lia Lra.
From Mistakebound Require Import Python Numbers.
From Mistakebound.Spec Require fol perceptron rare_cases.
From Mistakebound.Proofs Require Import Basics Expectation.
Import ListNotations.
Local Open Scope R_scope.
Local Coercion IZR : Z >-> R.

(** ** FOL's rounds *)

Lemma uniform_has_n_weights n : (0 <= n)%Z -> len (fol.uniform n) = n.
Proof. intros natural. unfold fol.uniform. now rewrite len_map, len_range. Qed.

Lemma uniform_weight n i : (0 <= i < n)%Z -> item 0 (fol.uniform n) i = 1 / n.
Proof. intros inside. unfold fol.uniform. now rewrite item_of_range. Qed.

Lemma half_of_draws_explore q_i (n : Z) : 0 < n -> fol.probability q_i n = q_i / 2 + 1 / (2 * n).
Proof. intros positive. unfold fol.probability. rewrite mult_IZR. field. lra. Qed.

Lemma first_boundary q : fol.boundary q 0 = 0.
Proof. reflexivity. Qed.

Lemma next_boundary q i : (0 <= i)%Z ->
  fol.boundary q (i + 1) = fol.boundary q i + fol.probability (item 0 q i) (len q).
Proof.
  intros natural. unfold fol.boundary. rewrite range_next, map_app, total_app by assumption.
  cbn [map]. rewrite total_cons, total_nil. ring.
Qed.

Lemma estimate_is_loss_over_chance loss p_i : fol.estimate loss p_i = loss / p_i.
Proof. reflexivity. Qed.

Lemma learning_rate z_i n : fol.boost z_i n = z_i / (2 * n).
Proof. unfold fol.boost. now rewrite mult_IZR. Qed.

Lemma reweigh_keeps_length q drawn loss : len (fol.reweigh q drawn loss) = len q.
Proof. unfold fol.reweigh. rewrite !len_map. apply len_range, len_nonnegative. Qed.

(** Against the others, a mistake raises the drawn example's weight by exp(1/(1 + n·q_drawn)). *)
Lemma next_weight q drawn (loss : Z) i (n := len q)
    (ratio := exp (loss / (1 + n * item 0 q drawn))) :
  (0 <= drawn < n)%Z -> (0 <= i < n)%Z -> 0 <= item 0 q drawn ->
  item 0 (fol.reweigh q drawn loss) i =
  item 0 q i * (if (i =? drawn)%Z then ratio else 1) /
  (total (map (item 0 q) (range n)) + item 0 q drawn * (ratio - 1)).
Proof.
  intros drawn_inside inside sign. assert (positive : 0 < n) by (apply IZR_lt; lia).
  unfold fol.reweigh. fold n. replace (exp _) with ratio.
  2: { rewrite learning_rate, estimate_is_loss_over_chance, half_of_draws_explore by assumption.
       unfold ratio. f_equal. field. nra. }
  rewrite map_map, item_of_range by assumption. f_equal.
  - destruct (i =? drawn)%Z; ring.
  - rewrite (total_with_one_term_changed n drawn _ (item 0 q) drawn_inside).
    + rewrite Z.eqb_refl. ring.
    + intros j other. apply Z.eqb_neq in other. now rewrite other.
Qed.

(** The learner is updated on every round, with the loss of its model from before the update. *)
Lemma step_feeds_drawn_example {Model} (learner : @fol.Learner.t Model) q model u
    (drawn := fol.draw q u) (loss := fol.Learner.loss learner model drawn) :
  fol.step learner q model u =
  (drawn, loss, fol.reweigh q drawn loss, fol.Learner.update learner model drawn loss).
Proof. reflexivity. Qed.

(** ** FOL's vote *)

Lemma tie_loses_vote wrong right : (right <= wrong)%Z -> fol.outvoted wrong (wrong + right) = true.
Proof. unfold fol.outvoted. lia. Qed.

Lemma strict_majority_wins_vote wrong right :
  (wrong < right)%Z -> fol.outvoted wrong (wrong + right) = false.
Proof. unfold fol.outvoted. lia. Qed.

Lemma majority_errs_if_half_do {Model} (learner : @fol.Learner.t Model) voters i
    (loss := fol.Learner.loss learner) :
  (forall model, loss model i = 0 \/ loss model i = 1)%Z ->
  fol.majority_errs learner voters i = half_succeed (fun model => loss model i =? 1)%Z voters.
Proof.
  intros binary. unfold fol.majority_errs, half_succeed. fold loss.
  replace (Python.sum _) with (len (List.filter (fun model => loss model i =? 1)%Z voters)).
  - unfold fol.outvoted. lia.
  - unfold Python.sum. induction voters as [|first rest IH]; [reflexivity|].
    cbn [map fold_right List.filter]. rewrite <- IH.
    destruct (binary first) as [-> | ->]; cbn [Z.eqb Pos.eqb]; rewrite ?len_cons; lia.
Qed.

(** ** The perceptron *)

Lemma origin_is_zeros features : perceptron.origin features = map (fun _ => 0) (range features).
Proof. unfold perceptron.origin. now rewrite map_map. Qed.

Lemma dot_nil v : perceptron.dot [] v = 0.
Proof. reflexivity. Qed.

Lemma dot_cons a u b v : perceptron.dot (a :: u) (b :: v) = a * b + perceptron.dot u v.
Proof. reflexivity. Qed.

Lemma corrected_nil x factor : perceptron.corrected [] x factor = [].
Proof. reflexivity. Qed.

Lemma corrected_cons a w b x factor :
  perceptron.corrected (a :: w) (b :: x) factor = a + factor * b :: perceptron.corrected w x factor.
Proof. reflexivity. Qed.

Lemma errs_reflects margin : reflect (margin <= 0) (perceptron.errs margin).
Proof. apply leb_reflects. Qed.

Lemma step_adds_labelled_example w x (y : Z) (normalised : bool) :
  perceptron.step w x y normalised =
  if Rle_dec (y * perceptron.dot w x) 0
  then perceptron.corrected w x (y * if normalised then / sqrt (perceptron.dot x x) else 1)
  else w.
Proof.
  unfold perceptron.step, inverse_root.
  destruct (errs_reflects (y * perceptron.dot w x)) as [wrong|right], (Rle_dec _ 0) as [low|high];
    try tauto.
  destruct normalised; f_equal; ring.
Qed.

Lemma printed_step_leaves_out_label w x (y : Z) :
  perceptron.printed_step w x y =
  if Rle_dec (y * perceptron.dot w x) 0
  then perceptron.corrected w x (/ sqrt (perceptron.dot x x))
  else w.
Proof.
  unfold perceptron.printed_step, inverse_root.
  destruct (errs_reflects (y * perceptron.dot w x)) as [wrong|right], (Rle_dec _ 0) as [low|high];
    tauto.
Qed.

(** ** Rare cases *)

Lemma is_good_reflects error epsilon :
  reflect (error <= epsilon) (rare_cases.is_good error epsilon).
Proof. apply leb_reflects. Qed.

Lemma is_bad_reflects typical rare epsilon :
  reflect (epsilon < typical \/ epsilon < rare) (rare_cases.is_bad typical rare epsilon).
Proof.
  apply iff_reflect. unfold rare_cases.is_bad.
  now rewrite orb_true_iff, <- !(reflect_iff _ _ (ltb_reflects _ _)).
Qed.

Lemma count_of_good_on_typical errors epsilon :
  IZR (rare_cases.count_good_on_typical errors epsilon) =
  total (map (fun pair => if rare_cases.is_good (fst pair) epsilon then 1 else 0) errors).
Proof.
  unfold rare_cases.count_good_on_typical, Python.sum.
  induction errors as [|[typical rare] rest IH]; [reflexivity|].
  cbn [map fold_right fst]. rewrite plus_IZR, total_cons, IH.
  now destruct (rare_cases.is_good typical epsilon).
Qed.

Lemma minimum_is_lower_bound values value : In value values -> minimum values <= value.
Proof.
  unfold minimum. generalize (hd 0 values) as default. intros default.
  induction values as [|first rest IH]; [contradiction|]. intros [->|later]; cbn [fold_right].
  - apply Rmin_l.
  - eapply Rle_trans; [apply Rmin_r|auto].
Qed.

Lemma minimum_is_attained values : values <> [] -> In (minimum values) values.
Proof.
  intros some. unfold minimum.
  assert (among : forall default, In (fold_right Rmin default values) (default :: values)).
  { clear some. intros default. induction values as [|first rest IH]; [apply in_eq|].
    cbn [fold_right]. apply Rmin_case; cbn [In] in *; tauto. }
  destruct (among (hd 0 values)) as [<-|listed]; [|exact listed].
  destruct values as [|first rest]; [contradiction|apply in_eq].
Qed.

(** The gap is at most each D₂ error above ε within H₁, … *)
Lemma gap_is_least errors epsilon typical rare :
  In (typical, rare) errors -> typical <= epsilon < rare -> rare_cases.gap errors epsilon <= rare.
Proof.
  intros listed between. apply minimum_is_lower_bound, in_map_iff. exists (typical, rare).
  split; [|exact listed].
  destruct (is_good_reflects typical epsilon) as [good|not_good]; [|lra].
  destruct (ltb_reflects epsilon rare) as [above|not_above]; [reflexivity|lra].
Qed.

(** … and it is one of those errors, or else 1. *)
Lemma gap_is_attained errors epsilon (c := rare_cases.gap errors epsilon) : errors <> [] ->
  c = 1 \/ exists typical, In (typical, c) errors /\ typical <= epsilon < c.
Proof.
  intros some. unfold rare_cases.gap in c. set (candidates := map _ errors) in c.
  assert (attained : In c candidates).
  { apply minimum_is_attained. intros none. now apply map_eq_nil in none. }
  apply in_map_iff in attained as ([typical rare] & <- & listed).
  destruct (is_good_reflects typical epsilon) as [good|not_good]; [|now left].
  destruct (ltb_reflects epsilon rare) as [above|not_above]; [|now left].
  right. now exists typical.
Qed.

Lemma chance_of_fitting_as_powers typical rare from_typical from_rare :
  rare_cases.chance_of_fitting typical rare (Z.of_nat from_typical) (Z.of_nat from_rare) =
  (1 - typical) ^ from_typical * (1 - rare) ^ from_rare.
Proof. unfold rare_cases.chance_of_fitting. now rewrite !pow_powerRZ. Qed.
