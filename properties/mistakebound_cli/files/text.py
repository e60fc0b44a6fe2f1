"""Text in and out: encodings, line limits and atomic writes."""

import codecs
import io
import os
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from mistakebound import InvalidInput, limits

_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("mistakebound-windows", _as_windows)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    even, odd = start[0:200:2].count(0), start[1:200:2].count(0)
    return "utf-8" if even == odd else "utf-16-be" if even > odd else "utf-16-le"


def source_name(source: str) -> str:
    return "standard input" if source == "-" else source


def read_lines(source: str) -> Iterator[str]:
    """The lines of a file, or of standard input for "-". What is not Unicode is Windows-1252."""
    name = source_name(source)
    if source == "-" and sys.stdin is None:
        raise InvalidInput("standard input is closed")
    try:
        with ExitStack() as stack:
            raw = sys.stdin.buffer if source == "-" else stack.enter_context(open(source, "rb"))
            binary = raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(raw)  # type: ignore[type-var]
            start = binary.peek(200)
            if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
                raise InvalidInput(f"{name} is a workbook or an archive. Save it as CSV or text.")
            encoding = _encoding(start)
            errors = "mistakebound-windows" if encoding.startswith("utf-8") else "strict"
            text = io.TextIOWrapper(binary, encoding, errors)
            stack.callback(text.detach)
            while line := text.readline(limits.LINE.most + 1):
                limits.LINE.check(len(line), name=name)
                if "\0" in line:
                    raise UnicodeError
                yield line.lstrip("\ufeff").rstrip("\x1a")
    except UnicodeError:
        raise InvalidInput(f"{name} is not text in UTF-8, UTF-16 or Windows-1252") from None
    except OSError as error:
        raise InvalidInput(f"cannot read {name}: {error.strerror}") from None


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a failure leaves what was there."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(content)
            return
        target = path.resolve()
        draft = target.with_name(f".{uuid.uuid4().hex}.part")
        try:
            draft.write_bytes(content)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from None
