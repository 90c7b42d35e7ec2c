import base64

import pytest

from learning_hooks.secrets.encoded import decode_text
from learning_hooks.secrets.mask import Scan

from .made_up import OPAQUE, PASSWORDS, TOKEN, b64, found


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (b64("plum"), "plum"),
        (b64("plum").rstrip("="), "plum"),
        (b64("a b\nc"), "a b\nc"),
        (base64.urlsafe_b64encode(b"a?>b??").decode(), "a?>b??"),
        (b"plum".hex(), "plum"),
        ("aCA", "h "),
        (base64.b64encode("Get-Thing".encode("utf-16-le")).decode(), "Get-Thing"),
        (base64.b64encode("Get-Item".encode("utf-16-le")).decode(), ""),
        (b64("plum\x01"), ""),
        (b64("café"), ""),
        ("cGx1.bQ==", ""),
    ],
)
def test_only_base64_or_hex_of_readable_text_is_decoded(value, plain):
    assert decode_text(value) == plain


@pytest.mark.parametrize("encoded", [b64(TOKEN), b64(b64(TOKEN))], ids=["once", "twice"])
def test_a_finding_names_what_is_encoded(encoded):
    assert Scan(f"x {encoded}").secrets == [(2, 2 + len(encoded), "encoded GitHub token")]


def test_a_third_layer_of_disguise_is_not_seen_through():
    assert found(b64(b64(b64(TOKEN)))) == []


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n> "])
def test_wrapped_rows_are_one_value(gap):
    encoded = b64(f"Deploy with {TOKEN}")
    wrapped = gap.join([encoded[:30], encoded[30:60], encoded[60:]])
    assert found(f"{wrapped}\n") == [wrapped]


def test_rows_that_encode_nothing_together_are_read_one_by_one():
    encoded = b64(TOKEN)
    assert found(f"{OPAQUE}\n{encoded}") == [encoded]


def test_each_value_of_a_run_is_decoded():
    first, second = b64(f"a {TOKEN}"), b64(f"b {TOKEN}")
    assert found(f"{first}.{second}") == [first, second]


def test_an_encoded_pair_is_named_after_the_secret_in_it():
    assert [secret.kind for secret in Scan(b64(f"deploy:{TOKEN}")).secrets] == ["encoded GitHub token"]
    assert [secret.kind for secret in Scan(b64(f"deploy:{PASSWORDS[0]}")).secrets] == ["encoded password"]


def test_encoded_prose_passes():
    assert found(b64(f"as ops with {PASSWORDS[0]}")) == []
