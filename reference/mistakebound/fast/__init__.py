"""Faster ways to the values that `spec` defines. Each module names the function that it equals."""
