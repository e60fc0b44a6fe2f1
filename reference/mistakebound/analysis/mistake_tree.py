"""All of FOL's runs at once, for a conservative learner.

The model and q change only on a mistake. So the runs form a tree with one node for each sequence
of mistakes, and a run stays at a node for a geometric number of rounds.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mistakebound.analysis.literal_sampler import after_mistake, sampling_probability
from mistakebound.errors import InvalidInput, LimitExceeded
from mistakebound.learners.online import OnlineLearner, checked_size, wrong_examples
from mistakebound.numbers.reals import Ball

MAX_LOSSES = 400_000
"""The limit on nodes times examples."""


class Node(NamedTuple):
    parent: int  # its position in the tree, or −1
    mistake: int  # the example whose mistake leads here
    depth: int
    wrong: tuple[int, ...]  # the examples that its model gets wrong


def mistake_tree(learner: OnlineLearner, rounds: int) -> list[Node]:
    """The nodes at which one of the rounds can start, in depth-first order."""
    n, tree = checked_size(learner), list[Node]()
    stack = [(-1, -1, 0, learner.start())]
    while stack:
        parent, mistake, depth, model = stack.pop()
        if (len(tree) + len(stack) + 1) * n > MAX_LOSSES:
            raise LimitExceeded(
                f"the runs branch into more than {MAX_LOSSES // n:,} sequences of mistakes, the "
                f"limit for {n} examples. Use fewer examples or rounds, or a wider margin."
            )
        wrong = wrong_examples(learner, model)
        for i in set(range(n)).difference(wrong):
            if (same := learner.update(model, i, 0)) is not model and same != model:
                raise InvalidInput("the failure probability needs a conservative learner")
        if depth + 1 < rounds:
            stack += [(len(tree), i, depth + 1, learner.update(model, i, 1)) for i in wrong]
        tree.append(Node(parent, mistake, depth, tuple(wrong)))
    return tree


def chances(tree: list[Node], n: int, focused: bool) -> Iterator[tuple[Ball, Ball]]:
    """For each node: a round's chance at the parent of leading here, and here of leading on."""
    path: list[list[Ball]] = []
    for node in tree:
        del path[node.depth :]
        if path:
            entering = sampling_probability(path[-1][node.mistake], n)
            q = after_mistake(path[-1], node.mistake) if focused else path[-1]
        else:
            entering, q = Ball(1), [Ball(1) / n] * n
        path.append(q)
        yield entering, sum((sampling_probability(q[i], n) for i in node.wrong), Ball(0))
