import click
import pytest

from learning_hooks.cli import options
from learning_hooks.core.edits import Change


@pytest.mark.parametrize(
    ("typed", "numbers"), [("", []), ("5", [5]), ("3-5, 1 4", [3, 4, 5, 1]), ("ALL", [1, 2, 3, 4, 5])]
)
def test_numbers_are_read_in_the_typed_order_and_once(typed, numbers):
    assert options.read_numbers(typed, 5) == numbers


@pytest.mark.parametrize("typed", ["0", "6", "4-6", "3-2", "two", "1-"])
def test_a_number_that_is_not_on_the_list_is_refused(typed):
    with pytest.raises(click.BadParameter, match="from 1 to 5"):
        options.read_numbers(typed, 5)


def test_in_colour_only_the_changed_lines_and_headers_of_a_diff_are_painted(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    options.show_changes([Change("a.md", b"same\nold\n", b"same\nnew\n")])
    lines = capsys.readouterr().out.splitlines()
    assert [click.unstyle(line) for line in lines[-4:]] == ["@@ -1,2 +1,2 @@", " same", "-old", "+new"]
    assert [line.startswith("\x1b") for line in lines[-4:]] == [True, False, True, True]
