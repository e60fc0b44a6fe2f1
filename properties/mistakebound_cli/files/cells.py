"""What a cell means. Where the file leaves that open, the reader asks instead of guessing."""

import re
import shlex
from contextlib import suppress
from fractions import Fraction

from mistakebound import InvalidInput, limits
from mistakebound.numbers.exact import rational
from mistakebound_cli.files.header import folded
from mistakebound_cli.files.sheet import DecimalMark, Place, Sheet
from mistakebound_oracle.text import quoted

_TYPOGRAPHY = str.maketrans("−–\u00a0\u202f\u2009’", "--   '")
_WORDS = dict.fromkeys(("true", "yes", "t", "y", "+"), 1) | dict.fromkeys(
    ("false", "no", "f", "n", "-"), -1
)
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?")
EMPTY = "the cell is empty. Fill it in, or leave out its row or column."
EMPTY_VOTE = f"{EMPTY} Or give --slack S in place of -k: it reads missing votes and labels."
NO_VALUE = re.compile(r"-?nan|nat?|n\.a\.|#?n/a|<na>|null|none|\\n|\?|[-—]+|#[a-z/0]+[!?]")
"""How programs and people write that there is no value, in lower case."""


def if_no_vote(cell: str, has_slack: bool = False) -> str:
    """How to have a cell read as no vote."""
    slack = "" if has_slack else "--slack S with "
    return f"If it means no vote, give {slack}--absent {shlex.quote(cell.strip()[:60])}."


def tidy(cell: str) -> str:
    """Without spaces around it, typographic signs, or a spreadsheet's marks for text."""
    text = cell.translate(_TYPOGRAPHY).replace("\u200b", "").strip()
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def number_in(cell: str, text: str, name: str) -> Fraction:
    """The value of a cell's tidied text. A refusal quotes the cell as it was typed."""
    try:
        return rational(text.replace(",", "."), name)
    except InvalidInput as error:
        cause = str(error).replace(repr(text.replace(",", ".")[:40]), quoted(cell.strip(), 40))
        raise InvalidInput(cause) from None


def token_of(cell: str) -> Fraction | str:
    text = tidy(cell)
    if not _EITHER.fullmatch(text) or text.endswith("000"):
        with suppress(InvalidInput):
            return rational(text.replace(",", "."))
    return folded(text)


def sign_named(token: Fraction | str) -> int | None:
    """The sign that it stands for in one of the notations for two labels, if in any."""
    if isinstance(token, str):
        return _WORDS.get(token)
    return 1 if token == 1 else -1 if token in (0, -1) else None


