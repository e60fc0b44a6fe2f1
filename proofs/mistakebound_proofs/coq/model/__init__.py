"""The translation of `spec` into Gallina. It is trusted code, so tests also run what it writes."""
