"""Tables of votes as their fields publish them: with gaps, codes for no vote, or a vote a row."""

import random
import sys

import pytest

import extras

CODED = "a,b,label\n-1,0,0\n-1,-1,1\n1,-1,1\n0,1,0\n"
SLACK = ["run", "-", "--slack", 2]
MULTICLASS = ["run", "-", "--multiclass", "-k", 5]


def notes(command, *arguments, stdin):
    return " ".join(command.json(*arguments, stdin=stdin)["notes"])


def test_a_code_for_no_vote_is_pointed_out_and_then_read(command):
    assert "--slack S with --absent -1" in command.refusal("run", "-", "-k", 2, stdin=CODED)
    note = "'-1' is often advised and never a label. If it means no vote, give "
    assert f"{note}--slack S with --absent -1." in notes(command, *MULTICLASS, stdin=CODED)
    assert note in command.refusal("run", "-", "--multiclass", "-k", 0, stdin=CODED)
    assert note in command.refusal(*MULTICLASS, "-l", 0, stdin=CODED)
    assert f"{note}--absent -1." in notes(command, *SLACK, stdin=CODED)
    assert note in notes(command, "run", "-", "--price", 0.2, stdin=CODED)
    result = command.json(*SLACK, "--absent", -1, stdin=CODED)
    assert (result["predictions"], result["notes"]) == (["0", None, "1", "0"], [])
    assert result == command.json(*SLACK, stdin=CODED.replace("-1", ""))


def test_a_rare_code_in_a_long_table_and_one_that_is_also_a_label(command):
    rare = "a,b,label\n" + "x,x,x\n" * 400 + "skip,y,y\n" * 12
    assert "'skip' is often advised" in notes(command, *SLACK, stdin=rare)
    assert notes(command, *SLACK, stdin="a,b,label\n" + "x,x,x\n" * 40 + "z,y,y\n" * 2) == ""
    both = "a,b,label\n" + "-1,0,0\n1,-1,1\n" * 10 + "-1,-1,-1\n"
    assert "'-1' has most of the votes, but few of the labels" in notes(command, *SLACK, stdin=both)


@pytest.mark.parametrize(("advised", "label"), [("-1", "0"), ("0", "-1")])
def test_with_two_labels_the_other_notation_gets_a_note(command, advised, label):
    table = "r1,r2,label\n1,A,1\nA,A,1\nA,1,1\nA,A,L\n".replace("A", advised)
    note = notes(command, "run", "-", "-k", 3, stdin=table.replace("L", label))
    assert f"'{advised}' is often advised and never a label" in note
    assert f"--absent {advised}. Here it is read as a vote for the label '{label}'." in note
    assert "never" not in notes(command, "run", "-", "-k", 3, stdin=table.replace("L", advised))


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        ("True,1,1 True,0,0", "The advice 'True' and the label '1' are read as two classes."),
        ("0,0,no 0,1,no", "The advice '0' and the label 'no' are read as two classes."),
        ("0.9,0.7,1 0.2,0.7,0", "the advice is like '0.9', and the labels like '1'."),
        ("2,2,cat 3,2,dog", "the advice is like '2', and the labels like 'cat'."),
    ],
)
def test_advice_in_another_notation_is_not_taken_for_no_vote(command, rows, note):
    table = "\n".join(["a,b,label", *rows.split()])
    for arguments in (MULTICLASS, SLACK, ["run", "-", "--price", 0.2]):
        assert note in (found := notes(command, *arguments, stdin=table))
        assert "--absent" not in found


@pytest.mark.parametrize("more", [[], ["--multiclass"]])
@pytest.mark.parametrize("row", ["1,,1", "1,1,", "1,NA,1", "1,-,1"])
def test_a_missing_cell_leads_to_slack(command, more, row):
    assert "--slack S" in command.refusal("run", "-", "-k", 1, *more, stdin=f"a,b,label\n{row}\n")


@pytest.mark.parametrize("cell", ["None", "-", "–", "--", "NaT", "N/A", "NA", "nan", "<NA>", r"\N"])
def test_a_word_for_no_value_is_asked_about(command, cell):
    table = f"a,b,label\nx,{cell},x\n{cell},{cell},y\n"
    for arguments in (MULTICLASS, SLACK, ["run", "-", "--price", 0.2]):
        message = command.refusal(*arguments, stdin=table)
        assert f"row 2, column 'b': {cell!r} may mean no value" in message
        assert "--absent" in message
    assert command.json(*SLACK, "--absent", cell, stdin=table)["predictions"] == ["x", None]
    assert command.json(*SLACK, "--exact-names", stdin=table)["predictions"][1] == cell


def test_a_dash_is_a_class_beside_a_plus(command):
    table = "a,label\n-,-\n+,+\n"
    assert command.json(*MULTICLASS, stdin=table)["predictions"] == ["-", "+"]
    assert command.json(*SLACK, stdin=table)["predictions"] == ["-", "+"]


