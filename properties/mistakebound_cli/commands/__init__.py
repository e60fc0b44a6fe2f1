"""The commands. Each imports what it needs itself, so that a light one starts quickly."""
