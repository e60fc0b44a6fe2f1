"""The rows of a table, and which of its columns count."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain, islice
from typing import Literal, NamedTuple

from mistakebound import InvalidInput
from mistakebound_cli.files.header import (
    counts_columns,
    delimiter_of_data,
    find_header,
    folded,
    is_comment,
    is_named,
    key,
    kinds,
    split,
    uncommented,
)
from mistakebound_cli.files.text import read_lines, source_name
from mistakebound_oracle.text import quoted

DecimalMark = Literal["point", "comma"]
Records = Iterator[tuple[int, list[str]]]
LINES_ABOVE_HEADER = 30
"""The header is sought among so many lines at the top."""


class Layout(NamedTuple):
    """What the user says about a file."""

    label: str | None = None
    positive: str | None = None
    ignore: Sequence[str] = ()
    decimal: DecimalMark | None = None
    no_header: bool = False


class Gaps(Enum):
    """Where a table may have empty cells."""

    NOWHERE = auto()
    IN_LABELS = auto()
    ANYWHERE = auto()


class Place(NamedTuple):
    """Rows are counted as a spreadsheet shows them, so the header is usually row 1."""

    row: int
    column: str

    def __str__(self) -> str:
        return f"row {self.row}, column {quoted(self.column)}"


class Sheet:
    """Iterating gives each row's number, its label, and the cells under `names`."""

    def __init__(self, source: str, layout: Layout, gaps: Gaps = Gaps.NOWHERE) -> None:
        self.source, self.gaps, self._no_header = source_name(source), gaps, layout.no_header
        label, ignore = layout.label, layout.ignore
        lines = read_lines(source)
        top = list(islice(lines, LINES_ABOVE_HEADER))
        if not any(map(str.strip, top)):
            raise InvalidInput(f"{self.source} is empty")
        if layout.no_header:
            self._read_without_header(chain(top, lines), label, ignore)
        else:
            self._read_header(top, lines, "label" if label is None else label, ignore)

    def error(self, place: object, cause: str) -> InvalidInput:
        return InvalidInput(f"{self.source}, {place}: {cause}")

    def _read_without_header(
        self, lines: Iterator[str], label: str | None, ignore: Sequence[str]
    ) -> None:
        self._rows = self._data(lines, 1)
        if not (first := next(self._rows, None)):
            raise InvalidInput(f"{self.source} has no rows")
        self._rows, (self._header_row, cells) = chain([first], self._rows), first
        width = len(cells)
        if self.gaps is Gaps.NOWHERE or self.delimiter == " ":  # then a last empty cell is padding
            width = max(i for i, cell in enumerate(cells, 1) if cell.strip())
        header = [f"#{i}" for i in range(1, width + 1)]
        if width == 1:
            cause = f"{quoted(cells[0])} has no label beside it. Start a title with '# '."
            raise self.error(f"row {first[0]}", cause)
        if label is not None and label not in header:
            cause = f"with --no-header, --label is a position from '#1' to '#{width}'"
            raise self.error(f"row {first[0]}", cause)
        self._choose_columns(header, label or header[-1], ignore)

    def _read_header(
        self, top: list[str], rest: Iterator[str], label: str, ignore: Sequence[str]
    ) -> None:
        if not (found := find_header(top, label)):
            start = next(line.strip() for line in top if line.strip())
            raise self.error(
                f"rows 1 to {len(top)}",
                f"no header has a column {quoted(label)} and another beside it. The file starts "
                f"with {quoted(start)}. Name the label's column with --label, or give --no-header.",
            )
        position, delimiter = found
        self._header_row, self.delimiter = position + 1, delimiter
        if is_comment(line := top[position]) or (delimiter == " " and line.startswith("#")):
            header = split(uncommented(line), delimiter)
            self._rows = self._data(chain(top[position + 1 :], rest), position + 2, delimiter)
        else:
            self._rows = self._records(chain(top[position:], rest), position + 1)
            _, header = next(self._rows)
        self._choose_columns(list(map(uncommented, header)), label, ignore)
        for row, line in enumerate(top[:position], 1):
            cells = [cell for cell in split(line, delimiter) if cell.strip()]
            if len(cells) > len(self.names) and "text" not in kinds(cells):
                cause = "this looks like data, but is above the header. If there is no header, give"
                raise self.error(f"row {row}", f"{cause} --no-header.")

    def _data(self, lines: Iterator[str], first: int, delimiter: str | None = None) -> Records:
        """Among comments, as `numpy.savetxt` writes. Its header may have another delimiter."""
        lines = ("\n" if is_comment(line) else line for line in lines)
        for row, line in enumerate(lines, first):
            if line.strip():
                fits = delimiter and delimiter != " " and delimiter in line
                self.delimiter = delimiter if delimiter and fits else delimiter_of_data(line)
                return self._records(chain([line], lines), row)
        return iter(())

    def _records(self, lines: Iterable[str], first: int) -> Records:
        end = ["\0"]  # in no file, so a cell holds it only if a quote is still open at the end
        reader = csv.reader(chain(lines, end), delimiter=self.delimiter, skipinitialspace=True)
        row = first - 1
        try:
            for row, cells in enumerate(reader, first):
                if cells == end:
                    return
                if cells and cells[-1].endswith(end[0]):
                    raise self.error(f"row {row}", "a quote is opened and never closed")
                if any(map(str.strip, cells)) or self._keeps_empty_row(cells):
                    yield row, cells
        except csv.Error as error:
            raise self.error(f"row {row + 1}", f"{error}. Is a quote left open?") from None

    def _keeps_empty_row(self, cells: list[str]) -> bool:
        """`,,,` is how pandas writes an item with no vote and no label. A blank line is no row."""
        return self.gaps is Gaps.ANYWHERE and len(cells) > 1 and self.delimiter != " "

    def _choose_columns(self, header: list[str], label: str, ignore: Sequence[str]) -> None:
        self._header = [name if is_named(name) else f"#{i}" for i, name in enumerate(header, 1)]
        keys = [{key(a), key(b)} - {""} for a, b in zip(header, self._header, strict=True)]
        where, dropped = f"row {self._header_row}", set(map(key, ignore))
        labels = [i for i, names in enumerate(keys) if key(label) in names]
        if len(labels) != 1:
            cause = f"there must be exactly one column {quoted(label)}"
            raise self.error(where, f"{cause}. If this row is data, give --no-header.")
        self._label = labels[0]
        others = {i: names for i, names in enumerate(keys) if i != self._label}
        for name in ignore:
            if not any(key(name) in names for names in others.values()):
                cause = f"--ignore {quoted(name)} names no column besides the label"
                raise self.error(where, cause + ". Give one --ignore for each" * ("," in name))
        kept = [i for i, names in others.items() if not names & dropped]
        self._columns = [i for i in kept if is_named(header[i])]
        self._unnamed = [i for i in kept if not is_named(header[i])]
        self._named = [i for i, name in enumerate(header) if is_named(name) or i == self._label]
        self.label, self.names = header[self._label], [header[i] for i in self._columns]
        if not self.names:
            raise self.error(where, "no column is left besides the label")

    def _check_cells(self, row: int, cells: list[str]) -> None:
        width = self._named[-1] + 1
        if len(cells) < width or any(map(str.strip, cells[len(self._header) :])):
            above = "the first row" if self._no_header else "the header"
            cause = f"{above} has {width} cells, and this row has {len(cells)}"
            if len(cells) == width + 1 and not self._no_header:
                cause += ". If the first is a row name from R, write with row.names = FALSE."
            raise self.error(Place(row, self._header[min(len(cells), width - 1)]), cause)
        if self.gaps is not Gaps.NOWHERE and self.delimiter == " " and not cells[width - 1]:
            cause = "a cell is missing, and spaces do not show which. Part the cells by commas."
            raise self.error(f"row {row}", cause)
        for i in self._unnamed:
            if i < len(cells) and cells[i].strip():
                raise self.error(
                    Place(row, self._header[i]),
                    "this column has no name, like the index that pandas or R writes. Name it, or "
                    f"leave it out: --ignore '#{i + 1}'.",
                )

    def _header_is_like(self, cells: list[str]) -> bool:
        """Whether the header has the same kind of value as this row, in each column that counts."""
        used = [*self._columns, self._label]
        alike = kinds(self._header[i] for i in used) == kinds(cells[i] for i in used)
        named = [self._header[i] for i in self._named], [cells[i] for i in self._named]
        return alike and not counts_columns(*named)

    def __iter__(self) -> Iterator[tuple[int, str, list[str]]]:
        """A header that is like the first row is data, if its label is a value or comes again."""
        suspect = None
        for row, cells in self._rows:
            self._check_cells(row, cells)
            label = cells[self._label]
            if suspect is None:
                suspect = not self._no_header and self._header_is_like(cells)
            if suspect and (kinds([self.label]) != ["text"] or folded(label) == folded(self.label)):
                raise self.error(
                    f"row {self._header_row}",
                    "this looks like data, not a header. Give --no-header and leave out --label, "
                    "or name the columns.",
                )
            yield row, label, [cells[i] for i in self._columns]
        if suspect is None:
            raise self.error(f"row {self._header_row}", "there are no rows below the header")
