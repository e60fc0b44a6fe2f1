"""Naming a cause. A fault is named only if its variant of the model gives every reply seen."""

from collections.abc import Iterable, Iterator

from mistakebound import MistakeboundError
from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.candidates import Crashed
from mistakebound_oracle.playing import Divergence, Played, readings
from mistakebound_oracle.suite import Convention, Model, Suite


def _explains(variant: Model, found: Divergence | None, played: Played) -> bool:
    """A case that ends in a crash is judged up to there."""
    if found is None or isinstance(found.error, Crashed):
        return True
    return found.error is played.stopped and variant.overflowed


def _reproducing(variant: Model, played: Played) -> list[Model]:
    """The variant, under each of its conventions that gives the case's replies."""
    try:
        return [
            model for model, found in readings(variant, played) if _explains(model, found, played)
        ]
    except MistakeboundError:
        return []


def _long_ones_last(evidence: Iterable[Played]) -> Iterator[Played]:
    """By then few variants are left to follow them."""
    long = []
    for played in evidence:
        if len(played.transcript) > 300:
            long.append(played)
        else:
            yield played
    yield from long


def fitting_faults(
    suite: Suite,
    arithmetic: Arithmetic,
    declared: Convention,
    evidence: Iterable[Played],
    crashed: bool = False,
) -> list[tuple[str, Convention]]:
    """Each with the convention under which it fits, the most particular and plainest first.

    A crash fits only a variant that had left the range of floats by then.
    """
    conventions = sorted(suite.conventions(declared), key=lambda c: len(suite.departures(c)))
    fitting = [(fault, kind(c, arithmetic)) for fault, kind in suite.variants for c in conventions]
    for played in _long_ones_last(evidence) if fitting else ():
        fitting = [(fault, kept) for fault, one in fitting for kept in _reproducing(one, played)]
        if not fitting:
            break
    fitting = [(fault, variant) for fault, variant in fitting if variant.overflowed or not crashed]
    first = list(dict.fromkeys(fault for fault, _ in fitting))
    fitting.sort(key=lambda pair: (first.index(pair[0]), pair[1].excused))
    return [(fault, variant.convention) for fault, variant in fitting]
