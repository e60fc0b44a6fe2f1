"""Small deterministic online learners in deliberately different styles.

Each has predict(advice) and update(label), called in turn. With two labels, advice and labels are
-1 and +1, and 0 or None abstains. With three, they are 0, 1 and 2, and only None abstains.
"""

from collections import Counter, deque
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb

import numpy as np


class PriorMajority:
    """Scales unequal float priors in place after mistakes and returns a NumPy float."""

    def __init__(self, experts):
        self.w = 1.0 / np.sqrt(np.arange(1, experts + 1))

    def predict(self, advice):
        self.x = advice
        self.guess = np.sign(self.w @ advice)
        return self.guess

    def update(self, label):
        if self.guess != label:
            self.w[self.x != label] *= 0.6
            self.w /= self.w.sum()


class CautiousFractions:
    """Keeps exact weights and needs a larger share of them to say +1 than to say -1."""

    def __init__(self, experts, lies=0):
        self.weights = [Fraction(1)] * experts
        self.beta = Fraction(lies, lies + 2)

    def predict(self, advice):
        self.votes = advice.tolist()
        plus = sum(w for w, v in zip(self.weights, self.votes, strict=True) if v > 0)
        share = plus / sum(self.weights)
        self.said = 1 if share >= Fraction(4, 5) else -1 if share < Fraction(2, 5) else None
        return self.said

    def update(self, label):
        if self.said != label:
            for i, vote in enumerate(self.votes):
                if vote != label:
                    self.weights[i] *= self.beta


class RestartingHalving:
    """Prunes a set even on correct rounds and refills it when empty, so free rounds can hurt it."""

    def __init__(self, experts):
        self.everyone = frozenset(range(experts))
        self.alive = set(self.everyone)

    def predict(self, advice):
        self.plus = {i for i in self.everyone if advice[i] == 1}
        return 1 if 2 * len(self.alive & self.plus) > len(self.alive) else -1

    def update(self, label):
        self.alive &= self.plus if label == 1 else self.everyone - self.plus
        if not self.alive:
            self.alive |= self.everyone


class SecondChanceQueue:
    """Follows the head of a deque, and spares it one error once it has been right twice running."""

    streak = 0
    pardons = 1

    def __init__(self, experts):
        self.queue = deque(range(experts))

    def predict(self, advice):
        self.said = advice[self.queue[0]]
        return self.said

    def update(self, label):
        if self.said == label:
            self.streak = min(self.streak + 1, 2)
            return
        if self.streak == 2 and self.pardons:
            self.pardons -= 1
        else:
            self.queue.rotate(-1)
        self.streak = 0


class LazyBinomial:
    """Only stores the label in update, and settles its dict of lives in the next predict."""

    def __init__(self, experts, lies=0):
        self.lives = dict.fromkeys(range(experts), lies)
        self.label = None

    def predict(self, advice):
        if self.label is not None:
            left = {i: k - int(self.advice[i] != self.label) for i, k in self.lives.items()}
            self.lives = {i: k for i, k in left.items() if k >= 0}
        self.advice, self.label = advice, None
        score = 0
        for i, k in self.lives.items():
            score += int(advice[i]) * sum(comb(4, j) for j in range(k + 1))
        return (score > 0) - (score < 0)

    def update(self, label):
        self.label = label


class LateCommitter:
    """Counts rounds in __slots__ and drops its majority vote for a fixed queue after round five."""

    __slots__ = ("errors", "pick", "t", "x")

    def __init__(self, experts):
        self.errors = [0] * experts
        self.pick = self.t = 0

    def predict(self, advice):
        self.t += 1
        self.x = tuple(advice)
        if self.t > 5:
            return int(advice[self.pick])
        score = sum(int(a) * 4.0**-e for a, e in zip(advice, self.errors, strict=True))
        return 1.0 if score >= 0 else -1.0

    def update(self, label):
        if self.t <= 5:
            self.errors = [e + int(a != label) for e, a in zip(self.errors, self.x, strict=True)]
        elif self.x[self.pick] != label:
            self.pick = (self.pick + 1) % len(self.errors)


@dataclass
class EveryThirdAudit:
    """A dataclass that abstains on every third round unless its surviving experts all agree."""

    experts: int
    lies: int = 0
    rounds: int = field(default=0, init=False, compare=False)

    def __post_init__(self):
        self.errors = np.zeros(self.experts, dtype=int)

    def predict(self, advice):
        self.rounds += 1
        self.seen = advice.copy()
        alive = self.errors <= self.lies
        if self.rounds % 3 == 0 and len(set(advice[alive])) > 1:
            return None
        return np.int8(1 if advice[alive] @ 0.25 ** self.errors[alive] > 0 else -1)

    def update(self, label):
        self.errors = np.minimum(self.errors + (self.seen != label), self.lies + 1)


class TwoSidedLedger:
    """Gives each expert a nested helper that charges a false +1 twice as much as a false -1."""

    class Account:
        def __init__(self):
            self.debt, self.vote = 0, None

        def settle(self, label):
            if self.vote != label:
                self.debt += 2 if self.vote == 1 else 1

    def __init__(self, experts):
        self.accounts = [self.Account() for _ in range(experts)]
        self.leader = self.accounts[-1]

    def predict(self, advice):
        for account, vote in zip(self.accounts, advice, strict=True):
            account.vote = int(vote)
        return self.leader.vote

    def update(self, label):
        if self.leader.vote != label:
            self.leader.settle(label)
            self.leader = min(self.accounts, key=lambda account: account.debt)


