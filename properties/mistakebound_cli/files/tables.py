"""The input of FOL: labelled points, and a tape."""

from fractions import Fraction
from typing import NamedTuple

from mistakebound import InvalidInput, limits
from mistakebound_cli.files.cells import Numbers, Signs, number_in, tidy
from mistakebound_cli.files.sheet import Layout, Place, Sheet
from mistakebound_cli.files.text import read_lines, source_name
from mistakebound_oracle.text import quoted


class PointTable(NamedTuple):
    features: list[str]
    rows: list[int]
    points: list[list[Fraction]]
    labels: list[int]


def read_points(source: str, layout: Layout) -> PointTable:
    sheet = Sheet(source, layout)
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
