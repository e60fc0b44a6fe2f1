(** A stand-in for Coq's [Reals], on which nothing can be computed. It has the same names.

    Arithmetic and order are exact. exp, ln and sqrt are cut off after 120 binary places. *)

From Coq Require Import ZArith QArith Qround.

Definition R := Q.
Definition IZR : Z -> R := inject_Z.
Definition Rplus (x y : R) : R := Qred (x + y).
Definition Rminus (x y : R) : R := Qred (x - y).
Definition Rmult (x y : R) : R := Qred (x * y).
Definition Rdiv (x y : R) : R := Qred (x / y).
Definition Rinv : R -> R := Qinv.
Definition powerRZ : R -> Z -> R := Qpower.
Definition Rle_dec : R -> R -> bool := Qle_bool.
Definition Rlt_dec (x y : R) : bool := negb (Qle_bool y x).
Definition Rmin (x y : R) : R := if Qle_bool x y then x else y.
Definition Rmax (x y : R) : R := if Qle_bool x y then y else x.

Local Open Scope Z_scope.

Definition one : Z := 2 ^ 120.
Definition fixed (x : R) : Z := Qfloor (x * IZR one).
Definition unfixed (z : Z) : R := Qred (z # Z.to_pos one).
Definition times (a b : Z) : Z := Z.shiftr (a * b) 120.

(** Taylor's series at x/1024, squared ten times. *)
Definition exp (x : R) : R :=
  let small := Z.shiftr (fixed x) 10 in
  let horner '(sum, i) := (one + times small sum / i, i - 1) in
  unfixed (Z.iter 10 (fun y => times y y) (fst (Z.iter 20 horner (one, 20)))).

(** 2·artanh((x − 1)/(x + 1)), for x in [1/2, 2]. *)
Definition ln_near_one (x : R) : Z :=
  let z := fixed ((x - 1) / (x + 1))%Q in
  let square := times z z in
  let horner '(sum, i) := (one / i + times square sum, i - 2) in
  2 * times z (fst (Z.iter 40 horner (0, 79))).

Definition ln_two : Z := Eval vm_compute in ln_near_one 2%Q.

Definition ln (x : R) : R :=
  let shift := Z.log2 (Qnum x) - Z.log2 (Zpos (Qden x)) in
  unfixed (shift * ln_two + ln_near_one (x / 2 ^ shift)%Q).

Definition sqrt (x : R) : R := unfixed (Z.sqrt (fixed x * one)).

Definition Rpower (x y : R) : R :=
  if Qeq_bool y (IZR (Qfloor y)) then Qpower x (Qfloor y) else exp (y * ln x)%Q.

Declare Scope R_scope.
Delimit Scope R_scope with R.
Notation "0" := (IZR 0) : R_scope.
Notation "1" := (IZR 1) : R_scope.
Infix "+" := Rplus : R_scope.
Infix "-" := Rminus : R_scope.
Infix "*" := Rmult : R_scope.
Infix "/" := Rdiv : R_scope.
Notation "/ x" := (Rinv x) : R_scope.

(** [Numbers.least] decides whether the search ends. This one gives up after 400. *)
Definition searched (holds : Z -> bool) : Z :=
  (fix from fuel i := match fuel with O => -1 | S less => if holds i then i else from less (i + 1) end)
    400%nat 0.
