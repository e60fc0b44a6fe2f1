from itertools import product

import pytest

import mistakebound as mb
from mistakebound_properties.adversaries.many_labels import every_round, every_score, play_round


@pytest.mark.parametrize(("kind", "most"), [(mb.Multiclass, 2), (mb.MulticlassBandit, 3)])
def test_the_known_worst_abstentions_for_three_labels(kind, most):
    def fresh():
        return kind(mb.BinomialPotential(mb.Experts(4), lies=1), budget=2)

    runs = every_score(fresh(), labels=3)
    assert max(abstentions for _, abstentions in runs) == most
    for score, run in runs.items():
        learner = fresh()
        for played in run:
            play_round(learner, *played)
        assert (learner.mistakes, learner.abstentions) == score


def test_every_round_is_listed_once_up_to_the_labels_names():
    def pattern(word):
        return tuple(map(word.index, word))

    listed = [pattern(advice + label) for advice, label in every_round(3, 3)]
    assert sorted(listed) == sorted({pattern(word) for word in product("abc", repeat=4)})
