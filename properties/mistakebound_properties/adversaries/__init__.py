"""Adversaries. Each public one gives the exact worst case, or raises `LimitExceeded`."""
