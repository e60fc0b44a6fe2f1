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
