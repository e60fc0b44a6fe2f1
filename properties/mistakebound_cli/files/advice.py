"""Tables of experts' advice: a row for each round, and a column for each expert.

The file is held in memory while it is read. After that a cell takes one bit, or four bytes with
class names.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mistakebound import InvalidInput
from mistakebound.hypotheses.finite import Advice
from mistakebound.spec.votes import ABSENT
from mistakebound_cli.files import doubts
from mistakebound_cli.files.cells import EMPTY_VOTE, Signs
from mistakebound_cli.files.classes import Classes
from mistakebound_cli.files.doubts import Votes
from mistakebound_cli.files.header import kinds
from mistakebound_cli.files.sheet import Gaps, Layout, Place, Sheet
from mistakebound_cli.output import counted
from mistakebound_oracle.text import quoted

Row = TypeVar("Row", Advice, Votes)
"""One round's advice: a bit for each cell, or with many classes a number."""
_Cells = NDArray[np.signedinteger]
_PRICE_NEEDS_VOTES = (
    "the cell is empty, and --price needs every expert's vote. --slack S allows absent experts."
)


class AdviceTable(NamedTuple, Generic[Row]):
    """A missing vote or label is ABSENT. Neither makes an error."""

    experts: list[str]
    rows: list[int]  # the file's row number for each round
    rounds: list[tuple[Row, int]]  # the advice and the label
    errors: list[int]  # of each expert
    row_of_error: list[int]  # entry e is the first round after which all have more than e errors
    classes: dict[int, str]  # the text of each class, if there may be more than two
    notes: list[str]  # on what may have been misread
    wrong_shape: str | None = None  # what to tell the user, if it looks like one vote in each row


def _advice_table(
    sheet: Sheet, rounds: Iterable[tuple[int, _Cells, int]], pack: Callable[[_Cells], Row]
) -> AdviceTable[Row]:
    """`rounds` has each row's number, its advice as an array, and its label."""
    table: AdviceTable[Row] = AdviceTable(sheet.names, [], [], [], [], {}, [])
    errors = np.zeros(len(sheet.names), np.int64)
    try:
        for row, said, label in rounds:
            if label != ABSENT:
                errors += (said != label) & (said != ABSENT)
            if errors.min() > len(table.row_of_error):
                table.row_of_error.append(len(table.rows))
            table.rows.append(row)
            table.rounds.append((pack(said), label))
    except InvalidInput as error:
        if wrong_shape := doubts.list_by_header(sheet.names):
            raise InvalidInput(f"{error} {wrong_shape}") from None
        raise
    return table._replace(errors=errors.tolist())


def _read_row(cells: list[str], row: int, sheet: Sheet, reader: Signs | Classes) -> _Cells:
    if not reader.known.keys() >= set(cells):
        for cell, name in zip(cells, sheet.names, strict=True):
            reader(cell, Place(row, name))
    return np.fromiter(map(reader.known.__getitem__, cells), reader.dtype, len(cells))


def read_advice(source: str, layout: Layout) -> AdviceTable[Advice]:
    """A table with two labels, and no cell missing."""
    sheet = Sheet(source, layout)
    labels = Signs(sheet, layout.positive, of_votes=True)
    advice: Signs | None = None

    def rounds() -> Iterator[tuple[int, _Cells, int]]:
        nonlocal advice
        for row, label_cell, cells in sheet:
            label = labels(label_cell, Place(row, sheet.label))
            advice = advice or labels.for_advice(cells[0])
            yield row, _read_row(cells, row, sheet, advice), label
        labels.finish()

    table = _advice_table(sheet, rounds(), Advice.of)
    if advice and advice.negative and labels.negative:
        (advised, text, _), (label, label_text, _) = advice.negative, labels.negative
        if advised != label:
            reading = f"Here it is read as a vote for the label {quoted(label_text.strip())}."
            table.notes.append(f"{doubts.never_a_label(text.strip(), has_slack=False)} {reading}")
    return table


def read_class_advice(
    source: str,
    layout: Layout,
    exact_names: bool = False,
    gaps: Gaps = Gaps.NOWHERE,
    absent: Sequence[str] = (),
) -> AdviceTable[Votes]:
    """A table with any classes. `absent` has the codes that mean the same as an empty cell."""
    sheet = Sheet(source, layout, gaps)
    classes, label_texts = Classes(sheet, exact_names, absent), dict[int, str]()
    coded_labels: list[str] = []

    def rounds() -> Iterator[tuple[int, _Cells, int]]:
        for row, label_cell, cells in sheet:
            if (
                label_cell == sheet.label
                and cells == sheet.names
                and kinds([label_cell]) == ["text"]
            ):
                raise sheet.error(f"row {row}", "this is the header again. Leave it out.")
            label = classes(label_cell, Place(row, sheet.label))
            if label != ABSENT:
                label_texts.setdefault(label, label_cell.strip())
            elif gaps is Gaps.NOWHERE:
                raise sheet.error(Place(row, sheet.label), EMPTY_VOTE)
            elif not classes.is_empty(label_cell):
                coded_labels.append(label_cell.strip())
            said = _read_row(cells, row, sheet, classes)
            if gaps is not Gaps.ANYWHERE and not said.all():
                cause = EMPTY_VOTE if gaps is Gaps.NOWHERE else _PRICE_NEEDS_VOTES
                raise sheet.error(Place(row, sheet.names[said.argmin()]), cause)
            yield row, said, label
        classes.finish()

    table: AdviceTable[Votes] = _advice_table(sheet, rounds(), np.asarray)
    if not label_texts and layout.no_header and layout.label is None:
        cause = "the last column has no label in any row. Say which is the label's with --label."
        raise sheet.error(f"column {quoted(sheet.label)}", cause)
    votes = np.array([said for said, _ in table.rounds])
    labels = np.array([label for _, label in table.rounds], np.int32)
    texts = classes.texts | label_texts
    notes = doubts.about_notations(votes, labels, texts) or [
        *doubts.about_columns(sheet.names, votes, labels),
        *doubts.about_classes(votes, labels, texts, has_slack=gaps is Gaps.ANYWHERE),
    ]
    notes += [
        *doubts.about_spellings([*absent, *texts.values()]),
        *doubts.about_rows(table.rows, votes, labels),
        *(f"--absent {quoted(code)} matches no cell." for code in classes.unused_codes()),
    ]
    if coded_labels:
        rows = counted(len(coded_labels), "row")
        notes.append(f"{quoted(coded_labels[0])} is read as no label too, in {rows}.")
    wrong_shape = doubts.list_by_cells(sheet.names, votes, labels)
    return table._replace(classes=texts, notes=notes, wrong_shape=wrong_shape)
