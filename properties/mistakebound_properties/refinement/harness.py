"""How a refinement is written, run and shrunk."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from mistakebound.numbers.reals import Real, ball, precision
from mistakebound_properties.claim import Effort, Refinement
from mistakebound_properties.search import falsify, shards

Reached = Mapping[str, int]
Sizes = dict[str, int]


class Disagreement(AssertionError):
    pass


def refines(
    code: str,
    *,
    corners: Iterable[tuple[int, ...]],
    reaches: Reached,
    cases: int = 30,
    **sizes: tuple[int, int],
) -> Callable[[Callable[..., Reached]], Refinement]:
    return lambda compare: Refinement(code, compare, sizes, list(corners), reaches, cases)


def around(*switches: int) -> list[int]:
    return [switch + step for switch in switches for step in (-1, 0, 1)]


def _equal(found: Any, expected: Any) -> bool:
    """No computation shows two irrational numbers to be equal. They must agree to 100 bits."""
    if isinstance(expected, tuple | list):
        return len(found) == len(expected) and all(map(_equal, found, expected))
    if not isinstance(found, Real) and not isinstance(expected, Real):
        return bool(found == expected)
    with precision(256):
        size = abs(ball(expected))
        return bool(abs(ball(found - expected)) * 2**100 <= (size if size > 0 else 1))


def _brief(value: Any) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_brief, value[:8]))}{', …' * (len(value) > 8)}]"
    if isinstance(value, int | Fraction) and max(map(abs, value.as_integer_ratio())) > 10**40:
        return str(Real(lambda: ball(value)))
    return str(int(value) if isinstance(value, int) and not isinstance(value, bool) else value)


def same(what: str, found: Any, expected: Any) -> None:
    if not _equal(found, expected):
        raise Disagreement(f"{what}: found {_brief(found)}, expected {_brief(expected)}")


def expect(holds: object, requirement: str) -> None:
    if not holds:
        raise Disagreement(f"it is false that {requirement}")


def raises(error: type[Exception], call: Callable[..., object], *arguments: Any) -> bool:
    try:
        call(*arguments)
    except error:
        return True
    return False


@st.composite
def magnitudes(draw: st.DrawFn, least: int, most: int) -> int:
    """Each power of two is as likely as any other, and half of the sizes are next to one."""
    power = 1 << draw(st.sampled_from(range(most.bit_length())))
    step = draw(st.sampled_from([-1, 0, 1]) | st.integers(0, power))
    return min(max(power + step, least), most)


@dataclass
class Comparison:
    """What one shard of a refinement saw."""

    cases: int = 0
    largest: dict[str, int] = field(default_factory=dict)
    hard: Counter[str] = field(default_factory=Counter)
    disagreement: str | None = None

    def fails(self, refinement: Refinement, sizes: Sizes) -> bool:
        try:
            reached = refinement.compare(**sizes)
        except Exception as error:  # every case is valid, so a crash or a refusal is wrong too
            ordered = {key: sizes[key] for key in (*refinement.sizes, "seed")}
            call = f"{refinement.name}({', '.join(f'{k}={v}' for k, v in ordered.items())})"
            cause = error if isinstance(error, Disagreement) else f"it raised {error!r}"
            self.disagreement = f"in {call}, {cause}"
            return True
        self.cases += 1
        for key, amount in reached.items():
            if isinstance(amount, bool):
                self.hard[key] += amount
            else:
                self.largest[key] = max(self.largest.get(key, 0), amount)
        return False


def compare(refinement: Refinement, effort: Effort, shard: int = 0) -> Comparison:
    """Generated sizes first, as they are the smaller. A quick run leaves the corners out."""
    seen, ranges = Comparison(), {**refinement.sizes, "seed": (0, 1 << 16)}
    drawn = {key: magnitudes(*ends) for key, ends in refinement.sizes.items()}
    strategy = st.fixed_dictionaries(drawn | {"seed": st.integers(*ranges["seed"])})
    cases = (
        refinement.cases * {"quick": 1, "standard": 2, "deep": 64}[effort] // 2 // shards(effort)
    )
    found = falsify(
        strategy, lambda sizes: seen.fails(refinement, sizes), cases, shard, shrinking=False
    )
    if found is None and effort != "quick":
        seeded = ((*sizes, shard * 1000 + i) for i, sizes in enumerate(refinement.corners))
        corners = (dict(zip(ranges, values, strict=True)) for values in seeded)
        found = next((sizes for sizes in corners if seen.fails(refinement, sizes)), None)
    if found is not None:
        for key in [*refinement.sizes] * 2:
            found = _shrunk(seen, refinement, found, key)
    return seen


def _shrunk(seen: Comparison, refinement: Refinement, sizes: Sizes, key: str) -> Sizes:
    """Bisect one size. `seen` keeps the last disagreement, which is the smallest."""
    passing, candidate = refinement.sizes[key][0] - 1, refinement.sizes[key][0]
    while passing < candidate < sizes[key]:
        if seen.fails(refinement, smaller := sizes | {key: candidate}):
            sizes = smaller
        else:
            passing = candidate
        candidate = (passing + sizes[key]) // 2
    return sizes
