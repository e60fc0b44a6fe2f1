"""Hypothesis classes, and their Littlestone dimensions."""
