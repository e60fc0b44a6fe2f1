"""The public objects. They check their input, hold state, and call the steps of `spec`.

The paper's k is `budget` here, and its l is `lies`.
"""