class Signs:
    """Reads one column of labels, or all the columns of advice, as −1 and +1."""

    dtype = "int8"

    def __init__(self, sheet: Sheet, positive: str | None, of_votes: bool = False) -> None:
        """In a table `of_votes`, a refusal names the options of `run` that would read the cell."""
        self._sheet, self._name, self._of_votes = sheet, positive, of_votes
        self._positive = None if positive is None else token_of(positive)
        self.negative: tuple[Fraction | str, str, Place] | None = None  # the first, unless a word
        self._notations: dict[str, tuple[str, Place]] = {}
        self.known: dict[str, int] = {}

    def for_advice(self, first: str) -> "Signs":
        """Advice shares the labels' class names, unless it is written as ±1 or the like."""
        named = isinstance(self._positive, str) and sign_named(self._positive) is None
        if self._positive is None or (named and sign_named(token_of(first))):
            return Signs(self._sheet, None, self._of_votes)
        return self

    def __call__(self, cell: str, place: Place) -> int:
        if cell not in self.known:
            self.known[cell] = self._read(cell, place)
        return self.known[cell]

    def _way_on(self, *cells: str) -> str:
        """The end of a message about cells that do not fit two classes."""
        if not self._of_votes:
            return ""
        tokens = {token_of(cell): cell for cell in cells}
        if tokens.keys() == {-1, 0}:
            return (
                " If -1 means no vote, give --slack S with --absent -1, or if 0 does, with "
                "--absent 0. For three classes, give --multiclass."
            )
        for token, cell in tokens.items():
            if NO_VALUE.fullmatch(str(token)):
                return f" {if_no_vote(cell)}"
        return " For more classes, give --multiclass. If votes are missing too, give --slack S."

    def _read(self, cell: str, place: Place) -> int:
        if (token := token_of(cell)) == "":
            raise self._sheet.error(place, EMPTY_VOTE if self._of_votes else EMPTY)
        if self._positive is not None:
            value = 1 if token == self._positive else -1
        elif not (value := sign_named(token) or 0):
            raise self._sheet.error(
                place,
                f"{quoted(cell)} is none of ±1, 0/1, true/false and yes/no. For two class names "
                f"give --positive NAME; to leave a column out, --ignore NAME.{self._way_on(cell)}",
            )
        if self._positive is None:
            self._notations.setdefault(
                {"-": "dash", "+": "plus"}.get(str(token), ""), (cell, place)
            )
            if self._notations.keys() >= {"dash", ""}:
                other, seen = self._notations[""]
                cause = f"'-' may mean no value, as the file also has {quoted(other)} ({seen})"
                cause += f". Use one notation.{self._way_on('-')}"
                raise self._sheet.error(self._notations["dash"][1], cause)
        if value < 0 and (self._positive is not None or isinstance(token, Fraction)):
            earlier, text, seen = self.negative = self.negative or (token, cell, place)
            if earlier != token:
                cause = "so -1, 0 and 1 are mixed. Use either ±1 or 0/1."
                if self._name is not None:
                    cause = f"and neither is {quoted(self._name)}. There must be just two classes."
                cause = f"{quoted(cell)} follows {quoted(text)} ({seen}), {cause}"
                raise self._sheet.error(place, cause + self._way_on(cell, text))
        return value

    def finish(self) -> None:
        if self._name is not None and 1 not in self.known.values():
            column = f"column {quoted(self._sheet.label)}"
            raise self._sheet.error(column, f"--positive {quoted(self._name)} never occurs")


class Numbers:
    """Reads a file's numbers, all with one decimal mark. 1,234 has to wait for the others."""

    def __init__(self, sheet: Sheet, decimal: DecimalMark | None) -> None:
        self._sheet, self._declared = sheet, decimal is not None
        self._mark = {"point": ".", "comma": ",", None: ""}[decimal]
        self._shown_by = f"--decimal {decimal}"
        self._doubtful: dict[str, tuple[str, Place]] = {}

    def __call__(self, cell: str, place: Place) -> Fraction:
        if not (text := tidy(cell)):
            raise self._sheet.error(place, EMPTY)
        mark = "," if "," in text else "." if "." in text else ""
        if _EITHER.fullmatch(text) and not (self._declared and mark != self._mark):
            self._doubtful.setdefault(mark, (text, place))  # `finish` vouches for this reading
        elif len(text) <= limits.DIGITS.most and (grouped := _GROUPED.fullmatch(text)):
            self._note(grouped[3] or {",": ".", ".": ","}.get(grouped[2], ""), cell, place)
            text = f"{grouped[1].replace(grouped[2], '')}.{grouped[4] or ''}"
        else:
            self._note(mark, cell, place)
        try:
            return number_in(cell, text, "the cell")
        except InvalidInput as error:
            hint = "To leave a column out, give --ignore NAME."
            raise self._sheet.error(place, f"{error}. {hint}") from None

    def _note(self, mark: str, cell: str, place: Place) -> None:
        if mark and not self._mark:
            self._mark, self._shown_by = mark, f"{quoted(cell)} ({place})"
        elif mark and mark != self._mark:
            cause = f"{quoted(cell)} has another decimal mark than {self._shown_by}"
            raise self._sheet.error(place, cause)

    def finish(self) -> None:
        decimal = self._mark or ("." if self._sheet.delimiter in ", " else "")
        for mark, (text, place) in self._doubtful.items():
            if mark != decimal:
                raise self._sheet.error(
                    place,
                    f"in {quoted(text)} the {mark!r} may mark decimals or thousands. Say which is "
                    "the decimal mark: --decimal point or --decimal comma.",
                )
