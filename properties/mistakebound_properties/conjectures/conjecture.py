"""A conjecture as plain data, and the quantities that it may name."""

import math
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, cast

import mistakebound as mb
from mistakebound import limits
from mistakebound.language.evaluation import Decision, Evaluation
from mistakebound.language.reading import read
from mistakebound.language.terms import read_term
from mistakebound.language.tree import Node
from mistakebound.learners.named import named_potential, rates_of
from mistakebound.learners.potential import checked_rate
from mistakebound.learners.potentials import SumOverHypotheses
from mistakebound.numbers.exact import Number, rational, shown
from mistakebound_properties.adversaries.minimax import optimum
from mistakebound_properties.adversaries.worst_case import Run, worst_runs
from mistakebound_properties.cases import Case
from mistakebound_properties.games.histograms import Rules, score_of

FORCED = ("abstentions", "rounds", "mistakes")
"""The quantities that a run forces."""
NAMES = ("N", "k", "l", "T0", *FORCED, "optimum")


class Unbounded(mb.LimitExceeded):
    """A worst case is infinite, which only a term that is not admissible allows."""


class Setting(NamedTuple):
    """The least is the one with the least N, then k, then l."""

    N: int
    k: int
    l: int

    def __str__(self) -> str:
        return f"N = {self.N:,}, k = {self.k:,}, l = {self.l:,}"


class Conjecture(Case, frozen=True):
    statement: str
    where: str | None = None
    potential: Literal["binomial", "exponential"] = "binomial"
    beta: Fraction | None = None
    term: str | None = None
    learner: str | None = None  # its name, if it is a user's own. Nothing is ever run by this name

    def trees(self) -> list[Node]:
        """The condition, if there is one, and then the statement."""
        texts = [self.statement] if self.where is None else [self.where, self.statement]
        return [read(text, NAMES, condition=True, stored=True) for text in texts]

    @property
    def spaced_term(self) -> str | None:
        """A stored term may have a comma between digits, which parts two arguments."""
        return self.term and re.sub(r"(?<=\d),(?=\d)", ", ", self.term)

    @property
    def names(self) -> set[str]:
        return {name for tree in self.trees() for name in tree.names}

    @property
    def text(self) -> str:
        text = self.statement if self.where is None else f"{self.statement}, where {self.where}"
        if self.learner is not None:
            return f"{text}, for the learner {self.learner}"
        if self.names.isdisjoint(("T0", *FORCED)):
            return text
        if self.term is not None:
            return f"{text}, for the term {self.term}"
        rate = f" with β = {self.beta}" if self.beta else ""
        return f"{text}, for the {self.potential} potential{rate}"

    def validate(self) -> None:
        self.trees()
        if self.potential not in ("binomial", "exponential"):
            raise mb.InvalidInput(
                f"the potential is binomial or exponential, not {shown(self.potential)}"
            )
        if self.term is not None:
            read_term(self.spaced_term)
            if self.potential != "binomial" or self.beta is not None:
                raise mb.InvalidInput("a term is the whole potential, so give no other, and no β")
        if self.beta is not None:
            if not rates_of(self.potential):
                raise mb.InvalidInput(
                    "the binomial potential has no β. Choose the exponential one."
                )
            checked_rate(self.beta, "β", count=1)


def conjecture_of(
    statement: object,
    where: object,
    potential: Literal["binomial", "exponential"],
    beta: Number | None,
    term: object,
    learner: str | None = None,
) -> Conjecture:
    """Formulas may be text or sympy's."""
    conjecture = Conjecture(
        read(statement, NAMES, condition=True).source,
        None if where is None else read(where, NAMES, condition=True).source,
        potential,
        None if beta is None else rational(beta, "β"),
        None if term is None else read_term(term).source,
        learner,
    )
    chosen = potential != "binomial" or beta is not None or term is not None
    if learner is not None and chosen and "T0" not in conjecture.names:
        raise mb.InvalidInput("with a learner of your own, a potential only says what T0 means")
    conjecture.validate()
    return conjecture


class Quantities(Mapping[str, int]):
    """Each is worked out when it is first asked for, and only those are listed."""

    def __init__(self, conjecture: Conjecture, setting: Setting, work: limits.Limit) -> None:
        self.conjecture, self.setting, self._work = conjecture, setting, work
        self._known: dict[str, int] = setting._asdict()

    def __getitem__(self, name: str) -> int:
        if name not in self._known:
            if name in FORCED:
                self._known[name] = self._forced(name)
            else:
                self._known[name] = self._horizon if name == "T0" else self._optimum()
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._known)

    def __len__(self) -> int:
        return len(self._known)

    def decision(self) -> Decision | None:
        """None if the setting is outside the conjecture's condition."""
        *condition, statement = self.conjecture.trees()
        evaluation = Evaluation(self)
        inside = all(evaluation.decide(tree).holds for tree in condition)
        return evaluation.decide(statement) if inside else None

    @cached_property
    def potential(self) -> SumOverHypotheses:
        (N, k, l), conjecture = self.setting, self.conjecture
        if (term := conjecture.spaced_term) is not None:
            return mb.TermPotential(mb.Experts(N), lies=l, term=term)
        if k < l:
            raise mb.NoHorizon("no horizon exists with k below l")
        named = named_potential(conjecture.potential, mb.Experts(N), k, l, conjecture.beta)
        return cast(SumOverHypotheses, named)

    @cached_property
    def _horizon(self) -> int:
        if isinstance(self.potential, mb.TermPotential):
            return self.potential.horizon(self.setting.k, limits.SETTING_HORIZON)
        return mb.horizon(self.potential, self.setting.k)

    @cached_property
    def rules(self) -> Rules:
        self._work.check(self._horizon)
        return Rules(self.potential, self.setting.k, "repaired")

    @cached_property
    def runs(self) -> dict[str, Run]:
        return worst_runs(self.rules, self._work)

    def _forced(self, name: str) -> int:
        if name != "mistakes" and len(self.runs["rounds"]) > self._horizon:
            raise Unbounded("Algorithm 1 can be driven past round T₀, and then abstains for ever")
        return forced(self.runs[name])[name]

    def _optimum(self) -> int:
        N, k, l = self.setting
        if k < l:
            raise mb.NoHorizon("no learner has a finite bound with k below l")
        positions, splits = math.comb(N + l + 1, N), (k + 2) * math.comb(N + 2 * l + 2, N)
        limits.SETTING_OPTIMUM.check(positions + splits // 3_000 + (N + 1) ** (l + 1) // 1_000)
        return optimum(size=N, budget=k, lies=l).abstentions


def forced(run: Run) -> dict[str, int]:
    mistakes, abstentions = score_of(run)
    return {"abstentions": abstentions, "mistakes": mistakes, "rounds": mistakes + abstentions}
