"""Cells that name any number of classes. Where two spellings may be one class, the reader asks."""

import re
import unicodedata
from fractions import Fraction

from mistakebound_cli.files.cells import EMPTY, tidy, token_of
from mistakebound_cli.files.sheet import Place, Sheet
from mistakebound_oracle.text import quoted

_NO_VALUE = re.compile(r"nan|na|#?n/a|<na>|null|\?|#[a-z/0]+[!?]")


class Classes:
    """Numbers the classes from 1. A whole number is one class, however it is written."""

    dtype = "int32"

    def __init__(self, sheet: Sheet, exact_names: bool) -> None:
        self._sheet, self._exact = sheet, exact_names
        self._first: dict[Fraction | str, tuple[int, str, Place]] = {}
        self.known: dict[str, int] = {}
        self.texts: dict[int, str] = {}

    def __call__(self, cell: str, place: Place) -> int:
        if cell not in self.known:
            self.known[cell] = number = self._read(cell, place)
            self.texts.setdefault(number, cell.strip())
        return self.known[cell]

    def _read(self, cell: str, place: Place) -> int:
        spelling = unicodedata.normalize("NFC", " ".join(tidy(cell).split()))
        if (key := cell.strip() if self._exact else token_of(cell)) == "":
            raise self._sheet.error(place, EMPTY)
        if not self._exact and isinstance(key, str) and _NO_VALUE.fullmatch(key):
            cause = f"{quoted(cell)} may mean no value. Fill it in, or if it is a class,"
            raise self._sheet.error(place, f"{cause} give --exact-names.")
        number, earlier, seen = self._first.setdefault(key, (len(self._first) + 1, spelling, place))
        if spelling != earlier and not (isinstance(key, Fraction) and key.denominator == 1):
            raise self._sheet.error(
                place,
                f"{quoted(spelling)} may be the same class as {quoted(earlier)} ({seen}). Use one "
                "spelling, or if they are two classes, give --exact-names.",
            )
        return number
