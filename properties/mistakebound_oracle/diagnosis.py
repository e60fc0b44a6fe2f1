"""Naming a cause. A fault is named only if its variant of the model gives every reply seen."""

from collections.abc import Iterable, Iterator

from mistakebound import MistakeboundError
from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.candidates import Crashed
from mistakebound_oracle.playing import Played, follow
from mistakebound_oracle.suite import Convention, Model, Suite


def _reproduces(variant: Model, played: Played) -> bool:
    """A case that ends in a crash is judged up to there."""
    try:
        found = follow(variant, played)
    except MistakeboundError:
        return False
    if found is None or isinstance(found.error, Crashed):
        return True
    return found.error is played.stopped and variant.overflowed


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
    suite: Suite, arithmetic: Arithmetic, declared: Convention, evidence: Iterable[Played]
) -> list[tuple[str, Convention]]:
    """Each with the convention under which it fits, the most particular and plainest first."""
    conventions = sorted(suite.conventions(declared), key=lambda c: len(suite.departures(c)))
    fitting = [(fault, kind(c, arithmetic)) for fault, kind in suite.variants for c in conventions]
    for played in _long_ones_last(evidence) if fitting else ():
        if not (fitting := [pair for pair in fitting if _reproduces(pair[1], played)]):
            break
    first = list(dict.fromkeys(fault for fault, _ in fitting))
    fitting.sort(key=lambda pair: (first.index(pair[0]), pair[1].excused))
    return [(fault, variant.convention) for fault, variant in fitting]
