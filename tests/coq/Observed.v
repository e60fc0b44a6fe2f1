(** Any result of the model as a list of rationals, and the toys that `cases.py` also has. *)

From Coq Require Import ZArith QArith List.
From Mistakebound Require Import Python Numbers.
From Mistakebound.Spec Require algorithm_1 potentials fol.
Import ListNotations.
Local Open Scope Z_scope.

Definition toy_classes : Classes Z := {|
  Hypotheses := list (list Z);
  restrict rows x y :=
    match List.filter (fun row => nth (Z.to_nat x) row 0 =? y) rows with
    | [] => None
    | kept => Some kept
    end;
  dimension rows := Z.log2 (Z.of_nat (length rows)) |}.

Definition toy_class (rows : list (list Z)) : option (Hypotheses toy_classes) := Some rows.
Definition no_class : option (Hypotheses toy_classes) := None.

Definition toy_learner : @fol.Learner.t Z :=
  fol.Learner.make (fun model i => (model + i) mod 2) (fun model i loss => 3 * model + i - loss).

Class Flat (A : Type) := flat : A -> list Q.

#[export] Instance flat_real : Flat R := fun x => [x].
#[export] Instance flat_integer : Flat Z := fun z => [inject_Z z].
#[export] Instance flat_bool : Flat bool := fun b => flat (Z.b2z b).
#[export] Instance flat_pair {A B} `{Flat A} `{Flat B} : Flat (A * B) :=
  fun '(a, b) => flat a ++ flat b.
#[export] Instance flat_list {A} `{Flat A} : Flat (list A) :=
  fun items => flat (Z.of_nat (length items)) ++ flat_map flat items.
#[export] Instance flat_class : Flat (option (Hypotheses toy_classes)) :=
  fun H => @flat (list (list Z)) _ (match H with Some rows => rows | None => [] end).
#[export] Instance flat_state {Summary} `{Flat Summary} : Flat (@algorithm_1.State.t Summary) :=
  fun '(algorithm_1.State.make summary c m) => flat (summary, c, m).
#[export] Instance flat_finite : Flat potentials.OverHypotheses.t :=
  fun '(potentials.OverHypotheses.make N term) => flat (N, term 1 5).
#[export] Instance flat_infinite : Flat (@potentials.OverLabellings.t Z toy_classes) :=
  fun '(potentials.OverLabellings.make H term) => flat (H, term 2 1 5).

Definition observed {A} `{Flat A} (result : A) : list (Z * Z) :=
  map (fun x => (Qnum x, Zpos (Qden x))) (flat result).
