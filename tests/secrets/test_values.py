"""Where a quoted value starts and ends, which is what a redaction replaces."""

import pytest

from .made_up import PASSWORDS, assert_finds_only_real_values, found

PHRASE = " ".join(["plum", "anvil", "gecko"])


@pytest.mark.parametrize("template", ['password = "§ "', "password = ' § '"])
def test_spaces_inside_the_quotes_are_part_of_a_passphrase(template):
    text = template.replace("§", PHRASE)
    assert found(text) == [text.removeprefix("password = ")[1:-1]]


@pytest.mark.parametrize("template", ["password = « § »", "password = «§ »", "password = « §»"])
def test_spaces_inside_french_quotes_are_not(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize("template", ['password = "§ "', "The password is `§  `.", "DB_PASS='§ '"])
def test_a_space_that_was_pasted_along_hides_no_password(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize("template", ['password = `"§"`', "password = \"'§'\"", 'password: ""§""'])
def test_a_second_pair_of_quotes_is_no_part_of_the_value(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize("sign", "+,.")
def test_a_value_may_start_with_a_sign_that_joins_strings(sign):
    value = sign + PASSWORDS[1]
    assert found(f'password = "{value}"') == [value]


@pytest.mark.parametrize(
    "text",
    [
        "echo 'password: ' quux47-ish 'is set'",
        'log("password="+kiosk47+"!")',
        'log("password=".$kiosk47."!")',
        'log("password=",kiosk47,"!")',
    ],
)
def test_what_stands_between_two_strings_is_no_value(text):
    assert found(text) == []
