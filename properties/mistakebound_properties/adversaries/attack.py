"""The adversary that needs nothing of a learner but its predictions.

It searches in full where it can: every example and label, from every state that the learner can
reach. Only that shows a figure to be exact. Where it cannot, narrower searches give lower bounds.

    full     all advice and every label, from every state
    splits   every split of the experts who have equal errors, from one position for each count
    narrow   the advice beside which the prediction changes, from the few most promising positions
    waiting  the same with right predictions among the rounds, if the learner takes notice of them
"""

import pickle
import random
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

import numpy as np

from mistakebound import InvalidInput, limits
from mistakebound.numbers.exact import natural
from mistakebound_properties.adversaries import black_box
from mistakebound_properties.adversaries.result import WorstCase, worst_of
from mistakebound_properties.adversaries.search import exhaustive, narrow
from mistakebound_properties.adversaries.witnesses import confirmed_runs
from mistakebound_properties.games import Score
from mistakebound_properties.games.contest import Contest, Place, contest_with
from mistakebound_properties.games.foreign import Foreign

QUESTIONS = {"full": 60_000, "splits": 30_000, "narrow": 240_000, "waiting": 30_000}
"""How many predictions each search may ask for. With many experts, each counts for more."""
WIDTHS = (1, 3, 12)
IDLE_ROUNDS = 100
"""A run is followed through at most so many right predictions."""
FEW_SPLITS = 50
"""The search over every split is made only if the first round has no more than these."""
RIGHT_ROUND_TRIES = 40
"""The examples that are tried in search of a right prediction that the learner notices."""

Progress = Callable[[int, int], object]
Examples = Callable[[Place], Iterable[object]]


class _Spent(BaseException):
    """A search has used its share. No handler in a learner's code catches this."""


def every_position(contest: Contest, cutoff: int, examples: Sequence[object]) -> Iterator[Place]:
    """The full search. It follows a run until its mistakes and abstentions add up to `cutoff`."""

    def with_digest(place: Place) -> Place:
        digest = contest.player.state(place.state.learner)
        return place._replace(state=place.state._replace(digest=digest))

    def onward(place: Place) -> Iterator[Place]:
        for x in examples if sum(place.score) < cutoff else ():
            for after in map(with_digest, contest.outcomes(place, x)):
                # A round that the learner takes no notice of can only use up lies.
                if (after.score, after.state.digest) != (place.score, place.state.digest):
                    yield after

    def key(place: Place) -> object:
        return place.state.digest, contest.assumption(place), place.score

    return exhaustive(with_digest(contest.start), onward, key)


def _generators() -> object:
    """The states of the two random generators that any code can draw from."""
    return random.getstate(), pickle.dumps(np.random.get_state())


def _while_improving(places: Iterable[Place], patience: int) -> Iterator[Place]:
    """Until so many rounds have brought no new score."""
    first_seen: dict[Score, int] = {}
    for place in places:
        yield place
        first_seen.setdefault(place.score, place.rounds)
        if place.rounds > next(reversed(first_seen.values())) + patience:
            return


