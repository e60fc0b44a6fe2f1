"""The rounds that the suites over experts' advice share."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from mistakebound_oracle.messages import Label, Reply, Request
from mistakebound_oracle.suite import Axis, Step, dropping
from mistakebound_properties.cases import unsigned


class Predicted(Reply, frozen=True):
    prediction: Literal[-1, 0, 1] | None  # 0 and null both mean no label


class Predict(Request, frozen=True):
    answer = Predicted
    advice: tuple[Label, ...]


class Update(Request, frozen=True):
    ends_a_round = True
    label: Label


def rounds(sequence: Iterable[tuple[Any, Any]]) -> list[Step]:
    return [(Predict(tuple(advice)), Update(label)) for advice, label in sequence]


def written_rounds(text: str) -> list[Step]:
    """From words such as "+-:+", which are the advice and then the label."""
    return rounds((unsigned(word[:-2]), unsigned(word[-1])[0]) for word in text.split())


def _without(request: Any, dropped: range) -> Request:
    if isinstance(request, Predict):
        return Predict(dropping(request.advice, dropped))
    if hasattr(request, "experts"):
        fewer = request.experts - (dropped.stop - dropped.start)
        return replace(request, experts=type(request.experts)(fewer))  # type: ignore[no-any-return]
    return request  # type: ignore[no-any-return]


EXPERTS = Axis(lambda request: getattr(request, "experts", 0), _without)
