"""What makes a test into evidence: how it is declared, what it asserts, and how it is run.

`docs/contributing.md` adds a claim from start to finish.
"""
