import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import PASSWORDS, found

STRONG = PASSWORDS[0]
WEAK = "orchard" + "47"  # believed where it is stated, but not in passing

FIRM = [
    "Log in as ops with §.",
    "Log in with ops / § today.",
    "creds: ops:§",
    'connect("ops", "§")',
    'basic_auth = ("ops", "§")',
]
LOOSE = [
    "Use ops / § to log in.",
    "Use ops:§ when signing in.",
    "Log in with ops:§ today.",
    "Log in with ops/§ today.",
    "Sign in to Grafana `ops` and `§`.",
    "Unlock the keystore with `§`.",
    "creds:\nops:§",
    "creds are ops/§",
]


@pytest.mark.parametrize("template", FIRM + LOOSE)
def test_the_password_that_goes_with_a_user_is_found(template):
    start = template.index("§")
    assert Scan(template.replace("§", STRONG)).secrets == [(start, start + len(STRONG), "password")]


@pytest.mark.parametrize("template", FIRM)
def test_a_weak_password_is_found_in_a_clear_pair(template):
    assert found(template.replace("§", WEAK)) == [WEAK]


@pytest.mark.parametrize("template", LOOSE)
def test_a_weak_password_passes_where_the_pair_may_be_something_else(template):
    assert found(template.replace("§", WEAK)) == []


@pytest.mark.parametrize(
    "text",
    [
        "Log in broke, see acme/walnut#4712",
        "Log in with docs/Walnut47/Heron52+a",
        "Log in with host:Room42",
        f"Use ops / {STRONG} to start.\nThen log in.",
    ],
)
def test_an_issue_a_path_or_a_pair_on_another_line_is_no_login(text):
    assert found(text) == []


@pytest.mark.parametrize("value", ["Room" + "42", "walnut" + "#4712"])
def test_what_looks_like_a_name_is_a_password_in_a_clear_pair(value):
    assert found(f"Log in as ops with {value}.") == [value]


def test_each_login_has_its_own_password():
    assert found(f"Log in as ops with {STRONG}, or log in as ana with {WEAK}.") == [STRONG, WEAK]
