"""The proofs, a module for each subject."""
