"""The votes as a service uses them. Their rules are compared with the specification elsewhere."""

import csv
import json
import math
import pickle
from fractions import Fraction
from functools import partial
from itertools import islice

import numpy as np
import pytest

import extras
import mistakebound as mb

KINDS = {
    "slack": partial(mb.SlackVote, slack=1),
    "bandit": partial(mb.SlackVoteBandit, slack=1),
    "priced": partial(mb.PricedVote, price="1/4", seed=7),
    "listed tape": partial(mb.PricedVote, price="1/4", tape=list(islice(mb.seeded_tape(7), 1200))),
    "endless tape": lambda *n, **more: mb.PricedVote(*n, "1/4", tape=mb.seeded_tape(7), **more),
}
each_kind = pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)
TABLE = np.random.default_rng(0).integers(0, 3, (1200, 6))
STREAM = [(row[:5], row[row[5] * (t % 7 == 0)]) for t, row in enumerate(TABLE.tolist())]


def play(vote, rounds):
    return mb.run_bandit(vote, rounds) if isinstance(vote, mb.SlackVoteBandit) else vote.run(rounds)


@pytest.mark.parametrize(
    ("name", "scores"),
    [("digits", [(8, 9), (8, 3), (9, 5)]), ("iris_stumps", [(5, 31), (2, 14), (1, 5)])],
)
def test_the_known_values_on_the_example_tables(examples, name, scores):
    _, *rows = csv.reader((examples / f"{name}.csv").read_text("utf-8").splitlines())
    for slack, score in enumerate(scores):
        vote = mb.SlackVote(len(rows[0]) - 1, slack)
        vote.run((row[:-1], row[-1]) for row in rows)
        assert (vote.mistakes, vote.abstentions) == score


@each_kind
def test_a_vote_goes_on_from_its_state_after_json(make):
    whole, first = make(5), make(5)
    expected = play(whole, STREAM)
    said = play(first, STREAM[:3])
    for part in (STREAM[3:600], STREAM[600:]):
        first = make(5, state=json.loads(json.dumps(first.state)))
        said += play(first, part)
    assert (said, first.state) == (expected, whole.state)
    assert None in expected
    assert whole.mistakes > 0


@each_kind
def test_a_vote_pickles_whatever_its_coin(make):
    play(vote := make(5), STREAM[:20])
    assert play(pickle.loads(pickle.dumps(vote)), STREAM[20:80]) == play(vote, STREAM[20:80])


def test_a_seed_is_its_tape_and_each_prediction_takes_one_draw():
    vote, draws = mb.PricedVote(2, "2/5", seed=3), list(islice(mb.seeded_tape(3), 1100))
    vote.run([(["a", "b"], "a")] * 2)
    vote.predict(["a", "b"])
    assert (q := vote.chance_of_abstaining) == Fraction(40, 81)
    assert [vote.predict(["a", "b"]) for _ in draws[3:]] == [
        None if u < q else "a" for u in draws[3:]
    ]


@pytest.mark.parametrize("kind", [mb.SlackVote, mb.SlackVoteBandit])
def test_a_label_that_never_comes_changes_nothing(kind):
    plain, asked = kind(5, 1), kind(5, 1)
    unlabelled = [(advice[::-1], [None, math.nan][t % 2]) for t, (advice, _) in enumerate(STREAM)]
    mixed = [one for pair in zip(unlabelled, STREAM, strict=True) for one in pair]
    assert play(asked, mixed)[1::2] == play(plain, STREAM)
    assert asked.state == plain.state


@each_kind
def test_advice_may_be_overwritten_before_the_label_comes(make):
    kept, reused, buffer = make(5), make(5), np.zeros(5, np.int64)
    for advice, label in STREAM[:40]:
        play(kept, [(advice, label)])
        buffer[:] = advice
        said = reused.predict(buffer)
        buffer[:] = 2
        if not isinstance(reused, mb.SlackVoteBandit):
            reused.update(label)
        elif said is None:
            reused.reveal(label)
        else:
            reused.judge(said == label)
    assert reused.state == kept.state


