"""Conjectures about someone's own learner, which `attack` searches at each setting."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress

from mistakebound import InvalidInput, LimitExceeded, limits
from mistakebound.language.evaluation import Decision
from mistakebound.numbers.exact import shown
from mistakebound_properties.adversaries.attack import Attack, Progress, usual_cutoff
from mistakebound_properties.adversaries.result import WorstCase
from mistakebound_properties.conjectures.conjecture import FORCED, Conjecture, Quantities, Setting
from mistakebound_properties.conjectures.lower_bounds import FromBelow
from mistakebound_properties.games import Score
from mistakebound_properties.games.contest import Contest, contest_with
from mistakebound_properties.harness.effort import Effort

Factory = Callable[..., object]
PARAMETERS = "experts", "budget", "lies"

QUESTIONS: dict[Effort, dict[str, int]] = {
    "quick": {"full": 4_000, "splits": 4_000, "narrow": 4_000, "waiting": 500},
    "standard": {"full": 20_000, "splits": 10_000, "narrow": 60_000, "waiting": 3_000},
    "deep": {"full": 200_000, "splits": 30_000, "narrow": 240_000, "waiting": 30_000},
}
"""For each search at one setting."""


class OnlyLowerBound(LimitExceeded):
    """The search was not complete, and a worse run could change the statement's truth."""


def parameters_of(factory: Factory) -> list[str]:
    """Those of `experts`, `budget` and `lies` that it names. It must need no others."""
    try:
        signature = inspect.signature(factory)
        named = [name for name in PARAMETERS if name in signature.parameters]
        signature.bind(**dict.fromkeys(named))
    except (TypeError, ValueError) as error:
        raise InvalidInput(
            "give a class or a function that makes the learner, and needs no arguments but "
            f"experts, budget and lies. For {shown(factory)}: {error}"
        ) from None
    return named


def made(factory: Factory, setting: Setting) -> object:
    given = dict(zip(PARAMETERS, setting, strict=True))
    arguments = {name: given[name] for name in parameters_of(factory)}
    try:
        return factory(**arguments)
    except Exception as error:
        error.add_note(f"The learner was being made for {setting}.")
        raise


class Subject:
    """A user's learner, with the worst case at each setting that has been searched."""

    def __init__(
        self, factory: Factory, effort: Effort, progress: Progress = lambda done, total: None
    ) -> None:
        self.factory, self.questions, self.progress = factory, QUESTIONS[effort], progress
        self.has_budget = "budget" in parameters_of(factory)
        self.found: dict[Setting, WorstCase] = {}

    def game(self, setting: Setting) -> Setting:
        return setting if self.has_budget else setting._replace(k=0)

    def complete(self) -> list[Setting]:
        return sorted(setting for setting, worst in self.found.items() if not worst.cut_off)

    def contest(self, setting: Setting) -> Contest:
        """Against a learner that is made anew."""
        return contest_with(made(self.factory, setting), setting.N, setting.l)

    def worst(self, setting: Setting) -> WorstCase:
        if (game := self.game(setting)) not in self.found:
            questions, contest = dict(self.questions), self.contest(game)
            smaller = (
                at for at in self.found if at.k == game.k and at.N <= game.N and at.l <= game.l
            )
            if any(self.found[at].cut_off for at in smaller):  # then this one will not end either
                questions["full"] //= 10
            search = Attack(contest, usual_cutoff(contest), None, questions, self.progress)
            self.found[game] = search.worst(fresh=lambda: self.contest(game))
        return self.found[game]


class Witnessed(Quantities):
    """The quantities as far as some runs show them, which is only from below."""

    def __init__(self, conjecture: Conjecture, setting: Setting, scores: Sequence[Score]) -> None:
        super().__init__(conjecture, setting, limits.SMALL_SETTING_STEPS)
        self._scores = scores

    def _forced(self, name: str) -> int:
        counts = ({"mistakes": m, "abstentions": a, "rounds": m + a} for m, a in self._scores)
        return max((count[name] for count in counts), default=0)

    def open_names(self) -> Sequence[str]:
        return FORCED

    def decision(self) -> Decision | None:
        evaluation = FromBelow(self, self.open_names)
        for tree in (trees := self.conjecture.trees()):
            if (decision := evaluation.settle(tree)) is None:
                found = (f"{name} ≥ {self[name]}" for name in FORCED if name in tree.names)
                raise OnlyLowerBound(f"the search shows only that {' and '.join(found)}")
            if not decision.holds and tree is not trees[-1]:
                return None
        return decision

    def refutes(self) -> bool:
        with suppress(OnlyLowerBound):
            return (decision := self.decision()) is not None and not decision.holds
        return False


class Searched(Witnessed):
    """The quantities as the search finds them. It is made only if the statement needs one."""

    def __init__(self, conjecture: Conjecture, setting: Setting, subject: Subject) -> None:
        super().__init__(conjecture, setting, ())
        self.subject = subject

    def _forced(self, name: str) -> int:
        figure: int = getattr(self.subject.worst(self.setting), name)
        return figure

    def open_names(self) -> Sequence[str]:
        found = self.subject.found.get(self.subject.game(self.setting))
        return () if found and not found.cut_off else FORCED
