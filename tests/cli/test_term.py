import pytest

GOOD, BAD = "(4/3)**n * (1/3)**(e-l)", "(9/8)**n * (1/4)**(e-l)"
SIZES = "--experts", 4, "-k", 4, "-l", 1
SAME = "--potential", "exponential", "--beta", "1/3"


def test_the_three_verdicts(command):
    proved = command.json("check-potential", "--term", GOOD)
    assert (proved["verdict"], proved["horizon"], proved["abstentions"]) == ("proved", None, None)
    assert command("check-potential", "--term", "2**(n*n)").stdout.startswith("checked: no proof")
    refuted = command.json("check-potential", "--term", BAD, status=1)
    shown = [refuted[key] for key in ("condition", "left", "right", "experts", "examples", "T")]
    assert shown == ["divisibility", "9/8", "5/4", 1, [], 1]


def test_a_term_is_the_potential_that_it_spells(command, examples):
    for name in ("horizon", "worst-case"):
        ours, theirs = (command.json(name, *SIZES, *more) for more in (("--term", GOOD), SAME))
        assert ours.pop("admissible") == "proved"
        assert ours == {key: theirs[key] for key in ours}
    sized = command.json("check-potential", "--term", GOOD, *SIZES)
    assert (sized["horizon"], sized["abstentions"]) == (theirs["horizon"], theirs["abstentions"])
    run = "run", examples / "iris_stumps.csv", "-k", 8
    assert command.json(*run, "--term", "B(n, l-e)") == command.json(*run) | {
        "admissible": "proved"
    }


def test_without_a_proof_no_guarantee_is_given(command, examples):
    assert command.json("horizon", *SIZES, "--term", BAD)["max_abstentions"] is None
    for arguments in (
        ("horizon", *SIZES),
        ("worst-case", *SIZES),
        ("run", examples / "iris_stumps.csv", "-k", 30),
    ):
        text = command(*arguments, "--term", BAD).stdout
        assert "not admissible" in text
        assert "At most" not in text


def test_a_proof_stands_where_the_sizes_have_no_horizon(command):
    text = command("check-potential", "--term", "2**n", *SIZES).stdout
    assert text.startswith("proved")
    assert "no horizon exists" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check-potential"], "either MODULE:OBJECT or --term"),
        (["check-potential", "a:b", "--term", GOOD], "either MODULE:OBJECT or --term"),
        (["check-potential", "a:b"], "needs -k"),
        (["check-potential", "--term", GOOD, "-k", 1], "together"),
        (["check-potential", "--term", "n < 1"], "a number is needed"),
        (["check-potential", "--term", "k"], "the name k is unknown"),
        (["horizon", *SIZES, "--term", GOOD, "--potential", "binomial"], "leave out --potential"),
        (["horizon", "--ldim", 1, "-k", 3, "-l", 0, "--term", GOOD], "leave out --ldim"),
        (["worst-case", *SIZES, "--term", "2**n"], "no horizon exists"),
    ],
)
def test_refusals(command, arguments, cause):
    assert cause in command.refusal(*arguments)