@pytest.mark.parametrize(
    "names",
    [
        np.array([False, True]),
        np.array([-128, 127], np.int8),
        np.array([0, 255], np.uint8),
        np.array([2**64 - 2, 2**64 - 1], np.uint64),
        np.array([-(2**63), 2**63 - 1]),
        np.array([0.0, 1e-20]),
        np.array([2048, 2050], np.float16),
        np.array([-math.inf, math.inf]),
        np.array([math.inf, 1]),
        np.array(["0", "0.0"]),
        np.array(["2020-01-01", "2020-01-02"], "datetime64[ns]"),
        np.array([(0,), ""], object),
    ],
    ids=str,
)
def test_an_array_of_any_type_gives_what_names_do(names):
    rows = TABLE[:30] % 2
    expected = mb.SlackVote(5, 1).run((row[:5].tolist(), row[5]) for row in rows)
    said = mb.SlackVote(5, 1).run((names[row[:5]], names[row[5]]) for row in rows)
    assert said == [None if p is None else names[p] for p in expected]


@pytest.mark.parametrize("dtype", ["float64", "Int64", "object", "category", "string", "M8[ns]"])
def test_a_row_of_a_dataframe_may_lack_votes(dtype):
    pd = extras.module("pandas")
    cells = [[v or None for v in row[:5]] + [row[5] % 2 + 1] for row in TABLE[:60].tolist()]
    expected = mb.SlackVote(5, 1)
    expected.run((row[:5], row[5]) for row in cells)
    table = pd.DataFrame(cells, dtype=object).astype(dtype)
    votes, labels = table.iloc[:, :5], table[5]
    for rows in (votes.to_numpy(), votes.itertuples(index=False), (r for _, r in votes.iterrows())):
        vote = mb.SlackVote(5, 1)
        vote.run(zip(rows, labels, strict=True))
        assert vote.state == expected.state


@pytest.mark.parametrize("dtype", ["Int64", "category"])
def test_integers_beside_a_missing_vote_stay_whole(dtype):
    row = extras.module("pandas").Series([None, 2**60 + 1], dtype="Int64").astype(dtype)
    vote = mb.SlackVote(2, 0)
    said = vote.run([(row, 2**60 + 1), (row.array, 2**60 + 1)])
    assert (list(map(str, said)), vote.mistakes) == ([str(2**60 + 1)] * 2, 0)


@pytest.mark.parametrize("rows", [1, 2])
def test_a_table_is_not_one_rounds_advice(rows):
    table = extras.module("pandas").DataFrame([["x", "y"]] * rows)
    potential = mb.BinomialPotential(mb.Experts(2), lies=0)
    for learner in (mb.SlackVote(2, 0), mb.PricedVote(2, 0.1), mb.Multiclass(potential, budget=0)):
        with pytest.raises(mb.InvalidInput, match=rf"one flat row.*\({rows}, 2\)"):
            learner.predict(table)


def test_a_round_without_advice_is_an_abstention_that_is_counted_apart():
    vote = mb.SlackVote(2, 0)
    assert vote.run([([None, math.nan], "a"), (np.full(2, np.nan), 1)]) == [None, None]
    assert (vote.abstentions, vote.unadvised, vote.state.exponents) == (2, 2, (-1, -1))


def test_a_huge_slack_and_a_price_near_a_half_are_quick():
    assert mb.SlackVote(3, 10**9).run([([1, 2, 2], 1)] * 3) == [2, 1, 1]
    assert mb.PricedVote(3, 0.4999).state.exponents == (-2746,) * 3


def predicted(vote, advice=("a", "b")):
    vote.predict(advice)
    return vote


