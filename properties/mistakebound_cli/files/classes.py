"""Cells that name any number of classes. Where two spellings may be one class, the reader asks."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from mistakebound.spec.votes import ABSENT
from mistakebound_cli.files.cells import NO_VALUE, if_no_vote, tidy, token_of
from mistakebound_cli.files.header import folded
from mistakebound_cli.files.sheet import Gaps, Place, Sheet
from mistakebound_oracle.text import quoted

_WHOLE_NUMBER = re.compile(r"[+-]?\d+(\.0*|,(?!000$)0+)?|[+-]?\d([.,]\d+)?[eE]\+\d\d+")
"""As programs write one: 1, 01, 1.0 or 1.00e+00. But 1/1 and 1E1 may be names, and 1,000 large."""


def _whole_number(cell: str) -> int | None:
    token = token_of(cell)
    whole = isinstance(token, Fraction) and token.denominator == 1
    return int(token) if whole and _WHOLE_NUMBER.fullmatch(tidy(cell)) else None


class Classes:
    """Numbers the classes from 1. An empty cell is ABSENT, and so is each of the codes `absent`."""

    dtype = "int32"

    def __init__(self, sheet: Sheet, exact_names: bool, absent: Sequence[str] = ()) -> None:
        self._sheet, self._exact = sheet, exact_names
        self._absent = {self._code(text): text for text in absent}
        self._first: dict[Fraction | str, tuple[int, str, Place]] = {}
        self.known: dict[str, int] = {}
        self.texts: dict[int, str] = {}

    def __call__(self, cell: str, place: Place) -> int:
        if cell not in self.known:
            if self.is_empty(cell) or self._code(cell) in self._absent:
                self.known[cell] = ABSENT
            else:
                self.known[cell] = number = self._read(cell, place)
                self.texts.setdefault(number, cell.strip())
        return self.known[cell]

    def is_empty(self, cell: str) -> bool:
        return self._code(cell) == ""

    def _code(self, cell: str) -> int | str:
        """What a cell must share with a code of --absent."""
        if self._exact:
            return cell.strip()
        return folded(tidy(cell)) if (number := _whole_number(cell)) is None else number

    def _read(self, cell: str, place: Place) -> int:
        spelling = unicodedata.normalize("NFC", " ".join(tidy(cell).split()))
        key = cell.strip() if self._exact else token_of(cell)
        if not self._exact and key != "-" and NO_VALUE.fullmatch(str(key)):
            raise self._no_value(cell, place)
        number, earlier, seen = self._first.setdefault(key, (len(self._first) + 1, spelling, place))
        if spelling != earlier and None in (_whole_number(spelling), _whole_number(earlier)):
            raise self._sheet.error(
                place,
                f"{quoted(spelling)} may be the same class as {quoted(earlier)} ({seen}). Use one "
                "spelling, or if they are two classes, give --exact-names.",
            )
        return number

    def _no_value(self, cell: str, place: Place) -> Exception:
        way_on = if_no_vote(cell, has_slack=self._sheet.gaps is Gaps.ANYWHERE)
        cause = f"{quoted(cell)} may mean no value. {way_on} If it is a class, give --exact-names."
        return self._sheet.error(place, cause)

    def finish(self) -> None:
        """A dash is a class beside a plus sign, which only the whole table can show."""
        if not self._exact and "-" in self._first and "+" not in self._first:
            number, _, place = self._first["-"]
            raise self._no_value(self.texts[number], place)

    def unused_codes(self) -> list[str]:
        """Those of `absent` that no cell has had."""
        met = {self._code(cell) for cell, number in self.known.items() if number == ABSENT}
        return [text for code, text in self._absent.items() if code not in met]
