"""Signs that a table of advice, although it can be read, does not mean what it is read as."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mistakebound.spec.votes import ABSENT
from mistakebound_cli.files.cells import if_no_vote, sign_named, tidy, token_of
from mistakebound_cli.files.header import folded
from mistakebound_oracle.text import quoted

Votes: TypeAlias = NDArray[np.int32]
"""In each cell the number of a class, or ABSENT."""

_ITEM = re.compile(
    r"((item|task|question|example|instance|sample|image|doc|document|object|unit|hit)[ _.]?)(id)?"
    r"|id"
)
_VOTER = re.compile(
    r"(worker|annotator|rater|coder|judge|label+er|voter|user|expert|model)[ _.]?(id|name)?"
)
WIDEST_LIST = 12
"""A table with more columns is not searched for two that name items and voters."""


def _one_vote_a_row(item: str, voter: str) -> str:
    return (
        f"The table looks like one vote in each row, with the item in {quoted(item)} and the voter "
        f"in {quoted(voter)}. `run` needs a row for each item and a column for each voter: see "
        '"One vote in each row" in docs/votes.md. If it has those already, --ignore the columns '
        "that are not advice."
    )


def _named_like(pattern: re.Pattern[str], names: Sequence[str]) -> int | None:
    return next((i for i, name in enumerate(names) if pattern.fullmatch(folded(name))), None)


def list_by_header(names: Sequence[str]) -> str | None:
    """What to tell the user, if the header alone suggests one vote in each row."""
    item, voter = _named_like(_ITEM, names), _named_like(_VOTER, names)
    return None if item is None or voter is None else _one_vote_a_row(names[item], names[voter])


def _distinct(*columns: Votes) -> int:
    """How many different rows these columns have."""
    return len(set(zip(*(column.tolist() for column in columns), strict=True)))


def _names_items(column: Votes, labels: Votes) -> bool:
    """Whether its values come again, each with one label, and are mostly not labels themselves."""
    values = np.unique(column)
    strange = np.setdiff1d(values, labels).size
    repeats = 3 * values.size <= 2 * column.size
    return repeats and strange >= 4 and _distinct(column, labels) == values.size


def list_by_cells(names: Sequence[str], votes: Votes, labels: Votes) -> str | None:
    """The same from the whole table: items come again, but never twice with one voter."""
    item = _named_like(_ITEM, names)
    if (by_header := list_by_header(names)) and _distinct(votes[:, item]) < len(votes):
        return by_header
    if not 3 <= len(names) <= WIDEST_LIST:
        return None
    columns, known = votes[labels != ABSENT].T, labels[labels != ABSENT]
    items = [i for i, column in enumerate(columns) if _names_items(column, known)]
    for item, voter in product(items, range(len(names))):
        if _distinct(columns[voter]) < _distinct(columns[item], columns[voter]) == len(known):
            return _one_vote_a_row(names[item], names[voter])
    return None


def never_a_label(text: str, has_slack: bool) -> str:
    return f"{quoted(text)} is often advised and never a label. {if_no_vote(text, has_slack)}"


def about_notations(votes: Votes, labels: Votes, texts: Mapping[int, str]) -> list[str]:
    """A note if the advice seems to name the labels' classes in another way, or not at all."""
    advised, known = (np.setdiff1d(cells, ABSENT).tolist() for cells in (votes, labels))
    if len(known) <= 2:
        for said, label in product(sorted({*advised} - {*known}), known):
            one, other = token_of(texts[said]), token_of(texts[label])
            in_words = isinstance(one, str) or isinstance(other, str)  # -1 beside 0 may be no vote
            if in_words and sign_named(one) and sign_named(one) == sign_named(other):
                return [
                    f"The advice {quoted(texts[said])} and the label {quoted(texts[label])} are "
                    "read as two classes. If they are one, write both in the same way."
                ]
    if len(advised) > 1 and known and {*advised}.isdisjoint(known):
        return [
            f"No vote is ever a label: the advice is like {quoted(texts[advised[0]])}, and the "
            f"labels like {quoted(texts[known[0]])}. Advice must name a class as the labels do, "
            "and cannot be a score."
        ]
    return []


def about_classes(
    votes: Votes, labels: Votes, texts: Mapping[int, str], has_slack: bool
) -> list[str]:
    """A note on the class that most looks like a code for no vote, if one does."""
    advised, labelled = (np.bincount(c.ravel(), minlength=len(texts) + 1) for c in (votes, labels))
    advised[ABSENT] = labelled[ABSENT] = 0
    cast, rows = int(advised.sum()), int(labelled.sum())
    # Often is 1 in 20 of the votes, or a share that would make it the label of five rows.
    strange = np.where(labelled == 0, advised, 0)
    if rows and (most := int(strange.max())) > 1 and (20 * most >= cast or most * rows >= 5 * cast):
        return [never_a_label(texts[int(strange.argmax())], has_slack)]
    # The same code may also stand for no label.
    top = int(advised.argmax())
    most, as_label = int(advised[top]), int(labelled[top])
    if len(texts) > 2 and rows >= 20 and 2 * most > cast and most * rows > 2 * as_label * cast:
        share = f"{quoted(texts[top])} has most of the votes, but few of the labels."
        return [f"{share} {if_no_vote(texts[top], has_slack)}"]
    return []


def about_spellings(texts: Iterable[str]) -> list[str]:
    """A note on two names that differ only by a full stop, wide letters or a ledger's minus."""
    first: dict[Fraction | str, str] = {}
    for text in texts:
        plain = unicodedata.normalize("NFKC", tidy(text)).rstrip(".")
        plain = re.sub(r"^\(([\d.]+)\)$|^([\d.]+)-$", r"-\1\2", plain)
        if token_of(other := first.setdefault(token_of(plain), text)) != token_of(text):
            return [f"{quoted(other)} and {quoted(text)} look alike, but are not read as the same."]
    return []


def about_rows(rows: Sequence[int], votes: Votes, labels: Votes) -> list[str]:
    """A note on empty rows, which a spreadsheet may have added."""
    empty = np.flatnonzero(~votes.any(axis=1) & (labels == ABSENT))
    if not empty.size:
        return []
    more = f" So it is with {empty.size - 1:,} more." * (empty.size > 1)
    return [f"Row {rows[empty[0]]} has no vote and no label, and its prediction is null.{more}"]


def about_columns(names: Sequence[str], votes: Votes, labels: Votes) -> list[str]:
    """Notes on a column that is empty, and on one that is well filled but never with a label."""
    notes, filled = [], np.count_nonzero(votes, axis=0)
    if (known := labels[labels != ABSENT]).size:
        strangers = (2 * filled > len(votes)) & ~np.isin(votes, known).any(axis=0)
        if strangers.any():
            notes.append(
                f"No label is a class that {quoted(names[strangers.argmax()])} names. If that "
                "column is not advice, --ignore it."
            )
    if not filled.all():
        notes.append(
            f"{quoted(names[filled.argmin()])} never votes, but counts as an expert. To leave it "
            "out, --ignore it."
        )
    return notes
