"""The three kinds of input: experts' advice, labelled points, and a tape."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from mistakebound import InvalidInput, limits
from mistakebound.hypotheses.finite import Advice
from mistakebound_cli.files.cells import DecimalMark, Numbers, Signs, number_in, tidy
from mistakebound_cli.files.sheet import Place, Sheet
from mistakebound_cli.files.text import read_lines, source_name
from mistakebound_oracle.text import quoted


class Layout(NamedTuple):
    """What the user says about a file."""

    label: str | None = None
    positive: str | None = None
    ignore: Sequence[str] = ()
    decimal: DecimalMark | None = None
    no_header: bool = False


class AdviceTable(NamedTuple):
    experts: list[str]
    rows: list[int]  # the file's row number for each round
    rounds: list[tuple[Advice, int]]  # one bit for each cell
    errors: list[int]  # of each expert


class PointTable(NamedTuple):
    features: list[str]
    rows: list[int]
    points: list[list[Fraction]]
    labels: list[int]


def read_advice(source: str, layout: Layout) -> AdviceTable:
    sheet = Sheet(source, layout.label, layout.ignore, layout.no_header)
    labels, advice = Signs(sheet, layout.positive), None
    rows, rounds, errors = [], [], np.zeros(len(sheet.names), np.int64)
    for row, label_cell, cells in sheet:
        label = labels(label_cell, Place(row, sheet.label))
        advice = advice or labels.for_advice(cells[0])
        if not advice.known.keys() >= set(cells):
            for cell, name in zip(cells, sheet.names, strict=True):
                advice(cell, Place(row, name))
        said = np.fromiter(map(advice.known.__getitem__, cells), np.int8, len(cells))
        errors += said != label
        rows.append(row)
        rounds.append((Advice.of(said), label))
    labels.finish()
    return AdviceTable(sheet.names, rows, rounds, errors.tolist())


def read_points(source: str, layout: Layout) -> PointTable:
    sheet = Sheet(source, layout.label, layout.ignore, layout.no_header)
    signs, numbers = Signs(sheet, layout.positive), Numbers(sheet, layout.decimal)
    table = PointTable(sheet.names, [], [], [])
    for row, label, cells in sheet:
        places = (Place(row, name) for name in sheet.names)
        table.rows.append(row)
        table.points.append(list(map(numbers, cells, places)))
        table.labels.append(signs(label, Place(row, sheet.label)))
    signs.finish()
    numbers.finish()
    return table


def read_tape(source: str) -> list[Fraction]:
    """One rational on each line. All are below 1, so a comma can only be a decimal mark."""
    tape, name = [], source_name(source)
    for number, line in enumerate(read_lines(source), 1):
        try:
            if text := tidy(line.strip().strip('"')):
                if not 0 <= (u := number_in(line, text, "a tape entry")) < 1:
                    cause = f"must be at least 0 and below 1, not {quoted(line.strip())}"
                    raise InvalidInput(f"a tape entry {cause}")
                tape.append(u)
                limits.TAPE.check(len(tape))
        except InvalidInput as error:
            raise InvalidInput(f"{name}, line {number}: {error}") from None
    if not tape:
        raise InvalidInput(f"{name} is empty. A tape has one number in [0, 1) on each line.")
    return tape
