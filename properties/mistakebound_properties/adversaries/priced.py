"""The games in which a mistake costs 1 and an abstention has a price."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from mistakebound import PricedVote
from mistakebound_properties.adversaries.search import by_score
from mistakebound_properties.games import Position
from mistakebound_properties.games.contest import Round, Rounds
from mistakebound_properties.games.histograms import Histogram


def deterministic_cost(size: int, lies: int, price: Fraction) -> Fraction:
    """What every deterministic learner can be made to pay, with two labels and at most l lies.

    A right prediction is left out, as a learner may ignore it and an adversary need not grant it.
    """

    @cache
    def cost(counts: Histogram) -> Fraction:
        """From this many experts with 0, 1, …, l errors."""

        def after(right: Histogram) -> Histogram:
            wrong = [count - kept for count, kept in zip(counts, right, strict=True)]
            return tuple(map(sum, zip(right, [0, *wrong], strict=False)))

        # If all agree, it must follow them or pay for ever. They may be wrong while they have lies.
        all_wrong = after((0,) * len(counts))
        most = 1 + cost(all_wrong) if any(all_wrong) else Fraction(0)
        for one in product(*(range(count + 1) for count in counts)):
            other = tuple(count - side for count, side in zip(counts, one, strict=True))
            if any(one) and any(other):
                lighter, heavier = sorted([cost(after(one)), cost(after(other))])
                most = max(most, min(price + heavier, 1 + lighter))
        return most

    return cost((size,) + (0,) * lies)


class Account(NamedTuple):
    """A priced vote between two rounds, with each expert's errors and its own expected cost."""

    vote: PricedVote
    errors: tuple[int, ...]
    cost: Fraction = Fraction(0)

    @property
    def regret(self) -> Fraction:
        return self.cost - min(self.errors)


Place: TypeAlias = Position[Account, Round]


def greatest_regret(vote: PricedVote, labels: int, rounds: int) -> Rounds:
    """The worst of all sequences of at most so many rounds. The weights ignore the coin."""
    # Labels have no meaning but their order of appearance, so the true one can always be 0.
    examples = list(product(range(labels), repeat=vote.experts))

    def onward(place: Place) -> Iterator[Place]:
        for x in examples if place.rounds < rounds else ():
            (played := copy(place.state.vote)).predict(x)
            q, is_wrong = played.chance_of_abstaining, played.favourite != 0
            played.update(0)
            errors = tuple(e + (says != 0) for e, says in zip(place.state.errors, x, strict=True))
            cost = place.state.cost + q * vote.price + (1 - q) * is_wrong
            yield place.after((x, 0), Account(played, errors, cost), erred=False, abstained=False)

    def dearest(places: list[Place]) -> Iterator[Place]:
        """Of those with the same weights and errors."""
        rising = sorted(places, key=lambda place: place.state.cost)
        return iter(
            {(at.state.vote.state.exponents, at.state.errors): at for at in rising}.values()
        )

    start: Place = Position(Account(vote, (0,) * vote.experts))
    return max(by_score(start, onward, dearest), key=lambda place: place.state.regret).run()