SAVED = mb.SlackVote(2, 0).state


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mb.SlackVote(0, 1), "the number of experts must be an integer of at least 1"),
        (lambda: mb.SlackVote(10**8, 1), "at most 10,000,000 experts"),
        (lambda: mb.SlackVote(2, -1), "the slack must be an integer of at least 0"),
        (lambda: mb.SlackVote(2, 10**30), "the slack is limited"),
        (lambda: mb.PricedVote(2, 0.5), "above 0 and below 1/2, not 1/2"),
        (lambda: mb.PricedVote(2, 0), "above 0 and below 1/2, not 0"),
        (lambda: mb.PricedVote(2, 0.499999), "so near 1/2"),
        (lambda: mb.PricedVote(2, 0.1, seed=-1), "the seed"),
        (lambda: mb.PricedVote(2, 0.1, tape=[0, 1]), "a tape entry must be"),
        (lambda: predicted(mb.PricedVote(2, 0.1, tape=[])), "the tape has ended, after 0 draws"),
        (lambda: predicted(mb.PricedVote(2, 0.1), [1, None]), "expert 1 gives no advice"),
        (lambda: mb.PricedVote(2, 0.1).chance_of_abstaining, r"call predict\(advice\) first"),
        (lambda: mb.SlackVote(2, 0).update(1), r"call predict\(advice\) first"),
        (lambda: predicted(mb.SlackVote(3, 0)), "from 3 experts, got 2"),
        (lambda: predicted(mb.SlackVote(2, 0), np.eye(2)), r"one flat row.*\(2, 2\)"),
        (lambda: predicted(mb.SlackVote(2, 0), [[1], [2]]), "must be hashable"),
        (lambda: predicted(mb.SlackVote(2, 0), "ab"), "must be a list or an array"),
        (lambda: predicted(mb.SlackVote(2, 0)).update(None), "neither None nor NaN"),
        (lambda: mb.SlackVote(2, 0).run([([1, 2], np.ones(2))]), "the label must be hashable"),
        (lambda: predicted(mb.SlackVoteBandit(2, 0)).judge(True), "call reveal"),
        (lambda: predicted(mb.SlackVoteBandit(2, 0), [1, 1]).reveal(1), "call judge"),
        (lambda: mb.SlackVote(2, 1, state=SAVED), "another slack or price"),
        (lambda: mb.PricedVote(2, 0.1, state=SAVED), "another slack or price"),
        (lambda: mb.SlackVote(3, 0, state=SAVED), "for 2 experts, not 3"),
        (lambda: mb.SlackVote(2, 0, state=SAVED._replace(exponents=(0, -9))), "1 or more"),
        (lambda: mb.SlackVote(2, 0, state=SAVED._replace(exponents=(-1.0, -9))), "integers from"),
        (lambda: mb.SlackVote(2, 0, state=SAVED._replace(rounds=-1)), "a count in a state"),
        (lambda: mb.SlackVote(2, 0, state=SAVED.exponents), "expected a vote's `state`"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(mb.MistakeboundError, match=cause):
        call()


def test_a_refused_label_leaves_the_round_open():
    vote = predicted(mb.SlackVote(2, 0))
    with pytest.raises(mb.InvalidInput):
        vote.update(math.nan)
    vote.update("a")
    assert vote.state[1:5] == ((-1, -2), 1, 0, 1)


@pytest.mark.parametrize(
    "run",
    [
        mb.SlackVote(2, 0).run,
        mb.Multiclass(mb.BinomialPotential(mb.Experts(2), lies=0), budget=0).run,
        mb.Halving(mb.Experts(2)).run,
        partial(mb.run_bandit, mb.SlackVoteBandit(2, 0)),
    ],
)
def test_a_whole_table_is_refused_with_the_form_that_run_takes(run):
    table = extras.module("pandas").DataFrame({"a": [1], "b": [1], "label": [1]})
    with pytest.raises(mb.InvalidInput, match=r"pairs \(advice, label\), but round 1 is"):
        run(table)
