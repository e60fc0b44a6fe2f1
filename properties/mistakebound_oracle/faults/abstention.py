"""Algorithm 1 with one fault each. A variant that gives a candidate's replies names the cause."""

from typing import Any

from mistakebound.spec import algorithm_1 as spec
from mistakebound_oracle.suite import Model
from mistakebound_oracle.suites.abstention import AbstentionModel


class PrintedThreshold(AbstentionModel):
    def threshold(self) -> int:
        return spec.printed_threshold(self.T0, self.state.c, self.state.m)


class InclusiveComparison(AbstentionModel):
    def parts(self, advice: Any) -> tuple[Any, Any]:
        negative, positive = (part - (part == self.threshold()) for part in super().parts(advice))
        return negative, positive


class ExamplesAsSet(AbstentionModel):
    def reset(self, request: Any, reply: Any) -> None:
        super().reset(request, reply)
        self.seen: set[tuple[Any, int]] = set()

    def parts(self, advice: Any) -> tuple[Any, Any]:
        unchanged = spec.value(self.potential, self.T0, self.state.summary, self.state.c + 1)
        pairs = zip((-1, 1), super().parts(advice), strict=True)
        negative, positive = (unchanged if (advice, y) in self.seen else part for y, part in pairs)
        return negative, positive

    def next_state(self, advice: Any, said: int, label: int) -> spec.State:
        state = super().next_state(advice, said, label)
        if (advice, label) in self.seen:
            return state._replace(summary=self.state.summary)
        if said != label:
            self.seen.add((advice, label))
        return state


class UpdatesWhenRight(AbstentionModel):
    def next_state(self, advice: Any, said: int, label: int) -> spec.State:
        return super().next_state(advice, spec.ABSTAIN if said == label else said, label)


class BudgetNotSpent(AbstentionModel):
    def next_state(self, advice: Any, said: int, label: int) -> spec.State:
        return super().next_state(advice, said, label)._replace(m=self.state.m)


VARIANTS: dict[str, type[Model]] = {
    "printed-threshold": PrintedThreshold,
    "inclusive-comparison": InclusiveComparison,
    "examples-as-set": ExamplesAsSet,
    "updates-when-right": UpdatesWhenRight,
    "budget-not-spent": BudgetNotSpent,
}
