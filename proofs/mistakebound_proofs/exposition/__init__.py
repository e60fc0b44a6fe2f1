"""Proofs written out for people. Nothing here takes part in checking them."""
