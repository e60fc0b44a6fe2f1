"""Checking somebody else's implementation against the reference.

A case is a list of requests. A candidate's replies make it a transcript, and a suite's model judges
that transcript under each convention still possible. Traces and vectors are stored transcripts.
"""
