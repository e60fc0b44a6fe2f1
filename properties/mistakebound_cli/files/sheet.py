"""The shape of a CSV file: its delimiter, its header, and which columns count. It streams."""

import csv
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from mistakebound import InvalidInput, limits
from mistakebound_cli.files.text import read_lines, source_name
from mistakebound_oracle.text import quoted

DELIMITERS = ",;\t|"


class Place(NamedTuple):
    """Rows are counted as a spreadsheet shows them, so the header is usually row 1."""

    row: int
    column: str

    def __str__(self) -> str:
        return f"row {self.row}, column {quoted(self.column)}"


def folded(text: str) -> str:
    """Names are the same whatever their case, spacing, or way of composing an accent."""
    return unicodedata.normalize("NFC", " ".join(text.replace("\u200b", "").split())).casefold()


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []


class Sheet:
    """Iterating gives each row's number, its label, and the cells under `names`."""

    def __init__(self, source: str, label: str = "label", ignore: Sequence[str] = ()) -> None:
        self.source = source_name(source)
        lines = read_lines(source)
        top: list[str] = []
        for line in islice(lines, limits.LINES_ABOVE_HEADER.most):
            top.append(line)
            fits = [d for d in DELIMITERS if folded(label) in map(folded, _split(line, d))]
            if fits and sum(map(bool, _split(line, self._widest(line, fits)))) > 1:
                self.delimiter = self._widest(line, fits)
                break
        else:
            raise self._no_header(top, label)
        self._rows = self._records(chain(top[-1:], lines), len(top))
        self.header_row, header = next(self._rows)
        self._choose_columns([name.strip() for name in header], label, ignore)
        for row, line in enumerate(top[:-1], 1):
            cells = [cell for cell in _split(line, self.delimiter) if cell.strip()]
            if len(cells) > len(self.names) and not any(map(str.isalpha, "".join(cells))):
                raise self.error(f"row {row}", "this looks like data, but is above the header")

    @staticmethod
    def _widest(line: str, delimiters: Sequence[str]) -> str:
        return max(delimiters, key=lambda delimiter: len(_split(line, delimiter)))

    def error(self, place: object, cause: str) -> InvalidInput:
        return InvalidInput(f"{self.source}, {place}: {cause}")

    def _no_header(self, top: list[str], label: str) -> InvalidInput:
        if not (first := next((line.strip() for line in top if line.strip()), "")):
            return InvalidInput(f"{self.source} is empty")
        return self.error(
            f"rows 1 to {len(top)}",
            f"no header has a column {quoted(label)} and another beside it. The file starts with "
            f"{quoted(first)}. Add a header, or name the label's column with --label.",
        )

    def _records(self, lines: Iterator[str], first: int) -> Iterator[tuple[int, list[str]]]:
        end = ["\0"]  # in no file, so a cell holds it only if a quote is still open at the end
        reader = csv.reader(chain(lines, end), delimiter=self.delimiter, skipinitialspace=True)
        row = first - 1
        try:
            for row, cells in enumerate(reader, first):
                if cells == end:
                    return
                if cells and cells[-1].endswith(end[0]):
                    raise self.error(f"row {row}", "a quote is opened and never closed")
                if any(map(str.strip, cells)):
                    yield row, cells
        except csv.Error as error:
            raise self.error(f"row {row + 1}", f"{error}. Is a quote left open?") from None

    def _choose_columns(self, header: list[str], label: str, ignore: Sequence[str]) -> None:
        self._header = [name or f"#{i}" for i, name in enumerate(header, 1)]
        keys, dropped = list(map(folded, self._header)), set(map(folded, ignore))
        where = f"row {self.header_row}"
        if keys.count(folded(label)) != 1:
            raise self.error(where, f"there must be exactly one column {quoted(label)}")
        for name in sorted(dropped - (set(keys) - {folded(label)})):
            raise self.error(where, f"--ignore {quoted(name)} names no column besides the label")
        self._label = keys.index(folded(label))
        kept = [i for i, key in enumerate(keys) if key not in dropped and i != self._label]
        self._columns = [i for i in kept if header[i]]
        self._unnamed = [i for i in kept if not header[i]]
        self._width = max(i for i, name in enumerate(header) if name) + 1
        self.label, self.names = header[self._label], [header[i] for i in self._columns]
        if not self.names:
            raise self.error(where, "no column is left besides the label")

    def __iter__(self) -> Iterator[tuple[int, str, list[str]]]:
        row = None
        for row, cells in self._rows:
            if len(cells) < self._width or any(map(str.strip, cells[len(self._header) :])):
                column = self._header[min(len(cells), self._width - 1)]
                cause = f"the header has {self._width} cells, and this row has {len(cells)}"
                raise self.error(Place(row, column), cause)
            for i in self._unnamed:
                if i < len(cells) and cells[i].strip():
                    raise self.error(
                        Place(row, self._header[i]),
                        f"this column has no name. Name it, or leave it out: --ignore '#{i + 1}'.",
                    )
            yield row, cells[self._label], [cells[i] for i in self._columns]
        if row is None:
            raise self.error(f"row {self.header_row}", "there are no rows below the header")
