import pytest

from learning_hooks.secrets.private_keys import find_private_keys
from learning_hooks.secrets.text import Text

from .made_up import random_text

BEGIN, END = (f"-----{edge} EC PRIVATE KEY-----" for edge in ("BEGIN", "END"))
FIRST, SECOND, THIRD = (random_text(64, seed=seed) for seed in range(3))
BODY = f"{FIRST}\n{SECOND}"


def keys_in(text):
    return list(find_private_keys(Text(text)))


@pytest.mark.parametrize(
    ("template", "body"),
    [
        (f"{BEGIN}\n§\n{END}", FIRST),
        (f"{BEGIN}\n§\n{END}", FIRST[:40]),
        (f"{BEGIN}\n§", f"{FIRST[:16]}\n{SECOND[:16]}\n{THIRD[:16]}"),
        (f"{BEGIN}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC\n\n§\n{END}", BODY),
        (f"{BEGIN}\n§\nThen restart the service", BODY),
        (f"{BEGIN}\n§\n...\n{END}", BODY),
        (f"{BEGIN}\n§…", f"{FIRST}\n{SECOND[:36]}"),
        (f"{BEGIN}\n§\n{END}", f"{FIRST}\n{'A' * 12}{SECOND}"),
        ("Private-Lines" + ": 2\n§\nPrivate-MAC: 0", BODY),
        (f"{BEGIN} ...\n{BEGIN}\nshort\n\n{BEGIN}\n§\n{END}", BODY),
    ],
    ids=range(10),
)
def test_a_key_is_found_from_its_first_row_to_its_last(template, body):
    start = template.index("§")
    assert keys_in(template.replace("§", body)) == [(start, start + len(body), "private key")]


def test_a_key_ends_where_the_next_begins():
    opening = BEGIN.strip("-")
    text = f"{opening}\n{BODY}\n{opening}\n--end"
    assert [text[start:end] for start, end, _ in keys_in(text)] == [BODY]


@pytest.mark.parametrize(
    "body",
    [
        FIRST[:39],
        f"{FIRST}…",
        f"{FIRST[:15]}\n{SECOND}",
        f"{FIRST}\n{'x' * 64}\n{'x' * 64}",
        "ThisIsWhereTheBodyOfTheSigningMaterialWouldNormallyStand",
    ],
    ids=["short", "cut short", "no row", "blanked after its header", "words"],
)
def test_what_could_not_be_used_as_a_key_passes(body):
    assert keys_in(f"{BEGIN}\n{body}\n{END}") == []
