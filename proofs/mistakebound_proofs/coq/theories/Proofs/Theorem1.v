(** Theorem 1 with the repaired threshold, its two variants, and its failure as printed.

    The two parts of an admissible potential add up to at most the whole. So a learner that
    predicts only safe labels, and abstains only when neither is safe, pays as [Ceiling] asks. *)

From Coq Require Import ZArith Bool List Lia Lra.
From Mistakebound Require Import Python Numbers.
From Mistakebound Require Statements.
From Mistakebound.Spec Require Import notation algorithm_1 potentials.
From Mistakebound.Definitions Require Import Abstention.
From Mistakebound.Proofs Require Import Basics Sequences FinitePotentials Ceiling BinomialRuns.
Import ListNotations.
Local Open Scope Z_scope.

(** ** The two ways to choose *)

Definition is_safe (choice : R -> R -> R -> Z) : Prop :=
  forall if_negative if_positive threshold,
    let prediction := choice if_negative if_positive threshold in
    prediction = 1 /\ (if_negative < threshold)%R \/
    prediction = -1 /\ (if_positive < threshold)%R \/
    prediction = ABSTAIN /\ (threshold <= if_negative)%R /\ (threshold <= if_positive)%R.

Lemma choose_is_safe : is_safe choose.
Proof.
  intros if_negative if_positive threshold. unfold choose.
  destruct (ltb_reflects if_negative threshold) as [safe|positive_unsafe]; [now left|right].
  destruct (ltb_reflects if_positive threshold) as [safe|negative_unsafe]; [now left|right].
  split; [reflexivity|lra].
Qed.

Lemma choose_heavier_is_safe : is_safe choose_heavier.
Proof.
  intros if_negative if_positive threshold. unfold choose_heavier.
  destruct (choose_is_safe if_negative if_positive threshold)
    as [[-> safe]|[[-> safe]|[-> unsafe]]]; cbn; [|auto..].
  destruct (ltb_reflects if_positive if_negative) as [lighter|not_lighter]; [|now left].
  right. left. split; [reflexivity|lra].
Qed.

Lemma heavier_step_is_majority_vote {Example Summary} (Phi : Potential Example Summary) T0 :
  is_majority_vote Phi T0 heavier_step.
Proof.
  intros now x y. unfold heavier_step, step_with, predict_with.
  destruct (parts Phi T0 now x) as [if_negative if_positive]. set (threshold := IZR _).
  unfold choose_heavier, choose.
  destruct (ltb_reflects if_negative threshold) as [positive_safe|positive_unsafe],
    (ltb_reflects if_positive threshold) as [negative_safe|negative_unsafe],
    (ltb_reflects if_positive if_negative) as [lighter|not_lighter];
    cbn; split; intros predicted; try discriminate predicted; lra.
Qed.

(** ** Any safe choice stays under the ceiling *)

Section SafeChoice.
  Context {Example Summary} (setting : Setting Example) (Phi : Potential Example Summary) (k l : Z).
  Variable choice : R -> R -> R -> Z.
  Hypotheses (is_admissible : admissible setting Phi l) (safe : is_safe choice).
  Let T0 := horizon Phi k.
  Let choosing_step (potential : Potential Example Summary) T now x y :=
    step_with potential T now x y repaired_threshold choice.

  (** The state sums up the rounds that were kept. With the rest, they keep the assumption. *)
  Definition sums_up_rounds (now : @State.t Summary) (rest : list (Example * Z)) : Prop :=
    exists kept, State.summary now = summary_of Phi kept /\ State.c now = len kept /\
      within_lies setting l (kept ++ rest).

  Lemma value_is_phi kept : len kept <= T0 + 1 ->
    value Phi T0 (summary_of Phi kept) (len kept) = phi Phi kept (T0 + 1).
  Proof. intros in_time. unfold value. now rewrite (proj2 (Z.leb_le _ _) in_time). Qed.

  Lemma potential_is_at_least_one now rest :
    sums_up_rounds now rest -> State.c now <= T0 + 1 -> (1 <= potential_of Phi k now)%R.
  Proof.
    unfold potential_of. intros (kept & -> & -> & assumed) in_time.
    rewrite value_is_phi by assumption. apply is_admissible; eauto using within_lies_prefix.
  Qed.

  Lemma parts_within_whole now x y rest :
    sums_up_rounds now ((x, y) :: rest) -> State.c now <= T0 ->
    (fst (parts Phi T0 now x) + snd (parts Phi T0 now x) <= potential_of Phi k now)%R.
  Proof.
    unfold potential_of, parts. intros (kept & -> & -> & sequence & _) in_time. cbn [fst snd].
    apply is_sequence_around in sequence as (sequence & example & _).
    assert (longer : forall label, len kept + 1 = len (kept ++ [(x, label)])).
    { intros label. now rewrite len_app. }
    rewrite (longer (-1)) at 1. rewrite (longer 1), <- !summary_after.
    rewrite !value_is_phi by (rewrite <- ?longer; lia). apply is_admissible; auto. lia.
  Qed.

  Lemma safe_choice_pays now x y rest :
    sums_up_rounds now ((x, y) :: rest) -> State.c now <= T0 ->
    pays Phi k True now y (choosing_step Phi T0 now x y).
  Proof.
    intros sums_up in_time. pose proof (parts_within_whole _ _ _ _ sums_up in_time) as within.
    destruct sums_up as (kept & _ & _ & sequence & _).
    apply is_sequence_around in sequence as (_ & _ & sign).
    unfold choosing_step, step_with, predict_with. cbn [parts fst snd Z.opp] in *.
    edestruct safe as [[-> small]|[[-> small]|[-> large]]].
    - destruct sign as [-> | ->]; [now apply pays_for_mistake|now apply pays_nothing].
    - destruct sign as [-> | ->]; [now apply pays_nothing|now apply pays_for_mistake].
    - destruct sign as [-> | ->]; apply pays_for_abstention;
        unfold potential_of in *; cbn [State.summary State.c]; fold T0 in within |- *; lra.
  Qed.

  Lemma update_sums_up_rounds now x prediction y rest :
    sums_up_rounds now ((x, y) :: rest) -> sums_up_rounds (update Phi now x prediction y) rest.
  Proof.
    intros (kept & summary & counted & assumed). unfold update. destruct (prediction =? y).
    - exists kept. now apply (within_lies_without _ _ _ [(x, y)]) in assumed.
    - exists (kept ++ [(x, y)]). now rewrite summary_after, len_app, <- app_assoc, summary, counted.
  Qed.

  Theorem safe_choice_stays_under_ceiling rounds :
    0 <= k -> has_horizon Phi k -> within_lies setting l rounds ->
    under_ceiling Phi k True (play choosing_step Phi k rounds).
  Proof.
    intros natural finite assumed.
    apply (play_stays_under_ceiling Phi k choosing_step True sums_up_rounds); try assumption.
    - exact potential_is_at_least_one.
    - intros now x y rest sums_up in_time.
      split; [now apply (safe_choice_pays _ _ _ rest)|now apply update_sums_up_rounds].
    - now exists [].
  Qed.
