"""Adversaries for the learners with many labels. A label is a letter, and advice a word."""

from collections.abc import Iterable, Iterator
from copy import copy
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

import mistakebound as mb
from mistakebound_properties.adversaries.any_learner import position, reachable
from mistakebound_properties.adversaries.result import Score

Round = tuple[str, str]
TACTICS = ("any", "stall", "trip")


def play_round(learner: Any, advice: Iterable[Any], label: Any) -> Any:
    """The prediction. Either learner is told what its own feedback allows."""
    played = [(list(advice), label)]
    bandit = isinstance(learner, mb.MulticlassBandit)
    return (mb.run_bandit(learner, played) if bandit else learner.run(played))[0]


class Position(NamedTuple):
    """The adversary counts the experts' real errors, which a bandit learner cannot know."""

    learner: Any
    errors: tuple[int, ...]  # up to l + 1

    @staticmethod
    def start(learner: Any) -> "Position":
        return Position(learner, (0,) * learner.potential.hypotheses.size)

    def after(self, advice: str, label: str) -> "Position | None":
        """None if the round would break the l-mistake assumption."""
        lies, pairs = self.learner.lies, zip(self.errors, advice, strict=True)
        errors = tuple(min(e + (says != label), lies + 1) for e, says in pairs)
        if min(errors) > lies:
            return None
        play_round(learner := copy(self.learner), advice, label)
        return Position(learner, errors)

    @property
    def score(self) -> Score:
        return self.learner.mistakes, self.learner.abstentions


def every_round(size: int, labels: int) -> list[Round]:
    """Up to the labels' names, which the learners do not look at."""
    words = [""]
    for _ in range(size + 1):
        words = [w + c for w in words for c in ascii_lowercase[: min(len(set(w)) + 1, labels)]]
    return [(word[:-1], word[-1]) for word in words]


def every_score(learner: Any, labels: int) -> dict[Score, list[Round]]:
    """A shortest run for each pair of mistakes and abstentions that any sequence can force."""
    rounds = every_round(learner.potential.hypotheses.size, labels)

    def onward(before: Position) -> Iterator[tuple[Round, Position]]:
        if sum(before.score) <= learner.horizon:  # one round more is a counterexample already
            for played in rounds:
                if (after := before.after(*played)) and after.score != before.score:
                    yield played, after

    runs: dict[Score, list[Round]] = {}
    for reached, run in reachable(
        Position.start(learner), onward, lambda at: (position(at.learner), at.errors)
    ):
        runs.setdefault(reached.score, run)
    return runs


def adaptive_run(learner: Any, labels: int, moves: Iterable[tuple[str, int]]) -> list[Round]:
    """Each move is a tactic and a seed. It tries some rounds, and keeps the most harmful."""
    now, run, letters = Position.start(learner), list[Round](), ascii_lowercase[:labels]
    for tactic, seed in moves:
        chance, tried = Random(seed + 256 * len(run)), []
        for _ in range(1 if tactic == "any" else 6):
            named = chance.sample(letters, chance.randint(1, labels))
            advice = "".join(chance.choices(named, k=len(now.errors)))
            safe = advice[now.errors.index(min(now.errors))]
            for label in (chance.choice(letters), safe):
                if after := now.after(advice, label):
                    tried.append(((advice, label), after))

        def harm(entry: tuple[Round, Position], stall: bool = tactic == "stall") -> tuple[int, ...]:
            return *entry[1].score[:: -1 if stall else 1], -sum(entry[1].errors)

        played, now = tried[0] if tactic == "any" else max(tried, key=harm)
        run.append(played)
    return run