class Attack:
    """The searches against one learner, each within its number of `questions`."""

    def __init__(
        self,
        contest: Contest,
        cutoff: int,
        examples: Sequence[object] | None = None,
        questions: Mapping[str, int] = QUESTIONS,
        progress: Progress = lambda done, total: None,
    ) -> None:
        self.contest, self.cutoff, self.examples = contest, cutoff, examples
        self.questions, self.progress = questions, progress
        self.free_advice = bool(contest.experts) and examples is None
        self.foreign = contest.player if isinstance(contest.player, Foreign) else None
        self.cost: Callable[[Place], int] = self._usual_cost
        self._meter = limits.Meter(limits.Limit(0))  # each search gets its own
        self._asked = self._bulk = 0
        self.complete = False

    def places(self) -> Iterator[Place]:
        """All that the searches reach. By the end, `complete` says whether that was everything."""
        yield self.contest.start
        done, total = 0, sum(self.questions.values())
        searches = {
            "full": self._full,
            "splits": self._splits,
            "narrow": self._narrow,
            "waiting": self._waiting,
        }
        for name, most in self.questions.items():
            self._meter = limits.Meter(limits.Limit(most))
            self.contest.charge = partial(self._charge, done, total)
            with suppress(_Spent):
                yield from searches[name]()
            self.contest.charge = lambda place: None
            if self.complete:
                break
            done += most
        self.progress(total, total)

    def _usual_cost(self, place: Place) -> int:
        """Many experts make a question dearer. So does a large state, which is weighed at times."""
        if self.foreign and self._asked % 64 == 0:
            self._bulk = self.foreign.copier.contents(place.state.learner).bulk
        self._asked += 1
        return 1 + self.contest.experts // 2_000 + self._bulk // 16_000

    def _charge(self, done: int, total: int, place: Place) -> None:
        (meter := self._meter).count(cost := self.cost(place))
        if meter.left < 0:
            raise _Spent
        if meter.spent % 512 < cost:
            self.progress(done + meter.spent, total)

    def _listed(self) -> Sequence[object]:
        """Every example, unless there are too many to try."""
        if self.examples is not None:
            return self.examples
        if not self.free_advice:
            return list(self.contest.examples())
        most = self.questions.get("full", 0) // 4
        few = self.contest.experts < most.bit_length()
        listed = list(islice(self.contest.examples(), most + 1)) if few else []
        return listed if len(listed) <= most else []

    def _full(self) -> Iterator[Place]:
        """The full search. It starts again if some states that it took to be equal may not be."""
        contest, examples = self.contest, self._listed()
        while examples or not self.free_advice:
            revisions, needed, reached = self._revisions(), 0, []
            for place in every_position(contest, self.cutoff, examples):
                yield place
                reached.append(place._replace(state=contest.start.state))
                needed += len(examples) * (sum(place.score) < self.cutoff)
                if self._is_hopeless(needed) or self._may_never_end(place):
                    return
                if self._revisions() != revisions:
                    break
            if self._revisions() == revisions:
                self.complete = not self.foreign or self._copies_were_true(reached)
                return

    def _is_hopeless(self, needed: int) -> bool:
        """Whether a search needs more questions than its share, and has had a third of that."""
        share = self._meter.limit.most
        return needed > share and 3 * self._meter.spent > share

    def _may_never_end(self, place: Place) -> bool:
        """As with a learner that counts rounds. A subclass of `Learner` says what its state is."""
        declares_its_state = self.contest.ours and self.foreign
        return place.rounds > self.cutoff + IDLE_ROUNDS and not declares_its_state

    def _revisions(self) -> int:
        return self.foreign.watcher.revisions if self.foreign else 0

    def _copies_were_true(self, reached: Sequence[Place]) -> bool:
        """Whether each position has its score too if the learner is not copied on the way."""
        continued = {id(place.trail.before) for place in reached if place.trail}
        ends = (place for place in reached if id(place.trail) not in continued)
        revisions = self._revisions()
        true = all(self.contest.replayed(place.run())[1] == place.score for place in ends)
        return true and self._revisions() == revisions

    def _onward(self, examples: Examples, costly: bool) -> Callable[[Place], Iterator[Place]]:
        def onward(place: Place) -> Iterator[Place]:
            for x in examples(place) if sum(place.score) < self.cutoff else ():
                yield from self.contest.outcomes(place, x, costly=costly)

        return onward

    def _splits(self) -> Iterator[Place]:
        """Every split of the experts with equal errors, from one position for each histogram."""
        contest = self.contest
        if (
            self.free_advice
            and black_box.count_splits(contest, contest.counting_start()) <= FEW_SPLITS
        ):
            onward = self._onward(partial(black_box.every_split, contest), costly=True)
            yield from exhaustive(
                contest.counting_start(), onward, lambda at: (black_box.histogram(at), at.score)
            )

    def _worth_trying(self, place: Place) -> Iterable[object]:
        return black_box.worth_trying(self.contest, place) if self.free_advice else self._listed()

    def _beam(self, start: Place, width: int, costly: bool = True) -> Iterator[Place]:
        onward = self._onward(self._worth_trying, costly)
        if not self.contest.experts:
            return narrow(start, onward, self.contest.assumption, [lambda place: 0], width)
        promises = black_box.promises(self.contest.lies or 0)
        return narrow(start, onward, black_box.histogram, promises, width)

    def _narrow(self) -> Iterator[Place]:
        """Only rounds that cost the learner something, in ever wider beams while there is room."""
        for width in WIDTHS:
            yield from self._beam(self.contest.counting_start(), width)
            if self._meter.left < 3 * self._meter.spent:
                return

    def _right_round(self, place: Place) -> Place | None:
        """After the right prediction with the fewest lies, of those that the learner notices."""
        contest, state_of = self.contest, self.contest.player.state
        examples, before = (
            islice(self._worth_trying(place), RIGHT_ROUND_TRIES),
            state_of(place.state.learner),
        )
        outcomes = (after for x in examples for after in contest.outcomes(place, x))
        right = (at for at in outcomes if at.score == place.score)
        noticed = (at for at in right if state_of(at.state.learner) != before)
        return min(noticed, key=lambda at: at.state.total_errors, default=None)

    def _waiting(self) -> Iterator[Place]:
        """Right predictions too, as a learner may count them or learn from them."""
        start = self.contest.counting_start()
        if not (late := self._right_round(start)):
            return
        yield from _while_improving(self._beam(start, 1, costly=False), patience=8)
        while late.rounds < IDLE_ROUNDS and (later := self._right_round(late)):
            late = later
        yield from self._beam(late, 1)
        yield from _while_improving(self._beam(start, 4, costly=False), patience=24)

    def worst(self, fresh: Callable[[], Contest] | None = None) -> WorstCase:
        """The worst that was found. Each witness is confirmed on copies, or on new learners."""
        shortest, generators = dict[Score, Place](), _generators()
        try:
            for place in self.places():
                if place.score not in shortest or place.rounds < shortest[place.score].rounds:
                    shortest[place.score] = place._replace(state=self.contest.start.state)
        except RuntimeError as error:  # Python wraps a learner's StopIteration in one
            raise error.__cause__ if hasattr(error.__cause__, "run") else error from None  # type: ignore[misc]
        if self.foreign:
            self.foreign.check_untouched()
        confirmed, unfaithful = confirmed_runs(shortest, fresh or (lambda: self.contest))
        if drew := self.foreign and _generators() != generators:
            warnings.warn("the learner may be drawing from a global random generator", stacklevel=3)
        complete = self.complete and not unfaithful and not drew
        return worst_of(confirmed, confirmed.__getitem__, self.cutoff, complete)


