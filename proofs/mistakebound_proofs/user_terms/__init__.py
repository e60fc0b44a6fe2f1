"""Whether a user's term gives an admissible potential for every N, l and T."""
