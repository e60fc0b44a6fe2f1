"""FOL as a function. `spec.fol` has its round and its vote."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import islice, repeat
from typing import Any, Literal

from mistakebound import limits
from mistakebound.errors import InvalidInput, Undecided
from mistakebound.fast.weights import PRECISIONS, TooClose, Weights, checked_draw
from mistakebound.learners.online import Checked, OnlineLearner, checked_size, wrong_examples
from mistakebound.learners.randomness import WORD, checked_seed, voter_rounds, words
from mistakebound.numbers.arrays import entries
from mistakebound.numbers.exact import Number, natural, shown
from mistakebound.spec.fol import outvoted, step

Sampling = Literal["focused", "uniform"]

PROGRESS_EVERY = 4096


@dataclass(frozen=True)
class FolRun:
    rounds: int
    voter_rounds: list[int]  # counted from 0
    voters: list[Any]  # the model before each of those rounds' update
    model: Any  # after the last round
    wrong: list[int]  # the examples on which the majority errs
    draws: list[int]  # how often each example was drawn
    mistakes_on: list[int]  # how often the learner was wrong on each
    _weights: Weights = field(compare=False, repr=False)
    indices: list[int] | None  # each round's example and loss, if a trace was asked for
    losses: list[int] | None

    @cached_property
    def q(self) -> list[tuple[Fraction, Fraction]]:
        """An enclosure of each final q_i."""
        return list(map(self._weights.q, range(self._weights.size)))

    @property
    def max_loss(self) -> int:
        return int(bool(self.wrong))

    @property
    def mistakes(self) -> int:
        return sum(self.mistakes_on)


def is_focused(sampling: Sampling) -> bool:
    if sampling not in ("focused", "uniform"):
        raise InvalidInput(f"sampling is 'focused' or 'uniform', not {shown(sampling)}")
    return sampling == "focused"


def checked_sizes(rounds: object, voters: object) -> tuple[int, int]:
    T, k = natural(rounds, "the number of rounds", 1), natural(voters, "the number of voters", 1)
    limits.ROUNDS.check(T)
    limits.VOTERS.check(k)
    return T, k


def _tape(tape: Iterable[Number], rounds: int | None) -> list[tuple[int, int]]:
    """They are held in memory, since the run may be played again at a higher precision."""
    too_many = limits.TAPE.most + 1
    wanted = too_many if rounds is None else natural(rounds, "the number of rounds", 1)
    listed = list(islice(entries(tape, "the tape"), min(wanted, too_many)))
    limits.TAPE.check(len(listed))
    if rounds not in (None, len(listed)):
        raise InvalidInput(
            f"the tape has {len(listed)} entries, too few for {shown(rounds)} rounds"
        )
    return [checked_draw(u) for u in listed]


def majority_errors(learner: OnlineLearner, voters: list[Any]) -> list[int]:
    """The examples for which `spec.fol.majority_errs`, asking each distinct model once."""
    models = {id(model): model for model in voters}
    against = [0] * learner.size
    for identity, copies in Counter(map(id, voters)).items():
        for i in wrong_examples(learner, models[identity]):
            against[i] += copies
    return [i for i, wrong in enumerate(against) if outvoted(wrong, len(voters))]


def seeded_draws(seed: int, rounds: int) -> Iterator[tuple[int, int]]:
    return zip(words("tape", seed), repeat(WORD, rounds), strict=False)


def play(
    learner: OnlineLearner,
    weights: Weights,
    draws: Iterable[tuple[int, int]],
    chosen: list[int],
    focused: bool = True,
    trace: bool = False,
    progress: Callable[[int], object] | None = None,
) -> FolRun:
    """A run at the precision of `weights`. The models before the `chosen` rounds vote."""
    n, checked = weights.size, Checked(learner)
    reweigh = Weights.reweigh if focused else lambda weights, index, loss: weights
    model, kept = learner.start(), dict.fromkeys(chosen)
    drawn, mistakes = [0] * n, [0] * n
    indices, losses = [], []
    for t, u in enumerate(draws):
        if t in kept:
            kept[t] = model
        index, loss, _, model = step(checked, weights, model, u, Weights.draw, reweigh)
        drawn[index] += 1
        mistakes[index] += loss
        if trace:
            indices.append(index)
            losses.append(loss)
        if progress and t % PROGRESS_EVERY == 0:
            progress(t)
    models = [kept[t] for t in chosen]
    wrong = majority_errors(learner, models)
    traced = (indices, losses) if trace else (None, None)
    return FolRun(sum(drawn), chosen, models, model, wrong, drawn, mistakes, weights, *traced)


def run_fol(
    learner: OnlineLearner,
    *,
    voters: int,
    rounds: int | None = None,
    seed: int = 0,
    tape: Iterable[Number] | None = None,
    sampling: Sampling = "focused",
    trace: bool = False,
    progress: Callable[[int], object] | None = None,
) -> FolRun:
    """Play `rounds` rounds drawn from `seed`, or one for each entry of `tape`.

    The voters always come from the seed. `sampling="uniform"` is the baseline that never
    reweighs. `progress` is called now and then with the number of rounds played.

    A tape is a list of rationals in [0, 1). For its entry u, a round draws the least i with
    u < p₀ + … + p_i, exactly as real arithmetic would. A draw that 12,288 bits cannot settle raises
    `Undecided`.
    """
    n, seed, focused = checked_size(learner), checked_seed(seed), is_focused(sampling)
    listed = None if tape is None else _tape(tape, rounds)
    T, k = checked_sizes(rounds if listed is None else len(listed), voters)
    chosen = voter_rounds(seed, T, k)
    for bits in PRECISIONS:  # starting again needs no record of the past, which would grow with T
        with suppress(TooClose):
            draws = listed or seeded_draws(seed, T)
            return play(learner, Weights(n, bits), draws, chosen, focused, trace, progress)
    raise Undecided(f"a tape entry is too close to a boundary to settle with {PRECISIONS[-1]} bits")
