"""The searches of `attack`, turned on a candidate.

A Python adapter that can be copied is searched like any learner, in full if that is possible. A
program can only be reset and told a run again. Its state cannot be seen, so no search of it is ever
complete: it might behave differently after one more round.
"""

import warnings
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass

from mistakebound import Experts
from mistakebound_oracle.candidates import Adapted, Candidate
from mistakebound_oracle.messages import Request
from mistakebound_oracle.playing import Played, play
from mistakebound_oracle.suite import Setting
from mistakebound_oracle.suites.experts import Predict, Update, rounds
from mistakebound_properties.adversaries.attack import Attack
from mistakebound_properties.games import Score
from mistakebound_properties.games.contest import SIGNS, Contest, Rounds
from mistakebound_properties.games.foreign import Foreign, as_array

STANDARD_CASES = 60
"""With so many generated cases, a search gets the work below. More or fewer scale it."""
COPIED = {"full": 20_000, "splits": 10_000, "narrow": 20_000, "waiting": 2_000}
REPLAYED = {"splits": 40_000, "narrow": 40_000, "waiting": 10_000, "full": 2_000}
"""A program is charged for every round that it is told again."""


def _listed(run: Rounds) -> list[tuple[list[int], int]]:
    return [(as_array(x).tolist(), label) for x, label in run]


class _Instances(Foreign):
    """The instances of a Python adapter, which are asked through the protocol's own checks."""

    def __init__(self, candidate: Adapted, instance: object) -> None:
        with warnings.catch_warnings(action="ignore"):  # a guarantee must hold whatever is drawn
            super().__init__(instance, SIGNS)
        self._candidate = candidate

    def predict(self, learner: object, x: object) -> Hashable:
        request = Predict(tuple(as_array(x).tolist()))
        return self._candidate.call(learner, request).prediction or None

    def update(self, learner: object, prediction: Hashable, label: int) -> None:
        self._candidate.call(learner, Update(label))  # type: ignore[arg-type]


@dataclass
class _Told:
    """All that is known of a program's state: the rounds so far, and the advice of an open one."""

    run: tuple[tuple[bytes, int], ...] = ()
    advice: bytes = b""


class _Stopped(BaseException):
    def __init__(self, played: Played) -> None:
        self.played = played


class _Replays:
    """The `Player` that answers a question by playing the run so far, and one round more."""

    def __init__(self, candidate: Candidate, reset: Request) -> None:
        self._candidate, self._reset = candidate, reset
        self._answers: dict[object, Hashable] = {}

    def copy(self, told: _Told) -> _Told:
        return _Told(told.run, told.advice)

    def state(self, told: _Told) -> Hashable:
        return told.run

    def tell(self, told: _Told, prediction: Hashable, label: int) -> None:
        told.run += ((told.advice, label),)

    def ask(self, told: _Told, x: object) -> Hashable:
        told.advice = as_array(x).astype("int8").tobytes()
        if (key := (told.run, told.advice)) not in self._answers:
            run = [(memoryview(advice).cast("b").tolist(), y) for advice, y in told.run]
            errors = sum((as_array(advice) != y for advice, y in run), 0 * as_array(x))
            safe = int(as_array(x)[errors.argmin()])  # the best expert's advice breaks nothing
            played = play(
                self._candidate, [(self._reset,), *rounds([*run, (as_array(x).tolist(), safe)])]
            )
            if played.stopped:
                raise _Stopped(played)
            self._answers[key] = played.transcript[-2][1].prediction or None
        return self._answers[key]


class GuaranteeSearch:
    """It looks for a run with more than `most` mistakes or abstentions."""

    def __init__(self, reset: Request, experts: int, lies: int, most: Score) -> None:
        self.reset, self.experts, self.lies, self.most = reset, Experts(experts), lies, most

    def __call__(self, candidate: Candidate, setting: Setting) -> tuple[list[Played], bool]:
        """The worst runs that it found, played once more, and whether no run can be worse."""
        if isinstance(candidate, Adapted):
            with suppress(Exception):  # copies may not behave like the adapter. Replays will tell
                candidate.ask(self.reset)
                player = _Instances(candidate, candidate.instance)
                contest = Contest(player, candidate.instance, self.experts, SIGNS, self.lies)
                found, complete = self._worst(self._attack(contest, COPIED, setting))
                played = [self._played(candidate, run) for run in found.values()]
                if list(map(_score, played)) == list(found):
                    return played, complete
        player = _Replays(candidate, self.reset)  # type: ignore[assignment]
        search = self._attack(
            Contest(player, _Told(), self.experts, SIGNS, self.lies), REPLAYED, setting
        )
        search.cost = lambda place: (1 + place.rounds) * (1 + self.experts.size // 50)
        try:
            return [self._played(candidate, run) for run in self._worst(search)[0].values()], False
        except _Stopped as stopped:
            return [stopped.played], False

    def _attack(self, contest: Contest, usual: dict[str, int], setting: Setting) -> Attack:
        questions = {
            name: most * setting.generated // STANDARD_CASES for name, most in usual.items()
        }
        search = Attack(contest, sum(self.most) + 1, None, questions)
        search.cost = lambda place: 1 + self.experts.size // 50
        return search

    def _worst(self, search: Attack) -> tuple[dict[Score, Rounds], bool]:
        """A run that breaks the guarantee, or else those with the most mistakes and abstentions."""
        erring = abstaining = search.contest.start
        for place in search.places():
            if place.score[0] > self.most[0] or place.score[1] > self.most[1]:
                return {place.score: place.run()}, False
            erring = max(erring, place, key=lambda at: at.score[0])
            abstaining = max(abstaining, place, key=lambda at: at.score[1])
        return {at.score: at.run() for at in (erring, abstaining)}, search.complete

    def _played(self, candidate: Candidate, run: Rounds) -> Played:
        return play(candidate, [(self.reset,), *rounds(_listed(run))])


def _score(played: Played) -> Score | None:
    if played.stopped:
        return None
    said = [reply.prediction or 0 for _, reply in played.transcript[1::2]]
    labels = [getattr(request, "label", 0) for request, _ in played.transcript[2::2]]
    return sum(p == -y for p, y in zip(said, labels, strict=True)), said.count(0)