class SteadyVoices:
    """Reads the last advice, at first a class default, to favour experts who repeat themselves."""

    previous = None
    bonus = 3

    def __init__(self, experts):
        self.w = np.ones(experts)

    def predict(self, advice):
        w = self.w
        if self.previous is not None:
            w = np.where(advice == self.previous, self.bonus * w, w)
        self.previous = advice
        self.out = -1 if w @ advice < 0 else 1
        return self.out

    def update(self, label):
        if label != self.out:
            self.w[self.previous != label] /= 2


class ReplayLeader:
    """Keeps its whole history and replays it to follow the leader, with ties to the last index."""

    def __init__(self, experts):
        self.n = experts
        self.history = []

    def predict(self, advice):
        losses = [sum(x[i] != y for x, y in self.history) for i in range(self.n)]
        self.history.append([advice.tolist(), None])
        return advice[min(reversed(range(self.n)), key=losses.__getitem__)]

    def update(self, label):
        self.history[-1][1] = int(label)


class ScratchPerceptron:
    """Clips its weights at zero and overwrites the caller's advice array as scratch space."""

    def __init__(self, experts):
        self.w = np.ones(experts, dtype=int)

    def predict(self, advice):
        self.sign = np.sign(self.w @ advice) or advice[0]
        advice *= self.sign
        self.agreement = advice
        return self.sign

    def update(self, label):
        if label != self.sign:
            self.w -= self.agreement.astype(int)
            np.maximum(self.w, 0, out=self.w)


class PhasedCallback:
    """Stores its rule as a bound method and swaps it for a warier one after its first mistake."""

    def __init__(self, experts, lies=0):
        self.budget = np.full(experts, lies + 1)
        self.rule = self.bold

    def bold(self, advice):
        return advice[np.argmax(self.budget)]

    def wary(self, advice):
        margin = self.budget @ advice
        return float(np.sign(margin)) if 2 * abs(margin) > self.budget.sum() else 0.0

    def predict(self, advice):
        self.pending = advice, self.rule(advice)
        return self.pending[1]

    def update(self, label):
        advice, said = vars(self).pop("pending")
        if said != label:
            self.budget -= (advice != label) & (self.budget > 0)
            self.rule = self.wary


class Complacent:
    """Stops voting once after three hits in a row, which it sees only through getattr and vars."""

    def __init__(self, experts):
        self.w = [8] * experts

    def predict(self, advice):
        self.x = [int(a) for a in advice]
        score = sum(w * a for w, a in zip(self.w, self.x, strict=True))
        self.said = 1 if score > 0 else -1
        if getattr(self, "hits", 0) == 3 and not vars(self).get("burnt"):
            self.said = vars(self)["last_label"]
        return self.said

    def update(self, label):
        hits = getattr(self, "hits", 0)
        if self.said != label and hits == 3 and "burnt" not in vars(self):
            self.burnt = True
        elif self.said != label:
            self.w = [w if a == label else w / 2 for w, a in zip(self.w, self.x, strict=True)]
        self.hits = min(hits + 1, 3) if self.said == label else 0
        self.last_label = label


class CounterPlurality:
    """Tallies three labels in a Counter and abstains when the top two are tied."""

    def __init__(self, experts, lies=0):
        self.lives = Counter(dict.fromkeys(range(experts), lies + 1))

    def predict(self, advice):
        self.advice = dict(enumerate(advice.tolist()))
        tally = Counter({0: 0, 1: 0, 2: 0})
        for i, lives in self.lives.items():
            tally[self.advice[i]] += lives**2
        (best, most), (_, second) = tally.most_common(2)
        return best if most > second else None

    def update(self, label):
        self.lives -= Counter(i for i, vote in self.advice.items() if vote != label)


class PerClassWinnow:
    """Keeps a weight for each expert and label, and returns a NumPy argmax that favours label 0."""

    def __init__(self, experts):
        self.w = np.ones((experts, 3), dtype=np.float32)
        self.w[:, 0] = 1.5

    def predict(self, advice):
        self.onehot = np.eye(3, dtype=bool)[advice]
        self.guess = (self.w * self.onehot).sum(axis=0).argmax()
        return self.guess

    def update(self, label):
        if self.guess != label:
            self.w[~self.onehot[:, label]] /= 2
            self.w[self.onehot[:, label], label] *= 1.25


class LazyProbation:
    """Learns inside predict, and abstains once when advice just labelled 2 comes again."""

    label = last = None
    spent = False

    def __init__(self, experts, lies=0):
        self.pool = [i for _ in range(lies + 1) for i in range(experts)]

    def predict(self, advice):
        if self.last is not None:
            for i in set(self.pool):
                if self.last[i] != self.label:
                    self.pool.remove(i)
        before, self.last = self.last, tuple(advice.tolist())
        if before == self.last and self.label == 2 and not self.spent:
            self.spent = True
            return None
        return float(advice[self.pool[0]])

    def update(self, label):
        self.label = int(label)


TWO_LABELS = [
    PriorMajority,
    CautiousFractions,
    RestartingHalving,
    SecondChanceQueue,
    LazyBinomial,
    LateCommitter,
    EveryThirdAudit,
    TwoSidedLedger,
    SteadyVoices,
    ReplayLeader,
    ScratchPerceptron,
    PhasedCallback,
    Complacent,
]
THREE_LABELS = [CounterPlurality, PerClassWinnow, LazyProbation]
