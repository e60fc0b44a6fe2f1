"""Exhaustive adversaries. Each covers every sequence of any length, or raises `LimitExceeded`."""
