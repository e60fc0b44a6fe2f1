"""The three kinds of input: experts' advice, labelled points, and a tape."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from mistakebound import InvalidInput, limits
from mistakebound.hypotheses.finite import Advice
from mistakebound_cli.files.cells import DecimalMark, Numbers, Signs, number_in, tidy
from mistakebound_cli.files.classes import Classes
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
    rounds: list[tuple[Any, int]]  # one bit for each cell, or with many classes its class's number
    errors: list[int]  # of each expert
    row_of_error: list[int]  # entry e is the first round after which all have more than e errors
    classes: dict[int, str]  # the text of each class, if there may be more than two
    strangers: list[str]  # the experts who then name no class that is ever a label


class PointTable(NamedTuple):
    features: list[str]
    rows: list[int]
    points: list[list[Fraction]]
    labels: list[int]


def _advice_table(sheet: Sheet, rounds: Iterable[tuple[int, Any, int]], pack: Any) -> AdviceTable:
    """`rounds` has each row's number, its advice as an array, and its label."""
    table = AdviceTable(sheet.names, [], [], [], [], {}, [])
    errors = np.zeros(len(sheet.names), np.int64)
    for row, said, label in rounds:
        errors += said != label
        if errors.min() > len(table.row_of_error):
            table.row_of_error.append(len(table.rows))
        table.rows.append(row)
        table.rounds.append((pack(said), label))
    return table._replace(errors=errors.tolist())


def _read_row(cells: list[str], row: int, sheet: Sheet, reader: Signs | Classes) -> Any:
    if not reader.known.keys() >= set(cells):
        for cell, name in zip(cells, sheet.names, strict=True):
            reader(cell, Place(row, name))
    return np.fromiter(map(reader.known.__getitem__, cells), reader.dtype, len(cells))


def read_advice(source: str, layout: Layout) -> AdviceTable:
    sheet = Sheet(source, layout.label, layout.ignore, layout.no_header)
    labels = Signs(sheet, layout.positive, " For more classes, give --multiclass.")

    def rounds() -> Iterator[tuple[int, Any, int]]:
        advice = None
        for row, label_cell, cells in sheet:
            label = labels(label_cell, Place(row, sheet.label))
            advice = advice or labels.for_advice(cells[0])
            yield row, _read_row(cells, row, sheet, advice), label
        labels.finish()

    return _advice_table(sheet, rounds(), Advice.of)


def read_class_advice(source: str, layout: Layout, exact_names: bool = False) -> AdviceTable:
    sheet = Sheet(source, layout.label, layout.ignore, layout.no_header)
    classes, labels = Classes(sheet, exact_names), dict[int, str]()

    def rounds() -> Iterator[tuple[int, Any, int]]:
        for row, label_cell, cells in sheet:
            label = classes(label_cell, Place(row, sheet.label))
            labels.setdefault(label, label_cell.strip())
            yield row, _read_row(cells, row, sheet, classes), label

    table = _advice_table(sheet, rounds(), np.asarray)
    named = np.isin([said for said, _ in table.rounds], list(labels))
    strangers = [sheet.names[i] for i in np.flatnonzero(named.sum(axis=0) == 0)]
    return table._replace(classes=classes.texts | labels, strangers=strangers)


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