End SafeChoice.

(** ** An instance

    Of six experts, one never errs, and k = 1. They split evenly, which forces an abstention.
    Then the majority of the other three is wrong. *)

Definition two_rounds : list (list Z * Z) :=
  [([1; 1; 1; -1; -1; -1], 1); ([1; 1; -1; 1; 1; 1], -1)].

Lemma horizon_of_six_experts : has_horizon (binomial 6 0) 1 /\ horizon (binomial 6 0) 1 = 2.
Proof. now apply binomial_horizon_by_search. Qed.

Lemma two_rounds_meet_the_hypotheses :
  0 <= 1 /\ admissible (experts 6) (binomial 6 0) 0 /\ has_horizon (binomial 6 0) 1 /\
  within_lies (experts 6) 0 two_rounds.
Proof.
  split; [lia|]. split; [apply binomial_is_admissible|]. split; [apply horizon_of_six_experts|].
  split.
  - repeat (apply Forall_cons || apply Forall_nil || split); unfold is_sign; lia.
  - exists (expert 2). split; [now exists 2|easy].
Qed.

Ltac compute_binary_step :=
  unfold step, heavier_step, printed_step, step_with, predict_with, parts, choose_heavier, choose;
  compute_result.

Lemma two_rounds_cost_one_of_each (run := play step (binomial 6 0) 1 two_rounds) :
  mistakes run = 1 /\ abstentions run = 1.
Proof.
  unfold run, two_rounds. now compute_run (proj2 horizon_of_six_experts) compute_binary_step.
Qed.

(** ** The statements *)

Theorem theorem_1 : Statements.theorem_1.
Proof.
  split.
  - intros Example Summary setting Phi k l rounds T0 run (natural & admits & finite & assumed).
    assert (under : under_ceiling Phi k True run).
    { now apply (safe_choice_stays_under_ceiling setting Phi k l choose admits choose_is_safe). }
    split; [now intros T now x y z|].
    pose proof (potential_below _ _ _ _ under) as below. destruct (state run) as [summary c m].
    split; [exact below|exact (ceiling_bounds_counts under)].
  - do 7 eexists. exact (conj two_rounds_meet_the_hypotheses two_rounds_cost_one_of_each).
Qed.

Theorem theorem_1_sharp : Statements.theorem_1_sharp.
Proof.
  split.
  - intros Example Summary setting Phi k l rounds T0 run (natural & admits & finite & assumed).
    apply sharp_ceiling_bounds_abstentions.
    now apply (safe_choice_stays_under_ceiling setting Phi k l choose admits choose_is_safe).
  - do 7 eexists. exact (conj two_rounds_meet_the_hypotheses two_rounds_cost_one_of_each).
Qed.

Theorem theorem_1_heavier : Statements.theorem_1_heavier.
Proof.
  split.
  - intros Example Summary setting Phi k l rounds T0 run (natural & admits & finite & assumed).
    assert (under : under_ceiling Phi k True run).
    { now apply (safe_choice_stays_under_ceiling setting Phi k l _ admits choose_heavier_is_safe). }
    split; [now intros T now x y z|]. split; [apply heavier_step_is_majority_vote|].
    split; [apply (ceiling_bounds_counts under)|now apply sharp_ceiling_bounds_abstentions].
  - do 7 eexists. split; [exact two_rounds_meet_the_hypotheses|].
    unfold two_rounds. now compute_run (proj2 horizon_of_six_experts) compute_binary_step.
Qed.

(** With one expert and k = l = 0, T₀ is 0. But the printed threshold is 0 too, so it abstains. *)
Theorem theorem_1_as_printed : Statements.theorem_1_as_printed.
Proof.
  intros claimed.
  destruct (binomial_horizon_by_search 1 0 0 0) as [finite horizon_is]; [easy..|].
  destruct (claimed _ _ (experts 1) (binomial 1 0) 0 0 [([1], 1)]) as [_ few_abstentions].
  - split; [lia|]. split; [apply binomial_is_admissible|]. split; [exact finite|]. split.
    + repeat (apply Forall_cons || apply Forall_nil || split); now right.
    + exists (expert 0). split; [now exists 0|easy].
  - apply le_IZR in few_abstentions. revert few_abstentions. rewrite horizon_is.
    now compute_run horizon_is compute_binary_step.
Qed.
