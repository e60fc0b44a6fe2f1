"""Every error that the library raises on purpose."""


class MistakeboundError(Exception):
    """The base of the errors below."""


class InvalidInput(MistakeboundError, ValueError):
    """An argument is outside the definitions. The message names the cause."""


class NoHorizon(InvalidInput):
    """No T satisfies the inequality that defines T₀. This is certified, not a failed search."""


class NotSeparable(InvalidInput):
    """The vectors y·x of these `examples` have a positive combination that is exactly 0."""

    def __init__(self, examples: list[int]) -> None:
        super().__init__(examples)
        self.examples = examples

    def __str__(self) -> str:
        return (
            "the data is not linearly separable, so the perceptron has no mistake bound: no "
            f"hyperplane through the origin is right on all of the examples {self.examples}"
        )


class AssumptionViolated(InvalidInput):
    """After the 1-based `round`, every hypothesis would have more than `lies` errors."""

    def __init__(self, round: int, lies: int) -> None:
        super().__init__(round, lies)
        self.round = round
        self.lies = lies

    def __str__(self) -> str:
        return (
            f"round {self.round} breaks the l-mistake assumption: every hypothesis would have "
            f"more than l = {self.lies} errors. Raise l, or correct the data."
        )


class LimitExceeded(MistakeboundError):
    """The answer needs more work than a stated limit allows. It says nothing about the answer."""


class Undecided(LimitExceeded):
    """Two reals could not be told apart at the highest precision allowed."""
