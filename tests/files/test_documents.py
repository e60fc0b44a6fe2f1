import json
import os
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mistakebound import InvalidInput, limits
from mistakebound_cli.files import documents, text


@given(st.lists(st.fractions()))
def test_rationals_survive_json(values):
    assert documents.typed(json.loads(documents.encode(values)), list[Fraction]) == values


def test_integers_that_javascript_would_round_are_strings():
    encoded = documents.encode([2**53 - 1, -(2**53), 10**5000])
    assert json.loads(encoded) == [2**53 - 1, str(-(2**53)), "1" + "0" * 5000]


def test_a_document_has_a_size_limit(file, monkeypatch):
    monkeypatch.setattr(limits.DOCUMENT, "most", 5)
    with pytest.raises(InvalidInput, match="longer than the limit"):
        documents.load(file('{"a":\n 1}'))


def test_a_failed_write_leaves_what_was_there(tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    text.write_whole(path := tmp_path / "out", b"old")
    monkeypatch.setattr(os, "replace", full)
    with pytest.raises(InvalidInput, match="No space left"):
        text.write_whole(path, b"new")
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("out", b"old")]


def test_text_from_a_file_cannot_control_the_terminal(command):
    output = command("run", "-", "-k", 0, stdin="\x1b[2J[bold]a,label\n1,1\n").stdout
    assert "the errors of \\x1b[2J[bold]a." in output
