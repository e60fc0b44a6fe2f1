"""How mathematics is set in plain text. A subclass sets it in another medium."""

import re
from collections.abc import Sequence
from typing import NamedTuple

SUM, PRODUCT, POWER, ATOM = range(4)


class Piece(NamedTuple):
    text: str
    binding: int = ATOM  # how tightly it holds together


class Style:
    times = "·"

    def form(self, form: str, arguments: Sequence[str] = ()) -> str:
        """Notation as `notation` writes it, with its arguments put in."""

        def script(found: re.Match[str]) -> str:
            inside = self._filled(found[2], arguments).replace(" ", "")
            if len(inside) == 1:
                return found[1] + inside
            return f"^({inside})" if found[1] == "^" else f"_{{{inside}}}"

        text = self._filled(re.sub(r"([_^])\{(.*?)\}", script, form), arguments)
        return text.replace("⦃", "{").replace("⦄", "}")

    def _filled(self, form: str, arguments: Sequence[str]) -> str:
        return re.sub(r"#(\d)", lambda place: arguments[int(place[1])], form)

    def words(self, text: str) -> str:
        """Text that is not mathematics."""
        return text

    def inner_words(self, text: str) -> str:
        """The same, inside a formula."""
        return text

    def math(self, text: str) -> str:
        """A formula among words."""
        return text

    def prose(self, text: str, arguments: Sequence[str] = ()) -> str:
        """Words, with notation between dollar signs."""
        parts = enumerate(text.split("$"))
        return "".join(
            self.math(self.form(p, arguments)) if i % 2 else self.words(p) for i, p in parts
        )

    def bracketed(self, text: str) -> str:
        return f"({text})"

    def bound(self, piece: Piece, binding: int) -> str:
        return piece.text if piece.binding >= binding else self.bracketed(piece.text)

    def fraction(self, top: Piece, bottom: Piece) -> Piece:
        return Piece(f"{self.bound(top, PRODUCT)}/{self.bound(bottom, POWER)}", PRODUCT)

    def power(self, base: Piece, exponent: Piece) -> Piece:
        raised = {"2": "²", "3": "³"}.get(exponent.text, f"^{self.bound(exponent, ATOM)}")
        return Piece(self.bound(base, ATOM) + raised, POWER)

    def cases(self, cases: Sequence[tuple[str, str]], otherwise: str) -> Piece:
        listed = "".join(f"{value} if {condition}; " for value, condition in cases)
        return Piece(f"{{{listed}else {otherwise}}}")
