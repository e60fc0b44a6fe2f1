"""The certificate from Coq: a model generated from `spec`, and the theorems about it.

The files in `theories/` are these:

- `Settings/` says for each setting what a case is, and what each symbol and condition means in it.
  It also defines `is_telling`, which says that an instance is not trivial.
- `Definitions/` has the words that settings share: sequences, admissibility, runs, the Littlestone
  and VC dimensions, and finite probability. Probabilities are finite sums. That a uniform u draws
  example i with chance p_i is stated as the length of an interval.
- `Python.v` and `Numbers.v` give the meaning of what `spec` takes from Python and from the reals.
- `Proofs/` has a file for each subject, and `Goals.v` there leads from the reals to integers.
  `TieRules.v`, `FolRules.v`, `VoteRules.v` and `Bounds.v` pin down what the theorems leave open,
  such as ties and the bounds' formulas. `AdaBoostRules.v` and `Exp3Rules.v` pin down two modules
  that no theorem is about. `tox -e coq-mutation` shows whether such a lemma is enough.

The model, whose modules are in lower case, and `Statements.v` are generated on every run instead.

Coq also refutes the printed Theorem 1 and the printed perceptron by computation. To refute a
statement, write its theorem as `~ True`, and `pytest proofs` prints the goal to put in its place.
"""
