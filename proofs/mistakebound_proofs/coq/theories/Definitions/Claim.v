(** The form of a statement. *)

(** False hypotheses would prove anything. So a statement says two things: that its hypotheses give
    its conclusion, and that those very hypotheses hold together with [instance]. *)
Notation "'given' x .. y , hypotheses 'shows' conclusion 'for_instance' instance" :=
  ((forall x, .. (forall y, hypotheses -> conclusion) ..) /\
   ex (fun x => .. (ex (fun y => hypotheses /\ instance)) ..))
  (at level 200, x binder, y binder, only parsing).