def usual_questions(contest: Contest) -> dict[str, int]:
    """A `Learner` has few states as a rule, so its full search may go further."""
    return QUESTIONS | {"full": limits.ATTACK_MOVES.most} if contest.ours else QUESTIONS


def usual_cutoff(contest: Contest) -> int:
    """Enough for a learner that abstains on each lie of each expert, if its run can be listed."""
    size, lies = contest.experts or 1, contest.lies or 0
    return max(100, min(2 * size * (lies + 1), limits.ADVICE_CELLS.most // size))


def attack(
    learner: object,
    *,
    experts: int | None = None,
    lies: int | None = None,
    labels: int | None = None,
    examples: Iterable[object] | None = None,
    cutoff: int | None = None,
    progress: Progress = lambda done, total: None,
) -> WorstCase:
    """The worst case of any object with `predict` and `update`, which is left as it was.

    The figures are exact unless `cut_off` is true. A run is followed until its mistakes and
    abstentions add up to `cutoff`. `examples` replaces the learner's whole domain.

    The default `cutoff` is 100, or 2N(l + 1) if that is more and such a run's advice has at most
    2·10⁷ entries. With `examples`, the figures are for that advice alone. Each witness has been
    replayed on fresh copies.

    Your own learner needs `experts` and `lies`. Its advice is a new NumPy array of −1 and +1, and
    it abstains with 0 or None. With `labels`, the advice is 0, 1, …, and only None abstains. The
    library's learners know their class, and need `lies` only if they assume no l, as the slack
    votes do. Those for many labels face any number of labels unless `labels` is given.

    Four searches run in turn, each for a fixed number of predictions. A prediction counts for more
    with thousands of experts, many labels or a large state. Only the first search, over every state
    that the learner can reach, can show that nothing is worse. A lower bound from the others may
    still be the true figure.

    Two states are the same if they agree on every attribute that some round reads before it writes
    it. So keeping the last advice for `update` costs nothing. The search cannot see a global or a
    class attribute, and notices one only if a replay goes differently.

    It raises `InvalidInput` for a learner that:

    - answers the same run in two ways;
    - cannot be copied, because `copy.deepcopy` fails on it, or it holds a weak reference, a cached
      method, a closure over something mutable, or an array that is a view of another;
    - returns something other than a label, such as 0.5, True, a string or an array.

    A learner's own random generator is copied with it. That gets a warning, as the adversary then
    knows every draw. A draw from a global generator that changes no answer gets a warning too, and
    `cut_off`. The learner's own exception passes through, with the rounds before it in a note and
    in its attribute `run`.
    """
    contest = contest_with(learner, experts, lies, labels)
    if contest.lies is None:
        raise InvalidInput("give the learner an l: with none, every prediction can be made wrong")
    cutoff = usual_cutoff(contest) if cutoff is None else natural(cutoff, "the cutoff")
    listed = None if examples is None else contest.checked(examples)
    return Attack(contest, cutoff, listed, usual_questions(contest), progress).worst()


def exact_attack(learner: object, cutoff: int, lies: int | None = None) -> WorstCase:
    """By the full search alone. It raises `LimitExceeded` if that cannot be finished."""
    contest = contest_with(learner, lies=lies)
    search = Attack(contest, cutoff, questions={"full": limits.ATTACK_MOVES.most})
    found = search.worst()
    if not search.complete:
        raise limits.ATTACK_MOVES.refusal()
    return found