@pytest.mark.parametrize(
    ("said", "label"), [("1/1", "2/2"), ("0/1", "0/2"), ("1E1", "10"), ("1", "1/1"), ("1,000", "1")]
)
def test_equal_numbers_may_be_two_classes(command, said, label):
    table = "a;label\n" + f"{said};{label}\n" * 3
    assert "--exact-names" in command.refusal(*MULTICLASS, stdin=table)
    assert command.json(*MULTICLASS, "--exact-names", stdin=table)["mistakes"] == 3


@pytest.mark.parametrize("said", ["10.0", "010", "+10", "10,00", "10.000", "1.000000e+01", "1e+01"])
def test_a_whole_number_as_programs_write_it_is_one_class(command, said):
    assert command.json(*MULTICLASS, stdin=f"a;label\n{said};10\n")["predictions"] == ["10"]


def test_the_spellings_of_a_code(command):
    table = "a,b,c,d,label\n-1.0,−1,-1.00e+00,SKIP,x\n-1,skip,x,,-1.0\n"
    result = command.json(*SLACK, "--absent", -1, "--absent", "Skip", "--absent", 9, stdin=table)
    assert [result[key] for key in ("predictions", "unadvised", "unlabelled")] == [
        [None, "x"],
        1,
        1,
    ]
    assert result["notes"] == [
        "'a' never votes, but counts as an expert. To leave it out, --ignore it.",
        "--absent '9' matches no cell.",
        "'-1.0' is read as no label too, in 1 row.",
    ]
    exact = command.json(*SLACK, "--absent", "NA", "--exact-names", stdin="a,label\nNa,Na\nNA,K\n")
    assert exact["predictions"] == ["Na", None]


@pytest.mark.parametrize("cell", ["cat.", "ｃａｔ", "(1)", "1-", "-１"])
def test_names_that_look_alike_get_a_note(command, cell):
    table = f"a,b,label\n-1,cat,cat\n{cell},cat,cat\n"
    assert f"{cell!r} look alike" in notes(command, *SLACK, "--absent", -1, stdin=table)


def test_each_row_of_a_data_frame_gets_a_prediction(command):
    pd = extras.module("pandas")
    rows = [[1, None, None], [None, None, None], [None, 2, 2], [None, None, None]]
    frame = pd.DataFrame(rows, columns=["a", "b", "label"])
    for table, more in (
        (frame.to_csv(index=False) + "\n", []),
        (frame.to_csv(index=False, sep="\t"), []),
        (frame.to_csv(index=False, header=False), ["--no-header"]),
        (frame.to_csv(na_rep="NA"), ["--ignore", "#1", "--absent", "NA"]),
        (frame.fillna(-1).to_csv(index=False, sep=" "), ["--absent", -1]),
    ):
        result = command.json(*SLACK, *more, stdin=table)
        assert result["predictions"] == ["1.0", None, "2.0", None]
        assert "has no vote and no label" in result["notes"][0]


@pytest.mark.parametrize(
    ("table", "more", "cause"),
    [
        ("a b label\nx   y \n", [], "row 2: a cell is missing, and spaces do not show which"),
        ("x,y,x,\ny,y,y,\n", ["--no-header"], "the last column has no label in any row"),
        ("a,b,label\n1,,1\na,b,label\n2,2,2\n", [], "row 3: this is the header again"),
    ],
)
def test_gaps_that_would_shift_the_cells_are_refused(command, table, more, cause):
    assert cause in command.refusal(*SLACK, *more, stdin=table)


@pytest.mark.parametrize("header", ["item,worker,answer,label", "bild,person,antwort,label"])
@pytest.mark.parametrize("learner", ["-k 3 --multiclass", "--slack 1", "--price 0.2"])
def test_one_vote_in_each_row_is_recognised(command, header, learner):
    rows = [f"{i},{w},{(i + (i * w % 5 == 1)) % 2},{i % 2}" for i in range(30) for w in range(3)]
    message = command.refusal("run", "-", *learner.split(), stdin="\n".join([header, *rows]))
    assert "looks like one vote in each row" in message
    assert '"One vote in each row" in docs/votes.md' in message
    assert "Raise k" not in message


def test_one_vote_in_each_row_by_its_header(command):
    table = "task_id,Annotator,label\nt1,ann,1\nt1,bob,0\nt2,ann,1\n"
    for learner in ("-k1", "--slack=1"):
        assert "one vote in each row" in command.refusal("run", "-", learner, stdin=table)
    assert "one vote in each row" in notes(command, *MULTICLASS, stdin=table)
    assert "one vote" not in notes(command, *SLACK, stdin="id,model,label\n1,x,x\n2,x,y\n")


def test_the_work_is_linear_in_the_cells(command):
    def calls(experts):
        """Of Python's functions and of built-in ones, on 4 rows with up to 1,000 classes."""
        draw, events = random.Random(0), []
        rows = [[f"c{draw.randrange(experts // 2)}" for _ in range(experts + 1)] for _ in range(4)]
        table = "\n".join(map(",".join, [[*(f"e{i}" for i in range(experts)), "label"], *rows]))
        sys.setprofile(lambda *_: events.append(None))
        try:
            command.json(*SLACK, stdin=table)
        finally:
            sys.setprofile(None)
        return len(events)

    calls(10)  # which imports what it needs
    assert calls(2_000) < 12 * calls(200)
