"""Naming a cause. A fault is named only if its variant of the model gives every reply seen.

That means the replies on the failing case, and on all the small cases that aim at known faults. A
variant for a fault of floats allows any reply that the fault could lead to, and only such a variant
can explain a crash.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from mistakebound import MistakeboundError
from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.candidates import Crashed
from mistakebound_oracle.playing import Divergence, Played, readings
from mistakebound_oracle.suite import Convention, Model, Suite


def _reproducing(variant: Model, played: Played, with_crashes: bool) -> list[Model]:
    """The variant, under each of its conventions that gives the case's replies."""

    def explains(model: Model, found: Divergence | None) -> bool:
        if found is None or (isinstance(found.error, Crashed) and not with_crashes):
            return True
        return found.error is played.stopped and model.overflowed

    try:
        return [model for model, found in readings(variant, played) if explains(model, found)]
    except MistakeboundError:
        return []


def _long_ones_last(evidence: Iterable[Played]) -> Iterator[Played]:
    """By then few variants are left to follow them."""
    long = []
    for played in evidence:
        if len(played.transcript) > 300 or any(r.width() > 20_000 for r, _ in played.transcript):
            long.append(played)
        else:
            yield played
    yield from long


def fitting_faults(
    suite: Suite,
    arithmetic: Arithmetic,
    declared: Convention,
    failed: Played,
    further: Iterable[Played],
    crashed: bool,
) -> list[tuple[str, Convention]]:
    """Each with the convention under which it fits, the most particular and plainest first.

    If the failure is that the candidate `crashed`, a variant must have overflowed at every crash.
    Otherwise a case that ends in a crash is judged up to there.
    """
    conventions = sorted(suite.conventions(declared), key=lambda c: len(suite.departures(c)))
    fitting = [(fault, kind(c, arithmetic)) for fault, kind in suite.variants for c in conventions]
    evidence = (
        chain([failed], _long_ones_last(further))
        if crashed
        else _long_ones_last(chain([failed], further))
    )
    for played in evidence if fitting else ():
        fitting = [
            (fault, kept)
            for fault, variant in fitting
            for kept in _reproducing(variant, played, crashed)
        ]
        if not fitting:
            break
    first = list(dict.fromkeys(fault for fault, _ in fitting))
    fitting.sort(key=lambda pair: (first.index(pair[0]), pair[1].excused))
    return [(fault, variant.convention) for fault, variant in fitting]
