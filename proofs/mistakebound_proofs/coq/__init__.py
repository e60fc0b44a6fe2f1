"""The certificate from Coq: a model generated from `spec`, and the theorems about it."""
