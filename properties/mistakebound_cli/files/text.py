"""Reading a file, or standard input for "-"."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext

from mistakebound import InvalidInput, limits

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def source_name(source: str) -> str:
    return "standard input" if source == "-" else source


def read_bytes(source: str, limit: limits.Limit) -> bytes:
    name, content = source_name(source), io.BytesIO()
    if source == "-" and sys.stdin is None:
        raise InvalidInput("standard input is closed")
    try:
        limit.check(0 if source == "-" else os.path.getsize(source), name=name)
        with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as file:
            while content.write(file.read(1 << 20)):
                limit.check(content.tell(), name=name)
    except OSError as error:
        raise InvalidInput(f"cannot read {name}: {error.strerror}") from None
    return content.getvalue()


def read_lines(source: str) -> Iterator[str]:
    from charset_normalizer import from_bytes

    name, content = source_name(source), read_bytes(source, limits.FILE)
    # It ranks readings by how much they look like prose, which a table of signs does not.
    readings = from_bytes(
        content,
        cp_isolation=ENCODINGS,
        cp_exclusion=["utf_8"] if b"\0" in content else ["utf_16_le", "utf_16_be"],
        threshold=100,
    )
    try:
        reading = min(readings, key=lambda r: r.encoding != "utf_8")
        text = io.TextIOWrapper(io.BytesIO(content), reading.encoding)
        while line := text.readline(limits.LINE.most + 1):
            limits.LINE.check(len(line), name=name)
            if "\0" in line:
                raise UnicodeError
            yield line.lstrip("\ufeff").rstrip("\x1a")
    except InvalidInput:
        raise
    except ValueError:
        raise InvalidInput(
            f"{name} is not text in UTF-8, UTF-16, UTF-32 or Windows-1252. If it is a workbook or "
            "an archive, save it as CSV."
        ) from None
