"""Shalev-Shwartz and Wexler, "Minimizing the Maximal Loss: Why and How?" (ICML 2016 slides)."""
