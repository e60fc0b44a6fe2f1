(** Corollary 2, for a class of Littlestone dimension d.

    Both potentials start as a product of two factors, one for d and one for l. Each is at most
    its factor on the right side of [potentials.root_equation], so any integer at which the left
    side wins is past the horizon. *)

From Coq Require Import ZArith Lia.
From Mistakebound Require Import Python Numbers.
From Mistakebound Require Statements.
From Mistakebound.Spec Require Import notation algorithm_1 potentials.
From Mistakebound.Definitions Require Import Abstention Littlestone.
From Mistakebound.Proofs Require Import
  RootsEstimates Roots TunedRates LittlestoneDimension LittlestonePotentials Horizons.
Local Open Scope R_scope.
Local Coercion IZR : Z >-> R.

Section Horizons.
  Variables (H : LittlestoneClass) (k l : Z).
  Let d := dimension_of H.
  Hypothesis budget : (0 <= l /\ l + d <= k)%Z.

  Lemma class_has_sizes : are_sizes 1 k l d.
  Proof. pose proof (dimension_nonnegative H) as natural. unfold are_sizes. lia. Qed.

  Lemma budget_is_natural : (0 <= k)%Z.
  Proof. pose proof (dimension_nonnegative H) as natural. lia. Qed.

  Lemma ldim_binomial_horizon_is_within_bound (Phi := ldim_binomial H l) :
    has_horizon Phi k /\ horizon Phi k <= (k + 1) * exp ((k + 1) / (k + 1 - l - d)).
  Proof.
    destruct (binomial_factors_fit _ _ _ _ class_has_sizes) as (n & natural & within & fits).
    rewrite root_bound_for_dimension in within. apply (horizon_is_within _ k n _ natural within).
    unfold Phi, ldim_binomial. rewrite labellings_at_start.
    unfold ldim_binomial_term. now rewrite Z.sub_0_r, mult_IZR, <- (Rmult_1_l (_ * _)).
  Qed.

  Lemma ldim_exponential_horizon_is_within_root T
    (Phi := ldim_exponential H l (tuned_rate d T) (tuned_rate l T)) :
    is_largest_root 1 k l d T -> has_horizon Phi k /\ horizon Phi k <= T.
  Proof.
    intros largest.
    destruct (tuned_factors_fit _ _ _ _ _ class_has_sizes largest) as (n & natural & within & fits).
    apply (horizon_is_within _ k n _ natural within).
    unfold Phi, ldim_exponential. rewrite labellings_at_start. now rewrite Rmult_1_l in fits.
  Qed.
End Horizons.

Lemma two_constants_have_a_root : exists T, is_largest_root 1 2 1 (dimension_of two_constants) T.
Proof. now apply largest_root_exists, class_has_sizes. Qed.

(** ** The statements *)

Theorem t2_star_horizon : Statements.t2_star_horizon.
Proof.
  split.
  - intros H k l T d rates Phi [budget largest]. now apply ldim_exponential_horizon_is_within_root.
  - destruct two_constants_have_a_root as [T largest]. now exists two_constants, 2%Z, 1%Z, T.
Qed.

Theorem corollary_2_binomial_horizon : Statements.corollary_2_binomial_horizon.
Proof.
  split; [exact ldim_binomial_horizon_is_within_bound|]. now exists two_constants, 2%Z, 1%Z.
Qed.

Theorem corollary_2_binomial : Statements.corollary_2_binomial.
Proof.
  split.
  - intros H k l rounds d [budget assumed]. apply (meets_bound_on_horizon _ _ (setting_of H) l).
    + exact (budget_is_natural H k l budget).
    + apply ldim_binomial_is_admissible.
    + exact assumed.
    + now apply ldim_binomial_horizon_is_within_bound.
  - exists two_constants, 2%Z, 1%Z, both_labels.
    split; [split; [easy|exact both_labels_need_one_lie]|easy].
Qed.

Theorem corollary_2_exponential : Statements.corollary_2_exponential.
Proof.
  split.
  - intros H k l T rounds d rates (budget & largest & assumed).
    pose proof (class_has_sizes H k l budget) as sizes.
    destruct (tuned_rates_are_rates _ _ _ _ _ sizes largest) as [class_rate lies_rate].
    destruct (ldim_exponential_horizon_is_within_root H k l budget T largest) as [finite within].
    apply (meets_bound_on_horizon _ _ (setting_of H) l).
    + exact (budget_is_natural H k l budget).
    + now apply ldim_exponential_is_admissible.
    + exact assumed.
    + split; [exact finite|]. rewrite <- root_bound_for_dimension.
      now apply (Rle_trans _ _ _ within), root_is_within_bound.
  - destruct two_constants_have_a_root as [T largest].
    exists two_constants, 2%Z, 1%Z, T, both_labels.
    split; [split; [easy|exact (conj largest both_labels_need_one_lie)]|easy].
Qed.
