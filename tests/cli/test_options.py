"""What holds for the options of every command."""

import click
import pytest

from mistakebound_cli.group import cli

OPTIONS = [
    (name, option)
    for name, command in cli.commands.items()
    for option in command.params
    if isinstance(option, click.Option)
]
WARNING = "Warning: {} is given more than once, and only its last value is used.\n"


def test_no_repeated_option_is_dropped_in_silence(command):
    for name, option in OPTIONS:
        words = [option.opts[0]] if option.is_flag else [option.opts[0], "1"]
        is_dropped = not option.is_flag and not option.multiple
        said = command(name, "--help", *words, *words).stderr
        assert said == WARNING.format(words[0]) * is_dropped, (name, words)


def test_the_last_value_still_overrides(command):
    result = command("horizon", "--experts=9", "-k0", "-l", 0, "--experts", 5)
    assert (result.stdout.split("\n")[0], result.stderr) == ("T₀ = 4", WARNING.format("--experts"))


@pytest.mark.parametrize(
    ("option", "pair"), [("--convention", "rule=plain"), ("--size", "rounds=9")]
)
def test_a_repeated_name_is_not_dropped_in_silence(command, option, pair):
    said = command("check", "perceptron", option, pair, option, pair, status=2).stderr
    assert said.startswith(WARNING.format(f"{option} {pair.partition('=')[0]}"))


def test_the_options_of_a_checked_program_are_its_own(command):
    said = command("check", "--help", "fol", "--", "program", "--seed", 1, "--seed", 2).stderr
    assert said == ""


def test_every_whole_number_is_read_alike():
    def read(option, text):
        try:
            return option.type.convert(text, option, None)
        except click.BadParameter as error:
            return error.message

    counts = [(name, o) for name, o in OPTIONS if repr(read(o, "16")) in ("16", "range(16, 17)")]
    assert {"--experts", "-k", "-l", "--slack", "--seed", "--jobs"} < {o.opts[0] for _, o in counts}
    for name, option in counts:
        for text in ("2^20", "2**20", "1.048576e6"):
            assert read(option, text) == read(option, "1048576"), (name, option)
        for text in ("1,000,000", "1,100", "2^-1", "1M", ""):
            assert "written like 1000, 1e3 or 2^10" in read(option, text), (name, option)


def test_ranges_sizes_and_guarantees_take_whole_numbers_too(command):
    found = command.json("horizon", "--experts", "10^3", "-k", "2^1..2^2", "-l", 0)
    assert [row["k"] for row in found["budgets"]] == [2, 3, 4]
    for words in (["--size", "rounds=1,000"], ["--guarantee", "1,2k", "--experts", 2]):
        assert "whole number" in command.refusal("check", "abstention", *words)
    assert "exponent" in command.refusal("horizon", "--experts", "9^999999999", "-k", 0, "-l", 0)
