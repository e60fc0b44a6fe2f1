THEOREMS = {}


class Unproved(Exception):
    pass
