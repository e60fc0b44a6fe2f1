"""One module for each component that can be checked."""
